//! Numbers the kinds of cell that occur in a game's fields.

use std::sync::OnceLock;

use crate::game::Field;

/// The number of one value that a field's cells can have, such as "empty" or "black".
pub type Kind = u8;

/// The most kinds that are told apart in one field.
pub const MOST_KINDS: usize = 64;

/// The fields that are read of a state, and the kinds of cell in each.
///
/// Kinds are numbered in the order in which they are first met. Threads that train together share one legend.
pub struct Legend {
    pub fields: Vec<Field>,
    /// For each field, the hash of each kind's value. Once a list is full, its last kind stands for all further values.
    kinds: Vec<Vec<OnceLock<u64>>>,
}

impl Legend {
    /// Makes a legend with room for `capacities[i]` kinds in `fields[i]`.
    pub fn new(fields: Vec<Field>, capacities: &[usize]) -> Self {
        let kinds = capacities.iter().map(|&capacity| vec![OnceLock::new(); capacity]).collect();
        Self { fields, kinds }
    }

    pub fn capacity(&self, field: usize) -> usize {
        self.kinds[field].len()
    }

    /// The hashes of the values that have been met in a field, by kind.
    pub fn known(&self, field: usize) -> Vec<u64> {
        self.kinds[field].iter().map_while(|hash| hash.get().copied()).collect()
    }

    /// The kind of a value in a field. A new value gets the next free kind.
    pub fn kind_of(&self, field: usize, hash: u64) -> Kind {
        let kinds = &self.kinds[field];
        let found = kinds.iter().position(|known| *known.get_or_init(|| hash) == hash);
        found.unwrap_or(kinds.len() - 1) as Kind
    }

    /// Turns the hashes that a model has read into kinds.
    pub fn translate(&self, hashes: &[u64], cells: &mut Vec<Kind>) {
        cells.clear();
        for (index, field) in self.fields.iter().enumerate() {
            let own = &hashes[cells.len()..][..field.area()];
            cells.extend(own.iter().map(|&hash| self.kind_of(index, hash)));
        }
    }
}
