//! The files of Piskvork, the Gomocup's manager: a header, and then `column,row,milliseconds` for each move.

use super::record::GameRecord;
use crate::game::{Address, Position};
use crate::session::Save;

const HEADER: &str = "Piskvorky";

pub fn is_one(text: &str) -> bool {
    text.trim_start().starts_with(HEADER)
}

/// A file has one game, but people join files.
pub fn games(text: &str) -> Vec<&str> {
    text.split(HEADER).skip(1).collect()
}

pub fn read(game: &&str) -> Result<GameRecord, String> {
    let mut lines = game.lines().filter(|line| !line.trim().is_empty()).peekable();
    let size = lines.next().and_then(|header| header.split(',').next()?.trim().split_once('x'));
    let (size, _) = size.filter(|(cols, rows)| cols == rows).ok_or("its first line must give a square board")?;
    let mut record = GameRecord { options: vec![format!("size={size}")], squares: Vec::new() };
    let numbers = |line: &str| line.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<i64>>>();
    while let Some(&[col, row, ..]) = lines.peek().and_then(|line| numbers(line)).as_deref() {
        let index = |number: i64| u8::try_from(number).ok()?.checked_sub(1).map(usize::from);
        let square = index(row).zip(index(col)).map(|(row, col)| Address::new(row, col));
        record.squares.push(square.ok_or_else(|| format!("move {} is off the board", record.squares.len() + 1))?);
        lines.next();
    }
    // The format has no field for the rules, but the Gomocup ends each file with the result and its league's name.
    let league = lines.last().and_then(|line| line.split_once(',')).map_or("", |(_, name)| name);
    record.options.extend(league.starts_with("Renju").then(|| "renju=true".into()));
    record.options.extend(league.starts_with("Standard").then(|| "overline=false".into()));
    Ok(record)
}

pub fn write(save: &Save, position: &dyn Position) -> Option<String> {
    let moves = save.moves().map(|played| played.chosen.cell.map(|at| format!("{},{},0\n", at.col + 1, at.row + 1)));
    let size = position.board().rows().count();
    Some(format!("{HEADER} {size}x{size}, 11:11, 0\n{}-1", moves.collect::<Option<String>>()?))
}
