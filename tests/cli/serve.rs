//! The add-ins' protocol.

use std::fs;

use serde_json::{Value, json};

use crate::sheet::Book;
use crate::support::{Desk, FILE, GAMES, assert_has, joined};
use crate::window::{Grid, Server, Window};

/// Plays each move by click and by `move`, and compares the window with the file.
fn assert_painted_as_written(game: &str, options: &str, moves: &[&str]) {
    let desk = Desk::empty();
    desk.says(&format!("new {game} -o game.xlsm --seed 3 {options}"));
    let mut window = Window::on(&desk, "game.xlsm");
    // The panel of a workbook with macros is the same for a click and for a command.
    window.always = json!({ "client": "macros", "file": "game.xlsm" });
    for step in moves {
        let (clicked, typed) = step.split_once('=').unwrap_or((step, step));
        let (reply, line) = match clicked.split_once(':') {
            None if clicked == "undo" => (window.command("undo"), "undo game.xlsm".into()),
            None => (window.gesture("double_click", clicked), format!("move game.xlsm {typed}")),
            Some((_, at)) => (window.gesture("right_click", at), format!("move game.xlsm {typed}")),
        };
        assert_eq!(reply["played"], true, "{game} {step}: {reply}");
        // A record is announced only to the first who sets it.
        let _ = fs::remove_file(desk.path("home/records.jsonl"));
        desk.says(&line);
        let _ = fs::remove_file(desk.path("home/records.jsonl"));
        let written = Grid::of(&Book(desk.path("game.xlsm")), 0);
        assert_eq!(window.board.clone().unstamped(), written.unstamped(), "{game} {step}");
    }
}

#[test]
fn a_window_ends_up_as_the_exporter_would_write_it() {
    assert_painted_as_written("blue-blocks", "", &["A1", "A1", "B1", "A2", "B2", "undo", "B2", "C3"]);
    assert_painted_as_written("minesweeper", "--set mines_at=D6,L6", &["flag:D6", "H10", "undo", "L6"]);
    assert_painted_as_written("othello", "--set start=standard --set opponent=computer --set strength=1", &["G6"]);
    assert_painted_as_written("gomoku", "--set look=lines --lang zh", &["P16=H8", "C3=A1", "undo"]);
    assert_painted_as_written("hex", "--set size=4 --set swap=true", &["G3=B1", "F3=swap", "undo", "N6=D4"]);
    assert_painted_as_written("color-junction", "--set grid=001/221", &["A2", "A2", "A2"]);
}

#[test]
fn gestures_come_from_the_script() {
    let gestures = |game: &str, client: &str| {
        let desk = Desk::with(game, "");
        let reply = Window::on(&desk, FILE).ask(json!({ "op": "describe", "client": client }));
        joined(&reply["game"]["gestures"])
    };
    assert_eq!(gestures("blue-blocks", "extension"), "double_click");
    assert_eq!(gestures("minesweeper", "extension"), "double_click right_click");
    for game in &GAMES[2..5] {
        assert_eq!((gestures(game, "extension"), gestures(game, "macros")), ("click".into(), "double_click".into()));
    }
}

#[test]
fn a_users_own_game_is_clickable() {
    let desk = Desk::empty();
    desk.says("script new mine");
    desk.start("mine", "");
    let mut window = Window::on(&desk, FILE);
    let board = window.ask(json!({ "op": "describe" }))["game"]["board"].clone();
    assert_eq!(window.gesture("click", &board.as_str().unwrap()[..2])["game"]["turn"], 1);
}

#[test]
fn a_gesture_that_means_nothing_plays_nothing() {
    let desk = Desk::with("gomoku", "");
    let mut window = Window::on(&desk, FILE);
    assert_eq!(window.gesture("right_click", "H8")["played"], false);
    assert_has(&window.words(), "Click a cell");
    let reply = window.gesture("click", "ZZ900");
    assert_eq!((&reply["played"], &reply["paint"], &reply["save"]), (&json!(false), &Value::Null, &Value::Null));
}

