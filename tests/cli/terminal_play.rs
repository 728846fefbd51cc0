//! Playing in the terminal, by keys and by mouse.
#![cfg(unix)]

use vt100::Color;

use crate::pty::Pty;
use crate::support::{Desk, FILE, assert_has, joined};
use crate::two_parts::PONDER;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END: &str = "\x1b[F";
const PAGE_DOWN: &str = "\x1b[6~";
const ESC: &str = "\x1b";
const LEFT_BUTTON: u8 = 0;
const MIDDLE_BUTTON: u8 = 1;
const RIGHT_BUTTON: u8 = 2;
const CTRL_T: &str = "\x14";
const CTRL_Z: &str = "\x1a";

/// With no display, `play` takes to the terminal by itself.
fn play(desk: &Desk) -> Pty {
    let terminal = Pty::start(desk.command(), &format!("play {FILE}"), 24, 80);
    terminal.shows("Enter");
    terminal
}

#[track_caller]
fn assert_leaves(terminal: &mut Pty, keys: &str) {
    terminal.press(keys).shows("The game is in game.xlsx");
    assert!(terminal.exit_status().success() && terminal.is_restored());
}

/// The row and column of a cell of the board, by the labels along its edges.
fn place(terminal: &Pty, column: &str, row: usize) -> (u16, u16) {
    let lines: Vec<String> = terminal.screen().rows(0, 80).collect();
    let y = lines.iter().position(|line| line.starts_with(&format!("{row:>3}"))).unwrap();
    (y as u16, lines[0].find(&format!(" {column} ")).unwrap() as u16 + 1)
}

#[track_caller]
fn place_of_text(terminal: &Pty, text: &str) -> (u16, u16) {
    terminal.shows(text);
    let lines: Vec<String> = terminal.screen().rows(0, 120).collect();
    let row = lines.iter().position(|line| line.contains(text)).unwrap();
    let (before, _) = lines[row].split_once(text).unwrap();
    (row as u16, before.chars().count() as u16)
}

fn down(button: u8, (row, col): (u16, u16)) -> String {
    format!("\x1b[<{button};{};{}M", col + 1, row + 1)
}

fn up(button: u8, (row, col): (u16, u16)) -> String {
    format!("\x1b[<{button};{};{}m", col + 1, row + 1)
}

fn click(button: u8, place: (u16, u16)) -> String {
    down(button, place) + &up(button, place)
}

fn moves(desk: &Desk) -> String {
    joined(&desk.on("show")["moves"])
}

#[test]
fn a_game_is_played_by_keys_and_advance_carries_on() {
    let desk = Desk::with("gomoku", "");
    let mut terminal = play(&desk);
    terminal.press(&format!("{DOWN}{RIGHT}\r")).shows("Last move: B2");
    terminal.press("\r").shows("B2 cannot be played");
    terminal.press(":h8\r").shows("Last move: H8");
    terminal.press(CTRL_Z).shows("Last move: B2");
    terminal.press(&format!("\t{RIGHT}\r")).shows("Last move: H8");
    terminal.press(&format!("{UP}{LEFT}x")).shows("Last move: A1");
    assert_leaves(&mut terminal, "q");
    assert_eq!(joined(&desk.mark("H9=x").on("advance")["moves"]), "B2 H8 A1 H9");
}

#[test]
fn minesweeper_is_won_by_mouse_in_the_sheets_colours() {
    let desk = Desk::with("minesweeper", "mines_at=D6,L6");
    let mut terminal = play(&desk);
    let flag = place(&terminal, "D", 6);
    terminal.press(&click(RIGHT_BUTTON, flag)).shows("Turn 1");
    terminal.wait_until(|screen| screen.cell(flag.0, flag.1).unwrap().bgcolor() == Color::Rgb(0x0A, 0xC8, 0x0A));
    terminal.press(&click(LEFT_BUTTON, place(&terminal, "H", 10)).repeat(2)).shows("Turn 2");
    terminal.press(&click(LEFT_BUTTON, place(&terminal, "L", 6))).press("f").shows("All mines found");
    assert_leaves(&mut terminal, "\x03");
    assert_eq!(moves(&desk), "flag:D6 H10 flag:L6");
    assert_eq!(desk.json("records")["records"][0]["won"], 1);
}

