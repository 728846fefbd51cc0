#!/usr/bin/env python3
"""Times the solvers and opponents through the command line. Name one measurement; --help lists them."""

import argparse
import csv
import shutil
import statistics
from collections.abc import Callable
from pathlib import Path

from harness import BINARY, FOLDER, GAME, cellplay, cpu_timed, new, peak_megabytes, run, settings, timed

CRATE_LEVELS = (
    "########/#---#--#/#-$---.#/##-##$-#/#@---.-#/########",
    "########/##-.--##/##-#$-##/#-$--$-#/#-.#@-.#/##----##/########",
)


def mine_odds(_: argparse.Namespace) -> None:
    """`hint` as a whole process, every 25 moves of 40 expert games"""
    seconds, estimates = [], 0
    for seed in range(40):
        new("minesweeper", "--seed", seed, "--history=0", preset="expert")
        while cellplay("auto", GAME, "--moves", 25)["status"] == "playing":
            report, spent = timed(cellplay, "hint", GAME)
            seconds.append(spent)
            estimates += not report["hint"]["exact"]
    middle, most = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{len(seconds)} positions, {estimates} not exact: median {middle:.0f} ms, longest {most:.0f} ms")


def mine_wins(args: argparse.Namespace) -> None:
    """expert games with a safe and with an opening first click"""
    games = args.games or 100_000
    for first_click in ("safe", "opening"):
        rules = settings(preset="expert", first_click=first_click)
        report, spent = cpu_timed(cellplay, "simulate", "minesweeper", "--games", games, *rules)
        best = report["players"][0]
        print(
            f"{first_click}: {best['rate']:.2%} ± {2 * best['error']:.2%}, {games / spent:.0f} games per CPU second",
            flush=True,
        )


def no_guess(args: argparse.Namespace) -> None:
    """dealing expert fields that need no guess, beside Tatham's Mines (PATH)"""
    games, rules = 1000, settings(preset="expert", no_guess="true")
    ours = cpu_timed(cellplay, "simulate", "minesweeper", "--games", games, "--player=one-click", *rules)[1]
    theirs = cpu_timed(run, [args.path, "--generate", games, "30x16n99"])[1]
    print(
        f"ours {1000 * ours / games:.2f} ms, Tatham's {1000 * theirs / games:.2f} ms: {theirs / ours:.1f} times as fast"
    )


def fewest_clicks(_: argparse.Namespace) -> None:
    """`solve` on Blue Blocks levels 1 to 60"""
    runs = []
    for level in range(1, 61):
        new("blue-blocks", level=level)
        report, spent = timed(cellplay, "solve", GAME, "--threads=1")
        runs.append((spent, level, report["solution"]["exact"]))
    print(f"{sum(run[2] for run in runs)} of 60 proved; the longest is level {max(runs)[1]}, {max(runs)[0]:.2f} s")


def junction_score(args: argparse.Namespace) -> None:
    """the standard SameGame positions (PATH, with 15 lines of digits for each), at --think on one thread"""
    rows = [line for line in args.path.read_text().splitlines() if line[:1].isdigit()]
    total = 0
    for top in range(0, len(rows), 15):
        new("color-junction", grid="/".join(rows[top : top + 15]), goal="score")
        line = cellplay("solve", GAME, "--think", args.think, "--threads=1")["solution"]["line"]
        total += cellplay("move", GAME, *line)["score"]
    print(f"{total} points on {len(rows) // 15} positions")


def endgames(args: argparse.Namespace) -> None:
    """FFO positions 40 to 49 (PATH, tab-separated with id, board, side and score), on one thread"""
    nodes, seconds, exact, solve = 0, 0.0, 0, ("solve", GAME, "--think=600000", "--threads=1")
    with args.path.open() as lines:
        positions = [row for row in csv.DictReader(lines, delimiter="\t") if 40 <= int(row["id"]) <= 49]
    for row in positions:
        new("othello", position=f"{row['board']} {row['side']}")
        report, spent = cpu_timed(cellplay, *solve)
        found = report["solution"]
        nodes, seconds = nodes + found["nodes"], seconds + spent
        exact += found["exact"] and found["value"] == int(row["score"])
    megabytes = peak_megabytes([BINARY, *solve])
    print(f"{exact} of 10 right, {nodes / 1e6:.0f} million nodes, {seconds:.1f} s; the last takes {megabytes:.0f} MB")