#[test]
fn refusals_go_into_the_panel_and_keep_the_players_work() {
    let desk = Desk::with("gomoku", "");
    let mut window = Window::on(&desk, FILE);
    assert_eq!(window.type_in("H8=x")["game"]["turn"], 1);
    let stone = window.text("H8").to_owned();
    assert_eq!(window.type_in("H8=x")["refusal"]["code"], "illegal_move");
    assert_has(&window.words(), "the cell is taken");
    assert_eq!(window.text("H8"), stone);

    assert_eq!(window.type_in("A1=x,B2=y")["refusal"]["code"], "too_many_marks");
    assert_eq!(window.gesture("click", "C3")["refusal"]["code"], "too_many_marks");
    assert_eq!(window.command("undo")["refusal"]["code"], "pending_marks");
    assert_eq!((window.text("A1"), window.text("B2")), ("x", "y"));
    assert_eq!(window.type_in("A1=")["game"]["turn"], 2);

    assert_eq!(window.type_in("H8=")["played"], false);
    assert_eq!(window.text("H8"), stone);
}

#[test]
fn a_hint_stays_until_the_next_move() {
    let desk = Desk::with("blue-blocks", "level=3");
    desk.on("hint");
    let mut window = Window::on(&desk, FILE);
    assert_eq!(window.ask(json!({}))["paint"], Value::Null);
    window.gesture("double_click", "A1");
    assert!(!window.words().contains("Hint:"));
    window.command("hint");
    assert_has(&window.words(), "Hint:");
}

fn shifted_down(desk: &Desk) -> Window {
    let mut window = Window::on(desk, FILE);
    let texts = std::mem::take(&mut window.board.texts);
    window.board.texts = texts.into_iter().map(|((row, col), text)| ((row + 2, col), text)).collect();
    window
}

#[test]
fn a_shifted_board_takes_the_click_and_stays_where_it_is() {
    let desk = Desk::with("gomoku", "");
    let mut window = shifted_down(&desk);
    assert_eq!(window.gesture("click", "H10")["game"]["board"], "A3:O17");
    assert_eq!((window.text("H10"), window.text("H8")), ("●", ""));
    assert_has(&window.words(), "Last move: H10");
    window.ask(json!({ "gesture": "click", "at": "A3", "cells": null }));
    assert_has(&window.words(), "Last move: A3");

    window.board.texts.retain(|(row, _), _| *row != 9);
    assert_eq!(window.gesture("click", "B3")["error"]["code"], "board_moved");
}

#[test]
fn a_refusal_names_the_cells_of_a_shifted_board_as_they_are_seen() {
    let desk = Desk::with("gomoku", "transcript=h8");
    assert_has(shifted_down(&desk).gesture("click", "H10")["refusal"]["message"].as_str().unwrap(), "H10");
    assert_has(shifted_down(&desk).type_in("H10=x")["refusal"]["message"].as_str().unwrap(), "H10");

    let mut window = shifted_down(&desk);
    window.type_in("P5=y,B4=x");
    assert_has(&window.words(), "P5 is just outside the board, A3:O17");
    assert_eq!((window.text("P5"), window.text("B4")), ("y", "x"));
}

#[test]
fn a_growing_board_makes_way_for_a_note() {
    let desk = Desk::with("blue-blocks", "");
    let mut window = Window::on(&desk, FILE);
    window.type_in("B2=remember to buy milk,A9=and a loaf of bread");
    assert_eq!(window.gesture("double_click", "A1")["paint"]["scroll_to"], "D1");
    assert_eq!(["B2", "A9"].map(|at| window.text(at)), ["remember to buy milk", "and a loaf of bread"]);
    assert_has(&window.words(), "the board has moved to D1:E2");

    let reply = window.gesture("double_click", "E2");
    assert_eq!((&reply["game"]["board"], &reply["paint"]["scroll_to"]), (&json!("D1:E2"), &Value::Null));
    assert_has(&window.words(), "Last move: E2");
}

