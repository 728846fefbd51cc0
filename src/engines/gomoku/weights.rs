//! The learned numbers: a small network that values a position, and tables that rank its moves.

use std::sync::{Arc, LazyLock};

use super::shape::PATTERNS;

/// The numbers that describe one side's patterns.
pub const WIDTH: usize = 16;
pub const HIDDEN: usize = 32;
/// Degrees of danger, each with its own move ranking.
pub const MOODS: usize = 3;
/// Ways to stand from a recent move.
pub const BEARINGS: usize = 36;
/// The file holds each weight times this, as a little-endian `i16`.
pub const SCALE: f32 = 1024.0;

#[derive(Clone)]
pub struct Weights {
    /// Summed over the empty points, for each side.
    pub features: Vec<[f32; WIDTH]>,
    /// From the sums of the side to move, then the opponent's. The last two rows are the biases and the output weights.
    pub layer: [[f32; HIDDEN]; 2 * WIDTH + 2],
    /// By pattern, then mood: what it adds to a move's rank as the mover's pattern, and as the opponent's.
    pub ranks: Vec<[[f32; 2]; MOODS]>,
    /// The same for the bearing from the opponent's last move, and from the mover's own.
    pub bearings: [[[f32; 2]; MOODS]; BEARINGS],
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
            ranks: vec![[[0.0; 2]; MOODS]; PATTERNS],
            bearings: [[[0.0; 2]; MOODS]; BEARINGS],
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
            self.bearings.as_flattened_mut().as_flattened_mut(),
        ]
    }
}