#[test]
fn a_click_plays_on_release_and_the_middle_button_or_both_chord() {
    let desk = Desk::with("minesweeper", "mines_at=D6,L6,L14 chord=true");
    let mut terminal = play(&desk);
    let at = |column, row| place(&terminal, column, row);
    terminal.press(&(down(RIGHT_BUTTON, at("C", 5)) + &up(RIGHT_BUTTON, at("D", 5))));
    terminal.press(&(down(RIGHT_BUTTON, at("C", 5)) + &up(RIGHT_BUTTON, (23, 0))));
    terminal.press(&click(RIGHT_BUTTON, at("D", 6))).shows("Turn 1");
    terminal.press(&click(LEFT_BUTTON, at("C", 5)).repeat(2)).shows("Turn 2");
    terminal.press(&click(MIDDLE_BUTTON, at("C", 5))).shows("Turn 3");
    let both = [down(LEFT_BUTTON, at("C", 6)), click(RIGHT_BUTTON, at("C", 6)), up(LEFT_BUTTON, at("C", 6))];
    terminal.press(&both.concat()).shows("Turn 4");
    assert_leaves(&mut terminal, "q");
    assert_eq!(moves(&desk), "flag:D6 C5 C5 C6");
}

#[test]
fn a_piece_is_dragged() {
    let desk = Desk::with("checkers", "");
    let mut terminal = play(&desk);
    let drag = down(LEFT_BUTTON, place(&terminal, "B", 7)) + &up(LEFT_BUTTON, place(&terminal, "C", 6));
    terminal.press(&drag).shows("Turn 1");
    assert_leaves(&mut terminal, "q");
    assert_eq!(moves(&desk), "B7-C6");
}

#[test]
fn the_clock_runs_and_a_move_just_before_leaving_is_saved() {
    let desk = Desk::with("minesweeper", "preset=expert --seed=1");
    let mut terminal = play(&desk);
    terminal.press("\r").shows("Turn 1").shows("0:0").wait_until(|screen| !screen.contents().contains("0:00"));
    assert_leaves(&mut terminal, ":flag:AF20\rq");
    assert_eq!(moves(&desk), "C5 flag:AF20");
}

#[test]
fn a_review_is_stepped_through_by_keys() {
    let desk = Desk::with("blue-blocks", "level=3");
    desk.on("move A1 B2");
    let mut terminal = play(&desk);
    terminal.press(":review\r").shows("Review: Turn 1");
    terminal.press(RIGHT).shows("Review: Turn 2");
    terminal.press(ESC).shows("[Undo]");
    assert_leaves(&mut terminal, "q");
    assert_eq!(moves(&desk), "A1 B2");
}

#[test]
fn arrows_play_in_a_game_that_asks_for_them() {
    let desk = Desk::with("2048", "--seed=1");
    let mut terminal = play(&desk);
    terminal.press(&format!("{LEFT}{DOWN}{RIGHT}{UP}")).shows("Last move: up");
    assert_leaves(&mut terminal, "q");
    assert_has(&moves(&desk), "right up");
}

#[test]
fn snake_runs_from_the_first_key_until_it_is_paused() {
    let desk = Desk::with("snake", "edges=wrap size=10");
    let mut terminal = play(&desk);
    terminal.shows("Paused").press(DOWN).shows("straight on ×");
    terminal.press(&format!("{LEFT}{UP}")).shows("Turn 5");
    terminal.press(" ").shows("Paused");
    terminal.press(" ").shows("Find the food").press("\t").shows("Paused");
    assert_leaves(&mut terminal, "q");
    assert_has(&moves(&desk), " left up tick");
}

