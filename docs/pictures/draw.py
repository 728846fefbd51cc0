#!/usr/bin/env python3
"""Draws the manual's pictures in a real LibreOffice window: docs/pictures/draw.py BINARY

It needs what the desktop tests need, and ImageMagick.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
# The part of the screen that has the cells: below the menus and tool bars, and left of the scroll bar.
TOP = 160
WIDTH = 1310


@dataclass
class Picture:
    """One picture of the manual. With no commands, it shows the start sheet."""

    height: int
    # The commands that write its workbook, without the file's name.
    commands: tuple[str, ...] = ()
    # Whether the Hint button is pressed in the window.
    with_hint: bool = False


PICTURES = {
    "minesweeper-hint": Picture(
        520,
        ("new minesweeper --seed 11 --set mines=17 --set first_click=opening", "move F8", "auto --moves 9"),
        with_hint=True,
    ),
    "blue-blocks": Picture(480, ("new blue-blocks --set level=5 --lang zh", "move B2 D3 C5")),
    "othello": Picture(570, ("new othello --lang ja --seed 1", "auto --moves 21 --player strength-4")),
    "color-junction-dark": Picture(520, ("new color-junction --seed 3 --theme dark", "auto --moves 8 --player greedy")),
    "gomoku-lines": Picture(570, ("new gomoku --set look=lines --seed 2", "auto --moves 24 --player strength-3")),
    "sudoku": Picture(570, ("new sudoku --seed 4", "move note25:D3 note56:G3 note356:F4 note56:H3"), with_hint=True),
    "checkers": Picture(570, ("new checkers --seed 1", "auto --moves 11 --player strength-3"), with_hint=True),
    "sokoban": Picture(480, ("new sokoban --set level=4", "auto --moves 8")),
    "hex": Picture(570, ("new hex --set size=9 --seed 1", "auto --player strength-3")),
    "battleship": Picture(500, ("new battleship --seed 4", "auto --moves 21 --player strength-6"), with_hint=True),
    "review": Picture(660, ("new othello --seed 1", "auto --player strength-5", "review -o review.xlsx")),
    "start": Picture(600),
}


def draw(folder: Path) -> None:
    from office import Office
    from window import Window

    office = Office()
    try:
        office.install_extension()
        for name, picture in PICTURES.items():
            if picture.commands:
                new, *others = (command.split() for command in picture.commands)
                workbook = f"{new[1]}.xlsx"
                office.cellplay(*new, "--force")
                for command, *arguments in others:
                    office.cellplay(command, workbook, *arguments)
                window = Window.open(office, "review.xlsx" if name == "review" else workbook)
            else:
                office.cellplay("play")
                window = Window(office, str(office.home / "cellplay.xlsx"))
            if picture.with_hint:
                window.wait_for_clicks()
                window.click(window.find("Hint"))
                window.wait_for("Hint:")
            # Nothing says when a window has finished painting.
            time.sleep(4)
            crop = ["-crop", f"{WIDTH}x{picture.height}+0+{TOP}", "+repage", "-strip", f"{folder / name}.png"]
            subprocess.run(["import", "-window", "root", *crop], env=office.environment, check=True)
            office.close_windows()
    finally:
        office.close()


def main(binary: str) -> int:
    sys.path.insert(0, str(HERE.parent.parent / "tests/desktop"))
    from sandbox import run_as_player

    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        status = run_as_player(binary, ["draw.py", "--into", folder], [Path(__file__)])
        for picture in Path(folder).iterdir():
            shutil.copyfile(picture, HERE / picture.name)
    return status


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "--into":
        draw(Path(sys.argv[2]))
    else:
        sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
