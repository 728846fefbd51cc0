//! The gradient of the loss on one game.

use super::self_play::Game;
use crate::engines::gomoku::board::{Board, Point};
use crate::engines::gomoku::evaluation::{self, Sums};
use crate::engines::gomoku::moves::{self, Ranking};
use crate::engines::gomoku::score::{self, PER_LOGIT};
use crate::engines::gomoku::weights::{HIDDEN, WIDTH, Weights};
use crate::engines::side::Side;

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

pub fn add_game(game: &Game, weights: &Weights, gradient: &mut Weights, loss: &mut Loss) {
    let Some(mut board) = Board::blank(game.rules) else { return };
    let mut sums = Sums::default();
    let mut slopes = Vec::new();
    for (stone, (turn, target)) in game.turns.iter().zip(game.targets()).enumerate() {
        slopes.push(Sums::default());
        if let Some((best, score)) = turn.searched {
            slopes[stone] = add_value(&sums, board.to_move(), target, weights, gradient, loss);
            if !score::is_loss(score) {
                add_ranks(&board, best, weights, gradient, loss);
            }
        }
        board.play(turn.played);
        evaluation::apply(&mut sums, board.changes_by(stone), weights);
    }
    // A stone's changes stay in the sums of every later position, so they get all the later gradients.
    let mut later = Sums::default();
    for (stone, slope) in slopes.iter().enumerate().rev() {
        for change in board.changes_by(stone) {
            add(&mut gradient.features[usize::from(change.after)], &later[change.side as usize], 1.0);
            add(&mut gradient.features[usize::from(change.before.index)], &later[change.side as usize], -1.0);
        }
        add(later.as_flattened_mut(), slope.as_flattened(), 1.0);
    }
}

/// Adds the gradient of the value loss for the hidden layer, and returns its gradient for the sums.
fn add_value(sums: &Sums, own: Side, target: f32, weights: &Weights, gradient: &mut Weights, loss: &mut Loss) -> Sums {
    let hidden = evaluation::hidden(sums, own, weights);
    let chance = score::chance(evaluation::output(&hidden, weights) * PER_LOGIT).clamp(1e-6, 1.0 - 1e-6);
    loss.value.add(-target * chance.ln() - (1.0 - target) * (1.0 - chance).ln());
    let error = chance - target;
    let outputs = &weights.layer[2 * WIDTH + 1];
    let by_unit: [f32; HIDDEN] =
        std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * outputs[unit] } else { 0.0 });
    add(&mut gradient.layer[2 * WIDTH + 1], &hidden, error);
    add(&mut gradient.layer[2 * WIDTH], &by_unit, 1.0);
    let mut slope = Sums::default();
    for row in 0..2 * WIDTH {
        let (side, lane) = (if row < WIDTH { own } else { own.other() } as usize, row % WIDTH);
        add(&mut gradient.layer[row], &by_unit, sums[side][lane]);
        slope[side][lane] = weights.layer[row].iter().zip(&by_unit).map(|(weight, slope)| weight * slope).sum();
    }
    slope
}

fn add_ranks(board: &Board, best: Point, weights: &Weights, gradient: &mut Weights, loss: &mut Loss) {
    let mut points = Vec::new();
    moves::add_candidates(board, &mut points);
    if !points.contains(&best) {
        return;
    }
    let ranking = Ranking::new(board);
    let odds: Vec<f32> = points.iter().map(|&point| moves::odds(ranking.rank(board, point, weights))).collect();
    let total: f32 = odds.iter().sum();
    for (&point, odds) in points.iter().zip(odds) {
        let error = odds / total - f32::from(point == best);
        if point == best {
            loss.ranks.add(-(odds / total).ln());
        }
        let (patterns, distances) = ranking.features(board, point);
        for whose in 0..2 {
            gradient.ranks[patterns[whose]][ranking.danger][whose] += error;
            gradient.distances[distances[whose]][ranking.danger][whose] += error;
        }
    }
}

pub fn add(to: &mut [f32], from: &[f32], times: f32) {
    for (to, from) in to.iter_mut().zip(from) {
        *to += from * times;
    }
}
