//! Scores new weights of the network against the built-in ones, on random boards of the standard size.

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::network::layers::Network;
use super::problem::{Goal, Problem};
use super::rules::{Block, Rules};
use super::search::search_with;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::engines::training::Estimate;

const SIDE: usize = 15;
const COLORS: usize = 5;
/// The share of the usual budget that each search gets.
const EFFORT: f64 = 0.25;

/// The points that the solver gains on a board with `weights`.
pub fn compare(weights: &[u8], boards: usize) -> Estimate {
    let new: &Network = Box::leak(Box::new(Network::from_bytes(weights)));
    let rules = Rules::original(SIDE, SIDE);
    let budget = Budget { effort: EFFORT, ..Budget::default() };
    let gain = |seed| {
        let mut random = Random::new(seed as u64);
        let cells: Vec<Block> = (0..SIDE * SIDE).map(|_| Some(random.below(COLORS) as u8)).collect();
        let problem = Problem::new(&rules, &cells, Goal::Score);
        let with_new = search_with(|| new, &problem, &budget).best.value;
        let with_old = search_with(Network::built_in, &problem, &budget).best.value;
        (with_new - with_old) as f64
    };
    Estimate::of(&(0..boards).into_par_iter().map(gain).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::trained_weights::TrainedWeights;

    #[test]
    fn no_weights_score_less() {
        let gain = compare(&vec![0; TrainedWeights::ColorJunction.bytes().len()], 1).mean;
        assert!(gain < -200.0, "{gain}");
    }
}
