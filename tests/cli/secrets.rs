//! Games in which each side has secrets: Battleship, and a card game as a user's script.

use std::fs;

use serde_json::{Value, json};

use crate::controls::{choose, find, press};
use crate::events::Host;
use crate::sheet::Book;
use crate::support::{Desk, FILE, assert_has, joined, over};
use crate::window::{Grid, Window};

const DUEL: &str = include_str!("../data/duel.lua");
/// Two fleets of Red's that differ in the ship of two cells.
const RED_FLEETS: [&str; 2] = [
    "clear across:B2 across:B4 across:B6 across:B8 across:J11",
    "clear across:B2 across:B4 across:B6 across:B8 down:K2",
];
const BLUE_FLEETS: [&str; 2] =
    ["clear across:M2 across:M4 across:M6 across:M8 down:V2", "clear down:M2 down:O3 down:Q5 down:T6 across:S11"];

/// `cards` are Black's three cards, White's three, and then the deck.
fn duel(cards: &str, options: &str) -> Desk {
    let desk = Desk::empty();
    desk.script("duel", DUEL).start("duel", &format!("cards={cards} --seed=1 --theme=modern {options}"));
    desk
}

fn mail(from: &Desk, to: &Desk) {
    fs::copy(from.path(FILE), to.path(FILE)).unwrap();
}

fn board(report: &Value) -> String {
    joined(&report["board"])
}

/// Every sheet of a workbook but the save, without the stamps that name the game.
fn sheets(book: &Book) -> String {
    let mut out = String::new();
    for (index, name) in book.sheet_names().iter().enumerate().filter(|(_, name)| *name != "cellplay") {
        out += &format!("{name}: {:?}\n", Grid::of(book, index).unstamped());
    }
    out
}

/// Runs commands, and returns all that they print and draw, whether or not they are refused.
fn all_that_shows(desk: &Desk, commands: &[&str]) -> Vec<String> {
    let mut seen = Vec::new();
    for line in commands {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        let done = desk.run(&format!("{command} {FILE} {rest}"));
        let printed = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        seen.push(format!("> {line}\n{printed}{}", sheets(&desk.book())));
    }
    if desk.path("review.xlsx").exists() {
        seen.push(sheets(&Book(desk.path("review.xlsx"))));
    }
    seen
}

#[track_caller]
fn assert_look_the_same(desks: &[Desk; 2], commands: &[&str]) -> String {
    let [one, other] = desks.each_ref().map(|desk| all_that_shows(desk, commands));
    for (one, other) in one.iter().zip(&other) {
        assert_eq!(one, other);
    }
    one.concat()
}

const LOOKS: [&str; 7] = [
    "redraw --data-sheet",
    "show",
    "show --json",
    "show --transcript",
    "hint --json",
    "solve --json",
    "review -o review.xlsx --force --json",
];

#[test]
fn the_other_fleet_changes_nothing_that_a_person_sees() {
    let desks = BLUE_FLEETS.map(|fleet| {
        let desk = Desk::with("battleship", "opponent=human --seed=3 --history=all");
        desk.on("move ready --take-seat");
        desk.on(&format!("move {fleet} ready --take-seat"));
        desk
    });
    let covered = assert_look_the_same(&desks, &LOOKS);
    assert_has(&covered, "must take their seat first");
    assert!(!board(&desks[0].on("show")).contains('S'));

    // Both fleets are hit at M2 and missed at N11.
    assert_look_the_same(&desks, &["seat", "move M2"]);
    for desk in &desks {
        desk.on("move B2 --take-seat");
    }
    assert_look_the_same(&desks, &["seat", "move N11", "seat --again", "undo", "seat"]);
    let seated = assert_look_the_same(&desks, &LOOKS);
    for part in ["Its chance of a hit is about", "arrange arrange", "Turns taken back: 1", "only your own moves"] {
        assert_has(&seated, part);
    }
    assert!(board(&desks[0].on("show")).matches('S').count() >= 16);
    assert_eq!(desks[0].on("auto --moves 1")["moves"], desks[1].on("auto --moves 1")["moves"]);
}

#[test]
fn the_computers_shots_do_not_depend_on_ships_that_it_has_not_hit() {
    let mut compared = 0;
    for strength in [1, 5, 10] {
        let [one, other] = RED_FLEETS.map(|fleet| {
            let desk = Desk::with("battleship", &format!("strength={strength} --seed=5 --history=0"));
            let shots = "M2 N2 O2 P2 Q2 R2 S2 T2 U2 V2 M3 N3";
            let moves = joined(&desk.on(&format!("move {fleet} ready {shots}"))["moves"]);
            let after_placing = moves.split(' ').skip(8).map(String::from);
            after_placing.take_while(|shot| !["J11", "K11", "K2", "K3"].contains(&shot.as_str())).collect::<Vec<_>>()
        });
        assert_eq!(one, other);
        compared += one.len();
    }
    assert!(compared >= 24, "{compared}");
}

