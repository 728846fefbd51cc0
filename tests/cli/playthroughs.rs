//! Plays each game by commands, marks and clicks, and compares the JSON and the cells with `tests/playthroughs`.
//!
//! After a deliberate change of behaviour, run `INSTA_UPDATE=always cargo test playthroughs` and read the diff.

use std::collections::BTreeMap;
use std::fmt::Write;

use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::Value;

use crate::support::{Desk, FILE};
use crate::window::{Grid, Window};

/// The fills as a picture with a letter for each colour, and then every text by its address.
fn drawing(grid: &Grid) -> String {
    let mut colors = Vec::new();
    let mut rows = BTreeMap::<u32, String>::new();
    for (&(row, col), fill) in &grid.fills {
        let index = colors.iter().position(|known| *known == fill).unwrap_or_else(|| {
            colors.push(fill);
            colors.len() - 1
        });
        let line = rows.entry(row).or_default();
        *line = format!("{line:<width$}{}", char::from(b'a' + index as u8), width = usize::from(col));
    }
    let mut out: String = rows.iter().map(|(row, line)| format!("  {:>2} {line}\n", row + 1)).collect();
    let legend = colors.iter().zip('a'..).map(|(fill, letter)| format!(" {letter}={fill}"));
    writeln!(out, "  fills:{}", legend.collect::<String>()).unwrap();
    let mut by_text = BTreeMap::<&str, Vec<String>>::new();
    for (&(row, col), text) in grid.texts.iter().filter(|(_, text)| !text.starts_with('§')) {
        by_text.entry(text).or_default().push(row_col_to_cell(row, col));
    }
    out + &by_text.iter().map(|(text, cells)| format!("  {text:?} {}\n", cells.join(" "))).collect::<String>()
}

/// `by_file` are commands, or `mark CELL=TEXT ...`. `by_window` are `GESTURE CELL`, or a command's name.
fn record(game: &str, options: &str, by_file: &[&str], by_window: &[&str]) {
    let desk = Desk::empty();
    let started = desk.start(game, &format!("{options} --seed=7"));
    let mut out = format!("> new {game} {options}\n{started}\n{}", drawing(&Grid::of(&desk.book(), 0)));
    for input in by_file {
        let (command, rest) = input.split_once(' ').unwrap_or((input, ""));
        let line = if command == "mark" {
            desk.mark(rest);
            format!("advance {FILE} --json")
        } else {
            format!("{command} {FILE} {rest} --json")
        };
        let report: Value = serde_json::from_slice(&desk.run(&line).stdout).unwrap();
        writeln!(out, "\n> {input}\n{report}").unwrap();
        if report["error"].is_null() && command != "solve" {
            out += &drawing(&Grid::of(&desk.book(), 0));
        }
    }
    let mut window = Window::on(&desk, FILE);
    for input in by_window {
        let reply = match input.split_once(' ') {
            Some((gesture, at)) => window.gesture(gesture, at),
            None => window.command(input),
        };
        let played = &reply["played"];
        let turn = &reply["game"]["turn"];
        let refusal = &reply["refusal"];
        writeln!(out, "\n> window: {input}\nplayed {played}, turn {turn}, refusal {refusal}").unwrap();
        out += &drawing(&window.board);
    }
    insta::with_settings!({ snapshot_path => "../playthroughs", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(game, out);
    });
}

#[test]
fn blue_blocks() {
    let by_file =
        ["mark A1=x", "mark A1=x B2=x", "move Z9", "hint", "undo", "redo", "move A2 B1", "move B2", "restart"];
    record("blue-blocks", "--lang=zh", &by_file, &["double_click A1", "click B2", "hint", "undo", "restart"]);
}

#[test]
fn minesweeper() {
    let by_file = ["mark L14=x", "move L14", "mark C5=f", "hint", "mark C5=", "move E5", "undo", "move D5 flag:C5"];
    let by_window = ["double_click C5", "right_click E5", "right_click D7", "right_click D7", "undo"];
    record("minesweeper", "mines_at=C5,E5,D7 --lang=ru", &by_file, &by_window);
}

#[test]
fn othello() {
    let by_file = ["mark F4=x", "move B2", "hint", "undo", "redo", "auto --player strength-2 --moves 2", "restart"];
    record("othello", "opponent=computer strength=3 --lang=ja", &by_file, &["click G5", "click B2", "undo"]);
}

#[test]
fn color_junction() {
    let by_file = ["hint", "auto --player first --moves 2", "undo", "redraw --theme=modern", "auto", "restart"];
    record("color-junction", "rows=5 cols=6 colors=3", &by_file, &["click A5", "click B5", "click F1", "undo"]);
}

#[test]
fn gomoku() {
    let by_file = ["mark E5=x", "move E5", "move A1 E6 A2 E7 A3", "redraw --set=look=lines", "move E8 A4", "solve"];
    record("gomoku", "size=9", &by_file, &["click J8", "click B2", "undo", "redo"]);
}

#[test]
fn connect_four() {
    let by_file = ["mark E2=x", "move E2 D2 E2 D2 E2 D2", "move E2", "undo"];
    record("connect-four", "", &by_file, &["click B2", "undo", "click D3"]);
}

#[test]
fn snake() {
    let by_file = ["move tick:2 down", "mark F7=x", "mark B2=x", "mark B2=", "hint", "undo", "redo", "move tick:9"];
    record("snake", "size=8", &by_file, &["undo", "click I2", "restart"]);
}

#[test]
fn game_2048() {
    let by_file = ["move left down right", "mark C1=x", "move sideways", "undo", "redo", "restart"];
    record("2048", "", &by_file, &["click A3", "click C3", "undo"]);
}

#[test]
fn battleship() {
    let by_file =
        ["move shuffle", "move clear down:B2 C3", "move ready", "mark F6=v", "mark J10=x", "move L3 M6", "hint"];
    record("battleship", "size=7 fleet=4,3,2", &by_file, &["click M5", "click M5", "click C4", "undo"]);
}

#[test]
fn hex() {
    let by_file = ["mark F3=x", "move B1", "undo", "move A1", "move A1", "move A2 C1 A3", "undo"];
    record("hex", "size=3 swap=true", &by_file, &["click B2", "click I4", "click J5", "undo", "click F5"]);
}
