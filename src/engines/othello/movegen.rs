//! Finds legal moves and flipped discs with a given instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;

use wide::u64x2;

use super::bitboard;
use super::position::Position;
#[cfg(target_arch = "x86_64")]
use crate::engines::simd::Avx2;
use crate::engines::simd::{InstructionSet, Portable};

pub trait MoveGenerator: InstructionSet {
    fn moves(self, position: Position) -> u64;

    /// The moves of the side to move, and those that the other side would have.
    #[inline(always)]
    fn moves_of_both(self, position: Position) -> [u64; 2] {
        [self.moves(position), self.moves(position.passed())]
    }

    /// The discs that a move on an empty square flips. There are none if the move is illegal.
    fn flips(self, position: Position, square: usize) -> u64;
}

impl MoveGenerator for Portable {
    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        bitboard::moves(position.own, position.other)
    }

    #[inline(always)]
    fn moves_of_both(self, position: Position) -> [u64; 2] {
        // Each side takes one half of a 128-bit vector.
        let own = u64x2::new([position.own, position.other]);
        let other = u64x2::new([position.other, position.own]);
        bitboard::moves(own, other).to_array()
    }

    #[inline(always)]
    fn flips(self, position: Position, square: usize) -> u64 {
        bitboard::flips(position.own, position.other, square)
    }
}

#[cfg(target_arch = "x86_64")]
impl MoveGenerator for Avx2 {
    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        avx2::moves(self, position)
    }

    #[inline(always)]
    fn flips(self, position: Position, square: usize) -> u64 {
        avx2::flips(self, position, square)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::othello::position::{START, Squares};
    use crate::engines::othello::reference::{arbitrary_positions, board, random_positions};
    use crate::engines::side::Side;
    use crate::engines::simd::with_best_cpu;

    fn agrees_with_the_rules(cpu: impl MoveGenerator) {
        let set = |cells: Vec<usize>| cells.into_iter().map(|cell| 1 << cell).sum::<u64>();
        let played = (1..60).flat_map(|empties| random_positions(empties.into(), empties).take(5));
        for position in played.chain((0..=64).flat_map(|empties| arbitrary_positions(empties as u64, empties).take(30)))
        {
            let board = board(position);
            assert_eq!(Position::new(&board, Side::White), Some(position.passed()));
            assert_eq!(cpu.moves(position), set(board.moves(Side::Black)));
            assert_eq!(cpu.moves_of_both(position), [Side::Black, Side::White].map(|side| set(board.moves(side))));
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

    /// Perft: counts the lines of this depth. A pass counts as a move, and finished games are dropped.
    fn leaves(cpu: impl MoveGenerator, position: Position, depth: u32) -> u64 {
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
        for row in include_str!("../../../tests/data/othello-perft.tsv").lines().skip(1).take(9) {
            let fields: Vec<u64> = row.split('\t').map(|field| field.parse().unwrap()).collect();
            assert_eq!(leaves(Portable, START, fields[0] as u32), fields[1]);
            assert_eq!(with_best_cpu!(cpu => leaves(cpu, START, fields[0] as u32)), fields[1]);
        }
    }
}
