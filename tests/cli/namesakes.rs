//! A user's own game that has the name of a built-in game, which may have come later.

use std::fs;

use crate::support::{Desk, FILE, assert_has, joined};

/// It has styles that the themes have for the built-in game, and names that are nearly that game's.
const OWN_HEX: &str = "return { api = 1, rules = { sizes = 2 },
    styles = { empty = { fill = '123456', symbol = '.' }, stones = { fill = '654321', symbol = 'x' } },
    start = function() return { rows = 1, cols = 2, cells = { 'empty', 'empty' } } end,
    moves = function() return { 1, 2 } end,
    apply = function(state, _, cell) state.cells[cell] = 'stones' end,
    status = function() return 'playing' end,
    view = function(state) return { cells = state.cells } end }";

#[test]
fn it_keeps_its_colours_and_is_no_version_of_the_built_in_game() {
    let desk = Desk::empty();
    desk.script("hex", OWN_HEX);
    for theme in ["original", "modern", "dark", "colorblind", "office"] {
        desk.start("hex", &format!("--theme={theme}"));
        assert_eq!(desk.book().cell("A1").fill, "123456", "{theme}");
    }
    assert!(desk.says("list").lines().any(|line| line.contains("hex") && line.contains("your own")));
    assert_has(&desk.refuses("script reset hex", "nothing_to_do"), "your own game");
}

#[test]
fn its_workbook_never_passes_to_the_built_in_game() {
    for script in [OWN_HEX, "return { api = 1, extends = 'gomoku', rules = { size = 5 } }"] {
        let desk = Desk::empty();
        desk.script("hex", script).start("hex", "");
        let board = joined(&desk.on("move A1")["board"]);
        let elsewhere = Desk::empty();
        fs::copy(desk.path(FILE), elsewhere.path(FILE)).unwrap();
        fs::remove_file(desk.path("home/scripts/hex.lua")).unwrap();
        for desk in [desk, elsewhere] {
            desk.refuses_on("show", "unaccepted_script");
            desk.says("script accept game.xlsx");
            assert_eq!(joined(&desk.on("show")["board"]), board);
        }
    }
}

#[test]
fn a_workbook_of_the_built_in_game_never_passes_to_it() {
    let desk = Desk::with("hex", "size=2");
    desk.script("hex", OWN_HEX);
    assert_eq!(joined(&desk.on("move B2")["board"]), ".. .R");
    assert_has(&desk.book().words(), "Your own hex.lua is not used");
}

#[test]
fn a_tweak_and_a_whole_copy_still_get_the_themes_and_the_edits() {
    for how in ["", "--whole"] {
        let desk = Desk::with("hex", "--theme=dark");
        desk.says(&format!("script edit hex {how}"));
        desk.edit("hex", r#"column_labels = { fill = "D3262F""#, r#"column_labels = { fill = "123456""#);
        desk.on("redraw");
        assert_eq!([desk.book().cell("D3").fill, desk.book().cell("D2").fill], ["2C3340", "123456"], "{how}");
    }
}
