//! Fits the weights to games by gradient descent.

use super::dormant::Activity;
use super::factors::Factors;
use super::gradient::{Gradient, Loss};
use super::self_play::Game;
use crate::engines::adam::{Adam, Settings};
use crate::engines::gomoku::evaluation::Evaluator;
use crate::engines::gomoku::shape::{self, NEAR_KEYS, Shape, digit};
use crate::engines::gomoku::weights::{
    DANGER_LEVELS, FEATURE_UNIT, FLOAT_UNIT, HIDDEN, SHAPE_SLOTS, WIDTH, Weights, used_embeddings,
};
use crate::engines::random::Random;
use crate::engines::simd::{InstructionSet, with_best_cpu};
use crate::engines::trained_weights::numbers_in;

const GAMES_PER_STEP: usize = 32;
/// The learning rates at the start of a fit.
const EMBEDDING_RATE: f32 = 0.001;
const CONTEXT_RATE: f32 = 0.012;
const LAYER_RATE: f32 = 0.008;
const RANK_RATE: f32 = 0.008;
const SHAPE_RANK_RATE: f32 = 0.016;
const KEY_RANK_RATE: f32 = 0.04;
const NOISE: f32 = 0.0005;
const LAYER_NOISE: f32 = 0.15;
const ADAM: Settings =
    Settings { variance_blend: (0.99, 0.01), initial_variance: 1.0, variance_floor: 1e-6, epsilon: 0.3 };

pub struct Model {
    embeddings: Factors<{ 2 * WIDTH }>,
    contexts: Adam,
    layer: Adam,
    ranks: Factors<{ 2 * DANGER_LEVELS }>,
    distances: Adam,
    shape_ranks: Adam,
    key_ranks: Adam,
}

/// The scale of a pattern's embedding. Weak patterns are so many that their embeddings must be small, and change
/// slowly.
fn gain(shapes: [Shape; 4]) -> f32 {
    let strength = f32::from(shapes.into_iter().fold(Shape::Dead, Shape::max) as u8 + 1) / 8.0;
    strength * strength * strength
}

/// Adds to each key's slope that of its mirror image, so that a line ranks the same from either end.
fn symmetric(by_key: &[f32]) -> Vec<f32> {
    let mirrored = |key: usize| {
        let moved = |offset: isize| key / usize::from(digit(offset)) % 3 * usize::from(digit(-offset));
        [-4, -3, -2, -1, 1, 2, 3, 4].map(moved).iter().sum::<usize>()
    };
    by_key.chunks(NEAR_KEYS).flat_map(|slopes| (0..NEAR_KEYS).map(|key| slopes[key] + slopes[mirrored(key)])).collect()
}

impl Model {
    /// Starts from small random weights. The initial weights say only that a move which makes or blocks a better shape
    /// is more likely.
    pub fn new(random: &mut Random) -> Self {
        let mut noise = |size: f32| (2.0 * random.unit() as f32 - 1.0) * size;
        let shapes = used_embeddings().map(|(_, shapes)| shapes);
        let embeddings = Factors::new(shapes, true, gain, ADAM, |shape| noise(NOISE * shape as u8 as f32));
        let ranks =
            Factors::new(shape::patterns(), false, |_| 1.0, ADAM, |shape| 0.4 * f32::from((shape as u8).min(9)));
        let mut zero = Weights::<f32>::zero();
        let [layer, _, distances, shape_ranks, key_ranks] = zero.floats().map(|part| part.len());
        Self {
            embeddings,
            contexts: Adam::new(vec![0.0; zero.contexts.len() * 2 * WIDTH], ADAM),
            layer: Adam::new((0..layer).map(|_| noise(LAYER_NOISE)).collect(), ADAM),
            ranks,
            distances: Adam::new(vec![0.0; distances], ADAM),
            shape_ranks: Adam::new(vec![0.0; shape_ranks], ADAM),
            key_ranks: Adam::new(vec![0.0; key_ranks], ADAM),
        }
    }

    /// Reads what [`Self::bytes`] wrote.
    pub fn from_bytes(file: &[u8]) -> Self {
        let mut stored = numbers_in(file);
        let mut take = |count, unit: f32| stored.by_ref().take(count).map(|number| f32::from(number) / unit).collect();
        let mut model = Self::new(&mut Random::new(0));
        model.embeddings.start_from(take(model.embeddings.numbers(), FEATURE_UNIT));
        model.contexts.weights = take(model.contexts.weights.len(), FEATURE_UNIT);
        model.layer.weights = take(model.layer.weights.len(), FLOAT_UNIT);
        model.ranks.start_from(take(model.ranks.numbers(), FLOAT_UNIT));
        model.distances.weights = take(model.distances.weights.len(), FLOAT_UNIT);
        model.shape_ranks.weights = take(model.shape_ranks.weights.len(), FLOAT_UNIT);
        model.key_ranks.weights = take(model.key_ranks.weights.len(), FLOAT_UNIT);
        model
    }

