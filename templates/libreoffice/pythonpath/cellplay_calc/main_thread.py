"""Documents may be touched only on LibreOffice's main thread, which must never block."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import uno
import unohelper
from com.sun.star.awt import XCallback


class _Callback(unohelper.Base, XCallback):
    def __init__(self, work: Callable[[], object]) -> None:
        self.work = work

    def notify(self, _data: Any) -> None:
        self.work()


def post(work: Callable[[], object]) -> None:
    """May be called from any thread."""
    queue = uno.getComponentContext().ServiceManager.createInstance("com.sun.star.awt.AsyncCallback")
    queue.addCallback(_Callback(work), None)
