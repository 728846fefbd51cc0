//! Where the cells of a board stand in a drawing.

use serde::{Deserialize, Serialize};

use crate::game::{Address, Area, Offset};

/// A cell of an offset row takes two columns, and so does each of its labels.
pub const HALVES: usize = 2;

/// Where a board's cells stand on its sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The rectangle that holds the board. For offset rows it includes the labels on all four sides, and the bare
    /// cells that the offset leaves beside the rows.
    pub area: Area,
    /// Each board cell takes two rows and two columns.
    pub doubled: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offset: Option<Offset>,
}

impl Placement {
    /// Whether the board's cells are merged cells, which are named by labels along its edges.
    pub fn has_labels(self) -> bool {
        self.doubled || self.offset.is_some()
    }

    /// The row and column within the board, if the address is on one of its cells.
    pub fn board_cell(self, at: Address) -> Option<Address> {
        let within = at.minus(self.area.first).filter(|_| self.area.contains(at))?;
        let Some(offset) = self.offset else {
            let scale = 1 + usize::from(self.doubled);
            return Some(Address::new(within.row / scale, within.col / scale));
        };
        let rows = self.area.rows().count().checked_sub(2)?;
        let cols = self.area.cols().count().checked_sub(2 * HALVES + offset.widest_shift(rows))? / HALVES;
        let row = within.row.checked_sub(1).filter(|&row| row < rows)?;
        let col = within.col.checked_sub(HALVES + offset.shift(row))? / HALVES;
        (col < cols).then_some(Address::new(row, col))
    }

    /// The drawing's address of a cell of the board. For a merged cell, this is its top left.
    pub fn sheet_cell(self, cell: Address) -> Address {
        let within = match self.offset {
            Some(offset) => Address::new(1 + cell.row, HALVES + offset.shift(cell.row) + HALVES * cell.col),
            None if self.doubled => Address::new(2 * cell.row, 2 * cell.col),
            None => cell,
        };
        self.area.first.plus(within)
    }

    /// The drawing's addresses by which to judge the board's fills. Offset rows give only the left half of each cell,
    /// since some programs drop the fills that a merge covers.
    pub fn cells_with_fills(self) -> Vec<Address> {
        let is_left_half = |at: &Address| self.board_cell(*at).is_some_and(|cell| self.sheet_cell(cell) == *at);
        self.area.cells().filter(|at| self.offset.is_none() || is_left_half(at)).collect()
    }
}
