"""All that is on a sheet beside the board works through the macros."""

import re
import time
from pathlib import Path
from unittest import mock

from pyopenvba.apps.excel._model import Workbook, Workbooks

from model import ASK_ABOUT_MACROS, RUN_MACROS, Excel, ExcelTest


class Sheet(ExcelTest):
    def open_by_button(self, excel: Excel, caption: str) -> tuple[Path, int]:
        """Returns the workbook that the macros ask Excel to open, and Excel's macro security at that moment."""
        opened = []

        def note(_books: Workbooks, path: str, *_more: object) -> None:
            opened.append((Path(path), excel.application.AutomationSecurity))

        with mock.patch.object(Workbooks._vba_members["open"], "getter", note):
            self.assertTrue(excel.double_click(excel.find(caption)))
        self.assertEqual((excel.status, len(opened)), ("", 1))
        return opened[0]

    def test_buttons_and_settings(self) -> None:
        excel = self.play("gomoku", "size=5")
        excel.double_click("C3")
        self.assertFalse(excel.right_click(excel.find("Undo")))
        self.assertTrue(excel.double_click(excel.find("Undo")))
        self.assertTrue(excel.contains_text("Turn 0"))

        excel.type(excel.find("Opponent", beside=True), "Computer")
        strength = excel.find("Strength", beside=True)
        self.assertEqual(excel.cell(strength).vba_get("Validation").vba_get("Formula1"), "1,2,3,4,5,6,7,8,9,10")
        excel.type(strength, "1")
        excel.double_click("C3")
        moves = self.saved_report(excel)["moves"]
        self.assertEqual((moves[0], len(moves)), ("C3", 2))

    def test_a_new_theme_tints_the_page_but_not_the_players_cells(self) -> None:
        excel = self.play("gomoku", "size=5")
        excel.type("Z3", "mine")
        excel.type(excel.find("Theme", beside=True), "Dark")
        fills = [excel.cell(at).vba_get("Interior").vba_get("Color") for at in ("F1", "Y3", "A30", "Z3")]
        self.assertEqual((excel.status, fills), ("", [fills[0]] * 3 + [0xFFFFFF]))

    def test_the_start_sheet_leads_to_a_game_with_macros(self) -> None:
        start, security = self.open_by_button(self.play("blue-blocks"), "All games")
        self.assertEqual((start.suffix, security), (".xlsm", RUN_MACROS))
        excel = Excel(start, self.shell)
        excel.activate()
        game, _ = self.open_by_button(excel, "Gomoku")
        self.assertTrue(excel.book.saved)
        excel = Excel(game, self.shell)
        excel.double_click("H8")
        self.assertEqual(self.saved_report(excel)["moves"], ["H8"])

    def test_a_game_from_elsewhere_is_not_opened_with_its_macros_on(self) -> None:
        mailed = self.new_game("gomoku", "mailed.xlsm", "size=5")
        self.cellplay("move", mailed, "A1")
        start, _ = self.open_by_button(self.play("blue-blocks"), "All games")
        self.assertEqual(self.open_by_button(Excel(start, self.shell), "Gomoku ·"), (mailed, ASK_ABOUT_MACROS))

    def test_keys_are_taken_only_while_their_game_is_in_front(self) -> None:
        excel = self.play("2048")
        excel.activate()
        excel.press("{LEFT}")
        excel.press("{DOWN}")
        expected = self.cellplay("move", self.new_game("2048", "twin.xlsx"), "left", "down")
        self.assertEqual(self.saved_report(excel)["board"], expected["board"])
        excel.run("ThisWorkbook.Workbook_Deactivate")
        self.assertEqual(excel.application.keys, {})

        other = self.play("gomoku", "size=5")
        other.activate()
        self.assertEqual(other.application.keys, {})

    def test_snake_runs_by_timers_and_takes_keys_between_them(self) -> None:
        excel = self.play("snake", "size=8", "edges=wrap", "speed=2")
        excel.runs_timers = False
        excel.activate()
        self.assertEqual(excel.application.timers, [])
        excel.press("{DOWN}")
        excel.press("{LEFT}")
        while not excel.contains_text("straight on"):
            self.assertTrue(excel.has_prompt_timer())
            excel.run_timer()
        excel.press(" ")
        self.assertTrue(excel.contains_text("Paused"))
        self.assertEqual(excel.application.timers, [])
        moves = self.saved_report(excel)["moves"]
        self.assertEqual([move.partition(":")[0] for move in moves], ["down", "left", "tick"])

    def clock(self, excel: Excel) -> int:
        """The seconds that the panel shows."""
        found = re.search(r"Time: (\d+):(\d\d)", str(list(excel.texts().values())))
        return 60 * int(found[1]) + int(found[2]) if found else 0

    def test_the_clock_runs_and_loses_no_time_on_a_refusal(self) -> None:
        excel = self.play("minesweeper", "preset=beginner")
        excel.double_click("E7")
        started = time.monotonic()
        while self.clock(excel) < 2:
            excel.run_timer()
        excel.type(excel.model.evaluate('Range("command").Address'), "nonsense")
        self.assertTrue(excel.contains_text("nonsense"))
        least = int(time.monotonic() - started)
        excel.run_timer()
        excel.run_timer()
        self.assertGreaterEqual(self.clock(excel), least)

    def test_no_timer_outlasts_the_board(self) -> None:
        excel = self.play("minesweeper", "preset=beginner")
        excel.double_click("E7")
        for leaving in (lambda: excel.run("BoardSheet.Worksheet_Deactivate"), excel.close):
            self.assertEqual(len(excel.application.timers), 1)
            leaving()
            self.assertEqual(excel.application.timers, [])
            excel.activate()

    def test_the_clock_alone_leaves_nothing_to_save(self) -> None:
        excel = self.play("minesweeper", "preset=beginner")
        excel.double_click("E7")
        self.assertFalse(excel.book.saved)
        excel.save()
        saved_at = self.clock(excel)
        while self.clock(excel) == saved_at:
            excel.run_timer()
        self.assertTrue(excel.book.saved)

    def test_a_growing_board_leaves_formulas_where_they_are(self) -> None:
        excel = self.play("blue-blocks")
        formulas = {"A2": "=6*7", "B2": "=A2+1", "A40": "=SUM(A2:B3)"}
        for at, formula in formulas.items():
            excel.type(at, formula)
        excel.double_click("A1")
        self.assertTrue(excel.contains_text("Level 2"))
        self.assertEqual({at: excel.cell(at).vba_get("Formula") for at in formulas}, formulas)
        self.assertEqual((excel.status, excel.cell("A40").vba_get("Value")), ("", 85))

        corner = excel.model.evaluate('Range("board").Cells(1, 1).Address')
        in_sight = excel.model.evaluate("Cells(ActiveWindow.ScrollRow, ActiveWindow.ScrollColumn).Address")
        self.assertEqual(in_sight, corner)
        self.assertTrue(excel.double_click(corner))
        self.assertEqual(self.saved_report(excel)["moves"], ["A1", "A1"])

    def test_our_own_lists_and_guides_do_not_move_a_growing_board(self) -> None:
        excel = self.play("blue-blocks")
        excel.double_click("A1")
        self.assertEqual((excel.status, excel.model.evaluate('Range("board").Address')), ("", "$A$1:$B$2"))

    def test_a_growing_board_keeps_off_empty_cells_that_another_sheet_reads(self) -> None:
        excel = self.play("blue-blocks")
        excel.model.evaluate("Worksheets.Add(, Worksheets(1))").vba_set("Name", "Mine")
        excel.book.sheet_named("Mine").vba_get("Range", ["A1"]).vba_set("Formula", "=COUNTA(Board!A2:B2)")
        excel.board.vba_get("Activate")
        excel.double_click("A1")
        self.assertTrue(excel.contains_text("Level 2"))
        self.assertEqual(
            (excel.status, excel.model.evaluate('Intersect(Range("board"), Range("A2:B2")) Is Nothing')), ("", True)
        )

    def test_a_history_sheet_that_a_formula_reads_stays(self) -> None:
        excel = self.play("gomoku", "size=5")
        excel.double_click("A1")
        excel.save()
        excel.type("A40", "='Turn 0'!B2")
        excel.double_click("B1")
        excel.save()
        self.assertEqual(excel.sheet_names(), ["Board", "Turn 1", "Turn 0", "cellplay"])

    def test_the_data_sheet_follows_the_game_under_any_name(self) -> None:
        excel = self.play("gomoku", "size=5")
        self.assertTrue(excel.double_click(excel.find("Data sheet")))
        [name] = set(excel.sheet_names()) - {"Board", "cellplay"}
        excel.double_click("A1")
        self.assertEqual((excel.status, excel.model.evaluate('Range("cellplay_turn").Value')), ("", 1))
        excel.book.sheet_named(name).vba_set("Name", "Mine")
        excel.activate()
        excel.double_click("B1")
        self.assertEqual((excel.status, excel.model.evaluate('Range("cellplay_turn").Value')), ("", 2))
        self.assertEqual(excel.sheet_names(), ["Board", "Mine", "cellplay"])

    def test_a_workbook_on_onedrive_leads_to_a_start_sheet_with_macros(self) -> None:
        excel = self.play("gomoku", "size=5")
        address = "https://d.docs.live.net/0123abcd/Documents/gomoku 1.xlsm"
        with mock.patch.object(Workbook._vba_members["fullname"], "getter", lambda _book: address):
            excel.double_click("C3")
            self.assertTrue(excel.contains_text("Last move: C3"))
            start, _ = self.open_by_button(excel, "All games")
        self.assertEqual(start.suffix, ".xlsm")

    def test_a_history_sheet_that_was_written_on_stays(self) -> None:
        excel = self.play("gomoku", "size=5")
        excel.double_click("A1")
        excel.save()
        excel.model.sheet("Turn 0").set_value("A30", "my note")
        excel.double_click("B1")
        excel.save()
        self.assertEqual(excel.sheet_names(), ["Board", "Turn 1", "Turn 0", "cellplay"])
        excel.double_click("C1")
        excel.save()
        self.assertEqual(excel.sheet_names(), ["Board", "Turn 2", "Turn 0", "cellplay"])
