//! The rules: traps that similar programs fell into, and each one-line change on a script's first screen.

use crate::support::{Desk, GAMES, assert_has, joined};

fn board_after(desk: &Desk, game: &str, options: &str, moves: &str) -> String {
    let started = desk.start(game, options);
    joined(&if moves.is_empty() { started } else { desk.on(&format!("move {moves}")) }["board"])
}

#[test]
fn every_game_passes_the_random_play_suite() {
    let desk = Desk::empty();
    let variants = [
        "minesweeper --set preset=beginner",
        "minesweeper --set no_guess=true --set wrap=true",
        "othello --set size=6 --set opponent=computer --set strength=1 --set side=white",
        "color-junction --set gravity=left --set diagonal_joins=true --set goal=score",
        "gomoku --set size=7 --set length=4 --set look=lines",
    ];
    for game in GAMES.into_iter().chain(variants) {
        assert!(desk.json(&format!("script check {game} --games 3"))["moves"].as_u64() > Some(2), "{game}");
    }
}

#[test]
fn a_seed_gives_the_same_deal_for_good() {
    let desk = Desk::empty();
    assert_eq!(board_after(&desk, "color-junction", "--seed=1 rows=2 cols=8", ""), "32020232 00310100");
    assert_eq!(board_after(&desk, "minesweeper", "--seed=1 rows=2 cols=6 mines=9", "C5"), "X#MMMM MM##MM");
}

#[test]
fn othello_passes_by_itself_and_says_so() {
    let desk = Desk::with("othello", "start=standard transcript=e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8");
    let report = desk.on("show");
    assert_eq!((&report["to_move"], &report["moves"][16]), (&"white".into(), &"pass".into()));
    let mut stars: Vec<_> =
        desk.book().cells_of(0).into_iter().filter(|(_, cell)| cell.text == "☆").map(|it| it.0).collect();
    stars.sort();
    assert_eq!(stars, ["C5", "D4", "H4"]);
    assert_has(&desk.book().words(), "Black has no move and passes.");
    assert_eq!(
        Desk::with("othello", "start=standard").on(&format!("move {}", joined(&report["moves"])))["moves"],
        report["moves"]
    );
    desk.refuses_on("move pass pass", "illegal_move");
}

#[test]
fn filling_the_gap_in_six_wins_unless_overlines_are_off() {
    for (overline, status) in [(true, "won"), (false, "playing")] {
        let desk = Desk::with("gomoku", &format!("overline={overline}"));
        assert_eq!(desk.on("move A1 A9 B1 C9 C1 E9 E1 G9 F1 I9 D1")["status"], status);
    }
}

#[test]
fn the_computer_does_not_reply_to_a_five() {
    let report = Desk::with("gomoku", "opponent=computer transcript=a1a9b1c9c1e9d1g9").on("move E1");
    assert_eq!((&report["winner"], report["moves"].as_array().unwrap().len()), (&"black".into(), 9));
}

#[test]
fn a_wrongly_flagged_cell_can_be_opened_after_the_flood() {
    let desk = Desk::with("minesweeper", "rows=3 cols=5 mines_at=G7 win=open");
    assert_eq!(joined(&desk.on("move flag:D6 C5")["board"]), "..... .F.11 ...1#");
    assert_eq!(desk.on("move flag:D6 D6")["status"], "won");
}

#[test]
fn a_partly_cleared_column_stays() {
    assert_eq!(board_after(&Desk::empty(), "color-junction", "grid=012/021/112", "A1"), ".12 .21 112");
}

#[test]
fn presets_lie_under_single_options() {
    let desk = Desk::empty();
    let board = desk.start("minesweeper", "rows=4 preset=expert mines=5")["board"].clone();
    assert_eq!((board.as_array().unwrap().len(), board[0].as_str().unwrap().len()), (4, 30));
    assert_eq!(desk.on("move F6")["board"][1].as_str().unwrap().as_bytes()[3], b'.');
}

