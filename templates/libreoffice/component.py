"""What LibreOffice calls: a job for each spreadsheet window that opens, and the handler of the cellplay menu."""

from __future__ import annotations

import os
from typing import Any

import uno
import unohelper
from com.sun.star.frame import XDispatch, XDispatchProvider
from com.sun.star.lang import XInitialization
from com.sun.star.task import XJob

from cellplay_calc import main_thread, menu, sheets
from cellplay_calc.game_document import OPEN_GAMES, GameDocument
from cellplay_calc.menu import CLICKS_SWITCH
from cellplay_calc.opening import open_start_sheet

# The macros of an .xlsm run in this process too, and do nothing while this is set.
os.environ["CELLPLAY_EXTENSION"] = "1"


def by_name(values: Any) -> dict[str, Any]:
    return {value.Name: value.Value for value in values}


def offer_games(document: Any) -> None:
    for controller in document.getControllers():
        if controller.Frame:
            menu.show(controller.Frame, {menu.START_SHEET: "All games"})


class Opener(unohelper.Base, XJob):
    def __init__(self, _context: Any) -> None:
        pass

    def execute(self, arguments: Any) -> None:
        document = by_name(by_name(arguments)["Environment"]).get("Model")
        if document is None or not document.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
            return
        load_options = by_name(document.getArgs())
        # Converting, printing and previewing must leave a game as it is.
        if load_options.get("Hidden") or load_options.get("Preview"):
            return
        if sheets.find_save_sheet(document) is None:
            main_thread.post(lambda: offer_games(document))
            return
        game = OPEN_GAMES.get(document.RuntimeUID) or GameDocument(document)
        game.post(game.attach_windows)


class Commands(unohelper.Base, XInitialization, XDispatchProvider, XDispatch):
    def __init__(self, _context: Any) -> None:
        self.frame: Any = None
        self.switch_listeners: list[Any] = []

    def initialize(self, arguments: Any) -> None:
        self.frame = arguments[0] if arguments else None

    def game(self) -> GameDocument | None:
        controller = self.frame and self.frame.Controller
        return OPEN_GAMES.get(getattr(controller and controller.Model, "RuntimeUID", ""))

    def queryDispatch(self, url: Any, _target: str, _flags: int) -> Commands | None:
        return self if url.Path in menu.ENTRIES else None

    def queryDispatches(self, requests: Any) -> tuple[Commands | None, ...]:
        return tuple(self.queryDispatch(it.FeatureURL, it.FrameName, it.SearchFlags) for it in requests)

    def dispatch(self, url: Any, _arguments: Any) -> None:
        game = self.game()
        if url.Path == menu.START_SHEET and (game is None or game.document.isReadonly()):
            open_start_sheet(self.frame.Controller)
        elif game is None:
            return
        elif url.Path == CLICKS_SWITCH:
            game.takes_clicks = not game.takes_clicks
            for listener in self.switch_listeners:
                self.send_state(listener, url)
        else:
            game.submit({"command": url.Path})

    def addStatusListener(self, listener: Any, url: Any) -> None:
        if url.Path == CLICKS_SWITCH:
            self.switch_listeners.append(listener)
        self.send_state(listener, url)

    def removeStatusListener(self, listener: Any, url: Any) -> None:
        if url.Path == CLICKS_SWITCH and listener in self.switch_listeners:
            self.switch_listeners.remove(listener)

    def send_state(self, listener: Any, url: Any) -> None:
        game = self.game()
        event = uno.createUnoStruct("com.sun.star.frame.FeatureStateEvent", Source=self, FeatureURL=url, IsEnabled=True)
        if game and url.Path == CLICKS_SWITCH:
            event.State = game.takes_clicks
        listener.statusChanged(event)


g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(Opener, "cellplay.calc.Opener", ("cellplay.calc.Opener",))
g_ImplementationHelper.addImplementation(Commands, "cellplay.calc.Commands", ("com.sun.star.frame.ProtocolHandler",))
