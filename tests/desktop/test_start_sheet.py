"""From the start sheet through games, settings, a review and the records, with the mouse alone."""

from pathlib import Path

import uno

from office import OfficeTest, Window
from screen import eventually


class StartSheet(OfficeTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        assert cls.office.cellplay("addin", "install")["extension"] == "installed"

    def opened(self, name: str) -> Window:
        """Waits for the window of a workbook in the home, whose name begins like this."""

        def find() -> Path:
            paths = (Path(uno.fileUrlToSystemPath(it.URL)) for it in self.office.documents() if it.URL)
            return next(path for path in paths if path.name.startswith(name))

        return Window(self.office, str(eventually(f"{name} opens", find, 90)))

    def press(self, window: Window, caption: str) -> None:
        window.wait_until_idle()
        window.click(window.find(caption))

    def close(self, window: Window) -> None:
        window.document.CurrentController.Frame.close(False)

    def test_games_are_started_set_up_and_resumed(self) -> None:
        self.office.cellplay("play")
        start = self.opened("cellplay.xlsx")
        start.wait_for_menu()
        self.office.screen.screenshot("start_sheet")
        self.press(start, "Minesweeper")
        mines = self.opened("minesweeper 1")
        mines.wait_for_menu()
        mines.pick("Preset", "Expert")
        mines.wait_for("99")
        mines.click("H10")
        mines.wait_for("Turn 1")
        mines.pick("Theme", "Dark")
        eventually("the theme is dark", lambda: 0 <= mines.cell("AZ40").CellBackColor < 0x404040)
        self.assertEqual([len(row) for row in mines.wait_until_saved(turn=1)["board"]], [30] * 16)
        self.office.screen.screenshot("expert")

        self.press(mines, "All games")
        eventually("the start sheet is in front", start.is_in_front)
        start.wait_for("Minesweeper · Turn 1")
        self.press(start, "Othello")
        othello = self.opened("othello 1")
        othello.wait_for_menu()
        othello.pick("Opponent", "Computer")
        othello.wait_for("Strength")
        othello.pick("Strength", "3")
        othello.wait_for("Computer's strength: 3")
        othello.wait_until_saved(turn=0)
        othello.click(self.office.cellplay("hint", othello.path, "-o", "hint.xlsx")["hint"]["move"])
        self.assertEqual(len(othello.wait_until_saved(turn=1)["moves"]), 2)
        self.press(othello, "Review")
        self.close(self.opened("othello review"))
        othello.raise_to_front()
        self.press(othello, "Records")
        self.close(self.opened("records"))

        self.office.close_windows()
        self.office.cellplay("play")
        start = self.opened("cellplay.xlsx")
        start.wait_for_menu()
        self.press(start, "Othello · Turn 1")
        self.assertTrue(self.opened("othello 1").contains_text("Computer's strength: 3"))

    def test_an_empty_window_has_the_menu(self) -> None:
        self.office.start("soffice", "--calc")
        eventually("a window opens", lambda: "Untitled" in self.office.screen.title(), 90)
        empty = eventually("it is a spreadsheet", lambda: self.office.desktop.CurrentComponent)
        eventually("it has the menu", lambda: self.office.has_menu(empty))
        self.office.screen.keys("F10", "Left", "Down", "Return")
        self.assertTrue(self.opened("cellplay.xlsx").contains_text("Color Junction"))
