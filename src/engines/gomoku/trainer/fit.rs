//! Fits the weights to games by gradient descent.
//!
//! Most patterns are rare. So each pattern's weights are fitted as a sum of shared parts: one for each of its shapes
//! and one for each pair of them. A remainder of its own decays unless the games support it.

use super::gradient::{self, Loss, add};
use super::self_play::Game;
use crate::engines::adam::{Adam, Settings};
use crate::engines::gomoku::shape::{self, PATTERNS, SHAPES};
use crate::engines::gomoku::weights::{DANGER_LEVELS, WIDTH, Weights};
use crate::engines::random::Random;

const GAMES_PER_STEP: usize = 24;
/// A row holds a pattern's features, followed by its ranks.
const ROW: usize = WIDTH + 2 * DANGER_LEVELS;
const PAIRS_FROM: usize = PATTERNS + SHAPES;
/// Ranks are several times larger than features.
const RANK_GAIN: f32 = 8.0;
const ADAM: Settings =
    Settings { variance_blend: (0.99, 0.01), initial_variance: 1.0, variance_floor: 1e-6, epsilon: 0.3 };

pub struct Model {
    /// For each pattern, the rows that add up to it.
    terms: Vec<Vec<usize>>,
    rows: Adam,
    layer: Adam,
    distances: Adam,
}

impl Model {
    /// Starts from small random weights. It knows only that a move which makes or blocks a better shape is more likely.
    pub fn new(random: &mut Random) -> Self {
        let terms = shape::patterns().enumerate().map(|(index, shapes)| {
            let shapes = shapes.map(|shape| shape as usize);
            let pairs = (0..4).flat_map(|a| (a + 1..4).map(move |b| PAIRS_FROM + SHAPES * shapes[a] + shapes[b]));
            shapes.iter().map(|shape| PATTERNS + shape).chain(pairs).chain([index]).collect()
        });
        let mut noise = |size: f32| (2.0 * random.unit() as f32 - 1.0) * size;
        let mut rows = vec![0.0; (PAIRS_FROM + SHAPES * SHAPES) * ROW];
        for (shape, row) in rows[PATTERNS * ROW..PAIRS_FROM * ROW].chunks_exact_mut(ROW).enumerate() {
            row[..WIDTH].fill_with(|| noise(0.005 * shape as f32));
            row[WIDTH..].fill(0.4 * shape.min(9) as f32 / RANK_GAIN);
        }
        let [_, layer, _, distances] = Weights::zero().parts().map(|part| part.len());
        Self {
            terms: terms.collect(),
            rows: Adam::new(rows, ADAM),
            layer: Adam::new((0..layer).map(|_| noise(0.2)).collect(), ADAM),
            distances: Adam::new(vec![0.0; distances], ADAM),
        }
    }

    pub fn weights(&self) -> Weights {
        let mut weights = Weights::zero();
        for (pattern, terms) in self.terms.iter().enumerate() {
            let mut sum = [0.0; ROW];
            for term in terms {
                add(&mut sum, &self.rows.weights[term * ROW..][..ROW], 1.0);
            }
            weights.features[pattern].copy_from_slice(&sum[..WIDTH]);
            add(weights.ranks[pattern].as_flattened_mut(), &sum[WIDTH..], RANK_GAIN);
        }
        let [_, layer, _, distances] = weights.parts();
        layer.copy_from_slice(&self.layer.weights);
        add(distances, &self.distances.weights, RANK_GAIN);
        weights
    }

    /// Takes `steps` steps on random games, with a learning rate that falls to zero. Returns the loss over the last
    /// fifth.
    pub fn fit(&mut self, games: &[Game], steps: usize, random: &mut Random) -> Loss {
        let mut loss = Loss::default();
        for step in 0..steps {
            if step == steps * 4 / 5 {
                loss = Loss::default();
            }
            let (weights, mut slopes) = (self.weights(), Weights::zero());
            for game in (0..GAMES_PER_STEP).filter_map(|_| random.pick(games)) {
                gradient::add_game(game, &weights, &mut slopes, &mut loss);
            }
            self.step(&mut slopes, 0.002 * (1.0 - step as f32 / steps as f32));
        }
        loss
    }

    fn step(&mut self, slopes: &mut Weights, rate: f32) {
        let mut by_row = vec![0.0; self.rows.weights.len()];
        for (pattern, terms) in self.terms.iter().enumerate() {
            let mut slope = [0.0; ROW];
            slope[..WIDTH].copy_from_slice(&slopes.features[pattern]);
            slope[WIDTH..].copy_from_slice(slopes.ranks[pattern].as_flattened());
            for term in terms {
                add(&mut by_row[term * ROW..][..ROW], &slope, 1.0);
            }
        }
        self.rows.step(&by_row, rate);
        for rest in &mut self.rows.weights[..PATTERNS * ROW] {
            *rest *= 1.0 - rate;
        }
        let [_, layer, _, distances] = slopes.parts();
        self.layer.step(layer, 2.0 * rate);
        self.distances.step(distances, rate);
    }
}
