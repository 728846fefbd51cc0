//! A table with a row for each pattern, fitted so that rare patterns learn from common patterns.
//!
//! A row is the sum of a factor for each subset of its four shapes. Factors decay unless the games support them.

use std::collections::HashMap;

use super::gradient::add;
use crate::engines::adam::{Adam, Settings};
use crate::engines::gomoku::shape::Shape;

const DECAY: f32 = 0.02;
/// Trained weights hold what many games taught, so it takes much more to draw a row away from them.
const DECAY_TO_TRAINED: f32 = 1.0;

pub struct Factors<const WIDTH: usize> {
    /// For each row, the factors whose sum is that row.
    terms: Vec<(f32, [usize; 15])>,
    factors: Adam,
    /// What the factors are added to. It is zero unless the training goes on from earlier weights.
    base: Vec<[f32; WIDTH]>,
    decay: f32,
}

impl<const WIDTH: usize> Factors<WIDTH> {
    /// With `first_differs`, each row's first shape gets factors of its own. `start` gives the initial value of a
    /// single shape's factor.
    pub fn new(
        rows: impl Iterator<Item = [Shape; 4]>,
        first_differs: bool,
        gain: impl Fn([Shape; 4]) -> f32,
        settings: Settings,
        mut start: impl FnMut(Shape) -> f32,
    ) -> Self {
        let mut numbers = HashMap::new();
        let mut factors = Vec::new();
        let mut factor = |shapes: [Shape; 4], subset: usize| {
            let chosen: Vec<Shape> = (0..4).filter(|at| subset >> at & 1 == 1).map(|at| shapes[at]).collect();
            let key = (first_differs && subset & 1 == 1, chosen.iter().map(|&shape| shape as u8).collect::<Vec<_>>());
            *numbers.entry(key).or_insert_with(|| {
                factors.extend((0..WIDTH).map(|_| if let [shape] = chosen[..] { start(shape) } else { 0.0 }));
                factors.len() / WIDTH - 1
            })
        };
        let terms: Vec<_> =
            rows.map(|shapes| (gain(shapes), std::array::from_fn(|subset| factor(shapes, subset + 1)))).collect();
        Self { base: vec![[0.0; WIDTH]; terms.len()], terms, factors: Adam::new(factors, settings), decay: DECAY }
    }

    /// How many numbers the table has in all its rows.
    pub fn numbers(&self) -> usize {
        self.terms.len() * WIDTH
    }

    /// Makes the table equal to `rows`. A sum does not tell its factors, so they start again from zero.
    pub fn start_from(&mut self, rows: Vec<f32>) {
        self.base = rows.as_chunks().0.to_vec();
        self.factors.weights.fill(0.0);
        self.decay = DECAY_TO_TRAINED;
    }

    #[inline(always)]
    pub fn sums(&self) -> Vec<[f32; WIDTH]> {
        let factors = self.factors.weights.as_chunks::<WIDTH>().0;
        let mut rows = self.base.clone();
        for (row, (gain, terms)) in rows.iter_mut().zip(&self.terms) {
            for &term in terms {
                add(row, factors[term], *gain);
            }
        }
        rows
    }

    #[inline(always)]
    pub fn step(&mut self, by_row: &[f32], rate: f32) {
        let mut by_factor = vec![[0.0; WIDTH]; self.factors.weights.len() / WIDTH];
        for (slopes, (gain, terms)) in by_row.as_chunks::<WIDTH>().0.iter().zip(&self.terms) {
            for &term in terms {
                add(&mut by_factor[term], *slopes, *gain);
            }
        }
        self.factors.step(by_factor.as_flattened(), rate);
        self.factors.weights.iter_mut().for_each(|weight| *weight *= 1.0 - self.decay * rate);
    }
}
