//! A folder and a home for one test, and the binary to run there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

use crate::sheet::Book;

pub const GAMES: [&str; 13] = [
    "blue-blocks",
    "minesweeper",
    "othello",
    "color-junction",
    "gomoku",
    "connect-four",
    "2048",
    "sudoku",
    "checkers",
    "sokoban",
    "battleship",
    "snake",
    "hex",
];
pub const FILE: &str = "game.xlsx";

pub struct Desk(tempfile::TempDir);

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// The items of a JSON list, with spaces between them.
pub fn joined(list: &Value) -> String {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// A script over `base`, with the functions in `code`.
pub fn over(base: &str, code: &str) -> String {
    format!("local game = {{ api = 1, extends = '{base}' }}\n{code}\nreturn game")
}

#[track_caller]
pub fn assert_has(whole: &str, part: &str) {
    assert!(whole.contains(part), "{part:?} is not in {whole:?}");
}

impl Desk {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a new game in `FILE`. `options` are `KEY=VALUE` with spaces between them.
    pub fn with(game: &str, options: &str) -> Self {
        let desk = Self::empty();
        desk.start(game, options);
        desk
    }

    pub fn start(&self, game: &str, options: &str) -> Value {
        let flags = options
            .split_whitespace()
            .map(|word| if word.starts_with("--") { word.into() } else { format!("--set={word}") });
        self.json(&format!("new {game} -o {FILE} --force {}", flags.collect::<Vec<_>>().join(" ")))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cellplay"));
        command.current_dir(self.0.path()).env("CELLPLAY_HOME", self.path("home")).env("LC_ALL", "C");
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "LANGUAGE", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command().args(line.split_whitespace()).output().unwrap()
    }

    #[track_caller]
    pub fn says(&self, line: &str) -> String {
        let done = self.run(line);
        assert!(done.status.success(), "{line}: {}", text(&done.stderr));
        text(&done.stdout)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.says(&format!("{line} --json"))).unwrap()
    }

    /// Runs a command on `FILE`: `on("move H8")` is `cellplay move game.xlsx H8 --json`.
    #[track_caller]
    pub fn on(&self, line: &str) -> Value {
        self.json(&on_file(line))
    }

    /// The command must exit with 1 and this code, say the same on standard error, and leave `FILE` as it is.
    #[track_caller]
    pub fn refuses(&self, line: &str, code: &str) -> String {
        let before = fs::read(self.path(FILE)).ok();
        let done = self.run(&format!("{line} --json"));
        assert_eq!(done.status.code(), Some(1), "{line}: {}{}", text(&done.stdout), text(&done.stderr));
        let error = &serde_json::from_slice::<Value>(&done.stdout).unwrap()["error"];
        let message = error["message"].as_str().unwrap();
        assert_eq!(error["code"], code, "{message}");
        assert_has(&text(&done.stderr), message);
        assert!(before == fs::read(self.path(FILE)).ok(), "{line} changed the file");
        message.into()
    }

    #[track_caller]
    pub fn refuses_on(&self, line: &str, code: &str) -> String {
        self.refuses(&on_file(line), code)
    }

    pub fn book(&self) -> Book {
        Book(self.path(FILE))
    }

    /// `marks` are `CELL=TEXT` with spaces between them.
    pub fn mark(&self, marks: &str) -> &Self {
        for (cell, typed) in marks.split(' ').filter_map(|mark| mark.split_once('=')) {
            self.book().type_in(cell, typed);
        }
        self
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Saves a game's script in the user's home.
    pub fn script(&self, game: &str, text: &str) -> &Self {
        self.write(&format!("home/scripts/{game}.lua"), text);
        self
    }

    /// Changes one place in the user's whole copy of a script.
    #[track_caller]
    pub fn edit(&self, game: &str, old: &str, new: &str) -> &Self {
        let path = self.path(&format!("home/scripts/{game}.lua"));
        if !path.exists() {
            self.says(&format!("script edit {game} --whole"));
        }
        let script = fs::read_to_string(&path).unwrap();
        assert_has(&script, old);
        fs::write(path, script.replacen(old, new, 1)).unwrap();
        self
    }

    /// Adds code at the end of the user's copy of a script.
    pub fn append(&self, game: &str, code: &str) -> &Self {
        self.edit(game, "\nreturn game\n", &format!("\n{code}\nreturn game\n"))
    }
}

fn on_file(line: &str) -> String {
    let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
    format!("{command} {FILE} {rest}")
}
