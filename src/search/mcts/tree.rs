//! The tree of a Monte Carlo search: positions, their moves, and how the trials through each move went.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use crate::game::{MoveId, Standing};

/// The most moves in a tree. Each takes about 100 bytes.
const MOST_EDGES: usize = 1 << 20;

/// The index of a node. The root is 0.
pub type NodeId = usize;
pub const ROOT: NodeId = 0;

/// A sum of results.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: u32,
    pub total: f64,
}

impl Tally {
    pub fn add(&mut self, result: f64) {
        self.count += 1;
        self.total += result;
    }

    /// The mean, as if `weight` more results of `prior` had been added.
    pub fn mean_with(self, prior: f64, weight: f64) -> f64 {
        (self.total + prior * weight) / (f64::from(self.count) + weight)
    }
}

/// A result that holds against any play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proof {
    pub ending: Standing,
    /// The number of moves until the game ends.
    pub length: u32,
}

/// One move of a position. Results are for the side that makes the move.
#[derive(Clone, Default)]
pub struct Edge {
    pub id: MoveId,
    /// The trials that played this move here.
    pub trials: Tally,
    /// The trials through this position in which the side played this move at any time (RAVE).
    pub shared: Tally,
    /// A network's value of the move, backed up by minimax.
    pub forecast: f64,
    /// The share of the trials that the move deserves by its first forecast.
    pub prior: f64,
    /// The position after the move. It stays `None` if that depends on chance.
    pub child: Option<NodeId>,
    pub proof: Option<Proof>,
}

/// A position.
pub struct Node {
    pub key: u64,
    pub side: usize,
    pub edges: Vec<Edge>,
    pub visits: u32,
}

impl Node {
    pub fn has_moves(&self, moves: &[MoveId]) -> bool {
        let own: HashSet<MoveId> = self.edges.iter().map(|edge| edge.id).collect();
        own == moves.iter().copied().collect()
    }

    /// The proved result of this position, if one move wins or all moves are proved.
    pub fn proof(&self) -> Option<Proof> {
        let best = self.edges.iter().filter_map(|edge| edge.proof).max_by(|one, other| self.compare(*one, *other))?;
        let is_won = best.ending == Standing::Won(self.side);
        (is_won || self.edges.iter().all(|edge| edge.proof.is_some())).then_some(best)
    }

    /// Orders proofs as the side to move likes them: a quick win is best, and a quick loss is worst.
    pub fn compare(&self, one: Proof, other: Proof) -> Ordering {
        let share = one.ending.share_of(self.side);
        let longer = one.length.cmp(&other.length);
        share.total_cmp(&other.ending.share_of(self.side)).then(if share > 0.5 { longer.reverse() } else { longer })
    }
}

/// The positions of a search. A position that several lines lead to has one node.
#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    by_key: HashMap<u64, NodeId>,
    edge_count: usize,
}

impl Tree {
    pub fn find(&self, key: u64) -> Option<NodeId> {
        self.by_key.get(&key).copied()
    }

    fn is_full(&self) -> bool {
        self.edge_count >= MOST_EDGES
    }

    /// Adds a node. If the tree is full, the node is temporary: `find` does not know it, and the next one replaces it.
    pub fn add(&mut self, node: Node) -> NodeId {
        if self.is_full() {
            self.nodes.truncate(self.by_key.len());
        } else {
            self.edge_count += node.edges.len() + 1;
            self.by_key.insert(node.key, self.nodes.len());
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn highest_move(&self) -> MoveId {
        self.nodes.iter().flat_map(|node| &node.edges).map(|edge| edge.id).max().unwrap_or(0)
    }

    pub fn add_edge(&mut self, node: NodeId, edge: Edge) {
        self.edge_count += 1;
        self.nodes[node].edges.push(edge);
    }

    /// The part of the tree that a position leads to, with that position as its root. The result is empty if the tree
    /// does not have the position.
    pub fn below(self, key: u64) -> Self {
        let mut kept = Self::default();
        let Some(root) = self.find(key) else { return kept };
        let keys: Vec<u64> = self.nodes.iter().map(|node| node.key).collect();
        let mut old: Vec<Option<Node>> = self.nodes.into_iter().map(Some).collect();
        let mut waiting = vec![root];
        while let Some(next) = waiting.pop() {
            if let Some(node) = old[next].take() {
                waiting.extend(node.edges.iter().filter_map(|edge| edge.child));
                kept.add(node);
            }
        }
        for edge in kept.nodes.iter_mut().flat_map(|node| &mut node.edges) {
            edge.child = edge.child.and_then(|child| kept.by_key.get(&keys[child]).copied());
        }
        kept
    }
}
