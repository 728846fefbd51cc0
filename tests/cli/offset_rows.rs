//! Boards whose rows are offset by half a cell, and the game of Hex.

use std::collections::{BTreeMap, BTreeSet};

use rust_xlsxwriter::utility::row_col_to_cell;

use crate::sheet::place;
use crate::support::{Desk, FILE, assert_has, joined};
use crate::window::{Grid, Window};

/// Each cell shows its number, and the report lists each cell's neighbours.
const NUMBERED: &str = "return { api = 1, rules = { offset = 'rhombus' }, styles = { plain = { fill = 'EEEEEE' } },
    start = function() return { rows = 4, cols = 3 } end,
    moves = function() return { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 } end,
    apply = function() end,
    status = function() return 'playing' end,
    view = function(state, rules)
      local cells, neighbours = {}, {}
      for cell = 1, 12 do
        cells[cell] = { 'plain', text = '#' .. cell }
        neighbours[cell] = cellplay.hex_neighbours(state, cell, rules.offset)
      end
      local side = { E1 = { 'plain', text = 'Lives: 3' } }
      return { cells = cells, offset = rules.offset, side = side, report = { neighbours = neighbours } }
    end }";

#[test]
fn the_helper_names_the_cells_that_touch_on_the_sheet_and_either_half_is_a_click() {
    for (offset, first_cell) in [("rhombus", "D3"), ("odd_rows", "E3"), ("even_rows", "D3")] {
        let desk = Desk::empty();
        let report = desk.script("numbered", NUMBERED).start("numbered", &format!("offset={offset}"));
        let texts = Grid::of(&desk.book(), 0).texts;
        let places: BTreeMap<u64, (u32, u16)> =
            texts.iter().filter_map(|(at, text)| Some((text.strip_prefix('#')?.parse().ok()?, *at))).collect();
        assert_eq!(places[&1], place(first_cell));
        assert_has(&desk.book().words(), "Lives: 3");

        let mut window = Window::on(&desk, FILE);
        for (&cell, &(row, col)) in &places {
            let touches =
                |other: &(u32, u16)| matches!((other.0.abs_diff(row), other.1.abs_diff(col)), (0, 2) | (1, 1));
            let touching: BTreeSet<u64> = places.iter().filter(|(_, at)| touches(at)).map(|(cell, _)| *cell).collect();
            let listed = report["neighbours"][cell as usize - 1].as_array().unwrap();
            assert_eq!(listed.iter().map(|cell| cell.as_u64().unwrap()).collect::<BTreeSet<_>>(), touching, "{offset}");

            window.gesture("click", &row_col_to_cell(row, col + cell as u16 % 2));
            let name = row_col_to_cell((cell as u32 - 1) / 3, (cell as u16 - 1) % 3);
            assert_has(&window.words(), &format!("Last move: {name}"));
        }
    }
}

#[test]
fn marks_count_in_either_half_and_are_named_by_the_labels() {
    let desk = Desk::with("hex", "size=4");
    assert_eq!(joined(&desk.mark("G4=x").on("advance")["moves"]), "B2");
    assert_eq!(joined(&desk.mark("K5=x").on("advance")["moves"]), "B2 C3");
    desk.book().paint("G6", "E11D48");
    assert_eq!(joined(&desk.on("advance")["moves"]), "B2 C3 A4");
    assert_has(&desk.mark("H4=x").refuses_on("advance", "illegal_move"), "B2 cannot be played: the cell is taken");
}

#[test]
fn a_mark_on_a_label_or_in_a_bare_corner_is_refused() {
    for stray in ["D2", "C6", "P3"] {
        let desk = Desk::with("hex", "size=4");
        assert_has(&desk.mark(&format!("{stray}=x")).refuses_on("advance", "stray_mark"), stray);
    }
}

#[test]
fn a_note_in_a_bare_corner_stays() {
    let desk = Desk::with("hex", "size=9");
    desk.on("move I1 A9");
    desk.mark("E10=remember").on("move E5");
    let mut window = Window::on(&desk, FILE);
    assert_eq!(window.command("restart")["played"], true);
    assert_eq!([window.text("E10"), &desk.book().cell("E10").text], ["remember"; 2]);
}

#[test]
fn show_slants_the_rows() {
    let desk = Desk::with("hex", "size=3");
    let shown = desk.says("move game.xlsx B2");
    let lines: Vec<&str> = shown.lines().take(4).map(str::trim_end).collect();
    assert_eq!(lines, ["      A   B   C", "  1   .   .   .", "    2   .   R   .", "      3   .   .   ."]);
}

#[test]
fn hex_is_won_along_the_short_diagonal_but_not_the_long_one() {
    let desk = Desk::with("hex", "size=3");
    assert_eq!(desk.on("move A1 B1 B2 C2 C3")["status"], "playing");
    desk.start("hex", "size=3");
    assert_eq!(desk.on("move C1 A1 B2 B1 A3")["winner"], "red");
    desk.start("hex", "size=3");
    assert_eq!(desk.on("move A1 C1 B1 B2 C3 A3")["winner"], "blue");
}

#[test]
fn the_swap_is_offered_once_and_reflects_the_stone() {
    let desk = Desk::with("hex", "size=3 swap=true");
    desk.refuses_on("move swap", "illegal_move");
    let swapped = desk.on("move C1 swap");
    assert_eq!([joined(&swapped["board"]), swapped["to_move"].as_str().unwrap().into()], ["... ... B..", "red"]);
    desk.refuses_on("move swap", "illegal_move");
    desk.start("hex", "size=3");
    desk.on("move C1");
    desk.refuses_on("move swap", "illegal_move");
}
