"""Applies the `paint` of a reply in as few UNO calls as possible, since calls cost far more than cells."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import uno
from com.sun.star.table import BorderLine2, CellAddress

from .main_loop import post_later, service
from .server import Json
from .sheets import CONTENTS, area_name, is_shown

WIPE_AFTER_SECONDS = 0.3
WITH_CHILDREN = 1


@contextlib.contextmanager
def batch(document: Any) -> Iterator[None]:
    """Shows all changes at once, and keeps them from counting as the player's."""
    document.disableSetModified()
    document.lockControllers()
    document.addActionLock()
    try:
        yield
    finally:
        document.removeActionLock()
        document.unlockControllers()
        document.enableSetModified()


def _unrecorded(document: Any, change: Callable[..., object], *arguments: object) -> None:
    """Keeps one change out of the undo list. Calc lifts the lock by itself after every change."""
    document.UndoManager.lock()
    change(*arguments)
    document.UndoManager.unlock()


def paint_turn(document: Any, board: Any, save_sheet: Any, effect: Json) -> None:
    view = document.CurrentController
    if effect["bring_to_front"] and not is_shown(document, board):
        view.setActiveSheet(board)
    cursor = view.Selection.getCellByPosition(0, 0) if hasattr(view.Selection, "RangeAddress") else None
    content = cursor and cursor.Formula
    paint(document, board, effect["patch"])
    for line in effect["save"]["lines"]:
        _unrecorded(document, save_sheet.getCellByPosition(0, line["row"] - 1).setString, line["text"])
    _unrecorded(document, save_sheet[effect["save"]["count"] :, 0].clearContents, CONTENTS)
    if cursor and cursor.Formula != content:
        # Writing a range does not refresh the formula bar, so the cell under the cursor is written again by itself.
        ((value,),) = cursor.DataArray
        _unrecorded(document, cursor.setString if isinstance(value, str) else cursor.setValue, value)
    if is_shown(document, board):
        _update_view(view, cursor, effect["patch"])
    if effect["bring_to_front"]:
        document.UndoManager.clear()


def replace_history(document: Any, board: Any, history: Json) -> None:
    tabs = document.Sheets
    for name in filter(tabs.hasByName, history["remove"]):
        tabs.removeByName(name)
        document.UndoManager.clear()
    for new in history["add"]:
        if not tabs.hasByName(new["name"]):
            previous = tabs.getByName(new["after"]) if tabs.hasByName(new["after"]) else board
            tabs.insertNewByName(new["name"], previous.RangeAddress.Sheet + 1)
            paint(document, tabs.getByName(new["name"]), new["patch"])


def add_sheet(document: Any, name: str) -> Any:
    names = (f"{name} {number}" if number > 1 else name for number in itertools.count(1))
    free_name = next(it for it in names if not document.Sheets.hasByName(it))
    document.Sheets.insertNewByName(free_name, max(it.RangeAddress.Sheet for it in document.Sheets if it.IsVisible) + 1)
    return document.Sheets.getByName(free_name)


def _update_view(view: Any, cursor: Any, patch: Json) -> None:
    if cursor and {"at": area_name(cursor), "formula": ""} in patch["validations"]:
        # The arrow of a removed drop-down list stays on screen until the cursor moves.
        for command in (".uno:GoDown", ".uno:GoUp"):
            service("frame.DispatchHelper").executeDispatch(view.Frame, command, "", 0, ())
    if patch["properties"]:
        # A batch leaves the outer edge of a removed border on the screen. Wiping it now would hold up the move's paint.
        post_later(WIPE_AFTER_SECONDS, lambda: view.Frame and view.ComponentWindow.invalidate(WITH_CHILDREN))
    for name, value in patch["view"].items():
        setattr(view, name, value)
    if "scroll_to" in patch:
        corner = view.ActiveSheet.getCellRangeByName(patch["scroll_to"]).RangeAddress
        view.FirstVisibleColumn = corner.StartColumn
        view.FirstVisibleRow = corner.StartRow


def paint(document: Any, sheet: Any, patch: Json) -> None:
    cells = sheet.getCellRangeByName
    for area in patch["unmerge"]:
        cells(area).merge(False)
    for block in patch["texts"]:
        _unrecorded(document, cells(block["area"]).setDataArray, block["rows"])
    for page in patch["recolourings"]:
        _recolour_page(cells(page["area"]), page)
    for properties in patch["properties"]:
        ranges = document.createInstance("com.sun.star.sheet.SheetCellRanges")
        ranges.addRangeAddresses([cells(area).RangeAddress for area in properties["areas"]], False)
        values = [BorderLine2(**value) if isinstance(value, dict) else value for value in properties["values"]]
        ranges.setPropertyValues(properties["names"], values)
    for area in patch["merge"]:
        cells(area).merge(True)
    for size in patch["sizes"]:
        getattr(cells(size["area"]), size["lines"]).setPropertyValue(size["name"], size["value"])
    for name in patch["names"]:
        _define_name(document.NamedRanges, name["name"], cells(name["area"]).AbsoluteName)
    for validation in patch["validations"]:
        _set_list(cells(validation["at"]), validation["formula"])
    printed = patch.get("print_area")
    if printed and sheet.PrintAreas in ((), (cells(printed["from"] or printed["to"]).RangeAddress,)):
        _unrecorded(document, sheet.setPrintAreas, [cells(printed["to"]).RangeAddress])
        # Setting the print area has switched on the dashed lines around the printed pages.
        document.CurrentController.ShowPageBreaks = False
    # The other changes have gone into the undo list. Undoing one would make the sheet and the save disagree.
    if any(changes for kind, changes in patch.items() if kind not in ("texts", "print_area")):
        document.UndoManager.clear()


def _recolour_page(area: Any, page: Json) -> None:
    """Recolours only empty cells, since the player's text might not show on the new page colour."""
    for empty in area.queryEmptyCells():
        for alike in empty.UniqueCellFormatRanges:
            if alike.CellBackColor == page["from"]:
                alike.CellBackColor, alike.CharColor = page["to"], page["color"]


def _define_name(names: Any, name: str, reference: str) -> None:
    if names.hasByName(name):
        names.getByName(name).setContent(reference)
    else:
        names.addNewByName(name, reference, CellAddress(), 0)


def _set_list(cells: Any, formula: str) -> None:
    rule = cells.Validation
    rule.Type = uno.Enum("com.sun.star.sheet.ValidationType", "LIST" if formula else "ANY")
    rule.ShowErrorMessage = False
    rule.setFormula1(formula)
    cells.Validation = rule
