//! Guesses which moves will cause a cut-off, so that they are searched first.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::game::{MoveId, Slot};
use crate::search::boards::{Boards, Pieces};

/// What a search has learned about good moves.
#[derive(Default)]
pub struct Ordering {
    /// How often each move has caused a cut-off, keyed by side and move.
    history: HashMap<(usize, MoveId), u32>,
    /// The move that last caused a cut-off at each ply.
    killers: Vec<Option<MoveId>>,
    /// Whose pieces are which, if the boards are being read.
    pieces: Option<Pieces>,
}

impl Ordering {
    /// Takes in what the moves so far have shown of the pieces.
    pub fn study(&mut self, boards: Option<&Boards>) {
        self.pieces = boards.map(Pieces::of);
    }

    /// Whether a move of the state in `slot` looks like a capture, by what it did when it was last played.
    pub fn is_capture(&self, boards: Option<&Boards>, slot: Slot, id: MoveId) -> bool {
        let (Some(pieces), Some(boards)) = (&self.pieces, boards) else { return false };
        let board = boards.at(slot);
        boards.effects.last(board.side, id).is_some_and(|effect| pieces.is_capture(board, effect))
    }

    /// Sorts the moves of the state at `ply`. `earlier_best` was the best of them in an earlier round.
    pub fn sort(
        &self,
        moves: &mut [MoveId],
        boards: Option<&Boards>,
        side: usize,
        ply: usize,
        earlier_best: Option<MoveId>,
    ) {
        let killer = self.killers.get(ply).copied().flatten();
        moves.sort_by_cached_key(|&id| {
            let cut_offs = self.history.get(&(side, id)).copied();
            Reverse((earlier_best == Some(id), self.is_capture(boards, ply, id), killer == Some(id), cut_offs))
        });
    }

    pub fn note_cut_off(&mut self, side: usize, id: MoveId, ply: usize, depth: u32) {
        let count = self.history.entry((side, id)).or_default();
        *count = count.saturating_add(depth * depth);
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, None);
        }
        self.killers[ply] = Some(id);
    }
}
