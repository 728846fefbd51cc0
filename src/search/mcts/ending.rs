//! The end of a one-player game, as a trial has reached it.

use std::cmp::Reverse;

use super::playout::Step;
use crate::game::{MoveId, Standing};

/// A trial that reached the end of a one-player game. If the game has no randomness, the trial's line can simply be
/// replayed.
pub struct Ending {
    pub won: bool,
    pub value: Option<f64>,
    pub line: Vec<MoveId>,
}

impl Ending {
    pub fn new(standing: Standing, value: Option<f64>, steps: &[Step]) -> Self {
        Self { won: standing == Standing::Won(0), value, line: steps.iter().map(|step| step.chosen).collect() }
    }

    /// Compares two endings. A win is better than any loss. After that a higher value is better, and then a shorter
    /// line.
    pub fn is_better_than(&self, other: &Self) -> bool {
        (self.won, self.value, Reverse(self.line.len())) > (other.won, other.value, Reverse(other.line.len()))
    }
}
