"""The `cellplay serve` child. It keeps no game between requests, so one that has died is simply started again."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import threading
from pathlib import Path
from typing import Any

Json = Any
PROTOCOL = 1
INSTALLATION = Path(__file__).parents[2] / "installation.json"


def _failure(message: str) -> Json:
    return {"error": {"code": "addin", "message": message}}


class Server:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._writing = threading.Lock()

    def ask(self, request: Json) -> Json:
        """Waits for the reply. Every failure is returned as an error reply."""
        with self._lock:
            try:
                child = self._running_child()
            except (OSError, ValueError, KeyError) as cause:
                return _failure(f"cellplay cannot be started ({cause}). Run: cellplay addin install")
            with contextlib.suppress(OSError, ValueError):
                if child.stdout:
                    self._write(child, request)
                    return json.loads(child.stdout.readline())
            self.stop()
            return _failure("cellplay ended without an answer. The game is as it was: please try again.")

    def end_search(self) -> None:
        """Makes the request that is being worked on answer with the best so far."""
        if child := self._child:
            with contextlib.suppress(OSError, ValueError):
                self._write(child, {"op": "stop"})

    def _write(self, child: subprocess.Popen[bytes], message: Json) -> None:
        with self._writing:
            if child.stdin:
                child.stdin.write(json.dumps({"version": PROTOCOL, **message}).encode() + b"\n")
                child.stdin.flush()

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            child.wait()

    def _running_child(self) -> subprocess.Popen[bytes]:
        if self._child is None or self._child.poll() is not None:
            installation = json.loads(INSTALLATION.read_bytes())
            self._child = subprocess.Popen(
                [installation["program"], "serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "CELLPLAY_HOME": installation["home"]},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        return self._child
