//! Guesses how promising a position is, against others in the same layer of the beam.

use std::array::from_fn;

use super::features::{GLANCE, STUDY, Subject};
use super::mask::{Mask, mix};
use super::problem::Problem;

/// The most that a variant changes a weight by, as a share of it.
const SHAKE: f32 = 0.15;

/// Weights for the end, the middle and the start of a phase of the game.
#[derive(Clone)]
pub struct Weights {
    /// The blocks still to go in this phase at each of those points.
    pub marks: [f32; 3],
    /// The beam's width there, as a share of its nominal width.
    pub width: [f32; 3],
    /// For the glance when it is alone.
    pub first: [[f32; 3]; GLANCE],
    /// For the glance and the study together.
    pub second: [[f32; 3]; GLANCE + STUDY],
}

/// The weights for one layer.
pub struct Judge {
    pub width: f32,
    first: [[f32; 8]; GLANCE / 8],
    second: [[f32; 8]; (GLANCE + STUDY) / 8],
}

/// How a run of the beam means to play.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// The colour to keep for one great group.
    pub saved: Option<usize>,
    /// The weights for as long as it is kept, and for the rest of the game.
    pub saving: &'a Weights,
    pub finishing: &'a Weights,
    /// Any but 0 shakes the weights a little, so that a second run takes another course.
    pub variant: u64,
}

impl Plan<'_> {
    pub fn judge(&self, problem: &Problem, blocks: usize, saving: bool) -> Judge {
        let (weights, to_go) = match self.saved {
            Some(color) if saving => (self.saving, blocks.saturating_sub(problem.counts[color])),
            _ => (self.finishing, blocks),
        };
        let from = usize::from(to_go as f32 > weights.marks[1]);
        let along = (to_go as f32 - weights.marks[from]) / (weights.marks[from + 1] - weights.marks[from]);
        let blend = |row: &[f32; 3]| row[from] + (row[from + 1] - row[from]) * along.clamp(0.0, 1.0);
        let shaken = |rows: &[[f32; 3]], feature: usize| {
            let shake = if self.variant == 0 { 0 } else { mix(self.variant << 8, feature as u64) as i8 };
            blend(&rows[feature]) * (1.0 + SHAKE * f32::from(shake) / 128.0)
        };
        Judge {
            width: blend(&weights.width),
            first: from_fn(|eight| from_fn(|at| shaken(&weights.first, 8 * eight + at))),
            second: from_fn(|eight| from_fn(|at| shaken(&weights.second, 8 * eight + at))),
        }
    }
}

impl Judge {
    #[inline(always)]
    pub fn glance<M: Mask>(&self, subject: &Subject<M>, problem: &Problem) -> f32 {
        weigh(&subject.glance(problem), &self.first)
    }

    #[inline(always)]
    pub fn study<M: Mask>(&self, subject: &Subject<M>, problem: &Problem) -> f32 {
        let (glance, study) = self.second.split_at(GLANCE / 8);
        weigh(&subject.glance(problem), glance) + weigh(&subject.study(problem), study)
    }
}

/// Adds in a fixed order that suits vector instructions, so every machine gets the same sum.
#[inline(always)]
fn weigh(features: &[[f32; 8]], weights: &[[f32; 8]]) -> f32 {
    let mut sums = [0.0; 8];
    for (features, weights) in features.iter().zip(weights) {
        for at in 0..8 {
            sums[at] += features[at] * weights[at];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}
