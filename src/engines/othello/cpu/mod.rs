//! Finding moves and turning discs, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use portable::Portable;

use super::position::Position;

/// An instruction set. Holding a value proves that this processor has it.
pub trait Cpu: Copy + Send + Sync {
    /// Calls `work` in a function compiled for this instruction set. Only code inlined into that function gains, so
    /// the closure and the hot functions under it are marked `#[inline(always)]`.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    fn moves(self, position: Position) -> u64;

    /// The discs turned by a move on an empty square: none if it is illegal.
    fn flips(self, position: Position, square: usize) -> u64;
}

/// Evaluates an expression with `$cpu` bound to the best instruction set of this processor.
macro_rules! with_best_cpu {
    ($cpu:ident => $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::engines::othello::cpu::Avx2::detect() {
                break 'chosen $work;
            }
            let $cpu = $crate::engines::othello::cpu::Portable;
            break 'chosen $work;
        }
    };
}
pub(super) use with_best_cpu;

/// The bit distance of one step along a row, a column and the two diagonals.
pub const STEPS: [u64; 4] = [1, 8, 9, 7];

/// For each of `STEPS`, the squares where a disc can be turned without the line wrapping round the board.
const TURNABLE: [u64; 4] = [0x7e7e_7e7e_7e7e_7e7e, u64::MAX, 0x7e7e_7e7e_7e7e_7e7e, 0x7e7e_7e7e_7e7e_7e7e];

/// The squares seen from one square along each of `STEPS`, towards higher and towards lower bits.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rays {
    pub rising: [u64; 4],
    pub falling: [u64; 4],
}

pub static RAYS: [Rays; 64] = {
    const fn ray(square: usize, down: i32, right: i32) -> u64 {
        let (row, col) = (square as i32 / 8 + down, square as i32 % 8 + right);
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
