"""A virtual screen with a window manager, a mouse and a keyboard."""

import mmap
import os
import struct
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

WIDTH, HEIGHT = 1440, 900
DISPLAYS = range(70, 80)
LEFT, MIDDLE, RIGHT = 1, 2, 3
Point = tuple[int, int]
T = TypeVar("T")


def eventually(what: str, check: Callable[[], T | None], seconds: float = 40, interval: float = 0.05) -> T:
    """Polls until `check` returns a true value. An exception counts as false, since a window may be reloading."""
    deadline = time.monotonic() + seconds
    while True:
        cause = None
        try:
            if found := check():
                return found
        except Exception as failure:
            cause = failure
        if time.monotonic() > deadline:
            # unittest cannot report an exception that has one of UNO's as its cause.
            raise AssertionError(f"timed out waiting until {what}" + (f" ({cause!r})" if cause else ""))
        time.sleep(interval)


def stop(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Screen:
    def __init__(self, folder: Path) -> None:
        self._dump = folder / "Xvfb_screen0"
        self._server, self.display = self._start_server(folder)
        self._environment = {**os.environ, "DISPLAY": self.display}
        quiet = subprocess.DEVNULL
        self._manager = subprocess.Popen(["openbox"], env=self._environment, stdout=quiet, stderr=quiet)
        with self._dump.open("rb") as file:
            self._pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    @staticmethod
    def _start_server(folder: Path) -> tuple["subprocess.Popen[bytes]", str]:
        for number in DISPLAYS:
            screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", str(folder), "-nolisten", "tcp", "-noreset"]
            command = ["Xvfb", f":{number}", "-displayfd", "1", *screen]
            server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            assert server.stdout
            with server.stdout:
                if server.stdout.readline():
                    return server, f":{number}"
            server.wait()
        raise RuntimeError("no display number is free")

    def close(self) -> None:
        self._pixels.close()
        stop(self._manager)
        stop(self._server)

    def xdotool(self, *words: object) -> str:
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self._environment, capture_output=True, text=True, check=True).stdout

    def click(self, at: Point, button: int = LEFT, times: int = 1) -> None:
        self.xdotool("mousemove", *at, "click", "--repeat", times, "--delay", 30, button)

    def drag(self, start: Point, end: Point) -> None:
        self.xdotool("mousemove", *start, "mousedown", LEFT, "mousemove", *end, "mouseup", LEFT)

    def click_both_buttons(self, at: Point) -> None:
        self.xdotool("mousemove", *at, "mousedown", LEFT, "mousedown", RIGHT, "mouseup", LEFT, "mouseup", RIGHT)

    def keys(self, *names: str) -> None:
        self.xdotool("key", "--delay", 40, *names)

    def enter(self, text: str) -> None:
        self.xdotool("type", "--delay", 40, text)
        self.keys("Return")

    def pop_up(self, open_it: Callable[[], object]) -> None:
        """Waits for the list or the menu that `open_it` opens."""

        def windows() -> set[str]:
            return set(self.xdotool("search", "--onlyvisible", "--maxdepth", 1, "--name", "").split())

        before = windows()
        open_it()
        eventually("a list drops down", lambda: windows() - before)

    def title(self) -> str:
        return self.xdotool("getactivewindow", "getwindowname").strip()

    def color(self, at: Point) -> int:
        return int.from_bytes(self.pixels(at, 1)[:3], "little")

    def pixels(self, at: Point, count: int) -> bytes:
        """Pixels in a row, read from the screen's XWD file: a header, a colour table, and four bytes a pixel."""
        header = struct.unpack_from(">25I", self._pixels)
        start, bytes_per_line = header[0] + 12 * header[19], header[12]
        offset = start + at[1] * bytes_per_line + at[0] * 4
        return self._pixels[offset : offset + 4 * count]

    def screenshot(self, name: str) -> None:
        if folder := os.environ.get("CELLPLAY_SCREENSHOTS"):
            subprocess.run(["convert", f"xwd:{self._dump}", f"png:{folder}/{name}.png"], check=True)
