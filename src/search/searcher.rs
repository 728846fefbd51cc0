//! What the search methods share: the model of the game, and the count of their work against a budget.

use std::sync::Arc;

use super::boards::{Boards, Legend, MOST_KINDS};
use super::forward_model::{Imitation, Rules};
use super::learning::Network;
use super::mcts::Tree;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::error::{Code, Result};
use crate::game::{Field, Form, Model, MoveId, Position, Slot, Standing};

/// A move on a board of up to this many cells costs one step of a budget. A move on a larger board costs more.
const CELLS_IN_A_STEP: usize = 50;
/// Listing this many moves for each cell of the board counts as much as playing one move.
const LISTED_IN_A_NODE: usize = 4;
/// The Lua instructions allowed for each step. A script with slow functions runs out of instructions before it runs out
/// of steps.
const INSTRUCTIONS_IN_A_STEP: u64 = 10_000;
/// The most instructions that one method gets without a clock. They take a few seconds.
const MOST_INSTRUCTIONS: u64 = 300_000_000;
/// The bytes for the states that the model holds. Any other state is rebuilt by playing the moves that lead to it.
const BYTES_FOR_STATES: usize = 7 << 20;

/// One search of one position, which may run several methods in turn.
pub struct Searcher<'a> {
    pub position: &'a dyn Position,
    pub model: Box<dyn Model + 'a>,
    pub random: Random,
    /// The number of sides, which is 1 in a one-player game.
    pub sides: usize,
    /// The moves played so far, with a surcharge for long lists of moves.
    pub nodes: u64,
    /// Whether any part of the state is hidden from the side to move.
    pub has_secrets: bool,
    /// The cells of the states in the slots. They are read only while a method has a use for them.
    pub boards: Option<Boards>,
    /// The trained network to search with, if there is one.
    pub network: Option<Arc<Network>>,
    /// The tree of the last Monte Carlo search. The next such search goes on from it.
    pub tree: Tree,
    cells: usize,
    whole_budget: &'a Budget,
    allowance: Allowance,
}

/// The limits at which the running search method has to stop.
#[derive(Default)]
struct Allowance {
    budget: Budget,
    nodes: u64,
    instructions: u64,
    /// Past this many instructions, even the work that a method always does is cut short.
    most_instructions: u64,
}

impl<'a> Searcher<'a> {
    pub fn new(position: &'a dyn Position, budget: &'a Budget, seed: u64) -> Result<Self> {
        Ok(Self::with_model(position.model(!seed)?, position, budget, seed))
    }

    fn with_model(model: Box<dyn Model + 'a>, position: &'a dyn Position, budget: &'a Budget, seed: u64) -> Self {
        Self {
            position,
            model,
            random: Random::new(seed),
            sides: position.game().manifest().sides.len().max(1),
            nodes: 0,
            has_secrets: position.game().manifest().has_hidden_state(),
            boards: None,
            network: None,
            tree: Tree::default(),
            cells: position.cells().count().max(CELLS_IN_A_STEP),
            whole_budget: budget,
            allowance: Allowance::default(),
        }
    }

