//! The gradient of the loss on one game.

use std::array::from_fn;

use super::self_play::Game;
use crate::engines::gomoku::board::{Board, LINES, Point};
use crate::engines::gomoku::evaluation::{self, CLIP, Evaluator, Lines, Sums, clip};
use crate::engines::gomoku::moves::{self, Ranking};
use crate::engines::gomoku::score::{self, PER_LOGIT};
use crate::engines::gomoku::weights::{FEATURE_UNIT, Features, HIDDEN, WIDTH, Weights};
use crate::engines::side::Side;
use crate::engines::simd::InstructionSet;

/// One position in this many ranks its moves without the lines' features, since the weak strengths rank their moves
/// that way.
const WITHOUT_LINES: usize = 5;
/// The weight of the move ranks against the value, in the features that they share.
const RANK_SHARE: f32 = 0.05;
/// Most moves have a tiny error. To save time, such errors are passed on to the lines in lumps of this size.
const MIN_ERROR: f32 = 0.02;

/// The gradient for each line's features.
type LineSlopes = [Features<f32>; LINES];

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, term: f32) {
        (self.sum, self.count) = (self.sum + f64::from(term), self.count + 1);
    }

    pub fn mean(self) -> f64 {
        self.sum / f64::from(self.count.max(1))
    }
}

/// Cross entropies. They are only reported, so their logarithms need not be the same on every platform.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: Mean,
    pub ranks: Mean,
}

pub struct Gradient<'a, C> {
    pub cpu: C,
    pub weights: &'a Weights,
    pub slopes: &'a mut Weights<f32>,
    pub loss: &'a mut Loss,
}

