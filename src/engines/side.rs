//! The two sides of Othello and Gomoku.

/// The computer's strengths run from 1 to this.
pub const FULL_STRENGTH: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Black,
    White,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// The contents of a cell: `None` if it is empty.
pub type Stone = Option<Side>;
