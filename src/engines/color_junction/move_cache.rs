//! Caches how much each move changed the network's prediction.
//!
//! Most positions in a beam differ in only a few lanes, and a move elsewhere has much the same effect in all of them.
//! With this cache the network needs to evaluate only a few moves of each position.

use std::num::NonZeroU32;

use super::board::Board;
use super::hash::mix;
use super::mask::Mask;

/// Identifies a move by its group, the lanes around it and the saved colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveKey(NonZeroU32);

impl MoveKey {
    #[inline(always)]
    pub fn of<M: Mask>(board: &Board<M>, group: M, saved_color: usize, saving: bool) -> Self {
        let hash = board.surroundings_hash(group) ^ mix(saved_color as u64, saving.into());
        Self(NonZeroU32::new(hash as u32).unwrap_or(NonZeroU32::MAX))
    }
}

pub struct MoveCache(Vec<(Option<MoveKey>, f32)>);

impl MoveCache {
    pub fn new(slots: usize) -> Self {
        Self(vec![(None, 0.0); slots.next_power_of_two()])
    }

    #[inline(always)]
    fn slot(&self, move_key: MoveKey) -> usize {
        move_key.0.get() as usize & (self.0.len() - 1)
    }

    #[inline(always)]
    pub fn change(&self, move_key: MoveKey) -> Option<f32> {
        let (known, change) = self.0[self.slot(move_key)];
        (known == Some(move_key)).then_some(change)
    }

    #[inline(always)]
    pub fn learn(&mut self, move_key: MoveKey, change: f32) {
        let slot = self.slot(move_key);
        self.0[slot] = (Some(move_key), self.change(move_key).map_or(change, |old| 0.5 * (old + change)));
    }
}
