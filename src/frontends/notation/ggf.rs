//! The Generic Game Format, in which Othello servers and programs keep their games.

use super::properties::{Game, property};
use super::record::GameRecord;
use crate::error::Result;
use crate::game::{Address, Position, Status};
use crate::session::Save;
use crate::text;

const STANDARD_START: &str = "---------------------------O*------*O---------------------------*";

pub fn read(game: &Game) -> Result<GameRecord, String> {
    let mut record = GameRecord::default();
    match game.first("BO").map(|board| board.split_once(char::is_whitespace).unwrap_or((board, ""))) {
        Some((size, squares)) if squares.split_whitespace().collect::<String>() != STANDARD_START => {
            record.options.extend([format!("size={size}"), format!("position={squares}")]);
        }
        _ => record.options.push("start=standard".into()),
    }
    // A type such as 8a is anti-Othello.
    record.options.extend(game.first("TY").filter(|kind| kind.contains('a')).map(|_| "winner=fewest".into()));
    for (_, value) in game.0.iter().filter(|(name, _)| name == "B" || name == "W") {
        // An evaluation and a time may follow.
        let square = text::folded(value.split('/').next().unwrap_or_default());
        if !["pa", "pass"].contains(&square.as_str()) {
            record.squares.push(square.parse().map_err(|_| format!("'{}' is no move", text::excerpt(value)))?);
        }
    }
    Ok(record)
}

pub fn write(save: &Save, position: &dyn Position) -> Result<Option<String>> {
    let cells = |state: &serde_json::Value| state["cells"].as_str().unwrap_or_default().to_owned();
    let (size, start) = (position.board().rows().count(), &save.snapshots[&0].state);
    let board = cells(start).replace('B', "*").replace('W', "O").replace('.', "-");
    if board.len() != size * size || !board.is_ascii() {
        return Ok(None);
    }
    let rows: Vec<&str> = (0..size).map(|row| &board[row * size..][..size]).collect();
    let first = if start["to_move"] == "white" { 'O' } else { '*' };
    let is_anti = save.current.rules.get("winner").is_some_and(|winner| winner == "fewest");
    let result = if position.outcome()?.status == Status::Playing {
        "?".into()
    } else {
        let [black, white, empty] = ['B', 'W', '.'].map(|disc| cells(&save.current.state).matches(disc).count() as i64);
        let lead = black - white + (black - white).signum() * empty;
        format!("{:+}.000", if is_anti { -lead } else { lead })
    };
    let name = |side| save.names.get(side).map_or(side, String::as_str);
    let mut text = [
        "(;GM[Othello]PC[cellplay]".into(),
        property("PB", name("black")),
        property("PW", name("white")),
        format!("RE[{result}]TI[0]TY[{size}{}]BO[{size} {} {first}]", if is_anti { "a" } else { "" }, rows.join(" ")),
    ]
    .concat();
    for played in save.moves() {
        let square = if played.chosen.is_pass() { "PA".into() } else { played.chosen.spelled(Address::default()) };
        text += &property(if played.side.as_deref() == Some("white") { "W" } else { "B" }, &square);
    }
    Ok(Some(text + ";)"))
}
