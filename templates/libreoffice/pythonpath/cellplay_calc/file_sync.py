"""Keeps a document and its file in sync: saves when the player pauses, and reloads when the file changes."""

from __future__ import annotations

import os
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import uno
from com.sun.star.beans import PropertyValue

from . import painter, reloading, sheets, unsaved
from .script_watch import ScriptWatch
from .server import Json

if TYPE_CHECKING:
    from .game_document import GameDocument

# In seconds.
AUTOSAVE_AFTER = 3.0
POLL_INTERVAL = 0.25
# Both by path, and kept across a reload: the file's version when the reload began, and a message for the player.
_notices: dict[str | None, str] = {}
_reloaded_versions: dict[str | None, object] = {}


class FileSync:
    def __init__(self, game: GameDocument) -> None:
        self.is_saving = False
        self.path: str | None = None
        self._game, self._document = game, game.document
        self._known_version: object = None
        self._has_unsaved_turn = False
        self._save_at: float | None = None
        self._changes = 0
        self._is_history_stale = False
        self._remember_file()
        self._known_version = _reloaded_versions.pop(self.path, self._known_version)
        threading.Thread(target=self._watch, daemon=True).start()

    def take_notice(self) -> str | None:
        return _notices.pop(self.path, None)

    def before_change(self) -> None:
        self._changes += 1
        # No autosave until the paint has succeeded, so that the file keeps a whole turn.
        self._has_unsaved_turn, self._save_at = False, None

    def after_change(self, needs_saving: bool) -> None:
        if needs_saving:
            self._has_unsaved_turn = self._is_history_stale = True
            self._save_at = time.monotonic() + AUTOSAVE_AFTER
        else:
            self._document.setModified(False)

    def on_event(self, name: str) -> None:
        if name in ("OnSave", "OnSaveAs"):
            self.is_saving = True
            # Save As leaves the old file at its old turn, and the new name is not yet known.
            self._update_history_now(self.path if name == "OnSave" else None)
        elif name in ("OnSaveDone", "OnSaveAsDone", "OnSaveFailed", "OnSaveAsFailed"):
            self.is_saving = False
            if name.endswith("Done"):
                self._has_unsaved_turn, self._save_at = False, None
                self._remember_file()
        elif name == "OnPrepareUnload" and self._has_unsaved_turn and self._document.isModified():
            self._store()

    def _remember_file(self) -> None:
        url = self._document.URL
        self.path = uno.fileUrlToSystemPath(url) if url.startswith("file:") else None
        self._known_version = self._file_version()

    def _file_version(self) -> object:
        try:
            found = os.stat(self.path or "")
        except OSError:
            return None
        return found.st_mtime_ns, found.st_size

    def _was_replaced(self) -> bool:
        return not self.is_saving and self._file_version() not in (None, self._known_version)

    def _watch(self) -> None:
        last_seen, scripts = self._known_version, ScriptWatch()
        while self._game.is_open:
            if scripts.has_changed():
                self._game.post(self._game.show_edit)
            if self._game.is_clock_running:
                self._game.post(self._game.show_status)
            before, last_seen = last_seen, self._file_version()
            if self._was_replaced():
                # A file that is still changing may be half copied.
                if last_seen == before:
                    self._game.post(self._reload)
            elif self._save_at is not None and time.monotonic() >= self._save_at and self._game.is_idle:
                self._save_at = None
                self._game.post(self._autosave)
            time.sleep(POLL_INTERVAL)

    def _reload(self) -> None:
        """Reloading, unlike painting, also shows a hint, and tells LibreOffice that the new file is no conflict."""
        if reloading.is_active() or not (self.path and self._was_replaced() and self._game.windows):
            return
        self._known_version = self._file_version()
        self._has_unsaved_turn, self._save_at = False, None
        if self._document.isModified():
            kept = unsaved.keep_copy(self._document, Path(self.path))
            if self._game.description:
                _notices[self.path] = self._game.description["words"]["window_kept"].replace("{1}", str(kept))
            self._document.setModified(False)
        _reloaded_versions[self.path] = self._known_version
        reloading.reload(self._document)

    def _history_request(self, file: str | None) -> Json:
        """With `file`, the server notes this turn as that file's latest, for `cellplay restore`."""
        shown = [
            {"name": sheet.Name, "has_objects": sheets.has_objects(sheet), **sheets.read_cells(sheet)}
            for sheet in sheets.find_guides(self._document, "§history ")
        ]
        save = sheets.read_save(self._game.save_sheet)
        return {"op": "history", "file": file, "save": save, "sheets": shown}

    def _autosave(self) -> None:
        """Updates the history one sheet at a time, so that a click can interrupt, and then saves."""
        changes = self._changes

        def step(reply: Json) -> None:
            if changes != self._changes or not self._has_unsaved_turn:
                return
            if not self._game.is_idle:
                self._save_at = time.monotonic() + AUTOSAVE_AFTER
            elif self._apply_history_step(reply):
                self._game.post(lambda: step(reply))
            else:
                self._store()

        self._game.ask(self._history_request(self.path), step)

    def _update_history_now(self, file: str | None) -> None:
        if self._is_history_stale and self._game.is_idle:
            reply = self._game.server.ask(self._history_request(file))
            while self._apply_history_step(reply):
                pass

    def _apply_history_step(self, reply: Json) -> bool:
        """Applies the next part of the reply, and returns whether any is left."""
        # The game is still saved if its history cannot be drawn.
        if "error" in reply or self._document.isProtected() or self._game.save_sheet.isProtected():
            self._is_history_stale = False
            return False
        history, tabs = reply["history"], self._document.Sheets
        with self._game.painting():
            while history["remove"]:
                if tabs.hasByName(name := history["remove"].pop()):
                    tabs.removeByName(name)
            if history["add"]:
                self._add_sheet(history["add"].pop(0))
                return True
            sheets.write_save(self._game.save_sheet, reply["save"])
        self._is_history_stale = False
        return False

    def _add_sheet(self, new: Json) -> None:
        tabs = self._document.Sheets
        if not tabs.hasByName(new["name"]):
            has_previous = new["after"] and tabs.hasByName(new["after"])
            previous: Any = tabs.getByName(new["after"]) if has_previous else self._game.board
            tabs.insertNewByName(new["name"], previous.RangeAddress.Sheet + 1)
            painter.paint(self._document, tabs.getByName(new["name"]), new["paint"])

    def _store(self) -> None:
        if self._document.hasLocation() and not self._document.isReadonly() and not self._was_replaced():
            self._document.storeSelf([PropertyValue(Name="DontTerminateEdit", Value=True)])
