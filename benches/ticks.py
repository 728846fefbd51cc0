#!/usr/bin/env python3
"""Steers Snake at 10 ticks a second in LibreOffice, by real key events, and watches the screen.

Prints the ticks per second, the longest time for which the board stood still, and the keys sent against the keys
played. Needs what tests/desktop needs.
"""

import argparse
import itertools
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from office import Office
    from screen import Screen
    from window import Window

ROOT = Path(__file__).resolve().parent.parent
SIZE = 20
LOOK_EVERY = 0.004


def steer(screen: "Screen", seconds: float) -> list[str]:
    """Goes down and right by turns, so that the snake never meets itself, and then pauses. Some keys come in pairs."""
    keys = itertools.cycle(["Down", "Right"])
    chance = random.Random(1)
    sent: list[str] = []
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        burst = list(itertools.islice(keys, chance.choice([1, 1, 2])))
        screen.keys(*burst)
        sent += burst
        time.sleep(chance.uniform(0.3, 0.7))
    screen.keys("space")
    return sent


def play(window: "Window", seconds: float) -> tuple[list[str], list[float]]:
    """Returns the keys that were sent, and the times at which the board changed on the screen."""
    screen = window.screen
    starts = [window.point(f"B{row + 2}", 0.25) for row in range(SIZE)]
    width = window.point(window.address(SIZE, 1))[0] - starts[0][0]

    def board() -> list[bytes]:
        return [screen.pixels(start, width) for start in starts]

    changes = []
    shown = board()
    with ThreadPoolExecutor() as pool:
        steering = pool.submit(steer, screen, seconds)
        while not steering.done():
            if (now_shown := board()) != shown:
                shown = now_shown
                changes.append(time.perf_counter())
            time.sleep(LOOK_EVERY)
    return steering.result(), changes


def count_steps(moves: list[str]) -> int:
    """A run of ticks is spelled `tick:12`. A key's move takes the place of one tick."""
    return sum(int(move.partition(":")[2] or 1) for move in moves)


def processor_seconds(office: "Office") -> float:
    """The processor time of LibreOffice's main thread so far."""
    return int(Path(f"/proc/{office.main_process()}/schedstat").read_text().split()[0]) / 1e9


def measure(seconds: float) -> bool:
    """Returns whether every key was played, in order."""
    from office import Office
    from window import Window

    office = Office()
    try:
        office.install_extension()
        options = [f"--set=size={SIZE}", "--set=speed=10", "--set=edges=wrap"]
        office.cellplay("new", "snake", "-o", "snake.xlsx", "--lang=en", "--seed=1", *options)
        window = Window.open(office, "snake.xlsx")
        window.wait_for_clicks()
        window.wait_for("Paused")
        window.wait_until_shown("D11")
        time.sleep(2)
        idle = processor_seconds(office)
        sent, changes = play(window, seconds)
        work = processor_seconds(office) - idle
        window.wait_for("Paused")
        office.screen.screenshot("ticks")
        window.close()
        moves = window.report()["moves"]
    finally:
        office.close()

    played = [move for move in moves if not move.startswith("tick")]
    gaps = [later - earlier for earlier, later in itertools.pairwise(changes)]
    is_in_order = played == [key.lower() for key in sent]
    print(f"ticks               {count_steps(moves)} in {sum(gaps):.1f} s")
    print(f"ticks per second    {(count_steps(moves) - 1) / sum(gaps):.2f}")
    print(f"gap on the screen   median {1000 * statistics.median(gaps):.0f} ms, longest {1000 * max(gaps):.0f} ms")
    print(f"LibreOffice's work  {1000 * work / count_steps(moves):.0f} ms a tick")
    print(f"keys                {len(sent)} sent, {len(played)} played, {'in order' if is_in_order else 'DIFFERENT'}")
    return is_in_order


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--as-player", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.as_player:
        sys.exit(0 if measure(arguments.seconds) else 1)
    sys.path.append(str(ROOT / "tests/desktop"))
    from sandbox import run_as_player

    sys.exit(run_as_player(arguments.binary, ["ticks.py", *sys.argv[1:], "--as-player"], [Path(__file__)]))
