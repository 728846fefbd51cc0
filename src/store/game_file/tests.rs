//! A workbook that cannot be replaced, as when Excel has it open on Windows.

use std::fs;

use super::*;
use crate::session::Setup;
use crate::store::home::Home;

struct Table {
    folder: tempfile::TempDir,
}

impl Table {
    fn new() -> Self {
        let table = Self { folder: tempfile::tempdir().unwrap() };
        let mut game = Match::begin(&table.home(), &Setup { game: "gomoku".into(), ..Setup::default() }).unwrap();
        Output { path: Some(&table.path("game.xlsx")), ..Output::default() }.write(&mut game).unwrap();
        table
    }

    fn home(&self) -> Home {
        Home::at(&self.path("home"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn play(&self, name: &str, cell: &str, is_open: bool) -> Written {
        let mut file = GameFile::open(&self.path(name)).unwrap();
        file.require_fresh().unwrap();
        if is_open {
            file.store = file.store.locked();
        }
        let mut game = Match::resume(&self.home(), file.save.clone()).unwrap();
        game.play_moves(&[cell.into()]).unwrap();
        Output { source: Some(&file), ..Output::default() }.write(&mut game).unwrap()
    }

    fn workbooks(&self) -> Vec<String> {
        let names =
            fs::read_dir(self.folder.path()).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<String> = names.filter(|name| name.ends_with(".xlsx")).collect();
        names.sort();
        names
    }
}

#[test]
fn the_game_goes_on_in_a_sibling_and_comes_back_under_its_own_name() {
    let table = Table::new();
    let written = table.play("game.xlsx", "A1", true);
    assert!(written.path == table.path("game.turn-1.xlsx") && written.remarks[0].contains("game.turn-1.xlsx"));
    table.play("game.xlsx", "A2", true);
    assert_eq!(table.workbooks(), ["game.turn-2.xlsx", "game.xlsx"]);
    assert_eq!(table.play("game.turn-2.xlsx", "A3", false).path, table.path("game.xlsx"));
    assert_eq!(table.workbooks(), ["game.xlsx"]);
    assert_eq!(GameFile::open(&table.path("game.xlsx")).unwrap().save.cursor, 3);
}

#[test]
fn tidying_moves_the_game_back() {
    let table = Table::new();
    table.play("game.xlsx", "A1", true);
    Store::of(&table.path("game.xlsx")).tidy().unwrap();
    assert_eq!(table.workbooks(), ["game.xlsx"]);
    assert_eq!(table.play("game.xlsx", "A2", false).path, table.path("game.xlsx"));
}

#[test]
fn new_marks_in_the_window_left_behind_are_not_passed_over() {
    let table = Table::new();
    let old = GameFile::open(&table.path("game.xlsx")).unwrap();
    let mark = crate::sheet::Mark {
        at: Default::default(),
        cell: Default::default(),
        ink: crate::sheet::Ink::Typed("x".into()),
    };
    let entries = Entries { marks: vec![mark], ..Entries::default() };
    let mut game = Match::resume(&table.home(), old.save.clone()).unwrap();
    let marked = table.path("marked.xlsx");
    Output { source: Some(&old), path: Some(&marked), entries: Some(&entries), ..Output::default() }
        .write(&mut game)
        .unwrap();

    table.play("game.xlsx", "H8", true);
    fs::rename(marked, table.path("game.xlsx")).unwrap();
    let refusal = GameFile::open(&table.path("game.xlsx")).unwrap().require_fresh().unwrap_err();
    assert!(refusal.code == Code::Stale && refusal.message.contains("game.turn-1.xlsx"), "{refusal}");
}

#[test]
fn a_ledger_cannot_name_other_files_to_delete() {
    let table = Table::new();
    fs::write(table.path("budget.xlsx"), "precious").unwrap();
    fs::write(table.path(".cellplay/game-xlsx/ledger.json"), r#"{"siblings":["budget.xlsx"],"is_in_sibling":true}"#)
        .unwrap();
    table.play("game.xlsx", "A1", false);
    assert_eq!(table.workbooks(), ["budget.xlsx", "game.xlsx"]);
}

#[test]
fn of_two_turns_at_once_on_an_open_workbook_one_is_refused() {
    let table = Table::new();
    let mut slower = GameFile::open(&table.path("game.xlsx")).unwrap();
    slower.store = slower.store.locked();
    table.play("game.xlsx", "A1", true);
    let mut game = Match::resume(&table.home(), slower.save.clone()).unwrap();
    game.play_moves(&["B2".into()]).unwrap();
    let refusal = Output { source: Some(&slower), ..Output::default() }.write(&mut game).err().unwrap();
    assert_eq!(refusal.code, Code::ChangedMeanwhile);
    assert_eq!(table.workbooks(), ["game.turn-1.xlsx", "game.xlsx"]);
}
