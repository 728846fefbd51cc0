"""Measures the time between the steps of a timed game, which the server adds up."""

from __future__ import annotations

import time


class Clock:
    def __init__(self) -> None:
        # What the save has on its clock, in milliseconds. None while it stands still.
        self.saved: int | None = None
        self._last_step = self._last_request = time.monotonic()

    def elapsed(self) -> int:
        """The milliseconds to send with a request."""
        self._last_request = time.monotonic()
        return round((self._last_request - self._last_step) * 1000)

    def note_step(self) -> None:
        """The last request was played, so the save has its time."""
        self._last_step = self._last_request

    def reading(self) -> str | None:
        if self.saved is None:
            return None
        seconds = int(self.saved / 1000 + time.monotonic() - self._last_step)
        return f"{seconds // 60}:{seconds % 60:02}"
