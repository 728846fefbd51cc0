//! What players type, paint and shift.

use crate::sheet::BOARD;
use crate::support::{Desk, assert_has, joined};

fn played(desk: &Desk) -> String {
    joined(&desk.on("advance")["moves"])
}

fn field() -> Desk {
    Desk::with("minesweeper", "mines_at=C5,D6,L14 chord=true")
}

#[test]
fn any_short_entry_is_a_mark() {
    let phonetic = r#"t="inlineStr"><is><t>罰</t><rPh sb="0" eb="1"><t>バツバツバツバツバツバツバツ</t></rPh></is>"#;
    let rich = r#"t="inlineStr"><is><r><rPr><b/></rPr><t>x</t></r><r><t>!</t></r></is>"#;
    for content in [phonetic, rich, "><v>0</v>", r#"t="b"><v>1</v>"#, r##"t="e"><f>x</f><v>#NAME?</v>"##] {
        let desk = Desk::with("gomoku", "");
        desk.book().put(BOARD, "H8", content);
        assert_eq!(played(&desk), "H8", "{content}");
    }
    for typed in ["x", " ｘ ", "ж", "✓", "●"] {
        let desk = Desk::with("gomoku", "");
        desk.book().type_in("H8", typed);
        desk.book().type_in("B2", " \u{3000}");
        assert_eq!(played(&desk), "H8", "{typed}");
    }
}

#[test]
fn a_mark_may_follow_a_star_and_erasing_one_means_nothing() {
    assert_eq!(played(Desk::with("othello", "").mark("F4=☆x G5=")), "F4");
}

#[test]
fn paint_is_a_mark_except_in_minesweeper() {
    let desk = Desk::with("gomoku", "");
    desk.book().paint("A1", "FACC9C");
    desk.book().paint("H8", "FFFF00");
    assert_eq!(played(&desk), "H8");
    let desk = field();
    desk.book().paint("E7", "FFFF00");
    assert_has(&desk.refuses_on("advance", "unclear_mark"), "E7");
}

#[test]
fn minesweeper_knows_its_letters_and_refuses_others() {
    for (typed, meant) in [("X", "D5"), ("ч", "D5"), ("о", "D5"), ("Ｆ", "flag:D5"), ("А", "flag:D5")] {
        assert_eq!(played(field().mark(&format!("D5={typed}"))), meant);
    }
    for typed in ["m", "1", "?", "xx"] {
        assert_has(&field().mark(&format!("C6=x D5={typed}")).refuses_on("advance", "unclear_mark"), "D5");
    }
    for unflag in ["", "u", "Fu"] {
        let desk = field();
        desk.on("move flag:D5");
        assert_eq!(played(desk.mark(&format!("D5={unflag}"))), "flag:D5 flag:D5");
    }
}

#[test]
fn flags_go_first_and_may_allow_a_chord_in_the_same_turn() {
    let desk = field();
    desk.on("move E5");
    assert_has(&desk.mark("E5=1x").refuses_on("advance", "illegal_move"), "E5");
    assert_eq!(played(desk.mark("D6=f")), "E5 flag:D6 E5");
    assert_eq!(desk.on("undo")["turn"], 1);
}

#[test]
fn a_cell_that_an_earlier_mark_opened_is_skipped() {
    assert_eq!(played(field().mark("J5=x E6=x C6=x")), "J5 C6");
}

#[test]
fn one_illegal_mark_stops_them_all() {
    let desk = field();
    desk.on("move flag:L14");
    assert_has(&desk.mark("D5=x L14=x").refuses_on("advance", "illegal_move"), "L14");
}

#[test]
fn marks_after_the_end_of_a_level_are_reported() {
    let desk = Desk::with("blue-blocks", "level=2");
    desk.on("move A2 B1 B2");
    assert_eq!(played(desk.mark("A1=x B2=x")), "A2 B1 B2 A1");
    assert_has(&desk.book().words(), "had ended: B2");
}

#[test]
fn one_group_is_one_move_and_two_are_too_many() {
    assert_eq!(played(Desk::with("color-junction", "grid=001/211").mark("A1=x B1=x")), "A1");
    assert_has(
        &Desk::with("color-junction", "grid=001/211").mark("A1=x C1=x").refuses_on("advance", "too_many_marks"),
        "A1, C1",
    );
}

#[test]
fn any_quarter_of_a_crossing_plays_it() {
    for cells in ["P16=x", "Q17=x", "P17=x Q16=o"] {
        assert_eq!(played(Desk::with("gomoku", "look=lines").mark(cells)), "H8");
    }
}

