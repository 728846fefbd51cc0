//! Lets the search methods play by a forward model in place of the script.

use std::sync::Arc;

use super::rules::Rules;
use crate::error::Result;
use crate::game::{Counters, Field, Model, Move, MoveId, Slot, Standing};
use crate::search::boards::{Board, Legend};

/// A model whose states are boards, and whose moves follow a forward model. The moves have the real model's numbers.
pub struct Imitation<'a> {
    real: &'a mut dyn Model,
    rules: Rules,
    legend: Arc<Legend>,
    /// For each field, the hash of each kind's value.
    hashes: Vec<Vec<u64>>,
    root: Board,
    slots: Vec<Board>,
}

impl<'a> Imitation<'a> {
    pub fn new(real: &'a mut dyn Model, rules: Rules, legend: Arc<Legend>, root: Board) -> Self {
        let hashes = (0..legend.fields.len()).map(|field| legend.known(field)).collect();
        Self { real, rules, legend, hashes, root, slots: Vec::new() }
    }

    fn make_room(&mut self, slot: Slot) {
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, self.root.clone());
        }
    }
}

impl Model for Imitation<'_> {
    fn start(&mut self, slot: Slot, _: bool) -> Result<usize> {
        self.make_room(slot);
        self.slots[slot] = self.root.clone();
        Ok(self.root.side)
    }

    /// The rules are known only from the position on, so every game begins there.
    fn deal(&mut self, slot: Slot) -> Result<usize> {
        self.start(slot, true)
    }

    fn moves(&mut self, slot: Slot) -> Result<Vec<MoveId>> {
        Ok(self.rules.moves(&self.slots[slot]).collect())
    }

    fn play(&mut self, from: Slot, chosen: MoveId, to: Slot) -> Result<Standing> {
        self.make_room(to);
        if let Ok([from, to]) = self.slots.get_disjoint_mut([from, to]) {
            to.cells.copy_from_slice(&from.cells);
            to.side = from.side;
        }
        Ok(self.rules.play(&mut self.slots[to], chosen))
    }

    fn evaluate(&mut self, _: Slot, _: usize) -> Result<Option<f64>> {
        Ok(None)
    }

    /// The FNV-1a hash of the side to move and the cells.
    fn key(&mut self, slot: Slot) -> Result<u64> {
        let board = &self.slots[slot];
        let bytes = std::iter::once(board.side as u8).chain(board.cells.iter().copied());
        Ok(bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }

    fn fields(&mut self, _: &[Slot]) -> Result<Vec<Field>> {
        Ok(self.legend.fields.clone())
    }

    /// Reads the fields that the forward model was made from, which are all that it has.
    fn read(&mut self, slot: Slot, _: &[Field], hashes: &mut Vec<u64>) -> Result<()> {
        let mut cells = self.slots[slot].cells.iter();
        for (field, known) in self.legend.fields.iter().zip(&self.hashes) {
            hashes.extend(cells.by_ref().take(field.area()).map(|&kind| known[usize::from(kind)]));
        }
        Ok(())
    }

    fn move_of(&self, id: MoveId) -> Result<Move> {
        self.real.move_of(id)
    }

    fn id_of(&mut self, chosen: &Move) -> Result<MoveId> {
        self.real.id_of(chosen)
    }

    fn has_evaluation(&self) -> bool {
        false
    }

    fn is_certain(&self) -> bool {
        true
    }

    fn draws(&self) -> u64 {
        0
    }

    /// The rules may lack a move that was never seen.
    fn has_pruned(&self) -> bool {
        true
    }

    fn use_all_moves(&mut self, _: bool) {}

    fn counters(&self) -> Counters {
        Counters::None
    }

    fn ignore_counters(&mut self, _: bool) {}

    fn shift_counters(&mut self, _: Slot, _: i64) -> Result<()> {
        Ok(())
    }

    fn has_side_effects(&self) -> Result<bool> {
        self.real.has_side_effects()
    }

    fn instructions(&self) -> u64 {
        0
    }
}