#[test]
fn a_formula_is_no_mark_and_is_not_written_over() {
    let desk = Desk::with("blue-blocks", "");
    let mut window = Window::on(&desk, FILE);
    window.always["formulas"] = json!(["B2:B2"]);
    assert_eq!(window.type_in("B2=1")["refusal"], Value::Null);
    assert_eq!(window.gesture("double_click", "A1")["game"]["board"], "D1:E2");
    assert_eq!(window.text("B2"), "1");
}

#[test]
fn a_finished_game_is_recorded_and_put_away() {
    let desk = Desk::with("minesweeper", "mines_at=D6");
    let mut window = Window::on(&desk, FILE);
    window.gesture("right_click", "D6");
    assert_eq!(desk.json("records minesweeper")["records"][0]["won"], 1);
    assert_eq!(window.command("new")["game"]["turn"], 0);
    assert_has(&window.words(), "minesweeper 1.xlsx");
    assert_eq!(Window::on(&desk, "home/games/minesweeper 1.xlsx").ask(json!({ "op": "describe" }))["game"]["turn"], 1);
}

#[test]
fn only_a_window_that_the_file_has_left_behind_is_stale() {
    let desk = Desk::with("gomoku", "");
    let mut redrawn = Window::on(&desk, FILE);
    let mut overtaken = Window::on(&desk, FILE);
    desk.on("redraw");
    desk.on("redraw");
    for at in ["A1", "B2", "C3"] {
        assert_eq!(redrawn.gesture("click", at)["played"], true);
    }
    desk.on("move H8");
    assert_eq!(overtaken.gesture("click", "A1")["error"]["code"], "stale");
}

#[test]
fn a_workbook_on_onedrive_leads_to_workbooks_with_macros() {
    let desk = Desk::with("gomoku", "");
    desk.on("move H8");
    let mut window = Window::on(&desk, FILE);
    window.always = json!({ "client": "macros", "file": "https://onedrive.invalid/Games/gomoku.xlsm" });
    assert!(window.command("games")["open"].as_str().unwrap().ends_with("cellplay.xlsm"));
    window.command("new");
    assert!(desk.path("home/games/gomoku 1.xlsm").is_file());
}

#[test]
fn history_sheets_are_those_of_the_exporter_and_are_drawn_once() {
    let desk = Desk::with("blue-blocks", "level=4 --history=2");
    let mut window = Window::on(&desk, FILE);
    window.gesture("double_click", "A1");
    window.gesture("double_click", "B2");
    desk.says("move game.xlsx A1 B2 -o written.xlsx");
    let history = window.ask(json!({ "op": "history" }))["history"].clone();
    let mut sheets = Vec::new();
    for (added, index) in history["add"].as_array().unwrap().iter().zip(1..) {
        let mut grid = Grid::default();
        grid.paint(&added["paint"]);
        assert_eq!(grid, Grid::of(&Book(desk.path("written.xlsx")), index));
        sheets.push(json!({ "name": added["name"], "cells": grid.cells() }));
    }
    assert_eq!(sheets.len(), 2);

    window.gesture("double_click", "C3");
    let history = window.ask(json!({ "op": "history", "sheets": sheets }))["history"].clone();
    assert_eq!((joined(&history["remove"]), history["add"].as_array().unwrap().len()), ("Turn 0".into(), 1));

    sheets[1]["cells"][0][0] = json!("a note of the player's");
    let history = window.ask(json!({ "op": "history", "sheets": sheets }))["history"].clone();
    assert_eq!(history["remove"], json!([]));
}

