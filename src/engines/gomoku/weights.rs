//! The learned weights: a small network that evaluates a position, and tables that rank its moves.

use std::sync::{Arc, LazyLock};

use super::shape::PATTERNS;

/// The number of features of each pattern.
pub const WIDTH: usize = 16;
pub const HIDDEN: usize = 32;
/// Each danger level has its own move ranking.
pub const DANGER_LEVELS: usize = 3;
/// The classes of distance from a recent move.
pub const DISTANCES: usize = 36;
/// The file holds each weight times this, as a little-endian `i16`.
pub const SCALE: f32 = 1024.0;

#[derive(Clone)]
pub struct Weights {
    /// Each pattern's features. They are summed over the empty points, separately for each side.
    pub features: Vec<[f32; WIDTH]>,
    /// The hidden layer: rows for the mover's sums, then for the opponent's, then the biases, then the output weights.
    pub layer: [[f32; HIDDEN]; 2 * WIDTH + 2],
    /// What a pattern adds to a move's rank, indexed by pattern, danger level, and whether it is the mover's or the
    /// opponent's.
    pub ranks: Vec<[[f32; 2]; DANGER_LEVELS]>,
    /// The same for the distance from the opponent's last move and from the mover's own.
    pub distances: [[[f32; 2]; DANGER_LEVELS]; DISTANCES],
}

impl Weights {
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Weights>> =
            LazyLock::new(|| Arc::new(Weights::from_bytes(include_bytes!("weights.bin"))));
        BUILT_IN.clone()
    }

    pub fn zero() -> Self {
        Self {
            features: vec![[0.0; WIDTH]; PATTERNS],
            layer: [[0.0; HIDDEN]; 2 * WIDTH + 2],
            ranks: vec![[[0.0; 2]; DANGER_LEVELS]; PATTERNS],
            distances: [[[0.0; 2]; DANGER_LEVELS]; DISTANCES],
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut weights = Self::zero();
        for (weight, pair) in weights.parts().into_iter().flatten().zip(bytes.chunks_exact(2)) {
            *weight = f32::from(i16::from_le_bytes([pair[0], pair[1]])) / SCALE;
        }
        weights
    }

    /// Every weight, in the order of the file.
    pub fn parts(&mut self) -> [&mut [f32]; 4] {
        [
            self.features.as_flattened_mut(),
            self.layer.as_flattened_mut(),
            self.ranks.as_flattened_mut().as_flattened_mut(),
            self.distances.as_flattened_mut().as_flattened_mut(),
        ]
    }
}
