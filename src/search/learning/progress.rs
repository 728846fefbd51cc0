//! How far a training has come, and whether it has made the computer play better.

use serde::{Deserialize, Serialize};

use crate::search::math::spread::Spread;

/// Only this many test games count, since older ones were played by a weaker network.
const RECENT_TESTS: usize = 40;
/// Fewer test games than this decide nothing.
const FEWEST_TESTS: usize = 8;

/// The record of a training, over all the times that it was run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    /// The games that the computer has played to learn from.
    pub games: u64,
    /// The moves in those games.
    pub moves: u64,
    /// The trained search's points in its latest test games against the untrained search, from 0 to 1 each.
    tests: Vec<f64>,
}

impl Progress {
    pub fn add_test(&mut self, points: f64) {
        self.tests.push(points);
        let too_old = self.tests.len().saturating_sub(RECENT_TESTS);
        self.tests.drain(..too_old);
    }

    pub fn test_games(&self) -> usize {
        self.tests.len()
    }

    pub fn has_enough_tests(&self) -> bool {
        self.tests.len() >= FEWEST_TESTS
    }

    pub fn points(&self) -> f64 {
        // An empty sum is -0, and adding zero turns that into 0.
        self.tests.iter().sum::<f64>() + 0.0
    }

    /// Whether the trained search is ahead by more than a standard error. One made-up loss and one win are counted too,
    /// so that a run of equal results does not seem to have no error.
    pub fn is_better(&self) -> bool {
        let mut spread = Spread::default();
        for &points in self.tests.iter().chain(&[0.0, 1.0]) {
            spread.add(points);
        }
        self.has_enough_tests() && spread.mean() - spread.deviation() / f64::from(spread.count()).sqrt() > 0.5
    }

    /// The mean number of moves in a game.
    pub fn game_length(&self) -> u64 {
        self.moves / self.games.max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(tests: &[f64]) -> Progress {
        let mut progress = Progress::default();
        tests.iter().for_each(|&points| progress.add_test(points));
        progress
    }

    #[test]
    fn only_a_clear_lead_in_recent_games_counts_as_better() {
        assert!(!after(&[]).is_better());
        assert!(!after(&[1.0; 7]).is_better());
        assert!(!after(&[0.5; 40]).is_better());
        assert!(!after(&[[1.0; 11], [0.0; 11]].concat()[..20]).is_better());
        assert!(after(&[1.0; 8]).is_better());
        assert!(after(&[[0.0; 100], [1.0; 100]].concat()).is_better());
        assert!(!after(&[[1.0; 100], [0.0; 100]].concat()).is_better());
    }
}
