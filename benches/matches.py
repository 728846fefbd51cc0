#!/usr/bin/env python3
"""A match against another engine, from both sides of each even opening. A workbook is the referee."""

import argparse
import functools
import random
import re
import shlex
import subprocess
from typing import Any

from harness import BINARY, GAME, cellplay, new

RANDOM_MOVES = 7
# In discs. From a more lopsided opening the same side tends to win both games, whichever engine is stronger.
MAX_OPENING_LEAD = 1.0


class Engine:
    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)

    def ask(self, request: str, answer: str) -> re.Match[str]:
        assert self.process.stdin and self.process.stdout
        print(request, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if found := re.match(answer, line):
                return found
        raise SystemExit(f"{self.process.args!r} gave no answer to {request!r}")

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


@functools.cache
def even_opening(number: int) -> str:
    """The transcript of some random Othello moves, and then of the move that our hint rates closest to a draw."""
    seeds = random.Random(number)
    while True:
        new("othello", "--seed", seeds.getrandbits(32), "--history=0", start="standard")
        cellplay("auto", GAME, "--player=random", f"--moves={RANDOM_MOVES}")
        leads: dict[str, float] = cellplay("hint", GAME, "--threads=1")["hint"]["cells"]
        closest = min(leads, key=lambda cell: abs(leads[cell]))
        if abs(leads[closest]) <= MAX_OPENING_LEAD:
            cellplay("move", GAME, closest)
            return str(cellplay("show", GAME, "--transcript")["transcript"])


def othello(engines: dict[str, Engine], opening: int, _: dict[str, int]) -> Any:
    transcript = even_opening(opening)
    report = new("othello", "--history=0", start="standard", transcript=transcript)
    for number, square in enumerate(re.findall(r"\w\d", transcript)):
        for engine in engines.values():
            engine.ask(f"play {('black', 'white')[number % 2]} {square}", "=")
    while side := report["to_move"]:
        square = engines[side].ask(f"genmove {side}", r"=\s*(\w\d)")[1].lower()
        engines["white" if side == "black" else "black"].ask(f"play {side} {square}", "=")
        report = cellplay("move", GAME, f"{chr(ord(square[0]) + 1)}{int(square[1]) + 1}")
    return report


def gomoku(engines: dict[str, Engine], opening: int, clocks: dict[str, int]) -> Any:
    # Stones far apart and near the edges leave neither side a quick win.
    near_edges = [(x, y) for x in range(1, 14, 3) for y in range(1, 14, 3) if {x, y} & {1, 13}]
    stones = random.Random(opening).sample(near_edges, 4)
    report = new("gomoku", "--history=0", transcript="".join(f"{chr(97 + x)}{y + 1}" for x, y in stones))
    for engine in engines.values():
        engine.ask("START 15", "OK")
    while side := report["to_move"]:
        board = "".join(f"{x},{y},{1 + (len(stones) - number) % 2}\n" for number, (x, y) in enumerate(stones))
        clock = f"INFO timeout_turn {clocks[side]}\nINFO timeout_match 100000000\nINFO time_left 100000000"
        x, y = map(int, engines[side].ask(f"{clock}\nBOARD\n{board}DONE", r"(\d+),(\d+)").groups())
        stones.append((x, y))
        report = cellplay("move", GAME, f"{chr(65 + x)}{y + 1}")
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["othello", "gomoku"])
    parser.add_argument("peer", help="the other engine's command line")
    parser.add_argument("--think", type=int, default=100, help="our milliseconds for a move")
    parser.add_argument("--peer-think", type=int, default=100, help="the limit that a Gomoku peer is shown")
    parser.add_argument("--games", type=int, default=40)
    args = parser.parse_args()
    points = 0.0
    for number in range(args.games):
        ours, theirs = ("black", "white")[:: 1 if number % 2 else -1]
        own_command = [str(BINARY), "engine", args.game, f"--think={args.think}", "--threads=1"]
        engines = {ours: Engine(own_command), theirs: Engine(shlex.split(args.peer))}
        play = othello if args.game == "othello" else gomoku
        winner = play(engines, number // 2, {ours: args.think, theirs: args.peer_think})["winner"]
        points += 0.5 if winner is None else winner == ours
        for engine in engines.values():
            engine.close()
    print(f"{points:g} of {args.games} points")


if __name__ == "__main__":
    main()
