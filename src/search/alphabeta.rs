//! Alpha-beta search with iterative deepening and a hash table. The side to move plays against all the others.

mod line;
mod ordering;
mod table;

use std::collections::VecDeque;

use line::{DECISIVE, Line, WIN, Window};
use ordering::Ordering;
use table::Table;

use super::findings::{Findings, Rating, Worth};
use super::material::Material;
use super::searcher::Searcher;
use crate::error::Result;
use crate::game::{MoveId, Standing};

const MAX_DEPTH: u32 = 100;
/// The most captures that are followed beyond the depth of a round.
const LONGEST_EXCHANGE: usize = 6;

/// What a search is to find out.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Finds the best first move. The values of the other moves are only upper bounds.
    BestMove,
    /// The value of every first move.
    AllValues,
    /// Looks only for wins and losses, and ignores the evaluation. The first move that does not lose stays the best
    /// move, unless another move wins. In a game with randomness, the search looks one reply ahead and accepts whatever
    /// random outcome occurs.
    Proof,
}

struct AlphaBeta<'a, 'b> {
    searcher: &'a mut Searcher<'b>,
    goal: Goal,
    root_side: usize,
    /// Takes the place of the script's evaluation.
    material: Option<&'a Material>,
    table: Table,
    ordering: Ordering,
    /// How many lines were cut off before they reached the end of the game.
    horizons: u64,
    /// The depth of the round that is running.
    round: u32,
    stopped: bool,
}

/// Searches `first_moves` in the given order. Unless the goal is a proof, the result is invalid if a move turns out to
/// involve randomness.
pub fn search(searcher: &mut Searcher, first_moves: &[MoveId], goal: Goal) -> Result<Findings> {
    search_by(None, searcher, first_moves, goal)
}

/// Like [`search`], by a count of the pieces if one is given. For that the searcher must be reading the main board.
pub fn search_by(
    material: Option<&Material>,
    searcher: &mut Searcher,
    first_moves: &[MoveId],
    goal: Goal,
) -> Result<Findings> {
    let root_side = searcher.start(0)?;
    let mut tree = AlphaBeta {
        searcher,
        goal,
        root_side,
        material,
        table: Table::default(),
        ordering: Ordering::default(),
        horizons: 0,
        round: 0,
        stopped: false,
    };
    let mut lines: Vec<Line> = first_moves.iter().map(|&id| Line { value: 0.0, reversed: vec![id] }).collect();
    let mut is_complete = false;
    while tree.round + 1 < MAX_DEPTH {
        tree.round += 1;
        tree.ordering.study(tree.searcher.boards.as_ref());
        let horizons = tree.horizons;
        lines = tree.search_round(lines)?;
        is_complete = !tree.stopped && tree.horizons == horizons;
        if is_complete || tree.is_done(&lines[0]) {
            break;
        }
    }
    Ok(tree.findings(&lines, is_complete))
}

impl AlphaBeta<'_, '_> {
    fn is_done(&self, best: &Line) -> bool {
        // Even if one move wins at once, the other moves get a short search before they are rated.
        let is_decided = best.value.abs() > DECISIVE && (self.goal != Goal::AllValues || self.round >= 3);
        let has_met_chance = self.round >= 2 && !self.searcher.model.is_certain();
        self.stopped || is_decided || has_met_chance
    }

    /// Searches the first moves to the round's depth, and returns their lines, best first.
    fn search_round(&mut self, earlier: Vec<Line>) -> Result<Vec<Line>> {
        let mut waiting = VecDeque::from(earlier.clone());
        let mut searched = Vec::new();
        let mut best = f64::NEG_INFINITY;
        while let Some(next) = waiting.front() {
            let alpha = if self.goal == Goal::AllValues { f64::NEG_INFINITY } else { best };
            let window = Window { alpha, beta: f64::INFINITY };
            let line = self.try_move(self.root_side, next.first_move(), 0, self.round, window)?;
            if self.stopped {
                break;
            }
            waiting.pop_front();
            best = best.max(line.value);
            if self.goal == Goal::Proof && line.loses() {
                try_reply_next(&mut waiting, &line);
            }
            searched.push(line);
            // A round that ends with the other side's move looks for losses, so one move that does not lose is enough.
            if self.goal == Goal::Proof && self.round.is_multiple_of(2) && best >= 0.0 && !waiting.is_empty() {
                self.horizons += 1;
                break;
            }
        }
        if self.stopped && self.goal == Goal::AllValues {
            // An unfinished round is dropped, since values from different depths cannot be compared.
            if self.round > 1 || searched.is_empty() {
                return Ok(earlier);
            }
            waiting.clear();
        }
        Ok(ranked(searched, waiting))
    }

    fn findings(&self, lines: &[Line], is_complete: bool) -> Findings {
        let model = &self.searcher.model;
        let saw_everything = model.is_certain() && !model.has_pruned();
        // With more than two sides a loss or a draw is not proved, since it assumes that all other sides cooperate.
        let is_duel = self.searcher.sides == 2;
        let mut ratings = Vec::new();
        for (rank, line) in lines.iter().enumerate() {
            let is_true_value = rank == 0 || self.goal == Goal::AllValues;
            let (worth, is_proved) = if line.loses() {
                (Worth::Loss, saw_everything && is_duel)
            } else if line.value > DECISIVE && is_true_value {
                (Worth::Win, saw_everything || (line.value == WIN && model.is_certain()))
            } else {
                (Worth::Estimate(line.value), saw_everything && is_duel && is_complete && is_true_value)
            };
            ratings.push(Rating { id: line.first_move(), worth, is_proved });
        }
        Findings::of_ratings(ratings, lines[0].reversed.iter().rev().copied().collect())
    }