impl<C: InstructionSet> Gradient<'_, C> {
    /// Adds a game's gradient, going through the game backwards. A stone's changes stay in every later position, and so
    /// get the slopes of all later positions.
    #[inline(always)]
    pub fn add_game(&mut self, game: &Game, evaluator: &mut Evaluator) {
        let Some(mut board) = Board::blank(game.rules) else { return };
        game.turns.iter().for_each(|turn| board.play(turn.played));
        let mut later: LineSlopes = [Features::default(); LINES];
        for (stone, (turn, target)) in game.turns.iter().zip(game.targets()).enumerate().rev() {
            self.add_changes(&board, stone, &later);
            board.undo();
            let Some((best, score)) = turn.searched else { continue };
            let lines = evaluator.lines(&board, self.weights);
            let own = board.to_move() as usize;
            let by_sum = self.add_value(lines, board.to_move(), target);
            let mut by_line = [Features([by_sum[own], by_sum[own ^ 1]]); LINES];
            if !score::is_loss(score) {
                let lines = Some(lines).filter(|_| !(board.hash() as usize).is_multiple_of(WITHOUT_LINES));
                self.add_ranks(&board, best, lines, &mut by_line);
            }
            for ((later, slopes), line) in later.iter_mut().zip(&by_line).zip(lines) {
                for side in 0..2 {
                    let mut passed = slopes.0[side];
                    for (slope, feature) in passed.iter_mut().zip(line.0[side]) {
                        *slope *= f32::from((0..CLIP).contains(&feature));
                    }
                    add(&mut later.0[side], passed, 1.0);
                }
            }
        }
    }

    #[inline(always)]
    fn add_changes(&mut self, board: &Board, stone: usize, slopes: &LineSlopes) {
        for change in board.changes_by(stone) {
            for (direction, line) in board.lines_through(change.point.into()).into_iter().enumerate() {
                let [before, after] = evaluation::embeddings(change, direction);
                for whose in 0..2 {
                    let slopes = slopes[line].0[change.side as usize ^ whose];
                    add(&mut self.slopes.embeddings[after].0[whose], slopes, 1.0);
                    add(&mut self.slopes.embeddings[before].0[whose], slopes, -1.0);
                }
            }
        }
    }

    /// Adds the gradient of the value loss for the hidden layer, and returns its gradient for the lines' features.
    #[inline(always)]
    fn add_value(&mut self, lines: &Lines, own: Side, target: f32) -> Sums {
        let sums = evaluation::sums(self.cpu, lines, own);
        let weights = self.weights;
        let hidden = evaluation::hidden(&sums, weights);
        let chance = score::chance(evaluation::output(&hidden, weights) * PER_LOGIT).clamp(1e-6, 1.0 - 1e-6);
        self.loss.value.add(-target * chance.ln() - (1.0 - target) * (1.0 - chance).ln());
        let error = chance - target;
        let outputs = &weights.layer[2 * WIDTH + 1];
        let by_unit: [f32; HIDDEN] = from_fn(|unit| if hidden[unit] > 0.0 { error * outputs[unit] } else { 0.0 });
        add(&mut self.slopes.layer[2 * WIDTH + 1], hidden, error);
        add(&mut self.slopes.layer[2 * WIDTH], by_unit, 1.0);
        let mut by_sum = Sums::default();
        for (row, (slope, &sum)) in by_sum.as_flattened_mut().iter_mut().zip(sums.as_flattened()).enumerate() {
            add(&mut self.slopes.layer[row], by_unit, sum);
            *slope = weights.layer[row].iter().zip(&by_unit).map(|(a, b)| a * b).sum::<f32>();
        }
        by_sum
    }

    #[inline(always)]
    fn add_ranks(&mut self, board: &Board, best: Point, lines: Option<&Lines>, by_line: &mut LineSlopes) {
        let mut points = Vec::new();
        let mut odds = Vec::new();
        let ranking = Ranking::new(board);
        moves::add_candidates(board, &mut points);
        if !points.contains(&best) {
            return;
        }
        for &point in &points {
            let mut rank = ranking.rank(board, point, self.weights);
            if let Some(lines) = lines {
                rank += ranking.rank_in_lines(self.cpu, board, point, lines, self.weights);
            }
            odds.push(moves::odds(rank));
        }
        let total = odds.iter().sum::<f32>();
        let mut small = MIN_ERROR / 2.0;
        for (&point, odds) in points.iter().zip(odds) {
            let error = odds / total - f32::from(point == best);
            if point == best && lines.is_some() {
                self.loss.ranks.add(-(odds / total).ln());
            }
            let (patterns, distances) = ranking.features(board, point);
            for whose in 0..2 {
                self.slopes.ranks[patterns[whose]][ranking.danger][whose] += error;
                self.slopes.distances[distances[whose]][ranking.danger][whose] += error;
            }
            let error = if error.abs() < MIN_ERROR { pool(&mut small, error) } else { error };
            let Some(lines) = lines.filter(|_| error != 0.0) else { continue };
            for (line, contexts) in board.lines_through(point).into_iter().zip(ranking.contexts(board, point)) {
                for whose in 0..2 {
                    let side = board.to_move() as usize ^ whose;
                    let error = error / FEATURE_UNIT;
                    let mut features = lines[line].0[side];
                    features.iter_mut().for_each(|feature| *feature = clip(*feature));
                    for context in contexts {
                        add(&mut self.slopes.contexts[context].0[whose], features, error);
                        add(&mut by_line[line].0[side], self.weights.contexts[context].0[whose], RANK_SHARE * error);
                    }
                }
            }
        }
    }
}

/// Adds a small error to the pool. Once the pool holds `MIN_ERROR`, takes that amount out and returns it.
fn pool(pool: &mut f32, error: f32) -> f32 {
    let lump = if *pool + error >= MIN_ERROR { MIN_ERROR } else { 0.0 };
    *pool += error - lump;
    lump
}

#[inline(always)]
pub fn add<T: Copy + Into<f32>, const N: usize>(to: &mut [f32; N], from: [T; N], times: f32) {
    let mut sums = *to;
    for lane in 0..N {
        sums[lane] += from[lane].into() * times;
    }
    *to = sums;
}
