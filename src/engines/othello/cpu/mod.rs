//! Finding moves and turning discs, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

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

    /// Starts loading memory that will soon be read.
    fn prefetch<T>(self, _place: &T) {}
}

pub enum Best {
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable(Portable),
}

impl Best {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = avx2::Avx2::detect() {
            return Self::Avx2(cpu);
        }
        Self::Portable(Portable)
    }
}

/// Evaluates an expression with `$cpu` bound to the best instruction set of this processor.
macro_rules! with_best_cpu {
    ($cpu:ident => $work:expr) => {
        match $crate::engines::othello::cpu::Best::detect() {
            #[cfg(target_arch = "x86_64")]
            $crate::engines::othello::cpu::Best::Avx2($cpu) => $work,
            $crate::engines::othello::cpu::Best::Portable($cpu) => $work,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::othello::oracle::{board, random_positions, strewn_positions};
    use crate::engines::othello::position::{START, Squares};
    use crate::engines::side::Side;

    fn agrees_with_the_rules(cpu: impl Cpu) {
        let set = |cells: Vec<usize>| cells.into_iter().map(|cell| 1 << cell).sum::<u64>();
        let played = (1..60).flat_map(|empties| random_positions(empties.into(), empties).take(5));
        for position in played.chain((0..=64).flat_map(|empties| strewn_positions(empties as u64, empties).take(30))) {
            let board = board(position);
            assert_eq!(Position::new(&board, Side::White), Some(position.passed()));
            assert_eq!(cpu.moves(position), set(board.moves(Side::Black)));
            for square in Squares(position.empty()) {
                assert_eq!(cpu.flips(position, square), set(board.flips(Side::Black, square)));
            }
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_the_rules() {
        agrees_with_the_rules(Portable);
        with_best_cpu!(cpu => agrees_with_the_rules(cpu));
    }

    /// A pass is a ply, and finished games are dropped.
    fn leaves(cpu: impl Cpu, position: Position, depth: u32) -> u64 {
        match cpu.moves(position) {
            _ if depth == 0 => 1,
            0 if position.is_over() => 0,
            0 => leaves(cpu, position.passed(), depth - 1),
            moves if depth == 1 => moves.count_ones().into(),
            moves => Squares(moves).map(|at| leaves(cpu, position.after(at, cpu.flips(position, at)), depth - 1)).sum(),
        }
    }

    #[test]
    fn move_counts_by_depth_are_the_known_ones() {
        for row in include_str!("../../../../tests/data/othello-perft.tsv").lines().skip(1).take(9) {
            let fields: Vec<u64> = row.split('\t').map(|field| field.parse().unwrap()).collect();
            assert_eq!(leaves(Portable, START, fields[0] as u32), fields[1]);
            assert_eq!(with_best_cpu!(cpu => leaves(cpu, START, fields[0] as u32)), fields[1]);
        }
    }
}
