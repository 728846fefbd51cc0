//! Goes on from trained weights, with targets from deeper searches than the first training can afford.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::model::Model;
use super::self_play::{BATCHES_PER_ROUND, Player, play_round, resample};
use crate::engines::othello::evaluation::Evaluator;
use crate::engines::random::Random;
use crate::engines::training::{Checkpoint, seed_from};

const PLAYER: Player = Player { depth: 6, exact_empties: 14 };
const GAMES_PER_BATCH: usize = 250;
const KEPT_ROUNDS: usize = 200;
/// The rate at which the first training ends. The weights stay settled, so that any round can be the last.
const RATE: f32 = 0.01;
const EXPERIENCE_KEPT_PER_ROUND: f32 = 0.96;
/// The experience that a long training keeps, in passes over one round.
const PASSES_OF_EXPERIENCE: f32 = 2.0 / (1.0 - EXPERIENCE_KEPT_PER_ROUND);

/// Trains until `save` breaks off. A checkpoint's error is the root mean square in discs, on the round's new positions.
pub fn improve(weights: &[u8], save: impl FnMut(Checkpoint) -> ControlFlow<()>) {
    improve_by(PLAYER, GAMES_PER_BATCH, weights, save);
}

fn improve_by(
    player: Player,
    games_per_batch: usize,
    weights: &[u8],
    mut save: impl FnMut(Checkpoint) -> ControlFlow<()>,
) {
    let mut random = Random::new(seed_from(weights));
    let mut model = Model::from_bytes(weights);
    let mut kept = VecDeque::new();
    for round in 1.. {
        let samples = play_round(&Evaluator::new(model.bytes().into()), player, games_per_batch, &mut random);
        if round == 1 {
            // The file does not hold the experience. Without it, the first steps would undo much of the training.
            model.fit(&samples, 0.0);
            model.scale_experience(PASSES_OF_EXPERIENCE);
        }
        model.scale_experience(EXPERIENCE_KEPT_PER_ROUND);
        let error = model.fit(&samples, RATE).sqrt();
        kept.push_back(samples);
        if kept.len() > KEPT_ROUNDS {
            kept.pop_front();
        }
        model.fit(&resample(&kept, &mut random), RATE);
        let games = round * BATCHES_PER_ROUND * games_per_batch;
        if save(Checkpoint { weights: model.bytes(), games, error }).is_break() {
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
        let start = TrainedWeights::Othello.bytes();
        assert!(Model::from_bytes(start).bytes() == start);
        improve_by(Player { depth: 1, exact_empties: 2 }, 5, start, |checkpoint| {
            assert!(checkpoint.weights.len() == start.len() && checkpoint.weights != start);
            assert!(checkpoint.error < 10.0, "{}", checkpoint.error);
            ControlFlow::Break(())
        });
    }
}
