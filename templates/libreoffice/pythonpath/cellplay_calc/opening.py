"""Opens the workbooks that a reply names."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import Any

import uno

from . import main_thread
from .server import Json, Server
from .window import warn


def open_workbook(path: str) -> None:
    """Brings its window to the front if it is open already."""
    desktop = uno.getComponentContext().getValueByName("/singletons/com.sun.star.frame.theDesktop")
    desktop.loadComponentFromURL(Path(path).as_uri(), "_default", 0, ())


def open_start_sheet(controller: Any) -> None:
    """For a window that holds no game, and so has no server."""

    def follow(reply: Json) -> None:
        if "error" in reply:
            warn(controller, reply["error"]["message"])
        else:
            open_workbook(reply["open"])

    def ask() -> None:
        server = Server()
        reply = server.ask({"op": "start"})
        server.stop()
        main_thread.post(lambda: follow(reply))

    threading.Thread(target=ask, daemon=True).start()
