//! Breadth-first and best-first search of a puzzle, which never searches the same position twice.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::error::Result;
use crate::game::{MoveId, Slot, Standing};
use crate::search::searcher::Searcher;

/// The most positions in a search. A position takes up to 80 bytes, so they take up to 120 MB.
const MAX_POSITIONS: usize = 1_500_000;
/// The number of the starting position, which always stays in slot 0.
const START: usize = 0;

/// Which position a search expands next.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    BreadthFirst,
    /// Expands the position with the highest evaluation first.
    BestFirst,
}

/// How a search ended.
#[derive(Debug, PartialEq)]
pub enum Found {
    Win(Vec<MoveId>),
    /// Every position was tried.
    NoWin,
    /// The budget or the memory ran out, or a move involved randomness. The line leads to the best position that was
    /// seen.
    Unfinished(Vec<MoveId>),
}

/// How a position was first reached. The fields are small, because there are millions of these.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u32,
    by_move: u32,
}

/// A position that waits to be expanded. The highest priority goes first, and ties go to the position that was found
/// first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    priority: i64,
    position: Reverse<usize>,
}

/// The positions that have been found, numbered in the order of discovery.
struct Positions {
    links: Vec<Link>,
    /// The position that the model holds in each slot.
    cached: Vec<Option<usize>>,
}

impl Positions {
    fn new(slots: usize) -> Self {
        let mut cached = vec![None; slots];
        cached[0] = Some(START);
        Self { links: vec![Link::default()], cached }
    }

    fn slot(&self, position: usize) -> Slot {
        if position == START { 0 } else { 1 + position % (self.cached.len() - 1) }
    }

    fn line_to(&self, mut position: usize) -> Vec<MoveId> {
        let mut line = Vec::new();
        while position != START {
            line.push(self.links[position].by_move as MoveId);
            position = self.links[position].parent as usize;
        }
        line.reverse();
        line
    }

    /// Brings a position into its slot, by playing on from its nearest ancestor that the model still holds.
    fn load(&mut self, searcher: &mut Searcher, position: usize) -> Result<Slot> {
        let mut missing = Vec::new();
        let mut ancestor = position;
        while self.cached[self.slot(ancestor)] != Some(ancestor) {
            missing.push(ancestor);
            ancestor = self.links[ancestor].parent as usize;
        }
        for next in missing.into_iter().rev() {
            let link = self.links[next];
            let slot = self.slot(next);
            searcher.play(self.slot(link.parent as usize), link.by_move as MoveId, slot)?;
            self.cached[slot] = Some(next);
        }
        Ok(self.slot(position))
    }
}

/// A whole number that orders states as their evaluations do.
fn priority(searcher: &mut Searcher, order: Order, slot: Slot) -> Result<i64> {
    let value = if order == Order::BestFirst { searcher.model.evaluate(slot, 0)? } else { None };
    // The bits of negative floats run backwards, so they are flipped, as `f64::total_cmp` does.
    let bits = value.unwrap_or(0.0).to_bits().cast_signed();
    Ok(if bits < 0 { bits ^ i64::MAX } else { bits })
}

pub fn search(searcher: &mut Searcher, order: Order) -> Result<Found> {
    searcher.model.start(0, true)?;
    let mut positions = Positions::new(searcher.most_slots()?);
    let mut seen = HashSet::from([searcher.model.key(0)?]);
    let mut best = Waiting { priority: priority(searcher, order, 0)?, position: Reverse(START) };
    let mut queue = BinaryHeap::from([best]);
    let mut first_of_next_depth = 1;
    let mut moves_tried = 0;
    while let Some(Waiting { position: Reverse(parent), .. }) = queue.pop() {
        // A puzzle with many moves is given up early, at the first depth that would take most of the remaining budget.
        if order == Order::BreadthFirst && parent == first_of_next_depth {
            first_of_next_depth = positions.links.len();
            let positions_at_depth = (first_of_next_depth - parent) as u64;
            if !searcher.can_afford(2 * moves_tried * positions_at_depth / parent as u64) {
                return Ok(Found::Unfinished(Vec::new()));
            }
        }
        let slot = positions.load(searcher, parent)?;
        for chosen in searcher.moves(slot)? {
            // The parent is loaded again for each move, since the previous child may have taken its slot.
            let from = positions.load(searcher, parent)?;
            let child = positions.links.len();
            let to = positions.slot(child);
            positions.cached[to] = None;
            moves_tried += 1;
            let standing = searcher.play(from, chosen, to)?;
            if standing == Standing::Won(0) && searcher.model.is_certain() {
                return Ok(Found::Win([positions.line_to(parent), vec![chosen]].concat()));
            }
            if !searcher.model.is_certain() || searcher.must_stop() || child >= MAX_POSITIONS {
                return Ok(Found::Unfinished(positions.line_to(best.position.0)));
            }
            if standing == Standing::ToMove(0) && seen.insert(searcher.model.key(to)?) {
                positions.links.push(Link { parent: parent as u32, by_move: chosen as u32 });
                positions.cached[to] = Some(child);
                let waiting = Waiting { priority: priority(searcher, order, to)?, position: Reverse(child) };
                best = best.max(waiting);
                queue.push(waiting);
            }
        }
    }
    Ok(Found::NoWin)
}
