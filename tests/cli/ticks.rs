//! Games with ticks, played by file, and Snake.

use std::fs;

use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::json;

use crate::sheet::Book;
use crate::support::{Desk, FILE, assert_has, joined, over};
use crate::window::Grid;

const WRAP: &str = "edges=wrap size=8 --seed=1";

fn save_format(book: &Book) -> String {
    let hidden = Grid::of(book, book.sheet_names().iter().position(|name| name == "cellplay").unwrap());
    hidden.texts[&(0, 0)].split(' ').nth(1).unwrap().into()
}

#[test]
fn a_run_of_ticks_is_one_turn_and_replays() {
    let desk = Desk::with("snake", WRAP);
    assert_eq!(save_format(&desk.book()), "2");
    desk.on("redraw --data-sheet");
    desk.on("move tick right");
    let report = desk.on("move tick:500 up TICK tick:40 left");
    assert_eq!((joined(&report["moves"]).as_str(), &report["turn"]), ("tick:502 up tick:41 left", &json!(4)));
    assert_eq!(save_format(&desk.book()), "3");
    let sheets = desk.book().sheet_names();
    assert_eq!(sheets.iter().filter(|name| name.starts_with("Turn")).count(), 4);
    let data = Grid::of(&desk.book(), sheets.iter().position(|name| name == "Data").unwrap());
    assert_eq!(data.texts.values().filter(|text| text.starts_with("tick")).count(), 2);

    let twin = Desk::with("snake", WRAP);
    assert_eq!(twin.on(&format!("move {}", joined(&report["moves"])))["board"], report["board"]);
    twin.start("snake", WRAP);
    let before_up = twin.on("move tick:502");
    desk.on("undo");
    assert_eq!(desk.on("undo")["board"], before_up["board"]);
    desk.on("redo");
    assert_eq!(desk.on("redo")["board"], report["board"]);
}

#[test]
fn a_long_run_is_not_replayed_for_later_turns() {
    let desk = Desk::empty();
    let counting = "function game.apply(state, rules, move) print('applied') return base.apply(state, rules, move) end";
    desk.script("counting", &over("snake", counting)).start("counting", WRAP);
    desk.on("move tick:1000");
    for moves in ["tick", "up", "left up left up left up left", "up left up left up left up left"] {
        let done = desk.run(&format!("move {FILE} {moves}"));
        let applied = crate::support::text(&done.stderr).matches("applied").count();
        assert!(done.status.success() && (1..100).contains(&applied), "{moves}: {applied}");
    }
}

#[test]
fn a_mark_on_the_step_button_is_one_tick() {
    let desk = Desk::with("snake", WRAP);
    let board = Grid::of(&desk.book(), 0);
    let (&(row, col), _) = board.texts.iter().find(|(_, text)| *text == "Step").unwrap();
    let report = desk.mark(&format!("{}=x", row_col_to_cell(row, col))).on("advance");
    assert_eq!(joined(&report["moves"]), "tick");
}

#[test]
fn a_copy_with_fewer_ticks_is_stale() {
    let desk = Desk::with("snake", WRAP);
    desk.on("move tick:3");
    let earlier = fs::read(desk.path(FILE)).unwrap();
    desk.on("move tick:2");
    fs::write(desk.path(FILE), earlier).unwrap();
    desk.refuses_on("move up", "stale");
}

#[test]
fn a_transcript_has_runs() {
    let desk = Desk::empty();
    desk.script("taped", "return { api = 1, extends = 'snake', options = { transcript = { default = '' } } }")
        .start("taped", WRAP);
    let report = desk.on("move tick:9 down tick:2");
    let transcript = desk.says(&format!("show {FILE} --transcript"));
    assert_eq!(transcript.trim(), "tick:9 down tick:2");
    let mut new = desk.command();
    new.args(["new", "taped", "-o", "again.xlsx", "--seed=1", "--set=edges=wrap", "--set=size=8"]);
    assert!(new.arg(format!("--set=transcript={}", transcript.trim())).output().unwrap().status.success());
    assert_eq!(desk.json("show again.xlsx")["board"], report["board"]);
}

#[test]
fn a_run_ends_with_the_game_and_a_game_by_steps_counts_as_helped() {
    let desk = Desk::with("snake", "size=8");
    assert_has(&desk.refuses_on("move tick:0", "illegal_move"), "1 to 250000 ticks");
    desk.refuses_on("move tick:99999999999999999999999", "illegal_move");
    assert_has(&desk.refuses_on("move left", "illegal_move"), "cannot turn back");
    let report = desk.on("move tick:100");
    assert_eq!((joined(&report["moves"]).as_str(), &report["status"]), ("tick:6", &json!("lost")));
    assert_eq!(desk.json("records snake")["records"][0]["helped"], true);

    let review = &desk.on("review")["review"]["moves"];
    assert!(review[0]["move"] == "tick:6" && review[0]["mistake"] == true && review[1].is_null(), "{review}");
}

#[test]
fn the_computer_plays_snake_by_its_own_advice_and_by_the_general_search() {
    let desk = Desk::with("snake", WRAP);
    let report = desk.on("auto --moves 150");
    assert!(report["played"] == 150 && report["score"].as_u64() > Some(15), "{report}");

    desk.script("plain", "return { api = 1, extends = 'snake', advise = false, judge = false, players = false }");
    desk.start("plain", "size=8 --seed=1");
    let report = desk.on("auto --moves 25 --player search");
    assert!(report["status"] == "playing" && report["score"].as_u64() > Some(0), "{report}");
}

#[test]
fn slips_in_tick_interval_are_named() {
    for (code, message) in [
        ("function game.tick_interval() return 0.1 end", "20 to 3600000 milliseconds"),
        ("function game.tick_interval() return 0 / 0 end", "20 to 3600000 milliseconds"),
        ("function game.moves() return { 'up' } end", "does not list \"tick\""),
        ("game.tick_interval = 100", "expected a function"),
    ] {
        let desk = Desk::empty();
        desk.script("slip", &over("snake", code));
        assert_has(&desk.refuses("script check slip --games 1", "script"), message);
    }
}
