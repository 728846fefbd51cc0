//! Feeds the parser, and all that uses a save, with saves that are wrong behind a right checksum.
//!
//! `CELLPLAY_FUZZ=100000 cargo test fuzz` runs longer.

use serde_json::{Value, json};

use super::*;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::game::Address;
use crate::session::{Command, Guidance, Match, SearchLimit, Setup};
use crate::sheet::{Entries, Ink, Mark};
use crate::store::home::Home;

const GAMES: [(&str, &str); 6] = [
    ("blue-blocks", "level=3"),
    ("minesweeper", "first_click=safe"),
    ("othello", "size=4"),
    ("color-junction", "rows=4"),
    ("gomoku", "size=6"),
    ("2048", "size=3"),
];

fn sample(game: &str, setting: &str) -> Value {
    let setup = Setup { game: game.into(), seed: Some(1), settings: vec![setting.into()], ..Setup::default() };
    let mut game = Match::begin(&Home::default(), &setup).unwrap();
    game.auto("random", Some(3), &SearchLimit::default(), drop).unwrap();
    game.next_frame(&Guidance::Clicks).unwrap();
    json!(game.save)
}

fn load(json: &Value) -> Result<Save> {
    Save::from_lines(lines_of(json.to_string().as_bytes()).unwrap().iter().map(String::as_str))
}

fn mutate(value: &mut Value, random: &mut Random) {
    let children: Vec<&mut Value> = match value {
        Value::Array(items) if random.below(6) > 0 => items.iter_mut().collect(),
        Value::Object(fields) if random.below(12) > 0 => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    let pick = random.below(children.len());
    if let Some(child) = children.into_iter().nth(pick) {
        return mutate(child, random);
    }
    let odd = [
        json!(0),
        json!(1),
        json!(2),
        json!(7),
        json!(101),
        json!(-1),
        json!(u64::MAX),
        json!(u32::MAX),
        json!(0.5),
        json!(null),
    ];
    let words = ["", "pass", "99,99", "flag:0,0", "A1:XFD9", "ZZZ999999", "../x", "white", "deal", "\u{1b}", "§row 1"];
    match (value, random.below(3)) {
        (Value::Array(items), 0) => drop(items.pop()),
        (Value::Array(items), 1) => items.extend(items.clone()),
        (Value::String(text), 0) => drop(text.pop()),
        (Value::String(text), 1) => *text = (*random.pick(&words).unwrap()).into(),
        (value, _) => *value = random.pick(&odd).unwrap().clone(),
    }
}

/// Each step may be refused, but none may panic.
fn exercise(save: &Save, action: usize) -> Result<()> {
    let mut game = Match::resume(&Home::default(), save.clone())?;
    let pace = SearchLimit { budget: Budget { effort: 0.002, ..Budget::default() }, think: None };
    let mark = Mark { at: Address::default(), cell: Address::new(1, 2), ink: Ink::Typed("x".into()) };
    match action % 7 {
        4 => drop(game.respond(&Entries { marks: vec![mark], ..Entries::default() }, &pace)?),
        5 => drop(game.auto("random", Some(2), &pace, drop)?),
        6 => game.adopt_rules()?,
        command => drop(game.obey(Command::ALL[command].0, &pace)?),
    }
    game.history_sheets()?;
    let frame = game.next_frame(&Guidance::Clicks)?;
    assert_eq!(
        Save::from_lines(frame.save_lines.iter().map(String::as_str)).map(|save| save.cursor).ok(),
        Some(game.save.cursor)
    );
    game.report().map(drop)
}

#[test]
fn mutated_saves_never_panic() {
    let rounds = std::env::var("CELLPLAY_FUZZ").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(1500);
    let (samples, mut loaded) = (GAMES.map(|(game, setting)| sample(game, setting)), 0);
    for round in 0..rounds {
        let (mut json, mut random) = (samples[round % samples.len()].clone(), Random::new(round as u64));
        (0..=random.below(2)).for_each(|_| mutate(&mut json, &mut random));
        if let Ok(save) = load(&json) {
            loaded += 1;
            let survived = std::panic::catch_unwind(|| drop(exercise(&save, round)));
            assert!(survived.is_ok(), "round {round}: {json}");
        }
    }
    assert!(loaded > rounds / 10 && loaded < rounds);
}

#[test]
fn lines_may_come_in_any_order_but_not_changed() {
    let mut json = sample("gomoku", "size=6");
    let mut random = Random::new(1);
    json["options"]["padding"] = (0..3000).map(|_| random.bits()).collect();
    let mut lines = lines_of(json.to_string().as_bytes()).unwrap();
    lines.reverse();
    assert!(lines.len() > 3 && Save::from_lines(lines.iter().map(String::as_str)).is_ok());
    for _ in 0..200 {
        let (mut changed, line) = (lines.clone(), random.below(lines.len()));
        let at = random.below(changed[line].len());
        changed[line].replace_range(at..=at, "é");
        let refusal = Save::from_lines(changed.iter().map(String::as_str)).unwrap_err();
        assert_eq!(refusal.code, Code::DamagedSave);
    }
}

#[test]
fn parts_that_do_not_fit_are_damage() {
    for (pointer, value) in [
        ("/cursor", json!(99)),
        ("/opening", json!(2)),
        ("/snapshots", json!({})),
        ("/turns/0/steps", json!([])),
        ("/revision", json!(u64::MAX)),
        ("/imprint/board/area", json!("A1:XFD9")),
    ] {
        let mut json = sample("gomoku", "size=6");
        *json.pointer_mut(pointer).unwrap() = value;
        assert_eq!(load(&json).unwrap_err().code, Code::DamagedSave, "{pointer}");
    }
}
