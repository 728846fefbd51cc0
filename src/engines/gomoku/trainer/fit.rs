//! Gradient descent with Adam.
//!
//! Most patterns are rare. So a pattern's weights are fitted as a sum: a part for each of its shapes, one for each
//! pair of them, and a rest of its own that decays unless the games speak for it.

use super::gradient::{self, Loss, add};
use super::self_play::Game;
use crate::engines::gomoku::shape::{self, PATTERNS, SHAPES};
use crate::engines::gomoku::weights::{MOODS, WIDTH, Weights};
use crate::engines::random::Random;

const GAMES_PER_STEP: usize = 24;
/// A pattern's features, then its ranks.
const ROW: usize = WIDTH + 2 * MOODS;
const PAIRS_FROM: usize = PATTERNS + SHAPES;
/// Ranks are several times larger than features.
const RANK_GAIN: f32 = 8.0;

struct Adam {
    values: Vec<f32>,
    /// The running means of each value's slope and of its square.
    moments: Vec<(f32, f32)>,
}

impl Adam {
    fn new(values: Vec<f32>) -> Self {
        Self { moments: vec![(0.0, 1.0); values.len()], values }
    }

    fn step(&mut self, slopes: &[f32], rate: f32) {
        for ((value, (mean, square)), slope) in self.values.iter_mut().zip(&mut self.moments).zip(slopes) {
            // The small terms keep the means of unused patterns from becoming subnormal, which is slow.
            *mean += 0.1 * (slope - *mean) + 1e-20;
            *square += 0.01 * (slope * slope - *square) + 1e-6;
            *value -= rate * *mean / (square.sqrt() + 0.3);
        }
    }
}

pub struct Model {
    /// For each pattern, the rows that add up to it.
    terms: Vec<Vec<usize>>,
    rows: Adam,
    layer: Adam,
    bearings: Adam,
}

impl Model {
    /// Knows only that a move which makes or stops a better shape is likelier.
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
        let [_, layer, _, bearings] = Weights::zero().parts().map(|part| part.len());
        Self {
            terms: terms.collect(),
            rows: Adam::new(rows),
            layer: Adam::new((0..layer).map(|_| noise(0.2)).collect()),
            bearings: Adam::new(vec![0.0; bearings]),
        }
    }

    pub fn weights(&self) -> Weights {
        let mut weights = Weights::zero();
        for (pattern, terms) in self.terms.iter().enumerate() {
            let mut sum = [0.0; ROW];
            for term in terms {
                add(&mut sum, &self.rows.values[term * ROW..][..ROW], 1.0);
            }
            weights.features[pattern].copy_from_slice(&sum[..WIDTH]);
            add(weights.ranks[pattern].as_flattened_mut(), &sum[WIDTH..], RANK_GAIN);
        }
        let [_, layer, _, bearings] = weights.parts();
        layer.copy_from_slice(&self.layer.values);
        add(bearings, &self.bearings.values, RANK_GAIN);
        weights
    }

    /// Takes `steps` steps on games drawn at random, at a rate that falls to nothing. Returns the last fifth's loss.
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
        let mut by_row = vec![0.0; self.rows.values.len()];
        for (pattern, terms) in self.terms.iter().enumerate() {
            let mut slope = [0.0; ROW];
            slope[..WIDTH].copy_from_slice(&slopes.features[pattern]);
            slope[WIDTH..].copy_from_slice(slopes.ranks[pattern].as_flattened());
            for term in terms {
                add(&mut by_row[term * ROW..][..ROW], &slope, 1.0);
            }
        }
        self.rows.step(&by_row, rate);
        for rest in &mut self.rows.values[..PATTERNS * ROW] {
            *rest *= 1.0 - rate;
        }
        let [_, layer, _, bearings] = slopes.parts();
        self.layer.step(layer, 2.0 * rate);
        self.bearings.step(bearings, rate);
    }
}
