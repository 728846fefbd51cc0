//! Learns what each move writes on the board, so that the board after a move can be foreseen without playing it.
//!
//! In many games a move always has the same effect: `12>19` empties cell 12 and puts a pawn on cell 19. A foreseen board
//! is only a guess, which may order moves but never enters a proof.

use super::{Board, Kind};
use crate::game::{MOST_SIDES, MoveId, Standing};

/// No effect is trusted until this many have been checked against a second play of their move.
const FEWEST_CHECKS: u32 = 8;
/// Effects are trusted while fewer than one check in this many fails.
const CHECKS_PER_MISS: u32 = 8;

/// One cell that a move writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub cell: usize,
    pub kind: Kind,
}

/// What one side's move did when it was last played.
#[derive(Clone, Default)]
pub struct Effect {
    pub changes: Vec<Change>,
    pub moves_again: bool,
    record: Record,
}

/// How often an effect was checked, and how often it was wrong.
#[derive(Clone, Copy, Default)]
struct Record {
    checks: u32,
    misses: u32,
}

impl Record {
    fn add(&mut self, is_miss: bool) {
        self.checks += 1;
        self.misses += u32::from(is_miss);
        // Halving keeps the counts from overflowing in a long training.
        if self.checks >= 1 << 20 {
            self.checks /= 2;
            self.misses /= 2;
        }
    }

    fn is_good(self) -> bool {
        self.misses * CHECKS_PER_MISS <= self.checks
    }
}

/// The effects of all the moves that have been played.
#[derive(Default)]
pub struct Effects {
    /// For each side, the effects by the moves' numbers.
    by_side: [Vec<Option<Effect>>; MOST_SIDES],
    record: Record,
    /// For each cell, whether any move has changed it.
    has_changed: Vec<bool>,
    /// The changes of the move that is being learned. The buffer is kept, because this happens at every step.
    spare: Vec<Change>,
}

impl Effects {
    pub fn learn(&mut self, before: &Board, chosen: MoveId, after: &[Kind], standing: Standing) {
        self.spare.clear();
        self.has_changed.resize(after.len(), false);
        for (cell, (&old, &kind)) in before.cells.iter().zip(after).enumerate() {
            if old != kind {
                self.spare.push(Change { cell, kind });
                self.has_changed[cell] = true;
            }
        }
        let effects = &mut self.by_side[before.side];
        if effects.len() <= chosen {
            effects.resize(chosen + 1, None);
        }
        let is_new = effects[chosen].is_none();
        let effect = effects[chosen].get_or_insert_default();
        let moves_again = match standing {
            Standing::ToMove(side) => side == before.side,
            _ => effect.moves_again,
        };
        if !is_new {
            let is_miss = effect.changes != self.spare || effect.moves_again != moves_again;
            effect.record.add(is_miss);
            self.record.add(is_miss);
        }
        effect.changes.clone_from(&self.spare);
        effect.moves_again = moves_again;
    }

    /// Whether most moves of this game have had the same effect each time.
    pub fn are_steady(&self) -> bool {
        self.record.checks >= FEWEST_CHECKS && self.record.is_good()
    }

    /// What a move did when it was last played.
    pub fn last(&self, side: usize, id: MoveId) -> Option<&Effect> {
        self.by_side[side].get(id)?.as_ref()
    }

    /// The effect of a move, if it can be relied on to be the same again.
    pub fn trusted(&self, side: usize, id: MoveId) -> Option<&Effect> {
        self.last(side, id).filter(|effect| effect.record.is_good() && self.are_steady())
    }

    /// The cells that no move has changed, such as the light squares in checkers.
    pub fn idle_cells(&self) -> Vec<usize> {
        (0..self.has_changed.len()).filter(|&cell| !self.has_changed[cell]).collect()
    }

    /// Every cell that a side's moves have last written.
    pub fn changes_by(&self, side: usize) -> impl Iterator<Item = Change> {
        self.by_side[side].iter().flatten().flat_map(|effect| effect.changes.iter().copied())
    }
}
