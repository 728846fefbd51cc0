//! Searching to the end of the game, while enough squares are empty to make careful ordering pay.
//!
//! Final leads are even, so every search asks which side of an odd `gate` the lead is on, and returns a bound on
//! that side. Leads here count in whole discs.

use super::last_moves::{MOST_EMPTIES, capped_lead};
use super::ordering::MoveList;
use super::table::{Entry, NO_MOVE};
use super::{Searcher, Stage};
use crate::engines::othello::cpu::Cpu;
use crate::engines::othello::evaluation::DISC;
use crate::engines::othello::patterns::Node;
use crate::engines::othello::position::{Position, Squares};

const FEWEST_SHARED_EMPTIES: u32 = 14;
const FEWEST_EMPTIES_TO_LOOK_UP_MOVES: u32 = 13;

/// The depth of the search that orders the moves, and what it charges for each reply left. Any move past the gate
/// will do, so a small subtree is worth several discs.
fn ordering(empties: u32) -> (u32, i32) {
    (empties.saturating_sub(13) / 3, (28 + empties as i32) * DISC / 13)
}

impl<C: Cpu> Searcher<'_, C> {
    #[inline(always)]
    pub(super) fn endgame(&mut self, position: Position, gate: i32) -> Option<i32> {
        if position.empties() <= MOST_EMPTIES {
            return Some(self.last_moves.solve(position, gate, &mut self.nodes));
        }
        self.far_from_end(position, gate)
    }

    fn far_from_end(&mut self, position: Position, gate: i32) -> Option<i32> {
        self.cpu.enter(
            #[inline(always)]
            move || self.prove(position, gate),
        )
    }

    #[inline(always)]
    fn prove(&mut self, position: Position, gate: i32) -> Option<i32> {
        self.visit()?;
        let (key, empties) = (position.key(), position.empties());
        let (first_node, earlier_guesses) = (self.nodes, self.guesses);
        self.table.prefetch(self.cpu, key);
        if let Some(cap) = capped_lead(position, gate) {
            return Some(cap);
        }
        let mut unlisted = self.cpu.moves(position);
        if unlisted == 0 {
            if self.cpu.moves(position.passed()) == 0 {
                return Some(position.final_lead());
            }
            return Some(-self.far_from_end(position.passed(), -gate)?);
        }
        let known = self.table.probe(key);
        if let Some(lead) = self.recall(known, gate) {
            return Some(lead);
        }
        if empties >= FEWEST_EMPTIES_TO_LOOK_UP_MOVES
            && let Some(lead) = self.known_refutation(position, unlisted, gate)
        {
            return Some(lead);
        }
        let node = Node::new(position);
        if let Some(lead) = self.endgame_cut(&node, gate)? {
            self.guesses += 1;
            return Some(lead);
        }

        let window = (gate * DISC, gate * DISC);
        let claim = self.claim(key, empties >= FEWEST_SHARED_EMPTIES);
        let mut list = MoveList::new();
        if known.best != NO_MOVE && unlisted >> known.best & 1 == 1 {
            list.push(known.best, 0);
            unlisted ^= 1 << known.best;
        }
        let mut best = (-65, NO_MOVE);
        while best.0 < gate {
            let Some(square) = self.next_move(&mut list, position, claim.is_some() && best.1 != NO_MOVE) else {
                if unlisted == 0 {
                    break;
                }
                self.list_moves(&mut list, &node, std::mem::take(&mut unlisted), ordering(empties), gate * DISC)?;
                continue;
            };
            let lead = -self.endgame(self.child(position, square), -gate)?;
            if lead > best.0 {
                best = (lead, square);
            }
            if claim.is_some()
                && let Some(lead) = self.recall(self.table.probe(key), gate)
            {
                return Some(lead);
            }
        }
        let stage = if self.guesses == earlier_guesses { Stage::Exact } else { self.stage };
        self.remember(key, stage.draft(), window, (best.0 * DISC, best.1), first_node);
        Some(best.0)
    }

    #[inline(always)]
    fn recall(&mut self, entry: Entry, gate: i32) -> Option<i32> {
        let score = entry.settles(self.stage.draft(), gate * DISC, gate * DISC)?;
        self.guesses += u64::from(entry.draft != Stage::Exact.draft());
        Some(score / DISC)
    }

    /// A lead past the gate, if the table already holds one for some move.
    #[inline(always)]
    fn known_refutation(&mut self, position: Position, moves: u64, gate: i32) -> Option<i32> {
        let mut keys = [0; 16];
        for (key, square) in keys.iter_mut().zip(Squares(moves)) {
            *key = self.child(position, square).key();
            self.table.prefetch(self.cpu, *key);
        }
        for &key in keys.iter().take(moves.count_ones() as usize) {
            let entry = self.table.probe(key);
            if entry.upper < -gate * DISC
                && let Some(lead) = self.recall(entry, -gate)
            {
                return Some(-lead);
            }
        }
        None
    }
}
