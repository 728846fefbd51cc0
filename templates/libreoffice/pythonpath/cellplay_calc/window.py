"""One window of a game document: mouse events, the menu, and messages. It never opens a dialog."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import unohelper
from com.sun.star.awt import XEnhancedMouseClickHandler

from . import menu
from .keyboard import is_typing
from .sheets import Area

LEFT_BUTTON, RIGHT_BUTTON = 1, 2
INFOBAR, WARNING = "cellplay", 2
WITH_CHILDREN = 1


def warn(controller: Any, message: str | None) -> None:
    if controller.hasInfobar(INFOBAR):
        controller.removeInfobar(INFOBAR)
    if message:
        controller.appendInfobar(INFOBAR, "cellplay", message, WARNING, (), True)


class Window(unohelper.Base, XEnhancedMouseClickHandler):
    def __init__(
        self, controller: Any, on_gesture: Callable[[str, Any], bool], on_close: Callable[[Window], object]
    ) -> None:
        """`on_gesture` gets a cell's address, and returns whether the game handled the click."""
        self.controller = controller
        self._frame = controller.Frame
        self._on_gesture, self._on_close = on_gesture, on_close
        self._labels: dict[str, str] = {}
        self._status: Any = None
        controller.addEnhancedMouseClickHandler(self)

    def mousePressed(self, event: Any) -> bool:
        """False keeps LibreOffice from selecting or editing the cell, or showing its own menu."""
        cell = getattr(event.Target, "CellAddress", None)
        if cell is None or event.Modifiers or event.Buttons not in (LEFT_BUTTON, RIGHT_BUTTON):
            return True
        if event.Buttons == RIGHT_BUTTON:
            return not self._on_gesture("right_click", cell)
        # The count goes past 2 for repeated clicks on one spot.
        if event.ClickCount % 2 == 0:
            return not self._on_gesture("double_click", cell)
        # Moving the cursor would cost a repaint before the move's own. But only a click that gets through ends an edit.
        return not self._on_gesture("click", cell) or is_typing(self.controller)

    def mouseReleased(self, _event: Any) -> bool:
        return True

    def disposing(self, _event: Any) -> None:
        self._on_close(self)

    def warn(self, message: str | None) -> None:
        warn(self.controller, message)

    def show_status(self, message: str | None) -> None:
        if self._status and message:
            self._status.setText(message)
        elif message:
            self._status = self._frame.createStatusIndicator()
            self._status.start(message, 0)
        elif self._status:
            status, self._status = self._status, None
            status.end()

    def refresh(self) -> None:
        self.controller.ComponentWindow.invalidate(WITH_CHILDREN)

    def refresh_formula_bar(self, sheet: Any, written: list[Area]) -> None:
        """Writing a range leaves the bar as it was, but writing the one cell under the cursor does not."""
        selected = getattr(self.controller.Selection, "RangeAddress", None)
        if selected is None or selected.Sheet != sheet.RangeAddress.Sheet:
            return
        if any(area.contains(selected.StartColumn, selected.StartRow) for area in written):
            cell = sheet.getCellByPosition(selected.StartColumn, selected.StartRow)
            ((value,),) = cell.DataArray
            (cell.setString if isinstance(value, str) else cell.setValue)(value)

    def set_zoom(self, sheet: Any, percent: int) -> None:
        if self.controller.ActiveSheet.Name == sheet.Name:
            self.controller.ZoomValue = percent

    def set_menu(self, labels: dict[str, str]) -> None:
        if labels != self._labels and menu.show(self._frame, labels):
            self._labels = labels
