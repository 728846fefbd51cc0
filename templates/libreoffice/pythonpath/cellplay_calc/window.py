"""One window of a game document: mouse events, the menu, and messages. It never opens a dialog."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import uno
import unohelper
from com.sun.star.awt import XEnhancedMouseClickHandler
from com.sun.star.beans import PropertyValue

from .sheets import Area

SCHEME = "cellplay.calc:"
MENU = SCHEME + "menu"
COMMANDS = ("new", "undo", "redo", "hint", "restart")
CLICKS_SWITCH = "play_by_clicks"
LEFT_BUTTON, RIGHT_BUTTON = 1, 2
INFOBAR, WARNING = "cellplay", 2
SEPARATOR = 1
WITH_CHILDREN = 1


def _item(**fields: Any) -> Any:
    values = tuple(PropertyValue(Name=name, Value=value) for name, value in fields.items())
    return uno.Any("[]com.sun.star.beans.PropertyValue", values)


class Window(unohelper.Base, XEnhancedMouseClickHandler):
    def __init__(
        self, controller: Any, on_gesture: Callable[[str, Any], bool], on_close: Callable[[Window], object]
    ) -> None:
        """`on_gesture` gets a cell's address, and returns whether the game handled the click."""
        self.controller = controller
        self._frame = controller.Frame
        self._on_gesture, self._on_close = on_gesture, on_close
        self._labels: dict[str, str] = {}
        self._progress: Any = None
        controller.addEnhancedMouseClickHandler(self)

    def mousePressed(self, event: Any) -> bool:
        """False keeps LibreOffice from editing the cell or showing its own menu."""
        cell = getattr(event.Target, "CellAddress", None)
        if cell is None or event.Modifiers or event.Buttons not in (LEFT_BUTTON, RIGHT_BUTTON):
            return True
        if event.Buttons == RIGHT_BUTTON:
            return not self._on_gesture("right_click", cell)
        # The count goes past 2 for repeated clicks on one spot.
        if event.ClickCount % 2 == 0:
            return not self._on_gesture("double_click", cell)
        self._on_gesture("click", cell)
        return True

    def mouseReleased(self, _event: Any) -> bool:
        return True

    def disposing(self, _event: Any) -> None:
        self._on_close(self)

    def warn(self, message: str | None) -> None:
        if self.controller.hasInfobar(INFOBAR):
            self.controller.removeInfobar(INFOBAR)
        if message:
            self.controller.appendInfobar(INFOBAR, "cellplay", message, WARNING, (), True)

    def show_progress(self, message: str | None) -> None:
        progress, self._progress = self._progress, None
        if progress:
            progress.end()
        if message:
            self._progress = self._frame.createStatusIndicator()
            self._progress.start(message, 0)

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
        """Adds the menu to this window only. Nothing is written to the user's settings."""
        manager = self._frame.LayoutManager
        bar = manager and manager.getElement("private:resource/menubar/menubar")
        if labels == self._labels or bar is None:
            return
        self._labels = labels
        menus = bar.getSettings(True)
        for index in reversed(range(menus.Count)):
            if any(field.Value == MENU for field in menus.getByIndex(index) if field.Name == "CommandURL"):
                menus.removeByIndex(index)
        entries = menus.createInstanceWithContext(uno.getComponentContext())
        for name in (*COMMANDS, None, CLICKS_SWITCH):
            entry = (
                _item(CommandURL=SCHEME + name, Label=labels[name][:1].upper() + labels[name][1:])
                if name
                else _item(Type=uno.Any("short", SEPARATOR))
            )
            uno.invoke(entries, "insertByIndex", (entries.Count, entry))
        menu = _item(CommandURL=MENU, Label="~cellplay", ItemDescriptorContainer=entries)
        uno.invoke(menus, "insertByIndex", (menus.Count, menu))
        bar.Persistent = False
        bar.setSettings(menus)
