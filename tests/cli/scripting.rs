//! Players' own scripts, themes and languages, and changes to them in mid-game.

use std::fs;

use crate::support::{Desk, assert_has, joined};

#[test]
fn edit_never_overwrites_and_reset_keeps_a_backup() {
    let desk = Desk::empty();
    desk.edit("othello", "size = 8", "size = 6");
    let path = desk.says("script edit othello");
    assert_has(&fs::read_to_string(path.trim()).unwrap(), "size = 6");
    assert!(desk.path("home/scripts/types/cellplay.lua").is_file());
    assert_eq!(desk.json("list")["games"][2]["user"], true);
    let backup = desk.json("script reset othello")["backup"].as_str().unwrap().to_owned();
    assert_has(&fs::read_to_string(backup).unwrap(), "size = 6");
    assert_eq!(desk.json("list")["games"][2]["user"], false);
    desk.refuses("script new othello", "file_exists");
    desk.refuses("script new ../x", "unknown_game");
}

#[test]
fn the_starter_is_a_whole_game_with_an_opponent() {
    let desk = Desk::empty();
    desk.says("script new mine");
    desk.says("script check mine");
    desk.start("mine", "opponent=computer strength=7");
    assert_eq!(desk.on("auto")["status"], "draw");
}

#[test]
fn check_gives_the_seed_and_moves_of_a_failure() {
    for (code, said) in [
        ("local apply = game.apply function game.apply(s, r, m) assert(m ~= 5, 'no!') apply(s, r, m) end", "no!"),
        (
            "local n, apply = 0, game.apply function game.apply(s, r, m) n = n + 1 s.n = n apply(s, r, m) end",
            "outside the state",
        ),
        ("function game.status() return 'playing' end", "lists no move"),
        ("function game.apply() end", "endless = true"),
    ] {
        let desk = Desk::empty();
        desk.says("script new mine");
        let message = desk.append("mine", code).refuses("script check mine", "script");
        assert_has(&message, said);
        assert_has(&message, "cellplay new mine --seed 1");
    }
    let desk = Desk::empty();
    desk.says("script new mine");
    desk.append("mine", "function game.view(s) return { cells = #game.moves(s) > 6 and s.cells } end");
    assert_has(&desk.refuses("script check mine", "script"), "cellplay move failure.xlsx ");
}

#[test]
fn mistakes_give_the_file_the_line_and_the_field() {
    for (old, new, said) in [
        (
            "api = 1",
            "api = 2",
            "gomoku.lua:5: api: the script is written for API version 2, and this cellplay has version 1",
        ),
        ("length = 5,", "lenght = 5,", "gomoku.lua:9: rules.lenght: unknown key 'lenght'; did you mean 'length'?"),
        ("empty = { fill", "empty = { fil", "gomoku.lua:16: styles.empty.fil: unknown key 'fil'; did you mean 'fill'?"),
        ("F9CC9D", "orange", "gomoku.lua:16: styles.empty.fill: 'orange' is not a colour"),
        ("overline = true", "overline = ", "gomoku.lua:10:"),
        ("function game.view", "function game.veiw", "did you mean 'view'?"),
        ("rules.length > rules.size", "rules.length > rules.szie", "unknown rule 'szie'; did you mean 'size'?"),
        ("cellplay.paint", "cellplay.piant", "did you mean 'paint'?"),
        ("= \"empty\",", "= \"emtpy\",", "view: unknown style 'emtpy'; did you mean 'empty'?"),
        ("to_move = \"black\" }", "to_move = \"black\", f = print }", "state.f is a function"),
        ("{ rows = rules.size,", "{", "start: the state must be a table with rows and cols"),
        ("function game.status", "function game:status", "a dot after game"),
        ("title = \"Gomoku", "titel = \"Gomoku", "did you mean 'title'?"),
        ("\nreturn game", "\n", "must end by returning a table"),
    ] {
        let desk = Desk::empty();
        let message = desk.edit("gomoku", old, new).refuses("new gomoku", "script");
        assert_has(&message, said);
        assert!(
            message.starts_with("gomoku.lua") && !message.contains("traceback") && !message.contains(".rs"),
            "{message}"
        );
    }
}

#[test]
fn a_byte_order_mark_and_crlf_are_fine() {
    let desk = Desk::empty();
    let path = desk.says("script edit 2048");
    fs::write(path.trim(), format!("\u{feff}{}", fs::read_to_string(path.trim()).unwrap().replace('\n', "\r\n")))
        .unwrap();
    assert_eq!(desk.start("2048", "")["status"], "playing");
}

