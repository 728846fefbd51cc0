//! What a Monte Carlo search works with, and how its nodes begin.

use super::ending::Ending;
use super::playout::Playouts;
use super::states::{ROOT_SLOT, SCRATCH, States};
use super::tree::{Edge, Node, Proof, ROOT, Tree};
use crate::error::Result;
use crate::game::{MOST_SIDES, MoveId, Slot};
use crate::search::learning::{Lookahead, Network};
use crate::search::material::Evidence;
use crate::search::math::portable::exp;
use crate::search::math::spread::Spread;
use crate::search::searcher::Searcher;

/// A move whose forecast is this much below the best gets 1/e of the best move's prior.
const PRIOR_TEMPERATURE: f64 = 0.15;

/// One search. It can be run several times, and goes on where it stopped.
pub struct Mcts<'a> {
    pub(super) tree: Tree,
    pub(super) states: States,
    /// Judges new positions in place of playouts.
    pub(super) lookahead: Option<Lookahead<'a>>,
    pub(super) playouts: Playouts,
    /// For each side, the script's evaluations at the ends of trials.
    pub(super) evaluations: [Spread; MOST_SIDES],
    /// The results of the trials for the side at the root.
    pub(super) results: Spread,
    pub(super) best_ending: Option<Ending>,
    /// If this is set, it is told how the counts of pieces went in each playout.
    pub evidence: Option<Evidence>,
}

impl<'a> Mcts<'a> {
    /// Begins a search, and keeps whatever the searcher's last tree knows of the position.
    pub fn new(searcher: &mut Searcher, network: Option<&'a Network>) -> Result<Self> {
        let side = searcher.start(ROOT_SLOT)?;
        let moves = searcher.first_moves()?;
        let key = if searcher.has_secrets { 0 } else { searcher.model.key(ROOT_SLOT)? };
        let mut search = Self {
            tree: std::mem::take(&mut searcher.tree).below(key),
            states: States::new(searcher.most_slots()?),
            lookahead: network.map(Lookahead::new),
            playouts: Playouts::default(),
            evaluations: Default::default(),
            results: Spread::default(),
            best_ending: None,
            evidence: None,
        };
        if !search.tree.nodes.get(ROOT).is_some_and(|root| root.has_moves(&moves)) {
            let edges = search.new_edges(searcher, ROOT_SLOT, &moves)?;
            search.tree = Tree::default();
            search.tree.add(Node { key, side, edges, visits: 0 });
        }
        Ok(search)
    }

    /// The edges for the moves of the state in `slot`.
    pub(super) fn new_edges(&mut self, searcher: &mut Searcher, slot: Slot, moves: &[MoveId]) -> Result<Vec<Edge>> {
        let mut edges: Vec<Edge> = moves.iter().map(|&id| Edge { id, ..Edge::default() }).collect();
        let Some(lookahead) = &mut self.lookahead else {
            // Ties go to the first edge, so the order must be fair.
            searcher.random.shuffle(&mut edges);
            return Ok(edges);
        };
        let forecasts = lookahead.rate(searcher, slot, moves, SCRATCH)?;
        let best = forecasts.iter().map(|forecast| forecast.value).fold(f64::MIN, f64::max);
        let odds: Vec<f64> = forecasts.iter().map(|it| exp((it.value - best) / PRIOR_TEMPERATURE)).collect();
        let all_odds: f64 = odds.iter().sum();
        let can_prove = searcher.sides > 1 && searcher.model.is_certain();
        for ((edge, forecast), odds) in edges.iter_mut().zip(forecasts).zip(odds) {
            edge.forecast = forecast.value;
            edge.prior = if searcher.is_for_points() { 0.0 } else { odds / all_odds };
            edge.proof = forecast.ending.filter(|_| can_prove).map(|ending| Proof { ending, length: 1 });
        }
        Ok(edges)
    }
}
