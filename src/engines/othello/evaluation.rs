//! The expected final disc lead of a position, as a sum of trained pattern weights.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use super::movegen::MoveGenerator;
use super::patterns::{INDICES, Node, WEIGHT_OF_INDEX};
use crate::engines::trained_weights::TrainedWeights;

/// The score of one disc.
pub const DISC: i32 = 128;
/// Greater than any score.
pub const INFINITY: i32 = 65 * DISC;

/// Each weight varies over the game as a sum of this many fixed curves, so that rare patterns learn from every stage.
pub const CURVES: usize = 8;
/// The height of a curve at which its coefficient counts in full.
pub const FULL_HEIGHT: i32 = 256;

/// The curves' heights for one number of empty squares. There is a constant, five overlapping peaks, and two curves
/// whose sign depends on who would move last.
pub fn curves(empties: u32) -> [i16; CURVES] {
    let empties = empties.min(52) as i32;
    let peak = |from: i32, top: i32, to: i32| {
        let rising = empties - from;
        let falling = to - empties;
        (FULL_HEIGHT * rising / (top - from)).min(FULL_HEIGHT * falling / (to - top)).max(0)
    };
    let parity = empties % 2 * 2 - 1;
    [
        FULL_HEIGHT,
        peak(-16, 0, 16),
        peak(-4, 12, 28),
        peak(8, 24, 40),
        peak(20, 36, 52),
        peak(32, 52, 72),
        parity * peak(-20, 0, 20) / 2,
        parity * peak(0, 20, 52) / 2,
    ]
    .map(|height| height as i16)
}

/// The weights for one number of empty squares. The array is padded so that no 16-bit pattern number can overrun it,
/// which lets the compiler drop the bounds checks.
type Stage = [i16; INDICES + (1 << 16)];

pub struct Evaluator {
    /// For each weight, one little-endian `i16` per curve.
    coefficients: Cow<'static, [u8]>,
    /// The weights for each number of empty squares, computed when a search first needs them.
    stages: [OnceLock<Box<Stage>>; 65],
}

pub static TRAINED: LazyLock<Evaluator> =
    LazyLock::new(|| Evaluator::new(Cow::Borrowed(TrainedWeights::Othello.bytes())));

impl Evaluator {
    pub const fn new(coefficients: Cow<'static, [u8]>) -> Self {
        Self { coefficients, stages: [const { OnceLock::new() }; 65] }
    }

    /// The exact result if the game is over. Otherwise an estimate, which stays below a win by all 64 discs.
    #[inline(always)]
    pub fn score(&self, cpu: impl MoveGenerator, node: &Node) -> i32 {
        let [own_moves, other_moves] = cpu.moves_of_both(node.position);
        if own_moves == 0 { self.score_without_move(node, other_moves) } else { self.sum(node, own_moves, other_moves) }
    }

    #[cold]
    fn score_without_move(&self, node: &Node, other_moves: u64) -> i32 {
        if other_moves == 0 { node.position.final_lead() * DISC } else { -self.sum(&node.passed(), other_moves, 0) }
    }

    #[inline(always)]
    fn sum(&self, node: &Node, own_moves: u64, other_moves: u64) -> i32 {
        let empties = node.position.empties();
        let weights: &Stage = self.stages[empties as usize].get_or_init(|| self.stage(empties));
        let mut sum = 0;
        node.for_each_index(own_moves, other_moves, |index| sum += i32::from(weights[index]));
        sum.clamp(-63 * DISC, 63 * DISC)
    }

    fn stage(&self, empties: u32) -> Box<Stage> {
        let heights = curves(empties);
        let by_weight: Vec<i16> = (self.coefficients.as_chunks::<2>().0.as_chunks::<CURVES>().0.iter())
            .map(|row| {
                let term = |curve: usize| i32::from(i16::from_le_bytes(row[curve])) * i32::from(heights[curve]);
                (((0..CURVES).map(term).sum::<i32>() + FULL_HEIGHT / 2) >> FULL_HEIGHT.ilog2()) as i16
            })
            .collect();
        let mut weights = vec![0; size_of::<Stage>() / 2];
        for (weight, &index) in weights.iter_mut().zip(WEIGHT_OF_INDEX.iter()) {
            *weight = by_weight.get(index as usize).copied().unwrap_or(0);
        }
        weights.try_into().expect("the length is that of a stage")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::othello::patterns::image;
    use crate::engines::othello::position::{Position, Squares};
    use crate::engines::othello::reference::{random_positions, solve};
    use crate::engines::simd::Portable;

    fn score(position: Position) -> i32 {
        TRAINED.score(Portable, &Node::new(position))
    }

    #[test]
    fn the_weights_fit_the_patterns() {
        assert_eq!(TRAINED.coefficients.len(), (WEIGHT_OF_INDEX[INDICES - 1] as usize + 1) * CURVES * 2);
    }

    #[test]
    fn turning_or_mirroring_the_board_changes_nothing() {
        for position in random_positions(1, 20).take(50) {
            for symmetry in 1..8 {
                let moved = |discs| Squares(discs).map(|square| 1 << image(square, symmetry)).sum();
                assert_eq!(score(Position { own: moved(position.own), other: moved(position.other) }), score(position));
            }
        }
    }

    #[test]
    fn it_misses_the_exact_result_by_far_less_than_the_disc_count_does() {
        let mut trained = 0;
        let mut counted = 0;
        for position in random_positions(2, 8).take(100) {
            let lead = solve(position);
            trained += (score(position) - lead * DISC).abs();
            counted += (position.own.count_ones() as i32 - position.other.count_ones() as i32 - lead).abs() * DISC;
        }
        assert!(2 * trained < counted, "{trained} against {counted}");
    }
}
