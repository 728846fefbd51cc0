//! Fits the network to samples by gradient descent.

use std::collections::VecDeque;

use super::self_play::Sample;
use crate::engines::adam::{Adam, Settings};
use crate::engines::color_junction::mask::CompactMask;
use crate::engines::color_junction::network::features::KINDS;
use crate::engines::color_junction::network::layers::{
    BLOCK_SHARE, CHANNELS, CLIP, DENSE_UNIT, HIDDEN, Hidden, INPUTS, Network, ROW_UNIT, ROWS, WEIGHTS, dot, row_of,
};
use crate::engines::color_junction::network::position::{OUTPUT_UNIT, Position};
use crate::engines::random::Random;
use crate::engines::trained_weights::numbers_in;

const BATCH: usize = 512;
/// The loss weight of a prediction that is too low. A prediction that is too high has the weight `1 - OPTIMISM`. A
/// search plays better than the training games, so predictions should lean high.
const OPTIMISM: f32 = 0.7;
/// The learning rate of the dense layers, relative to that of the embedding rows.
const DENSE_RATE: f32 = 0.3;
const INITIAL_NOISE: f32 = 0.12;
const ADAM: Settings =
    Settings { variance_blend: (0.999, 0.001), initial_variance: 0.0, variance_floor: 1e-20, epsilon: 0.01 };

pub struct Model {
    rows: Adam,
    dense: Adam,
}

impl Model {
    pub fn new(random: &mut Random) -> Self {
        let mut noise = || INITIAL_NOISE * (2.0 * random.unit() as f32 - 1.0);
        let mut weights = Vec::with_capacity(WEIGHTS);
        // Each row starts as a sum of one random vector per set bit, so that similar bytes start with similar rows.
        for _ in 0..ROWS / 256 {
            let by_bit = [(); 8].map(|()| [(); CHANNELS].map(|()| noise()));
            for (value, channel) in (0..256).flat_map(|value| (0..CHANNELS).map(move |channel| (value, channel))) {
                let set = (0..8).filter(|bit| value >> bit & 1 == 1);
                weights.push(set.fold(INITIAL_NOISE / 4.0, |sum, bit| sum + by_bit[bit][channel]));
            }
        }
        weights.resize_with(WEIGHTS - INPUTS, noise);
        weights.resize(WEIGHTS, 0.0);
        let dense = Adam::new(weights.split_off(ROWS * CHANNELS), ADAM);
        Self { rows: Adam::new(weights, ADAM), dense }
    }

    /// Reads what [`Self::bytes`] wrote.
    pub fn from_bytes(file: &[u8]) -> Self {
        let (rows, dense) = file.split_at(2 * ROWS * CHANNELS);
        let read = |part, unit: f32| Adam::new(numbers_in(part).map(|number| f32::from(number) / unit).collect(), ADAM);
        Self { rows: read(rows, ROW_UNIT), dense: read(dense, DENSE_UNIT) }
    }

    /// The contents of `weights.bin`.
    pub fn bytes(&self) -> Vec<u8> {
        self.stored().into_iter().flat_map(i16::to_le_bytes).collect()
    }

    /// The weights as the file stores them.
    pub fn stored(&self) -> Vec<i16> {
        let rows = &self.rows.weights;
        let dense = &self.dense.weights;
        // Adding 1.5 * 2^23 leaves the nearest integer in the low bits, which is many times faster than `round`.
        let whole = |weight: f32| (weight.clamp(-32767.0, 32767.0) + 12_582_912.0).to_bits() as i16;
        let mut stored: Vec<i16> = rows.iter().map(|weight| whole(weight * ROW_UNIT)).collect();
        stored.extend(dense.iter().map(|weight| whole(weight * DENSE_UNIT)));
        stored
    }

