//! Trains `weights.bin` from random weights, by alternating self-play and fitting.

mod comparison;
mod dormant;
mod factors;
mod fit;
mod further;
mod gradient;
mod self_play;

pub use self::comparison::compare;
use self::fit::Model;
pub use self::further::improve;
use self::self_play::{Game, play_games};
use crate::engines::random::Random;

struct Round {
    games: usize,
    nodes_per_move: u64,
    /// The fit uses only this many of the latest games, which leaves out the poor play of the first rounds.
    recent_games: usize,
    steps: usize,
}

const ROUNDS: [Round; 7] = [
    Round { games: 300, nodes_per_move: 400, recent_games: 300, steps: 300 },
    Round { games: 700, nodes_per_move: 600, recent_games: 1_000, steps: 500 },
    Round { games: 2_000, nodes_per_move: 800, recent_games: 2_700, steps: 1_000 },
    Round { games: 5_000, nodes_per_move: 1_000, recent_games: 7_000, steps: 2_000 },
    Round { games: 9_000, nodes_per_move: 1_200, recent_games: 14_000, steps: 3_000 },
    Round { games: 14_000, nodes_per_move: 1_500, recent_games: 23_000, steps: 5_000 },
    Round { games: 21_000, nodes_per_move: 1_500, recent_games: 42_000, steps: 16_000 },
];

/// Returns the bytes of `weights.bin`, which are the same on any machine and with any number of threads. `report` is
/// called after each round with the games played so far, and the cross entropies of the values and of the move ranks.
pub fn train(report: impl FnMut(usize, f64, f64)) -> Vec<u8> {
    train_by(&ROUNDS, report)
}

fn train_by(rounds: &[Round], mut report: impl FnMut(usize, f64, f64)) -> Vec<u8> {
    let mut random = Random::new(0);
    let mut model = Model::new(&mut random);
    let mut games: Vec<Game> = Vec::new();
    for round in rounds {
        games.extend(play_games(model.weights(), round.games, round.nodes_per_move, &mut random));
        let loss = model.fit(&games[games.len().saturating_sub(round.recent_games)..], round.steps, 1.0, &mut random);
        report(games.len(), loss.value.mean(), loss.ranks.mean());
    }
    model.bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitting_repeats_and_lowers_both_losses() {
        let train = |steps| {
            let mut losses = (0.0, 0.0);
            let round = Round { games: 12, nodes_per_move: 100, recent_games: 12, steps };
            (train_by(&[round], |_, value, ranks| losses = (value, ranks)), losses)
        };
        let (bytes, before) = train(2);
        let (_, after) = train(40);
        assert!(after.0 < before.0 && after.1 < before.1, "{before:?} {after:?}");
        assert!(bytes == train(2).0);
    }

    #[test]
    fn the_built_in_file_holds_every_weight() {
        assert_eq!(2 * Model::new(&mut Random::new(0)).stored().len(), include_bytes!("weights.bin").len());
    }
}
