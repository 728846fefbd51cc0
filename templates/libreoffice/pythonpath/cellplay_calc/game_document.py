"""A game in an open document: sends the player's inputs to the server one at a time, and paints the replies."""

from __future__ import annotations

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import unohelper
from com.sun.star.document import XDocumentEventListener, XUndoAction
from com.sun.star.util import XModifyListener

from . import main_thread, painter, sheets
from .clock import Clock
from .file_sync import FileSync
from .keyboard import ESCAPE, Keyboard
from .opening import open_workbook
from .server import Json, Server
from .window import Window

# In seconds. After this the status bar says that the computer is thinking, and clicks are no longer queued.
THINKING_AFTER = 0.5
RETRY_AFTER = 0.05
REFRESH_AFTER = 0.3
# A search that began at once would compete with LibreOffice as it draws the player's move.
TIME_TO_SHOW = 0.05
# The input that plays whatever has been typed into the sheet.
TYPED_TEXT: Json = {}
# Finishes a turn of which the first part is painted.
SECOND_PART: Json = {"two_parts": True}
EDITED: Json = {"edited": True}
# A key that is held down must not play on for long after it is let go.
MOST_QUEUED_KEYS = 8
# By the document's RuntimeUID.
OPEN_GAMES: dict[str, GameDocument] = {}


class _GameUndo(unohelper.Base, XUndoAction):
    """An entry of LibreOffice's undo list, so that Ctrl+Z is the game's undo."""

    def __init__(self, game: GameDocument) -> None:
        self.Title = "cellplay"
        self._game = game

    def undo(self) -> None:
        self._game.submit({"command": "undo"})

    def redo(self) -> None:
        self._game.submit({"command": "redo"})