#[test]
fn a_bad_request_gets_an_error_and_the_process_lives_on() {
    let desk = Desk::with("gomoku", "");
    let mut window = Window::on(&desk, FILE);
    let deep = "[".repeat(100_000);
    for line in [b"nonsense", &b"\xFF\xFE"[..], b"[]", b"{}", br#"{"version":2}"#, br#"{"version":1}"#, deep.as_bytes()]
    {
        assert_eq!(window.server.send(line)["error"]["code"], "bad_request");
    }
    let wrong = [
        json!({ "op": "dance" }),
        json!({ "gesture": "click" }),
        json!({ "gesture": "click", "at": "A0" }),
        json!({ "command": "resign" }),
        json!({ "cells": vec![[""]; 3000] }),
    ];
    for fields in wrong {
        assert_eq!(window.ask(fields)["error"]["code"], "bad_request");
    }
    assert_eq!(window.ask(json!({ "save": [] }))["error"]["code"], "no_save");
    assert_eq!(window.ask(json!({ "cells": [] }))["error"]["code"], "board_moved");
    assert_eq!(window.ask(json!({ "gesture": "click", "at": "H8", "cells": null }))["played"], true);
}

#[test]
fn a_script_error_costs_only_that_click() {
    let desk = Desk::with("gomoku", "");
    let mut window = Window::on(&desk, FILE);
    desk.append("gomoku", "function game.mark() error('out of order') end");
    assert_eq!(window.gesture("click", "H8")["refusal"]["code"], "script");
    assert_has(&window.words(), "out of order");
    desk.says("script reset gomoku");
    assert_eq!(window.gesture("click", "H8")["game"]["turn"], 1);
}

#[test]
fn a_users_file_counts_from_the_next_click_on() {
    let desk = Desk::with("gomoku", "--lang=ru --theme=dark");
    let mut window = Window::on(&desk, FILE);
    let files = [
        ("languages/ru", "{ games = { gomoku = { title = 'Mine' } } }"),
        ("languages/en", "{ wrong = 1 }"),
        ("themes/dark", "{ styles = { title = { text = 'Mine' } } }"),
    ];
    for (row, (file, table)) in (1..).zip(files) {
        let path = format!("home/{file}.lua");
        window.gesture("click", &format!("A{row}"));
        desk.write(&path, &format!("return {table}"));
        let reply = window.gesture("click", &format!("H{row}"));
        assert!(window.words().contains("Mine") || reply["error"]["code"] == "script", "{file}");
        std::fs::remove_file(desk.path(&path)).unwrap();
        assert_eq!(window.gesture("click", &format!("O{row}"))["played"], true);
        assert!(!window.words().contains("Mine"), "{file}");
    }
}

#[test]
fn a_mailbox_stays_until_it_is_closed_or_idle() {
    let desk = Desk::with("gomoku", "");
    let file = |extension: &str| desk.path(&format!("home/addin/7.{extension}"));
    let mut save = json!(Window::on(&desk, FILE).save);
    desk.write("home/addin/7.stay", "600\r\n");
    let mut server = desk.command().args(["serve", "--mailbox", "7"]).spawn().unwrap();
    for (turn, at) in [(1, "H8"), (2, "A1")] {
        let request = json!({ "version": 1, "op": "play", "save": save, "gesture": "click", "at": at });
        fs::write(file("draft"), request.to_string()).unwrap();
        fs::rename(file("draft"), file("request")).unwrap();
        while !file("reply").exists() {
            assert!(server.try_wait().unwrap().is_none(), "the server ended before turn {turn}");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let reply: Value = serde_json::from_slice(&fs::read(file("reply")).unwrap()).unwrap();
        fs::remove_file(file("reply")).unwrap();
        assert_eq!(reply["game"]["turn"], turn);
        save = reply["save"].clone();
    }
    fs::remove_file(file("stay")).unwrap();
    assert!(server.wait().unwrap().success());

    desk.write("home/addin/7.stay", "0");
    desk.says("serve --mailbox 7");
    assert_eq!(fs::read_dir(desk.path("home/addin")).unwrap().count(), 0);
}

#[test]
fn a_mailbox_gets_the_same_reply_as_the_pipe() {
    let desk = Desk::with("gomoku", "--lang=ja");
    let request = json!({ "version": 1, "op": "describe", "save": Window::on(&desk, FILE).save }).to_string();
    desk.write("home/addin/7.request", &format!("{request}\r\n"));
    desk.says("serve --mailbox 7");
    let reply: Value = serde_json::from_slice(&fs::read(desk.path("home/addin/7.reply")).unwrap()).unwrap();
    assert_eq!(reply, Server::at(&desk).send(request.as_bytes()));
    assert_eq!(reply["game"]["words"]["hint"], "ヒント");
    desk.refuses("serve --mailbox 7", "io");
}
