//! Games as files of other programs.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, FILE, assert_has, joined};

const GGF: &str = "(;GM[Othello]PC[a server]DT[2001]PB[Ann]PW[Bo]RE[?]TI[05:00//02:00]TY[8]\
    BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]B[f5//1.2]W[D6/-0.5/3];)";

fn from_file(desk: &Desk, game: &str, name: &str, text: &str) -> Value {
    desk.write(name, text);
    desk.start(game, &format!("transcript={name}"))
}

#[test]
fn each_format_comes_back_as_the_same_game() {
    let position = format!("position={}XO{}OXO{}O", "-".repeat(14), "-".repeat(4), "-".repeat(13));
    for (game, options, format) in [
        ("othello", "", "ggf"),
        ("othello", "start=standard winner=fewest", "ggf"),
        ("othello", &format!("size=6 {position}"), "ggf"),
        ("gomoku", "size=9 renju=true", "sgf"),
        ("gomoku", "size=7 overline=false", "sgf"),
        ("gomoku", "size=7", "psq"),
    ] {
        let desk = Desk::with(game, &format!("{options} --seed=3"));
        let played = desk.on("auto --player random");
        let text = desk.says(&format!("show {FILE} --format {format}"));
        let read = from_file(&desk, game, &format!("game.{format}"), &text);
        for field in ["moves", "board", "status", "winner"] {
            assert_eq!(read[field], played[field], "{text}");
        }
        assert_eq!(desk.says(&format!("show {FILE} --format {format}")), text);
    }
}

#[test]
fn files_are_read_as_other_programs_write_them() {
    let desk = Desk::empty();
    assert_eq!(joined(&from_file(&desk, "othello", "a.GGF", &format!("\u{feff}1 {GGF}\r\n"))["moves"]), "G6 E7");
    for (name, text) in [
        ("a.sgf", "(;FF[4]GM[4]SZ[15]C[a \\] and (; B[aa\\]]\n;B[hh];W[ih](;B[gi]C[main])(;B[aa];W[bb]))"),
        ("b.sgf", "( ;GaMe[4]SiZe[15:15]AB[hh][gi]AW[ih];W[])"),
        ("a.psq", "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,8,130\r\n7,9,4\r\none.zip\r\ntwo.zip\r\n-1\r\n1,Renju\r\n"),
        ("a.txt", "1. h8 i8\n2. g9\n"),
    ] {
        assert_eq!(joined(&from_file(&desk, "gomoku", name, text)["moves"]), "H8 I8 G9", "{name}");
    }
    fs::write(desk.path("gbk.sgf"), b"(;GM[4]PB[\xd5\xc5];B[hh];W[ih];B[gi])").unwrap();
    desk.start("gomoku", "transcript=gbk.sgf");
    assert_eq!(desk.on("review --think 5")["review"]["moves"].as_array().unwrap().len(), 3);
    assert_eq!(joined(&desk.start("gomoku", "transcript=(;GM[4];B[hh])")["moves"]), "H8");
}

#[test]
fn one_of_several_games_is_picked() {
    let desk = Desk::empty();
    desk.write("two.ggf", &format!("{GGF}\n{}", GGF.replace("D6", "f6").replace("Bo]", "Cy]")));
    let refusal = desk.refuses("new othello --set transcript=two.ggf", "bad_option");
    ["2 games", "2  Ann - Cy", "--pick"].iter().for_each(|part| assert_has(&refusal, part));
    desk.refuses("new othello --set transcript=two.ggf --pick 3", "bad_option");
    assert_eq!(joined(&desk.start("othello", "transcript=two.ggf --pick=2")["moves"]), "G6 G7");
}

#[test]
fn what_cannot_be_read_is_named() {
    let desk = Desk::with("othello", "");
    for (game, text, cause) in [
        ("gomoku", GGF, "GGF is a format for games of Othello"),
        ("othello", &GGF[..90], "cut off"),
        ("gomoku", "(;GM[1];B[pd])", "game 1"),
        ("gomoku", "(;GM[4];B[hh];B[hi])", "move 2 is by the wrong side"),
        ("gomoku", "(;GM[4];B[hh];W[hh])", "move 2"),
        ("gomoku", "Piskvorky 15x20, 0:0, 0", "square"),
        ("gomoku", "Piskvorky 15x15, 0:0, 0\n0,3,0", "move 1 is off the board"),
    ] {
        desk.write("bad.txt", text);
        assert_has(&desk.refuses(&format!("new {game} --set transcript=bad.txt"), "bad_option"), cause);
    }
    desk.refuses("new gomoku --set transcript=missing.sgf", "io");
    desk.refuses_on("show --format sgf", "bad_option");
}
