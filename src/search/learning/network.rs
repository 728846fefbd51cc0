//! An n-tuple network: the value of a board is the sum of one weight for the pattern in each group of cells.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::tuples::Tuples;
use crate::search::boards::{Change, Kind, Legend};

/// A large board gets smaller n-tuples, so that a network has no more than about this many weights.
const MOST_WEIGHTS: usize = 1 << 21;

/// Whose move led to a board, and whether that side moves again. Each turn has its own set of weights.
#[derive(Clone, Copy, PartialEq)]
pub struct Turn {
    pub mover: usize,
    pub moves_again: bool,
}

/// A weight that several threads may train at once. An update that is lost in a race does no harm.
#[derive(Default)]
pub struct Weight(AtomicU32);

impl Weight {
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    pub fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }
}

/// One cell's part in one n-tuple.
#[derive(Clone, Copy)]
struct Membership {
    tuple: u32,
    /// How far the tuple's weight moves when the cell's kind rises by one.
    stride: u32,
}

/// For each n-tuple, the index of the weight for the pattern that it shows on one board.
pub type Patterns = Vec<u32>;

/// Rates the board after a move, for the side that made the move.
pub struct Network {
    pub legend: Arc<Legend>,
    /// The sets of weights, one after another.
    pub weights: Vec<Weight>,
    pub sides: usize,
    /// The cells that the network ignores because they never change, in rising order.
    pub idle_cells: Vec<usize>,
    set_size: usize,
    /// The patterns of a board whose cells are all of kind 0.
    blank: Patterns,
    memberships: Vec<Vec<Membership>>,
}

impl Network {
    /// A network whose weights are all zero.
    pub fn new(legend: Legend, idle_cells: Vec<usize>, sides: usize) -> Self {
        let sets = if sides == 1 { 1 } else { 2 * sides };
        let tuples = Tuples::new(&legend, &idle_cells, MOST_WEIGHTS / sets);
        let mut memberships = vec![Vec::new(); legend.fields.iter().map(|field| field.area()).sum()];
        for (index, tuple) in tuples.all.iter().enumerate() {
            let mut stride = 1;
            for &cell in &tuple.cells {
                memberships[cell].push(Membership { tuple: index as u32, stride });
                stride *= tuple.kinds as u32;
            }
        }
        Self {
            legend: Arc::new(legend),
            weights: std::iter::repeat_with(Weight::default).take(sets * tuples.weight_count).collect(),
            sides,
            idle_cells,
            set_size: tuples.weight_count,
            blank: tuples.all.iter().map(|tuple| tuple.first_weight as u32).collect(),
            memberships,
        }
    }

    /// The index of the first weight of a turn's set.
    fn set_of(&self, turn: Turn) -> usize {
        let set = if turn.moves_again && self.sides > 1 { self.sides + turn.mover } else { turn.mover };
        set * self.set_size
    }

    pub fn find_patterns(&self, cells: &[Kind], patterns: &mut Patterns) {
        patterns.clone_from(&self.blank);
        for (&kind, memberships) in cells.iter().zip(&self.memberships).filter(|(kind, _)| **kind != 0) {
            for member in memberships {
                patterns[member.tuple as usize] += u32::from(kind) * member.stride;
            }
        }
    }

    pub fn sum(&self, turn: Turn, patterns: &Patterns) -> f32 {
        let weights = &self.weights[self.set_of(turn)..];
        patterns.iter().map(|&pattern| weights[pattern as usize].get()).sum()
    }

    /// Makes the sum for these patterns greater by about `amount`.
    pub fn adjust(&self, turn: Turn, patterns: &Patterns, amount: f64) {
        let share = (amount / patterns.len() as f64) as f32;
        // A script's evaluation may be infinite, and one such step would spoil the weights for good.
        if !share.is_finite() {
            return;
        }
        let weights = &self.weights[self.set_of(turn)..];
        for &pattern in patterns {
            let weight = &weights[pattern as usize];
            weight.set(weight.get() + share);
        }
    }

    /// How much the sum grows when these changes are made to `cells`. `patterns` must be the patterns of `cells`, and
    /// is the same again afterwards.
    pub fn gain(&self, turn: Turn, cells: &[Kind], patterns: &mut Patterns, changes: &[Change]) -> f32 {
        let weights = &self.weights[self.set_of(turn)..];
        let rise_of = |change: &Change| i32::from(change.kind) - i32::from(cells[change.cell]);
        let Some((last, others)) = changes.split_last() else { return 0.0 };
        let mut gain = 0.0;
        for change in others {
            for member in &self.memberships[change.cell] {
                let pattern = &mut patterns[member.tuple as usize];
                let old = std::mem::replace(pattern, member.shifted(*pattern, rise_of(change)));
                gain += weights[*pattern as usize].get() - weights[old as usize].get();
            }
        }
        // Most moves change one cell, so the last change is weighed without being made.
        for member in &self.memberships[last.cell] {
            let old = patterns[member.tuple as usize];
            gain += weights[member.shifted(old, rise_of(last)) as usize].get() - weights[old as usize].get();
        }
        for change in others {
            for member in &self.memberships[change.cell] {
                let pattern = &mut patterns[member.tuple as usize];
                *pattern = member.shifted(*pattern, -rise_of(change));
            }
        }
        gain
    }
}

impl Membership {
    fn shifted(self, pattern: u32, rise: i32) -> u32 {
        pattern.wrapping_add_signed(rise * self.stride as i32)
    }
}
