"""File > Reload with input disabled. LibreOffice handles input while it loads.

Closing a window then would crash LibreOffice, and saving would write the old turn over the new.
"""

from __future__ import annotations

from typing import Any

import uno
import unohelper
from com.sun.star.document import XDocumentEventListener

_active: list[_InputBlock] = []


class _InputBlock(unohelper.Base, XDocumentEventListener):
    def __init__(self, frames: list[Any]) -> None:
        self._windows = [frame.ContainerWindow for frame in frames]

    def enable_input(self, is_enabled: bool) -> None:
        for window in self._windows:
            window.setEnable(is_enabled)

    def documentEventOccured(self, event: Any) -> None:
        # The new view is built next, and one that is built in a disabled window stays disabled.
        if event.EventName == "OnLoadFinished":
            self.enable_input(True)

    def disposing(self, _event: Any) -> None:
        pass


def is_active() -> bool:
    """Posted work runs during a reload too, and must not start a nested one."""
    return bool(_active)


def reload(document: Any) -> None:
    context = uno.getComponentContext()
    dispatcher = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.DispatchHelper", context)
    events = context.getValueByName("/singletons/com.sun.star.frame.theGlobalEventBroadcaster")
    frames = [controller.Frame for controller in document.getControllers()]
    block = _InputBlock(frames)
    events.addDocumentEventListener(block)
    block.enable_input(False)
    # This also stops File > Exit in another window.
    for frame in frames:
        frame.addActionLock()
    _active.append(block)
    try:
        dispatcher.executeDispatch(frames[0], ".uno:Reload", "", 0, ())
    finally:
        _active.remove(block)
        for frame in frames:
            frame.removeActionLock()
        block.enable_input(True)
        events.removeDocumentEventListener(block)
