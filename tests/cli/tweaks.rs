//! Scripts that extend a game, and whole copies: what they change, and whose advice and records they get.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Desk, assert_has, joined, over, project};

/// With the user's script `name`, which must be of five lines at most.
fn with_tweak(name: &str, script: &str) -> Desk {
    assert!(script.lines().count() <= 5 && script.lines().all(|line| line.len() <= 120), "{script}");
    let desk = Desk::empty();
    desk.script(name, script);
    desk
}

/// With a whole copy of a game of release 0.1.0, in which one text is replaced.
fn with_released(game: &str, old: &str, new: &str) -> Desk {
    let script = fs::read_to_string(project(&format!("tests/fixtures/scripts-0.1.0/{game}.lua"))).unwrap();
    assert_has(&script, old);
    let desk = Desk::empty();
    desk.script(game, &script.replace(old, new));
    desk
}

fn solution(desk: &Desk) -> Value {
    desk.on("solve")["solution"].take()
}

#[test]
fn recolouring_takes_one_line_and_keeps_the_solver() {
    let script = "return { api = 1, extends = 'blue-blocks', styles = { orange = { fill = '123456' } } }";
    for name in ["blue-blocks", "navy"] {
        let desk = with_tweak(name, script);
        assert_eq!(desk.start(name, "level=5")["board"][0], "ooooo");
        assert_eq!(desk.book().cell("C3").fill, "123456");
        let solution = solution(&desk);
        assert_eq!((&solution["value"], &solution["exact"]), (&json!(15), &json!(true)));
    }
}

#[test]
fn changing_a_rule_takes_one_line() {
    let desk = with_tweak("gomoku", "return { api = 1, extends = 'gomoku', rules = { length = 3 } }");
    desk.start("gomoku", "");
    assert_eq!(desk.on("move A1 A2 B1 B2 C1")["winner"], "black");
    // A list replaces the one below, though that one is longer.
    desk.script("row", "return { api = 1, extends = 'blue-blocks', rules = { pattern = { 'xxx' }, level = 3 } }");
    desk.start("row", "");
    assert_eq!(joined(&desk.on("move B2")["board"]), "ooo bbb ooo");
    assert_eq!(solution(&desk)["value"], 2);
}

#[test]
fn banning_a_move_takes_five_lines_and_binds_the_computer() {
    let ban = "function game.ban(state, rules, move)\n  return move > state.cols and 'only the top row is open'\nend";
    let desk = with_tweak("gomoku", &over("gomoku", ban));
    desk.start("gomoku", "opponent=computer strength=3");
    assert_has(&desk.refuses_on("move H8", "illegal_move"), "only the top row is open");
    let moves = joined(&desk.on("move A1")["moves"]) + " " + desk.on("hint")["hint"]["move"].as_str().unwrap();
    assert!(moves.split(' ').all(|cell| cell.len() == 2 && cell.ends_with('1')), "{moves}");
    assert_has(&desk.refuses_on("move A1", "illegal_move"), "taken");

    desk.script("2048", &over("2048", "function game.ban(_, _, move) return move == 'up' end"));
    desk.start("2048", "--seed=1");
    assert_has(&desk.refuses_on("move up", "illegal_move"), "bans it");
}

#[test]
fn a_side_whose_moves_are_all_banned_passes_and_the_game_still_ends() {
    let desk = with_tweak("gomoku", &over("gomoku", "function game.ban(state) return state.to_move == 'white' end"));
    desk.start("gomoku", "size=5");
    assert_eq!(joined(&desk.on("move A1 B1")["moves"]), "A1 pass B1 pass");

    desk.script("othello", &over("othello", "function game.ban(state) return state.count > 0 end"));
    desk.start("othello", "start=standard");
    assert_eq!(desk.on("move G6")["winner"], "black");

    for (game, options) in
        [("othello", "--set size=4"), ("connect-four", ""), ("minesweeper", ""), ("color-junction", "")]
    {
        desk.script(game, &over(game, "function game.ban(_, _, move) return move == 1 or move == 4 end"));
        desk.says(&format!("script check {game} --games 2 {options}"));
    }
}

