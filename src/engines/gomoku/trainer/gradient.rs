//! The gradient of the loss on one game.

use std::array::from_fn;

use super::self_play::Game;
use crate::engines::gomoku::board::{Board, LINES, Point};
use crate::engines::gomoku::evaluation::{self, Activations, CLIP, Evaluator, Hidden, Lines, Sums, clip};
use crate::engines::gomoku::moves::{self, Ranking, ShapeRanks, THREATENED};
use crate::engines::gomoku::score::{self, PER_LOGIT};
use crate::engines::gomoku::tactics;
use crate::engines::gomoku::weights::{FEATURE_UNIT, Features, HIDDEN, WIDTH, Weights};
use crate::engines::side::Side;
use crate::engines::simd::InstructionSet;

/// One position in this many ranks its moves without the network, since the weak strengths rank their moves that way.
const WITHOUT_NETWORK: usize = 5;
/// The weight of the move ranks against the value, in the features and units that they share.
const RANK_SHARE: f32 = 0.08;
/// The weight of the value where the mover must answer a three. A search seldom ends in such a position.
const THREATENED_SHARE: f32 = 0.3;
/// Most moves have a tiny error. To save time, such errors are passed on to the lines in lumps of this size.
const MIN_ERROR: f32 = 0.02;

/// The gradient for each line's features.
type LineSlopes = [Features<f32>; LINES];

/// One position's gradient for its hidden units, and for the features that the move ranks use directly.
struct PositionSlopes {
    by_unit: Hidden,
    by_line: LineSlopes,
}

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
            let network = evaluator.activations(&board, self.weights);
            let mut slopes = PositionSlopes { by_unit: [0.0; HIDDEN], by_line: [Features::default(); LINES] };
            let share = if tactics::is_threatened(&board) { THREATENED_SHARE } else { 1.0 };
            self.add_value(network.hidden, target, share, &mut slopes.by_unit);
            if !score::is_loss(score) {
                let network = Some(network).filter(|_| !(board.hash() as usize).is_multiple_of(WITHOUT_NETWORK));
                self.add_ranks(&board, best, network, &mut slopes);
            }
            let by_sum = self.add_hidden_layer(network, board.to_move(), slopes.by_unit);
            for ((later, slopes), line) in later.iter_mut().zip(&slopes.by_line).zip(network.lines) {
                for side in 0..2 {
                    let mut passed = slopes.0[side];
                    add(&mut passed, by_sum[side ^ board.to_move() as usize], 1.0);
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

    #[inline(always)]
    fn add_value(&mut self, hidden: &Hidden, target: f32, share: f32, by_unit: &mut Hidden) {
        let chance = score::chance(evaluation::output(hidden, self.weights) * PER_LOGIT).clamp(1e-6, 1.0 - 1e-6);
        self.loss.value.add(-target * chance.ln() - (1.0 - target) * (1.0 - chance).ln());
        let error = share * (chance - target);
        add(&mut self.slopes.layer[2 * WIDTH + 1], *hidden, error);
        add(by_unit, self.weights.layer[2 * WIDTH + 1], error);
    }

    /// Adds the gradient for the hidden layer's weights, and returns the gradient for its inputs.
    #[inline(always)]
    fn add_hidden_layer(&mut self, network: Activations, own: Side, by_unit: Hidden) -> Sums {
        let sums = evaluation::sums(self.cpu, network.lines, own);
        let by_unit: Hidden = from_fn(|unit| if network.hidden[unit] > 0.0 { by_unit[unit] } else { 0.0 });
        add(&mut self.slopes.layer[2 * WIDTH], by_unit, 1.0);
        let mut by_sum = Sums::default();
        for (row, (slope, &sum)) in by_sum.as_flattened_mut().iter_mut().zip(sums.as_flattened()).enumerate() {
            add(&mut self.slopes.layer[row], by_unit, sum);
            *slope = evaluation::dot(&self.weights.layer[row], &by_unit);
        }
        by_sum
    }

    #[inline(always)]
    fn add_ranks(&mut self, board: &Board, best: Point, network: Option<Activations>, slopes: &mut PositionSlopes) {
        let mut points = Vec::new();
        let mut odds = Vec::new();
        let ranking = Ranking::new(board);
        moves::add_candidates(board, &mut points);
        if !points.contains(&best) {
            return;
        }
        let shape_ranks = network.map(|network| ranking.shape_ranks(network.hidden, self.weights));
        for &point in &points {
            let mut rank = ranking.rank(board, point, self.weights);
            if let Some((network, shape_ranks)) = network.zip(shape_ranks.as_ref()) {
                rank += ranking.rank_of_shapes(board, point, shape_ranks, self.weights);
                rank += ranking.rank_in_lines(self.cpu, board, point, network.lines, self.weights);
            }
            odds.push(moves::odds(rank));
        }
        let total = odds.iter().sum::<f32>();
        let mut small = MIN_ERROR / 2.0;
        let mut by_shape = ShapeRanks::default();
        for (&point, odds) in points.iter().zip(odds) {
            let error = odds / total - f32::from(point == best);
            let (patterns, distances) = ranking.features(board, point);
            for whose in 0..2 {
                self.slopes.ranks[patterns[whose]][ranking.danger][whose] += error;
                self.slopes.distances[distances[whose]][ranking.danger][whose] += error;
            }
            let Some(network) = network else { continue };
            if point == best {
                self.loss.ranks.add(-(odds / total).ln());
            }
            let by_key = &mut self.slopes.key_ranks[usize::from(ranking.danger == THREATENED)];
            for direction in 0..4 {
                let [own, other] = moves::shape_slots(board, point, direction);
                by_shape[own] += error;
                by_shape[other] += error;
                by_key[board.near_key(point, direction)] += error;
            }
            let error = if error.abs() < MIN_ERROR { pool(&mut small, error) } else { error };
            if error != 0.0 {
                self.add_contexts(board, &ranking, point, network.lines, error, &mut slopes.by_line);
            }
        }
        if let Some(network) = network {
            for unit in 0..HIDDEN {
                add(&mut self.slopes.shape_ranks[ranking.danger][unit], by_shape, network.hidden[unit]);
                let weights = &self.weights.shape_ranks[ranking.danger][unit];
                slopes.by_unit[unit] += RANK_SHARE * evaluation::dot(weights, &by_shape);
            }
        }
    }

    /// Adds the gradient of `Ranking::rank_in_lines` for one move.
    #[inline(always)]
    fn add_contexts(
        &mut self,
        board: &Board,
        ranking: &Ranking,
        point: Point,
        lines: &Lines,
        error: f32,
        by_line: &mut LineSlopes,
    ) {
        let error = error / FEATURE_UNIT;
        for (line, contexts) in board.lines_through(point).into_iter().zip(ranking.contexts(board, point)) {
            for whose in 0..2 {
                let side = board.to_move() as usize ^ whose;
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
