//! Plays a game on from a leaf of the tree, by moves that have done well in earlier playouts.

use std::collections::HashMap;

use super::states::SCRATCH;
use super::tree::Tally;
use crate::engines::random::Random;
use crate::error::Result;
use crate::game::{MOST_SIDES, MoveId, Slot, Standing};
use crate::search::material::Evidence;
use crate::search::math::portable::exp;
use crate::search::searcher::Searcher;

/// The most moves in a playout where the script's evaluation can judge the rest.
const SHORT_PLAYOUT: usize = 20;
/// The most moves in a playout that has to reach the end of the game.
const LONG_PLAYOUT: usize = 400;
/// How strongly a playout prefers the moves that have done well. A lead of 1 in the mean result multiplies a move's odds
/// by e to this power.
const GREED: f64 = 5.0;
/// A side's usual result counts as this many results of each of its moves.
const WEIGHT_OF_USUAL_RESULT: f64 = 10.0;

/// Where a playout begins.
pub struct Start {
    pub slot: Slot,
    pub side: usize,
    pub moves: Vec<MoveId>,
}

/// One move of a trial.
#[derive(Clone, Copy)]
pub struct Step {
    pub side: usize,
    pub chosen: MoveId,
}

/// How one side's move has done, wherever it was played.
#[derive(Clone, Copy)]
struct Record {
    results: Tally,
    /// The move's relative chance to be picked.
    odds: f64,
}

impl Default for Record {
    fn default() -> Self {
        Self { results: Tally::default(), odds: 1.0 }
    }
}

/// What the playouts of one search have learned.
#[derive(Default)]
pub struct Playouts {
    /// For each side, the records by the moves' numbers (move-average sampling).
    records: [Vec<Record>; MOST_SIDES],
    /// The mean result of each side.
    results: [Tally; MOST_SIDES],
    /// The reply that a side last won with, keyed by the side and the previous move.
    good_replies: HashMap<(usize, MoveId), MoveId>,
}

impl Playouts {
    /// Plays a game on, and adds its moves to `steps`. The last state is left in `SCRATCH`.
    pub fn run(
        &self,
        searcher: &mut Searcher,
        start: Start,
        steps: &mut Vec<Step>,
        mut evidence: Option<&mut Evidence>,
    ) -> Result<Standing> {
        let Start { slot: mut from, mut side, mut moves } = start;
        let is_puzzle = searcher.sides == 1 && searcher.model.is_certain();
        let length = if searcher.model.has_evaluation() && !is_puzzle { SHORT_PLAYOUT } else { LONG_PLAYOUT };
        let last_step = steps.len() + length;
        loop {
            let chosen = self.choose(&mut searcher.random, side, &moves, steps.last());
            let standing = searcher.play(from, chosen, SCRATCH)?;
            steps.push(Step { side, chosen });
            let Standing::ToMove(next) = standing else { return Ok(standing) };
            if let Some(evidence) = &mut evidence {
                evidence.note_board(searcher.boards().at(SCRATCH));
            }
            if steps.len() >= last_step || searcher.must_stop() {
                return Ok(standing);
            }
            moves = searcher.moves(SCRATCH)?;
            if moves.is_empty() {
                return Ok(standing);
            }
            from = SCRATCH;
            side = next;
        }
    }

    fn choose(&self, random: &mut Random, side: usize, moves: &[MoveId], previous: Option<&Step>) -> MoveId {
        let reply = previous.and_then(|previous| self.good_replies.get(&(side, previous.chosen)));
        if let Some(&reply) = reply.filter(|reply| moves.contains(reply)) {
            return reply;
        }
        let odds_of = |id: MoveId| self.records[side].get(id).map_or(1.0, |record| record.odds);
        let mut left = random.unit() * moves.iter().map(|&id| odds_of(id)).sum::<f64>();
        for &id in moves {
            left -= odds_of(id);
            if left < 0.0 {
                return id;
            }
        }
        moves[0]
    }

    fn usual_result(&self, side: usize) -> f64 {
        self.results[side].mean_with(0.5, 2.0)
    }

    /// The mean result of the trials in which a side played this move.
    pub fn mean(&self, side: usize, id: MoveId) -> f64 {
        let usual = self.usual_result(side);
        self.records[side].get(id).map_or(usual, |record| record.results.mean_with(usual, WEIGHT_OF_USUAL_RESULT))
    }

    /// Learns from a trial, given each side's result.
    pub fn learn(&mut self, steps: &[Step], ending: Standing, results: &[f64]) {
        for (tally, &result) in self.results.iter_mut().zip(results) {
            tally.add(result);
        }
        for &Step { side, chosen } in steps {
            let records = &mut self.records[side];
            if records.len() <= chosen {
                records.resize(chosen + 1, Record::default());
            }
            records[chosen].results.add(results[side]);
            let lead = self.mean(side, chosen) - self.usual_result(side);
            self.records[side][chosen].odds = exp(GREED * lead);
        }
        if let Standing::Won(winner) = ending
            && results.len() > 1
        {
            self.learn_replies(steps, winner);
        }
    }

    /// Remembers the winner's replies, and forgets the replies that the other sides lost with.
    fn learn_replies(&mut self, steps: &[Step], winner: usize) {
        for (before, reply) in steps.iter().zip(&steps[1..]) {
            let key = (reply.side, before.chosen);
            if reply.side == winner {
                self.good_replies.insert(key, reply.chosen);
            } else if self.good_replies.get(&key) == Some(&reply.chosen) {
                self.good_replies.remove(&key);
            }
        }
    }
}
