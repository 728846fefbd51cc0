//! Alpha-beta below the root.
//!
//! Reductions and pruning make estimates inexact, but never a proof: a position is lost only once every move that
//! could save it has been refuted.

use std::sync::atomic::{AtomicBool, Ordering};

use super::board::{Board, Point};
use super::evaluation::Evaluator;
use super::moves::{self, BIT, Move};
use super::score::{self, INFINITE, LIKELY, Score, WIN};
use super::table::{Entry, Table};
use super::tactics::{self, Verdict};
use super::weights::Weights;
use crate::engines::budget::Budget;

/// The depth that one ordinary move uses up.
pub const PLY: i32 = 16;
/// Bounds the recursion.
pub const LONGEST_LINE: i32 = 120;
/// The depth that the answer to a three uses up.
const DEFENCE: i32 = 6;
/// How far past the end of the depth a three is still answered.
const OVERTIME: i32 = 32;
/// An estimate that beats the window by this much for each ply left is believed.
const MARGIN_PER_PLY: Score = 120;
/// Moves are left out if their surprise is above this, plus some for each ply left.
const WIDTH_AT_LEAF: i32 = 40;
const WIDTH_PER_PLY: i32 = 24;
/// The depth taken off for each bit of surprise, and how that grows over sixteen plies.
const REDUCTION: i32 = 8;
const REDUCTION_GROWTH: i32 = 12;
const NODES_BETWEEN_CHECKS: u64 = 512;

/// What the threads of one search share.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub weights: &'a Weights,
    pub table: &'a Table,
    pub budget: &'a Budget,
    /// Set when one thread has finished for all.
    pub done: &'a AtomicBool,
}

pub struct Search<'a> {
    pub board: Board,
    pub shared: Shared<'a>,
    pub nodes: u64,
    /// Once set, results mean nothing and nothing is stored.
    pub stopped: bool,
    node_limit: u64,
    next_check: u64,
    evaluator: Evaluator,
    /// The moves of every position on the present line, one list after another.
    pub moves: Vec<Move>,
    pub points: Vec<Point>,
}

impl<'a> Search<'a> {
    pub fn new(board: Board, shared: Shared<'a>, node_limit: u64) -> Self {
        let (evaluator, next_check) = (Evaluator::default(), node_limit.min(NODES_BETWEEN_CHECKS));
        let (moves, points) = (Vec::new(), Vec::new());
        Self { board, shared, nodes: 0, stopped: false, node_limit, next_check, evaluator, moves, points }
    }

    pub fn evaluate(&mut self) -> Score {
        self.evaluator.evaluate(&self.board, self.shared.weights)
    }

    /// Plays a move, asks what `then` makes of the position, and takes the move back.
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

    /// Adds a move for each of `self.points`. Long lists count as nodes, so that a crowded board takes no more time.
    pub fn rank_points(&mut self) {
        self.nodes += self.points.len() as u64 / 64;
        moves::add_ranked(&self.board, &self.points, self.shared.weights, &mut self.moves);
    }

    /// Moves the likeliest of the moves from `index` on to `index`. Most lists are cut off too early to repay sorting.
    pub fn pick(&mut self, index: usize) -> Option<Move> {
        let rest = &mut self.moves[index..];
        self.nodes += rest.len() as u64 / 512;
        let best = rest.iter().copied().reduce(Move::min)?;
        rest.swap(0, rest.iter().position(|&next| next == best)?);
        Some(best)
    }

    pub fn alpha_beta(&mut self, mut alpha: Score, mut beta: Score, mut depth: i32, ply: i32) -> Score {
        match tactics::verdict(&self.board) {
            Verdict::Win { plies, .. } => return WIN - ply - plies,
            Verdict::Lost => return ply + 2 - WIN,
            _ if self.stopped || self.board.room() == 0 || ply >= LONGEST_LINE => return 0,
            Verdict::Block(point) => return -self.after(point, |next| next.alpha_beta(-beta, -alpha, depth, ply + 1)),
            Verdict::Open => {}
        }
        // No result can come sooner than those just ruled out.
        (alpha, beta) = (alpha.max(ply + 4 - WIN), beta.min(WIN - ply - 5));
        if alpha >= beta {
            return if beta == WIN - ply - 5 { beta } else { alpha };
        }
        let threatened = tactics::is_threatened(&self.board);
        if depth <= if threatened { -OVERTIME } else { 0 } {
            let estimate = self.evaluate();
            return if estimate >= beta { estimate } else { self.win_by_fours(ply).map_or(estimate, |(win, _)| win) };
        }

        let is_principal = beta - alpha > 1;
        let entry = self.shared.table.probe(self.board.hash());
        let (mut floor, mut ceiling) = (-INFINITE, INFINITE);
        if let Some(entry) = entry {
            let known = score::seen_after(entry.score, -ply);
            let trusted = entry.proves_win() || entry.proves_loss() || (entry.depth >= depth && !is_principal);
            if trusted && ((entry.at_least && known >= beta) || (entry.at_most && known <= alpha)) {
                return known;
            } else if entry.proves_win() {
                floor = known;
            } else if entry.proves_loss() {
                ceiling = known;
            }
        }
        if !is_principal && !threatened && !score::is_loss(beta) {
            let estimate = self.evaluate();
            if estimate - MARGIN_PER_PLY * depth / PLY >= beta {
                return estimate;
            }
        }
        if entry.is_none()
            && let Some((win, first)) = self.win_by_fours(ply)
        {
            self.store_win(win, first, ply);
            return win;
        }
        let first = entry.and_then(|entry| entry.best).filter(|&point| self.board.is_empty(point));
        if first.is_none() && depth >= 4 * PLY {
            depth -= PLY;
        }

        (alpha, beta) = (alpha.max(floor), beta.min(ceiling));
        let start = self.moves.len();
        let (found, best) = self.try_moves(first, alpha, beta, depth, ply);
        self.moves.truncate(start);
        if found <= floor || found >= ceiling {
            return found.clamp(floor, ceiling);
        }
        if !self.stopped {
            let (score, at_least, at_most) = (score::seen_after(found, ply), found > alpha, found < beta);
            self.shared.table.store(self.board.hash(), Entry { score, at_least, at_most, depth, best });
        }
        found
    }

