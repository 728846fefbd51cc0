//! The network's weights and arithmetic.
//!
//! Each byte of a block's features selects a row of an embedding table. The rows are summed and clipped, and the
//! results are added up over the blocks of each kind. Those totals and the global features feed one hidden layer.

use std::sync::LazyLock;

use super::features::{BYTES, Features, GLOBALS, KINDS};
use crate::engines::color_junction::mask::CompactMask;
use crate::engines::color_junction::mask16::Mask16;
use crate::engines::trained_weights::{TrainedWeights, numbers_in};

pub const CHANNELS: usize = 16;
pub const ROWS: usize = KINDS * BYTES * 256;
pub const INPUTS: usize = KINDS * CHANNELS + GLOBALS;
pub const HIDDEN: usize = 32;
/// The number of weights. The file stores them in the order of `Network`'s fields.
pub const WEIGHTS: usize = ROWS * CHANNELS + (INPUTS + 2) * HIDDEN + INPUTS;

/// The file holds little-endian `i16`s. These constants are the integers that stand for 1.0 in the embedding rows and
/// in the dense layers.
pub const ROW_UNIT: f32 = 128.0;
pub const DENSE_UNIT: f32 = 4096.0;
/// Caps one block's output, so that the sum over a full board fits in 16 bits.
pub const CLIP: i16 = 255;
/// Scales the totals to about 1.
pub const BLOCK_SHARE: f32 = 1.0 / 16.0;

pub type Inputs = [[f32; 8]; INPUTS / 8];
pub type Hidden = [[f32; 8]; HIDDEN / 8];

pub struct Network {
    rows: Vec<Mask16>,
    pub hidden: [Hidden; INPUTS],
    bias: Hidden,
    pub output: Hidden,
    /// A skip connection from the inputs to the output.
    pub direct: Inputs,
}

#[inline(always)]
pub fn row_of(kind: usize, byte: usize, value: u8) -> usize {
    (kind * BYTES + byte) * 256 + usize::from(value)
}

impl Network {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(TrainedWeights::ColorJunction.bytes()));
        &BUILT_IN
    }

    pub fn from_bytes(file: &[u8]) -> Self {
        assert_eq!(file.len(), 2 * WEIGHTS, "the weights do not fit the network");
        Self::new(&numbers_in(file).collect::<Vec<_>>())
    }

    pub fn new(weights: &[i16]) -> Self {
        let (rows, dense) = weights.split_at(ROWS * CHANNELS);
        let mut network = Self {
            rows: rows.as_chunks().0.iter().map(|&row| Mask16::from_words(row)).collect(),
            hidden: [Hidden::default(); INPUTS],
            bias: Hidden::default(),
            output: Hidden::default(),
            direct: Inputs::default(),
        };
        let Self { hidden, bias, output, direct, .. } = &mut network;
        for (weight, &stored) in
            [hidden.as_flattened_mut(), bias, output, direct].into_iter().flatten().flatten().zip(dense)
        {
            *weight = f32::from(stored) / DENSE_UNIT;
        }
        network
    }

    #[inline(always)]
    pub fn predict<M: CompactMask>(&self, features: &Features) -> f32 {
        let inputs = self.inputs::<M>(features);
        self.result::<M>(&inputs, &self.units::<M>(&inputs))
    }

    /// The sum of one block's embedding rows, before clipping.
    #[inline(always)]
    pub fn block<M: CompactMask>(&self, kind: usize, description: [u8; BYTES]) -> M {
        let rows = &self.rows[row_of(kind, 0, 0)..][..BYTES * 256];
        let mut sum = M::empty();
        for (byte, value) in description.into_iter().enumerate() {
            sum = sum.plus(M::from_words(rows[row_of(0, byte, value)].words()));
        }
        sum
    }

    #[inline(always)]
    pub fn inputs<M: CompactMask>(&self, features: &Features) -> Inputs {
        let mut inputs = Inputs::default();
        let (totals, globals) = inputs.as_flattened_mut().split_at_mut(KINDS * CHANNELS);
        for (kind, totals) in totals.as_chunks_mut::<CHANNELS>().0.iter_mut().enumerate() {
            let mut sum = M::empty();
            features.each_block(
                kind,
                #[inline(always)]
                |description| sum = sum.plus(self.block::<M>(kind, description).clipped(CLIP)),
            );
            for (total, word) in totals.iter_mut().zip(sum.words()) {
                *total = f32::from(word as u16) * (BLOCK_SHARE / ROW_UNIT);
            }
        }
        globals.copy_from_slice(&features.globals);
        inputs
    }

    #[inline(always)]
    pub fn units<M: CompactMask>(&self, inputs: &Inputs) -> Hidden {
        let mut units = self.bias;
        for (&input, weights) in inputs.as_flattened().iter().zip(&self.hidden) {
            for (sums, &weights) in units.iter_mut().zip(weights) {
                *sums = M::add_products(*sums, [input; 8], weights);
            }
        }
        for unit in units.as_flattened_mut() {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        units
    }

    #[inline(always)]
    pub fn result<M: CompactMask>(&self, inputs: &Inputs, units: &Hidden) -> f32 {
        dot::<M>(units, &self.output) + dot::<M>(inputs, &self.direct)
    }
}

#[inline(always)]
pub fn dot<M: CompactMask>(a: &[[f32; 8]], b: &[[f32; 8]]) -> f32 {
    let mut sums = [0.0; 8];
    for (&a, &b) in a.iter().zip(b) {
        sums = M::add_products(sums, a, b);
    }
    sums.iter().sum()
}
