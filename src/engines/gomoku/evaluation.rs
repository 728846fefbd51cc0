//! Evaluates a position with a small network. Its inputs are sums of pattern features, which are updated lazily.
//!
//! Only additions and multiplications in a fixed order are used, so every machine gets the same numbers.

use super::board::{Board, Change};
use super::score::{LIKELY, PER_LOGIT, Score};
use super::weights::{HIDDEN, WIDTH, Weights};
use crate::engines::side::Side;

/// The network's inputs for each side. They are relative to the empty board, so that its size does not matter.
pub type Sums = [[f32; WIDTH]; 2];

// This and `hidden` vectorise worse when they are inlined into `evaluate`.
#[inline(never)]
pub fn apply(sums: &mut Sums, changes: &[Change], weights: &Weights) {
    let mut changes = changes.iter().peekable();
    for (side, total) in [Side::Black, Side::White].into_iter().zip(sums) {
        let mut sum = *total;
        while let Some(change) = changes.next_if(|change| change.side == side) {
            let before = &weights.features[usize::from(change.before.index)];
            let after = &weights.features[usize::from(change.after)];
            sum = std::array::from_fn(|lane| sum[lane] + (after[lane] - before[lane]));
        }
        *total = sum;
    }
}

#[inline(never)]
pub fn hidden(sums: &Sums, to_move: Side, weights: &Weights) -> [f32; HIDDEN] {
    let mut hidden = weights.layer[2 * WIDTH];
    for (side, rows) in [to_move, to_move.other()].into_iter().zip(weights.layer.chunks_exact(WIDTH)) {
        for (input, row) in sums[side as usize].iter().zip(rows) {
            for (unit, weight) in hidden.iter_mut().zip(row) {
                *unit += input * weight;
            }
        }
    }
    hidden.map(|unit| if unit > 0.0 { unit } else { 0.0 })
}

/// The log odds that the side to move wins.
pub fn output(hidden: &[f32; HIDDEN], weights: &Weights) -> f32 {
    let mut lanes = [0.0; 4];
    for (units, weights) in hidden.chunks_exact(4).zip(weights.layer[2 * WIDTH + 1].chunks_exact(4)) {
        lanes = std::array::from_fn(|lane| lanes[lane] + units[lane] * weights[lane]);
    }
    lanes.iter().sum()
}

#[derive(Default)]
pub struct Evaluator {
    /// The hash and the sums after each stone of the last position evaluated.
    known: Vec<(u64, Sums)>,
}

impl Evaluator {
    pub fn evaluate(&mut self, board: &Board, weights: &Weights) -> Score {
        self.known.truncate(board.stones());
        while self.known.last().is_some_and(|&(hash, _)| hash != board.hash_at(self.known.len())) {
            self.known.pop();
        }
        let mut sums = self.known.last().map_or_else(Sums::default, |&(_, sums)| sums);
        for stone in self.known.len()..board.stones() {
            apply(&mut sums, board.changes_by(stone), weights);
            self.known.push((board.hash_at(stone + 1), sums));
        }
        let odds = output(&hidden(&sums, board.to_move(), weights), weights);
        ((odds * PER_LOGIT) as Score).clamp(-LIKELY / 2, LIKELY / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::gomoku::reference::ReferenceBoard;
    use crate::engines::random::Random;

    #[test]
    fn the_value_does_not_depend_on_the_way_to_the_position() {
        let (mut random, weights, mut evaluator) = (Random::new(4), Weights::built_in(), Evaluator::default());
        let mut board = ReferenceBoard::blank(9, true).board();
        for _ in 0..400 {
            match random.pick(&board.empty_points().collect::<Vec<_>>()) {
                Some(&point) if random.below(5) < 3 => board.play(point),
                _ => board.undo(),
            }
            if random.below(3) == 0 {
                assert_eq!(evaluator.evaluate(&board, &weights), Evaluator::default().evaluate(&board, &weights));
            }
        }
    }

    #[test]
    fn the_side_with_the_open_lines_is_ahead() {
        let value = |rows| Evaluator::default().evaluate(&ReferenceBoard::drawn(rows).board(), &Weights::built_in());
        assert!(value(&["O......O", "", "...XX", "...X", "", "", "O"]) > 200);
        assert!(value(&["X......X", "", "...OO", "...O", "", "", "X"]) < -200);
    }
}