#[test]
fn the_other_hand_and_the_deck_change_nothing_against_the_computer() {
    // The person is White, and holds the same cards. The computer has laid a card that it alone knows.
    let desks = ["abcdhlefgijk", "ijkdhlabcefg"].map(|cards| duel(cards, "opponent=computer side=white strength=2"));
    let seen = assert_look_the_same(&desks, &LOOKS);
    assert_has(&seen, "face_down");
    assert_has(&seen, "You hold dhl.");
    // Typing the computer's card must not tell whether it was the one that was laid.
    assert_look_the_same(&desks, &["move card_a", "move card_b", "move card_c"]);
}

#[test]
fn the_general_search_plays_its_own_hand_whatever_the_other_holds() {
    let laid = ["aglbcdefhijk", "aglijkbcdefh"].map(|cards| {
        let desk = duel(cards, "");
        let hint = desk.on("hint --take-seat")["hint"].clone();
        assert!(["card_a", "card_g", "card_l"].contains(&hint["move"].as_str().unwrap()), "{hint}");
        assert_eq!(hint["exact"], false);
        desk.on("auto --player strength-3");
        (hint, desk.on("seat --again")["moves"].clone())
    });
    assert_eq!(laid[0], laid[1]);
    assert_eq!(laid[0].1.as_array().unwrap().len(), 1, "auto plays only for the side that is seated");
}

