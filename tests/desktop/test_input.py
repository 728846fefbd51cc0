"""Keys, typed marks and the menu, and the player's own editing beside a game."""

import os
import re
import signal
from pathlib import Path

from case import ExtensionTest
from screen import eventually
from window import Window

# The cell flags for values, dates, texts and formulas.
ANY_CONTENT = 1 | 2 | 4 | 16


class Input(ExtensionTest):
    def test_the_menu_gives_commands(self) -> None:
        window = self.play("othello", "menu.xlsx", "start=standard")
        self.office.screen.keys("Right", "Right", "Right", "Down", "Down")
        eventually("the arrow keys have reached E4, a legal move", lambda: window.selection() == "E4")
        white = window.appearance("F6")
        window.click("G6")
        eventually("the disc has turned", lambda: window.appearance("F6") != white)
        window.choose("undo")
        window.wait_for_turn(0)
        self.assertEqual(window.appearance("F6"), white)
        window.choose("redo")
        window.wait_for_turn(1)
        window.choose("new")
        window.wait_for("The old game is kept as othello 1")
        self.assertEqual(self.office.cellplay("show", self.office.home / "games/othello 1.xlsx")["moves"], ["G6"])

    def test_ctrl_z_and_ctrl_y_are_the_games_before_and_after_a_save(self) -> None:
        window = self.play("gomoku", "undo.xlsx", "size=9")
        for turn, cell in enumerate(["A1", "B2", "C3"], 1):
            window.click(cell)
            window.wait_for_turn(turn)
        self.office.screen.keys("ctrl+z")
        window.wait_for_turn(2)
        window.save()
        self.assertEqual(window.document.Sheets.ElementNames, ("Board", "Turn 1", "Turn 0", "cellplay"))
        self.office.screen.keys("ctrl+z")
        window.wait_for_turn(1)
        view = window.document.CurrentController
        self.assertEqual(view.ActiveSheet.Name, "Board")
        view.setActiveSheet(window.document.Sheets.getByName("Turn 0"))
        self.office.screen.keys("ctrl+y")
        eventually("a command brings the board back", lambda: view.ActiveSheet.Name == "Board")
        window.close()
        self.assertEqual(window.wait_until_saved(turn=2)["moves"], ["A1", "B2"])

    def test_with_clicks_off_a_typed_mark_plays_and_closing_asks_nothing(self) -> None:
        window = self.play("gomoku", "lines.xlsx", "look=lines", "size=9", "opponent=computer", "strength=1")
        window.click("J10")
        window.wait_for_turn(1)
        window.choose("play_by_clicks")
        window.select("D4")
        window.type("B2", "x")
        window.wait_for_turn(2)
        window.close()
        self.assertEqual(window.wait_until_saved(turn=2)["moves"][::2], ["E5", "A1"])
        eventually("the child has ended", lambda: not self.office.processes(b"serve"))
        self.assert_plays_on(window, "I9")

    def test_a_typed_mark_is_not_completed_to_other_text(self) -> None:
        window = self.play("minesweeper", "completed.xlsx", "mines_at=C5,L14")
        # AutoInput offers the texts that are in the same column.
        window.cell("C15").String = "fourteen"
        window.type("C14", "f")
        window.wait_for_turn(1)
        self.assertEqual(window.wait_until_saved(turn=1)["moves"], ["flag:C14"])
        settings = self.office.service("sheet.GlobalSheetSettings")
        eventually("AutoInput is on again", lambda: settings.DoAutoComplete)

    def test_my_move_shows_first_and_esc_ends_the_search(self) -> None:
        self.write_script("ponder", Path("ponder.lua").read_text())
        window = self.play("ponder", "ponder.xlsx", "opponent=computer", "strength=10")
        window.click("F1")
        window.wait_for("Last move: F1")
        window.save()
        self.assertEqual(window.report()["turn"], 0)
        self.office.screen.screenshot("thinking")
        self.office.screen.keys("Escape")
        window.wait_for("Last move: A1")
        window.close()
        self.assertEqual(window.wait_until_saved(turn=1)["moves"], ["F1", "A1"])

    def test_a_sheet_protected_while_the_computer_thinks_stays_at_its_turn(self) -> None:
        self.write_script("ponder", Path("ponder.lua").read_text())
        window = self.play("ponder", "protected.xlsx", "opponent=computer", "strength=10")
        window.click("F1")
        window.wait_for("Last move: F1")
        save = window.document.Sheets.getByName("cellplay").getCellRangeByName("A1:A9")
        before = (window.appearance("A1"), save.DataArray)
        window.board.protect("")
        self.office.screen.keys("Escape")
        window.click(window.find("Restart"))
        eventually("the player is told", window.has_warning)
        self.assertEqual((window.appearance("A1"), save.DataArray), before)
        window.board.unprotect("")
        window.wait_for("Last move: A1")

    def test_arrow_keys_play_2048_unless_a_cell_is_being_edited(self) -> None:
        window = self.play("2048", "2048.xlsx")
        window.select("A9")
        self.office.screen.keys("n", "o", "t", "e", "Down")
        eventually("the note is entered", lambda: window.cell("A9").String.lower() == "note")
        self.assertTrue(window.contains_text("Turn 0"))
        cursor = window.selection()
        self.office.screen.keys("Left", "Down", "Right", "Up")
        window.wait_for("Last move: up")
        self.assertEqual(window.selection(), cursor)

    def test_snake_runs_takes_quick_keys_in_order_and_is_stored_on_closing(self) -> None:
        window = self.play("snake", "snake.xlsx", "size=10", "edges=wrap", "speed=4")

        def is_running_up() -> bool:
            text = window.text()
            return "▲" in text and "straight on" in text

        window.wait_for("Paused")
        window.click(window.find("Go"))
        window.wait_for("straight on")
        self.office.screen.keys("Down", "Left", "Up")
        eventually("the snake runs upwards", is_running_up)
        self.office.screen.keys("ctrl+z")
        window.wait_for("Paused")
        self.office.screen.keys("Up")
        eventually("the snake runs upwards again", is_running_up)
        window.close()
        moves = [move.partition(":")[0] for move in window.report()["moves"]]
        self.assertEqual([move for move in moves if move != "tick"], ["down", "left", "up"])
        self.assertEqual([moves[0], moves[-1]], ["tick", "tick"])

    def test_a_click_leaves_the_cursor_alone_but_ends_an_edit(self) -> None:
        window = self.play("gomoku", "cursor.xlsx", "size=9")
        window.select("B12")
        window.click("C3")
        window.wait_for_turn(1)
        self.assertEqual(window.selection(), "B12")
        self.office.screen.keys("n", "o", "t", "e")
        window.click("E5")
        window.wait_for_turn(2)
        self.assertEqual(window.cell("B12").String.lower(), "note")

    def wait_for_tick(self, window: Window) -> None:
        def clock() -> list[str]:
            return re.findall(r"\d+:\d\d", window.text())

        before = clock()
        eventually("the clock moves on", lambda: clock() != before)

    def test_the_running_clock_leaves_an_edit_and_the_undo_list_alone(self) -> None:
        window = self.play("minesweeper", "clock.xlsx", "mines_at=C5,L14")
        window.right_click("D6")
        window.wait_for_turn(1)
        self.wait_for_tick(window)
        self.assertFalse(window.document.isModified())
        window.select("C17")
        self.office.screen.keys("o", "n", "e")
        self.wait_for_tick(window)
        self.office.screen.keys("t", "w", "o", "Return")
        eventually("the edit is whole", lambda: window.cell("C17").String)
        self.assertEqual(window.cell("C17").String.lower(), "onetwo")
        self.wait_for_tick(window)
        self.office.screen.keys("ctrl+z")
        eventually("the edit is undone", lambda: not window.cell("C17").String)
        self.assertFalse(window.document.UndoManager.isUndoPossible())
        self.assertTrue(window.contains_text("Turn 1"))

    def test_the_board_is_found_after_rows_are_inserted(self) -> None:
        window = self.play("gomoku", "inserted.xlsx", "size=9")
        window.board.Rows.insertByIndex(0, 2)
        window.wait_until_shown("A11")
        window.click("A3")
        window.wait_for_turn(1)
        self.assertEqual(window.wait_until_saved(turn=1)["moves"], ["A1"])

    def test_no_other_sheet_is_painted_when_the_board_is_deleted(self) -> None:
        window = self.play("gomoku", "deleted.xlsx", "size=9")
        window.click("A1")
        window.wait_for_turn(1)
        sheets = window.document.Sheets
        sheets.insertNewByName("Mine", 1)
        sheets.removeByName("Board")
        window.choose("undo")
        eventually("the player is told", window.has_warning)
        self.assertEqual(sheets.getByName("Mine").queryContentCells(ANY_CONTENT).Count, 0)

    def test_a_growing_board_keeps_clear_of_a_formula(self) -> None:
        window = self.play("blue-blocks", "formula.xlsx")
        window.cell("B2").Formula = "=1+1"
        window.cell("A20").Formula = "=B2*3"
        window.board.Columns[3].IsVisible = False
        window.double_click("A1")
        window.wait_for("the board has moved to")
        self.assertEqual([window.cell(at).Formula for at in ("B2", "A20")], ["=1+1", "=B2*3"])
        self.assertEqual(window.cell("A20").Value, 6)
        self.assertFalse(window.board.Columns[3].IsVisible)

    def test_an_edited_script_shows_and_no_mark_stays_in_the_formula_bar(self) -> None:
        code = Path("ponder.lua").read_text()
        self.write_script("edited", code)
        window = self.play("edited", "edited.xlsx")
        self.write_script("edited", code.replace("plain = {}", 'plain = { fill = "FFEE00" }'))
        eventually("the new colour is drawn", lambda: window.cell("C1").CellBackColor == 0xFFEE00)
        self.write_script("edited", "return {")
        eventually("the mistake is told", window.has_warning)
        self.write_script("edited", code)
        eventually("the mistake is gone", lambda: not window.has_warning())
        self.office.screen.keys("Right", "Right")
        eventually("the cell is selected", lambda: window.selection() == "C1")
        window.click("C1")
        window.wait_until_saved(turn=1)
        after_click = window.formula_bar()
        self.office.screen.keys("Down")
        eventually("the formula bar shows another cell", lambda: window.formula_bar() != after_click)
        self.office.screen.keys("Up")
        eventually("the formula bar is as it was", lambda: window.formula_bar() == after_click)

    def test_a_game_survives_a_killed_server(self) -> None:
        window = self.play("color-junction", "killed.xlsx", "grid=0011/2233/0011")
        window.click("A1")
        window.wait_for_turn(1)
        aside = self.office.program.rename(self.office.program.with_name("aside"))
        try:
            for child in self.office.processes(b"serve"):
                os.kill(child, signal.SIGKILL)
            eventually("a message appears", window.has_warning)
            window.select("A9")
            self.assertTrue(window.has_warning())
            self.office.screen.screenshot("missing_program")
        finally:
            aside.rename(self.office.program)
        window.click("A9")
        eventually("the message is gone", lambda: not window.has_warning())
        window.wait_until_shown("C2")
        window.click("C2")
        self.assertEqual(len(window.wait_until_saved(turn=2)["moves"]), 2)

    def test_macros_yield_to_the_extension(self) -> None:
        window = self.play("blue-blocks", "both.xlsm", "level=3")
        window.type("B2", "x")
        window.wait_for_turn(1)
        window.double_click("A1")
        self.assertEqual(window.wait_until_saved(turn=2)["moves"], ["B2", "A1"])
        self.assertFalse(window.contains_text("If macros are off"))
        self.assert_plays_on(window, "C3")
        window.wait_for("Last move: C3")
