//! The Smart Game Format, in which Gomoku and renju are game 4.

use super::properties::{Game, property};
use super::record::GameRecord;
use crate::error::Result;
use crate::game::{Address, Position, Status};
use crate::session::Save;
use crate::text;

/// The name of each row and column.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn read(game: &Game) -> Result<GameRecord, String> {
    if let Some(other) = game.first("GM").filter(|&number| number != "4") {
        return Err(format!("this is SGF's game {}, and Gomoku is game 4", text::excerpt(other)));
    }
    let size = match game.first("SZ").unwrap_or("15").split(':').map(str::trim).collect::<Vec<_>>()[..] {
        [size] => size,
        [cols, rows] if cols == rows => cols,
        _ => return Err("the board must be square".into()),
    };
    let rules = text::folded(game.first("RU").unwrap_or_default());
    let has = |words: &[&str]| words.iter().any(|word| rules.contains(word));
    let mut record = GameRecord { options: vec![format!("size={size}")], squares: Vec::new() };
    record.options.extend(has(&["renju", "rif", "yamaguchi", "soosyrv", "taraguchi"]).then(|| "renju=true".into()));
    record.options.extend(has(&["standard", "exact"]).then(|| "overline=false".into()));

    let points = |names: &'static [&str]| game.0.iter().filter(move |(name, _)| names.contains(&name.as_str()));
    // Stones that are set up count as the first moves.
    let (black, mut white) = (points(&["AB"]).collect::<Vec<_>>(), points(&["AW"]));
    let mut stones: Vec<_> = black.into_iter().flat_map(|stone| [Some(stone), white.next()]).flatten().collect();
    stones.extend(white.chain(points(&["B", "W"])));
    // Some programs end a game with a pass.
    while stones.pop_if(|(_, point)| point.is_empty()).is_some() {}
    for (number, (name, point)) in (1..).zip(stones) {
        if name.ends_with('B') != (number % 2 == 1) {
            return Err(format!("move {number} is by the wrong side; the sides must take turns, with Black first"));
        }
        match point.trim().chars().map(|letter| LETTERS.find(letter)).collect::<Vec<_>>()[..] {
            [Some(col), Some(row)] => record.squares.push(Address::new(row, col)),
            _ => return Err(format!("move {number}, '{}', is no point", text::excerpt(point))),
        }
    }
    Ok(record)
}

pub fn write(save: &Save, position: &dyn Position) -> Result<Option<String>> {
    let (is, outcome) =
        (|rule: &str, value: bool| save.current.rules.get(rule) == Some(&value.into()), position.outcome()?);
    let rules = if is("renju", true) {
        "Renju"
    } else if is("overline", false) {
        "Standard"
    } else {
        "Freestyle"
    };
    let color = |side: Option<&str>| if side == Some("white") { "W" } else { "B" };
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]AP[cellplay]SZ[{}]RU[{rules}]", position.board().rows().count());
    text.extend(save.names.iter().map(|(side, name)| property(&format!("P{}", color(Some(side))), name)));
    text += &match outcome.status {
        Status::Playing => String::new(),
        Status::Draw => "RE[0]".into(),
        _ => format!("RE[{}+]", color(outcome.winner.as_deref())),
    };
    let moves = save.moves().map(|played| {
        let at = played.chosen.cell?;
        Some(format!(
            ";{}[{}{}]",
            color(played.side.as_deref()),
            LETTERS.get(at.col..=at.col)?,
            LETTERS.get(at.row..=at.row)?
        ))
    });
    Ok(moves.collect::<Option<String>>().map(|moves| format!("{text}{moves})")))
}
