//! Rows that are offset by half a cell, so that each cell touches six others, as on a board of hexagons.

use serde::{Deserialize, Serialize};

/// Which rows of a board are moved to the right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offset {
    /// Each row is half a cell further right than the row above it.
    Rhombus,
    /// The first, third and fifth row, and so on.
    OddRows,
    /// The second, fourth and sixth row, and so on.
    EvenRows,
}

impl Offset {
    /// How many half cells a row is moved. Rows are counted from 0.
    pub fn shift(self, row: usize) -> usize {
        match self {
            Self::Rhombus => row,
            Self::OddRows => 1 - row % 2,
            Self::EvenRows => row % 2,
        }
    }

    /// The greatest shift on a board of this many rows.
    pub fn widest_shift(self, rows: usize) -> usize {
        let last_rows = rows.saturating_sub(2)..rows;
        last_rows.map(|row| self.shift(row)).max().unwrap_or(0)
    }
}
