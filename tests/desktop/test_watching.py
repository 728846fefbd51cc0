"""`cellplay play` with no add-in, by keyboard alone: mark, save, reload."""

import signal

from office import OfficeTest, Window
from screen import eventually


class Watching(OfficeTest):
    def take_turn(self, window: Window, address: str, mark: str, turn: int) -> None:
        window.type(address, mark)
        window.save()
        eventually(f"turn {turn} is played", lambda: window.report()["turn"] == turn)
        window.reload()
        window.wait_for(f"Turn {turn}")

    def test_a_game_to_its_end(self) -> None:
        settings = ("--set=mines_at=D6", "--set=win=flags")
        watcher = self.office.start(self.office.program, "play", "minesweeper", *settings)
        window = Window(self.office, "minesweeper.xlsx")
        window.wait_for("File > Reload")
        self.take_turn(window, "H10", "x", turn=1)
        self.take_turn(window, "D6", "f", turn=2)
        self.assertEqual(window.report()["status"], "won")
        watcher.send_signal(signal.SIGINT)
        self.assertEqual(watcher.wait(30), 0)
