//! The sheet that gives a game to the player's formulas.

use std::collections::BTreeMap;

use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::json;

use crate::sheet::{Book, place};
use crate::support::{Desk, FILE, GAMES, joined};
use crate::window::{Grid, Window};

type Texts = BTreeMap<(u32, u16), String>;

fn texts_of(desk: &Desk, sheet: &str) -> Texts {
    let book = Book(desk.path(FILE));
    Grid::of(&book, book.sheet_names().iter().position(|name| name == sheet).unwrap()).texts
}

fn row(texts: &Texts, first: &str, count: u16) -> String {
    let (row, col) = place(first);
    (col..col + count).map(|col| texts.get(&(row, col)).map_or("_", String::as_str)).collect::<Vec<_>>().join(" ")
}

#[test]
fn it_has_the_past_scores_and_follows_turns_and_undos() {
    let desk = Desk::with("othello", "start=standard transcript=f5d6");
    desk.on("redraw --data-sheet");
    desk.on("move D4");
    let data = texts_of(&desk, "Data");
    assert_eq!(row(&data, "D3", 6), "turn move side by discs_black discs_white");
    assert_eq!(row(&data, "D4", 6), "1 G6 black transcript 4 1");
    assert_eq!(row(&data, "D6", 6), "3 D4 black player 5 2");
    assert_eq!([row(&data, "A6", 2), row(&data, "A9", 2)], ["status playing", "discs_black 5"]);
    assert_eq!(row(&data, "K8", 8), ". . . W B B . .");

    desk.on("undo");
    let data = texts_of(&desk, "Data");
    assert_eq!([row(&data, "D6", 6), row(&data, "A9", 2)], ["_ _ _ _ _ _", "discs_black 3"]);
}

#[test]
fn it_is_the_same_in_every_theme_and_language_and_shows_what_the_json_does() {
    for game in &GAMES[..5] {
        let desk = Desk::with(game, "--seed=2");
        desk.on("auto --player random --moves 1");
        let board = joined(&desk.on("redraw --data-sheet")["board"]).replace(' ', "");
        let data = texts_of(&desk, "Data");
        let board_column = data.iter().find(|(_, text)| *text == "board").unwrap().0.1;
        let cells = data.iter().filter(|((row, col), _)| *row > 2 && *col >= board_column);
        assert_eq!(cells.map(|(_, text)| text.as_str()).collect::<String>(), board, "{game}");
        for (theme, language) in [("modern", "ru"), ("dark", "zh"), ("colorblind", "ja"), ("office", "en")] {
            desk.on(&format!("redraw --theme {theme} --lang {language}"));
            assert_eq!(texts_of(&desk, "Data"), data, "{game} {theme}");
        }
    }
}

#[test]
fn it_goes_on_into_another_game() {
    let desk = Desk::with("othello", "");
    desk.on("redraw --data-sheet");
    desk.says("new color-junction -o game.xlsx --force --set grid=001");
    desk.on("move A1");
    let data = texts_of(&desk, "Data");
    assert_eq!(
        [row(&data, "A4", 2), row(&data, "D3", 7)],
        ["game color-junction", "turn move side by blocks_left score steps"]
    );
    assert!(!data.values().any(|text| text == "B" || text.contains("discs")), "{data:?}");
}

/// Plays a single request, and carries out its effects on the data sheet.
fn click_with_data(window: &mut Window, data: &mut Option<Grid>, at: &str) {
    let shown = data.as_ref().map_or(json!({}), |data| json!({ "cells": data.cells(), "formulas": [] }));
    let reply = window.ask(json!({ "gesture": "click", "at": at, "data": shown }));
    assert_eq!(reply["played"], true, "{reply}");
    for effect in reply["data"].as_array().into_iter().flatten() {
        match effect["effect"].as_str().unwrap() {
            "add_data_sheet" => *data = Some(Grid::default()),
            _ => data.as_mut().unwrap().paint(&effect["patch"]),
        }
    }
}

#[test]
fn single_requests_add_it_and_update_it_until_it_is_deleted() {
    let desk = Desk::with("gomoku", "");
    let mut window = Window::on(&desk, FILE);
    let mut data = None;
    click_with_data(&mut window, &mut data, "H8");
    assert_eq!(data, None);

    let &(button_row, button_col) = window.board.texts.iter().find(|(_, text)| *text == "Data sheet").unwrap().0;
    let button = row_col_to_cell(button_row, button_col);
    click_with_data(&mut window, &mut data, &button);
    click_with_data(&mut window, &mut data, "I9");
    desk.on("move H8 I9");
    desk.on("redraw --data-sheet");
    assert_eq!(data.unwrap().texts, texts_of(&desk, "Data"));

    let mut deleted = None;
    click_with_data(&mut window, &mut deleted, "A1");
    assert_eq!(deleted, None);
}
