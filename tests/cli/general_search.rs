//! The general search and `train`, through the whole program.

use std::fs;

use crate::support::{Desk, assert_has, project};

#[test]
fn a_hint_shows_values_only_as_firmly_as_they_are_known() {
    let desk = Desk::with("hex", "size=6");
    let hint = desk.on("hint")["hint"].take();
    let values = hint["cells"].as_object().unwrap();
    assert!((1..36).contains(&values.len()), "{hint}");
    let best = values[hint["move"].as_str().unwrap()].as_i64().unwrap();
    for value in values.values().map(|value| value.as_i64().unwrap()) {
        assert!(value % 5 == 0 && value.abs() <= 90 && value <= best, "{hint}");
    }
}

#[test]
fn the_search_plans_on_what_a_throw_will_show() {
    // Looking at the coin before calling it always wins. A search that lumped both throws together would give that
    // even chances, and take the bet.
    let script = "return {
        api = 1,
        styles = { cell = {} },
        start = function() return { rows = 1, cols = 2 } end,
        moves = function(state) return state.coin and { 1, 2 } or { 'bet', 'throw' } end,
        apply = function(state, _, move)
            if move == 'throw' then state.coin = math.random(2)
            elseif move == 'bet' then state.result = math.random() < 0.7 and 'won' or 'lost'
            else state.result = move == state.coin and 'won' or 'lost' end
        end,
        status = function(state) return state.result or 'playing' end,
        view = function() return { cells = cellplay.filled(2, 'cell') } end,
    }";
    let desk = Desk::empty();
    desk.script("coin", script).start("coin", "");
    assert_eq!(desk.on("hint")["hint"]["move"], "throw");
}

#[test]
fn a_player_with_a_clock_plays_a_whole_game_on_one_tree() {
    let desk = Desk::with("hex", "size=4");
    assert_eq!(desk.on("auto --think 10")["status"], "won");
}

fn files_of_training(desk: &Desk) -> Vec<std::path::PathBuf> {
    fs::read_dir(desk.path("home/training")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_training_is_kept_in_the_home_and_goes_on() {
    let desk = Desk::with("hex", "size=4");
    let workbook = fs::read(desk.path("game.xlsx")).unwrap();
    let games = |line: &str| desk.json(&format!("train hex --set size=4 {line}"))["games"].as_u64().unwrap();
    let first = games("--think 1000 --threads 2");
    assert!(first > 0);
    assert_eq!(games("--think 0"), first);
    assert_has(&desk.says("train hex --set size=4 --think 0"), "Against its untrained self");
    assert_eq!(games("--think 0 --anew"), 0);
    assert_eq!(files_of_training(&desk).len(), 1);
    assert_eq!(fs::read(desk.path("game.xlsx")).unwrap(), workbook);
}

#[test]
fn a_damaged_training_stops_no_game_and_is_not_overwritten_unasked() {
    let desk = Desk::with("hex", "size=3");
    desk.json("train hex --set size=3 --think 0");
    let path = files_of_training(&desk).remove(0);
    let whole = fs::read(&path).unwrap();
    let header = String::from_utf8_lossy(&whole).lines().next().unwrap().to_owned() + "\n";
    let huge = header.replace("\"rows\":3", "\"rows\":99999999999");
    let misread = [header.replace("flat", "number").as_bytes(), &whole[header.len()..]].concat();
    for damaged in [&b""[..], header.as_bytes(), huge.as_bytes(), &misread] {
        fs::write(&path, damaged).unwrap();
        assert!(desk.on("hint")["hint"]["move"].is_string());
        assert_has(&desk.refuses("train hex --set size=3 --think 0", "damaged_file"), "--anew");
        assert_eq!(fs::read(&path).unwrap(), damaged);
    }
}

#[test]
fn a_training_of_version_1_goes_on() {
    let desk = Desk::empty();
    fs::create_dir_all(desk.path("home/training")).unwrap();
    for file in fs::read_dir(project("tests/fixtures/training-1")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), desk.path("home/training").join(file.file_name())).unwrap();
    }
    let report = desk.json("train connect-four --set rows=3 --set cols=4 --set length=3 --think 0");
    assert!(report["games"].as_u64().unwrap() > 1000, "{report}");
}

#[test]
fn there_is_nothing_to_practise_in_a_puzzle_or_on_too_large_a_board() {
    let desk = Desk::empty();
    assert_has(&desk.refuses("train sokoban", "nothing_to_do"), "This is a puzzle");
    assert_has(&desk.refuses("train color-junction --set rows=40 --set cols=40", "nothing_to_do"), "up to 1024 cells");
    for (game, has_button) in [("hex", true), ("2048", true), ("sokoban", false), ("othello", false)] {
        desk.start(game, "");
        assert_eq!(desk.book().words().contains("Practise"), has_button, "{game}");
    }
}
