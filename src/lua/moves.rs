//! Moves and cells as a script has them.

use mlua::{IntoLua, Lua, Value};

use crate::game::{Address, Area, Move};
use crate::text;

pub fn to_lua(lua: &Lua, chosen: &Move, board: Area) -> mlua::Result<Value> {
    match chosen.cell {
        Some(cell) if chosen.word.is_empty() => cell_number(cell, board).into_lua(lua),
        _ => chosen.joined(|cell| cell_number(cell, board).to_string()).into_lua(lua),
    }
}

pub fn from_lua(value: &Value, board: Area) -> Result<Move, String> {
    let on = |word: &str, number: i64| Ok(Move { word: word.into(), cell: Some(numbered_cell(number, board)?) });
    let token = match value {
        Value::Integer(number) => return on("", *number),
        Value::Number(number) if number.fract() == 0.0 => return on("", *number as i64),
        Value::String(token) => token.to_string_lossy(),
        other => format!("<{}>", other.type_name()),
    };
    match token.split_once(':').map(|(word, number)| (word, number.parse())) {
        Some((word, Ok(number))) if Move::is_word(word) => on(word, number),
        None if Move::is_word(&token) && Move::parse(&token, board).cell.is_none() => {
            Ok(Move { word: token, cell: None })
        }
        _ => Err(format!(
            "{} is not a move: use a cell's number, a lower-case word, or both, as in \"flag:12\" (cellplay.cell_named turns an address into a number)",
            text::excerpt(&token)
        )),
    }
}

/// Scripts count cells from 1, row by row.
pub fn cell_number(cell: Address, board: Area) -> usize {
    cell.row * board.cols().count() + cell.col + 1
}

pub fn numbered_cell(number: i64, board: Area) -> Result<Address, String> {
    let (cols, last) = (board.cols().count(), board.rows().count() * board.cols().count());
    match usize::try_from(number) {
        Ok(number) if (1..=last).contains(&number) => Ok(Address::new((number - 1) / cols, (number - 1) % cols)),
        _ => Err(format!("there is no cell {number}: the board has cells 1 to {last}")),
    }
}
