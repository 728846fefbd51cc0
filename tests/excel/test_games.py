"""The five games, played to their ends through the macros' Windows branch and the real `serve`."""

import shutil
from pathlib import Path
from typing import Any

import openpyxl

from model import Excel, ExcelTest

# How many moves are played by clicks. A click takes the model about a second, so earlier moves come from the terminal.
CLICKS = 10
WEIGHTS = (None, "thin", "medium", "thick")


def board_of(path: Path) -> list[tuple[Any, ...]]:
    """What each cell of the board shows, as another library reads it."""
    book = openpyxl.load_workbook(path)
    [(sheet, area)] = book.defined_names["board"].destinations
    cells = [cell for row in book[sheet][area] for cell in row]

    def fill(cell: Any) -> str | None:
        return cell.fill.fgColor.rgb[2:] if cell.fill.patternType else None

    def font(cell: Any) -> object:
        return cell.value and (cell.font.color.rgb[2:], cell.font.b)

    def lines(cell: Any) -> object:
        """A cell's borders. If two lines share an edge, the heavier line shows."""
        edges = (cell.border.right, cell.offset(0, 1).border.left), (cell.border.bottom, cell.offset(1, 0).border.top)
        return [max(WEIGHTS.index(side and side.style) for side in edge) for edge in edges]

    return [(cell.coordinate, cell.value, fill(cell), font(cell), lines(cell)) for cell in cells]


class Games(ExcelTest):
    def assert_plays_like_the_terminal(self, game: str, *settings: str) -> None:
        """The computer plays a twin of the game. The same moves by clicks must give the same game and board."""
        twin = self.new_game(game, "twin.xlsx", *settings)
        expected = self.cellplay("auto", twin, "--think=20")
        path = self.new_game(game, "clicked.xlsm", *settings)
        opening, ending = expected["moves"][:-CLICKS], expected["moves"][-CLICKS:]
        if opening:
            self.cellplay("move", path, *opening)
        excel = Excel(path, self.shell)
        for move in ending:
            action, _, cell = move.rpartition(":")
            if move != "pass":
                self.assertTrue(excel.right_click(cell) if action else excel.double_click(cell), move)
                self.assertEqual(excel.status, "")
        report = self.saved_report(excel)
        for key in ("moves", "board", "status"):
            self.assertEqual(report[key], expected[key])
        self.assertEqual(board_of(excel.path), board_of(twin))
        self.assertEqual(len(self.shell.servers), 1, "one server answers every click")

    def test_blue_blocks(self) -> None:
        self.assert_plays_like_the_terminal("blue-blocks", "level=3", "--lang=zh")

    def test_minesweeper(self) -> None:
        self.assert_plays_like_the_terminal("minesweeper", "mines_at=D6,L6,L14")

    def test_othello(self) -> None:
        self.assert_plays_like_the_terminal("othello", "start=standard", "--lang=ja")

    def test_color_junction(self) -> None:
        self.assert_plays_like_the_terminal("color-junction", "grid=00112/22332/00113", "--lang=ru")

    def test_gomoku(self) -> None:
        self.assert_plays_like_the_terminal("gomoku", "size=7", "--theme=dark")

    def test_hex_takes_a_click_in_either_half_of_a_cell(self) -> None:
        excel = Excel(self.new_game("hex", "clicked.xlsm", "size=2"), self.shell)
        for half in ("E3", "F3", "E4"):
            self.assertTrue(excel.double_click(half), half)
        report = self.saved_report(excel)
        self.assertEqual((excel.status, report["moves"], report["winner"]), ("", ["A1", "B1", "A2"], "red"))

    def test_a_workbook_whose_macros_send_single_requests_still_plays(self) -> None:
        old = Path(__file__).parents[1] / "fixtures/single-request-macros/gomoku.xlsm"
        excel = Excel(Path(shutil.copy(old, self.folder)), self.shell)
        self.assertTrue(excel.double_click("D4"))
        excel.type("A1", "x")
        moves = self.saved_report(excel)["moves"]
        self.assertEqual((excel.status, moves[::2], len(moves)), ("", ["D4", "A1"], 4))
        self.assertEqual(excel.sheet_names(), ["Board", "Turn 1", "cellplay"])
