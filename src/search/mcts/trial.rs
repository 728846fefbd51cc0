//! Runs the trials: each is judged where it leaves the tree, and its result is passed back up.

use super::descent::{Leaf, Visit};
use super::ending::Ending;
use super::playout::{Start, Step};
use super::setup::Mcts;
use super::states::SCRATCH;
use super::tree::{NodeId, Proof, ROOT};
use crate::error::Result;
use crate::game::{MOST_SIDES, MoveId, Slot, Standing};
use crate::search::math::portable::logistic;
use crate::search::searcher::Searcher;

/// More trials than this could overflow the counts.
const MOST_TRIALS: u32 = 20_000_000;

/// How a trial went for each side.
type Results = [f64; MOST_SIDES];

impl Mcts<'_> {
    /// Runs trials until the searcher's allowance is used up or the result is proved.
    pub fn run(&mut self, searcher: &mut Searcher) -> Result<()> {
        while self.tree.nodes[ROOT].proof().is_none() {
            self.run_trial(searcher)?;
            if searcher.must_stop() || self.tree.nodes[ROOT].visits >= MOST_TRIALS {
                break;
            }
        }
        Ok(())
    }

    fn run_trial(&mut self, searcher: &mut Searcher) -> Result<()> {
        let mut path = Vec::new();
        let leaf = self.descend(searcher, &mut path)?;
        let step_of = |visit: &Visit| {
            let node = &self.tree.nodes[visit.node];
            Step { side: node.side, chosen: node.edges[visit.edge].id }
        };
        let mut steps: Vec<Step> = path.iter().map(step_of).collect();
        let results = match leaf {
            Leaf::Proved(ending) => {
                // No move is played in such a trial, but it must count, so that the search comes to an end.
                searcher.nodes += 1;
                shares_of(ending)
            }
            Leaf::Ended { slot, standing } => self.judge_ending(searcher, slot, standing, &steps)?,
            Leaf::Open { node, .. } if self.lookahead.is_some() => self.forecast(node, searcher.sides),
            Leaf::Open { node, slot, moves } => {
                let start = Start { slot, side: self.tree.nodes[node].side, moves };
                let standing = self.playouts.run(searcher, start, &mut steps, self.evidence.as_mut())?;
                if let Some(evidence) = &mut self.evidence {
                    evidence.note_ending(standing);
                }
                let results = self.judge_ending(searcher, SCRATCH, standing, &steps)?;
                self.share_results_from(node, path.len(), &steps, &results);
                results
            }
        };
        self.results.add(results[self.tree.nodes[ROOT].side]);
        self.back_up(searcher, &path, &results);
        if self.lookahead.is_none() {
            for (depth, visit) in path.iter().enumerate() {
                self.share_results_from(visit.node, depth, &steps, &results);
            }
        }
        Ok(())
    }

    /// The results that a node's best forecast stands for.
    fn forecast(&self, node: NodeId, sides: usize) -> Results {
        let node = &self.tree.nodes[node];
        let value = node.edges.iter().map(|edge| edge.forecast).fold(f64::MIN, f64::max);
        let mut results = [(1.0 - value) / (sides.max(2) - 1) as f64; MOST_SIDES];
        results[node.side] = value;
        results
    }

    /// The results of a trial that has stopped in `slot`, whether or not the game is over there.
    fn judge_ending(
        &mut self,
        searcher: &mut Searcher,
        slot: Slot,
        standing: Standing,
        steps: &[Step],
    ) -> Result<Results> {
        let mut results = shares_of(standing);
        if self.lookahead.is_some() {
            if searcher.is_for_points() {
                results[0] = searcher.model.evaluate(slot, 0)?.unwrap_or_default();
            }
            return Ok(results);
        }
        let mut score = None;
        for (side, result) in results.iter_mut().enumerate().take(searcher.sides) {
            score = searcher.model.evaluate(slot, side)?;
            if let Some(score) = score {
                // The outcome and the evaluation count half each.
                self.evaluations[side].add(score);
                *result = (*result + logistic(self.evaluations[side].standard_score(score))) / 2.0;
            } else if searcher.sides == 1 {
                // A quicker win counts as better.
                *result *= 0.5 + 0.5 / steps.len() as f64;
            }
        }
        if searcher.sides == 1 && !matches!(standing, Standing::ToMove(_)) {
            let ending = Ending::new(standing, score, steps);
            if self.best_ending.as_ref().is_none_or(|best| ending.is_better_than(best)) {
                self.best_ending = Some(ending);
            }
        }
        self.playouts.learn(steps, standing, &results[..searcher.sides]);
        Ok(results)
    }

    /// Adds a trial's results to the edges that it went along, and passes proofs and forecasts up.
    fn back_up(&mut self, searcher: &Searcher, path: &[Visit], results: &Results) {
        for visit in path.iter().rev() {
            let side = self.tree.nodes[visit.node].side;
            let child = self.tree.nodes[visit.node].edges[visit.edge].child;
            let proof = child.filter(|_| searcher.sides == 2).and_then(|child| self.tree.nodes[child].proof());
            let forecast =
                child.filter(|_| self.lookahead.is_some()).map(|child| self.forecast(child, searcher.sides)[side]);
            let node = &mut self.tree.nodes[visit.node];
            node.visits += 1;
            let edge = &mut node.edges[visit.edge];
            edge.trials.add(results[side]);
            if let Some(proof) = proof {
                edge.proof = Some(Proof { length: proof.length + 1, ..proof });
            }
            edge.forecast = match (edge.proof, forecast) {
                (Some(proof), _) => proof.ending.share_of(side),
                (None, Some(forecast)) => forecast,
                // After a move with chance, the forecast is the mean of its outcomes.
                (None, None) => edge.forecast + (results[side] - edge.forecast) / f64::from(edge.trials.count + 1),
            };
        }
    }

    /// Credits a node's moves that its side played at any time from `depth` on, as if each had been played first.
    fn share_results_from(&mut self, node: NodeId, depth: usize, steps: &[Step], results: &Results) {
        let node = &mut self.tree.nodes[node];
        let mut played: Vec<MoveId> =
            steps[depth..].iter().filter(|step| step.side == node.side).map(|step| step.chosen).collect();
        played.sort_unstable();
        for edge in node.edges.iter_mut().filter(|edge| played.binary_search(&edge.id).is_ok()) {
            edge.shared.add(results[node.side]);
        }
    }
}

fn shares_of(standing: Standing) -> Results {
    std::array::from_fn(|side| standing.share_of(side))
}
