//! Move generation, and a learned ranking of how likely each move is to be the best.

use std::array::from_fn;

use super::board::{Board, Point};
use super::evaluation::{Activations, CLIP, Evaluator, Hidden, Lines, weigh};
use super::shape::{SHAPES, THREATS, Threat};
use super::tactics;
use super::weights::{DISTANCES, FEATURE_UNIT, SHAPE_SLOTS, WIDTH, Weights};
use crate::engines::simd::{InstructionSet, Words, with_best_cpu};

/// Adds the moves to try in a position where neither side has a four. If the mover is threatened, they are all the
/// moves that can avoid a loss. Otherwise they are all the moves that build something for either side.
pub fn add_candidates(board: &Board, points: &mut Vec<Point>) {
    let own = board.to_move();
    let start = points.len();
    if tactics::is_threatened(board) {
        tactics::add_defences(board, points);
        let defences = start..points.len();
        for four in board.points(own, Threat::Four) {
            if !points[defences.clone()].contains(&four) {
                points.push(four);
            }
        }
    } else {
        board.active_points().for_each(|point| points.push(point));
    }
    if board.restricts(own) {
        points.extract_if(start.., |point| !board.allows(own, *point)).for_each(drop);
    }
}

/// The moves that `add_candidates` leaves out where the mover is not threatened.
pub fn quiet_points(board: &Board) -> impl Iterator<Item = Point> {
    let own = board.to_move();
    board.legal_points().filter(move |&point| {
        board.pattern(point, own).threat == Threat::None && board.pattern(point, own.other()).threat == Threat::None
    })
}

/// The danger levels: the opponent has no immediate threat, could make a fork, or could make an open four.
pub const SAFE: usize = 0;
const FORK_POSSIBLE: usize = 1;
pub const THREATENED: usize = 2;

/// What each shape adds to a move's rank in one position. See `Weights::shape_ranks`.
pub type ShapeRanks = [f32; 2 * SHAPE_SLOTS];

/// The places in `ShapeRanks` of a move's shapes on one line, the mover's and the opponent's.
#[inline(always)]
pub fn shape_slots(board: &Board, point: Point, direction: usize) -> [usize; 2] {
    let shape = |side| board.shapes(point, side).number(direction);
    [shape(board.to_move()), SHAPE_SLOTS + shape(board.to_move().other())]
}

/// The part of the move ranking that is the same for all moves of one position.
pub struct Ranking {
    pub danger: usize,
    recent: [Option<Point>; 2],
}

impl Ranking {
    pub fn new(board: &Board) -> Self {
        let other = board.to_move().other();
        let forks = board.count(other, Threat::FourThree) + board.count(other, Threat::DoubleThree);
        let danger = match forks {
            _ if tactics::is_threatened(board) => THREATENED,
            0 => SAFE,
            _ => FORK_POSSIBLE,
        };
        Self { danger, recent: [board.recent(0), board.recent(1)] }
    }

    #[inline(always)]
    pub fn shape_ranks(&self, hidden: &Hidden, weights: &Weights) -> ShapeRanks {
        weigh([0.0; 2 * SHAPE_SLOTS], hidden, &weights.shape_ranks[self.danger])
    }

    /// The move's pattern for the mover and for the opponent, and its distance class from each of the last two moves.
    #[inline(always)]
    pub fn features(&self, board: &Board, point: Point) -> ([usize; 2], [usize; 2]) {
        let pattern = |side| usize::from(board.pattern(point, side).index);
        let distance = |from: Option<Point>| {
            from.map_or(DISTANCES - 1, |from| {
                let (rows, cols) = board.apart(from, point);
                6 * rows.max(cols).min(5) + rows.min(cols).min(5)
            })
        };
        (
            [pattern(board.to_move()), pattern(board.to_move().other())],
            [distance(self.recent[0]), distance(self.recent[1])],
        )
    }

    /// For each line through the move, the contexts of its shape and threat for the mover and for the opponent.
    #[inline(always)]
    pub fn contexts(&self, board: &Board, point: Point) -> [[usize; 2]; 4] {
        let context = |whose: usize, side, direction| {
            let kind = (2 * self.danger + whose) * THREATS + board.pattern(point, side).threat as usize;
            kind * SHAPES + board.shapes(point, side).number(direction)
        };
        let own = board.to_move();
        let other = board.to_move().other();
        from_fn(|direction| [context(0, own, direction), context(1, other, direction)])
    }