#[test]
fn a_large_board_scrolls_and_a_tiny_window_does_no_harm() {
    let desk = Desk::with("blue-blocks", "level=60 --lang=zh");
    let mut terminal = play(&desk);
    terminal.press(&format!("{END}{}", PAGE_DOWN.repeat(6))).shows(" 60").shows("BH");
    terminal.press("\r");
    assert_leaves(&mut terminal, "q");
    assert_eq!(moves(&desk), "BH60");
    for (rows, cols) in [(2, 3), (3, 9), (5, 30)] {
        let mut tiny = Pty::start(desk.command(), &format!("play {FILE}"), rows, cols);
        tiny.wait_until(vt100::Screen::alternate_screen).press("?x\t:é\rq");
        tiny.wait_until(|screen| !screen.alternate_screen());
        assert!(tiny.exit_status().success() && tiny.is_restored());
    }
}

#[test]
fn a_hint_leaves_the_whole_expert_field_in_sight() {
    let desk = Desk::with("minesweeper", "preset=expert --seed=1");
    let terminal = play(&desk);
    terminal.press("\r").shows("Turn 1");
    terminal.press(CTRL_T).shows("Hint: ").shows(" AE").shows(" 20 ▂ ▂");
    terminal.press(END).shows("AF5 21%");
}

/// A board of 2 x 3 at C3, with clues on all four sides and a counter.
const CLUES: &str = r#"
local game = { api = 1, board = { origin = "C3" }, styles = { blank = { fill = "EEEEEE" } } }
function game.start() return { rows = 2, cols = 3 } end
function game.moves() return { 1 } end
function game.apply() end
function game.status() return "playing" end
function game.view()
  local side = {}
  local texts = { C1 = 1, C2 = 2, E2 = "4 5", A3 = 6, B3 = 7, B4 = "8 9", F4 = 10, D5 = 11, H3 = "Score", I3 = 12 }
  for address, text in pairs(texts) do side[address] = { text = text } end
  return { cells = { "blank", "blank", "blank", "blank", "blank", "blank" }, side = side }
end
return game
"#;

#[test]
fn clues_stand_in_line_with_their_rows_and_columns() {
    let desk = Desk::empty();
    desk.write("home/scripts/clues.lua", CLUES);
    desk.start("clues", "");
    let printed = [
        "           C  D  E",
        "           1       ",
        "                 4 ",
        "           2     5 ",
        "  3  6   7 .  .  .    ",
        "  4    8 9 .  .  .  10",
        "              11   ",
        "Score 12",
    ];
    assert_has(&desk.says("show game.xlsx"), &printed.join("\n"));

    let terminal = Pty::start(desk.command(), &format!("play {FILE}"), 8, 60);
    terminal.shows("Score 12");
    let drawn: Vec<String> = terminal.screen().rows(0, 22).take(7).map(|row| row.trim_end().into()).collect();
    let expected = [
        "           C  D  E",
        "           1",
        "                 4",
        "           2     5",
        "  3 6   7 [·] ·  ·",
        "  4   8 9  ·  ·  ·  10",
        "             11",
    ];
    assert_eq!(drawn, expected);
}

#[test]
fn the_move_is_drawn_while_the_computer_thinks_and_leaving_then_loses_nothing() {
    let desk = Desk::empty();
    desk.write("home/scripts/ponder.lua", PONDER);
    desk.start("ponder", "opponent=computer strength=10");
    let mut terminal = play(&desk);
    terminal.press(&format!("{END}\r")).shows("Thinking").shows("Last move: F1");
    terminal.press(ESC).shows("Last move: A1");
    terminal.press(&format!("{LEFT}\r")).shows("Last move: E1").shows("Thinking");
    assert_leaves(&mut terminal, "q");
    assert_eq!(moves(&desk), "F1 A1");
    desk.write("home/scripts/ponder.lua", &PONDER.replace("not cellplay.spend()", "true"));
    let report = desk.on("advance");
    assert_eq!((joined(&report["moves"]), &report["turn"]), ("F1 A1 E1 B1".into(), &2.into()));
}

