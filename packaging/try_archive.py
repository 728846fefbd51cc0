"""Unpacks a release archive in an empty folder, and plays a marked move with no toolchain on the path."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

WINE = Path(__file__).resolve().parents[1] / "tools/wine"
BOARD = "xl/worksheets/sheet1.xml"


def mark(workbook: Path, cell: str) -> None:
    with zipfile.ZipFile(workbook) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    empty = rf'<c r="{cell}"( s="\d+")?/>'.encode()
    marked = rf'<c r="{cell}"\1 t="inlineStr"><is><t>x</t></is></c>'.encode()
    parts[BOARD] = re.sub(empty, marked, parts[BOARD])
    with zipfile.ZipFile(workbook, "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)


def main(archive: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="cellplay 解压 ") as name:
        folder = Path(name)
        shutil.unpack_archive(archive, folder)
        (unpacked,) = folder.iterdir()
        # Wine gives a program its own PATH, which has no toolchain either.
        is_windows = archive.suffix == ".zip"
        program = [WINE, unpacked / "cellplay.exe"] if is_windows else [unpacked / "cellplay"]
        environment = {**os.environ} if is_windows else {"PATH": ""}

        def run(*words: str) -> bytes:
            return subprocess.check_output([*program, *words], cwd=folder, env={**environment, "CELLPLAY_HOME": "home"})

        run("new", "gomoku", "-o", "game.xlsx")
        mark(folder / "game.xlsx", "H8")
        moves = json.loads(run("advance", "game.xlsx", "--json"))["moves"]
    if moves != ["H8"]:
        sys.exit(f"{archive.name} played {moves}, not the marked H8")
    print(f"{archive} plays a marked move")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
