//! Typed values, moves from cell to cell, keys, and more than two sides.

use serde_json::json;

use crate::support::{Desk, FILE, assert_has, joined};
use crate::window::Window;

/// Letters go into a row from left to right, and the fifth must complete a word.
const WORDS: &str = r#"
local game = { api = 1, styles = { plain = {} }, marks = { many = true, typed = true } }
function game.start() return { rows = 2, cols = 5, letters = "" } end
function game.moves(state) return { ("slate"):sub(#state.letters % 5 + 1):sub(1, 1) .. ":" .. #state.letters + 1 } end
function game.accepts(state, _, move)
  local letter, cell = cellplay.split(move)
  local word = (state.letters .. letter):sub(-5)
  if cell ~= #state.letters + 1 or #letter ~= 1 then return false, "write from the left" end
  return cell % 5 > 0 or word == "slate" or word == "crane", word .. " is no word"
end
function game.apply(state, _, move) state.letters = state.letters .. cellplay.split(move) end
function game.status(state) return #state.letters == 10 and "won" or "playing" end
function game.view(state)
  local cells = {}
  for cell = 1, 10 do cells[cell] = { "plain", text = cellplay.at(state.letters, cell) } end
  return { cells = cells }
end
{more}
return game"#;

/// Three sides take cells in turn, and whoever takes the last wins.
const THREE: &str = r#"
local game = { api = 1, sides = { "red", "green", "blue" }, styles = { plain = {} } }
local NEXT = { red = "green", green = "blue", blue = "red" }
function game.start() return { rows = 1, cols = 8, cells = "........", to_move = "red" } end
function game.moves(state) return cellplay.find(state.cells, "%.") end
function game.apply(state, _, cell)
  state.cells, state.last = cellplay.with(state.cells, cell, state.to_move:sub(1, 1)), state.to_move
  state.to_move = NEXT[state.last]
end
function game.status(state) return state.cells:find("%.") and "playing" or "won", state.last end
function game.view(state)
  local cells = {}
  for cell = 1, 8 do cells[cell] = { "plain", symbol = cellplay.at(state.cells, cell) } end
  return { cells = cells }
end
return game"#;

fn with_script(script: &str, options: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("home/scripts/mine.lua", script);
    desk.start("mine", options);
    desk
}

#[test]
fn a_word_is_one_turn_and_is_refused_as_a_whole() {
    let desk = with_script(&WORDS.replace("{more}", ""), "");
    let report = desk.mark("A1=s B1=L C1=a D1=t E1=e").on("advance");
    assert!(report["turn"] == 1 && joined(&report["moves"]) == "s:A1 l:B1 a:C1 t:D1 e:E1", "{report}");
    assert_has(&desk.mark("A2=c B2=r C2=a D2=n E2=k").refuses_on("advance", "illegal_move"), "crank is no word");
    assert_has(&desk.mark("E2=?!").refuses_on("advance", "illegal_move"), "E2");
    assert_eq!(desk.mark("E2=e").on("advance")["status"], "won");
    assert_eq!(joined(&desk.on("undo")["board"]), "slate .....");
    desk.says("script check mine --games 2");
}

#[test]
fn letters_that_each_make_room_for_the_next_are_one_turn() {
    let listed = "game.accepts = nil
        game.marks = { many = true, letters = { s = { 's' }, l = { 'l' }, a = { 'a' }, t = { 't' }, e = { 'e' } } }";
    let desk = with_script(&WORDS.replace("{more}", listed), "");
    assert_eq!(desk.mark("A1=s B1=l C1=a D1=t E1=e").on("advance")["turn"], 1);
    desk.mark("A2=s C2=a").refuses_on("advance", "illegal_move");
}

#[test]
fn a_piece_is_selected_without_a_turn_and_moved_by_the_second_click() {
    let desk = Desk::with("checkers", "");
    let mut window = Window::on(&desk, FILE);
    let dots = |window: &Window| window.board.texts.values().filter(|text| *text == "•").count();
    assert!(window.gesture("click", "D7")["game"]["turn"] == 0 && dots(&window) == 2);
    assert!(window.gesture("click", "B7")["refusal"].is_null() && dots(&window) == 1);
    assert!(window.gesture("click", "B7")["refusal"].is_null() && dots(&window) == 0);
    window.gesture("click", "D7");
    assert_has(window.gesture("click", "G6")["refusal"]["message"].as_str().unwrap(), "D7-G6");
    assert!(window.gesture("click", "E6")["game"]["turn"] == 1 && dots(&window) == 0);
}

#[test]
fn several_hops_are_one_turn_by_marks_or_by_name() {
    // Two ways lead from D9 to D5.
    let position = "position=......../......../......../......../.w.w..../......../.w.w..../..b.....";
    let desk = Desk::with("checkers", position);
    let report = desk.mark("D5=x D9=x").on("advance");
    assert!(report["turn"] == 0 && report["selection"] == json!(["D9", "D5"]), "{report}");
    let report = desk.mark("F7=x").on("advance");
    assert!(report["turn"] == 1 && joined(&report["moves"]) == "D9-F7-D5" && report["selection"].is_null(), "{report}");
    desk.on("undo");
    assert_eq!(desk.on("redo")["board"], report["board"]);
    desk.on("undo");
    assert_has(&desk.refuses_on("move D9-C8", "illegal_move"), "you must capture");
    assert_eq!(desk.on("move d9-b7-d5")["pieces"]["white"], 2);

    desk.start("checkers", "position=......../......../......../......../...w..../......../.w....../..b.....");
    desk.mark("D9=x").on("advance");
    assert!(desk.on("hint")["selection"].is_null());
    assert_eq!(joined(&desk.mark("B7=x D9=x").on("advance")["moves"]), "D9-B7");
}

#[test]
fn a_game_asks_for_keys_and_gets_only_those() {
    let desk = Desk::with("2048", "--seed=7");
    let mut window = Window::on(&desk, FILE);
    let reply = window.ask(json!({ "key": "left" }));
    assert!(reply["game"]["turn"] == 1 && reply["game"]["keys"] == json!(["left", "right", "up", "down"]), "{reply}");
    let reply = window.ask(json!({ "key": "q" }));
    assert!(reply["played"] == false && reply["refusal"].is_null(), "{reply}");

    let typing = "game.keyboard = { 's', 'x' }
        function game.press(state, _, key) return key .. ':' .. #state.letters + 1 end";
    let desk = with_script(&WORDS.replace("{more}", typing), "");
    let mut window = Window::on(&desk, FILE);
    window.ask(json!({ "key": "s" }));
    assert_eq!(window.board.texts[&(0, 0)], "s");
    desk.write("home/scripts/mine.lua", &WORDS.replace("{more}", "game.keyboard = { 'F1' }"));
    assert_has(&desk.refuses_on("show", "script"), "'F1' is no key");
}

#[test]
fn each_of_three_sides_is_a_person_or_the_computer() {
    let desk = with_script(THREE, "computer=green");
    let report = desk.on("move A1");
    assert!(report["to_move"] == "blue" && report["computer_sides"] == json!(["green"]), "{report}");
    assert_eq!(desk.on("undo")["to_move"], "red");
    assert_has(&desk.refuses_on("redraw --set computer=gren", "bad_option"), "green");
    desk.refuses_on("redraw --set computer=red,green,blue", "bad_option");

    let report = desk.start("mine", "opponent=computer side=blue");
    assert!(report["to_move"] == "blue" && report["human_side"] == "blue", "{report}");
    assert_eq!(desk.on("auto")["winner"], "green");
    let players = desk.json("simulate mine --games 3 --player random --player strength-1")["players"].clone();
    assert!(players[0]["games"] == 6 && players[0]["won"] == 2 && players[1]["won"] == 1, "{players}");
    desk.says("script check mine --games 2");
}
