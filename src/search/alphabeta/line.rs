//! Lines of play and their values, as an alpha-beta search passes them up.

use crate::game::MoveId;

/// The value of a win, from which the number of moves before the winning move is subtracted.
pub const WIN: f64 = 1e15;
/// A value beyond this is a win or a loss. Evaluations are kept well below it.
pub const DECISIVE: f64 = WIN / 2.0;

/// The values that matter to the side that moves: it is already sure of `alpha`, and its opponent can prevent `beta`.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: f64,
    pub beta: f64,
}

impl Window {
    /// The window for the next side to move. `sign` is 1 if that side plays together with this one, and else -1.
    pub fn passed_on(self, sign: f64) -> Self {
        if sign > 0.0 { self } else { Self { alpha: -self.beta, beta: -self.alpha } }
    }
}

/// A line of play, and its value for the side that makes its first move.
#[derive(Clone)]
pub struct Line {
    pub value: f64,
    /// The moves in reverse order, because a line is built from its end.
    pub reversed: Vec<MoveId>,
}

impl Line {
    pub fn without_moves(value: f64) -> Self {
        Self { value, reversed: Vec::new() }
    }

    pub fn first_move(&self) -> MoveId {
        self.reversed[self.reversed.len() - 1]
    }

    pub fn reply(&self) -> Option<MoveId> {
        self.reversed.iter().rev().nth(1).copied()
    }

    pub fn loses(&self) -> bool {
        self.value < -DECISIVE
    }
}
