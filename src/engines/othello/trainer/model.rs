//! Fitting the weights to samples, by stochastic gradient descent.

use super::self_play::Sample;
use crate::engines::othello::evaluation::{CURVES, DISC, FULL_HEIGHT, curves};
use crate::engines::othello::movegen::MoveGenerator;
use crate::engines::othello::patterns::{Node, WEIGHT_OF_INDEX};
use crate::engines::simd::{InstructionSet, with_best_cpu};
use crate::engines::trained_weights::numbers_in;

/// Errors are clamped to this many discs, so that a few wild positions do not distort the fit.
const MAX_ERROR: f32 = 12.0;
/// Added to every coefficient's experience, which keeps its first steps small.
const INITIAL_EXPERIENCE: f32 = 30.0;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Weight {
    coefficients: [f32; CURVES],
    /// How much each coefficient has been trained. As in AdaGrad, its steps shrink as this grows.
    experience: [f32; CURVES],
}

pub struct Model(Vec<Weight>);

impl Model {
    pub fn new() -> Self {
        Self(vec![Weight::default(); WEIGHT_OF_INDEX.last().map_or(0, |&last| last as usize + 1)])
    }

    /// Reads what [`Self::bytes`] wrote. The model has no experience yet.
    pub fn from_bytes(file: &[u8]) -> Self {
        let mut model = Self::new();
        for (coefficient, stored) in
            model.0.iter_mut().flat_map(|weight| &mut weight.coefficients).zip(numbers_in(file))
        {
            *coefficient = f32::from(stored) / DISC as f32;
        }
        model
    }

    /// Makes one pass over the samples. Returns the mean squared error, in discs.
    pub fn fit(&mut self, samples: &[Sample], rate: f32) -> f64 {
        with_best_cpu!(cpu => cpu.enter(#[inline(always)] || self.descend(cpu, samples, rate)))
    }

    #[inline(always)]
    fn descend(&mut self, cpu: impl MoveGenerator, samples: &[Sample], rate: f32) -> f64 {
        let heights: Vec<_> =
            (0..=64).map(|empties| curves(empties).map(|height| f32::from(height) / FULL_HEIGHT as f32)).collect();
        let weight_of: &[u32] = &WEIGHT_OF_INDEX;
        let mut used = Vec::new();
        let mut squared_errors = 0.0;
        for &Sample { position, lead } in samples {
            used.clear();
            let [own_moves, other_moves] = cpu.moves_of_both(position);
            Node::new(position).for_each_index(own_moves, other_moves, |index| used.push(weight_of[index] as usize));
            let heights = heights[position.empties() as usize];
            let mut sums = [0.0; CURVES];
            for &weight in &used {
                for (sum, coefficient) in sums.iter_mut().zip(self.0[weight].coefficients) {
                    *sum += coefficient;
                }
            }
            let error = lead - sums.iter().zip(heights).map(|(sum, height)| sum * height).sum::<f32>();
            squared_errors += f64::from(error * error);
            let steps = heights.map(|height| rate * height * error.clamp(-MAX_ERROR, MAX_ERROR));
            for &weight in &used {
                let Weight { coefficients, experience } = &mut self.0[weight];
                for curve in 0..CURVES {
                    experience[curve] += heights[curve] * heights[curve];
                    coefficients[curve] += steps[curve] / (experience[curve] + INITIAL_EXPERIENCE).sqrt();
                }
            }
        }
        squared_errors / samples.len().max(1) as f64
    }

    /// Scales the experience. With less of it, the weights can keep up with a player that is improving.
    pub fn scale_experience(&mut self, factor: f32) {
        self.0.iter_mut().flat_map(|weight| &mut weight.experience).for_each(|experience| *experience *= factor);
    }

    /// The coefficients in the format that `Evaluator` reads.
    pub fn bytes(&self) -> Vec<u8> {
        let coefficients = self.0.iter().flat_map(|weight| weight.coefficients);
        coefficients.flat_map(|discs| ((discs * DISC as f32).round() as i16).to_le_bytes()).collect()
    }
}
