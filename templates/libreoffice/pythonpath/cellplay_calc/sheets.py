"""Finds a game's sheets in an open document by their content, since the player may rename and reorder them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

SAVE_HEADER = "cellplay-save "
# The largest sheet that `cellplay serve` accepts.
LAST_ROW, LAST_COLUMN = 1999, 799


class Area(NamedTuple):
    """Counted from 0, in the order of `getCellRangeByPosition`."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def parse(name: str) -> Area:
        first, _, last = name.partition(":")
        return Area(*_position(first), *_position(last or first))

    def contains(self, column: int, row: int) -> bool:
        return self.left <= column <= self.right and self.top <= row <= self.bottom


def _position(address: str) -> tuple[int, int]:
    letters = address.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(address[len(letters) :]) - 1


def address(column: int, row: int) -> str:
    letters = ""
    while column >= 0:
        column, letter = column // 26 - 1, column % 26
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def find_save_sheet(document: Any) -> Any | None:
    return next((it for it in document.Sheets if it.getCellByPosition(0, 0).String.startswith(SAVE_HEADER)), None)


def read_save(sheet: Any) -> list[str]:
    return [row[0] for row in read_cells(sheet, 0, LAST_ROW)]


def write_save(sheet: Any, lines: list[str]) -> None:
    rows = [(line,) for line in lines] + [("",)] * (_used_end(sheet).EndRow + 1 - len(lines))
    sheet.getCellRangeByPosition(0, 0, 0, len(rows) - 1).setDataArray(rows)


def find_guides(document: Any, guide: str) -> Iterator[tuple[Any, Any]]:
    """Each sheet that has a cell with this text, and the address of that cell."""
    for sheet in document.Sheets:
        search = sheet.createSearchDescriptor()
        search.SearchString = guide
        search.SearchCaseSensitive = True
        found = sheet.findFirst(search)
        if found is not None:
            yield sheet, found.CellAddress


def read_cells(sheet: Any, last_column: int, last_row: int) -> list[list[str]]:
    """The texts from A1 on. One stray value far away must not make this read a million rows."""
    used = _used_end(sheet)
    right, bottom = min(used.EndColumn, last_column, LAST_COLUMN), min(used.EndRow, last_row, LAST_ROW)
    rows = sheet.getCellRangeByPosition(0, 0, right, bottom).getDataArray()
    return [[_text(value) for value in row] for row in rows]


def _text(value: str | float | None) -> str:
    return value if isinstance(value, str) else "#ERROR" if value is None else f"{value:.15g}"


def _used_end(sheet: Any) -> Any:
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(False)
    return cursor.RangeAddress
