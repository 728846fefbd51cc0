//! A move, as a script has it, as a player spells it, and as a save stores it.
//!
//! | Script      | Player    | Save       |
//! |-------------|-----------|------------|
//! | `12`        | `D6`      | `1,1`      |
//! | `"flag:12"` | `flag:D6` | `flag:1,1` |
//! | `"pass"`    | `pass`    | `pass`     |

use mlua::{IntoLua, Lua, Value};
use serde::{Deserialize, Serialize};

use crate::game::{Address, Area};
use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Move {
    /// Empty for the main action on a cell.
    pub word: String,
    /// Within the board, wherever that is drawn.
    pub cell: Option<Address>,
}

impl Move {
    pub fn on(cell: Address) -> Self {
        Self { word: String::new(), cell: Some(cell) }
    }

    pub fn is_pass(&self) -> bool {
        self.word == "pass" && self.cell.is_none()
    }

    pub fn spelled(&self, origin: Address) -> String {
        self.joined(|cell| origin.plus(cell).to_string())
    }

    fn joined(&self, name: impl Fn(Address) -> String) -> String {
        match self.cell {
            None => self.word.clone(),
            Some(cell) if self.word.is_empty() => name(cell),
            Some(cell) => format!("{}:{}", self.word, name(cell)),
        }
    }

    /// Reads what a player typed. Whatever names no cell of the board is taken for a word.
    pub fn parse(typed: &str, board: Area) -> Self {
        let typed = text::folded(typed);
        let (word, place) = typed.split_once(':').unwrap_or(("", &typed));
        match place.parse().ok().filter(|&at| board.contains(at)) {
            Some(at) => Self { word: word.into(), cell: at.minus(board.first) },
            None => Self { word: typed, cell: None },
        }
    }

    pub(super) fn to_lua(&self, lua: &Lua, board: Area) -> mlua::Result<Value> {
        match self.cell {
            Some(cell) if self.word.is_empty() => cell_number(cell, board).into_lua(lua),
            _ => self.joined(|cell| cell_number(cell, board).to_string()).into_lua(lua),
        }
    }

    pub(super) fn from_lua(value: &Value, board: Area) -> Result<Self, String> {
        let on = |word: &str, number: i64| Ok(Self { word: word.into(), cell: Some(numbered_cell(number, board)?) });
        let token = match value {
            Value::Integer(number) => return on("", *number),
            Value::Number(number) if number.fract() == 0.0 => return on("", *number as i64),
            Value::String(token) => token.to_string_lossy(),
            other => format!("<{}>", other.type_name()),
        };
        match token.split_once(':').map(|(word, number)| (word, number.parse())) {
            Some((word, Ok(number))) if is_word(word) => on(word, number),
            None if is_word(&token) && Self::parse(&token, board).cell.is_none() => {
                Ok(Self { word: token, cell: None })
            }
            _ => Err(format!(
                "{} is not a move: use a cell's number, a lower-case word, or both, as in \"flag:12\" (cellplay.cell_named turns an address into a number)",
                text::excerpt(&token)
            )),
        }
    }
}

/// Scripts count cells from 1, row by row.
pub(super) fn cell_number(cell: Address, board: Area) -> usize {
    cell.row * board.cols().count() + cell.col + 1
}

pub(super) fn numbered_cell(number: i64, board: Area) -> Result<Address, String> {
    let (cols, last) = (board.cols().count(), board.rows().count() * board.cols().count());
    match usize::try_from(number) {
        Ok(number) if (1..=last).contains(&number) => Ok(Address::new((number - 1) / cols, (number - 1) % cols)),
        _ => Err(format!("there is no cell {number}: the board has cells 1 to {last}")),
    }
}

fn is_word(word: &str) -> bool {
    (1..=40).contains(&word.len())
        && word.starts_with(char::is_alphanumeric)
        && word.chars().all(|c| c.is_alphanumeric() || "-_+".contains(c))
        && (word.bytes().all(|byte| byte.is_ascii_lowercase()) || text::folded(word) == word)
}

impl TryFrom<String> for Move {
    type Error = String;

    fn try_from(token: String) -> Result<Self, String> {
        let (word, place) = token.split_once(':').unwrap_or(("", &token));
        let number = |digits: &str| digits.parse::<u8>().ok().map(usize::from);
        match place.split_once(',').and_then(|(row, col)| Some(Address::new(number(row)?, number(col)?))) {
            Some(cell) if word.is_empty() || is_word(word) => Ok(Self { word: word.into(), cell: Some(cell) }),
            None if is_word(&token) => Ok(Self { word: token, cell: None }),
            _ => Err(format!("'{}' is not a move", text::excerpt(&token))),
        }
    }
}

impl From<Move> for String {
    fn from(stored: Move) -> Self {
        stored.joined(|cell| format!("{},{}", cell.row, cell.col))
    }
}
