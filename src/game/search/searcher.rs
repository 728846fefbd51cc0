//! What the search methods share: the model, the budget and the form of a result.

use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::error::{Code, Result};
use crate::game::model::{Action, Model, Slot, Standing};

pub struct Searcher<'a> {
    pub model: &'a mut dyn Model,
    pub budget: &'a Budget,
    pub random: Random,
    /// 1 in a game for one.
    pub sides: usize,
    pub nodes: u64,
    pub node_limit: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    Win,
    Loss,
    Estimate(f64),
}

pub struct Findings {
    /// The first moves, best first.
    pub ratings: Vec<(Action, Worth)>,
    pub line: Vec<Action>,
    pub exact: bool,
    /// The evaluation at the end of the line, if that is the end of a game for one.
    pub final_value: Option<f64>,
}

impl Searcher<'_> {
    pub fn play(&mut self, from: Slot, action: Action, to: Slot) -> Result<Standing> {
        self.nodes += 1;
        self.model.play(from, action, to)
    }

    /// The moves of the state in slot 0, which must be the start.
    pub fn first_moves(&mut self) -> Result<Vec<Action>> {
        let none = || Code::Script.because("status says that the game goes on, but moves lists no move");
        Some(self.model.moves(0)?).filter(|moves| !moves.is_empty()).ok_or_else(none)
    }

    pub fn must_stop(&self) -> bool {
        self.nodes >= self.node_limit || self.budget.must_stop()
    }
}