#[test]
fn a_move_covers_the_file_and_shows_its_result_to_the_mover() {
    let desk = duel("abcdefghijkl", "");
    for line in ["move card_a", "move card_z", "hint", "solve", "auto"] {
        assert_has(&desk.refuses_on(line, "covered"), "cellplay seat");
    }
    assert_eq!(board(&desk.on("seat")), "abc ###");
    // A formula of the player's has stored a card as its result.
    desk.book().put("xl/worksheets/sheet1.xml", "AZ200", r#"t="str"><f>"card "&amp;B1</f><v>card b</v>"#);
    assert_has(&desk.book().words(), "card b");

    assert_has(&desk.says("move game.xlsx card_a card_d"), "You hold bcg.");
    let sheets = sheets(&desk.book());
    for secret in ["You hold", "card_a", "card_d", "card b"] {
        assert!(!sheets.contains(secret), "{secret} is in {sheets}");
    }
    let covered = desk.on("show");
    assert_eq!((board(&covered), joined(&covered["moves"])), ("### ###".into(), "face_down".into()));
    assert_eq!(covered["viewer"], Value::Null);
    assert_eq!(board(&desk.on("seat --again")), "bcg ###");
    desk.refuses_on("hint", "covered");
    assert_eq!(board(&desk.on("seat --cover")), "### ###");

    desk.mark(&format!("{}=x", find(&Grid::of(&desk.book(), 0), "White: take your seat", false)));
    assert_eq!(board(&desk.on("advance")), "### def");
}

#[test]
fn by_mail_a_side_is_uncovered_only_at_its_own_computer() {
    let here = duel("abcdefghijkl", "");
    let there = Desk::empty();
    there.script("duel", DUEL);
    here.on("move card_a --take-seat");
    here.on("seat --again");
    mail(&here, &there);
    assert_eq!(board(&there.on("show")), "### ###");
    there.refuses_on("seat --again", "others_turn");
    assert_eq!(board(&there.on("seat")), "### def");
    there.on("move card_d");
    assert_has(&there.refuses_on("seat", "others_turn"), "Black plays from another computer");
    assert!(!there.book().words().contains("Seats taken over"));

    there.on("seat --take-seat");
    there.on("seat --cover");
    mail(&there, &here);
    assert_has(&here.book().words(), "Seats taken over from another computer: 1");
}

#[test]
fn a_seat_taken_before_the_first_mail_does_not_free_the_other_side() {
    let here = duel("abcdefghijkl", "");
    let there = Desk::empty();
    there.script("duel", DUEL);
    here.on("move card_a --take-seat");
    here.on("seat");
    here.on("seat --cover");
    mail(&here, &there);
    there.on("seat");
    there.on("move card_d");
    there.refuses_on("seat", "others_turn");
}

#[test]
fn a_fleet_that_one_side_has_seen_and_undone_is_not_dealt_to_the_other() {
    let desk = Desk::with("battleship", "opponent=human --seed=1");
    let waters = |report: Value, first: usize| -> Vec<String> {
        let rows = report["board"].as_array().unwrap().iter().take(10);
        rows.map(|row| row.as_str().unwrap().chars().skip(first).take(10).collect()).collect()
    };
    let glimpse = waters(desk.on("move shuffle --take-seat"), 0);
    desk.on("undo");
    desk.on("move ready --take-seat");
    let fleet = waters(desk.on("move shuffle --take-seat"), 11);
    let letters = |waters: &[String]| waters.concat().chars().collect::<std::collections::BTreeSet<_>>();
    assert_eq!(letters(&fleet), letters(&glimpse));
    assert_ne!(fleet, glimpse);
}

#[test]
fn neither_a_backup_nor_an_earlier_review_uncovers_the_other_side() {
    let desk = duel("abcdefghijkl", "");
    desk.on("move card_a --take-seat");
    let reviews = || fs::read_dir(desk.path("home/reports")).unwrap().count();
    for (seat, count) in [("seat --again", 1), ("seat", 2)] {
        desk.on(seat);
        desk.mark(&format!("{}=review", desk.book().name("command"))).on("advance");
        assert_eq!(reviews(), count);
    }
    desk.on("move card_d");
    assert_eq!(board(&desk.on("restore --back 1")), "### ###");
}

#[test]
fn changing_sides_takes_a_new_game_and_the_end_shows_everything() {
    let desk = Desk::with("battleship", "size=7 fleet=3,2 --seed=1");
    for change in ["side=blue", "opponent=human"] {
        assert_has(&desk.refuses_on(&format!("redraw --set {change}"), "bad_option"), "needs a new game");
    }
    desk.on("redraw --set strength=1");
    desk.refuses_on("seat", "nothing_to_do");
    let mut window = Window::on(&desk, FILE);
    assert_eq!(window.gesture("click", "J10")["game"]["turn"], 1);
    assert_eq!(choose(&mut window, "Opponent", "A person")["game"]["turn"], 0);
    press(&mut window, "Red: take your seat");
    assert_has(&window.words(), "Only Red should see this sheet.");

    let desk = duel("abcdefghijkl", "opponent=computer side=white strength=1");
    let ended = desk.on("auto --player random");
    assert!(ended["status"] != "playing" && !joined(&ended["moves"]).contains("face_down"), "{ended}");
    let judged = desk.on("review")["review"]["moves"].clone();
    assert_eq!(judged.as_array().unwrap().len(), 12);
}

#[test]
fn a_window_shows_the_mover_their_move_and_never_stores_a_secret() {
    let desk = duel("abcdefghijkl", "");
    let mut host = Host::open(&desk, FILE);
    host.click(&find(&host.window.board, "Black: take your seat", false));
    host.wait_until(|host| host.window.words().contains("You hold abc."));
    host.send(json!({ "event": "close" }));
    assert!(host.last("stored").is_some());
    assert_eq!(board(&desk.on("show")), "### ###");
    assert!(!sheets(&desk.book()).contains("You hold"));

    host.send(json!({ "event": "saving", "sheets": [], "workbook": {} }));
    assert!(!host.window.words().contains("You hold"));
    host.send(json!({ "event": "saved", "file": desk.path(FILE) }));
    assert_has(&host.window.words(), "You hold abc.");

    host.click("A1");
    assert_has(&host.window.words(), "You hold bcg.");
    host.wait_until(|host| !host.window.words().contains("You hold"));
    assert_eq!(["A1", "A2"].map(|at| host.window.text(at)), ["", ""]);
    host.click("A2");
    assert_has(&host.window.words(), "It is the turn of White, who must take their seat first.");
}

#[test]
fn the_computer_beside_two_people_tells_neither_of_its_move() {
    let script = r#"local game = { api = 1, sides = { "a", "b", "c" }, styles = { plain = {} } }
      game.hidden = { "a", "b", "c" }
      game.seen_by = { a = "a", b = "b", c = "c" }
      function game.start() return { rows = 1, cols = 3, to_move = "a", count = 0, a = 0, b = 0, c = 0 } end
      function game.moves() return { 1, 2, 3 } end
      function game.public_move() return "chosen" end
      function game.apply(state, _, move)
        state[state.to_move] = move
        state.count = state.count + 1
        state.to_move = game.sides[state.count % 3 + 1]
      end
      function game.status(state) return state.count < 4 and "playing" or "draw" end
      function game.sample(state) for _, side in ipairs(game.sides) do state[side] = state[side] or 1 end end
      function game.view(state)
        local cells = {}
        for at, side in ipairs(game.sides) do cells[at] = { "plain", text = state[side] or "?" } end
        return { cells = cells }
      end
      return game"#;
    let desk = Desk::empty();
    desk.script("three", script).start("three", "computer=b strength=1");
    let mut host = Host::open(&desk, FILE);
    let row = |host: &Host| ["A1", "B1", "C1"].map(|at| host.window.text(at)).concat();
    host.click(&find(&host.window.board, "a: take your seat", false));
    host.wait_until(|host| row(host) == "0??");
    host.click("C1");
    host.wait_until(|host| host.window.words().contains("c to move"));
    assert_eq!(row(&host), "3??");
    host.wait_until(|host| row(host) == "???");
    host.send(json!({ "event": "close" }));
    let seated = desk.on("seat");
    assert_eq!((board(&seated), joined(&seated["moves"])), ("??0".into(), "chosen chosen".into()));
    assert_eq!(desk.on("review")["review"]["moves"].as_array().unwrap().len(), 1);
}

#[test]
fn a_script_over_battleship_keeps_the_secrets() {
    let desks = BLUE_FLEETS.map(|fleet| {
        let desk = Desk::empty();
        let ban = "function game.ban(state, rules, move) return move == 12 and state.to_move == 'blue' end";
        desk.script("mine", &over("battleship", ban)).start("mine", "opponent=human --seed=3");
        desk.on("move ready --take-seat");
        desk.on(&format!("move {fleet} ready --take-seat"));
        desk
    });
    assert_has(&assert_look_the_same(&desks, &["seat", "hint --json"]), r#""hint":{"#);
}

#[test]
fn the_battleship_opponent_grows_stronger_and_its_guesses_fit_the_shots() {
    let desk = Desk::empty();
    let results = desk.json("simulate battleship --games 6 --set size=8 --player strength-10 --player strength-1");
    assert!(results["players"][0]["won"].as_u64() >= Some(5), "{results}");

    // This player fails unless each guess has a whole fleet, with a ship on exactly those shots that hit.
    let guesser = r#"return function(state, rules, game)
      local target = state.to_move == "red" and "blue" or "red"
      local fleet = game.sample(cellplay.copy(state), rules)[target .. "_fleet"]
      local has_ship = {}
      for _, ship in ipairs(fleet) do for _, square in ipairs(ship) do has_ship[square] = true end end
      assert(#fleet == 5 and state[target .. "_fleet"] == nil)
      for _, square in ipairs(cellplay.find(state.waters[target], "[^.]")) do
        assert((cellplay.at(state.waters[target], square) ~= "o") == (has_ship[square] == true))
      end
      local moves = game.moves(state, rules)
      return moves[math.random(#moves)]
    end"#;
    desk.write("home/players/guesser.lua", guesser);
    for touching in [true, false] {
        desk.says(&format!(
            "simulate battleship --games 1 --set size=8 --set touching={touching} --player guesser --player guesser"
        ));
    }
}

#[test]
fn script_check_finds_what_would_give_a_secret_away() {
    let desk = Desk::empty();
    desk.script("duel", DUEL).says("script check duel --games 1");
    for (old, new, said) in [
        (r#""Shown: " .. state.shown"#, r#""Shown: " .. state.white"#, "view does not get deck, white"),
        ("state[scene.side]", "state[state.to_move]", "while white is looking, view does not get"),
        ("  state.deck = unseen", "  state[state.to_move] = 'abc'\n  state.deck = unseen", "it changed state.black"),
        ("  return moves\n", "  return { moves[1], state.deck < 'g' and moves[2] or nil }\n", "gives them away"),
        (r#"white = "white", laid"#, r#"white = "whit", laid"#, "did you mean 'white'?"),
        (r#""white", "laid" }"#, r#""white" }"#, "'laid' must be listed in hidden too"),
    ] {
        assert_has(DUEL, old);
        desk.script("duel", &DUEL.replacen(old, new, 1));
        assert_has(&desk.refuses("script check duel --games 2", "script"), said);
    }
}

#[test]
fn a_fleet_is_arranged_by_its_rules_and_a_ship_sinks_at_its_last_hit() {
    let desk = Desk::with("battleship", "size=7 fleet=3,2 touching=false shoot_again=true opponent=human");
    desk.on("move clear across:H2 --take-seat");
    for (line, said) in [("move down:E3", "may not touch"), ("move ready", "still to be laid"), ("move J2", "arrange")]
    {
        assert_has(&desk.refuses_on(line, "illegal_move"), said);
    }
    let arranged = desk.on("move B4 turn:C4");
    assert_has(&board(&arranged), "....SSS-....... .......-....... S......-....... S......-.......");
    desk.on("move ready");
    desk.on("move clear J2 J4 ready --take-seat");
    assert_eq!(desk.on("move P8 --take-seat")["to_move"], "blue");
    desk.on("seat");
    assert_has(&board(&desk.on("move F2 G2")), "....xx.");
    assert_has(&board(&desk.on("move H2")), "....###");
    assert_eq!(desk.on("move B4 B5")["winner"], "blue");
    assert_has(&desk.refuses("new battleship --set fleet=5,x", "bad_option"), "lengths from 1 to 10");
    assert_has(&desk.refuses("new battleship --set size=7 --set fleet=7,7,7,7", "bad_option"), "too large");
}