    pub fn store_win(&self, win: Score, first: Point, ply: i32) {
        let entry = Entry { score: win + ply, at_least: true, at_most: false, depth: 0, best: Some(first) };
        self.shared.table.store(self.board.hash(), entry);
    }

    /// The best score, and its move if that beats `alpha`.
    fn try_moves(
        &mut self,
        first: Option<Point>,
        mut alpha: Score,
        beta: Score,
        depth: i32,
        ply: i32,
    ) -> (Score, Option<Point>) {
        let threatened = tactics::is_threatened(&self.board);
        let deeper = depth - if threatened { DEFENCE } else { PLY };
        let width = WIDTH_AT_LEAF + WIDTH_PER_PLY * depth.max(0) / PLY;
        // Without a move, an open four and then a five follow.
        let (mut found, mut best) = (ply + 4 - WIN, None);
        let (mut index, mut tried) = (self.moves.len(), 0);
        let mut stage = Stage::Remembered;
        self.moves.extend(first.map(|point| Move::new(point, 0)));
        while found < beta && !self.stopped {
            let Some(next) = self.pick(index) else {
                self.points.clear();
                stage = match stage {
                    Stage::Remembered => {
                        moves::add_candidates(&self.board, &mut self.points);
                        Stage::Candidates
                    }
                    Stage::Candidates if !threatened && score::is_loss(found) => {
                        if tried > 0 && alpha >= -LIKELY {
                            return (-LIKELY, None);
                        }
                        self.points.extend(moves::idle_points(&self.board));
                        Stage::Idle
                    }
                    _ => break,
                };
                self.rank_points();
                continue;
            };
            index += 1;
            if stage != Stage::Remembered && Some(next.point()) == first {
                continue;
            }
            let reduction = if tried == 0 { 0 } else { reduction(next, depth) };
            if found > -LIKELY && (stage == Stage::Idle || next.surprise() > width) {
                break;
            }
            let score = self.after(next.point(), |next| {
                if tried == 0 {
                    -next.alpha_beta(-beta, -alpha, deeper, ply + 1)
                } else {
                    next.challenge(alpha, beta, deeper, reduction, ply + 1)
                }
            });
            tried += 1;
            found = found.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(next.point()));
            }
        }
        (found, best)
    }

    /// The score of the move just played, for its player. It is searched in full only if it looks better than `alpha`.
    pub fn challenge(&mut self, alpha: Score, beta: Score, depth: i32, reduction: i32, ply: i32) -> Score {
        let mut score = -self.alpha_beta(-alpha - 1, -alpha, depth - reduction, ply);
        if score > alpha && reduction > 0 && depth > -OVERTIME && !score::is_win(score) {
            score = -self.alpha_beta(-alpha - 1, -alpha, depth, ply);
        }
        if score > alpha && score < beta {
            let exact = -self.alpha_beta(-beta, -alpha, depth, ply);
            score = if score::is_win(score) { score.max(exact) } else { exact };
        }
        score
    }
}

/// The moves of a position come in batches, each made only if those before it did not settle the matter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    Candidates,
    /// Tried only to prove a loss, or when there is nothing else.
    Idle,
}

/// The less likely a move, and the deeper the search, the less depth it gets at first.
pub fn reduction(next: Move, depth: i32) -> i32 {
    (next.surprise() - BIT).clamp(0, 10 * BIT) * (REDUCTION * PLY + depth.clamp(0, 12 * PLY) * REDUCTION_GROWTH / 16)
        / (16 * BIT)
}