#[test]
fn the_screen_follows_the_file_and_the_script() {
    let desk = Desk::with("gomoku", "");
    let terminal = play(&desk);
    desk.on("move H8");
    terminal.shows("Last move: H8");
    desk.mark("H9=x");
    terminal.shows("Last move: H9");
    desk.append("gomoku", "game.text = game.text or { en = {} }\ngame.text.en.title = 'Five\\27]0;seized\\7\\27[2J'");
    terminal.shows("Five").shows("Last move: H9");
    assert_has(&terminal.screen().contents().replace('\u{fffd}', ""), "]0;seized");
    desk.append("gomoku", "error('a slip')");
    terminal.shows("slip");
}

#[test]
fn a_game_whose_file_was_deleted_is_written_anew() {
    let desk = Desk::with("gomoku", "");
    let mut terminal = play(&desk);
    std::fs::remove_file(desk.path(FILE)).unwrap();
    terminal.press(":h8\r").shows("Last move: H8");
    assert_leaves(&mut terminal, "q");
    assert_eq!(moves(&desk), "H8");
}

#[test]
fn the_terminal_is_restored_after_a_signal_and_a_hung_script() {
    let desk = Desk::with("gomoku", "");
    let mut terminal = play(&desk);
    terminal.terminate();
    assert_leaves(&mut terminal, "");

    desk.append("gomoku", "function game.mark() return ('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40) .. 'b') end");
    let mut terminal = play(&desk);
    terminal.press("\r").shows("stuck for 4 seconds");
    assert!(terminal.exit_status().code() == Some(1) && terminal.is_restored());
}

#[test]
fn json_and_a_dumb_terminal_watch_the_file() {
    let desk = Desk::with("gomoku", "");
    Pty::start(desk.command(), "play game.xlsx --terminal --json", 60, 200).shows("Watching");
    let mut dumb = desk.command();
    dumb.env("TERM", "dumb");
    let watching = Pty::start(dumb, "play game.xlsx", 60, 200);
    watching.shows("Watching");
    desk.mark("H8=x");
    watching.shows("Last move: H8");
}

#[test]
fn a_game_is_picked_from_the_list_and_set_up_by_its_controls() {
    let desk = Desk::empty();
    let mut terminal = Pty::start(desk.command(), "play", 40, 120);
    terminal.shows("Turn every cell blue");
    terminal.press(&format!("{DOWN}\r")).shows("Mines left: 10");
    terminal.press(&click(LEFT_BUTTON, place_of_text(&terminal, "Preset <")));
    terminal.press(&click(LEFT_BUTTON, place_of_text(&terminal, "Expert"))).shows("Mines left: 99");
    terminal.press("\r").shows("Turn 1");
    terminal.press(":records\r").shows("No finished games yet");
    terminal.press(" :games\r").shows("Minesweeper · Turn 1");
    terminal.press("q");
    assert!(terminal.exit_status().success() && terminal.is_restored());
    assert_eq!(desk.json("games")["games"][0]["turn"], 1);
}

#[test]
fn offset_rows_take_clicks_and_scroll_to_their_far_corner() {
    let desk = Desk::with("hex", "size=19");
    let mut terminal = play(&desk);
    // Each cell is four columns wide, so the third row begins one cell further right than the first.
    let (top_row, below_c) = place(&terminal, "C", 1);
    terminal.press(&click(LEFT_BUTTON, (top_row + 2, below_c))).shows("Last move: B3");
    terminal.press(&format!("{}{END}\r", DOWN.repeat(18))).shows("Last move: S19");
    assert_leaves(&mut terminal, "q");
    assert_eq!(moves(&desk), "B3 S19");
}
