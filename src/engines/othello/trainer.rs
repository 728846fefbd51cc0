//! Trains the evaluation from zero weights, by alternating self-play and fitting.

mod comparison;
mod further;
mod model;
pub mod probcut;
mod self_play;

use std::collections::VecDeque;

pub use self::comparison::compare;
pub use self::further::improve;
use self::model::Model;
use self::self_play::{BATCHES_PER_ROUND, Player, play_round, resample};
use super::evaluation::Evaluator;
use crate::engines::random::Random;

/// Numbers of rounds, each with its player. The cheap early rounds carry endgame knowledge back to the opening.
const SCHEDULE: [(usize, Player); 4] = [
    (10, Player { depth: 1, exact_empties: 6 }),
    (40, Player { depth: 2, exact_empties: 9 }),
    (110, Player { depth: 3, exact_empties: 11 }),
    (80, Player { depth: 4, exact_empties: 12 }),
];
const GAMES_PER_BATCH: usize = 500;
const RATE: f32 = 0.04;
const EXPERIENCE_KEPT_PER_ROUND: f32 = 0.92;
/// The final passes over the kept rounds use falling learning rates, so that the weights settle.
const SETTLING_RATES: [f32; 3] = [0.04, 0.02, 0.01];

/// Trains Othello's evaluation, and returns the contents of `weights.bin`. They are the same on any machine and for
/// any number of threads.
///
/// `report` is called after each round with the games played so far, and the root mean square error in discs on that
/// round's positions.
pub fn train(report: impl FnMut(usize, f64)) -> Vec<u8> {
    train_by(&SCHEDULE, GAMES_PER_BATCH, report)
}

fn train_by(schedule: &[(usize, Player)], games_per_batch: usize, mut report: impl FnMut(usize, f64)) -> Vec<u8> {
    let mut random = Random::new(1);
    let mut model = Model::new();
    // Only the later half of the rounds is kept. The earlier rounds were played too badly to learn from again.
    let mut kept = VecDeque::new();
    let players = schedule.iter().flat_map(|&(rounds, player)| std::iter::repeat_n(player, rounds));
    for (round, player) in (1..).zip(players) {
        let evaluator = Evaluator::new(model.bytes().into());
        let samples = play_round(&evaluator, player, games_per_batch, &mut random);
        model.scale_experience(EXPERIENCE_KEPT_PER_ROUND);
        report(round * BATCHES_PER_ROUND * games_per_batch, model.fit(&samples, RATE).sqrt());
        kept.push_back(samples);
        if kept.len() > round.div_ceil(2) {
            kept.pop_front();
        }
        model.fit(&resample(&kept, &mut random), RATE);
    }
    for rate in SETTLING_RATES {
        for _ in 0..kept.len() {
            model.fit(&resample(&kept, &mut random), rate);
        }
    }
    model.bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::othello::evaluation::DISC;
    use crate::engines::othello::patterns::Node;
    use crate::engines::othello::reference::{random_positions, solve};
    use crate::engines::simd::Portable;

    #[test]
    fn a_short_training_repeats_and_learns_who_is_winning() {
        let train = || train_by(&[(1, Player { depth: 1, exact_empties: 2 })], 50, |_, _| {});
        let bytes = train();
        assert!(bytes == train());
        let evaluator = Evaluator::new(bytes.into());
        let mut error = 0;
        let mut spread = 0;
        for position in random_positions(1, 1).take(200) {
            let lead = solve(position);
            error += (evaluator.score(Portable, &Node::new(position)) / DISC - lead).pow(2);
            spread += lead.pow(2);
        }
        assert!(2 * error < spread, "{error} of {spread}");
    }
}
