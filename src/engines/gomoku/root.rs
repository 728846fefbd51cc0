//! Iterative deepening at the root.

use super::alpha_beta::reduction;
use super::board::{Board, Point};
use super::moves::{self, BIT, Move};
use super::score::{self, INFINITE, LIKELY, Score, WIN};
use super::searcher::{PLY, Searcher};
use super::shape::Threat;
use super::tactics::{self, Status};
use super::weights::Weights;
use crate::engines::random::Random;

const MAX_DEPTH: i32 = 60 * PLY;
/// The cost given to a move that builds nothing.
const QUIET_COST: i32 = 1000 * BIT;
/// A move is skipped if its cost exceeds this plus twice the depth, unless it is among the first `ALWAYS_TRIED`.
const ROOT_WIDTH: i32 = 200;
const ALWAYS_TRIED: usize = 8;
/// The first aspiration window reaches this far to either side of the last score.
const ASPIRATION: Score = 40;

/// The state of a search at the root. A stopped search can resume from it.
#[derive(Clone)]
pub struct Root {
    /// The best move so far comes first, followed by the earlier best moves. Never empty.
    pub moves: Vec<Move>,
    /// The score of the first move.
    pub score: Score,
    /// The last depth that was completed.
    pub depth: i32,
    /// Set once every move is refuted: the move that delays the five longest.
    pub longest_defence: Option<Point>,
    threat_depth: i32,
    /// The last depth at which the best move changed, or its score fell out of the aspiration window.
    doubted_at: i32,
}

impl Root {
    /// Starts a search of the position. Returns `None` if the board is full.
    pub fn new(board: &Board, weights: &Weights) -> Option<Self> {
        let own = board.to_move();
        let mut points = Vec::new();
        let mut quiet = Vec::new();
        let mut score = 0;
        match tactics::status(board) {
            Status::Win { plies, first } => (points, score) = (vec![first], WIN - plies),
            Status::Block(point) => points.push(point),
            Status::Lost => (points, score) = (board.points(own.other(), Threat::Five).collect(), 2 - WIN),
            Status::Open if tactics::is_threatened(board) => {
                moves::add_candidates(board, &mut points);
                if points.is_empty() {
                    (points, score) = (tactics::open_fours(board).collect(), 4 - WIN);
                }
            }
            Status::Open => {
                moves::add_candidates(board, &mut points);
                quiet.extend(moves::quiet_points(board));
                quiet.sort_by_key(|&point| from_centre(board, point));
            }
        }
        points.retain(|&point| board.allows(own, point));
        if points.is_empty() && quiet.is_empty() {
            quiet.extend(board.legal_points().next());
        }
        let mut moves = moves::ranked(board, &points, weights);
        moves.extend(quiet.into_iter().map(|point| Move::new(point, QUIET_COST)));
        Some(Self { score, ..Self::among(moves)? })
    }

    /// A new search of only these moves. A losing score then says nothing about other moves.
    pub fn among(moves: Vec<Move>) -> Option<Self> {
        let root = Self { moves, score: 0, depth: 0, longest_defence: None, threat_depth: 0, doubted_at: 0 };
        (!root.moves.is_empty()).then_some(root)
    }

    pub fn best(&self) -> Point {
        self.moves[0].point()
    }

    pub fn is_proved(&self) -> bool {
        score::is_win(self.score.abs())
    }

    pub fn is_exhausted(&self) -> bool {
        self.depth >= MAX_DEPTH
    }

    /// Whether the last depth, or the one under way, has spoken against the move that was best before it.
    pub fn is_in_doubt(&self) -> bool {
        self.doubted_at >= self.depth && !self.is_proved() && !self.is_exhausted()
    }

    /// Adds noise to the move order, so that the search may pick either of two about equally good moves.
    pub fn vary(&mut self, random: &mut Random) {
        for next in self.moves.iter_mut().filter(|next| next.cost() < QUIET_COST) {
            *next = Move::new(next.point(), next.cost() + random.below(BIT as usize) as i32);
        }
        self.moves.sort_by_key(|next| next.cost());
    }

    fn promote(&mut self, index: usize, score: Score) {
        self.moves[..=index].rotate_right(1);
        self.score = score;
        self.doubted_at = self.depth + PLY;
    }
}

fn from_centre(board: &Board, point: Point) -> usize {
    let (rows, cols) = board.apart(board.centre(), point);
    rows * rows + cols * cols
}

impl Searcher<'_> {
    /// Looks for a win by threats until it finds one or is stopped.
    pub fn deepen_threats(&mut self, root: &mut Root) {
        while !root.is_proved() && !self.stopped && root.threat_depth < MAX_DEPTH {
            if let Some(win) = self.win_by_threats(root.threat_depth + BIT, 0) {
                let first = self.shared.table.probe(self.board.hash()).and_then(|entry| entry.best);
                match root.moves.iter().position(|next| Some(next.point()) == first) {
                    Some(index) => root.promote(index, win),
                    None => root.threat_depth = MAX_DEPTH,
                }
            } else if !self.stopped {
                root.threat_depth += BIT;
            }
        }
    }

    /// Searches one ply deeper. If it is stopped, it keeps what it has found so far.
    pub fn deepen(&mut self, root: &mut Root) {
        let depth = root.depth + PLY;
        let mut best = root.best();
        let mut found = self.score_first(root, depth);
        if self.stopped {
            return;
        }
        // A loss for the first move does not yet prove that the position is lost.
        root.score = if score::is_loss(found) && !score::is_loss(root.score) { -LIKELY } else { found };
        for index in 1..root.moves.len() {
            let next = root.moves[index];
            let unlikely = next.cost() > ROOT_WIDTH + 2 * depth && index >= ALWAYS_TRIED;
            if unlikely && found > -LIKELY {
                continue;
            }
            let reduction = reduction(next, depth) * 3 / 4;
            let score =
                self.after(next.point(), |next| next.search_later_move(found, INFINITE, depth - PLY, reduction, 1));
            if self.stopped {
                if score::is_loss(found) {
                    // A move that is not refuted yet is better than any refuted move.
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
        // If every move loses, the one that took longest to refute stays first, since the opponent may miss the win.
        (root.score, root.depth, root.longest_defence) = (found, depth, score::is_loss(found).then_some(best));
    }

    fn score_first(&mut self, root: &mut Root, depth: i32) -> Score {
        let mut margin = if depth <= 3 * PLY || root.score.abs() >= LIKELY { 2 * INFINITE } else { ASPIRATION };
        let mut alpha = (root.score - margin).max(-INFINITE);
        let mut beta = (root.score + margin).min(INFINITE);
        loop {
            let score = -self.after(root.best(), |next| next.alpha_beta(-beta, -alpha, depth - PLY, 1));
            if self.stopped || (alpha < score && score < beta) || (score >= beta && score::is_win(score)) {
                return if score::is_win(root.score) { score.max(root.score) } else { score };
            }
            margin = if margin > 500 { 2 * INFINITE } else { 3 * margin };
            if score <= alpha {
                alpha = (score - margin).max(-INFINITE);
                root.doubted_at = depth;
            } else {
                beta = (score + margin).min(INFINITE);
            }
        }
    }
}