def ladder(args: argparse.Namespace) -> None:
    """each strength of --game against the one two below it"""
    for strength in range(3, 11):
        games = args.games or ({8: 20, 9: 10, 10: 6}.get(strength, 100 if strength < 7 else 40))
        players = [f"--player=strength-{level}" for level in (strength, strength - 2)]
        stronger = cellplay("simulate", args.game, "--games", games, *players)["players"][0]
        print(f"{strength} against {strength - 2}: {stronger['rate']:.1%} of {games} games", flush=True)


def replies(args: argparse.Namespace) -> None:
    """a turn of --game with the computer's reply, as a whole process, at strengths 5 and 10"""
    for strength in (5, 10):
        new(args.game, "--seed=1", opponent="computer", strength=strength)
        seconds: list[float] = []
        while cellplay("show", GAME)["status"] == "playing" and len(seconds) < 30:
            seconds.append(timed(cellplay, "auto", GAME, "--moves=1", "--player=strength-5")[1])
        print(f"strength {strength}: the longest of {len(seconds)} turns took {max(seconds):.2f} s")


def general_search(args: argparse.Namespace) -> None:
    """100 games of Connect Four against a four-ply player, at 200 ms a move"""
    flags = ("--games", args.games or 100, "--think=200", "--player=search", "--player=four-ply")
    search = cellplay("simulate", "connect-four", *flags)["players"][0]
    print(f"{search['rate']:.1%} ± {2 * search['error']:.1%} of {search['games']} games")


def tile_score(args: argparse.Namespace) -> None:
    """the mean score of 20 games of 2048 up to the tile 8192, at 10 ms a move"""
    flags = ("--games", args.games or 20, "--think=10", "--player=search", *settings(target=8192))
    search = cellplay("simulate", "2048", *flags)["players"][0]
    print(f"{search['mean']:.0f} points in {search['games']} games, of which {search['won']} were won")


def puzzles(args: argparse.Namespace) -> None:
    """`solve` on crate puzzles as a whole process; or on each --level of the script at an optional path"""
    if args.path:
        shutil.copy(args.path, FOLDER / "home/scripts/crates.lua")
    for level in args.level or CRATE_LEVELS:
        new("crates", level=level)
        report, spent = timed(cellplay, "solve", GAME)
        found = report["solution"]
        print(f"{len(found['line'])} moves, exact: {found['exact']}, {found['nodes']} nodes, {spent:.2f} s")


def battleship(args: argparse.Namespace) -> None:
    """the shots that the Battleship opponent needs for the usual fleet, at each --level (1 to 10 without)"""
    games = args.games or 1000
    for strength in args.level or range(1, 11):
        # A game ends when the random player wins, which would hide the opponent's longest games from the mean. That
        # player needs about 95 shots, so it seldom does, and the line says how often.
        players = [f"--player=strength-{strength}", "--player=random"]
        opponent = cellplay("simulate", "battleship", "--games", games, *players)["players"][0]
        cut_short = opponent["games"] - opponent["won"]
        print(f"strength {strength}: {opponent['mean']:.1f} shots; {cut_short} of {games} games cut short", flush=True)


MEASUREMENTS: list[Callable[[argparse.Namespace], None]] = [
    mine_odds,
    mine_wins,
    no_guess,
    fewest_clicks,
    junction_score,
    endgames,
    ladder,
    replies,
    general_search,
    tile_score,
    puzzles,
    battleship,
]

if __name__ == "__main__":
    by_name = {measure.__name__.replace("_", "-"): measure for measure in MEASUREMENTS}
    listing = "\n".join(f"{name:16} {measure.__doc__}" for name, measure in by_name.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=listing, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measurement", choices=by_name, metavar="MEASUREMENT")
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH")
    parser.add_argument("--game", default="othello")
    parser.add_argument("--level", action="append")
    parser.add_argument("--games", type=int)
    parser.add_argument("--think", type=int, default=2000)
    arguments = parser.parse_args()
    measure = by_name[arguments.measurement]
    if "PATH" in (measure.__doc__ or "") and not arguments.path:
        parser.error(f"{arguments.measurement} needs a PATH")
    measure(arguments)