#[test]
fn layers_stack_and_each_function_can_call_the_one_below() {
    let adds = |word: &str| {
        format!(
            "function game.view(...) local view = base.view(...) view.status = (view.status or '') .. '{word}' return view end"
        )
    };
    let desk = with_tweak("gomoku", &over("gomoku", &adds("one ")));
    desk.script("middle", &over("gomoku", &adds("two ")));
    desk.script(
        "top",
        &over("middle", &format!("{}\nfunction game.moves(s) return {{ #base.moves(s) }} end", adds("three"))),
    );
    desk.start("top", "size=5");
    assert_has(&desk.book().words(), "one two three");
    desk.refuses_on("move A1", "illegal_move");
    desk.on("move E5");
}

#[test]
fn the_game_below_calls_the_new_functions_and_false_removes() {
    let desk =
        with_tweak("othello", &over("othello", "function game.moves(state) return { base.moves(state)[1] } end"));
    desk.start("othello", "");
    let stars = desk.book().cell("F4").text + &desk.book().cell("G5").text + &desk.book().cell("D6").text;
    assert_eq!(stars, "☆");
    desk.script("plain", "return { api = 1, extends = 'color-junction', styles = { color0 = { text = false } } }");
    desk.start("plain", "grid=00/11");
    assert_eq!((desk.book().cell("A1").text, desk.book().cell("A2").text), (String::new(), "G".into()));
}

#[test]
fn mistakes_in_a_layer_are_named() {
    for (script, said) in [
        (
            "return { api = 1,\n extends = 'gomuko' }",
            "mine.lua:2: extends: unknown game 'gomuko'; did you mean 'gomoku'?",
        ),
        ("return { api = 1, extend = 'gomoku' }", "did you mean 'extends'?"),
        ("return { api = 1, extends = {} }", "mine.lua:1: extends:"),
        ("return { extends = 'gomoku' }", "add api = 1"),
        ("return { api = 1, extends = 'mine' }", "circle"),
        ("return { api = 1, extends = 'gomoku', rules = { lenght = 4 } }", "did you mean 'length'?"),
        ("return { api = 1, extends = 'gomoku', rules = { in_a_row = 4 } }", "unknown rule 'in_a_row'"),
        ("return { api = 1, extends = 'gomoku', rules = { size = 400 } }", "rules.size: expected a whole number from"),
        ("return { api = 1, extends = 'gomoku', styles = { balck = {} } }", "did you mean 'black'?"),
        ("return { api = 1, extends = 'gomoku', ban = { 'H8' } }", "ban: expected a function"),
        ("return { api = 1, extends = 'gomoku', view = base.view }", "mine.lua:1: base can be used only inside"),
        ("return { api = 1, extends = 'gomoku',\n view = function() base.view({}) end }", "mine.lua:2: "),
        ("return { api = 1, extends = 'gomoku', view = function() while true do end end }", "endless loop"),
    ] {
        assert_has(&with_tweak("mine", script).refuses("new mine", "script"), said);
    }
}

#[test]
fn the_script_that_edit_writes_changes_nothing_and_its_examples_work() {
    let desk = Desk::empty();
    for game in desk.json("list")["games"].as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()) {
        let options = desk.json(&format!("list {game}"))["options"].take();
        let board = desk.start(game, "--seed=1")["board"].take();
        let path = desk.says(&format!("script edit {game}"));
        let script = fs::read_to_string(path.trim()).unwrap();
        assert!(script.contains("  styles = {") && script.lines().count() < 100, "{script}");
        assert_eq!(desk.json(&format!("list {game}"))["options"], options);
        assert_eq!(desk.start(game, "--seed=1")["board"], board);

        let is_code = |line: &str| line.starts_with("-- function") || line.starts_with("--   ") || line == "-- end";
        let lines = script.lines().map(|line| if is_code(line) { &line[3..] } else { line });
        fs::write(path.trim(), lines.collect::<Vec<_>>().join("\n")).unwrap();
        desk.start(game, "--seed=1");
        desk.on("auto --player random --moves 1");
        // In Battleship the computer replies unless told otherwise.
        assert_has(&desk.book().words(), if game == "battleship" { "Moves made: 2" } else { "Moves made: 1" });
    }
}

