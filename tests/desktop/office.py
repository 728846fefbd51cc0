"""A LibreOffice with its own user profile. Tests inspect it through UNO, and play only by mouse and keyboard."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, ClassVar

import uno

from screen import HEIGHT, LEFT, RIGHT, WIDTH, Point, Screen, eventually

BINARY = Path(__file__).with_name("cellplay").absolute()
MAX_KEY_PRESSES = 60
HIDDEN = (uno.createUnoStruct("com.sun.star.beans.PropertyValue", Name="Hidden", Value=True),)
SETTINGS = [
    ("Setup/Office", "ooSetupInstCompleted", "true"),
    ("Setup/Product", "ooSetupLastVersion", "99.0"),
    ("Office.Common/Misc", "FirstRun", "false"),
    ("Office.Common/Misc", "ShowTipOfTheDay", "false"),
    ("Office.Common/Security/Scripting", "MacroSecurityLevel", "0"),
    ("Office.Recovery/RecoveryInfo", "Enabled", "false"),
    (
        "Setup/Office/Factories/org.openoffice.Setup:Factory['com.sun.star.sheet.SpreadsheetDocument']",
        "ooSetupFactoryWindowAttributes",
        f"0,20,{WIDTH},{HEIGHT - 20};1;",
    ),
]


def first_cell(reference: str) -> str:
    return reference.split(":")[0].split(".")[-1].replace("$", "")


class Office:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=Path.home()))
        self.screen = Screen(self.folder)
        self.home = self.folder / "home 家"
        self.program = self.folder / "bin 程序's" / "cellplay"
        self.program.parent.mkdir()
        shutil.copy(BINARY, self.program)
        self.environment = {
            **os.environ,
            "HOME": str(self.folder),
            "TMPDIR": str(self.folder),
            "CELLPLAY_HOME": str(self.home),
            "DISPLAY": self.screen.display,
            "NO_AT_BRIDGE": "1",
        }
        self._pipe = f"cellplay-{os.getpid()}-{self.folder.name}"
        self._desktop: Any = None
        self._started: list[subprocess.Popen[bytes]] = []
        self._write_profile()

    def _write_profile(self) -> None:
        profile = self.folder / ".config/libreoffice/4/user"
        profile.mkdir(parents=True)
        settings = [*SETTINGS, ("Setup/Office", "ooSetupConnectionURL", f"pipe,name={self._pipe};urp;")]
        items = "".join(
            f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
            for path, name, value in settings
        )
        (profile / "registrymodifications.xcu").write_text(
            f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
        )

    def close(self) -> None:
        # Found by their HOME, which is this test's folder, since cellplay started some of them.
        for process in self.processes():
            with contextlib.suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)
        for started in self._started:
            started.wait()
        self.screen.close()

    def processes(self, last_argument: bytes = b"") -> list[int]:
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                is_ours = b"HOME=" + bytes(self.folder) in (process / "environ").read_bytes().split(b"\0")
                if is_ours and (process / "cmdline").read_bytes().endswith(last_argument + b"\0"):
                    found.append(int(process.name))
        return found

    def cellplay(self, *words: object, **environment: str) -> Any:
        command = [str(self.program), "--json", *map(str, words)]
        done = subprocess.run(command, cwd=self.folder, env=self.environment | environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout.splitlines()[0])

    def start(self, *command: object) -> "subprocess.Popen[bytes]":
        quiet = subprocess.DEVNULL
        words = list(map(str, command))
        self._started.append(subprocess.Popen(words, cwd=self.folder, env=self.environment, stdout=quiet, stderr=quiet))
        return self._started[-1]

    @property
    def desktop(self) -> Any:
        if self._desktop is None:
            local = uno.getComponentContext()
            resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
            remote = resolver.resolve(f"uno:pipe,name={self._pipe};urp;StarOffice.ComponentContext")
            self._desktop = remote.getValueByName("/singletons/com.sun.star.frame.theDesktop")
        return self._desktop

    def documents(self) -> list[Any]:
        return [document for document in self.desktop.Components if hasattr(document, "Sheets")]

    @staticmethod
    def has_menu(document: Any) -> bool:
        bar = document.CurrentController.Frame.LayoutManager.getElement("private:resource/menubar/menubar")
        return any(field.Value == "~cellplay" for menu in bar.getSettings(False) for field in menu)

    def open(self, name: str) -> "Window":
        self.start("soffice", self.folder / name)
        return Window(self, name)

    def mark_copy(self, source: Path, copy: Path, address: str, mark: str) -> None:
        """Types a mark without playing it: the extension ignores hidden documents."""
        shutil.copy(source, copy)
        document = self._desktop.loadComponentFromURL(copy.as_uri(), "_blank", 0, HIDDEN)
        document.Sheets.getByName("Board").getCellRangeByName(address).String = mark
        document.store()
        document.close(True)

    def close_windows(self) -> None:
        """Leaves LibreOffice running, which saves the next test its start."""

        def close_all() -> bool:
            # Closes the frame, as a user would. Closing the document during a reload crashes LibreOffice.
            games = [document for document in self.documents() if document.URL]
            if not self._desktop.findFrame("spare", 4):
                self._desktop.loadComponentFromURL("private:factory/scalc", "spare", 8, HIDDEN)
            for document in games:
                document.CurrentController.Frame.close(False)
            return not games

        eventually("the windows are closed", close_all)


class Window:
    def __init__(self, office: Office, name: str) -> None:
        self.office, self.screen, self.path = office, office.screen, office.folder / name
        eventually(f"{name} is open", self._is_ready, 90)

    def _is_ready(self) -> Point:
        assert self.is_in_front(), f"the window in front is '{self.screen.title()}'"
        return self._grid()

    def is_in_front(self) -> bool:
        return self.path.name in self.screen.title()

    def raise_to_front(self) -> None:
        self.screen.xdotool("search", "--onlyvisible", "--name", self.path.name, "windowactivate")
        eventually(f"{self.path.name} is in front", self._is_ready)

    @property
    def document(self) -> Any:
        """Looked up each time, since a reload makes a new one."""
        return next(
            it for it in self.office.documents() if it.URL and uno.fileUrlToSystemPath(it.URL) == str(self.path)
        )

    @property
    def board(self) -> Any:
        return self.document.Sheets.getByName("Board")

    def cell(self, address: str) -> Any:
        return self.board.getCellRangeByName(address)

    def appearance(self, address: str) -> tuple[str, int, int]:
        cell = self.cell(address)
        return cell.String, cell.CharColor, cell.CellBackColor

    def contains_text(self, text: str) -> bool:
        return any(text in str(value) for row in self.cell("A1:BZ60").DataArray for value in row)

    def wait_for(self, text: str) -> None:
        eventually(f"the sheet says '{text}'", lambda: self.contains_text(text))

    def wait_for_clicks(self) -> None:
        eventually("the extension has redrawn the panel", lambda: not self.contains_text("cellplay advance"))

    def wait_for_menu(self) -> None:
        eventually("the extension has taken the window on", lambda: self.office.has_menu(self.document))

    def find(self, text: str) -> str:
        """The first cell whose text is this, or else begins with it."""
        rows = enumerate(self.cell("A1:BZ80").DataArray)
        found = [(len(str(it)), y, x) for y, row in rows for x, it in enumerate(row) if str(it).startswith(text)]
        _, row, column = min(found)
        return first_cell(self.board.getCellByPosition(column, row).AbsoluteName)

    def pick(self, label: str, choice: str) -> None:
        """Opens the drop-down list beside a label, and clicks an entry."""
        at = self.cell(self.find(label)).CellAddress
        setting = self.board.getCellByPosition(at.Column + 1, at.Row)
        choices = [it.strip('"') for it in setting.Validation.getFormula1().split(";")]
        whole = self.board.createCursorByRange(setting)
        whole.collapseToMergedArea()
        right, bottom = self._point_in(whole, 1)[0], self._point_in(whole, 0.5)[1]
        # The scale is too rough for so small a button, so the cell's lower edge is found on the screen.
        eventually("the setting is painted", lambda: self.screen.color((right - 12, bottom)) == setting.CellBackColor)
        while self.screen.color((right - 12, bottom)) == setting.CellBackColor:
            bottom += 1
        self.click(first_cell(setting.AbsoluteName))
        eventually("the setting is selected", lambda: self.selection() == first_cell(setting.AbsoluteName))
        left, top, width, height = self.screen.pop_up(lambda: self.screen.click((right + 8, bottom - 5)))
        self.screen.click((left + width // 2, top + int(height * (choices.index(choice) + 0.5) / len(choices))))

    def command_cell(self) -> str:
        return first_cell(self.document.NamedRanges.getByName("command").Content)

    def choices(self) -> str:
        return str(self.cell(self.command_cell()).Validation.getFormula1())

    def has_warning(self) -> bool:
        return bool(self.document.CurrentController.hasInfobar("cellplay"))

    def formula_bar(self) -> list[int]:
        """The pixels where its text begins. It lies above the columns' headings."""
        left, top = self._grid()
        return [self.screen.color((left + x, top - y)) for x in range(220, 300) for y in range(35, 55)]

    def _grid(self) -> Point:
        """Where the cells begin on the screen. They are the largest of the innermost windows."""

        def leaves(window: Any, x: int, y: int) -> list[tuple[int, int, int]]:
            inner = [child for child in getattr(window, "Windows", ()) if child.isVisible()]
            found = [leaf for it in inner for leaf in leaves(it, x + it.PosSize.X, y + it.PosSize.Y)]
            return found or [(window.PosSize.Width * window.PosSize.Height, x, y)]

        frame = self.document.CurrentController.Frame
        whole, inner = frame.ContainerWindow.PosSize, frame.ComponentWindow
        # The window ends at the foot of the screen. Its reported top is wrong by the height of GTK's menu bar.
        return max(leaves(inner, inner.PosSize.X, HEIGHT - whole.Height + inner.PosSize.Y))[1:]

    def point(self, address: str, share: float = 0.5) -> Point:
        return self._point_in(self.cell(address), share)

    def _point_in(self, cell: Any, share: float) -> Point:
        controller, (left, top) = self.document.CurrentController, self._grid()
        # LibreOffice scales widths to its printer's font, so the zoom alone does not give the scale.
        pixels, units = controller.VisibleAreaOnScreen, controller.VisibleArea
        across = (cell.Position.X + cell.Size.Width * share) * pixels.Width / units.Width
        down = (cell.Position.Y + cell.Size.Height * share) * pixels.Height / units.Height
        return left + round(across), top + round(down)

    def wait_until_shown(self, address: str) -> None:
        """Waits until the cell's fill is on the screen."""
        eventually(
            f"{address} is painted",
            lambda: self.screen.color(self.point(address, 0.2)) == self.cell(address).CellBackColor,
        )

    def click(self, address: str) -> None:
        self.screen.click(self.point(address))

    def double_click(self, address: str) -> None:
        self.screen.click(self.point(address), LEFT, times=2)

    def right_click(self, address: str) -> None:
        self.screen.click(self.point(address), RIGHT)

    def type(self, address: str, text: str) -> None:
        """Moves to the cell by arrow keys, and enters the text."""
        goal = self.cell(address).CellAddress
        for _ in range(MAX_KEY_PRESSES):
            now = self.document.CurrentSelection.RangeAddress
            ways = {
                "Left": goal.Column < now.StartColumn,
                "Up": goal.Row < now.StartRow,
                "Down": goal.Row > now.EndRow,
                "Right": goal.Column > now.EndColumn,
            }
            if not any(ways.values()):
                self.screen.enter(text)
                return
            self._step(next(key for key, is_needed in ways.items() if is_needed))
        raise AssertionError(f"the arrow keys do not lead to {address}")

    def _step(self, key: str) -> None:
        before = self.selection()
        self.screen.keys(key)
        eventually(f"the {key} key moves on from {before}", lambda: self.selection() != before)

    def selection(self) -> str:
        return first_cell(self.document.CurrentSelection.AbsoluteName)

    def wait_until_idle(self) -> None:
        """Waits for the end of a paint by the macros, or of a reload by the extension."""
        eventually("the painting is over", lambda: not self.document.hasControllersLocked())
        eventually("the window takes input", lambda: self.document.CurrentController.Frame.ContainerWindow.isEnabled())

    def reload(self) -> None:
        before = self.document.RuntimeUID
        self.screen.keys("alt+f", *["Down"] * 7, "Return")
        eventually("the file is reloaded", lambda: self.document.RuntimeUID != before and self._grid())

    def save(self) -> None:
        """Presses Ctrl+S, and confirms the format, as LibreOffice asks at a first save."""
        before = self.path.stat().st_mtime_ns
        self.screen.keys("ctrl+s")
        eventually("the question of the format comes", lambda: self.path.name not in self.screen.title())
        self.screen.keys("Return")
        eventually("the file is written", lambda: self.path.stat().st_mtime_ns != before)
        eventually("the window is back", lambda: self.path.name in self.screen.title())

    def report(self) -> Any:
        """The JSON report of the file on disk."""
        return self.office.cellplay("show", self.path)

    def wait_until_saved(self, turn: int) -> Any:
        eventually("the window is saved", lambda: not self.document.isModified())
        eventually(f"the file is at turn {turn}", lambda: self.report()["turn"] == turn)
        return self.report()


class OfficeTest(unittest.TestCase):
    """The tests of a class share one LibreOffice."""

    office: ClassVar[Office]

    @classmethod
    def setUpClass(cls) -> None:
        cls.office = Office()
        cls.addClassCleanup(cls.office.close)

    def tearDown(self) -> None:
        self.office.screen.screenshot(self.id().rsplit(".")[-1])
        self.office.close_windows()

    def new_game(self, game: str, name: str, *settings: str) -> None:
        self.office.cellplay("new", game, "-o", name, "--seed", 1, *(f"--set={setting}" for setting in settings))

    def assert_plays_on(self, window: Window, move: str) -> None:
        """The saved file has no stray mark, and takes a move from the terminal."""
        report = self.office.cellplay("move", window.path, move)
        self.assertIn(move, report["moves"][-2:])
