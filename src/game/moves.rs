//! A move, as a script has it, as a player spells it, and as a save stores it.
//!
//! | Script      | Player    | Save       |
//! |-------------|-----------|------------|
//! | `12`        | `D6`      | `1,1`      |
//! | `"flag:12"` | `flag:D6` | `flag:1,1` |
//! | `"pass"`    | `pass`    | `pass`     |
//! | `"12>23"`   | `D6-E7`   | `1,1>2,2`  |

use serde::{Deserialize, Serialize};

use super::address::{Address, Area};
use crate::text;

/// The word of the move by which time passes.
pub const TICK: &str = "tick";

/// A move: a word, a cell, a path of cells, or a word together with a cell or a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Move {
    /// The move's word, which is empty for the main action on a cell.
    pub word: String,
    /// The cell where the move ends, counted from the board's corner.
    pub cell: Option<Address>,
    /// In a move from cell to cell: where it starts, and each hop before `cell`.
    pub from: Vec<Address>,
}

impl Move {
    pub fn on(cell: Address) -> Self {
        Self::along("", vec![cell])
    }

    pub fn tick() -> Self {
        Self::along(TICK, Vec::new())
    }

    /// A move along a path of cells. `path` is empty if the move is only a word.
    pub fn along(word: &str, mut path: Vec<Address>) -> Self {
        Self { word: word.into(), cell: path.pop(), from: path }
    }

    pub fn path(&self) -> impl Iterator<Item = Address> {
        self.from.iter().copied().chain(self.cell)
    }

    /// The move's cell, if the move has no word and no path.
    pub fn lone_cell(&self) -> Option<Address> {
        self.cell.filter(|_| self.word.is_empty() && self.from.is_empty())
    }

    pub fn is_pass(&self) -> bool {
        self.word == "pass" && self.cell.is_none()
    }

    /// The move as a player writes it, for a board whose top left cell is `origin`.
    pub fn spelled(&self, origin: Address) -> String {
        self.joined("-", |cell| origin.plus(cell).to_string())
    }

    /// The word, a colon, and each cell's `name` with `arrow` between them.
    pub fn joined(&self, arrow: &str, name: impl Fn(Address) -> String) -> String {
        let path = self.path().map(name).collect::<Vec<_>>().join(arrow);
        if self.word.is_empty() || path.is_empty() {
            self.word.clone() + &path
        } else {
            format!("{}:{path}", self.word)
        }
    }

    /// Reads what a player typed. Text that names no cells of the board is read as a word.
    pub fn parse(typed: &str, board: Area) -> Self {
        let typed = text::folded(typed);
        let (word, places) = typed.split_once(':').unwrap_or(("", &typed));
        let path: Option<Vec<Address>> = places.split(['-', '>']).map(|place| cell_at(place, board)).collect();
        match path {
            Some(path) => Self::along(word, path),
            None => Self::along(&typed, Vec::new()),
        }
    }

    /// Whether a move may have this word. It must be short, in lower case, and of letters, digits and `-_+`.
    pub fn is_word(word: &str) -> bool {
        (1..=40).contains(&word.len())
            && word.starts_with(char::is_alphanumeric)
            && word.chars().all(|c| c.is_alphanumeric() || "-_+".contains(c))
            && (word.bytes().all(|byte| byte.is_ascii_lowercase()) || text::folded(word) == word)
    }
}

/// The cell that has this address on the sheet, counted from the board's corner. `None` if it is off the board.
fn cell_at(address: &str, board: Area) -> Option<Address> {
    let address = address.parse().ok().filter(|&address| board.contains(address))?;
    address.minus(board.first)
}

/// Reads a cell as a save has it: `row,col`.
fn stored_cell(text: &str) -> Option<Address> {
    let (row, col) = text.split_once(',')?;
    Some(Address::new(row.parse::<u8>().ok()?.into(), col.parse::<u8>().ok()?.into()))
}

impl TryFrom<String> for Move {
    type Error = String;

    fn try_from(token: String) -> Result<Self, String> {
        let (word, place) = token.split_once(':').unwrap_or(("", &token));
        match place.split('>').map(stored_cell).collect() {
            Some(path) if word.is_empty() || Self::is_word(word) => Ok(Self::along(word, path)),
            None if Self::is_word(&token) => Ok(Self::along(&token, Vec::new())),
            _ => Err(format!("'{}' is not a move", text::excerpt(&token))),
        }
    }
}

impl From<Move> for String {
    fn from(stored: Move) -> Self {
        stored.joined(">", |cell| format!("{},{}", cell.row, cell.col))
    }
}