#[test]
fn the_whole_source_can_be_read_or_copied() {
    let desk = Desk::empty();
    let source = desk.says("script show minesweeper");
    assert!(source.contains("function game.advise") && source.contains("Сапёр"));
    assert_eq!(fs::read_to_string(desk.says("script edit minesweeper --whole").trim()).unwrap(), source);
    desk.says("script edit gomoku");
    desk.refuses("script edit gomoku --whole", "file_exists");
}

#[test]
fn themes_and_languages_of_the_game_below_apply() {
    let desk = with_tweak("mine", "return { api = 1, extends = 'gomoku' }");
    desk.write(
        "home/languages/de.lua",
        "return { games = { gomoku = { title = 'Fünf', goal = 'Ziel' }, mine = { goal = 'Meins' } } }",
    );
    desk.start("mine", "--theme=dark --lang=de");
    assert_eq!(desk.book().cell("A1").fill, "7D6A4A");
    let words = desk.book().words();
    assert!(words.contains("Fünf") && words.contains("Meins") && !words.contains("Ziel"), "{words}");
}

#[test]
fn an_edited_copy_that_plays_the_same_still_gets_the_solvers_moves() {
    for (old, new) in [
        ("FE8000", "123456"),
        ("is_cleared", "is_done"),
        ("state.clicks + 1", "state.clicks + 2"),
        (r#"cellplay.find(state.cells, ".")"#, "cellplay.shuffle(cellplay.find(state.cells, '%d'))"),
    ] {
        let desk = with_released("blue-blocks", old, new);
        desk.start("blue-blocks", "level=5");
        let solution = solution(&desk);
        assert_eq!((&solution["value"], &solution["exact"]), (&json!(15), &json!(false)), "{new}");
    }
    let desk = Desk::empty();
    desk.script("gomoku", &desk.says("script show gomoku").replace("state.winner", "state.victor"));
    desk.start("gomoku", "transcript=h8a1h9a3h10a5");
    let hint = desk.on("hint")["hint"].take();
    assert!(hint["move"] == "H7" || hint["move"] == "H11", "{hint}");
}

#[test]
fn no_line_is_called_exact_that_does_not_hold_in_the_script() {
    let diagonal = "local click = cellplay.engines.blue_blocks.click
        cellplay.engines.blue_blocks.click = function(state, _, cell)
          return click(state, { pattern = { 'x.x', '.x.', 'x.x' }, wrap = false, colors = 2 }, cell)
        end";
    for code in [
        diagonal,
        "function game.ban(_, _, cell) return cell == 1 end",
        // Only a game that is played well gets this far.
        "function game.apply(s, r, cell) if cellplay.count(s.cells, '0') > 5 then return base.apply(s, r, cell) end end",
        "function game.solve() return { line = { 1, 2 }, exact = true } end",
        "function game.solve() return { line = { 1, 'jump' }, exact = true } end",
    ] {
        let desk = Desk::empty();
        desk.script("mine", &over("blue-blocks", code)).start("mine", "level=3");
        let solution = solution(&desk);
        let line = joined(&solution["line"]);
        let is_cleared = !line.is_empty() && desk.on(&format!("move {line}"))["level"] == 4;
        assert!(is_cleared || line.is_empty() || solution["exact"] == false, "{code}: {solution}");
    }
}

#[test]
fn the_opponent_plays_by_a_changed_goal() {
    // Whoever makes five loses.
    let code =
        "function game.status(state) local word, side = base.status(state) return word, side and state.to_move end";
    let desk = Desk::empty();
    desk.script("gomoku", &over("gomoku", code));
    let game = desk.start("gomoku", "size=7 transcript=a1a7b1c7c1e7d1g7 opponent=computer side=white strength=4");
    assert_eq!(game["status"], "playing", "{game}");
}

#[test]
fn a_solver_that_is_told_the_new_rules_still_fits() {
    let code = "local engine = cellplay.engines.blue_blocks
        local function across(call)
          return function(state, _, cell) return call(state, { pattern = { 'xxx' }, wrap = false, colors = 2 }, cell) end
        end
        engine.click, engine.solve = across(engine.click), across(engine.solve)";
    let desk = Desk::empty();
    desk.script("mine", &over("blue-blocks", code)).start("mine", "level=9");
    let solution = solution(&desk);
    assert_eq!((&solution["value"], &solution["exact"]), (&json!(27), &json!(false)));
}

#[test]
fn only_wins_by_the_built_in_logic_enter_its_records() {
    let is_built_ins = |desk: &Desk| desk.json("records")["records"][0]["rules"].get("script").is_none();
    let win = |desk: Desk| {
        desk.start("gomoku", "");
        assert_eq!(desk.on("move A1 A2 B1 B2 C1 C2 D1 D2 E1")["winner"], "black");
        is_built_ins(&desk)
    };
    let recoloured_copy = Desk::empty();
    recoloured_copy.edit("gomoku", "F9CC9D", "123456");
    assert!(win(recoloured_copy));
    assert!(win(with_tweak(
        "gomoku",
        "return { api = 1, extends = 'gomoku', styles = { empty = { fill = '123456' } } }"
    )));
    assert!(!win(with_released("gomoku", "if #line > 0 then", "if #line > 1 then")));
    assert!(!win(with_tweak("gomoku", &over("gomoku", "game.players = { best = function() end }"))));

    // The script is gone before the last move.
    let desk = Desk::with("gomoku", "");
    desk.script("gomoku", &over("gomoku", "function game.ban(state) return state.to_move == 'white' end"));
    desk.on("move A1 B1 C1 D1");
    desk.says("script reset gomoku");
    assert_eq!(desk.on("move E1")["winner"], "black");
    assert!(!is_built_ins(&desk));
}

#[test]
fn a_change_of_logic_is_announced_and_one_of_colour_is_not() {
    const SAID: &str = "logic has changed";
    let desk = Desk::with("gomoku", "");
    desk.on("move A1");
    desk.edit("gomoku", "F9CC9D", "123456").on("move B1");
    assert!(!desk.book().words().contains(SAID));
    desk.edit("gomoku", "#line > 0", "#line > 5").on("move C1");
    assert_has(&desk.book().words(), SAID);
    desk.edit("gomoku", "123456", "654321").on("move D1");
    assert!(!desk.book().words().contains(SAID));
}

#[test]
fn a_panel_of_any_length_leaves_a_game_that_plays_on() {
    for field in ["help", "facts"] {
        let code = format!(
            "function game.view(...) local v = base.view(...) v.{field} = cellplay.filled(40000, 'line') return v end"
        );
        let desk = Desk::empty();
        desk.script("gomoku", &over("gomoku", &code)).start("gomoku", "");
        assert_eq!(joined(&desk.on("move A1")["moves"]), "A1");
        assert_has(&desk.book().words(), "…");
    }
}

#[test]
fn check_tries_clicks_and_every_kind_of_advice() {
    for code in [
        "game.gestures = { right_click = 'peek' } function game.mark(_, _, cell, action) return assert(action == 'main', 'no!') and cell end",
        "function game.advise(state) assert(cellplay.count(state.cells, 'B') < 3, 'no!') end",
        "function game.solve() error('no!') end",
        "function game.judge() error('no!') end",
        "game.players = { best = function() error('no!') end }",
        "game.players = { own = function() error('no!') end }",
    ] {
        let desk = Desk::empty();
        assert_has(
            &desk.script("mine", &over("gomoku", code)).refuses("script check mine --set size=6", "script"),
            "no!",
        );
    }
    for (code, said) in [
        ("function game.advise() return { move = 'jump' } end", "advise"),
        ("function game.solve() return { line = { 1, 1 } } end", "solve"),
    ] {
        let desk = Desk::empty();
        assert_has(
            &desk.script("mine", &over("gomoku", code)).refuses("script check mine --set size=6", "script"),
            said,
        );
    }
    let desk = with_tweak("mine", &over("gomoku", "function game.mark() end"));
    assert_has(&desk.says("script check mine --set size=6 --games 1"), "None of the clicks played a move");
}

#[test]
fn the_whole_source_of_every_game_runs_under_another_name() {
    let desk = Desk::empty();
    for game in crate::support::GAMES {
        let board = desk.start(game, "--seed=1")["board"].take();
        desk.script("copy", &desk.says(&format!("script show {game}")));
        assert_eq!(desk.start("copy", "--seed=1")["board"], board, "{game}");
    }
}
