//! What the search can see of any game's board: the kind of each cell, and how each move changes the cells.

mod effects;
mod legend;
mod pieces;

use std::sync::Arc;

pub use effects::{Change, Effect, Effects};
pub use legend::{Kind, Legend, MOST_KINDS};
pub use pieces::Pieces;

use crate::error::Result;
use crate::game::{Model, MoveId, Slot, Standing};

/// The cells of the state in one slot.
#[derive(Clone, Default)]
pub struct Board {
    /// The cells of all the legend's fields, one field after another.
    pub cells: Vec<Kind>,
    /// The side to move. In a finished game it is the side that moved last.
    pub side: usize,
}

/// Follows the states in a model's slots, and learns the effects of the moves that are played there.
pub struct Boards {
    pub legend: Arc<Legend>,
    pub effects: Effects,
    by_slot: Vec<Board>,
    // These two buffers are kept, because a board is read at every step.
    hashes: Vec<u64>,
    spare: Vec<Kind>,
}

impl Boards {
    pub fn new(legend: Arc<Legend>) -> Self {
        Self { legend, effects: Effects::default(), by_slot: Vec::new(), hashes: Vec::new(), spare: Vec::new() }
    }

    pub fn at(&self, slot: Slot) -> &Board {
        &self.by_slot[slot]
    }

    pub fn note_start(&mut self, model: &mut dyn Model, slot: Slot, side: usize) -> Result<()> {
        self.read_into_spare(model, slot)?;
        self.keep_spare(slot, side);
        Ok(())
    }

    /// Takes note of a move that the model has just played.
    pub fn note_move(
        &mut self,
        model: &mut dyn Model,
        from: Slot,
        chosen: MoveId,
        to: Slot,
        standing: Standing,
    ) -> Result<()> {
        self.read_into_spare(model, to)?;
        let before = &self.by_slot[from];
        let next_side = if let Standing::ToMove(side) = standing { side } else { before.side };
        self.effects.learn(before, chosen, &self.spare, standing);
        self.keep_spare(to, next_side);
        Ok(())
    }

    fn read_into_spare(&mut self, model: &mut dyn Model, slot: Slot) -> Result<()> {
        self.hashes.clear();
        model.read(slot, &self.legend.fields, &mut self.hashes)?;
        self.legend.translate(&self.hashes, &mut self.spare);
        Ok(())
    }

    fn keep_spare(&mut self, slot: Slot, side: usize) {
        if self.by_slot.len() <= slot {
            self.by_slot.resize_with(slot + 1, Board::default);
        }
        let board = &mut self.by_slot[slot];
        std::mem::swap(&mut board.cells, &mut self.spare);
        board.side = side;
    }
}
