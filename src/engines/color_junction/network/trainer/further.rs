//! Goes on from trained weights, with targets from a deeper lookahead than the first training can afford.

use std::ops::ControlFlow;

use super::fit::Model;
use super::learner::{GAMES_PER_ROUND, Learner, Replay};
use super::self_play::Player;
use crate::engines::color_junction::dispatch::on_fastest_mask;
use crate::engines::color_junction::mask::{CompactJob, CompactMask};
use crate::engines::random::Random;
use crate::engines::training::{Checkpoint, seed_from};

const PLAYER: Player = Player { depth: 2, lambda: 0.3 };
const REPLAY: Replay = Replay { steps_per_round: 30, kept_samples: 1_000_000 };
/// The learning rate falls from this to zero before each checkpoint, so that any checkpoint can be the last.
const PEAK_RATE: f32 = 6e-4;
/// At first the rate is lower, while there are so few samples that the weights could learn them by heart.
const WARM_UP_ROUNDS: f32 = 300.0;
const ROUNDS_PER_CHECKPOINT: usize = 200;

/// Trains until `save` breaks off. A checkpoint's error is the root mean square in points.
pub fn improve(weights: &[u8], save: impl FnMut(Checkpoint) -> ControlFlow<()>) {
    on_fastest_mask(Improvement { weights, rounds_per_checkpoint: ROUNDS_PER_CHECKPOINT, save });
}

struct Improvement<'a, Save> {
    weights: &'a [u8],
    rounds_per_checkpoint: usize,
    save: Save,
}

impl<Save: FnMut(Checkpoint) -> ControlFlow<()>> CompactJob for Improvement<'_, Save> {
    type Output = ();

    fn on<M: CompactMask>(mut self) {
        let mut learner =
            Learner::<M>::new(Model::from_bytes(self.weights), REPLAY, Random::new(seed_from(self.weights)));
        for round in 1_usize.. {
            let rounds_left = round.next_multiple_of(self.rounds_per_checkpoint) - round;
            let peak = PEAK_RATE * (round as f32 / WARM_UP_ROUNDS).min(1.0);
            let error = learner.round(PLAYER, peak * rounds_left as f32 / self.rounds_per_checkpoint as f32).error;
            if rounds_left == 0 {
                let checkpoint = Checkpoint { weights: learner.model.bytes(), games: round * GAMES_PER_ROUND, error };
                if (self.save)(checkpoint).is_break() {
                    return;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::trained_weights::TrainedWeights;

    #[test]
    fn a_round_goes_on_from_the_given_weights() {
        let weights = TrainedWeights::ColorJunction.bytes();
        assert!(Model::from_bytes(weights).bytes() == weights);
        let save = |checkpoint: Checkpoint| {
            assert_eq!(checkpoint.weights.len(), weights.len());
            assert!((1.0..150.0).contains(&checkpoint.error), "{}", checkpoint.error);
            ControlFlow::Break(())
        };
        on_fastest_mask(Improvement { weights, rounds_per_checkpoint: 2, save });
    }
}
