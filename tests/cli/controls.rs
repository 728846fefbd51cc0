//! The buttons and settings beside a board, the start sheet, and the clock.

use std::fs;

use rust_xlsxwriter::utility::row_col_to_cell;
use serde_json::{Value, json};

use crate::sheet::Book;
use crate::support::{Desk, FILE, assert_has, joined};
use crate::window::{Grid, Server, Window};

/// The cell that shows this text, or with `beside` the one right of it.
#[track_caller]
pub fn find(grid: &Grid, text: &str, beside: bool) -> String {
    let found = grid.texts.iter().find(|(_, shown)| *shown == text).unwrap_or_else(|| panic!("no {text} in {grid:?}"));
    row_col_to_cell(found.0.0, found.0.1 + u16::from(beside))
}

#[track_caller]
pub fn press(window: &mut Window, caption: &str) -> Value {
    window.gesture("click", &find(&window.board, caption, false))
}

#[track_caller]
pub fn choose(window: &mut Window, label: &str, value: &str) -> Value {
    window.type_in(&format!("{}={value}", find(&window.board, label, true)))
}

fn opened(desk: &Desk, reply: &Value) -> Window {
    Window::on(desk, reply["open"].as_str().unwrap_or_else(|| panic!("{reply}")))
}

fn start_sheet(desk: &Desk) -> Window {
    opened(desk, &Server::at(desk).send(br#"{"version":1,"op":"start"}"#))
}

#[test]
fn buttons_play_by_a_click_and_by_a_mark() {
    let desk = Desk::with("gomoku", "");
    desk.on("move H8 H9");
    let mut window = Window::on(&desk, FILE);
    assert_eq!(press(&mut window, "Undo")["game"]["turn"], 1);
    assert_eq!(press(&mut window, "Redo")["game"]["turn"], 2);
    let undo = find(&window.board, "Undo", false);
    assert_eq!(window.gesture("right_click", &undo)["played"], false);

    assert_eq!(desk.mark(&format!("{undo}=x")).on("advance")["turn"], 1);
    assert_eq!(desk.book().cell(&undo).text, "Undo");
    desk.mark(&format!("{undo}=x A1=x")).refuses_on("advance", "pending_marks");
}

#[test]
fn the_originals_button_is_there_in_russian() {
    let desk = Desk::with("minesweeper", "--lang=ru mines_at=C5,E5");
    desk.on("move D5");
    assert_eq!(press(&mut Window::on(&desk, FILE), "Новая игра")["game"]["turn"], 0);
}

#[test]
fn settings_are_drop_down_cells_that_change_the_game() {
    let desk = Desk::with("othello", "");
    assert_has(&desk.book().part(crate::sheet::BOARD), "A person,Computer");
    let mut window = Window::on(&desk, FILE);
    let reply = choose(&mut window, "Opponent", "Computer");
    let lists = reply["paint"]["lists"]["add"].as_array().unwrap();
    assert!(lists.iter().any(|list| list["choices"][9] == "10"), "{lists:?}");
    choose(&mut window, "Strength", "1");
    choose(&mut window, "Strength", "10");
    assert_has(&window.words(), "strength: 10.");
    assert_eq!(choose(&mut window, "Strength", "11")["refusal"]["code"], "bad_option");
    assert_eq!(window.text(&find(&window.board, "Strength", true)), "10");
    choose(&mut window, "Strength", "2");
    assert_eq!(choose(&mut window, "Your side", "White")["game"]["turn"], 1);
    choose(&mut window, "Language", "日本語");
    assert_has(&window.words(), "オセロ");
}

#[test]
fn a_rule_begins_a_new_game_and_keeps_the_old_one() {
    let desk = Desk::with("minesweeper", "rows=5 mines_at=C5,E5");
    desk.on("move D5");
    let grid = Grid::of(&desk.book(), 0);
    desk.mark(&format!("{}=Expert {}=dark", find(&grid, "Preset", true), find(&grid, "Theme", true)));
    let report = desk.on("advance");
    assert_eq!((&report["turn"], report["board"].as_array().unwrap().len()), (&json!(0), 16));
    assert_eq!(desk.book().cell("C5").fill, "4A5466");
    assert_eq!(desk.json("games")["games"].as_array().unwrap().len(), 2);
}

#[test]
fn the_start_sheet_starts_and_resumes_games_with_the_last_choices() {
    let desk = Desk::empty();
    desk.says("script new mine");
    desk.write("home/scripts/broken.lua", "return 1");
    let mut start = start_sheet(&desk);
    assert_has(&Book(desk.path("home/cellplay.xlsx")).part("xl/worksheets/sheet1.xml"), r#"showRowColHeaders="0""#);
    for text in ["Blue Blocks", "Gomoku", "mine", "Fill a row", "Its script has an error."] {
        assert_has(&start.words(), text);
    }
    let first = press(&mut start, "Minesweeper");
    assert_eq!(press(&mut start, "Minesweeper")["open"], first["open"], "an unplayed game is used again");
    let mut game = opened(&desk, &first);
    choose(&mut game, "Preset", "Beginner");
    choose(&mut game, "Theme", "Dark");

    let second = press(&mut start, "Minesweeper");
    let file = second["open"].as_str().unwrap();
    assert_eq!(opened(&desk, &second).ask(json!({ "op": "describe" }))["game"]["board"], "C5:K13");
    assert_eq!(Book(file.into()).cell("C5").fill, "4A5466");
    assert_eq!(desk.json("new minesweeper")["board"].as_array().unwrap().len(), 10, "new is still the original");

    assert!(desk.command().args(["move", file, "C5"]).output().unwrap().status.success());
    start.ask(json!({}));
    let caption = start.board.texts.values().find(|text| text.starts_with("Minesweeper · Turn 1")).unwrap().clone();
    assert_eq!(press(&mut start, &caption)["open"], file);
    press(&mut start, "Русский");
    assert_has(&start.words(), "Сапёр");
}

#[test]
fn buttons_open_the_review_the_records_and_the_start_sheet() {
    let desk = Desk::with("blue-blocks", "level=2");
    desk.on("move A1 A2 B1 B2");
    let mut window = Window::on(&desk, FILE);
    for (caption, shown) in [("Review", "Mistakes: 0"), ("Records", "Cells clicked: 4"), ("All games", "Othello")] {
        let reply = press(&mut window, caption);
        assert_has(&Book(reply["open"].as_str().unwrap().into()).words(), shown);
    }
    desk.refuses("show home/cellplay.xlsx", "nothing_to_do");
    press(&mut window, "Edit rules");
    assert_has(&fs::read_to_string(desk.path("home/scripts/blue-blocks.lua")).unwrap(), "FE8000");
}

#[test]
fn changed_rules_are_adopted_by_a_button() {
    let desk = Desk::with("gomoku", "size=9");
    desk.edit("gomoku", "length = 5", "length = 2");
    let mut window = Window::on(&desk, FILE);
    window.gesture("click", "A1");
    window.gesture("click", "I9");
    press(&mut window, "Use the new rules");
    window.gesture("click", "A2");
    assert_has(&window.words(), "Black wins!");
}

#[test]
fn the_clock_runs_from_the_first_move_and_gives_a_best_time() {
    let desk = Desk::with("minesweeper", "mines_at=C5,E5");
    let mut window = Window::on(&desk, FILE);
    let mut flag =
        |at: &str, elapsed: u64| window.ask(json!({ "gesture": "right_click", "at": at, "elapsed": elapsed }));
    assert_eq!(flag("L14", 9000)["game"]["clock"], 0);
    assert_eq!(flag("L14", 1500)["game"]["clock"], 1500);
    flag("C5", 60_000);
    assert_eq!(flag("E5", 1000)["game"]["clock"], Value::Null);
    assert_has(&window.words(), "Time: 1:02.5");
    assert_has(&window.words(), "Best time: 1:02.5");
    assert_has(&desk.says("records"), "best time: 1:02.5");

    desk.start("minesweeper", "mines_at=C5,E5");
    desk.on("move flag:C5 flag:E5");
    assert_eq!(desk.json("records")["records"][0]["best_time"], 62_500, "a game by commands has no time");
}

#[test]
fn the_presets_open_by_a_single_click_and_end_in_flags() {
    let desk = Desk::with("minesweeper", "preset=beginner mines_at=C5,E5");
    let mut window = Window::on(&desk, FILE);
    assert_eq!(window.gesture("click", "D5")["played"], true);
    assert_eq!(window.gesture("click", "D5")["refusal"], Value::Null);
    desk.on("move flag:C5 flag:K13 E5 -o lost.xlsx");
    let lost = desk.json("show lost.xlsx");
    assert_eq!((&lost["board"][0], &lost["board"][8]), (&json!("F#X######"), &json!("########W")));
    assert_has(&joined(&desk.on("move K13 D5")["board"]), "F2F1");
}

#[test]
fn color_junction_can_show_a_group_and_its_points_first() {
    let desk = Desk::with("color-junction", "grid=0000/0112/1122");
    let mut window = Window::on(&desk, FILE);
    choose(&mut window, "Preview", "Yes");
    assert_eq!(window.gesture("click", "D3")["game"]["turn"], 0);
    assert_eq!(window.gesture("click", "A1")["game"]["turn"], 0, "another group is shown in its place");
    assert_has(&window.words(), "Blocks: 5. Points: 9.");
    assert_eq!(window.board.texts.values().filter(|text| *text == "×").count(), 5);
    assert_eq!(window.gesture("click", "C1")["game"]["turn"], 1);
    assert_eq!(window.type_in("A3=x")["game"]["turn"], 2, "a mark needs no second one");
}

#[test]
fn minesweeper_has_a_custom_size_until_a_preset_is_chosen() {
    let desk = Desk::empty();
    let mut start = start_sheet(&desk);
    let mut game = opened(&desk, &press(&mut start, "Minesweeper"));
    assert_eq!(choose(&mut game, "Rows", "7")["game"]["board"], "C5:L11");
    assert_eq!(game.text(&find(&game.board, "Preset", true)), "Custom");
    assert_has(choose(&mut game, "Mines", "70")["refusal"]["message"].as_str().unwrap(), "room for 69");
    choose(&mut game, "No guessing", "Yes");
    assert_eq!(choose(&mut game, "Preset", "Beginner")["game"]["board"], "C5:K13");

    let next = press(&mut start, "Minesweeper");
    let mut next = opened(&desk, &next);
    assert_eq!(next.ask(json!({ "op": "describe" }))["game"]["board"], "C5:K13");
    assert_eq!(next.text(&find(&next.board, "No guessing", true)), "Yes");
}

#[test]
fn sudoku_has_a_size_a_difficulty_and_a_clock() {
    let desk = Desk::with("sudoku", "");
    assert_has(&desk.book().part(crate::sheet::BOARD), "\"4,6,9\"");
    let mut window = Window::on(&desk, FILE);
    assert_eq!(choose(&mut window, "Size", "6")["game"]["board"], "B2:G7");
    choose(&mut window, "Difficulty", "Hard");
    assert_has(&window.words(), "Technique needed: pairs or triples");
    assert_has(&window.words(), "0:00");
}

#[test]
fn sokoban_has_a_level_picker_and_a_click_leads_on_from_a_win() {
    let desk = Desk::with("sokoban", "");
    assert_has(&desk.book().part(crate::sheet::BOARD), ",29,30\"");
    desk.on("auto");
    let mut window = Window::on(&desk, FILE);
    window.gesture("click", "C3");
    assert_has(&window.words(), "Level 2 of 30");
    choose(&mut window, "Level", "30");
    assert_has(&window.words(), "Level 30 of 30");
}
