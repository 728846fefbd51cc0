//! Draws the findings from a Monte Carlo search.

use std::cmp::Ordering;

use super::setup::Mcts;
use super::tree::{Edge, Node, Proof, ROOT};
use crate::game::{MoveId, Standing};
use crate::search::findings::{Findings, Rating, Worth};
use crate::search::searcher::Searcher;

/// A move with fewer trials than this gets no number, unless it is the best.
const FEWEST_TRIALS_TO_RATE: u32 = 10;
/// With this many trials, a move's number is rounded to fives in place of tens.
const TRIALS_FOR_FIVES: u32 = 400;
/// Only a proof may claim more.
const HIGHEST_ESTIMATE: f64 = 90.0;

impl Mcts<'_> {
    /// Ends the search, and leaves its tree with the searcher.
    pub fn conclude(self, searcher: &mut Searcher) -> Findings {
        let findings = self.findings(searcher);
        searcher.tree = self.tree;
        findings
    }

    pub fn findings(&self, searcher: &Searcher) -> Findings {
        let root = &self.tree.nodes[ROOT];
        let ending = self.best_ending.as_ref();
        let ending = ending.filter(|ending| searcher.model.is_certain() && (ending.won || ending.value.is_some()));
        let mut edges: Vec<&Edge> = root.edges.iter().collect();
        edges.sort_by(|one, other| self.compare(searcher, root, other, one));
        if let Some(ending) = ending {
            edges.sort_by_key(|edge| edge.id != ending.line[0]);
        }
        let best_value = self.value(searcher, root, edges[0]);
        let is_won = root.proof().is_some_and(|proof| proof.ending == Standing::Won(root.side));
        let mut ratings = Vec::new();
        for (rank, edge) in edges.iter().enumerate() {
            // The search stops at its first win, so another move that looked good may win as well.
            let may_win_too = is_won && self.value(searcher, root, edge) > 0.5;
            let is_known = rank == 0 || (edge.trials.count >= FEWEST_TRIALS_TO_RATE && !may_win_too);
            let unproved = |worth| Rating { id: edge.id, worth, is_proved: false };
            ratings.push(match edge.proof {
                _ if rank == 0 && ending.is_some_and(|ending| ending.won) => unproved(Worth::Win),
                Some(proof) => self.rate_by_proof(searcher, edge, proof),
                // A move with fewer trials may look better than the best, but only by luck.
                None => {
                    let value = shown_value(searcher, edge, self.value(searcher, root, edge).min(best_value));
                    unproved(if is_known { Worth::Estimate(value) } else { Worth::Guess(value) })
                }
            });
        }
        let line = ending.map_or_else(|| self.line_from(edges[0]), |ending| ending.line.clone());
        Findings { final_value: ending.and_then(|ending| ending.value), ..Findings::of_ratings(ratings, line) }
    }

    /// Orders two moves. Proved wins are best and proved losses worst, and between them the trials decide.
    fn compare(&self, searcher: &Searcher, root: &Node, one: &Edge, other: &Edge) -> Ordering {
        let share = |edge: &Edge| edge.proof.map_or(0.5, |proof| proof.ending.share_of(root.side));
        let by_length = match (one.proof, other.proof) {
            (Some(one), Some(other)) if one.ending != Standing::Draw => root.compare(one, other),
            _ => Ordering::Equal,
        };
        let by_trials = one.trials.count.cmp(&other.trials.count);
        let by_value = self.value(searcher, root, one).total_cmp(&self.value(searcher, root, other));
        share(one).total_cmp(&share(other)).then(by_length).then(by_trials).then(by_value)
    }

    fn rate_by_proof(&self, searcher: &Searcher, edge: &Edge, proof: Proof) -> Rating {
        let root = &self.tree.nodes[ROOT];
        let is_certain = searcher.model.is_certain();
        let saw_everything = is_certain && !searcher.model.has_pruned() && searcher.sides == 2;
        let (worth, is_proved) = match proof.ending {
            Standing::Won(winner) if winner == root.side => {
                (Worth::Win, saw_everything || (is_certain && proof.length == 1))
            }
            Standing::Won(_) => (Worth::Loss, saw_everything),
            // A draw is called proved only when the whole position is solved.
            _ => (Worth::Estimate(0.0), saw_everything && root.proof().is_some()),
        };
        Rating { id: edge.id, worth, is_proved }
    }

    /// A move, and after it the rest of its proof if it has one.
    fn line_from<'a>(&'a self, first: &'a Edge) -> Vec<MoveId> {
        let next = |edge: &&'a Edge| {
            let child = &self.tree.nodes[edge.child?];
            let proof = child.proof().filter(|proof| edge.proof.is_some_and(|own| proof.length < own.length))?;
            child.edges.iter().find(|edge| edge.proof == Some(proof))
        };
        std::iter::successors(Some(first), next).map(|edge| edge.id).collect()
    }
}

/// A move's value as a hint shows it: from -100 to 100, and no more exactly than its trials can tell.
fn shown_value(searcher: &Searcher, edge: &Edge, value: f64) -> f64 {
    if searcher.is_for_points() && searcher.network.is_some() {
        return value.round();
    }
    let step = if edge.trials.count >= TRIALS_FOR_FIVES { 5.0 } else { 10.0 };
    let rounded = ((200.0 * value - 100.0) / step).round() * step;
    // Adding zero turns -0 into 0.
    rounded.clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE) + 0.0
}
