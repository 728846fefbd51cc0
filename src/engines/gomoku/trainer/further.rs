//! Goes on from trained weights, with targets from deeper searches than the first training can afford.

use std::ops::ControlFlow;

use super::fit::Model;
use super::self_play::{Game, play_games};
use crate::engines::random::Random;
use crate::engines::training::{Checkpoint, seed_from};

const NODES_PER_MOVE: u64 = 6_000;
const GAMES_PER_ROUND: usize = 250;
const NEW_GAMES_PER_STEP: usize = 4;
const KEPT_GAMES: usize = 40_000;
/// The learning rates, as a share of those in the first training.
const PACE: f32 = 0.2;
/// With fewer games than this the pace is lower in proportion, so that the weights do not learn those games by heart.
const GAMES_FOR_FULL_PACE: usize = 10_000;

/// Trains until `save` breaks off. A checkpoint's error is the cross entropy of the values.
pub fn improve(weights: &[u8], save: impl FnMut(Checkpoint) -> ControlFlow<()>) {
    improve_by(NODES_PER_MOVE, GAMES_PER_ROUND, weights, save);
}

fn improve_by(nodes: u64, games_per_round: usize, weights: &[u8], mut save: impl FnMut(Checkpoint) -> ControlFlow<()>) {
    let mut random = Random::new(seed_from(weights));
    let mut model = Model::from_bytes(weights);
    let mut kept: Vec<Game> = Vec::new();
    for round in 1.. {
        kept.extend(play_games(model.weights(), games_per_round, nodes, &mut random));
        kept.drain(..kept.len().saturating_sub(KEPT_GAMES));
        let pace = PACE * (kept.len() as f32 / GAMES_FOR_FULL_PACE as f32).min(1.0);
        let loss = model.fit(&kept, games_per_round / NEW_GAMES_PER_STEP, pace, &mut random);
        let checkpoint =
            Checkpoint { weights: model.bytes(), games: round * games_per_round, error: loss.value.mean() };
        if save(checkpoint).is_break() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::trained_weights::TrainedWeights;

    #[test]
    fn a_round_goes_on_from_the_given_weights() {
        let start = TrainedWeights::Gomoku.bytes();
        assert!(Model::from_bytes(start).bytes() == start);
        improve_by(100, 8, start, |checkpoint| {
            assert_eq!(checkpoint.weights.len(), start.len());
            // Weights that know nothing give every position an even chance, and so an error of ln 2.
            assert!(checkpoint.error < 0.6, "{}", checkpoint.error);
            ControlFlow::Break(())
        });
    }
}