#[test]
fn new_colours_and_letters_apply_at_the_next_turn() {
    let desk = Desk::with("blue-blocks", "level=3");
    desk.edit("blue-blocks", r#"fill = "FE8000""#, r#"fill = "123456", text = "=1+1""#);
    assert_eq!(joined(&desk.mark("A1=x").on("advance")["moves"]), "A1");
    let cell = desk.book().cell("C3");
    assert_eq!((&*cell.fill, &*cell.text), ("123456", "=1+1"));
    assert!(!desk.book().part(crate::sheet::BOARD).contains("<f>"));
}

#[test]
fn changed_rules_wait_until_they_are_adopted_and_undo_crosses_that_point() {
    let desk = Desk::with("blue-blocks", "level=3");
    desk.edit("blue-blocks", "wrap = false", "wrap = true");
    assert_has(&desk.says("move game.xlsx A1"), "rules have changed (wrap)");
    assert_eq!(joined(&desk.on("redraw --adopt-rules")["board"]), "bbo boo ooo");
    assert_eq!(joined(&desk.on("move A1")["board"]), "oob ooo boo");
    assert_eq!(joined(&desk.on("undo")["board"]), "bbo boo ooo");
    assert_eq!(joined(&desk.on("undo")["board"]), "ooo ooo ooo");
    desk.on("redo");
    assert_eq!(joined(&desk.on("redo")["board"]), "oob ooo boo");
    desk.on("restart");
    assert_eq!(joined(&desk.on("move A1")["board"]), "bbb boo boo");
}

#[test]
fn a_changed_function_applies_at_once_and_an_undo_that_differs_is_refused() {
    let desk = Desk::with("gomoku", "size=5");
    desk.on("move A1 B1");
    desk.edit("gomoku", r#"and "B" or "W")"#, r#"and "W" or "B")"#);
    desk.refuses_on("undo", "no_replay");
    assert_eq!(desk.on("move C1")["board"][0], "BWW..");
    assert_eq!(desk.on("undo")["board"][0], "BW...");
    desk.refuses_on("undo", "no_replay");
    assert_eq!(desk.on("restart")["board"][0], ".....");
}

#[test]
fn a_replaced_list_of_moves_binds_the_player_and_the_computer() {
    let desk = Desk::empty();
    let top_row_only = "local all = game.moves
        function game.moves(state, rules)
          local kept = {}
          for _, cell in ipairs(all(state, rules)) do kept[#kept + 1] = cell <= state.cols and cell or nil end
          return kept
        end";
    desk.append("gomoku", top_row_only).start("gomoku", "opponent=computer strength=3");
    desk.refuses_on("move H8", "illegal_move");
    let moves = joined(&desk.on("move A1")["moves"]) + " " + desk.on("hint")["hint"]["move"].as_str().unwrap();
    assert!(moves.split(' ').all(|cell| cell.len() == 2 && cell.ends_with('1')), "{moves}");
}

#[test]
fn users_add_themes_and_languages_and_others_do_without() {
    let desk = Desk::empty();
    desk.write(
        "home/themes/pink.lua",
        r#"return { games = { gomoku = { styles = { empty = { fill = "FFC0CB" } } } } }"#,
    );
    desk.write(
        "home/languages/de.lua",
        r#"return { text = { black = "Schwarz" }, games = { gomoku = { title = "Fünf" } } }"#,
    );
    desk.start("gomoku", "--theme=pink --lang=de");
    assert_eq!(desk.book().cell("A1").fill, "FFC0CB");
    assert!(desk.book().words().contains("Schwarz to move") && desk.book().words().contains("Fünf"));
    fs::remove_dir_all(desk.path("home")).unwrap();
    desk.on("move H8");
    assert_eq!(desk.book().cell("A1").fill, "F9CC9D");
}

#[test]
fn every_language_has_every_phrase() {
    let keys = |text: &str, language: &str| -> Vec<String> {
        let table: mlua::Table = LUA.with(|lua| lua.load(text).eval().unwrap());
        let texts: mlua::Table = table.get("text").unwrap();
        let phrases = if language.is_empty() { texts } else { texts.get(language).unwrap() };
        let holes = |phrase: String| phrase.matches('{').count();
        let mut keys: Vec<_> = phrases
            .pairs::<String, String>()
            .flatten()
            .map(|(key, phrase)| format!("{key} {}", holes(phrase)))
            .collect();
        keys.retain(|key| key != "goal 0" && key != "title 0");
        keys.sort();
        keys
    };
    thread_local!(static LUA: mlua::Lua = mlua::Lua::new());
    let read = |path: String| fs::read_to_string(crate::support::project(&path)).unwrap();
    for language in ["zh", "ja", "ru"] {
        let shared = |code| keys(&read(format!("templates/languages/{code}.lua")), "");
        assert_eq!(shared(language), shared("en"));
        for script in crate::support::GAMES.map(|game| read(format!("scripts/{game}/text.lua"))) {
            let script = script.replace("local game = ...", "local game = {}") + "return game";
            assert_eq!(keys(&script, language), keys(&script, "en"));
        }
    }
}

#[test]
fn adopted_neighbours_make_new_numbers() {
    let desk = Desk::with("minesweeper", "rows=2 cols=3 mines_at=C5,E5");
    assert_eq!(joined(&desk.on("move D5 D6")["board"]), "#2# #2#");
    desk.edit("minesweeper", r#"{ "xxx", "x.x", "xxx" }"#, r#"{ ".x.", "x.x", ".x." }"#);
    assert_eq!(joined(&desk.on("redraw --adopt-rules")["board"]), "#2# 1.1");
    assert_eq!(desk.on("hint")["hint"]["exact"], true);
}

#[test]
fn slips_in_themes_languages_players_and_hidden_fields_are_named() {
    let desk = Desk::with("gomoku", "");
    for (file, code, line, said) in [
        ("themes/a", "return { styles = { titel = {} } }", "redraw --theme a", "a.lua:1: styles.titel"),
        ("themes/b", "return { games = { gomokou = {} } }", "redraw --theme b", "did you mean 'gomoku'?"),
        ("languages/de", "return { text = { blak = 'S' } }", "redraw --lang de", "did you mean 'black'?"),
        ("players/d", "return function() end", "auto --player d", "d.lua: the player returned no move"),
    ] {
        desk.write(&format!("home/{file}.lua"), code);
        assert_has(&desk.refuses_on(line, "script"), said);
    }
    desk.edit("minesweeper", r#"hidden = { "mines" }"#, r#"hidden = { "minse" }"#);
    assert_has(&desk.refuses("new minesweeper", "script"), "did you mean 'mines'?");
}
