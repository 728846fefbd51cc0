//! The hidden texts by which a sheet is recognised when it comes back.

use std::fmt;

/// Text in a hidden last row and column. It moves along when rows or columns are inserted, deleted or sorted, which
/// is how a mark on an otherwise empty board can still be placed. No mark starts with its sign, so auto-complete never
/// offers one.
#[derive(Clone, Debug, PartialEq)]
pub enum Guide {
    /// In the corner of the sheet to mark: the game and revision that it shows.
    Board(String),
    /// In the corner of an earlier turn's sheet: checksums of its rows and columns.
    History(String),
    Row(usize),
    Col(usize),
}

impl Guide {
    pub fn parse(text: &str) -> Option<Self> {
        // Tools that tidy a sheet trim its texts and change their case.
        let text = crate::text::folded(text.trim_start().strip_prefix('§')?);
        let (kind, value) = text.split_once(' ')?;
        match kind {
            "board" => Some(Self::Board(value.into())),
            "history" => Some(Self::History(value.into())),
            "row" => value.parse().ok().map(Self::Row),
            "col" => value.parse().ok().map(Self::Col),
            _ => None,
        }
    }
}

impl fmt::Display for Guide {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Board(stamp) => write!(out, "§board {stamp}"),
            Self::History(sums) => write!(out, "§history {sums}"),
            Self::Row(row) => write!(out, "§row {row}"),
            Self::Col(col) => write!(out, "§col {col}"),
        }
    }
}
