//! Rates positions for the beam with the network.

use super::layers::Network;
use super::position::Position;
use crate::engines::color_junction::evaluator::{Evaluator, QuickEval, TriedMove};
use crate::engines::color_junction::features::State;
use crate::engines::color_junction::mask::{CompactMask, Mask};
use crate::engines::color_junction::mask16::Mask16;
use crate::engines::color_junction::move_cache::{MoveCache, MoveKey};
use crate::engines::color_junction::plan::Plan;
use crate::engines::color_junction::problem::{Goal, Problem};
use crate::engines::color_junction::rules::Scoring;

/// The rating that one point is worth.
const POINT: f32 = 0.04;
/// Each of the next two weights is a pair: a base value, and the most that a variant changes it by. `Position` explains
/// the weights.
const CLEAR_WEIGHT: (f32, f32) = (0.6, 0.3);
const RUNNER_UP_WEIGHT: (f32, f32) = (0.6, 0.6);
const PREDICTION_WORK: u64 = 27;
/// With fewer blocks or less work than this, the linear evaluator scores more, since its speed allows a wider beam.
const MIN_BLOCKS: usize = 135;
const MIN_WORK: f64 = 700_000.0;

pub struct NetworkEvaluator {
    network: &'static Network,
    cache: MoveCache,
    clear_weight: f32,
    runner_up_weight: f32,
    work: u64,
}

impl NetworkEvaluator {
    /// Whether the network was trained on games like this problem, and repays its cost in a search of this much work.
    pub fn suits(problem: &Problem, work: f64) -> bool {
        let rules = problem.rules;
        let colors = problem.counts.iter().filter(|&&count| count > 0).count();
        (problem.goal, rules.smallest_group, rules.diagonal_joins, rules.scoring)
            == (Goal::Score, 2, false, Scoring::SAME_GAME)
            && problem.side <= Mask16::SIDE
            && (4..=7).contains(&colors)
            && problem.blocks() >= MIN_BLOCKS
            && work >= MIN_WORK
    }

    /// Makes an evaluator. `work` is the size of the run, which sets the size of the move cache.
    pub fn new(network: &'static Network, plan: &Plan, work: f64) -> Self {
        let cache = MoveCache::new(((work / 32.0) as usize).clamp(1 << 10, 1 << 18));
        let clear_weight = CLEAR_WEIGHT.0 + CLEAR_WEIGHT.1 * plan.noise(0);
        let runner_up_weight = RUNNER_UP_WEIGHT.0 + RUNNER_UP_WEIGHT.1 * plan.noise(1);
        Self { network, cache, clear_weight, runner_up_weight, work: 0 }
    }

    #[inline(always)]
    fn position<M: CompactMask>(&self, state: &State<M>) -> Position<M> {
        Position {
            board: *state.board,
            counts: *state.counts,
            saved: state.roles.saved,
            clear_weight: self.clear_weight,
        }
    }

    #[inline(always)]
    fn rating<M: CompactMask>(&mut self, state: &State<M>) -> f32 {
        self.work += PREDICTION_WORK;
        POINT * (state.value as f32 + self.position(state).future_points(self.network, self.runner_up_weight))
    }
}

impl<M: CompactMask> Evaluator<M> for NetworkEvaluator {
    const CANDIDATES_PER_NODE: f64 = 2.0;
    const WORK_PER_NODE: f64 = 3.0 * PREDICTION_WORK as f64;
    const ALWAYS_FULL_EVAL: bool = true;

    fn root(&mut self, root: &State<M>) -> f32 {
        self.rating(root)
    }

    #[inline(always)]
    fn quick_eval(&mut self, _: usize, tried: &TriedMove<M>) -> QuickEval {
        let from = self.position(tried.from);
        let move_key = MoveKey::of(&from.board, tried.group, from.saved_color(), from.saved.is_some());
        let size = from.counts[tried.color] - tried.to.counts[tried.color];
        if let Some(change) = self.cache.change(move_key).filter(|_| !from.takes_much_of_saved_color(tried.color, size))
        {
            return QuickEval { rating: tried.rating + change, cache_key: Some(move_key) };
        }
        let rating = self.rating(tried.to);
        self.cache.learn(move_key, rating - tried.rating);
        QuickEval { rating, cache_key: None }
    }

    #[inline(always)]
    fn full_eval(&mut self, _: usize, state: &State<M>, quick_eval: QuickEval, before: f32) -> f32 {
        let Some(move_key) = quick_eval.cache_key else { return quick_eval.rating };
        let rating = self.rating(state);
        self.cache.learn(move_key, rating - before);
        rating
    }

    #[inline(always)]
    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}
