"""Finds a game's sheets in an open document by their content, since the player may rename and reorder them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE

SAVE_HEADER = "cellplay-save "
# The largest sheet that `cellplay serve` accepts.
LAST_ROW, LAST_COLUMN = 1999, 799
LONG_AREA = 40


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
    column = sheet.getCellRangeByPosition(0, 0, 0, min(_used_end(sheet).EndRow, LAST_ROW))
    return [_text(row[0]) for row in column.getDataArray()]


def write_save(sheet: Any, lines: list[str]) -> None:
    rows = [(line,) for line in lines] + [("",)] * (_used_end(sheet).EndRow + 1 - len(lines))
    sheet.getCellRangeByPosition(0, 0, 0, len(rows) - 1).setDataArray(rows)


def find_guides(document: Any, guide: str) -> Iterator[Any]:
    """Each sheet that has a cell with this text."""
    for sheet in document.Sheets:
        search = sheet.createSearchDescriptor()
        search.SearchString = guide
        search.SearchCaseSensitive = True
        if sheet.findFirst(search) is not None:
            yield sheet


def read_cells(sheet: Any) -> dict[str, Any]:
    """The `cells` and `formulas` of a request. Only the rows that hold something are fetched."""
    whole = sheet.getCellRangeByPosition(0, 0, LAST_COLUMN, LAST_ROW)
    found = whole.queryContentCells(VALUE | DATETIME | STRING | FORMULA).RangeAddresses
    filled = [Area(it.StartColumn, it.StartRow, it.EndColumn, it.EndRow) for it in found]
    # The hidden guides are long and far out. Fetched with the rest, they would bring thousands of empty cells along.
    blocks = [it for it in filled if max(it.right - it.left, it.bottom - it.top) > LONG_AREA]
    rest = [it for it in filled if it not in blocks]
    for top, bottom in _joined(sorted((it.top, it.bottom) for it in rest)):
        beside = [it for it in rest if top <= it.top <= bottom]
        blocks.append(Area(min(it.left for it in beside), top, max(it.right for it in beside), bottom))
    rows: list[list[str]] = [[] for _ in range(max((it.bottom + 1 for it in filled), default=0))]
    for block in blocks:
        for row, values in zip(rows[block.top :], sheet.getCellRangeByPosition(*block).getDataArray()):
            row += [""] * (block.left - len(row))
            row[block.left : block.right + 1] = map(_text, values)
    return {"cells": rows, "formulas": [area_name(area) for area in whole.queryContentCells(FORMULA).RangeAddresses]}


def has_objects(sheet: Any) -> bool:
    return bool(sheet.Annotations.Count or sheet.DrawPage.Count)


def area_name(area: Any) -> str:
    return f"{address(area.StartColumn, area.StartRow)}:{address(area.EndColumn, area.EndRow)}"


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Joins the sorted spans of rows that overlap or touch."""
    joined: list[tuple[int, int]] = []
    for top, bottom in spans:
        if joined and top <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(bottom, joined[-1][1])
        else:
            joined.append((top, bottom))
    return joined


def _text(value: str | float | None) -> str:
    return value if isinstance(value, str) else "#ERROR" if value is None else f"{value:.15g}"


def _used_end(sheet: Any) -> Any:
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(False)
    return cursor.RangeAddress
