//! Finds the hidden units that are hardly ever active.

use super::gradient::add;
use super::self_play::Game;
use crate::engines::gomoku::board::Board;
use crate::engines::gomoku::evaluation::{Evaluator, sums};
use crate::engines::gomoku::weights::{HIDDEN, WIDTH, Weights};
use crate::engines::simd::Portable;

const MEASURED_GAMES: usize = 200;
/// A unit is dormant if it is active in less than this share of the positions.
const MIN_ACTIVITY: f32 = 0.03;

/// Totals over the positions of some games.
#[derive(Default)]
pub struct Activity {
    positions: f32,
    inputs: [f32; 2 * WIDTH],
    times_active: [f32; HIDDEN],
}

impl Activity {
    pub fn measure(games: &[Game], weights: &Weights) -> Self {
        let mut activity = Self::default();
        for game in games.iter().rev().take(MEASURED_GAMES) {
            let Some(mut board) = Board::blank(game.rules) else { continue };
            let mut evaluator = Evaluator::default();
            for turn in &game.turns {
                board.play(turn.played);
                let network = evaluator.activations(&board, weights);
                let inputs: [f32; 2 * WIDTH] = bytemuck::cast(sums(Portable, network.lines, board.to_move()));
                activity.positions += 1.0;
                add(&mut activity.inputs, inputs, 1.0);
                add(&mut activity.times_active, network.hidden.map(|unit| unit > 0.0), 1.0);
            }
        }
        activity
    }

    pub fn dormant_units(&self) -> impl Iterator<Item = usize> {
        (0..HIDDEN).filter(|&unit| self.times_active[unit] < MIN_ACTIVITY * self.positions)
    }

    pub fn mean_inputs(&self) -> [f32; 2 * WIDTH] {
        self.inputs.map(|total| total / self.positions)
    }
}
