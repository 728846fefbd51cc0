"""A whole game of each of the five, by mouse."""

import zipfile

from case import ExtensionTest
from screen import eventually
from window import Window


class WholeGames(ExtensionTest):
    def click_through(self, window: Window, cells: list[str], first_turn: int = 1) -> None:
        for turn, cell in enumerate(cells, first_turn):
            window.click(cell)
            window.wait_for_turn(turn)

    def planned_moves(self, game: str, *settings: str) -> list[str]:
        """A game that the computer plays to its end, from the same start as a window's."""
        self.new_game(game, f"{game} plan.xlsx", *settings)
        return list(self.office.cellplay("auto", f"{game} plan.xlsx", "--player", "random")["moves"])

    def test_blue_blocks(self) -> None:
        name = 'it\'s "蓝色" blocks.xlsx'
        self.office.cellplay("play", "blue-blocks", "-o", name, "--set=last_level=2")
        window = Window(self.office, name)
        window.wait_for_clicks()
        window.wait_until_shown("A1")
        window.double_click("A1")
        window.wait_for("Level 2 begins")
        unlit = window.cell("B2").CellBackColor
        window.double_click("A1")
        window.wait_for_turn(2)
        window.wait_until_shown("A1")
        self.assertNotEqual(window.cell("A1").CellBackColor, unlit)
        self.assertEqual(window.cell("B2").CellBackColor, unlit)
        for turn, cell in enumerate(["B1", "A2", "B2"], 3):
            window.double_click(cell)
            window.wait_for_turn(turn)
        window.close()
        self.assertEqual(window.wait_until_saved(turn=5)["status"], "won")

    def test_minesweeper_with_flags_and_both_kinds_of_chord(self) -> None:
        # In C5:G7, the mines keep the flood from the cells beside them.
        settings = ("rows=3", "cols=5", "mines_at=C6,G6", "single_click=true", "chord=true", "win=open")
        window = self.play("minesweeper", "mines.xlsx", *settings)
        closed = window.cell("E6").CellBackColor
        window.click("E6")
        eventually("the flood reaches the mines", lambda: window.cell("D6").String == "1")
        self.assertNotEqual(window.cell("E6").CellBackColor, closed)
        window.wait_until_shown("E6")
        for turn, mine in enumerate(["C6", "G6"], 2):
            window.right_click(mine)
            window.wait_for_turn(turn)

        # LibreOffice would paste this selection at a middle click.
        window.cell("C12:C13").DataArray = (("x",), ("x",))
        window.document.CurrentController.select(window.cell("C12:C13"))
        window.middle_click("D6")
        window.wait_for_turn(4)
        self.assertEqual([window.cell(at).String for at in ("C5", "C7", "D6", "G5")], ["1", "1", "1", ""])
        self.office.screen.click_both_buttons(window.point("F6"))
        report = window.wait_until_saved(turn=5)
        self.assertEqual((report["status"], len(report["moves"])), ("won", 5))
        self.assertEqual(self.office.cellplay("records", "minesweeper")["records"][0]["won"], 1)

    def test_othello(self) -> None:
        moves = self.planned_moves("othello", "size=4")
        cells = [move for move in moves if move != "pass"]
        window = self.play("othello", "othello.xlsx", "size=4")
        window.click("B2")
        window.wait_for("B2 cannot be played")
        self.click_through(window, cells)
        window.close()
        report = window.wait_until_saved(turn=len(cells))
        self.assertEqual(report["moves"], moves)
        self.assertNotEqual(report["status"], "playing")

    def test_color_junction(self) -> None:
        window = self.play("color-junction", "colors.xlsx", "grid=0011/2233/0011")
        # A second click on one cell would be a double-click.
        self.click_through(window, ["A1", "C1", "A2", "C2", "A3", "B3"])
        window.close()
        self.assertEqual(window.wait_until_saved(turn=6)["status"], "won")

    def test_gomoku_plays_on_release_and_not_after_sliding_off(self) -> None:
        window = self.play("gomoku", "gomoku.xlsx", "size=9")
        window.drag("G7", "H8")
        window.drag("G7", "B14")
        self.office.screen.xdotool("mousemove", *window.point("A1"), "mousedown", 1)
        # Keys and clicks arrive in order, so the press has been dealt with once the cursor has moved.
        window.step("Down")
        self.assertTrue(window.contains_text("Turn 0"))
        self.office.screen.xdotool("mouseup", 1)
        window.wait_for_turn(1)
        moves = ["A1", "A2", "B1", "B2", "C1", "C2", "D1", "D2", "E1"]
        self.click_through(window, moves[1:], first_turn=2)
        window.wait_for("Black wins")
        window.close()
        self.assertEqual(window.wait_until_saved(turn=9)["moves"], moves)

    def test_a_checker_is_dragged(self) -> None:
        self.new_game("checkers", "checkers.xlsx")
        (move,) = self.office.cellplay("auto", "checkers.xlsx", "--moves=1", "--player=random", "-o", "plan.xlsx")[
            "moves"
        ]
        window = self.open_game("checkers.xlsx")
        window.drag(move[:2], move[-2:])
        window.wait_for_turn(1)
        window.close()
        self.assertEqual(window.wait_until_saved(turn=1)["moves"], [move])

    def test_a_seated_side_is_covered_in_the_saved_file(self) -> None:
        self.new_game("battleship", "sea.xlsx", "opponent=human")
        window = self.open_game("sea.xlsx")
        window.click(window.find("Red: take your seat"))
        window.wait_for("Only Red should see")
        window.save()
        self.assertIsNone(window.report()["viewer"])
        with zipfile.ZipFile(window.path) as package:
            self.assertNotIn(b"Only Red should see", package.read("xl/sharedStrings.xml"))
        window.wait_for("Only Red should see")
        window.click("N13")
        window.wait_for("Blue: take your seat")

    def test_a_game_is_reviewed_on_its_board(self) -> None:
        # At level 2 each cell needs one click, so the second click on A1 is wasted.
        self.new_game("blue-blocks", "reviewed.xlsx", "level=2", "last_level=2")
        self.office.cellplay("move", "reviewed.xlsx", "A1", "A1", "A1", "B1", "A2", "B2")
        window = self.open_game("reviewed.xlsx")
        solved = window.cell("A1").CellBackColor
        window.click(window.find("Review"))
        window.wait_for("Close review")
        window.click(window.find("To the start"))
        eventually("the board is as it began", lambda: window.cell("A1").CellBackColor != solved)
        window.click(window.find("Next mistake"))
        eventually("a better move is marked", lambda: "◆" in str(window.cell("A1:B2").DataArray))
        self.office.screen.screenshot("review")
        self.office.screen.keys("Left")
        eventually("the move before is sound", lambda: "◆" not in str(window.cell("A1:B2").DataArray))
        self.office.screen.keys("Escape")
        eventually("the review is closed", lambda: not window.contains_text("Close review"))
        self.assertEqual(window.cell("A1").CellBackColor, solved)
        self.assertEqual([it.URL for it in self.office.documents() if it.URL], [window.document.URL])

    def test_a_formula_follows_the_data_sheet(self) -> None:
        window = self.play("othello", "data.xlsx", "start=standard")
        sheets = window.document.Sheets
        window.click(window.find("Data sheet"))
        eventually("the data has its names", lambda: window.document.NamedRanges.hasByName("cellplay_board"))
        discs = window.cell("B30:C30")
        discs.FormulaArray = (('=COUNTIF(cellplay_board;"B")', "=cellplay_discs_white"),)
        self.assertEqual(discs.DataArray, ((2, 2),))
        window.click("G6")
        eventually("the formulas count the move", lambda: discs.DataArray == ((4, 1),))
        self.office.screen.keys("ctrl+z")
        eventually("the formulas follow an undo", lambda: discs.DataArray == ((2, 2),))

        sheets.removeByName("Data")
        # Another click on G6 so soon would be the second half of a double-click.
        window.click("E4")
        window.wait_for_turn(1)
        self.assertFalse(sheets.hasByName("Data") or window.has_warning())
