//! An 8 x 8 position as two sets of squares. Bit 0 is a1, bit 7 is h1.

use super::cpu::{Cpu, Portable};
use super::rules::Board;
use crate::engines::side::Side;

pub const CORNERS: u64 = 0x8100_0000_0000_0081;

/// A position as the side to move sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub(super) own: u64,
    pub(super) other: u64,
}

impl Position {
    /// None unless the board is 8 x 8.
    pub fn new(board: &Board, to_move: Side) -> Option<Self> {
        let discs = |side| board.cells.iter().rev().fold(0, |set, &stone| set << 1 | u64::from(stone == Some(side)));
        (board.size == 8 && board.cells.len() == 64)
            .then(|| Self { own: discs(to_move), other: discs(to_move.other()) })
    }

    #[inline(always)]
    pub(super) fn empty(self) -> u64 {
        !(self.own | self.other)
    }

    #[inline(always)]
    pub(super) fn empties(self) -> u32 {
        self.empty().count_ones()
    }

    #[inline(always)]
    pub(super) fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub(super) fn after(self, square: usize, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own | flips | 1 << square }
    }

    /// For use outside the inner loops, which take their moves from a [`Cpu`].
    pub(super) fn moves(self) -> u64 {
        Portable.moves(self)
    }

    pub(super) fn play(self, square: usize) -> Self {
        self.after(square, Portable.flips(self, square))
    }

    pub(super) fn is_over(self) -> bool {
        self.moves() | self.passed().moves() == 0
    }

    /// The mover's lead if the game ends here. Empty squares go to the winner, so it is always even.
    #[inline(always)]
    pub(super) fn final_lead(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }
}

/// The squares of a set, lowest first.
pub struct Squares(pub u64);

impl Iterator for Squares {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let square = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            square
        })
    }
}
