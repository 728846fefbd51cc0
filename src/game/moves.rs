//! A move, as a script has it, as a player spells it, and as a save stores it.
//!
//! | Script      | Player    | Save       |
//! |-------------|-----------|------------|
//! | `12`        | `D6`      | `1,1`      |
//! | `"flag:12"` | `flag:D6` | `flag:1,1` |
//! | `"pass"`    | `pass`    | `pass`     |

use serde::{Deserialize, Serialize};

use super::address::{Address, Area};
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

    /// The word and the cell's `name`, with a colon between them.
    pub fn joined(&self, name: impl Fn(Address) -> String) -> String {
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

    /// Whether a move may have this word.
    pub fn is_word(word: &str) -> bool {
        (1..=40).contains(&word.len())
            && word.starts_with(char::is_alphanumeric)
            && word.chars().all(|c| c.is_alphanumeric() || "-_+".contains(c))
            && (word.bytes().all(|byte| byte.is_ascii_lowercase()) || text::folded(word) == word)
    }
}

impl TryFrom<String> for Move {
    type Error = String;

    fn try_from(token: String) -> Result<Self, String> {
        let (word, place) = token.split_once(':').unwrap_or(("", &token));
        let number = |digits: &str| digits.parse::<u8>().ok().map(usize::from);
        match place.split_once(',').and_then(|(row, col)| Some(Address::new(number(row)?, number(col)?))) {
            Some(cell) if word.is_empty() || Self::is_word(word) => Ok(Self { word: word.into(), cell: Some(cell) }),
            None if Self::is_word(&token) => Ok(Self { word: token, cell: None }),
            _ => Err(format!("'{}' is not a move", text::excerpt(&token))),
        }
    }
}

impl From<Move> for String {
    fn from(stored: Move) -> Self {
        stored.joined(|cell| format!("{},{}", cell.row, cell.col))
    }
}
