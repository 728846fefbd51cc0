//! Placing and turning discs on a square board of any size.

use crate::engines::grid::{ALL_AROUND, Grid};
use crate::engines::side::{Side, Stone};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub size: usize,
    pub cells: Vec<Stone>,
}

impl Board {
    /// The discs that `side` turns by playing on `cell`: none if it may not play there.
    pub fn flips(&self, side: Side, cell: usize) -> Vec<usize> {
        let mut turned = Vec::new();
        if self.cells[cell].is_some() {
            return turned;
        }
        for direction in ALL_AROUND {
            let ray = || Grid::square(self.size).ray(cell, direction);
            let run = ray().take_while(|&next| self.cells[next] == Some(side.other())).count();
            if run > 0 && ray().nth(run).is_some_and(|end| self.cells[end] == Some(side)) {
                turned.extend(ray().take(run));
            }
        }
        turned
    }

    pub fn moves(&self, side: Side) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| !self.flips(side, cell).is_empty()).collect()
    }

    /// Puts the disc down even if it turns nothing: a script decides what is legal.
    pub fn place(&mut self, side: Side, cell: usize) {
        for turned in self.flips(side, cell).into_iter().chain([cell]) {
            self.cells[turned] = Some(side);
        }
    }
}
