//! Which colour a run of the beam saves, and which weights it uses at each stage of the game.

use super::hash::mix;
use super::layer::decode_layer;
use super::network::layers::Network;
use super::problem::Problem;
use super::weights::Weights;

/// The strategy of one run of the beam.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// The colour to keep for one large group.
    pub saved: Option<usize>,
    /// The weights while that colour is kept, and the weights afterwards.
    pub saving: &'a Weights,
    pub finishing: &'a Weights,
    /// When set, this network rates the positions, and the weights supply only the widths.
    pub network: Option<&'static Network>,
    /// Any value but 0 adds a little noise to the weights, so that a second run finds a different game.
    pub variant: u64,
}

impl Plan<'_> {
    /// A layer's width, as a share of the beam's nominal width.
    pub fn width(&self, problem: &Problem, layer: usize) -> f32 {
        let (blocks, saving) = decode_layer(layer);
        let (Weights { blocks_to_go: points, width, .. }, to_go) = match self.saved {
            Some(color) if saving => (self.saving, blocks.saturating_sub(problem.counts[color]) as f32),
            _ => (self.finishing, blocks as f32),
        };
        let from = usize::from(to_go > points[1]);
        let along = (to_go - points[from]) / (points[from + 1] - points[from]);
        width[from] + (width[from + 1] - width[from]) * along.clamp(0.0, 1.0)
    }

    /// Noise from -1 to 1, which depends only on the variant and the index.
    pub fn noise(&self, index: usize) -> f32 {
        if self.variant == 0 { 0.0 } else { f32::from(mix(self.variant << 8, index as u64) as i8) / 128.0 }
    }
}
