//! The linear evaluator: a weighted sum of features. It works under any rules.

use std::array::from_fn;

use super::evaluator::{Evaluator, QuickEval, TriedMove};
use super::features::{EXTRA_FEATURES, QUICK_FEATURES, State};
use super::layer::layer_index;
use super::mask::Mask;
use super::plan::Plan;
use super::problem::Problem;

/// The largest share by which a variant changes a weight.
const NOISE: f32 = 0.15;
/// The work of a full evaluation, where trying one move is 1.
const FULL_EVAL_WORK: u64 = 6;

/// The weights for one layer.
struct LayerWeights {
    quick: [[f32; 8]; QUICK_FEATURES / 8],
    full: [[f32; 8]; (QUICK_FEATURES + EXTRA_FEATURES) / 8],
}

impl LayerWeights {
    fn new(plan: &Plan, problem: &Problem, layer: usize) -> Self {
        let (weights, blend) = plan.stage(problem, layer);
        let noisy = |rows: &[[f32; 3]], feature: usize| blend(&rows[feature]) * (1.0 + NOISE * plan.noise(feature));
        Self {
            quick: from_fn(|eight| from_fn(|at| noisy(&weights.quick, 8 * eight + at))),
            full: from_fn(|eight| from_fn(|at| noisy(&weights.full, 8 * eight + at))),
        }
    }
}

pub struct LinearEvaluator<'a> {
    problem: &'a Problem<'a>,
    by_layer: Vec<LayerWeights>,
    work: u64,
}

impl<'a> LinearEvaluator<'a> {
    pub fn new(plan: &Plan, problem: &'a Problem<'a>) -> Self {
        let by_layer =
            (0..=layer_index(problem.blocks(), true)).map(|layer| LayerWeights::new(plan, problem, layer)).collect();
        Self { problem, by_layer, work: 0 }
    }
}

impl<M: Mask> Evaluator<M> for LinearEvaluator<'_> {
    const CANDIDATES_PER_NODE: f64 = 3.0;
    const WORK_PER_NODE: f64 = 3.0 * (1 + FULL_EVAL_WORK) as f64;
    const ALWAYS_FULL_EVAL: bool = false;

    fn root(&mut self, _: &State<M>) -> f32 {
        0.0
    }

    #[inline(always)]
    fn quick_eval(&mut self, layer: usize, tried: &TriedMove<M>) -> QuickEval {
        QuickEval {
            rating: weigh(&tried.to.quick_features(self.problem), &self.by_layer[layer].quick),
            cache_key: None,
        }
    }

    #[inline(always)]
    fn full_eval(&mut self, layer: usize, state: &State<M>, _: QuickEval, _: f32) -> f32 {
        self.work += FULL_EVAL_WORK;
        let (quick, extra) = self.by_layer[layer].full.split_at(QUICK_FEATURES / 8);
        weigh(&state.quick_features(self.problem), quick) + weigh(&state.extra_features(self.problem), extra)
    }

    #[inline(always)]
    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}

/// A dot product. Its order of additions is fixed and suits vector instructions, so every machine gets the same sum.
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