class GameDocument(unohelper.Base, XModifyListener, XDocumentEventListener):
    def __init__(self, document: Any) -> None:
        self.document, self.server, self._id = document, Server(), document.RuntimeUID
        self.save_sheet: Any = sheets.find_save_sheet(document)
        self.board: Any = None
        self.description: Json = None
        self.windows: list[Window] = []
        self.takes_clicks = True
        self.is_open = True
        self._inputs: deque[Json] = deque()
        self._pending: Json = None
        self._is_thinking = False
        self._is_pausing = False
        self._is_painting = False
        # The board's texts as of the last request or paint.
        self._seen_cells: Json = None
        self._clock, self._status = Clock(), ""
        self._file = FileSync(self)
        document.addDocumentEventListener(self)
        OPEN_GAMES[self._id] = self

    @property
    def is_idle(self) -> bool:
        return self._pending is None and not self._inputs

    def post(self, work: Callable[[], object]) -> None:
        """Runs `work` on the main thread, unless the document is closed by then."""

        def guarded() -> None:
            # LibreOffice handles events while it saves. Painting then would put half a turn into the file.
            if self._file.is_saving:
                threading.Timer(RETRY_AFTER, self.post, [work]).start()
            elif self.is_open:
                with self.showing_errors():
                    work()

        if self.is_open:
            main_thread.post(guarded)

    @contextlib.contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Shows an exception to the player. LibreOffice would drop it silently."""
        try:
            yield
        except Exception as failure:
            self.warn(f"{type(failure).__name__}: {failure}")

    def warn(self, message: str | None) -> None:
        for window in self.windows:
            window.warn(message)

    def ask(self, request: Json, then: Callable[[Json], object]) -> None:
        def wait() -> None:
            reply = self.server.ask(request)
            self.post(lambda: then(reply))

        threading.Thread(target=wait, daemon=True).start()

    def submit(self, player_input: Json) -> None:
        if player_input is not TYPED_TEXT or TYPED_TEXT not in self._inputs:
            self._inputs.append(player_input)
            self.post(self._send_next)

    def show_edit(self) -> None:
        self.submit(EDITED)

    def _send_next(self) -> None:
        while self._inputs and self._pending is None and not self._is_pausing:
            player_input = self._inputs.popleft()
            if self.description is None:
                self._send({"op": "describe"}, self._on_description)
            else:
                self._play(player_input)

    @contextlib.contextmanager
    def painting(self) -> Iterator[None]:
        self._is_painting = True
        try:
            with painter.batch(self.document):
                yield
        finally:
            self.document.UndoManager.addUndoAction(_GameUndo(self))
            self._is_painting = False

    def modified(self, _event: Any) -> None:
        if not self._is_painting:
            self.submit(TYPED_TEXT)

    def documentEventOccured(self, event: Any) -> None:
        if event.EventName == "OnUnload":
            self.disposing(event)
        elif self.is_open:
            with self.showing_errors():
                self._file.on_event(event.EventName)

    def disposing(self, event: Any) -> None:
        # A deleted board sheet also sends this event.
        if self.is_open and event.Source == self.document:
            self.is_open = False
            self.server.stop()
            del OPEN_GAMES[self._id]

    def attach_windows(self) -> None:
        for controller in self.document.getControllers():
            is_new = all(window.controller != controller for window in self.windows)
            if is_new and hasattr(controller, "addEnhancedMouseClickHandler"):
                self.windows.append(Window(controller, self._on_gesture, self._detach))
                Keyboard(controller, self._wants_key, self._on_key)
        if self.description is None:
            self.submit(TYPED_TEXT)
        else:
            self._set_description(self.description)

    def _detach(self, window: Window) -> None:
        self.windows = [other for other in self.windows if other is not window]

    def _on_gesture(self, gesture: str, cell: Any) -> bool:
        if self.description is None:
            # Retries: whatever stopped the game from loading may be fixed by now.
            self.submit(TYPED_TEXT)
            return False
        gestures = self._gestures_at(cell)
        if gesture in gestures and not (self._is_thinking or self._is_pausing):
            self.submit({"gesture": gesture, "at": sheets.address(cell.Column, cell.Row)})
        # The second half of an accidental double-click must not open the cell for editing.
        return gesture in gestures or (gesture == "double_click" and "click" in gestures)

    def _gestures_at(self, cell: Any) -> list[str]:
        def is_in(area: str) -> bool:
            return cell.Sheet == self.board.RangeAddress.Sheet and sheets.Area.parse(area).contains(
                cell.Column, cell.Row
            )

        if any(map(is_in, self.description["buttons"])):
            return ["click", "double_click"]
        return list(self.description["gestures"]) if self.takes_clicks and is_in(self.description["board"]) else []

    def _wants_key(self, key: str) -> bool:
        if key == ESCAPE:
            return self._pending is not None
        if not (self.takes_clicks and self.description and key in self.description["keys"]):
            return False
        return bool(self.document.CurrentController.ActiveSheet.Name == self.board.Name)

    def _on_key(self, key: str) -> None:
        if key == ESCAPE:
            self.server.end_search()
        elif not (self._is_thinking or self._is_pausing) and len(self._inputs) < MOST_QUEUED_KEYS:
            self.submit({"key": key})

    def _send(self, request: Json, then: Callable[[Json], object]) -> None:
        def on_reply(reply: Json) -> None:
            slow.cancel()
            self._pending = None
            self._is_thinking = False
            if "error" in reply:
                self.warn(reply["error"]["message"])
                self._inputs.clear()
            else:
                self.warn(self._file.take_notice() if request["op"] == "play" else None)
                then(reply)
            self.show_status()
            self._send_next()

        def on_slow() -> None:
            if self._pending is request and self.description:
                self._is_thinking = True
                self.show_status()

        request["save"] = sheets.read_save(self.save_sheet)
        self._pending = request
        slow = threading.Timer(THINKING_AFTER, self.post, [on_slow])
        self.ask(request, on_reply)
        slow.start()

    @property
    def is_clock_running(self) -> bool:
        return self._clock.saved is not None

    def show_status(self) -> None:
        if self._is_thinking:
            status = "{thinking} {esc_stops}".format_map(self.description["words"])
        else:
            reading = self._clock.reading()
            status = self.description["words"]["time"].replace("{1}", reading) if reading else ""
        if status != self._status:
            self._status = status
            for window in self.windows:
                window.show_status(status)

    def _on_description(self, reply: Json) -> None:
        found = next(sheets.find_guides(self.document, reply["game"]["guide"]), None)
        if found is None:
            self.warn("The Board sheet is gone. To draw it afresh, run: cellplay redraw FILE --discard-marks")
            return
        self.board = found
        self.board.addModifyListener(self)
        self._set_description(reply["game"])
        self.submit(TYPED_TEXT)

    def _set_description(self, description: Json) -> None:
        self.description, self._clock.saved = description, description["clock"]
        for window in self.windows:
            window.set_menu(description["words"])

    def _is_locked(self) -> bool:
        return bool(self.document.isReadonly() or self.board.isProtected() or self.save_sheet.isProtected())

    def _play(self, player_input: Json) -> None:
        if self._is_locked():
            self.warn(self.description["words"]["read_only"] if player_input else None)
            return
        cells = sheets.read_cells(self.board)
        if player_input or cells != self._seen_cells:
            self._seen_cells = cells
            request = {"op": "play", "file": self._file.path, **cells, "two_parts": True, **player_input}
            self._send({**request, "elapsed": self._clock.elapsed()}, self._on_turn)

    def _on_turn(self, reply: Json) -> None:
        if reply["played"]:
            self._clock.note_step()
        if "open" in reply:
            self.post(lambda: open_workbook(reply["open"]))
        if "paint" not in reply:
            return
        # The player may have protected a sheet while the computer thought.
        if self._is_locked():
            self._seen_cells = None
            self.warn(self.description["words"]["read_only"])
            return
        was_modified = self.document.isModified()
        self._file.before_change()
        with self.painting():
            painter.paint(self.document, self.board, reply["paint"])
            sheets.write_save(self.save_sheet, reply["save"])
            written = [sheets.Area.parse(block["area"]) for block in reply["paint"]["texts"]]
            for window in self.windows:
                window.refresh_formula_bar(self.board, written)
                if "zoom" in reply["paint"]:
                    window.set_zoom(self.board, reply["paint"]["zoom"])
        # A command may have been chosen while an earlier turn was on the screen.
        if reply["played"] and self.document.CurrentController.ActiveSheet.Name != self.board.Name:
            self.document.CurrentController.setActiveSheet(self.board)
        self._set_description(reply["game"])
        # Text that was typed while the computer thought is still to be sent.
        self._seen_cells = None if TYPED_TEXT in self._inputs else sheets.read_cells(self.board)
        self._file.after_change(needs_saving=reply["played"] or was_modified)
        threading.Timer(REFRESH_AFTER, self.post, [self._refresh]).start()
        if "pause" in reply:
            self._finish_turn_after(reply["pause"] / 1000)

    def _finish_turn_after(self, seconds: float) -> None:
        def go_on() -> None:
            self._is_pausing = False
            self._send_next()

        if seconds:
            # The clicks that are waiting were aimed at the level that has just been cleared.
            self._inputs = deque(it for it in self._inputs if "gesture" not in it)
        self._is_pausing = True
        threading.Timer(max(seconds, TIME_TO_SHOW), self.post, [go_on]).start()
        self._inputs.appendleft(SECOND_PART)

    def _refresh(self) -> None:
        """Removing a thick border leaves its outer edge on the screen. Repainting the window wipes that."""
        for window in self.windows:
            window.refresh()
