//! Placing and flipping discs on a square board of any size.

use crate::engines::grid::{ALL_AROUND, Grid};
use crate::engines::side::{Side, Stone};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub size: usize,
    pub cells: Vec<Stone>,
}

impl Board {
    /// The discs that `side` flips by playing on `cell`. It is empty if the move is illegal.
    pub fn flips(&self, side: Side, cell: usize) -> Vec<usize> {
        let mut flipped = Vec::new();
        if self.cells[cell].is_some() {
            return flipped;
        }
        for direction in ALL_AROUND {
            let ray = || Grid::square(self.size).ray(cell, direction);
            let run = ray().take_while(|&next| self.cells[next] == Some(side.other())).count();
            if run > 0 && ray().nth(run).is_some_and(|end| self.cells[end] == Some(side)) {
                flipped.extend(ray().take(run));
            }
        }
        flipped
    }

    pub fn moves(&self, side: Side) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| !self.flips(side, cell).is_empty()).collect()
    }

    /// Places the disc even if it flips nothing, because the script decides what is legal.
    pub fn place(&mut self, side: Side, cell: usize) {
        for flipped in self.flips(side, cell).into_iter().chain([cell]) {
            self.cells[flipped] = Some(side);
        }
    }
}
