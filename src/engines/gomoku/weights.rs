//! The learned weights: a small network that evaluates a position, and tables that rank its moves.

use std::sync::{Arc, LazyLock};

use super::shape::{self, NEAR_KEYS, PATTERNS, SHAPES, Shape, THREATS};
use crate::engines::trained_weights::{TrainedWeights, numbers_in};

/// The number of features of a line, as each side sees it.
pub const WIDTH: usize = 16;
pub const HIDDEN: usize = 32;
/// The number of shapes, rounded up to whole vectors.
pub const SHAPE_SLOTS: usize = SHAPES.next_multiple_of(8);
/// The number of danger levels. Each level has its own move ranking.
pub const DANGER_LEVELS: usize = 3;
/// The classes of distance from a recent move.
pub const DISTANCES: usize = 36;
/// The file holds little-endian `i16`s. These constants are the integers that stand for 1.0: in the weights that stay
/// integers, and in the weights that become floats.
pub const FEATURE_UNIT: f32 = 2048.0;
pub const FLOAT_UNIT: f32 = 1024.0;

/// Features for two sides.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Features<T = i16>(pub [[T; WIDTH]; 2]);

/// The trainer keeps its gradient in a `Weights<f32>`.
pub struct Weights<T = i16> {
    /// What a point adds to one of its lines, for the side whose pattern it is and for the other. See `embedding`.
    pub embeddings: Vec<Features<T>>,
    /// How the mover's and the opponent's features of a line bear on a move in it. See `Ranking::contexts`.
    pub contexts: Vec<Features<T>>,
    /// The hidden layer: rows for the mover's sums, then for the opponent's, then the biases, then the output weights.
    pub layer: [[f32; HIDDEN]; 2 * WIDTH + 2],
    /// What a pattern adds to a move's rank, indexed by pattern, danger level, and whether it is the mover's or the
    /// opponent's.
    pub ranks: Vec<[[f32; 2]; DANGER_LEVELS]>,
    /// The weights that rank a move by its distance from the opponent's last move and from the mover's own last move.
    pub distances: [[[f32; 2]; DANGER_LEVELS]; DISTANCES],
    /// For each danger level, what each hidden unit adds to the rank of each shape: the mover's shapes, then the
    /// opponent's. So the state of the whole board decides between attack and defence.
    pub shape_ranks: [[[f32; 2 * SHAPE_SLOTS]; HIDDEN]; DANGER_LEVELS],
    /// What the exact stones on a line add to a move's rank, where the mover is not threatened and where it is.
    pub key_ranks: Vec<[f32; NEAR_KEYS]>,
}

/// The embedding for a point with this pattern, in a line where it has this shape.
#[inline(always)]
pub fn embedding(pattern: u16, shape: usize) -> usize {
    usize::from(pattern) * SHAPES + shape
}

/// The embeddings that can occur, in the order of the file. Each comes with its shapes, starting with the shape on its
/// own line.
pub fn used_embeddings() -> impl Iterator<Item = (usize, [Shape; 4])> {
    (0..).zip(shape::patterns()).flat_map(|(pattern, shapes)| {
        (0..4).filter(move |&line| line == 0 || shapes[line] != shapes[line - 1]).map(move |line| {
            let mut shapes = shapes;
            shapes[..=line].rotate_right(1);
            (embedding(pattern, shapes[0] as usize), shapes)
        })
    })
}

impl<T: Copy + Default> Default for Features<T> {
    fn default() -> Self {
        Self([[T::default(); WIDTH]; 2])
    }
}

impl<T: Copy + Default> Weights<T> {
    pub fn zero() -> Self {
        Self {
            embeddings: vec![Features::default(); PATTERNS * SHAPES],
            contexts: vec![Features::default(); DANGER_LEVELS * 2 * THREATS * SHAPES],
            layer: [[0.0; HIDDEN]; 2 * WIDTH + 2],
            ranks: vec![[[0.0; 2]; DANGER_LEVELS]; PATTERNS],
            distances: [[[0.0; 2]; DANGER_LEVELS]; DISTANCES],
            shape_ranks: [[[0.0; 2 * SHAPE_SLOTS]; HIDDEN]; DANGER_LEVELS],
            key_ranks: vec![[0.0; NEAR_KEYS]; 2],
        }
    }

    /// The last five parts of the file.
    pub fn floats(&mut self) -> [&mut [f32]; 5] {
        [
            self.layer.as_flattened_mut(),
            self.ranks.as_flattened_mut().as_flattened_mut(),
            self.distances.as_flattened_mut().as_flattened_mut(),
            self.shape_ranks.as_flattened_mut().as_flattened_mut(),
            self.key_ranks.as_flattened_mut(),
        ]
    }
}

impl Weights {
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Weights>> =
            LazyLock::new(|| Arc::new(Weights::from_bytes(TrainedWeights::Gomoku.bytes())));
        BUILT_IN.clone()
    }

    pub fn from_bytes(file: &[u8]) -> Self {
        let mut weights = Self::zero();
        weights.read(numbers_in(file));
        weights
    }

    pub fn read(&mut self, mut file: impl Iterator<Item = i16>) {
        let mut fill = |features: &mut Features| {
            features.0.as_flattened_mut().iter_mut().zip(&mut file).for_each(|(weight, stored)| *weight = stored);
        };
        used_embeddings().for_each(|(index, _)| fill(&mut self.embeddings[index]));
        self.contexts.iter_mut().for_each(fill);
        for (weight, stored) in self.floats().into_iter().flatten().zip(file) {
            *weight = f32::from(stored) / FLOAT_UNIT;
        }
    }
}
