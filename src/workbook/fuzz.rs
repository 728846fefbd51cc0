//! Feeds corrupt saves that have a valid checksum to the parser, and to all code that uses a save.
//!
//! `CELLPLAY_FUZZ=100000 cargo test fuzz` runs longer.

use serde_json::{Value, json};

use super::render::{Frame, history_sheets};
use super::saved_game::SavedGame;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::error::{Code, Result};
use crate::game::{Address, Autoplay, CellAction, CellInput, Command, Input, Settings};
use crate::home::library::Scripts;
use crate::session::{self, Context, HowToPlay, Save, SearchLimit, Setup, encoding};

const GAMES: [(&str, &str); 6] = [
    ("blue-blocks", "level=3"),
    ("minesweeper", "first_click=safe"),
    ("othello", "size=4"),
    ("color-junction", "rows=4"),
    ("gomoku", "size=6"),
    ("2048", "size=3"),
];

fn with_context<T>(work: impl FnOnce(&Context) -> T) -> T {
    let limit = SearchLimit { budget: Budget { effort: 0.002, ..Budget::default() }, think: None };
    work(&Context::new(&Scripts::for_tests(), limit, || 1))
}

fn random_moves(count: usize) -> Input {
    Input::Command(Command::Auto(Autoplay {
        players: vec!["random".into()],
        most_moves: Some(count),
        is_simulation: false,
    }))
}

/// A sample game's save and drawn cells, as JSON.
fn sample(game: &str, option: &str) -> Value {
    let settings = Settings { options: vec![option.into()], ..Settings::default() };
    with_context(|context| {
        let first = session::start(context, &Setup { game: game.into(), seed: Some(1), settings }).unwrap();
        let step = session::step(context, &first.save, &[random_moves(3)]).unwrap();
        let saved = Frame::draw(context, step.save, &step.news, &HowToPlay::Clicks).unwrap().saved;
        json!([saved.save, saved.drawn])
    })
}

fn read(lines: &[String]) -> Result<SavedGame> {
    SavedGame::from_lines(lines.iter().map(String::as_str))
}

fn load(json: &Value) -> Result<Save> {
    read(&encoding::encode_any(&json[0], &json[1])?).map(|saved| saved.save)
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

/// Runs some steps on a save. Each step may be refused, but no step may panic.
fn exercise(context: &Context, save: &Save, action: usize) -> Result<()> {
    let cell = Address::new(1, 2);
    let input = match action % 7 {
        4 => Input::Cell(CellInput { cell, name: cell, action: CellAction::Type("x".into()) }),
        5 => random_moves(2),
        6 => Input::Command(Command::AdoptRules),
        command => Input::Command(Command::MENU[command].1.clone()),
    };
    let step = session::step(context, save, &[input])?;
    history_sheets(context, &step.save)?;
    let saved = Frame::draw(context, step.save, &step.news, &HowToPlay::Clicks)?.saved;
    assert_eq!(read(&saved.to_lines()?).map(|loaded| loaded.save.cursor).ok(), Some(saved.save.cursor));
    session::report(context, &saved.save, &step.news).map(drop)
}

#[test]
fn mutated_saves_never_panic() {
    let rounds = std::env::var("CELLPLAY_FUZZ").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(1500);
    let samples = GAMES.map(|(game, setting)| sample(game, setting));
    let mut loaded = 0;
    for round in 0..rounds {
        let mut json = samples[round % samples.len()].clone();
        let mut random = Random::new(round as u64);
        (0..=random.below(2)).for_each(|_| mutate(&mut json, &mut random));
        if let Ok(save) = load(&json) {
            loaded += 1;
            let survived = std::panic::catch_unwind(|| drop(with_context(|context| exercise(context, &save, round))));
            assert!(survived.is_ok(), "round {round}: {json}");
        }
    }
    assert!(loaded > rounds / 10 && loaded < rounds);
}

#[test]
fn lines_may_come_in_any_order_but_not_changed() {
    let mut json = sample("gomoku", "size=6");
    let mut random = Random::new(1);
    json[0]["options"]["padding"] = (0..3000).map(|_| random.bits()).collect();
    let mut lines = encoding::encode_any(&json[0], &json[1]).unwrap();
    lines.reverse();
    assert!(lines.len() > 3 && read(&lines).is_ok());
    for _ in 0..200 {
        let mut changed = lines.clone();
        let line = random.below(lines.len());
        let at = random.below(changed[line].len());
        changed[line].replace_range(at..=at, "é");
        let refusal = read(&changed).unwrap_err();
        assert_eq!(refusal.code, Code::DamagedSave);
    }
}

#[test]
fn parts_that_do_not_fit_are_damage() {
    for (pointer, value) in [
        ("/0/cursor", json!(99)),
        ("/0/opening", json!(2)),
        ("/0/snapshots", json!({})),
        ("/0/turns/0/moves", json!([])),
        ("/0/revision", json!(u64::MAX)),
        ("/1/board/area", json!("A1:XFD9")),
    ] {
        let mut json = sample("gomoku", "size=6");
        *json.pointer_mut(pointer).unwrap() = value;
        assert_eq!(load(&json).unwrap_err().code, Code::DamagedSave, "{pointer}");
    }
}
