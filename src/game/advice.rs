//! The computer's players, and what it says about a position or a move.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Number;

use super::address::Address;
use super::drawing::view::Style;
use super::moves::Move;
use super::state::Values;

/// The steps that a hint or a solution may take without a clock. A step is about one move on a small board.
pub const STEPS_FOR_ADVICE: u64 = 40_000;
/// The general search's steps for one move of a player that has no strength.
const STEPS_FOR_A_MOVE: u64 = 8_000;
/// The general search's steps for a move of the weakest opponent. Each further strength multiplies them by
/// `GROWTH_PER_STRENGTH`.
const STEPS_AT_STRENGTH_1: f64 = 150.0;
const GROWTH_PER_STRENGTH: f64 = 2.1;
const WEAKEST_TRAINED: u8 = 6;

/// One of the computer's ways to play, such as `best` or `strength-3`.
#[derive(Clone, Debug)]
pub struct Player {
    pub name: String,
    pub strength: Option<u8>,
    /// How the player moves when the script has no function for this player, or that function has no answer.
    pub fallback: Strategy,
}

/// A way to choose moves that needs only a game's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Search,
    Random,
    /// A few random moves that do not end the game.
    Opening,
}

impl Player {
    /// The player of the first few moves, which make simulated games differ.
    pub fn opening() -> Self {
        Self { name: "random_opening".into(), strength: None, fallback: Strategy::Opening }
    }

    /// Whether this player uses what training has taught the general search. Even at a glance that plays well, so the
    /// weak opponents do without.
    pub fn is_trained(&self) -> bool {
        self.strength.is_none_or(|strength| strength >= WEAKEST_TRAINED)
    }

    /// The steps that this player's search may take for one move, without a clock.
    pub fn steps(&self) -> u64 {
        match self.strength {
            Some(strength) => (STEPS_AT_STRENGTH_1 * GROWTH_PER_STRENGTH.powi(i32::from(strength) - 1)) as u64,
            None => STEPS_FOR_A_MOVE,
        }
    }
}

/// Where the result of a training is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrainingPlace {
    Home,
    BuiltIn,
}

/// A script's hint, solution, verdict or plan, and how far it can be believed.
pub enum ScriptAnswer<T> {
    /// The answer comes from code that was written for the rules that are being played.
    Own(T),
    /// The answer comes from a solver that was written for other rules, so what it claims may be false here.
    Proposal(T),
}

impl<T> ScriptAnswer<T> {
    pub fn content(&self) -> &T {
        let (Self::Own(content) | Self::Proposal(content)) = self;
        content
    }

    pub fn into_content(self) -> T {
        let (Self::Own(content) | Self::Proposal(content)) = self;
        content
    }
}

/// A hint: the move to play, and what to show with it.
#[derive(Default)]
pub struct Advice {
    /// The advised move, or `None` if no move helps.
    pub chosen: Option<Move>,
    pub why: String,
    /// Whether the hint's claim is proved under the rules that are being played.
    pub exact: bool,
    /// The number that the hint gives to each cell, such as its chance of a mine.
    pub values: BTreeMap<Address, Number>,
    /// Styles to draw over the board.
    pub cells: Vec<(Address, Style)>,
}

/// The best line of play that the computer has found.
pub struct Solution {
    pub line: Vec<Move>,
    /// The line's result, in the game's own measure.
    pub value: Option<Number>,
    pub exact: bool,
    pub why: String,
    /// How many positions were searched, if the solver counts them.
    pub nodes: Option<u64>,
}

/// What a review says of one move.
#[derive(Default)]
pub struct Verdict {
    pub mistake: bool,
    pub better: Option<Move>,
    /// The move's point on the chart of the game.
    pub value: Option<Number>,
    pub exact: bool,
    pub why: String,
}

/// How well a finished game or level went.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    /// The game's own measure, such as the number of clicks.
    pub value: Option<f64>,
    /// Whether a higher value is better.
    pub most: bool,
    /// The key of the text that names what is counted.
    pub unit: String,
    /// Rules to file the result under. They take the place of the game's rules of the same names.
    pub rules: Values,
}
