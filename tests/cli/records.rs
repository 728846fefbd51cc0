//! Best results and win counts.

use std::fs;

use crate::support::{Desk, FILE, assert_has};

const QUICK_WIN: &str = "move A1 A2 B1 B2 C1 C2 D1 D2 E1";

/// Whether helped, games played, games won, and the best result.
fn records(desk: &Desk) -> Vec<(bool, u64, u64, Option<f64>)> {
    let list = desk.json("records")["records"].as_array().unwrap().clone();
    let number = |value: &serde_json::Value| value.as_u64().unwrap();
    list.iter()
        .map(|it| (it["helped"] == true, number(&it["played"]), number(&it["won"]), it["best"].as_f64()))
        .collect()
}

#[test]
fn only_a_better_result_is_announced() {
    let desk = Desk::empty();
    for (moves, is_record) in [("move O15 O1 A1 A2 B1 B2 C1 C2 D1 D2 E1", true), (QUICK_WIN, true), (QUICK_WIN, false)]
    {
        desk.start("gomoku", "");
        desk.on(moves);
        assert_eq!(desk.book().words().contains("A new record!"), is_record);
    }
    assert_eq!(records(&desk), [(false, 3, 3, Some(5.0))]);
    assert_has(&desk.says("records"), "won 3 of 3  best: 5 (moves)");
}

#[test]
fn a_game_counts_once_however_often_it_is_copied() {
    let desk = Desk::with("gomoku", "");
    fs::copy(desk.path(FILE), desk.path("copy.xlsx")).unwrap();
    desk.on(QUICK_WIN);
    desk.says(&QUICK_WIN.replace("move", "move copy.xlsx"));
    desk.on("undo");
    desk.on("move E1");
    assert_eq!(records(&desk), [(false, 1, 1, Some(5.0))]);
}

#[test]
fn helped_games_stand_apart() {
    for (options, help) in [
        ("", &["hint --think 10"][..]),
        ("", &["move O15", "undo"]),
        ("", &["move O15", "restart"]),
        ("transcript=o15o1", &[]),
    ] {
        let desk = Desk::with("gomoku", options);
        help.iter().for_each(|line| drop(desk.on(line)));
        desk.on(QUICK_WIN);
        assert!(matches!(records(&desk)[..], [(true, 1, 1, _)]), "{options} {help:?}");
    }
    let desk = Desk::with("color-junction", "--seed=1");
    let left = desk.on("auto --player first")["blocks_left"].as_f64();
    assert_eq!(records(&desk), [(true, 1, 0, left)]);
}

#[test]
fn each_level_and_each_set_of_rules_has_its_own() {
    let desk = Desk::with("blue-blocks", "");
    desk.on("hint");
    desk.on("move A1 A1 A1 A1 A2 B1 B2");
    assert_eq!(records(&desk), [(true, 1, 1, Some(1.0)), (false, 1, 1, Some(6.0))]);
    desk.start("othello", "start=standard");
    desk.on("move F7 G5 F4 G7 H6 E7 F8 G6 D6");
    assert_eq!(records(&desk)[2], (false, 1, 1, Some(13.0)));
}

#[test]
fn two_writers_lose_nothing() {
    let desk = Desk::empty();
    std::thread::scope(|scope| {
        for number in 0..6 {
            let desk = &desk;
            scope.spawn(move || {
                [format!("new blue-blocks -o {number}.xlsx"), format!("move {number}.xlsx A1")]
                    .map(|line| desk.says(&line))
            });
        }
    });
    assert_eq!(records(&desk), [(false, 6, 6, Some(1.0))]);
}

#[test]
fn a_damaged_or_unwritable_store_stops_no_game() {
    let desk = Desk::with("gomoku", "");
    desk.write("home/records.jsonl", "{\"version\":9,\"later\":true}\n{\"vers");
    desk.on(QUICK_WIN);
    assert_eq!(records(&desk), [(false, 1, 1, Some(5.0))]);
    assert!(fs::read_to_string(desk.path("home/records.jsonl")).unwrap().starts_with("{\"version\":9"));

    fs::remove_file(desk.path("home/records.jsonl")).unwrap();
    fs::create_dir(desk.path("home/records.jsonl")).unwrap();
    desk.start("gomoku", "");
    let report = desk.on(QUICK_WIN);
    assert!(report["status"] == "won" && report["remarks"].to_string().contains("not added to your records"));
}

#[test]
fn a_hint_is_not_forgotten_by_going_back() {
    let desk = Desk::with("blue-blocks", "level=2");
    let window = fs::read(desk.path(FILE)).unwrap();
    desk.on("hint");
    fs::write(desk.path(FILE), window).unwrap();
    for line in ["move A1 A2 B1 B2", "hint", "undo", "move B2 A1 C1 B2 A3 C3"] {
        desk.on(line);
    }
    assert_eq!(records(&desk), [(true, 1, 1, Some(4.0)), (true, 1, 1, Some(5.0))]);
}
