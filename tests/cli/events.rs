//! `serve` with a game that stays open.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::sheet::{Book, place};
use crate::support::{Desk, FILE, assert_has, joined};
use crate::window::{Grid, Window};

/// A host that paints into the grid of a `Window`.
pub struct Host {
    pub window: Window,
    /// Every effect so far.
    effects: Vec<Value>,
}

impl Host {
    pub fn open(desk: &Desk, name: &str) -> Self {
        let mut host = Self { window: Window::on(desk, name), effects: Vec::new() };
        host.send(json!({ "event": "open", "save": host.window.save, "file": desk.path(name) }));
        host
    }

    pub fn send(&mut self, mut event: Value) {
        event["version"] = json!(1);
        event["op"] = json!("event");
        let reply = self.window.server.send(event.to_string().as_bytes());
        for effect in reply["effects"].as_array().unwrap_or_else(|| panic!("{reply}")) {
            self.effects.push(effect.clone());
            match effect["effect"].as_str().unwrap() {
                "find_board" => self.report_cells(),
                "read_workbook" => self.send(json!({ "event": "workbook" })),
                "paint" => self.window.board.paint(&effect["patch"]),
                _ => {}
            }
        }
    }

    fn report_cells(&mut self) {
        self.send(json!({ "event": "edited", "cells": self.window.board.cells(), "formulas": [] }));
    }

    fn type_in(&mut self, marks: &[(&str, &str)]) {
        for (at, text) in marks {
            self.window.board.texts.insert(place(at), text.to_string());
        }
        self.window.board.texts.retain(|_, text| !text.is_empty());
        self.report_cells();
    }

    pub fn click(&mut self, at: &str) {
        self.send(json!({ "event": "press", "button": "left", "at": at, "count": 1 }));
        self.send(json!({ "event": "release", "button": "left", "at": at }));
    }

    pub fn last(&self, name: &str) -> Option<&Value> {
        self.effects.iter().rfind(|effect| effect["effect"] == name)
    }

    /// Sends the wake-ups that are asked for.
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let give_up = Instant::now() + Duration::from_secs(40);
        while Instant::now() < give_up {
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(self.last("wake").unwrap()["after"].as_u64().unwrap()));
            self.send(json!({ "event": "wake" }));
        }
        panic!("it never happened: {:?} {}", self.last("problem"), self.window.words());
    }
}

#[test]
fn clicks_marks_and_replies_are_stored_as_the_shell_would_play_them() {
    let desk = Desk::with("gomoku", "opponent=computer strength=1 --seed=4");
    desk.says("move game.xlsx H8 A1 -o expected.xlsx");
    let mut host = Host::open(&desk, FILE);
    host.click("H8");
    host.wait_until(|host| host.window.words().matches('●').count() == 2);
    host.type_in(&[("A1", "x"), ("AZ60", "a note of mine")]);
    host.wait_until(|host| host.window.words().matches('●').count() == 4);
    assert_eq!(host.window.text("AZ60"), "a note of mine");
    host.send(json!({ "event": "close" }));
    assert!(host.last("stored").is_some());
    assert_eq!(joined(&desk.on("show")["moves"]), joined(&desk.json("show expected.xlsx")["moves"]));
}

#[test]
fn several_refused_marks_stay_until_they_are_corrected() {
    let desk = Desk::with("gomoku", "");
    let mut host = Host::open(&desk, FILE);
    host.type_in(&[("A1", "x"), ("B2", "y")]);
    host.click("C3");
    assert_eq!(["A1", "B2", "C3"].map(|at| host.window.text(at)), ["x", "y", ""]);
    host.type_in(&[("A1", "")]);
    assert_eq!(["A1", "B2"].map(|at| host.window.text(at)), ["", "●"]);
}

#[test]
fn a_turn_from_the_shell_reloads_the_window_and_is_not_stored_over() {
    let desk = Desk::with("gomoku", "");
    let mut host = Host::open(&desk, FILE);
    host.click("H8");
    desk.on("move A1");
    host.send(json!({ "event": "close" }));
    host.wait_until(|host| host.last("reload").is_some());
    assert_eq!(joined(&desk.on("show")["moves"]), "A1");
}

#[test]
fn an_edited_script_is_drawn_and_a_broken_one_is_named() {
    let desk = Desk::with("blue-blocks", "");
    let mut host = Host::open(&desk, FILE);
    desk.append("blue-blocks", "game.styles = game.styles or {}\ngame.styles.orange = { fill = '112233' }");
    host.wait_until(|host| host.window.board.fills[&(0, 0)] == "112233");
    desk.append("blue-blocks", "error('out of order')");
    host.wait_until(|host| host.last("problem").is_some());
    assert_has(host.last("problem").unwrap()["text"].as_str().unwrap(), "out of order");
}

#[test]
fn an_event_before_open_is_refused() {
    let desk = Desk::with("gomoku", "");
    let reply = Window::on(&desk, FILE).server.send(br#"{"version":1,"op":"event","event":"wake"}"#);
    assert_eq!(reply["error"]["code"], "bad_request");
}

#[test]
fn a_window_gets_a_data_sheet_and_a_new_one_when_the_player_is_in_its_way() {
    let desk = Desk::with("gomoku", "");
    let mut host = Host::open(&desk, FILE);
    let paint_data = |host: &mut Host, sheets: &mut Vec<Grid>| {
        for effect in host.effects.drain(..) {
            match effect["effect"].as_str().unwrap() {
                "add_data_sheet" => sheets.push(Grid::default()),
                "paint_data" => sheets.last_mut().unwrap().paint(&effect["patch"]),
                _ => {}
            }
        }
    };
    let mut sheets = Vec::new();
    host.send(json!({ "event": "data_edited" }));
    host.send(json!({ "event": "command", "name": "data" }));
    host.wait_until(|host| host.last("paint_data").is_some());
    host.click("H8");
    paint_data(&mut host, &mut sheets);
    assert_eq!((sheets.len(), sheets[0].texts[&place("E4")].as_str()), (1, "H8"));

    sheets[0].texts.insert(place("E5"), "mine".into());
    host.send(json!({ "event": "data_edited", "cells": sheets[0].cells(), "formulas": [] }));
    host.click("A1");
    paint_data(&mut host, &mut sheets);
    assert_eq!(sheets.iter().map(|sheet| &sheet.texts[&place("E5")]).collect::<Vec<_>>(), ["mine", "A1"]);
    assert!(!sheets[0].texts.contains_key(&place("A1")), "the old sheet still has its guide");

    host.send(json!({ "event": "close" }));
    assert!(Book(desk.path(FILE)).sheet_names().contains(&"Data".to_owned()));
}