    /// Gives each hidden unit that is dormant in these games new random inputs, and no outputs. Such a unit gets no
    /// gradient, and so would never be of use again.
    pub fn recycle_dormant_units(&mut self, games: &[Game], random: &mut Random) {
        let activity = Activity::measure(games, &self.weights());
        let (inputs, rest) = self.layer.weights.as_chunks_mut::<HIDDEN>().0.split_at_mut(2 * WIDTH);
        let [biases, outputs] = rest else { unreachable!("the layer ends with these two rows") };
        for unit in activity.dormant_units() {
            (biases[unit], outputs[unit]) = (0.0, 0.0);
            for (row, mean) in inputs.iter_mut().zip(activity.mean_inputs()) {
                row[unit] = (2.0 * random.unit() as f32 - 1.0) * LAYER_NOISE;
                // This bias makes the unit active about half of the time.
                biases[unit] -= row[unit] * mean;
            }
            let rows = self.shape_ranks.weights.chunks_mut(2 * SHAPE_SLOTS);
            rows.skip(unit).step_by(HIDDEN).for_each(|row| row.fill(0.0));
        }
    }

    /// The contents of `weights.bin`.
    pub fn bytes(&self) -> Vec<u8> {
        self.stored().into_iter().flat_map(i16::to_le_bytes).collect()
    }

    pub fn weights(&self) -> Weights {
        Weights::from_bytes(&self.bytes())
    }

    /// The numbers of `weights.bin`.
    #[inline(always)]
    pub fn stored(&self) -> Vec<i16> {
        let embeddings = self.embeddings.sums();
        let ranks = self.ranks.sums();
        let mut stored = Vec::new();
        for (part, unit) in [
            (embeddings.as_flattened(), FEATURE_UNIT),
            (&self.contexts.weights, FEATURE_UNIT),
            (&self.layer.weights, FLOAT_UNIT),
            (ranks.as_flattened(), FLOAT_UNIT),
            (&self.distances.weights, FLOAT_UNIT),
            (&self.shape_ranks.weights, FLOAT_UNIT),
            (&self.key_ranks.weights, FLOAT_UNIT),
        ] {
            stored.extend(part.iter().map(|weight| (weight * unit + 0.5f32.copysign(*weight)) as i16));
        }
        stored
    }

    /// Takes `steps` steps on random games, with learning rates that start at `pace` times the usual ones and fall to
    /// zero. Returns the loss over the last fifth.
    pub fn fit(&mut self, games: &[Game], steps: usize, pace: f32, random: &mut Random) -> Loss {
        with_best_cpu!(cpu => cpu.enter(#[inline(always)] || self.descend(cpu, games, steps, pace, random)))
    }

    #[inline(always)]
    fn descend(
        &mut self,
        cpu: impl InstructionSet,
        games: &[Game],
        steps: usize,
        pace: f32,
        random: &mut Random,
    ) -> Loss {
        let mut weights = Weights::zero();
        let mut slopes = Weights::zero();
        let mut loss = Loss::default();
        for step in 0..steps {
            if step == steps * 4 / 5 {
                loss = Loss::default();
            }
            weights.read(self.stored().into_iter());
            let mut gradient = Gradient { cpu, weights: &weights, slopes: &mut slopes, loss: &mut loss };
            for game in (0..GAMES_PER_STEP).filter_map(|_| random.pick(games)) {
                gradient.add_game(game, &mut Evaluator::default());
            }
            self.step(&mut slopes, pace * (1.0 - step as f32 / steps as f32));
        }
        loss
    }

    /// Takes one gradient step, and resets the slopes to zero.
    #[inline(always)]
    fn step(&mut self, slopes: &mut Weights<f32>, pace: f32) {
        use std::mem::take;
        let by_embedding: Vec<_> = used_embeddings().map(|(index, _)| take(&mut slopes.embeddings[index]).0).collect();
        self.embeddings.step(by_embedding.as_flattened().as_flattened(), pace * EMBEDDING_RATE);
        let by_context: Vec<_> = slopes.contexts.iter_mut().map(|context| take(context).0).collect();
        self.contexts.step(by_context.as_flattened().as_flattened(), pace * CONTEXT_RATE);
        let [layer, ranks, distances, shape_ranks, key_ranks] = slopes.floats();
        self.layer.step(layer, pace * LAYER_RATE);
        self.ranks.step(ranks, pace * RANK_RATE);
        self.distances.step(distances, pace * RANK_RATE);
        self.shape_ranks.step(shape_ranks, pace * SHAPE_RANK_RATE);
        self.key_ranks.step(&symmetric(key_ranks), pace * KEY_RANK_RATE);
        [layer, ranks, distances, shape_ranks, key_ranks].into_iter().for_each(|part| part.fill(0.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::gomoku::trainer::self_play::play_games;
    use crate::engines::trained_weights::TrainedWeights;

    #[test]
    fn a_dormant_unit_wakes_up_with_no_say_in_the_value() {
        let mut random = Random::new(1);
        let mut model = Model::from_bytes(TrainedWeights::Gomoku.bytes());
        let games = play_games(model.weights(), 4, 100, &mut random);
        let is_dormant =
            |model: &Model| Activity::measure(&games, &model.weights()).dormant_units().any(|unit| unit == 5);
        model.layer.weights.iter_mut().skip(5).step_by(HIDDEN).for_each(|weight| *weight = 0.0);
        assert!(is_dormant(&model));
        model.recycle_dormant_units(&games, &mut random);
        assert!(!is_dormant(&model));
        assert_eq!(model.weights().layer[2 * WIDTH + 1][5], 0.0);
    }
}