#[test]
fn blue_blocks_takes_other_patterns_edges_and_colours() {
    let cross = r#"pattern = { ".x.", "xxx", ".x." }"#;
    for (old, new, cell, board) in [
        (cross, r#"pattern = { "x.x", ".x.", "x.x" }"#, "B2", "bobo oboo bobo oooo"),
        (cross, r#"pattern = { ".x.x.", "x...x", "..x..", "x...x", ".x.x." }"#, "A1", "booo oobo oboo oooo"),
        ("wrap = false", "wrap = true", "A1", "bbob booo oooo booo"),
        ("colors = 2", "colors = 3", "A1 B1", "bbgo ggoo oooo oooo"),
    ] {
        assert_eq!(board_after(Desk::empty().edit("blue-blocks", old, new), "blue-blocks", "level=4", cell), board);
    }
}

#[test]
fn clearing_the_last_level_wins() {
    let desk = Desk::with("blue-blocks", "last_level=2");
    assert_eq!(desk.on("move A1 A1 A2 B1 B2")["status"], "won");
    assert_has(&desk.book().words(), "Clicks in level 2: 4. Fewest possible: 4.");
}

#[test]
fn minesweeper_takes_other_neighbours_edges_and_wins() {
    for (old, new, board) in [
        (r#"{ "xxx", "x.x", "xxx" }"#, r#"{ ".x.", "x.x", ".x." }"#, "#1.. 1... .... ...."),
        ("wrap = false", "wrap = true", "#1.1 11.1 .... 11.1"),
        (r#"win = "flags""#, r#"win = "open""#, "M1.. 11.. .... ...."),
    ] {
        let desk = Desk::empty();
        assert_eq!(
            board_after(desk.edit("minesweeper", old, new), "minesweeper", "rows=4 cols=4 mines_at=C5", "E7"),
            board
        );
    }
}

#[test]
fn othello_takes_other_sizes_stones_and_winners() {
    let edited = |old, new| {
        let desk = Desk::empty();
        desk.edit("othello", old, new);
        desk
    };
    assert_eq!(board_after(&edited("size = 8", "size = 4"), "othello", "", "D2"), "..B. .BB. .WB. ....");
    assert_eq!(edited("size = 8", "size = 16").start("othello", "")["board"][7], ".......BW.......");
    let stones = edited(r#"original = { "BW", "WB" }"#, r#"original = { "BBWW", "WWBB" }"#);
    assert_eq!(board_after(&stones, "othello", "size=4", ""), ".... BBWW WWBB ....");
    let wipe_out = "start=standard transcript=e6f4e3f6g5d6e7f5c5";
    assert_eq!(Desk::empty().start("othello", wipe_out)["winner"], "black");
    assert_eq!(edited(r#"winner = "most""#, r#"winner = "fewest""#).start("othello", wipe_out)["winner"], "white");
    let message = edited("size = 8", "size = 17").refuses("new othello", "script");
    assert_has(&message, "othello.lua:8: rules.size: expected a whole number from 4 to 16");
}

#[test]
fn color_junction_takes_other_groups_scores_and_gravity() {
    let play = |old, new, cell: &str| {
        let desk = Desk::empty();
        desk.edit("color-junction", old, new).start("color-junction", "grid=001/213/122");
        let done = desk.run(&format!("move game.xlsx {cell}")).status.success();
        done.then(|| desk.on("show")).map(|report| (joined(&report["board"]), report["score"].as_i64().unwrap()))
    };
    assert_eq!(play("smallest_group = 2", "smallest_group = 3", "A1"), None);
    assert_eq!(play("diagonal_joins = false", "diagonal_joins = true", "B2"), Some(("... 003 222".into(), 1)));
    assert_eq!(play("offset = 2, power = 2", "offset = 0, power = 3", "A1"), Some(("..1 213 122".into(), 8)));
    assert_eq!(play(r#"gravity = "down""#, r#"gravity = "up""#, "A1"), Some(("211 123 ..2".into(), 0)));
    assert_eq!(play(r#"gravity = "down""#, r#"gravity = "left""#, "A1"), Some(("1.. 213 122".into(), 0)));
}

#[test]
fn gomoku_takes_other_lengths_and_sizes() {
    let status = |old, new, moves: &str| {
        let desk = Desk::empty();
        desk.edit("gomoku", old, new).start("gomoku", "");
        desk.on(&format!("move {moves}"))["status"].clone()
    };
    assert_eq!(status("length = 5", "length = 3", "A1 A9 B1 C9 C1"), "won");
    assert_eq!(status("overline = true", "overline = false", "A1 A9 B1 C9 C1 E9 E1 G9 F1 I9 D1"), "playing");
    assert_eq!(status("size = 15", "size = 19", "S15 A1 S16 A3 S17 A5 S18 A7 S19"), "won");
}

#[test]
fn the_two_games_in_lua_alone_follow_their_rules_in_few_lines() {
    let desk = Desk::with("connect-four", "");
    assert_eq!(desk.on("move B2 C2 B2 C2 B2 C2 B2")["winner"], "red");
    let row = |report: &serde_json::Value| report["board"][1].as_str().unwrap().to_owned();
    desk.edit(
        "2048",
        "  add_tile(state, rules)\n  add_tile(state, rules)\n",
        "  table.move({ 2, 2, 4, 4 }, 1, 4, 1, state.tiles)\n",
    );
    assert_eq!(row(&desk.start("2048", "target=8")), "+2244+");
    let report = desk.mark("F3=x").on("advance");
    assert!(row(&report).ends_with("48+") && report["score"] == 12 && report["status"] == "won", "{report}");
    for script in [include_str!("../../scripts/2048/game.lua"), include_str!("../../scripts/connect-four/game.lua")] {
        assert!(script.lines().count() < 150 && !script.contains("engines"));
    }
}
