//! Ever deeper searches of the position's own moves.

use super::board::{Board, Point};
use super::moves::{self, BIT, Move};
use super::score::{self, INFINITE, LIKELY, Score, WIN};
use super::search::{self, PLY, Search};
use super::shape::Threat;
use super::tactics::{self, Verdict};
use super::weights::Weights;
use crate::engines::random::Random;

const DEEPEST: i32 = 60 * PLY;
/// The surprise given to a move that builds nothing.
const IDLE: i32 = 1000 * BIT;
/// Later moves are left out if their surprise is above this, plus twice the depth.
const ROOT_WIDTH: i32 = 200;
const ALWAYS_TRIED: usize = 8;
/// The first window lies this far to either side of the last score.
const ASPIRATION: Score = 40;

/// The state of a search, which can be taken up again after a stop.
#[derive(Clone)]
pub struct Root {
    /// The best so far comes first, then those that were the best before it. Never empty.
    pub moves: Vec<Move>,
    /// Of the first move.
    pub score: Score,
    /// The last depth searched to the end.
    pub depth: i32,
    /// Once a search has refuted every move, the one that puts off the five longest.
    pub stubborn: Option<Point>,
    threat_depth: i32,
}

impl Root {
    /// None if the board is full.
    pub fn new(board: &Board, weights: &Weights) -> Option<Self> {
        let own = board.to_move();
        let mut points = Vec::new();
        let mut idle = Vec::new();
        let mut score = 0;
        match tactics::verdict(board) {
            Verdict::Win { plies, first } => (points, score) = (vec![first], WIN - plies),
            Verdict::Block(point) => points.push(point),
            Verdict::Lost => (points, score) = (board.points(own.other(), Threat::Five).collect(), 2 - WIN),
            Verdict::Open if tactics::is_threatened(board) => {
                moves::add_candidates(board, &mut points);
                if points.is_empty() {
                    (points, score) = (board.points(own.other(), Threat::OpenFour).collect(), 4 - WIN);
                }
            }
            Verdict::Open => {
                moves::add_candidates(board, &mut points);
                idle.extend(moves::idle_points(board));
                idle.sort_by_key(|&point| from_centre(board, point));
            }
        }
        let mut moves = moves::ranked(board, &points, weights);
        moves.extend(idle.into_iter().map(|point| Move::new(point, IDLE)));
        Some(Self { score, ..Self::among(moves)? })
    }

    /// A fresh search of just these moves. Its score is a loss only for them.
    pub fn among(moves: Vec<Move>) -> Option<Self> {
        (!moves.is_empty()).then_some(Self { moves, score: 0, depth: 0, stubborn: None, threat_depth: 0 })
    }

    pub fn best(&self) -> Point {
        self.moves[0].point()
    }

    pub fn is_proved(&self) -> bool {
        score::is_win(self.score.abs())
    }

    pub fn is_exhausted(&self) -> bool {
        self.depth >= DEEPEST
    }

    /// Blurs the order of the moves, so that the search falls on either of two that are about as good.
    pub fn vary(&mut self, random: &mut Random) {
        for next in self.moves.iter_mut().filter(|next| next.surprise() < IDLE) {
            *next = Move::new(next.point(), next.surprise() + random.below(BIT as usize) as i32);
        }
        self.moves.sort_by_key(|next| next.surprise());
    }

    fn promote(&mut self, index: usize, score: Score) {
        self.moves[..=index].rotate_right(1);
        self.score = score;
    }
}

fn from_centre(board: &Board, point: Point) -> usize {
    let (rows, cols) = board.apart(board.centre(), point);
    rows * rows + cols * cols
}

impl Search<'_> {
    /// Looks for a win by threats until it finds one or is stopped.
    pub fn deepen_threats(&mut self, root: &mut Root) {
        while !root.is_proved() && !self.stopped && root.threat_depth < DEEPEST {
            if let Some(win) = self.win_by_threats(root.threat_depth + BIT, 0) {
                let first = self.shared.table.probe(self.board.hash()).and_then(|entry| entry.best);
                match root.moves.iter().position(|next| Some(next.point()) == first) {
                    Some(index) => root.promote(index, win),
                    None => root.threat_depth = DEEPEST,
                }
            } else if !self.stopped {
                root.threat_depth += BIT;
            }
        }
    }

    /// Searches one ply deeper, or as far as it gets.
    pub fn deepen(&mut self, root: &mut Root) {
        let depth = root.depth + PLY;
        let (mut best, mut found) = (root.best(), self.score_first(root, depth));
        if self.stopped {
            return;
        }
        // That the first move loses says nothing yet about the position.
        root.score = if score::is_loss(found) && !score::is_loss(root.score) { -LIKELY } else { found };
        for index in 1..root.moves.len() {
            let next = root.moves[index];
            let far_fetched = next.surprise() > ROOT_WIDTH + 2 * depth && index >= ALWAYS_TRIED;
            if far_fetched && found > -LIKELY {
                continue;
            }
            let reduction = search::reduction(next, depth) * 3 / 4;
            let score = self.after(next.point(), |next| next.challenge(found, INFINITE, depth - PLY, reduction, 1));
            if self.stopped {
                if score::is_loss(found) {
                    // A move that is not refuted yet is better than those that are.
                    root.promote(index, root.score);
                }
                return;
            }
            if score > found {
                (best, found) = (next.point(), score);
                if !score::is_loss(score) {
                    root.promote(index, score);
                }
            }
        }
        // If all lose, the move that took longest to refute stays first: the opponent may not find out how.
        (root.score, root.depth, root.stubborn) = (found, depth, score::is_loss(found).then_some(best));
    }

    fn score_first(&mut self, root: &Root, depth: i32) -> Score {
        let mut margin = if depth <= 3 * PLY || root.score.abs() >= LIKELY { 2 * INFINITE } else { ASPIRATION };
        let (mut alpha, mut beta) = ((root.score - margin).max(-INFINITE), (root.score + margin).min(INFINITE));
        loop {
            let score = -self.after(root.best(), |next| next.alpha_beta(-beta, -alpha, depth - PLY, 1));
            if self.stopped || (alpha < score && score < beta) || (score >= beta && score::is_win(score)) {
                return if score::is_win(root.score) { score.max(root.score) } else { score };
            }
            margin = if margin > 500 { 2 * INFINITE } else { 3 * margin };
            if score <= alpha {
                alpha = (score - margin).max(-INFINITE);
            } else {
                beta = (score + margin).min(INFINITE);
            }
        }
    }
}
