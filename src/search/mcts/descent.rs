//! The first half of a trial: the way down the tree to a position that has to be judged.

use std::collections::HashSet;

use super::setup::Mcts;
use super::states::ROOT_SLOT;
use super::tree::{Node, NodeId, Proof, ROOT};
use crate::error::Result;
use crate::game::{MoveId, Slot, Standing};
use crate::search::searcher::Searcher;

/// A node on a trial's way, and the index of the edge that was taken there.
#[derive(Clone, Copy)]
pub struct Visit {
    pub node: NodeId,
    pub edge: usize,
}

/// Where the way down has ended.
pub enum Leaf {
    /// The result of the last move is known already.
    Proved(Standing),
    /// The game is over, or has no move left. The state is in `slot`.
    Ended { slot: Slot, standing: Standing },
    /// The game goes on from this node. Its state is in `slot`.
    Open { node: NodeId, slot: Slot, moves: Vec<MoveId> },
}

impl Mcts<'_> {
    pub(super) fn descend(&mut self, searcher: &mut Searcher, path: &mut Vec<Visit>) -> Result<Leaf> {
        if searcher.has_secrets {
            self.descend_by_guess(searcher, path)
        } else {
            self.descend_in_the_open(searcher, path)
        }
    }

    /// Follows known edges without playing them. A move that draws random numbers is played each time, and each of its
    /// outcomes has a node of its own.
    fn descend_in_the_open(&mut self, searcher: &mut Searcher, path: &mut Vec<Visit>) -> Result<Leaf> {
        let mut node = ROOT;
        loop {
            let visit = Visit { node, edge: self.select(searcher, node, 0..self.tree.nodes[node].edges.len()) };
            path.push(visit);
            let is_on_path = |node: NodeId| path.iter().any(|visit| visit.node == node);
            let edge = &self.tree.nodes[node].edges[visit.edge];
            let chosen = edge.id;
            if let Some(proof) = edge.proof {
                return Ok(Leaf::Proved(proof.ending));
            }
            if let Some(child) = edge.child.filter(|&child| !is_on_path(child)) {
                node = child;
                continue;
            }

            let from = self.load(searcher, path)?;
            let slot = self.states.free_slot();
            let draws = searcher.model.draws();
            let standing = searcher.play(from, chosen, slot)?;
            let is_sure = searcher.model.draws() == draws;
            let Standing::ToMove(side) = standing else {
                if is_sure && searcher.sides > 1 {
                    self.tree.nodes[node].edges[visit.edge].proof = Some(Proof { ending: standing, length: 1 });
                }
                return Ok(Leaf::Ended { slot, standing });
            };

            let key = searcher.model.key(slot)?;
            // A line that goes round in a circle ends where it meets itself.
            let Some(child) = self.tree.find(key).filter(|&child| !is_on_path(child)) else {
                let leaf = self.open(searcher, slot, side, key)?;
                self.link(visit, key, slot, is_sure);
                return Ok(leaf);
            };
            self.link(visit, key, slot, is_sure);
            node = child;
        }
    }

    /// The leaf for the state in `slot`, which gets a node unless it has one.
    fn open(&mut self, searcher: &mut Searcher, slot: Slot, side: usize, key: u64) -> Result<Leaf> {
        let moves = searcher.moves(slot)?;
        if moves.is_empty() {
            return Ok(Leaf::Ended { slot, standing: Standing::ToMove(side) });
        }
        if let Some(node) = self.tree.find(key) {
            return Ok(Leaf::Open { node, slot, moves });
        }
        let edges = self.new_edges(searcher, slot, &moves)?;
        Ok(Leaf::Open { node: self.tree.add(Node { key, side, edges, visits: 0 }), slot, moves })
    }

    /// Notes that the move of `visit` has led to the state in `slot`, and whether it always will.
    fn link(&mut self, visit: Visit, key: u64, slot: Slot, is_sure: bool) {
        let Some(child) = self.tree.find(key) else { return };
        self.states.assign(child, slot);
        self.tree.nodes[visit.node].edges[visit.edge].child = is_sure.then_some(child);
    }

    /// Brings the last node of the path into a slot, by playing on from the nearest node that still has one.
    fn load(&mut self, searcher: &mut Searcher, path: &[Visit]) -> Result<Slot> {
        let loaded = |depth: usize| Some((depth, self.states.slot_of(path[depth].node)?));
        let (depth, mut slot) = (0..path.len()).rev().find_map(loaded).unwrap_or((0, ROOT_SLOT));
        for (visit, next) in path[depth..].iter().zip(&path[depth + 1..]) {
            let to = self.states.free_slot();
            searcher.play(slot, self.tree.nodes[visit.node].edges[visit.edge].id, to)?;
            self.states.assign(next.node, to);
            slot = to;
        }
        Ok(slot)
    }

    /// Plays down from a fresh guess at what is hidden. A node stands for all states that the same moves lead to, and
    /// only the moves that are legal in this guess can be chosen.
    fn descend_by_guess(&mut self, searcher: &mut Searcher, path: &mut Vec<Visit>) -> Result<Leaf> {
        let slot = self.states.free_slot();
        searcher.start(slot)?;
        let mut moves = searcher.first_moves_in(slot)?;
        let mut node = ROOT;
        loop {
            let legal = self.edges_for(searcher, node, slot, &moves)?;
            let edge = self.select(searcher, node, legal.into_iter());
            path.push(Visit { node, edge });
            let chosen = self.tree.nodes[node].edges[edge].id;
            let standing = searcher.play(slot, chosen, slot)?;
            let Standing::ToMove(side) = standing else { return Ok(Leaf::Ended { slot, standing }) };
            let key = key_of_line(node, edge, side);
            let Some(child) = self.tree.find(key) else { return self.open(searcher, slot, side, key) };
            moves = searcher.moves(slot)?;
            if moves.is_empty() {
                return Ok(Leaf::Ended { slot, standing });
            }
            node = child;
        }
    }

    /// The indexes of a node's edges for these moves. A move that the node has not had before gets a new edge.
    fn edges_for(&mut self, searcher: &mut Searcher, node: NodeId, slot: Slot, moves: &[MoveId]) -> Result<Vec<usize>> {
        // Each move that has an edge is taken out of this set, which leaves the moves that need one.
        let mut is_missing: HashSet<MoveId> = moves.iter().copied().collect();
        let edges = &self.tree.nodes[node].edges;
        let mut indexes: Vec<usize> = (0..edges.len()).filter(|&index| is_missing.remove(&edges[index].id)).collect();
        let missing: Vec<MoveId> = moves.iter().copied().filter(|id| is_missing.remove(id)).collect();
        for edge in self.new_edges(searcher, slot, &missing)? {
            indexes.push(self.tree.nodes[node].edges.len());
            self.tree.add_edge(node, edge);
        }
        Ok(indexes)
    }
}

/// The key of the node that an edge leads to when `side` moves next. It is never 0, which is the root's.
fn key_of_line(parent: NodeId, edge: usize, side: usize) -> u64 {
    (parent as u64 + 1) << 36 | (edge as u64) << 4 | side as u64
}
