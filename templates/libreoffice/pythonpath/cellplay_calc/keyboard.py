"""The keys of one window: Esc, and those that a game may ask for."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import uno
import unohelper
from com.sun.star.awt import Key, XKeyHandler
from com.sun.star.frame import XStatusListener

ESCAPE = "escape"
NAMES = {
    Key.LEFT: "left",
    Key.RIGHT: "right",
    Key.UP: "up",
    Key.DOWN: "down",
    Key.SPACE: "space",
    Key.RETURN: "enter",
    Key.BACKSPACE: "backspace",
    Key.ESCAPE: ESCAPE,
    **{Key.A + index: letter for index, letter in enumerate("abcdefghijklmnopqrstuvwxyz")},
    **{Key.NUM0 + digit: str(digit) for digit in range(10)},
}
# LibreOffice has no call that tells whether a cell is being edited, but it offers this command only then.
EDIT_COMMAND = ".uno:InsertFieldSheet"


class _CommandState(unohelper.Base, XStatusListener):
    is_enabled = False

    def statusChanged(self, event: Any) -> None:
        self.is_enabled = event.IsEnabled

    def disposing(self, _event: Any) -> None:
        pass


def is_typing(controller: Any) -> bool:
    url = uno.createUnoStruct("com.sun.star.util.URL", Complete=EDIT_COMMAND)
    parser = uno.getComponentContext().ServiceManager.createInstance("com.sun.star.util.URLTransformer")
    url = parser.parseStrict(url)[1]
    command, state = controller.queryDispatch(url, "", 0), _CommandState()
    if command is not None:
        command.addStatusListener(state, url)
        command.removeStatusListener(state, url)
    return state.is_enabled


class Keyboard(unohelper.Base, XKeyHandler):
    def __init__(self, controller: Any, wants: Callable[[str], bool], on_key: Callable[[str], object]) -> None:
        """A key that the game `wants` goes to `on_key` and not to LibreOffice, unless the player is typing."""
        self._controller, self._wants, self._on_key = controller, wants, on_key
        controller.addKeyHandler(self)

    def keyPressed(self, event: Any) -> bool:
        name = None if event.Modifiers else NAMES.get(event.KeyCode)
        if name is None or not self._wants(name) or is_typing(self._controller):
            return False
        self._on_key(name)
        return True

    def keyReleased(self, _event: Any) -> bool:
        return False

    def disposing(self, _event: Any) -> None:
        pass
