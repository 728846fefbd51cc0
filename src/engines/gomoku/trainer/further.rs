//! Goes on from trained weights, with targets from deeper searches than the first training can afford.

use std::ops::ControlFlow;

use super::fit::Model;
use super::self_play::{Game, play_games};
use crate::engines::random::Random;
use crate::engines::training::{Checkpoint, seed_from};

const NODES_PER_MOVE: u64 = 2_500;
/// With fewer games, the weights would learn the first round's by heart.
const GAMES_PER_ROUND: usize = 10_000;
const KEPT_GAMES: usize = 200_000;
/// A fit takes one step for this many kept games, and so goes over each game about four times.
const GAMES_PER_STEP: usize = 8;
/// The learning rates, as a share of those in the first training.
const PACE: f32 = 0.3;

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
        model.recycle_dormant_units(&kept, &mut random);
        let loss = model.fit(&kept, kept.len() / GAMES_PER_STEP, PACE, &mut random);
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
