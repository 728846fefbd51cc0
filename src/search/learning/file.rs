//! The file that keeps a training: one line of JSON, and then the weights, deflated.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use super::network::Network;
use super::progress::Progress;
use super::survey::MOST_CELLS;
use crate::game::{Field, Form};
use crate::search::boards::{Legend, MOST_KINDS};

/// The version of the format, which includes the choice of n-tuples and the hashes of the cells' values.
const VERSION: u32 = 1;
/// A weight is stored as a whole number of steps. The largest weight has this many.
const MOST_STEPS: f32 = 1000.0;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    sides: usize,
    fields: Vec<StoredField>,
    idle_cells: Vec<usize>,
    /// The size of one step of a weight.
    step: f32,
    progress: Progress,
}

#[derive(Serialize, Deserialize)]
struct StoredField {
    #[serde(flatten)]
    field: Field,
    capacity: usize,
    /// The hash of each kind's value.
    kinds: Vec<u64>,
}

/// A network, and how its training has gone.
pub struct Training {
    pub network: Network,
    pub progress: Progress,
}

pub fn encode(network: &Network, progress: &Progress) -> std::io::Result<Vec<u8>> {
    let legend = &network.legend;
    let stored_field = |(index, field): (usize, &Field)| StoredField {
        field: field.clone(),
        capacity: legend.capacity(index),
        kinds: legend.known(index),
    };
    let largest = network.weights.iter().map(|weight| weight.get().abs()).fold(f32::MIN_POSITIVE, f32::max);
    let header = Header {
        version: VERSION,
        sides: network.sides,
        fields: legend.fields.iter().enumerate().map(stored_field).collect(),
        idle_cells: network.idle_cells.clone(),
        step: largest / MOST_STEPS,
        progress: progress.clone(),
    };
    let mut file = serde_json::to_vec(&header)?;
    file.push(b'\n');
    let steps_of = |weight: f32| ((weight / header.step).round() as i16).to_le_bytes();
    let weights: Vec<u8> = network.weights.iter().flat_map(|weight| steps_of(weight.get())).collect();
    let mut packer = DeflateEncoder::new(file, Compression::default());
    packer.write_all(&weights)?;
    packer.finish()
}

/// Reads a file for a game with this many sides. Returns `None` if it is damaged, or was written by a newer cellplay.
pub fn decode(file: &[u8], sides: usize) -> Option<Training> {
    let (line, packed) = file.split_at(file.iter().position(|&byte| byte == b'\n')? + 1);
    let header: Header = serde_json::from_slice(line).ok()?;
    if header.version != VERSION || header.sides != sides || !is_within_limits(&header.fields) {
        return None;
    }
    let capacities: Vec<usize> = header.fields.iter().map(|stored| stored.capacity).collect();
    let legend = Legend::new(header.fields.iter().map(|stored| stored.field.clone()).collect(), &capacities);
    for (index, stored) in header.fields.iter().enumerate() {
        for &hash in &stored.kinds {
            legend.kind_of(index, hash);
        }
    }
    let network = Network::new(legend, header.idle_cells, sides);
    let mut weights = vec![0; 2 * network.weights.len()];
    DeflateDecoder::new(packed).read_exact(&mut weights).ok()?;
    for (weight, steps) in network.weights.iter().zip(weights.as_chunks().0) {
        weight.set(f32::from(i16::from_le_bytes(*steps)) * header.step);
    }
    Some(Training { network, progress: header.progress })
}

fn is_within_limits(fields: &[StoredField]) -> bool {
    let fits = |stored: &StoredField| {
        let lengths = 1..=MOST_CELLS;
        lengths.contains(&stored.field.rows)
            && lengths.contains(&stored.field.cols)
            && (1..=MOST_KINDS).contains(&stored.capacity)
            && (stored.field.form != Form::Number || stored.field.area() == 1)
            && stored.field.path.len() <= Field::DEEPEST
    };
    fields.iter().all(fits) && (1..=MOST_CELLS).contains(&fields.iter().map(|stored| stored.field.area()).sum())
}
