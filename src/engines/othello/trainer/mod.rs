//! Learns the evaluation from nothing, by turns of self-play and fitting.

mod model;
mod self_play;

use std::collections::VecDeque;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use self::model::Model;
use self::self_play::{Player, Sample, play};
use super::cpu::with_best_cpu;
use super::evaluation::Evaluator;
use crate::engines::random::Random;

/// Rounds, and who plays them. Cheap early rounds carry what is learnt at the end of the game back to its start.
const SCHEDULE: [(usize, Player); 4] = [
    (10, Player { depth: 1, exact_empties: 6 }),
    (40, Player { depth: 2, exact_empties: 9 }),
    (110, Player { depth: 3, exact_empties: 11 }),
    (80, Player { depth: 4, exact_empties: 12 }),
];
const BATCHES_PER_ROUND: usize = 4;
const GAMES_PER_BATCH: usize = 500;
const RATE: f32 = 0.04;
const EXPERIENCE_KEPT_PER_ROUND: f32 = 0.92;
/// The last passes, over all the rounds still kept, take ever smaller steps to settle the weights.
const SETTLING_RATES: [f32; 3] = [0.04, 0.02, 0.01];

/// Trains Othello's evaluation, and returns the contents of `weights.bin`. They are the same on any machine and for
/// any number of threads.
///
/// After each round `report` is told the games played so far, and the root mean square error in discs on the
/// positions just played.
pub fn train(report: impl FnMut(usize, f64)) -> Vec<u8> {
    follow(&SCHEDULE, GAMES_PER_BATCH, report)
}

fn follow(schedule: &[(usize, Player)], games_per_batch: usize, mut report: impl FnMut(usize, f64)) -> Vec<u8> {
    let mut random = Random::new(1);
    let mut model = Model::new();
    // The later half of the rounds: the earlier ones were played too badly to learn from again.
    let mut kept = VecDeque::new();
    let players = schedule.iter().flat_map(|&(rounds, player)| std::iter::repeat_n(player, rounds));
    for (round, player) in (1..).zip(players) {
        let evaluator = Evaluator::new(model.bytes().into());
        let streams: Vec<Random> = (0..BATCHES_PER_ROUND).map(|_| Random::new(random.bits())).collect();
        let batch = |mut stream| with_best_cpu!(cpu => play(cpu, &evaluator, player, games_per_batch, &mut stream));
        let mut samples: Vec<Sample> = streams.into_par_iter().flat_map_iter(batch).collect();
        random.shuffle(&mut samples);

        model.forget(EXPERIENCE_KEPT_PER_ROUND);
        report(round * BATCHES_PER_ROUND * games_per_batch, model.fit(&samples, RATE).sqrt());
        kept.push_back(samples);
        if kept.len() > round.div_ceil(2) {
            kept.pop_front();
        }
        model.fit(&recollect(&kept, &mut random), RATE);
    }
    for rate in SETTLING_RATES {
        for _ in 0..kept.len() {
            model.fit(&recollect(&kept, &mut random), rate);
        }
    }
    model.bytes()
}

/// A round's worth of samples, drawn from all rounds.
fn recollect(rounds: &VecDeque<Vec<Sample>>, random: &mut Random) -> Vec<Sample> {
    let count = rounds.back().map_or(0, Vec::len);
    let draw = |_| {
        let round = &rounds[random.below(rounds.len())];
        random.pick(round).copied()
    };
    (0..count).filter_map(draw).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::othello::cpu::Portable;
    use crate::engines::othello::evaluation::DISC;
    use crate::engines::othello::oracle::{random_positions, solve};
    use crate::engines::othello::patterns::Node;

    #[test]
    fn a_short_training_repeats_and_learns_who_is_winning() {
        let train = || follow(&[(1, Player { depth: 1, exact_empties: 2 })], 50, |_, _| {});
        let bytes = train();
        assert!(bytes == train());
        let evaluator = Evaluator::new(bytes.into());
        let (mut error, mut spread) = (0, 0);
        for position in random_positions(1, 1).take(200) {
            let lead = solve(position);
            error += (evaluator.score(Portable, &Node::new(position)) / DISC - lead).pow(2);
            spread += lead.pow(2);
        }
        assert!(2 * error < spread, "{error} of {spread}");
    }
}
