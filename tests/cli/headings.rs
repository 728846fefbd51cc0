//! When a sheet shows the spreadsheet program's row numbers and column letters.

use crate::support::{Desk, FILE};
use crate::window::Window;

fn shows_headings(desk: &Desk, sheet: usize) -> bool {
    let book = desk.book();
    !book.part(&book.sheet_part(sheet)).contains("showRowColHeaders=\"0\"")
}

#[test]
fn they_are_hidden_beside_labels_and_above_very_narrow_columns() {
    let cases = [
        ("gomoku", "", true),
        ("gomoku", "look=lines", false),
        ("hex", "", false),
        ("minesweeper", "preset=expert", true),
        ("minesweeper", "cols=45", false),
    ];
    for (game, options, are_shown) in cases {
        assert_eq!(shows_headings(&Desk::with(game, options), 0), are_shown, "{game} {options}");
    }
}

#[test]
fn they_follow_the_board_in_a_file_and_in_a_window() {
    let desk = Desk::with("gomoku", "");
    desk.on("redraw --set look=lines");
    desk.on("move H8");
    assert_eq!([shows_headings(&desk, 0), shows_headings(&desk, 1)], [false, false]);

    let mut window = Window::on(&desk, FILE);
    *window.board.texts.values_mut().find(|text| *text == "On crossings").unwrap() = "In squares".into();
    assert_eq!(window.ask(serde_json::json!({}))["paint"]["headings"], true);

    desk.on("redraw --set look=squares");
    assert!(shows_headings(&desk, 0));
}
