//! Files that released versions wrote. They are never rewritten: each must open, whole, in every later version.

use std::fs;

use serde_json::Value;

use crate::sheet::Book;
use crate::support::{Desk, FILE, GAMES, joined, project};
use crate::window::Grid;

#[test]
fn format_1_workbooks_open_undo_and_play_on() {
    let folder = project("tests/fixtures/format-1");
    let expected: Value = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for &game in &GAMES[..7] {
        let desk = Desk::empty();
        let wanted = &expected[game];
        fs::write(desk.path(FILE), fs::read(folder.join(format!("{game}.xlsx"))).unwrap()).unwrap();
        let shown = desk.on("show");
        for (field, value) in wanted["shown"].as_object().unwrap() {
            assert_eq!(&shown[field], value, "{game}: {field}");
        }
        assert_eq!(desk.on("undo")["board"], wanted["undone"], "{game}");
        assert_eq!(desk.on("redo")["board"], shown["board"], "{game}");
        assert_eq!(desk.on("restart")["board"], wanted["restarted"], "{game}");

        fs::write(desk.path("marked.xlsx"), fs::read(folder.join(format!("{game}.xlsx"))).unwrap()).unwrap();
        Book(desk.path("marked.xlsx")).type_in(wanted["mark"].as_str().unwrap(), "x");
        assert_eq!(desk.json("advance marked.xlsx")["turn"], shown["turn"].as_u64().unwrap() + 1, "{game}");
        let book = Book(desk.path("marked.xlsx"));
        let fresh = Grid::of(&desk.book(), 0);
        assert_eq!([Grid::of(&book, 0).hidden_rows, fresh.hidden_rows], [[149].into(), [149].into()], "{game}");
        for sheet in 0..book.sheet_names().len() {
            let is_near = |(row, col): &(u32, u16)| *row < 149 && *col < 63;
            assert!(
                !Grid::of(&book, sheet).texts.iter().any(|(at, text)| text.starts_with('§') && is_near(at)),
                "{game}"
            );
        }
    }
}

#[test]
fn format_2_workbooks_open_undo_and_play_on() {
    let folder = project("tests/fixtures/format-2");
    let expected: Value = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for (name, wanted) in expected.as_object().unwrap() {
        let desk = Desk::empty();
        fs::write(desk.path(FILE), fs::read(folder.join(format!("{name}.xlsx"))).unwrap()).unwrap();
        if name == "carried" {
            desk.says("script accept game.xlsx");
        }
        let shown = desk.on("show");
        for (field, value) in wanted["shown"].as_object().unwrap() {
            assert_eq!(&shown[field], value, "{name}: {field}");
        }
        let turn = desk.mark(wanted["mark"].as_str().unwrap()).on("advance")["turn"].as_u64();
        assert_eq!(turn, shown["turn"].as_u64().map(|turn| turn + 1), "{name}");
        assert_eq!(desk.on("undo")["board"], shown["board"], "{name}");
    }
}

#[test]
fn a_format_3_workbook_opens_undoes_and_plays_on() {
    let desk = Desk::empty();
    fs::write(desk.path(FILE), fs::read(project("tests/fixtures/format-3/snake.xlsx")).unwrap()).unwrap();
    let shown = desk.on("show");
    let moves = "up tick:2 right up tick:2 right tick:3 down tick:40 tick:2 left up left tick tick:3";
    assert!(joined(&shown["moves"]) == moves && shown["board"][7] == ".@ooooo." && shown["score"] == 5, "{shown}");
    assert_eq!(desk.on("undo")["board"][7], ".....*@o");
    assert_eq!(desk.on("redo")["board"], shown["board"]);
    assert_eq!(desk.on("move tick")["board"][7], "@oooooo.");
}

#[test]
fn version_1_records_are_read() {
    let desk = Desk::empty();
    desk.write("home/records.jsonl", &fs::read_to_string(project("tests/fixtures/format-1/records.jsonl")).unwrap());
    let report = desk.json("records gomoku");
    assert_eq!((&report["records"][0]["won"], &report["records"][0]["best"]), (&1.into(), &5.0.into()));
    assert_eq!(report["remarks"], serde_json::json!([]));
}

#[test]
fn sokoban_keeps_its_games_and_records_from_when_it_had_four_levels() {
    let desk = Desk::empty();
    let folder = project("tests/fixtures/format-2");
    fs::write(desk.path(FILE), fs::read(folder.join("sokoban-won.xlsx")).unwrap()).unwrap();
    assert_eq!(desk.on("undo")["status"], "playing");
    assert_eq!(desk.on("redo")["status"], "won");

    desk.write("home/records.jsonl", &fs::read_to_string(folder.join("puzzle-records.jsonl")).unwrap());
    for (game, options) in [("sokoban", "level=4"), ("sudoku", "")] {
        desk.start(game, options);
        desk.on("auto");
        let records = desk.json(&format!("records {game}"))["records"].clone();
        assert!(records[0]["won"] == 2 && records[1].is_null(), "{records}");
    }
}