    /// A searcher of the same position that plays by a forward model. Slot 0 must hold that position, and be read.
    pub fn imitating(&mut self, rules: Rules) -> Searcher<'_> {
        let legend = self.boards().legend.clone();
        let root = self.boards().at(0).clone();
        let model = Imitation::new(self.model.as_mut(), rules, legend, root);
        let mut searcher = Searcher::with_model(Box::new(model), self.position, self.whole_budget, self.random.bits());
        searcher.network = self.network.clone();
        searcher
    }

    /// Lets the next method take this many steps, or with a clock this share of the time that is left.
    pub fn allow(&mut self, steps: u64, share_of_time: f64) {
        let whole = self.whole_budget;
        let instructions = steps.saturating_mul(INSTRUCTIONS_IN_A_STEP).min(MOST_INSTRUCTIONS);
        let used = self.model.instructions();
        self.allowance = Allowance {
            budget: whole.thinking(whole.time_left().map(|left| left.mul_f64(share_of_time))),
            nodes: self.nodes.saturating_add(whole.nodes(self.nodes_in(steps))),
            instructions: used.saturating_add(whole.nodes(instructions)),
            most_instructions: used + MOST_INSTRUCTIONS / 4,
        };
    }

    /// Lets the next method take one part in `parts` of these steps, or of the time that is left.
    pub fn allow_part(&mut self, steps: u64, parts: u8) {
        self.allow(steps / u64::from(parts), 1.0 / f64::from(parts));
    }

    /// Lets the next method take this many steps, and in any case `fewest_nodes`. With a clock, which may have run
    /// out by now, it gets just `fewest_nodes`.
    pub fn allow_at_least(&mut self, steps: u64, fewest_nodes: u64) {
        let whole = self.whole_budget;
        let usual = if whole.time_left().is_some() { 0 } else { whole.nodes(self.nodes_in(steps)) };
        let instructions = self.model.instructions() + MOST_INSTRUCTIONS / 2;
        self.allowance = Allowance {
            budget: whole.thinking(None),
            nodes: self.nodes + usual.max(fewest_nodes),
            instructions,
            most_instructions: instructions,
        };
    }

    /// The work so far, by the nodes or by the instructions of the user's code, whichever is more.
    pub fn steps(&self) -> u64 {
        let for_nodes = self.nodes * self.cells as u64 / CELLS_IN_A_STEP as u64;
        for_nodes.max(self.model.instructions() / INSTRUCTIONS_IN_A_STEP)
    }

    fn nodes_in(&self, steps: u64) -> u64 {
        steps * CELLS_IN_A_STEP as u64 / self.cells as u64
    }

    pub fn must_stop(&self) -> bool {
        self.nodes >= self.allowance.nodes
            || self.model.instructions() >= self.allowance.instructions
            || self.allowance.budget.must_stop()
    }

    /// Whether a method has to stop even in the middle of its first look at every move.
    pub fn is_far_over_budget(&self) -> bool {
        self.model.instructions() >= self.allowance.most_instructions && self.must_stop()
    }

    /// Whether the budget allows this many more nodes. With a clock, it always does.
    pub fn can_afford(&self, nodes: u64) -> bool {
        self.nodes.saturating_add(nodes) <= self.allowance.nodes
    }

    /// Puts the position that is being searched into `slot`, and returns the side to move.
    pub fn start(&mut self, slot: Slot) -> Result<usize> {
        let side = self.model.start(slot, true)?;
        self.note_start(slot, side)
    }

    /// Puts the start of a new game into `slot`, and returns the side to move.
    pub fn deal(&mut self, slot: Slot) -> Result<usize> {
        let side = self.model.deal(slot)?;
        self.note_start(slot, side)
    }

    fn note_start(&mut self, slot: Slot, side: usize) -> Result<usize> {
        if let Some(boards) = &mut self.boards {
            boards.note_start(self.model.as_mut(), slot, side)?;
        }
        Ok(side)
    }

    pub fn play(&mut self, from: Slot, chosen: MoveId, to: Slot) -> Result<Standing> {
        self.nodes += 1;
        let standing = self.model.play(from, chosen, to)?;
        if let Some(boards) = &mut self.boards {
            boards.note_move(self.model.as_mut(), from, chosen, to, standing)?;
        }
        Ok(standing)
    }

    /// Starts to read the largest field that the first moves change. Nothing is read if they change no board.
    pub fn read_main_board(&mut self) -> Result<()> {
        const BEFORE: Slot = 0;
        const AFTER: Slot = 1;
        self.boards = None;
        self.start(BEFORE)?;
        self.start(AFTER)?;
        for _ in 0..self.sides {
            let Some(&chosen) = self.moves(AFTER)?.first() else { break };
            if !matches!(self.play(AFTER, chosen, AFTER)?, Standing::ToMove(_)) {
                break;
            }
        }
        let fields = self.model.fields(&[BEFORE, AFTER])?;
        let board = fields.into_iter().filter(|field| field.form != Form::Number).max_by_key(Field::area);
        self.boards = board.map(|board| Boards::new(Arc::new(Legend::new(vec![board], &[MOST_KINDS]))));
        Ok(())
    }

    /// The boards of the states in the slots. Call this only while they are being read.
    pub fn boards(&self) -> &Boards {
        self.boards.as_ref().expect("the method has started to read the boards")
    }

    /// Whether this is a one-player game whose script has an evaluation, which then serves as its score.
    pub fn is_for_points(&self) -> bool {
        self.sides == 1 && self.model.has_evaluation()
    }

    /// How many states a method may keep in the model's slots.
    pub fn most_slots(&self) -> Result<usize> {
        Ok(2 + BYTES_FOR_STATES / self.position.snapshot()?.size())
    }

    pub fn moves(&mut self, slot: Slot) -> Result<Vec<MoveId>> {
        let moves = self.model.moves(slot)?;
        self.nodes += (moves.len() / (LISTED_IN_A_NODE * self.cells)) as u64;
        Ok(moves)
    }

    /// The moves of the state in slot 0, which must be the start. There is at least one.
    pub fn first_moves(&mut self) -> Result<Vec<MoveId>> {
        self.first_moves_in(0)
    }

    /// Like `first_moves`, for a start in another slot.
    pub fn first_moves_in(&mut self, slot: Slot) -> Result<Vec<MoveId>> {
        let moves = self.moves(slot)?;
        if moves.is_empty() {
            return Err(Code::Script.because("status says that the game goes on, but moves lists no move"));
        }
        Ok(moves)
    }
}
