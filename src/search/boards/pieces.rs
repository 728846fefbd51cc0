//! Tells whose pieces are which, and which moves capture, in a game of two sides that is read from one field.

use super::{Board, Boards, Effect, MOST_KINDS};

/// The side that each kind of cell belongs to.
pub struct Pieces {
    owners: [Option<usize>; MOST_KINDS],
}

impl Pieces {
    /// A kind is a side's piece if only that side's moves have put it on the board.
    pub fn of(boards: &Boards) -> Self {
        let kinds_put_by = |side: usize| {
            let mut is_put = [false; MOST_KINDS];
            for change in boards.effects.changes_by(side) {
                is_put[usize::from(change.kind)] = true;
            }
            is_put
        };
        let by_first = kinds_put_by(0);
        let by_second = kinds_put_by(1);
        let owner_of = |kind: usize| (by_first[kind] != by_second[kind]).then_some(usize::from(by_second[kind]));
        Self { owners: std::array::from_fn(owner_of) }
    }

    pub fn owner(&self, kind: usize) -> Option<usize> {
        self.owners[kind]
    }

    /// Whether a move with this effect would take a piece of the other side's off the board.
    pub fn is_capture(&self, board: &Board, effect: &Effect) -> bool {
        let mut takes_one = false;
        let mut growth = 0;
        for change in &effect.changes {
            let old = self.owner(board.cells[change.cell].into());
            let new = self.owner(change.kind.into());
            takes_one |= old.is_some_and(|owner| owner != board.side);
            growth += i32::from(new.is_some()) - i32::from(old.is_some());
        }
        takes_one && growth < 0
    }
}
