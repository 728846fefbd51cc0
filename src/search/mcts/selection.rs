//! Chooses the move that a trial takes at a node.

use super::setup::Mcts;
use super::tree::{Edge, Node, NodeId};
use crate::game::Standing;
use crate::search::math::portable::ln;
use crate::search::searcher::Searcher;

/// The weights of a move's bonus for having had few trials, in a search by a network. In a game for points it counts in
/// deviations of the trials' results.
const EXPLORATION_BY_NETWORK: f64 = 0.05;
const EXPLORATION_FOR_POINTS: f64 = 1.5;
/// The weight of the bonus for a move that the network liked at first sight (PUCT).
const TRUST_IN_PRIORS: f64 = 0.4;
/// The share of a move's value that is its forecast by minimax. The rest is the mean of its trials.
const SHARE_OF_MINIMAX: f64 = 0.2;

/// How a search by playouts weighs what it knows of a move.
struct Weights {
    /// The weight of a move's bonus for having had few trials.
    exploration: f64,
    /// A move's results anywhere in the game count as this many of its shared results at one node.
    all_results: f64,
    /// A move's shared results at a node count as this many of its own trials.
    shared_results: f64,
}

/// Between two sides with no chance, a good move tends to stay good, so its results elsewhere tell much.
const IN_A_DUEL: Weights = Weights { exploration: 0.15, all_results: 40.0, shared_results: 60.0 };
/// In other games a move's worth turns on the roll or the deal, so it has to be tried where it stands.
const IN_OTHER_GAMES: Weights = Weights { exploration: 0.6, all_results: 3.0, shared_results: 5.0 };

fn weights_for(searcher: &Searcher) -> Weights {
    if searcher.sides == 2 && searcher.model.is_certain() { IN_A_DUEL } else { IN_OTHER_GAMES }
}

impl Mcts<'_> {
    /// The index of the most promising of these edges.
    pub(super) fn select(&self, searcher: &Searcher, node: NodeId, edges: impl Iterator<Item = usize>) -> usize {
        let node = &self.tree.nodes[node];
        let exploration = match &self.lookahead {
            None => weights_for(searcher).exploration,
            Some(_) if searcher.is_for_points() => EXPLORATION_FOR_POINTS * self.results.deviation(),
            Some(_) => EXPLORATION_BY_NETWORK,
        };
        let for_few_trials = exploration * ln(node.visits + 1).sqrt();
        let for_prior = TRUST_IN_PRIORS * f64::from(node.visits + 1).sqrt();
        let mut best = 0;
        let mut highest = None;
        for index in edges {
            let edge = &node.edges[index];
            let trials = f64::from(edge.trials.count + 1);
            let promise = match edge.proof.map(|proof| proof.ending) {
                Some(Standing::Won(winner)) if winner == node.side => return index,
                Some(Standing::Won(_)) => f64::MIN,
                Some(ending) => ending.share_of(node.side),
                None => {
                    self.value(searcher, node, edge) + for_few_trials / trials.sqrt() + for_prior * edge.prior / trials
                }
            };
            if highest.is_none_or(|highest| promise > highest) {
                best = index;
                highest = Some(promise);
            }
        }
        best
    }

    /// The best guess at what a move brings its side.
    pub(super) fn value(&self, searcher: &Searcher, node: &Node, edge: &Edge) -> f64 {
        if self.lookahead.is_some() {
            let mean = edge.trials.mean_with(edge.forecast, 1.0);
            return mean + SHARE_OF_MINIMAX * (edge.forecast - mean);
        }
        let weights = weights_for(searcher);
        let shared = edge.shared.mean_with(self.playouts.mean(node.side, edge.id), weights.all_results);
        edge.trials.mean_with(shared, weights.shared_results)
    }
}
