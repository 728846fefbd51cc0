//! Gomoku with Black's forbidden points.

use crate::support::{Desk, assert_has};

#[test]
fn a_forbidden_point_is_shown_and_refused_with_its_reason() {
    for (transcript, reason) in [
        ("f8a1g8a3h9a5h10a7", "two open threes"),
        ("e8d8f8a1g8a3h9a5h10a7h11h12", "two fours"),
        ("e8a1f8a3g8a5i8a7j8a9", "six or more"),
    ] {
        let desk = Desk::with("gomoku", &format!("renju=true transcript={transcript}"));
        assert_eq!(desk.book().cell("H8").text, "×");
        assert_has(&desk.refuses_on("move H8", "illegal_move"), reason);
        assert_has(&desk.mark("H8=x").refuses_on("advance", "illegal_move"), reason);
        assert_eq!(desk.on("move O15 H8 --discard-marks")["to_move"], "black", "White may play there");
    }
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    let desk = Desk::with("gomoku", "renju=true transcript=f8e5g8f6h9d4h10a1c3");
    let solution = &desk.on("solve")["solution"];
    assert_eq!((&solution["line"][0], &solution["value"], &solution["exact"]), (&"G7".into(), &1.into(), &true.into()));
    assert_eq!(desk.on("auto")["winner"], "white");
}

#[test]
fn freestyle_keeps_its_old_records() {
    let desk = Desk::with("gomoku", "");
    desk.on("move A1 B1 A2 B2 A3 B3 A4 B4 A5");
    assert!(desk.json("records")["records"][0]["rules"].get("renju").is_none());
    desk.start("gomoku", "renju=true");
    desk.on("move A1 B1 A2 B2 A3 B3 A4 B4 A5");
    assert_eq!(desk.json("records")["records"].as_array().unwrap().len(), 2);
}