    /// Learns from a batch, and returns its root mean square error in points.
    pub fn step<M: CompactMask>(
        &mut self,
        samples: &VecDeque<Sample<M>>,
        learning_rate: f32,
        random: &mut Random,
    ) -> f64 {
        let network = Network::new(&self.stored());
        let mut gradient = vec![0.0; WEIGHTS];
        let mut squares = 0.0;
        M::accelerated(
            #[inline(always)]
            || {
                for _ in 0..BATCH.min(samples.len()) {
                    let Sample { position, future_points } = &samples[random.below(samples.len())];
                    let position = if random.below(2) == 0 { *position } else { mirrored(position) };
                    squares += f64::from(add_gradient(&network, &position, *future_points, &mut gradient));
                }
                let (rows, dense) = gradient.split_at(ROWS * CHANNELS);
                self.rows.step(rows, learning_rate);
                self.dense.step(dense, learning_rate * DENSE_RATE);
            },
        );
        (squares / BATCH as f64).sqrt() * f64::from(OUTPUT_UNIT)
    }
}

/// The position with its lanes in reverse order.
#[inline(always)]
fn mirrored<M: CompactMask>(position: &Position<M>) -> Position<M> {
    let lanes = position.board.blocks().lanes().count_ones() as usize;
    let board = position.board.map(|plane| {
        let mut words = plane.words();
        words[..lanes].reverse();
        M::from_words(words)
    });
    Position { board, ..*position }
}

/// Adds one sample's gradient to `gradient`, and returns its squared error.
#[inline(always)]
fn add_gradient<M: CompactMask>(
    network: &Network,
    position: &Position<M>,
    future_points: f32,
    gradient: &mut [f32],
) -> f32 {
    let features = position.features();
    let inputs = network.inputs::<M>(&features);
    let units = network.units::<M>(&inputs);
    let error = network.result::<M>(&inputs, &units) - (future_points - position.saved_points()) / OUTPUT_UNIT;
    let derivative = error.clamp(-2.0, 2.0) * 2.0 * if error < 0.0 { OPTIMISM } else { 1.0 - OPTIMISM };

    let mut by_unit = network.output;
    for (by_unit, &unit) in by_unit.as_flattened_mut().iter_mut().zip(units.as_flattened()) {
        *by_unit *= if unit > 0.0 { derivative } else { 0.0 };
    }
    let (rows, rest) = gradient.as_chunks_mut::<8>().0.split_at_mut(ROWS * CHANNELS / 8);
    let (hidden, rest) = rest.split_at_mut(INPUTS * HIDDEN / 8);
    let (bias, rest) = rest.split_at_mut(HIDDEN / 8);
    let (output, direct) = rest.split_at_mut(HIDDEN / 8);
    for (weights, &input) in hidden.chunks_exact_mut(HIDDEN / 8).zip(inputs.as_flattened()) {
        add_scaled::<M>(weights, &by_unit, input);
    }
    add_scaled::<M>(bias, &by_unit, 1.0);
    add_scaled::<M>(output, &units, derivative);
    add_scaled::<M>(direct, &inputs, derivative);

    for kind in 0..KINDS {
        let mut by_channel = [[0.0; 8]; CHANNELS / 8];
        for (input, by_channel) in (kind * CHANNELS..).zip(by_channel.as_flattened_mut()) {
            let through: &Hidden = &network.hidden[input];
            *by_channel =
                BLOCK_SHARE * (derivative * network.direct[input / 8][input % 8] + dot::<M>(&by_unit, through));
        }
        features.each_block(
            kind,
            #[inline(always)]
            |description| {
                let sums = network.block::<M>(kind, description).words();
                let mut live = [[0.0; 8]; CHANNELS / 8];
                for (live, sum) in live.as_flattened_mut().iter_mut().zip(sums) {
                    *live = f32::from(u8::from((1..CLIP).contains(&sum)));
                }
                for (byte, value) in description.into_iter().enumerate() {
                    let row = &mut rows[row_of(kind, byte, value) * CHANNELS / 8..][..CHANNELS / 8];
                    for half in 0..CHANNELS / 8 {
                        row[half] = M::add_products(row[half], live[half], by_channel[half]);
                    }
                }
            },
        );
    }
    error * error
}

#[inline(always)]
fn add_scaled<M: CompactMask>(sums: &mut [[f32; 8]], terms: &[[f32; 8]], factor: f32) {
    for (sums, &terms) in sums.iter_mut().zip(terms) {
        *sums = M::add_products(*sums, terms, [factor; 8]);
    }
}