    fn must_stop(&self) -> bool {
        if self.goal != Goal::Proof && !self.searcher.model.is_certain() {
            return true;
        }
        // The first round is finished on almost any budget, so that every move has been searched.
        if self.round == 1 { self.searcher.is_far_over_budget() } else { self.searcher.must_stop() }
    }

    /// 1 if two sides play together, and -1 if they play against each other.
    fn sign(&self, one: usize, other: usize) -> f64 {
        if (one == self.root_side) == (other == self.root_side) { 1.0 } else { -1.0 }
    }

    /// Plays a move of `side` from the state in slot `ply`, and searches on from there.
    fn try_move(&mut self, side: usize, chosen: MoveId, ply: usize, depth: u32, window: Window) -> Result<Line> {
        let starts_exchange =
            depth == 1 && ply < self.round as usize + LONGEST_EXCHANGE && self.is_capture(ply, chosen);
        let standing = self.searcher.play(ply, chosen, ply + 1)?;
        self.stopped |= self.must_stop();
        let mut line = match standing {
            Standing::Won(winner) => Line::without_moves(self.sign(side, winner) * (WIN - ply as f64)),
            Standing::Draw | Standing::Lost => Line::without_moves(0.0),
            Standing::ToMove(next) if starts_exchange && !self.searcher.must_stop() => {
                self.horizons += 1;
                let sign = self.sign(side, next);
                Line::without_moves(sign * self.quiet_value(next, ply + 1, window.passed_on(sign))?)
            }
            Standing::ToMove(_) if depth == 1 || self.stopped => {
                self.horizons += 1;
                Line::without_moves(self.sign(side, self.root_side) * self.evaluate(ply + 1)?)
            }
            Standing::ToMove(next) => {
                let sign = self.sign(side, next);
                let line = self.best_move(next, ply + 1, depth - 1, window.passed_on(sign))?;
                Line { value: sign * line.value, ..line }
            }
        };
        line.reversed.push(chosen);
        // Adding zero turns -0 into 0, which `total_cmp` would tell apart.
        line.value += 0.0;
        Ok(line)
    }

    /// The value of the state in slot `ply` for the side that moves at the root.
    fn evaluate(&mut self, ply: usize) -> Result<f64> {
        if self.goal == Goal::Proof {
            return Ok(0.0);
        }
        if let Some(material) = self.material {
            return Ok(material.evaluate(self.searcher.boards().at(ply), self.root_side));
        }
        let value = self.searcher.model.evaluate(ply, self.root_side)?.unwrap_or(0.0);
        Ok(value.clamp(-DECISIVE / 2.0, DECISIVE / 2.0))
    }

    fn is_capture(&self, ply: usize, id: MoveId) -> bool {
        self.ordering.is_capture(self.searcher.boards.as_ref(), ply, id)
    }

    /// The value of a state right after a capture, for the side to move. That side may capture in turn, or let the
    /// evaluation stand (quiescence search).
    fn quiet_value(&mut self, side: usize, ply: usize, window: Window) -> Result<f64> {
        let mut best = self.sign(side, self.root_side) * self.evaluate(ply)?;
        if best >= window.beta {
            return Ok(best);
        }
        for id in self.searcher.moves(ply)? {
            if self.is_capture(ply, id) {
                let line = self.try_move(side, id, ply, 1, Window { alpha: window.alpha.max(best), ..window })?;
                best = best.max(line.value);
                if best >= window.beta || self.stopped {
                    break;
                }
            }
        }
        Ok(best)
    }

    fn best_move(&mut self, side: usize, ply: usize, depth: u32, window: Window) -> Result<Line> {
        let key = self.searcher.model.key(ply)?;
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth)
            && let Some(value) = entry.cut_off(ply, window)
        {
            self.horizons += u64::from(entry.depth < MAX_DEPTH);
            return Ok(Line::without_moves(value));
        }
        let mut moves = self.searcher.moves(ply)?;
        if moves.is_empty() {
            // A position without moves to search is not the end of the game, so it proves no draw.
            self.horizons += 1;
            return Ok(Line::without_moves(0.0));
        }
        self.ordering.sort(&mut moves, self.searcher.boards.as_ref(), side, ply, known.map(|entry| entry.best));
        let horizons = self.horizons;
        let mut best = Line::without_moves(f64::NEG_INFINITY);
        for id in moves {
            let line = self.try_move(side, id, ply, depth, Window { alpha: window.alpha.max(best.value), ..window })?;
            if line.value > best.value {
                best = line;
            }
            if best.value >= window.beta || self.stopped {
                self.ordering.note_cut_off(side, id, ply, depth);
                break;
            }
        }
        let depth = if self.horizons == horizons { MAX_DEPTH } else { depth };
        self.table.insert(key, &best, ply, depth, window);
        Ok(best)
    }
}

/// Moves the opponent's winning reply to the front of the queue, since playing that move first often prevents the win.
fn try_reply_next(waiting: &mut VecDeque<Line>, refuted: &Line) {
    let index = waiting.iter().position(|line| Some(line.first_move()) == refuted.reply());
    if let Some(line) = index.and_then(|index| waiting.remove(index)) {
        waiting.push_front(line);
    }
}

/// Orders the lines of a round. The last round's best move was searched first, so a move that beat it is also better
/// than the moves that the round did not reach. Moves that lose come last.
fn ranked(mut searched: Vec<Line>, unreached: VecDeque<Line>) -> Vec<Line> {
    let best_first = |one: &Line, other: &Line| other.value.total_cmp(&one.value);
    searched.sort_by(best_first);
    let (mut losing, mut lines): (Vec<Line>, Vec<Line>) = searched.into_iter().chain(unreached).partition(Line::loses);
    losing.sort_by(best_first);
    lines.append(&mut losing);
    lines
}
