//! The hash table of an alpha-beta search.

use std::collections::HashMap;

use super::line::{DECISIVE, Line, Window};
use crate::game::MoveId;

const MAX_ENTRIES: usize = 1 << 20;

/// What is known of a state.
#[derive(Clone, Copy)]
pub struct Entry {
    pub best: MoveId,
    lower: f64,
    upper: f64,
    /// The depth of the search, or `MAX_DEPTH` if every line was followed to the end of the game.
    pub depth: u32,
}

/// The entries, by the states' keys.
#[derive(Default)]
pub struct Table(HashMap<u64, Entry>);

impl Table {
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0.get(&key).copied()
    }

    /// Keeps the result of searching the state at `ply` within `window`.
    pub fn insert(&mut self, key: u64, best: &Line, ply: usize, depth: u32, window: Window) {
        if self.0.len() >= MAX_ENTRIES {
            self.0.clear();
        }
        let value = nearer_by(best.value, ply as f64);
        let entry = Entry {
            best: best.first_move(),
            lower: if best.value > window.alpha { value } else { f64::NEG_INFINITY },
            upper: if best.value < window.beta { value } else { f64::INFINITY },
            depth,
        };
        self.0.insert(key, entry);
    }
}

impl Entry {
    /// The bound that puts this state outside the window, if one does.
    pub fn cut_off(&self, ply: usize, window: Window) -> Option<f64> {
        let lower = nearer_by(self.lower, -(ply as f64));
        let upper = nearer_by(self.upper, -(ply as f64));
        if lower >= window.beta { Some(lower) } else { (upper <= window.alpha).then_some(upper) }
    }
}

/// Shifts a win or loss by `plies`. The table counts plies from the entry's state, while the search counts them from
/// the root.
fn nearer_by(value: f64, plies: f64) -> f64 {
    if value.abs() > DECISIVE { value + plies * value.signum() } else { value }
}
