//! Tunes the linear evaluator's weights by simultaneous perturbation (SPSA), with a narrow beam on random boards.

use rayon::prelude::*;

use crate::engines::adam::{Adam, Settings};
use crate::engines::budget::Budget;
use crate::engines::color_junction::dispatch::run_beam;
use crate::engines::color_junction::plan::Plan;
use crate::engines::color_junction::problem::{Goal, Problem};
use crate::engines::color_junction::rules::{Block, Rules};
use crate::engines::color_junction::run::Run;
use crate::engines::color_junction::search::UNIT;
use crate::engines::color_junction::weights::{CLEARING, FEATURES, FINISHING, SAVING, Weights};
use crate::engines::random::Random;
use crate::engines::work_budget::WorkBudget;

const STEPS: usize = 1_500;
const BOARDS_PER_STEP: usize = 24;
const WIDTH: f64 = 3.0;
const PERTURBATION: f32 = 0.12;
const RATE: f32 = 0.011;
const ADAM: Settings =
    Settings { variance_blend: (0.99, 0.01), initial_variance: 1.0, variance_floor: 0.0, epsilon: 1e-3 };

/// Returns the text of `weights.in`.
pub fn train() -> String {
    let [saving, finishing] = tune(Goal::Score, 15, STEPS);
    let [_, clearing] = tune(Goal::Clear, 12, STEPS / 2);
    let rows = (0..FEATURES).map(|at| format!("    {:.2?},\n", [saving[at], finishing[at], clearing[at]]));
    format!("[\n{}]\n", rows.collect::<String>())
}

/// Tunes two sets of weights: for the phase in which a colour is saved, and for the rest of the game. The starting
/// weights say only that points are good and singles bad.
fn tune(goal: Goal, side: usize, steps: usize) -> [[f32; FEATURES]; 2] {
    let mut random = Random::new(0);
    let mut adam = Adam::new(vec![0.0; 2 * FEATURES], ADAM);
    for phase in adam.weights.chunks_exact_mut(FEATURES) {
        (phase[0], phase[8]) = (0.5, -0.5);
    }
    for step in 0..steps {
        let slopes = |seed| {
            let mut random = Random::new(seed);
            let cells: Vec<Block> = (0..side * side).map(|_| Some(random.below(5) as u8)).collect();
            let signs = [(); 2 * FEATURES].map(|()| 2.0 * random.below(2) as f32 - 1.0);
            let [more, less] = [PERTURBATION, -PERTURBATION].map(|size| {
                let weights = scaled(|at| adam.weights[at] + size * signs[at]);
                play(&Problem::new(&Rules::original(side, side), &cells, goal), weights)
            });
            signs.map(|sign| sign * (less - more))
        };
        let slopes: Vec<_> = [(); BOARDS_PER_STEP].map(|()| random.bits()).into_par_iter().map(slopes).collect();
        let gradient: Vec<f32> = (0..2 * FEATURES).map(|at| slopes.iter().map(|slopes| slopes[at]).sum()).collect();
        adam.step(&gradient, RATE * (1.0 - step as f32 / steps as f32));
    }
    scaled(|at| adam.weights[at])
}

/// The points and the two features about whole colours vary little, so their weights move further.
fn scaled(weight: impl Fn(usize) -> f32) -> [[f32; FEATURES]; 2] {
    let scale = |feature| match feature {
        0 | 7 => 3.0,
        6 => 8.0,
        _ => 1.0,
    };
    [0, FEATURES].map(|start| std::array::from_fn(|feature| scale(feature) * weight(start + feature)))
}

/// The result of one run. A nearly clear board earns part of the bonus, which makes the result less noisy.
fn play(problem: &Problem, [saving, finishing]: [[f32; FEATURES]; 2]) -> f32 {
    let is_for_points = problem.goal == Goal::Score;
    let saved = (0..problem.colors).max_by_key(|&color| problem.counts[color]).filter(|_| is_for_points);
    let finishing = &Weights { features: finishing, ..if is_for_points { FINISHING } else { CLEARING } };
    let plan = Plan { saved, saving: &Weights { features: saving, ..SAVING }, finishing, network: None, variant: 0 };
    let run = Run { problem, plan, to_beat: i64::MIN, work: 1e18, width: WIDTH, bytes: usize::MAX };
    let moves = run_beam(&run, &mut WorkBudget::new(&Budget::default(), u64::MAX, UNIT)).best.unwrap_or_default().moves;
    let points: i64 = moves.iter().map(|step| problem.sizes[step.size].value).sum();
    let left = problem.blocks() - moves.iter().map(|step| step.size).sum::<usize>();
    (points as f32 + (0..left).fold(600.0, |bonus, _| bonus * 0.85)) / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_tuning_repeats_and_learns_that_joins_help_to_clear() {
        let [_, weights] = tune(Goal::Clear, 8, 30);
        assert!(weights[11] + weights[12] > 0.0 && weights == tune(Goal::Clear, 8, 30)[1], "{weights:?}");
    }
}
