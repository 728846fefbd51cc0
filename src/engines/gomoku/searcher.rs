//! One thread's search state, and the helpers that alpha-beta and the threat search share.

use std::sync::atomic::{AtomicBool, Ordering};

use super::board::{Board, Point};
use super::evaluation::Evaluator;
use super::moves::{self, Move};
use super::score::Score;
use super::table::{Entry, Table};
use super::weights::Weights;
use crate::engines::budget::Budget;

/// The depth that one ordinary move uses. Forced moves use less.
pub const PLY: i32 = 16;
/// The greatest search depth, which bounds the recursion.
pub const MAX_PLY: i32 = 120;
const NODES_BETWEEN_CHECKS: u64 = 512;

/// What the threads of one search share.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub weights: &'a Weights,
    pub table: &'a Table,
    pub budget: &'a Budget,
    /// Set when one thread has finished, to stop the others.
    pub done: &'a AtomicBool,
}

pub struct Searcher<'a> {
    pub board: Board,
    pub shared: Shared<'a>,
    pub nodes: u64,
    /// Once this is set, results are meaningless and nothing is stored.
    pub stopped: bool,
    node_limit: u64,
    next_check: u64,
    evaluator: Evaluator,
    /// A stack of the move lists of every position on the current line.
    pub moves: Vec<Move>,
    /// A buffer for move generation.
    pub points: Vec<Point>,
}

impl<'a> Searcher<'a> {
    pub fn new(board: Board, shared: Shared<'a>, node_limit: u64) -> Self {
        let evaluator = Evaluator::default();
        let next_check = node_limit.min(NODES_BETWEEN_CHECKS);
        let moves = Vec::new();
        let points = Vec::new();
        Self { board, shared, nodes: 0, stopped: false, node_limit, next_check, evaluator, moves, points }
    }

    pub fn evaluate(&mut self) -> Score {
        self.evaluator.evaluate(&self.board, self.shared.weights)
    }

    /// Plays a move, calls `then` on the new position, and takes the move back.
    #[inline(always)]
    pub fn after<T>(&mut self, point: Point, then: impl FnOnce(&mut Self) -> T) -> T {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check_limits();
        }
        self.board.play(point);
        let result = then(self);
        self.board.undo();
        result
    }

    #[cold]
    fn check_limits(&mut self) {
        let Shared { done, budget, .. } = self.shared;
        self.stopped |= self.nodes >= self.node_limit || done.load(Ordering::Relaxed) || budget.must_stop();
        self.next_check = self.node_limit.min(self.nodes + NODES_BETWEEN_CHECKS);
    }

    /// Adds a move for each of `self.points`. Long lists count as extra nodes, so that a crowded board takes no longer.
    pub fn rank_points(&mut self) {
        self.nodes += self.points.len() as u64 / 64;
        let network = self.evaluator.activations(&self.board, self.shared.weights);
        moves::add_ranked(&self.board, &self.points, network, self.shared.weights, &mut self.moves);
    }

    /// Finds the most likely move at or after `index`, swaps it to `index` and returns it. The list is not sorted,
    /// since most searches cut off after a few moves.
    pub fn pick(&mut self, index: usize) -> Option<Move> {
        let rest = &mut self.moves[index..];
        self.nodes += rest.len() as u64 / 512;
        let best = rest.iter().copied().reduce(Move::min)?;
        rest.swap(0, rest.iter().position(|&next| next == best)?);
        Some(best)
    }

    pub fn store_win(&self, win: Score, first: Point, ply: i32) {
        let entry = Entry { score: win + ply, at_least: true, at_most: false, depth: 0, best: Some(first) };
        self.shared.table.store(self.board.hash(), entry);
    }
}
