//! Trains `weights.bin` from random weights, by self-play and temporal-difference learning.

mod fit;
mod further;
mod learner;
mod self_play;

use self::fit::Model;
pub use self::further::improve;
use self::learner::{GAMES_PER_ROUND, Learner, Replay};
use self::self_play::Player;
use crate::engines::color_junction::dispatch::on_fastest_mask;
use crate::engines::color_junction::mask::{CompactJob, CompactMask};
use crate::engines::random::Random;

const ROUNDS: usize = 12_000;
const REPLAY: Replay = Replay { steps_per_round: 10, kept_samples: 60_000 };
const REPORTS: usize = 20;

/// Returns the bytes of `weights.bin`, which are the same on any machine and with any number of threads. `report` is
/// called now and then with the games played so far, their recent mean score, and the recent error in points.
pub fn train(report: impl FnMut(usize, f64, f64)) -> Vec<u8> {
    on_fastest_mask(Training { rounds: ROUNDS, report })
}

struct Training<Report> {
    rounds: usize,
    report: Report,
}

impl<Report: FnMut(usize, f64, f64)> CompactJob for Training<Report> {
    type Output = Vec<u8>;

    fn on<M: CompactMask>(mut self) -> Vec<u8> {
        let mut random = Random::new(0);
        let mut learner = Learner::<M>::new(Model::new(&mut random), REPLAY, random);
        let rounds_per_report = self.rounds.div_ceil(REPORTS);
        let mut scores = 0.0;
        let mut errors = 0.0;
        for round in 1..=self.rounds {
            let progress = round as f32 / self.rounds as f32;
            // Lambda falls as training goes on. Real results matter most at first, while the predictions are useless,
            // and later mostly add noise.
            let lambda = (0.7 - progress).max(0.3);
            let learning_rate = 3e-3 * (1.01 - progress) * (50.0 * progress).min(1.0);

            let result = learner.round(Player { depth: 1, lambda }, learning_rate);
            scores += result.score;
            errors += result.error;

            if round % rounds_per_report == 0 {
                let rounds = rounds_per_report as f64;
                (self.report)(round * GAMES_PER_ROUND, scores / rounds, errors / rounds);
                (scores, errors) = (0.0, 0.0);
            }
        }
        learner.model.bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::color_junction::mask16::Mask16;

    #[test]
    fn training_lowers_the_error_and_gives_the_same_on_every_processor() {
        let mut errors = Vec::new();
        let fastest = on_fastest_mask(Training { rounds: 8, report: |_, _, error| errors.push(error) });
        assert!(errors[7] < errors[1], "{errors:?}");
        assert!(fastest == Training { rounds: 8, report: |_, _, _| () }.on::<Mask16>());
    }
}