    /// The part of a move's rank that comes from its shape and its neighbours on each line.
    #[inline(always)]
    pub fn rank_of_shapes(&self, board: &Board, point: Point, shape_ranks: &ShapeRanks, weights: &Weights) -> f32 {
        let key_ranks = &weights.key_ranks[usize::from(self.danger == THREATENED)];
        let on_line = |direction| {
            let [own, other] = shape_slots(board, point, direction);
            shape_ranks[own] + shape_ranks[other] + key_ranks[board.near_key(point, direction)]
        };
        (on_line(0) + on_line(1)) + (on_line(2) + on_line(3))
    }

    /// The part of a move's rank that comes from the other stones on the four lines through its point.
    #[inline(always)]
    pub fn rank_in_lines(
        &self,
        cpu: impl InstructionSet,
        board: &Board,
        point: Point,
        lines: &Lines,
        weights: &Weights,
    ) -> f32 {
        let mut features = [cpu.load(&[0; WIDTH]); 4 * 2];
        let mut factors = features;
        let contexts = self.contexts(board, point);
        let through = board.lines_through(point);
        for direction in 0..4 {
            let line = &lines[through[direction]].0;
            let own = &weights.contexts[contexts[direction][0]].0;
            let other = &weights.contexts[contexts[direction][1]].0;
            for whose in 0..2 {
                features[2 * direction + whose] = cpu.load(&line[board.to_move() as usize ^ whose]).clipped(CLIP);
                factors[2 * direction + whose] = cpu.load(&own[whose]) + cpu.load(&other[whose]);
            }
        }
        Words::dot(features, factors) as f32 / (FEATURE_UNIT * FEATURE_UNIT)
    }

    /// The base-2 logarithm of the move's unnormalised odds of being the best, judged by its own point alone.
    #[inline(always)]
    pub fn rank(&self, board: &Board, point: Point, weights: &Weights) -> f32 {
        let (patterns, distances) = self.features(board, point);
        (weights.ranks[patterns[0]][self.danger][0] + weights.ranks[patterns[1]][self.danger][1])
            + (weights.distances[distances[0]][self.danger][0] + weights.distances[distances[1]][self.danger][1])
    }
}

/// Two to the power of `rank`.
pub fn odds(rank: f32) -> f32 {
    super::score::exp(f64::from(rank.clamp(-60.0, 60.0)) * std::f64::consts::LN_2) as f32
}

/// A move with its *cost*, the negative logarithm of its probability of being the best. Move and cost are packed so
/// that a more likely move sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move(i32);

/// One bit of cost, which is the cost of a move with probability 1/2. A move with probability 1/4 costs twice as much.
pub const BIT: i32 = 16;

impl Move {
    pub fn new(point: Point, cost: i32) -> Self {
        Self(cost << 16 | point as i32)
    }

    pub fn point(self) -> Point {
        (self.0 & 0xffff) as Point
    }

    pub fn cost(self) -> i32 {
        self.0 >> 16
    }
}

/// Adds a move for each point, unsorted.
pub fn add_ranked(board: &Board, points: &[Point], network: Activations, weights: &Weights, moves: &mut Vec<Move>) {
    // A float's bits approximate its logarithm. That is close enough, fast, and the same on every machine.
    const SHIFT: u32 = f32::MANTISSA_DIGITS - 1 - BIT.ilog2();
    let ranking = Ranking::new(board);
    let start = moves.len();
    let mut total = 0.0;
    with_best_cpu!(cpu => cpu.enter(
        #[inline(always)]
        || {
            let shape_ranks = ranking.shape_ranks(network.hidden, weights);
            for &point in points {
                let rank = ranking.rank(board, point, weights)
                    + ranking.rank_of_shapes(board, point, &shape_ranks, weights)
                    + ranking.rank_in_lines(cpu, board, point, network.lines, weights);
                let log = i32::from((rank * BIT as f32) as i16).clamp(-60 * BIT, 60 * BIT) + 127 * BIT;
                total += f32::from_bits((log as u32) << SHIFT);
                moves.push(Move::new(point, -log));
            }
        }
    ));
    let log_total = (total.to_bits() >> SHIFT) as i32;
    for ranked in &mut moves[start..] {
        *ranked = Move::new(ranked.point(), log_total + ranked.cost());
    }
}

/// The points as moves, most likely first.
pub fn ranked(board: &Board, points: &[Point], weights: &Weights) -> Vec<Move> {
    let mut moves = Vec::new();
    add_ranked(board, points, Evaluator::default().activations(board, weights), weights, &mut moves);
    moves.sort_unstable();
    moves
}
