"""Documents are touched only on LibreOffice's main thread, and nothing waits there."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import unohelper
from com.sun.star.awt import XCallback


class _Call(unohelper.Base, XCallback):
    def __init__(self, work: Callable[[], object]) -> None:
        self.work = work

    def notify(self, _data: Any) -> None:
        self.work()


class MainThread:
    def __init__(self, context: Any) -> None:
        self._queue = context.ServiceManager.createInstanceWithContext("com.sun.star.awt.AsyncCallback", context)

    def post(self, work: Callable[[], object]) -> None:
        """May be called from any thread."""
        self._queue.addCallback(_Call(work), None)
