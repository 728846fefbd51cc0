//! The geometry of the 8 x 8 board, and move generation in portable arithmetic.

use std::ops::{Add, BitAnd, BitOr, Not, Shl, Shr};

use wide::u64x2;

/// The bit distance of one step along a row, a column and the two diagonals.
pub const STEPS: [u64; 4] = [1, 8, 9, 7];

/// For each of `STEPS`, the squares where a disc can be flipped without the line wrapping round the board.
pub const FLIPPABLE: [u64; 4] = [0x7e7e_7e7e_7e7e_7e7e, u64::MAX, 0x7e7e_7e7e_7e7e_7e7e, 0x7e7e_7e7e_7e7e_7e7e];

/// The squares in line with one square along each of `STEPS`, towards higher bits and towards lower bits.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rays {
    pub rising: [u64; 4],
    pub falling: [u64; 4],
}

pub static RAYS: [Rays; 64] = {
    const fn ray(square: usize, down: i32, right: i32) -> u64 {
        let row = square as i32 / 8 + down;
        let col = square as i32 % 8 + right;
        if row < 0 || row > 7 || col < 0 || col > 7 {
            return 0;
        }
        let next = (row * 8 + col) as usize;
        1 << next | ray(next, down, right)
    }
    let mut rays = [Rays { rising: [0; 4], falling: [0; 4] }; 64];
    let mut at = 0;
    while at < 64 {
        rays[at].rising = [ray(at, 0, 1), ray(at, 1, 0), ray(at, 1, 1), ray(at, 1, -1)];
        rays[at].falling = [ray(at, 0, -1), ray(at, -1, 0), ray(at, -1, -1), ray(at, -1, 1)];
        at += 1;
    }
    rays
};

/// A set of squares as a `u64`, or a vector of such sets.
pub trait SquareSet:
    Copy
    + From<u64>
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u64, Output = Self>
    + Shr<u64, Output = Self>
{
}

impl SquareSet for u64 {}
impl SquareSet for u64x2 {}

/// The squares where the owner of `own` may play.
#[inline(always)]
pub fn moves<Set: SquareSet>(own: Set, other: Set) -> Set {
    // Along a row towards higher bits, an addition carries through each run to the square past it. The sum also keeps
    // some of the discs, which the last step drops. It cannot overflow, since no disc in column h is flippable.
    let in_rows = other & FLIPPABLE[0].into();
    let mut reached = in_rows + (in_rows & own << 1);
    for line in 0..4 {
        let step = STEPS[line];
        let flippable = other & FLIPPABLE[line].into();
        let pairs = flippable & flippable >> step;
        reached = reached | beyond_runs(own, flippable, pairs, |set, steps| set >> (step * steps));
        if line > 0 {
            reached = reached | beyond_runs(own, flippable, pairs << step, |set, steps| set << (step * steps));
        }
    }
    reached & !(own | other)
}

/// The discs that the owner of `own` flips by playing on an empty square.
#[inline(always)]
pub fn flips(own: u64, other: u64, square: usize) -> u64 {
    let rays = &RAYS[square];
    let mut flips = 0;
    for line in 0..4 {
        let stops = rays.rising[line] & !other;
        let anchor = stops & stops.wrapping_neg() & own;
        flips |= anchor.saturating_sub(1) & rays.rising[line];

        let stops = rays.falling[line] & !other;
        let anchor = 1 << (stops | 1).ilog2() & stops & own;
        flips |= anchor.wrapping_neg() << 1 & rays.falling[line];
    }
    flips
}

/// The squares one step past each run of `flippable` discs that starts beside one of `own`. `pairs` holds the flippable
/// discs that are one step past another.
#[inline(always)]
fn beyond_runs<Set: SquareSet>(own: Set, flippable: Set, pairs: Set, shift: impl Fn(Set, u64) -> Set) -> Set {
    let mut runs = flippable & shift(own, 1);
    runs = runs | flippable & shift(runs, 1);
    runs = runs | pairs & shift(runs, 2);
    runs = runs | pairs & shift(runs, 2);
    shift(runs, 1)
}
