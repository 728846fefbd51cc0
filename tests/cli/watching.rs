//! `cellplay play` and Ctrl+C, with the test in the spreadsheet program's place.
#![cfg(unix)]

use std::fs;
use std::process::{Child, Command};
use std::time::Duration;

use crate::support::{Desk, FILE, assert_has, joined};

#[track_caller]
pub fn wait_for(holds: impl Fn() -> bool) {
    let has_held = (0..3000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(20)), false).1);
    assert!(has_held, "it never happened");
}

struct Running<'a>(&'a Desk, Child);

impl<'a> Running<'a> {
    fn start(desk: &'a Desk, line: &str) -> Self {
        let log = fs::File::create(desk.path("log")).unwrap();
        Self(desk, desk.command().args(line.split(' ')).stderr(log.try_clone().unwrap()).stdout(log).spawn().unwrap())
    }

    #[track_caller]
    fn wait_until_said(&self, text: &str) {
        wait_for(|| fs::read_to_string(self.0.path("log")).unwrap().contains(text));
    }

    fn interrupt(mut self) {
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", self.1.id())]).status().unwrap().success());
        assert!(self.1.wait().unwrap().success());
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let _ = (self.1.kill(), self.1.wait());
    }
}

#[test]
fn every_save_is_played_and_a_refusal_goes_into_the_panel() {
    let desk = Desk::empty();
    let play = Running::start(&desk, "play gomoku -o game.xlsx");
    play.wait_until_said("Watching");
    play.wait_until_said("there is no display");
    let first_window = fs::read(desk.path(FILE)).unwrap();

    // A slow save.
    fs::write(desk.path("saving.xlsx"), &first_window).unwrap();
    crate::sheet::Book(desk.path("saving.xlsx")).type_in("H8", "x");
    let marked = fs::read(desk.path("saving.xlsx")).unwrap();
    fs::write(desk.path(FILE), &marked[..2000]).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    fs::write(desk.path(FILE), &marked).unwrap();
    play.wait_until_said("Last move: H8");

    desk.mark("H8=o");
    wait_for(|| desk.book().words().contains("the cell is taken"));
    assert_eq!(desk.book().cell("H8").text, "o");

    fs::write(desk.path(FILE), &marked).unwrap();
    wait_for(|| desk.book().words().contains("out of date"));
    desk.mark("H9=x");
    play.wait_until_said("Last move: H9");
    play.interrupt();
    assert!(!fs::read_to_string(desk.path("log")).unwrap().contains("damaged"));

    desk.mark("H10=x");
    let resumed = Running::start(&desk, "play game.xlsx");
    resumed.wait_until_said("Watching");
    resumed.interrupt();
    assert_eq!(joined(&desk.on("show")["moves"]), "H8 H9 H10");
    assert_has(&desk.refuses("play othello -o game.xlsx", "file_exists"), "--force");
}

#[test]
fn a_stray_mark_stays_beside_a_shifted_board() {
    let desk = Desk::with("gomoku", "");
    desk.book().rearrange(|row, col| Some((row + 2, col)));
    desk.mark("C18=y");
    Running::start(&desk, "play game.xlsx").wait_until_said("C18 is just outside the board, A3:O17");
    assert_eq!(desk.book().cell("C18").text, "y");
}

#[test]
fn an_erased_board_is_drawn_again() {
    let desk = Desk::with("gomoku", "transcript=h8");
    desk.book().rearrange(|_, _| None);
    assert_has(&desk.refuses_on("advance", "board_moved"), "cellplay redraw game.xlsx --discard-marks");
    let play = Running::start(&desk, "play game.xlsx");
    play.wait_until_said("Watching");
    assert_has(&desk.book().words(), "drawn afresh");
    desk.mark("H9=x");
    play.wait_until_said("Last move: H9");
}

#[test]
fn an_interrupted_auto_keeps_its_turns() {
    let desk = Desk::with("gomoku", "");
    let slow = "return function(state)
          if state.cells:sub(1, 2) == '..' then return 1 end
          print('thinking')
          while cellplay.spend() do end
          return 2
        end";
    desk.write("home/players/slow.lua", slow);
    let auto = Running::start(&desk, "auto game.xlsx --player slow --think 600000");
    auto.wait_until_said("thinking");
    auto.interrupt();
    assert_eq!(joined(&desk.on("show")["moves"]), "A1");
}

#[test]
fn a_mark_on_the_start_sheet_starts_that_game() {
    let desk = Desk::empty();
    let play = Running::start(&desk, "play");
    play.wait_until_said("Type x on a game");
    let start = crate::sheet::Book(desk.path("home/cellplay.xlsx"));
    start.type_in(&crate::controls::find(&crate::window::Grid::of(&start, 0), "Othello", false), "x");
    play.wait_until_said("othello 1.xlsx. Mark a cell");
    play.interrupt();
}
