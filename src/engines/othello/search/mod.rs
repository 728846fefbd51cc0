//! Alpha-beta search: selective to a fixed depth in the midgame, and to the last move in the endgame.

mod analysis;
mod endgame;
mod last_moves;
mod last_square;
mod midgame;
mod ordering;
mod probcut;
mod table;
mod team;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Goal};
pub use team::Team;

use self::last_moves::LastMoves;
use self::ordering::MoveList;
use self::table::{Entry, NO_MOVE, Table};
use self::team::{Claim, Race};
use super::cpu::Cpu;
use super::evaluation::{DISC, Evaluator, INFINITY};
use super::patterns::Node;
use super::position::Position;

/// How thoroughly to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// So many moves ahead, skipping lines that shallow searches rule out.
    Selective(u32),
    /// So many moves ahead, on every line.
    #[cfg_attr(not(any(test, feature = "trainer")), expect(dead_code, reason = "only the trainer asks for it"))]
    Full(u32),
    /// To the end, skipping lines that shallow searches rule out. Each level is more careful than the last.
    Likely(u8),
    Exact,
}

impl Stage {
    /// A result may stand in for any of no higher draft.
    const fn draft(self) -> u8 {
        match self {
            Self::Selective(depth) | Self::Full(depth) => depth as u8,
            Self::Likely(level) => 100 + level,
            Self::Exact => u8::MAX,
        }
    }
}

/// One thread's search. Its methods return None once it has to stop.
pub struct Searcher<'a, C> {
    cpu: C,
    evaluator: &'a Evaluator,
    table: &'a Table,
    race: &'a Race<'a>,
    last_moves: &'a mut LastMoves<C>,
    stage: Stage,
    nodes: u64,
    next_poll: u64,
    stores: u64,
    /// Counts the endgame results taken on trust. A subtree that adds none is exact, whatever the stage.
    guesses: u64,
}

impl<'a, C: Cpu> Searcher<'a, C> {
    /// A bound on the mover's score that shows whether it reaches `limit`.
    fn bound(&mut self, position: Position, limit: i32) -> Option<i32> {
        match self.stage {
            Stage::Selective(depth) | Stage::Full(depth) => self.midgame(&Node::new(position), depth, limit - 1, limit),
            Stage::Likely(_) | Stage::Exact => {
                let gate = (limit - 1).div_euclid(2 * DISC) * 2 + 1;
                Some(self.endgame(position, gate)? * DISC)
            }
        }
    }

    /// The mover's score, which is known to be at most `upper`. A close guess makes it quicker.
    fn score(&mut self, position: Position, mut guess: i32, mut upper: i32) -> Option<i32> {
        if let Stage::Selective(depth) | Stage::Full(depth) = self.stage {
            let mut lower = -INFINITY;
            let mut width = if depth < 4 { 2 * INFINITY } else { 2 * DISC };
            while lower < upper {
                let (alpha, beta) = ((guess - width).max(lower), (guess + width).min(upper));
                guess = self.midgame(&Node::new(position), depth, alpha, beta)?.clamp(lower, upper);
                match guess {
                    _ if guess <= alpha => upper = guess,
                    _ if guess >= beta => lower = guess,
                    _ => break,
                }
                width *= 3;
            }
            return Some(guess);
        }
        let (mut lower, mut upper) = (-64, (upper / DISC).min(64));
        let mut lead = guess.div_euclid(2 * DISC) * 2;
        while lower < upper {
            let gate = (lead + 1).clamp(lower + 1, upper - 1);
            lead = self.endgame(position, gate)?.clamp(lower, upper);
            if lead > gate { lower = lead } else { upper = lead }
        }
        Some(lower * DISC)
    }

    #[inline(always)]
    fn visit(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.next_poll = self.race.poll(self.nodes);
        }
        self.race.is_on().then_some(())
    }

    #[inline(always)]
    fn child(&self, position: Position, square: usize) -> Position {
        position.after(square, self.cpu.flips(position, square))
    }

    /// Records a search of the window from `alpha` to `beta` that began at `first_node`.
    #[inline(always)]
    fn remember(&mut self, key: u64, draft: u8, (alpha, beta): (i32, i32), best: (i32, usize), first_node: u64) {
        let (score, square) = best;
        let entry = Entry {
            lower: if score > alpha { score } else { -INFINITY },
            upper: if score < beta { score } else { INFINITY },
            best: if score > alpha { square } else { NO_MOVE },
            draft,
            cost: (self.nodes - first_node + 2).ilog2() as u8,
        };
        self.stores += 1;
        self.table.store(key, entry);
    }

    /// Tells other threads to try something else first. None if the subtree is not `large` or there are no others.
    #[inline(always)]
    fn claim(&self, key: u64, large: bool) -> Option<Claim<'a>> {
        if large { self.race.claim(key) } else { None }
    }

    /// The most promising move left. When `sharing`, moves that other threads are on wait until last.
    #[inline(always)]
    fn next_move(&self, list: &mut MoveList, position: Position, sharing: bool) -> Option<usize> {
        while let Some(square) = list.pop() {
            if !sharing || !self.race.is_claimed(self.child(position, square).key()) {
                return Some(square);
            }
            list.put_off(square);
        }
        list.pop_put_off()
    }
}
