//! Move ordering.

use crate::engines::othello::movegen::MoveGenerator;
use crate::engines::othello::position::{CORNERS, Position, Squares};

/// Hands out moves by falling priority. Most searches need only one or two, so the list is never sorted.
pub struct MoveList<const CAPACITY: usize = 64> {
    /// Each move's priority, with its square in the low six bits.
    keys: [i32; CAPACITY],
    length: usize,
    deferred: u64,
}

impl<const CAPACITY: usize> MoveList<CAPACITY> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: [0; CAPACITY], length: 0, deferred: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, square: usize, priority: i32) {
        self.keys[self.length % CAPACITY] = priority << 6 | square as i32;
        self.length += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        self.length = self.length.checked_sub(1)?;
        let mut best = self.keys[self.length % CAPACITY];
        for key in self.keys.iter_mut().take(self.length) {
            (best, *key) = (best.max(*key), best.min(*key));
        }
        Some(best as usize % 64)
    }

    pub fn defer(&mut self, square: usize) {
        self.deferred |= 1 << square;
    }

    #[inline(always)]
    pub fn pop_deferred(&mut self) -> Option<usize> {
        let square = Squares(self.deferred).next()?;
        self.deferred ^= 1 << square;
        Some(square)
    }
}

/// How good each square usually is, regardless of the position.
pub const SQUARE_VALUE: [i8; 64] = {
    let quarter = [[9, 2, 8, 6], [2, 0, 3, 4], [8, 3, 7, 5], [6, 4, 5, 5]];
    let fold = [0, 1, 2, 3, 3, 2, 1, 0];
    let mut worth = [0; 64];
    let mut square = 0;
    while square < 64 {
        worth[square] = quarter[fold[square / 8]][fold[square % 8]];
        square += 1;
    }
    worth
};

/// The number of legal moves, with corners counted twice. A move that leaves few replies has a small subtree, and is
/// often the best too.
#[inline(always)]
pub fn weighted_mobility(cpu: impl MoveGenerator, position: Position) -> i32 {
    let moves = cpu.moves(position);
    (moves.count_ones() + (moves & CORNERS).count_ones()) as i32
}

/// The preferred squares of a set if it has any, and otherwise all of it.
#[inline(always)]
pub fn prefer(set: u64, preferred: u64) -> u64 {
    std::hint::select_unpredictable(set & preferred == 0, set, set & preferred)
}
