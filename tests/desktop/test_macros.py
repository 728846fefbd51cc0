"""The macros of an .xlsm, in LibreOffice's VBA mode. Excel itself is not tested."""

from collections.abc import Callable
from pathlib import Path

from case import OfficeTest
from screen import eventually
from window import Window


def type_until(window: Window, address: str, text: str, what: str, check: Callable[[], bool]) -> None:
    """Types once more if nothing happens. On a busy machine, an entry can get lost while the clock runs."""
    window.type(address, text)
    try:
        eventually(what, check)
    except AssertionError:
        window.type(address, text)
        eventually(what, check)


class Macros(OfficeTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        # With no LibreOffice to be found, only the macros are served.
        assert cls.office.cellplay("addin", "install", PATH="")["extension"] == "no_libreoffice"

    def test_blue_blocks_grows_by_double_click(self) -> None:
        name = 'it\'s "蓝色" $(x) blocks.xlsm'
        self.new_game("blue-blocks", name)
        window = Window.open(self.office, name)
        window.wait_until_shown("A1")
        window.double_click("A1")
        window.wait_for("Level 2 begins")
        window.wait_until_idle()
        self.assertTrue(window.contains_text("►"))
        self.assertIn('"Undo";"Redo";"Hint"', window.choices())
        window.double_click("B2")
        window.wait_for("Last move: B2")
        window.wait_until_idle()
        window.save()
        self.assertEqual(window.wait_until_saved(turn=2)["moves"], ["A1", "B2"])
        self.assertEqual(window.document.Sheets.ElementNames, ("Board", "Turn 1", "Turn 0", "cellplay"))
        self.assert_plays_on(window, "A2")

    def test_escape_ends_a_search_and_the_window_closes_during_the_next(self) -> None:
        # The server of an earlier test may still be waiting for its time-out.
        mailboxes = self.office.home / "addin"
        earlier_servers = set(mailboxes.glob("*.stay"))
        (self.office.home / "scripts").mkdir(exist_ok=True)
        script = Path("ponder.lua").read_text().replace("plain = {}", 'plain = { fill = "FFEE00" }')
        (self.office.home / "scripts/ponder.lua").write_text(script)
        self.new_game("ponder", "thinking.xlsm", "opponent=computer", "strength=10")
        window = Window.open(self.office, "thinking.xlsm")
        window.wait_until_shown("F1")
        window.double_click("F1")
        window.wait_for("Last move: F1")

        def has_replied() -> bool:
            self.office.screen.keys("Escape")
            return window.contains_text("Last move: A1")

        eventually("the computer replies", has_replied)
        window.wait_until_idle()
        window.double_click("E1")
        window.wait_for("Last move: E1")
        window.wait_until_idle()
        window.save()
        self.assertEqual(window.wait_until_saved(turn=1)["moves"], ["F1", "A1"])
        self.office.screen.keys("ctrl+w")
        eventually("the window closes", lambda: not window.is_in_front())
        eventually("the server ends", lambda: set(mailboxes.glob("*.stay")) <= earlier_servers)

    def test_minesweeper_takes_a_right_click_and_a_typed_mark(self) -> None:
        self.new_game("minesweeper", "mines.xlsm", "mines_at=D6,L6,L14")
        window = Window.open(self.office, "mines.xlsm")
        window.wait_until_shown("D6")
        window.right_click("D6")
        eventually("a flag appears", lambda: window.cell("D6").String == "F")
        window.wait_until_idle()
        type_until(window, "H10", "x", "the flood reaches the flag", lambda: window.cell("E7").String == "1")
        window.wait_until_idle()
        type_until(
            window, window.command_cell(), "undo", "the flood is taken back", lambda: window.cell("E7").String == ""
        )
        window.wait_until_idle()
        # The running clock can leave the window counted as modified, so only the file is checked.
        window.write_file()
        self.assertEqual(window.wait_until_saved(turn=1)["moves"], ["flag:D6"])
        self.assertEqual(window.document.CurrentController.ActiveSheet.Name, "Board")
        self.assert_plays_on(window, "E7")
