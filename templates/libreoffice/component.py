"""What LibreOffice calls: a job for each spreadsheet window that opens, and the handler of the cellplay menu."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import uno
import unohelper
from com.sun.star.frame import XDispatch, XDispatchProvider
from com.sun.star.lang import XInitialization
from com.sun.star.task import XJob

from cellplay_calc import book
from cellplay_calc.main_thread import MainThread
from cellplay_calc.server import Server
from cellplay_calc.table import Table
from cellplay_calc.view import CLICKS_SWITCH, COMMANDS

# The macros of an .xlsm run in this process too, and stand down when they see this.
os.environ["CELLPLAY_EXTENSION"] = "1"

TABLES: dict[str, Table] = {}


def installation_record(context: Any) -> Path:
    packages = context.getValueByName("/singletons/com.sun.star.deployment.PackageInformationProvider")
    return Path(uno.fileUrlToSystemPath(packages.getPackageLocation("cellplay.calc"))) / "installation.json"


def by_name(values: Any) -> dict[str, Any]:
    return {value.Name: value.Value for value in values}


class Opener(unohelper.Base, XJob):
    def __init__(self, context: Any) -> None:
        self.context = context

    def execute(self, arguments: Any) -> None:
        document = by_name(by_name(arguments)["Environment"]).get("Model")
        if document is None or not document.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
            return
        loading = by_name(document.getArgs())
        # Converting, printing and previewing must leave a game as it is.
        if loading.get("Hidden") or loading.get("Preview") or book.find_save_sheet(document) is None:
            return
        key = document.RuntimeUID
        if key not in TABLES:
            server = Server(installation_record(self.context))
            TABLES[key] = Table(document, server, MainThread(self.context), lambda: TABLES.pop(key, None))
        TABLES[key].window_opened()


class Commands(unohelper.Base, XInitialization, XDispatchProvider, XDispatch):
    def __init__(self, _context: Any) -> None:
        self.frame: Any = None
        self.switch_listeners: list[Any] = []

    def initialize(self, arguments: Any) -> None:
        self.frame = arguments[0] if arguments else None

    def table(self) -> Table | None:
        controller = self.frame and self.frame.Controller
        return TABLES.get(getattr(controller and controller.Model, "RuntimeUID", ""))

    def queryDispatch(self, url: Any, _target: str, _flags: int) -> Commands | None:
        return self if url.Path in (*COMMANDS, CLICKS_SWITCH) else None

    def queryDispatches(self, requests: Any) -> tuple[Commands | None, ...]:
        return tuple(self.queryDispatch(it.FeatureURL, it.FrameName, it.SearchFlags) for it in requests)

    def dispatch(self, url: Any, _arguments: Any) -> None:
        table = self.table()
        if table is None:
            return
        if url.Path == CLICKS_SWITCH:
            table.takes_clicks = not table.takes_clicks
            for listener in self.switch_listeners:
                self.tell(listener, url)
        else:
            table.want({"command": url.Path})

    def addStatusListener(self, listener: Any, url: Any) -> None:
        if url.Path == CLICKS_SWITCH:
            self.switch_listeners.append(listener)
        self.tell(listener, url)

    def removeStatusListener(self, listener: Any, url: Any) -> None:
        if url.Path == CLICKS_SWITCH and listener in self.switch_listeners:
            self.switch_listeners.remove(listener)

    def tell(self, listener: Any, url: Any) -> None:
        table = self.table()
        event = uno.createUnoStruct("com.sun.star.frame.FeatureStateEvent", Source=self, FeatureURL=url, IsEnabled=True)
        if table and url.Path == CLICKS_SWITCH:
            event.State = table.takes_clicks
        listener.statusChanged(event)


g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(Opener, "cellplay.calc.Opener", ("cellplay.calc.Opener",))
g_ImplementationHelper.addImplementation(Commands, "cellplay.calc.Commands", ("com.sun.star.frame.ProtocolHandler",))
