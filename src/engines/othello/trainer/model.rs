//! Fitting the weights to samples, by stochastic gradient descent.

use super::self_play::Sample;
use crate::engines::othello::cpu::{Cpu, with_best_cpu};
use crate::engines::othello::evaluation::{CURVES, DISC, FULL_HEIGHT, curves};
use crate::engines::othello::patterns::{Node, SLOTS};

/// Errors count as no more than this many discs, so that a few wild positions do not pull the fit.
const LARGEST_ERROR: f32 = 12.0;
/// The experience that every coefficient is taken to start with, which keeps its first steps small.
const CAUTION: f32 = 30.0;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Weight {
    coefficients: [f32; CURVES],
    /// How much each coefficient has been trained. Its steps shrink as this grows.
    experience: [f32; CURVES],
}

pub struct Model(Vec<Weight>);

impl Model {
    pub fn new() -> Self {
        Self(vec![Weight::default(); SLOTS.last().map_or(0, |&last| last as usize + 1)])
    }

    /// One pass over the samples. Returns the mean square of the errors that it met, in discs.
    pub fn fit(&mut self, samples: &[Sample], rate: f32) -> f64 {
        with_best_cpu!(cpu => cpu.enter(#[inline(always)] || self.descend(cpu, samples, rate)))
    }

    #[inline(always)]
    fn descend(&mut self, cpu: impl Cpu, samples: &[Sample], rate: f32) -> f64 {
        let heights: Vec<_> =
            (0..=64).map(|empties| curves(empties).map(|height| f32::from(height) / FULL_HEIGHT as f32)).collect();
        let slot_of: &[u32] = &SLOTS;
        let mut slots = Vec::new();
        let mut squared_errors = 0.0;
        for &Sample { position, lead } in samples {
            slots.clear();
            let (own_moves, other_moves) = (cpu.moves(position), cpu.moves(position.passed()));
            Node::new(position).for_each_index(own_moves, other_moves, |index| slots.push(slot_of[index] as usize));
            let heights = heights[position.empties() as usize];
            let mut sums = [0.0; CURVES];
            for &slot in &slots {
                for (sum, coefficient) in sums.iter_mut().zip(self.0[slot].coefficients) {
                    *sum += coefficient;
                }
            }
            let error = lead - sums.iter().zip(heights).map(|(sum, height)| sum * height).sum::<f32>();
            squared_errors += f64::from(error * error);
            let steps = heights.map(|height| rate * height * error.clamp(-LARGEST_ERROR, LARGEST_ERROR));
            for &slot in &slots {
                let Weight { coefficients, experience } = &mut self.0[slot];
                for curve in 0..CURVES {
                    experience[curve] += heights[curve] * heights[curve];
                    coefficients[curve] += steps[curve] / (experience[curve] + CAUTION).sqrt();
                }
            }
        }
        squared_errors / samples.len().max(1) as f64
    }

    /// Keeps only a share of the experience, so that the weights can follow a player who is getting better.
    pub fn forget(&mut self, kept: f32) {
        self.0.iter_mut().flat_map(|weight| &mut weight.experience).for_each(|experience| *experience *= kept);
    }

    /// In the form that `Evaluator` reads.
    pub fn bytes(&self) -> Vec<u8> {
        let coefficients = self.0.iter().flat_map(|weight| weight.coefficients);
        coefficients.flat_map(|discs| ((discs * DISC as f32).round() as i16).to_le_bytes()).collect()
    }
}
