//! Turns the network's output into a prediction in points.

use super::features::Features;
use super::layers::Network;
use crate::engines::color_junction::board::Board;
use crate::engines::color_junction::mask::CompactMask;
use crate::engines::color_junction::problem::Counts;
use crate::engines::color_junction::rules::Scoring;

/// The points that an output of 1 stands for.
pub const OUTPUT_UNIT: f32 = 256.0;

#[derive(Clone, Copy)]
pub struct Position<M> {
    pub board: Board<M>,
    pub counts: Counts,
    /// The colour kept for one large group. `None` means the most common colour.
    pub saved: Option<usize>,
    /// How much the bonus for clearing counts, from 0 to 1. A wide beam clears the board anyway, and scores more with a
    /// lower weight.
    pub clear_weight: f32,
}

#[inline(always)]
pub fn points(blocks: usize) -> f32 {
    Scoring::SAME_GAME.points(blocks) as f32
}

impl<M: CompactMask> Position<M> {
    #[inline(always)]
    pub fn saved_color(&self) -> usize {
        let commonest =
            || self.counts.iter().enumerate().fold(0, |most, (color, count)| most.max(count << 4 | color)) & 15;
        self.saved.unwrap_or_else(commonest)
    }

    /// Whether a move removes over a third of the saved colour. The cache cannot predict the effect of such a move.
    #[inline(always)]
    pub fn takes_much_of_saved_color(&self, color: usize, size: usize) -> bool {
        3 * size > self.counts[color] && color == self.saved_color()
    }

    #[inline(always)]
    pub fn features(&self) -> Features {
        Features::of(&self.board, &self.counts, self.saved_color(), self.clear_weight)
    }

    /// The points of the saved colour as one group. The network predicts the difference from this.
    #[inline(always)]
    pub fn saved_points(&self) -> f32 {
        points(self.counts[self.saved_color()])
    }

    /// Predicts the points still to come. `runner_up_weight` adds a share of the points in the second most common
    /// colour, because a search can gather that colour too, which the training games seldom did.
    pub fn future_points(&self, network: &Network, runner_up_weight: f32) -> f32 {
        M::accelerated(
            #[inline(always)]
            || {
                if self.board.joins(false).any.is_empty() {
                    return self.final_points();
                }
                let features = self.features();
                self.saved_points()
                    + OUTPUT_UNIT * network.predict::<M>(&features)
                    + runner_up_weight * features.runner_up_points
            },
        )
    }

    /// The value of a finished game. A nearly clear board earns part of the bonus, because clear boards are too rare to
    /// learn from.
    pub fn final_points(&self) -> f32 {
        let left: usize = self.counts.iter().sum();
        let bonus = (0..left).fold(Scoring::SAME_GAME.clear_bonus as f32, |bonus, _| bonus * 0.75);
        self.clear_weight * (bonus - 10.0 * left as f32)
    }
}
