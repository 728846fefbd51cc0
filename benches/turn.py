#!/usr/bin/env python3
"""What a turn costs, beside openpyxl and at larger sizes, and what a kill in the middle of one leaves."""

import random
import shutil
import statistics
import subprocess
import sys
import time
import zipfile
from collections import Counter

import openpyxl
from harness import BINARY, FOLDER, GAME, cellplay, new, peak_megabytes, run, timed
from openpyxl.utils import get_column_letter

ROUNDS = 40
ADVANCE = [BINARY, "advance", GAME]
OPENPYXL = [sys.executable, "-c", "import openpyxl, sys; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[1])", GAME]


def marked_workbook(level: int, turns: int, far_value: bool = False) -> bytes:
    """A Blue Blocks workbook with one mark on the board."""
    rng = random.Random(1)
    new("blue-blocks", level=level)
    moves = [f"{get_column_letter(rng.randint(1, level))}{rng.randint(1, level)}" for _ in range(turns)]
    cellplay("move", GAME, *moves)
    book = openpyxl.load_workbook(GAME)
    book["Board"]["B2"] = "x"
    if far_value:
        book["Board"]["XFD1048576"] = "far"
    book.save(GAME)
    return GAME.read_bytes()


def reset_game(workbook: bytes) -> None:
    """Also deletes the ledger, or the old file would be refused as stale."""
    for ledger in FOLDER.glob(".cellplay/*/ledger.json"):
        ledger.unlink()
    GAME.write_bytes(workbook)


def costs() -> None:
    tenth = marked_workbook(10, 9)
    cases = {
        "openpyxl loads and saves": (OPENPYXL, tenth),
        "10 x 10, turn 10": (ADVANCE, tenth),
        "10 x 10, turn 200": (ADVANCE, marked_workbook(10, 199)),
        "10 x 10, turn 2000": (ADVANCE, marked_workbook(10, 1999)),
        "32 x 32, turn 10": (ADVANCE, marked_workbook(32, 9)),
        "100 x 100, turn 10": (ADVANCE, marked_workbook(100, 9)),
        "10 x 10, a value at XFD1048576": (ADVANCE, marked_workbook(10, 9, far_value=True)),
    }
    seconds: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, (command, workbook) in cases.items():
            reset_game(workbook)
            seconds[name].append(timed(run, command)[1])
    usual = statistics.median(seconds["10 x 10, turn 10"])
    for name, (command, workbook) in cases.items():
        reset_game(workbook)
        median = statistics.median(seconds[name])
        print(f"{name:32} {1000 * median:7.1f} ms  x {median / usual:5.2f}  {peak_megabytes(command):5.1f} MB")


def refusal() -> None:
    new("gomoku")
    with zipfile.ZipFile(GAME, "a", zipfile.ZIP_DEFLATED) as book, book.open("xl/padding.xml", "w") as padding:
        for _ in range(1000):
            padding.write(bytes(1 << 20))
    done, seconds = timed(run, ["prlimit", f"--as={1 << 30}", *ADVANCE], False)
    print(f"a workbook of 1 GB unpacked, under a 1 GiB cap: exit {done.returncode} in {1000 * seconds:.0f} ms")
    GAME.unlink()


def kills() -> None:
    workbook, rng, outcomes = marked_workbook(10, 9), random.Random(1), Counter[str]()
    reset_game(workbook)
    whole_turn = timed(run, ADVANCE)[1]
    for _ in range(200):
        shutil.rmtree(FOLDER / ".cellplay", ignore_errors=True)
        GAME.write_bytes(workbook)
        with subprocess.Popen([str(word) for word in ADVANCE], stdout=subprocess.DEVNULL) as turn:
            time.sleep(rng.uniform(0, 1.2 * whole_turn))
            turn.kill()
        is_old = GAME.read_bytes() == workbook
        is_whole = cellplay("advance" if is_old else "redraw", GAME)["turn"] == 10
        outcomes["broken" if not is_whole else "old game" if is_old else "new game"] += 1
    print(f"200 kills left: {dict(outcomes)}")


if __name__ == "__main__":
    costs()
    refusal()
    kills()
