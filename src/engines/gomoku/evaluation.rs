//! Evaluates a position with a small network, whose first layer is updated move by move.
//!
//! Each empty point adds an embedding of its pattern to each of the four lines through it. Clipping a line's sum shows
//! which threats share that line. The lines are then added up, and feed one hidden layer. Only whole numbers, and
//! additions and multiplications in a fixed order, are used, so every machine gets the same result.

use std::array::from_fn;

use super::board::{Board, Change, LINES};
use super::score::{LIKELY, PER_LOGIT, Score};
use super::weights::{FEATURE_UNIT, Features, HIDDEN, WIDTH, Weights, embedding};
use crate::engines::side::Side;
use crate::engines::simd::{InstructionSet, Words, with_best_cpu};

/// Each line's features for Black and White. They are relative to the empty board, so that its size does not matter.
pub type Lines = [Features; LINES];
/// The hidden layer's inputs: the mover's, then the opponent's.
pub type Sums = [[f32; WIDTH]; 2];
pub type Hidden = [f32; HIDDEN];

/// Caps a feature, so that its sum over the lines of one direction fits in 16 bits.
pub const CLIP: i16 = 4095;
/// The features of an empty line. The negative features have no effect until a line has several threats.
const EMPTY: [i16; WIDTH] = [2048, 512, 64, 1024, 2048, 512, 64, 256, 2048, 512, 64, -128, 2048, 512, 64, -128];

#[inline(always)]
pub fn clip(feature: i16) -> i16 {
    feature.clamp(0, CLIP)
}

#[inline(always)]
fn apply(cpu: impl InstructionSet, lines: &mut Lines, board: &Board, changes: &[Change], weights: &Weights) {
    let table = &weights.embeddings[..];
    for change in changes {
        let through = board.lines_through(change.point.into());
        let side = change.side as usize;
        for direction in 0..4 {
            let [before, after] = embeddings(change, direction);
            for whose in 0..2 {
                let sums = &mut lines[through[direction]].0[side ^ whose];
                let gain = cpu.load(&table[after].0[whose]) - cpu.load(&table[before].0[whose]);
                *sums = (cpu.load(sums) + gain).to_array();
            }
        }
    }
}

/// What a point added to one of its lines before a change, and what it adds after.
#[inline(always)]
pub fn embeddings(change: &Change, direction: usize) -> [usize; 2] {
    [
        embedding(change.before.index, change.lines_before.number(direction)),
        embedding(change.after, change.lines_after.number(direction)),
    ]
}

#[inline(always)]
pub fn sums(cpu: impl InstructionSet, lines: &Lines, to_move: Side) -> Sums {
    let mut sums = Sums::default();
    for (whose, sums) in sums.iter_mut().enumerate() {
        let mut totals: [i32; WIDTH] = from_fn(|lane| -i32::from(clip(EMPTY[lane])) * LINES as i32);
        for parallel in lines.as_chunks::<16>().0 {
            let mut part = cpu.load(&[0; WIDTH]);
            for line in parallel {
                part = part + cpu.load(&line.0[to_move as usize ^ whose]).clipped(CLIP);
            }
            for (total, word) in totals.iter_mut().zip(part.to_array()) {
                *total += i32::from(word as u16);
            }
        }
        *sums = from_fn(|lane| totals[lane] as f32 / FEATURE_UNIT);
    }
    sums
}

/// Adds the product of a vector and a matrix to `outputs`.
#[inline(always)]
pub fn weigh<const OUTPUTS: usize>(
    mut outputs: [f32; OUTPUTS],
    inputs: &[f32],
    rows: &[[f32; OUTPUTS]],
) -> [f32; OUTPUTS] {
    for (input, row) in inputs.iter().zip(rows) {
        for (output, weight) in outputs.iter_mut().zip(row) {
            *output += input * weight;
        }
    }
    outputs
}

#[inline(always)]
pub fn hidden(sums: &Sums, weights: &Weights) -> Hidden {
    let mut hidden = weigh(weights.layer[2 * WIDTH], sums.as_flattened(), &weights.layer);
    for unit in &mut hidden {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    hidden
}

/// A dot product, whose fixed order of additions suits vector instructions.
#[inline(always)]
pub fn dot(left: &[f32; 32], right: &[f32; 32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.chunks_exact(8).zip(right.chunks_exact(8)) {
        lanes = from_fn(|lane| lanes[lane] + left[lane] * right[lane]);
    }
    lanes.iter().sum()
}

/// The log odds that the side to move wins.
#[inline(always)]
pub fn output(hidden: &Hidden, weights: &Weights) -> f32 {
    dot(hidden, &weights.layer[2 * WIDTH + 1])
}

/// What the network has computed for one position. Both the value and the ranks of the moves follow from it.
#[derive(Clone, Copy)]
pub struct Activations<'a> {
    pub lines: &'a Lines,
    pub hidden: &'a Hidden,
}

#[derive(Clone, Copy)]
struct Known {
    stones: usize,
    hash: u64,
    lines: Lines,
    /// `None` until it is needed, since a search passes through many positions that it does not evaluate.
    hidden: Option<Hidden>,
}

#[derive(Default)]
pub struct Evaluator {
    /// The positions on the way to the position that was evaluated last.
    known: Vec<Known>,
}

impl Evaluator {
    pub fn evaluate(&mut self, board: &Board, weights: &Weights) -> Score {
        let odds = output(self.activations(board, weights).hidden, weights);
        ((odds * PER_LOGIT) as Score).clamp(-LIKELY / 2, LIKELY / 2)
    }

    pub fn activations(&mut self, board: &Board, weights: &Weights) -> Activations<'_> {
        let Known { lines, hidden: units, .. } = self.catch_up(board, weights);
        let hidden = units.get_or_insert_with(|| {
            with_best_cpu!(cpu => cpu.enter(
                #[inline(always)]
                || hidden(&sums(cpu, lines, board.to_move()), weights)
            ))
        });
        Activations { lines, hidden }
    }

    /// Goes back to the last known position on the way to this one, and applies the stones played since.
    fn catch_up(&mut self, board: &Board, weights: &Weights) -> &mut Known {
        let is_left = |known: &Known| known.stones > board.stones() || known.hash != board.hash_at(known.stones);
        while self.known.last().is_some_and(is_left) {
            self.known.truncate(self.known.len() - 1);
        }
        if self.known.is_empty() {
            let lines = [Features([EMPTY; 2]); LINES];
            self.known.push(Known { stones: 0, hash: board.hash_at(0), lines, hidden: None });
        }
        let mut last = self.known.len() - 1;
        for stone in self.known[last].stones..board.stones() {
            // A search never takes back a stone of the starting position.
            if stone >= board.given() {
                self.known.extend_from_within(last..);
                last += 1;
            }
            let known = &mut self.known[last];
            (known.stones, known.hash) = (stone + 1, board.hash_at(stone + 1));
            known.hidden = None;
            with_best_cpu!(cpu => cpu.enter(
                #[inline(always)]
                || apply(cpu, &mut known.lines, board, board.changes_by(stone), weights)
            ));
        }
        &mut self.known[last]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::gomoku::reference::ReferenceBoard;
    use crate::engines::random::Random;

    #[test]
    fn the_value_does_not_depend_on_the_way_to_the_position() {
        let mut random = Random::new(4);
        let weights = Weights::built_in();
        let mut evaluator = Evaluator::default();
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
