//! Keeps the states of recently used nodes in the model's slots, so that a trial need not replay the way down.

use super::tree::{NodeId, ROOT};
use crate::game::Slot;

/// The slot of the root, which is never given to another node.
pub const ROOT_SLOT: Slot = 0;
/// The slot for a playout, and for other states that are not kept.
pub const SCRATCH: Slot = 1;
const FIRST_FREE_SLOT: Slot = 2;

/// Which node's state is in which slot. Slots are handed out in a circle, so the oldest state is the first to go.
pub struct States {
    owners: Vec<Option<NodeId>>,
    /// The slot that each node had last.
    slots: Vec<Slot>,
    next: Slot,
}

impl States {
    pub fn new(slot_count: usize) -> Self {
        let mut owners = vec![None; FIRST_FREE_SLOT + slot_count];
        owners[ROOT_SLOT] = Some(ROOT);
        Self { owners, slots: vec![ROOT_SLOT], next: FIRST_FREE_SLOT }
    }

    pub fn slot_of(&self, node: NodeId) -> Option<Slot> {
        self.slots.get(node).copied().filter(|&slot| self.owners[slot] == Some(node))
    }

    /// A slot that may be overwritten.
    pub fn free_slot(&mut self) -> Slot {
        let slot = self.next;
        self.next = if slot + 1 < self.owners.len() { slot + 1 } else { FIRST_FREE_SLOT };
        self.owners[slot] = None;
        slot
    }

    pub fn assign(&mut self, node: NodeId, slot: Slot) {
        if node == ROOT {
            return;
        }
        if self.slots.len() <= node {
            self.slots.resize(node + 1, SCRATCH);
        }
        self.slots[node] = slot;
        self.owners[slot] = Some(node);
    }
}