#[test]
fn a_hint_on_the_board_is_no_mark() {
    let desk = field();
    desk.on("move D5");
    desk.on("hint");
    desk.refuses_on("advance", "no_mark");
    let typed = format!("C6={}x", desk.book().cell("C6").text);
    assert_eq!(played(desk.mark(&typed).mark("E5=")), "D5 C6");
}

#[test]
fn marks_that_miss_the_board_are_named() {
    assert_has(&field().mark("B7=x D5=x").refuses_on("advance", "stray_mark"), "B7");
    assert_has(&field().mark("D20=x").refuses_on("advance", "no_mark"), "D20");
    assert_has(&Desk::with("gomoku", "").mark("H8=think-about-this-later").refuses_on("advance", "unclear_mark"), "H8");
    let desk = Desk::with("gomoku", "");
    desk.on("move A1 B1");
    desk.book().type_on(&desk.book().sheet_part(1), "H8", "x");
    assert_has(&desk.refuses_on("advance", "stray_mark"), "Turn 1!H8");
}

#[test]
fn inserted_rows_and_columns_are_followed() {
    let desk = Desk::with("gomoku", "");
    desk.book().rearrange(|row, col| Some((row + 2 + u32::from(row > 4), col + 1)));
    assert_eq!(played(desk.mark("I11=x")), "H8");
    assert_eq!(desk.book().cell("I11").text, "●");
    assert_has(&desk.book().words(), "Last move: I11");
    desk.book().rearrange(|row, col| Some((row + u32::from(row > 4), col)));
    assert_has(&desk.mark("C6=x").refuses_on("advance", "stray_mark"), "C6");
}

#[test]
fn a_missed_board_is_named_where_it_now_lies() {
    let desk = Desk::with("gomoku", "");
    desk.book().rearrange(|row, col| Some((row + 1, col + 2)));
    assert_has(&desk.mark("C1=x").refuses_on("advance", "stray_mark"), "C1 is just outside the board, C2:Q16");
}

#[test]
fn deleted_rows_shifted_cells_and_dragged_stones_are_refused() {
    type Shift = fn(u32, u16) -> Option<(u32, u16)>;
    let moves: [Shift; 3] = [
        |row, col| (row != 2).then(|| (row - u32::from(row > 2), col)),
        |row, col| Some((row, col + u16::from(row == 7))),
        |row, col| Some((row + u32::from(col == 7), col)),
    ];
    for shift in moves {
        let desk = Desk::with("gomoku", "");
        desk.mark("H8=x").book().rearrange(shift);
        desk.refuses_on("advance", "board_moved");
        assert_eq!(desk.on("redraw --discard-marks")["turn"], 0);
    }
    let desk = Desk::with("gomoku", "transcript=h8");
    assert_has(&desk.mark("H8= H9=●").refuses_on("advance", "board_moved"), "H9");
}

#[test]
fn a_renamed_sheet_and_a_far_value_change_nothing() {
    let desk = Desk::with("gomoku", "");
    desk.book().change("xl/workbook.xml", |xml| xml.replace("Board", "Лист1"));
    desk.book().change("xl/sharedStrings.xml", |xml| xml.replace("§row", " §ROW"));
    assert_eq!(played(desk.mark("H8=x XFD1048576=oops")), "H8");
}

#[test]
fn pending_marks_stop_other_commands() {
    let desk = Desk::with("gomoku", "transcript=a1");
    desk.mark("H8=x");
    for line in ["move B2", "undo", "restart", "redraw", "hint", "auto"] {
        assert_has(&desk.refuses_on(line, "pending_marks"), "H8");
    }
    assert_eq!(joined(&desk.on("move B2 --discard-marks")["moves"]), "A1 B2");
}

#[test]
fn dragged_cells_are_no_marks() {
    for (game, options, before, (from, to)) in [
        ("minesweeper", "mines_at=C9,L14", "move flag:C5", ((4, 2), (5, 2))),
        ("color-junction", "grid=011/200", "redraw", ((0, 1), (1, 1))),
        ("blue-blocks", "level=5", "move C3", ((2, 1), (1, 1))),
    ] {
        let desk = Desk::with(game, options);
        desk.on(before);
        desk.book()
            .rearrange(|row, col| if (row, col) == from { Some(to) } else { Some((row, col)).filter(|at| *at != to) });
        desk.refuses_on("advance", "board_moved");
    }
}

#[test]
fn a_space_over_a_flag_means_nothing() {
    let desk = field();
    desk.on("move flag:D5");
    desk.book().put(BOARD, "D5", r#"t="inlineStr"><is><t> </t></is>"#);
    desk.refuses_on("advance", "no_mark");
}
