//! One run of the beam search. Positions compete only within a layer, where all positions have the same number of
//! blocks left.
//!
//! A run that saves a colour for one large group has two layers for each number of blocks: a layer for positions that
//! still hold that colour, and a layer for positions that have removed it. No evaluator compares the two kinds fairly.

use super::board::{Board, group_at};
use super::evaluator::{Evaluator, TriedMove};
use super::features::{ColorRoles, State};
use super::hash::mix;
use super::layer::{Candidate, Layer, Scratch, Step, decode_layer, layer_index, select_diverse};
use super::mask::Mask;
use super::problem::{Counts, Problem};
use super::rules::MAX_COLORS;
use super::run::{Game, Move, Outcome, Run};
use super::width::WidthControl;
use crate::engines::work_budget::WorkBudget;

const BLOCKS_PER_GROUP: f64 = 6.0;

#[derive(Clone, Copy)]
struct Node<M> {
    board: Board<M>,
    value: i64,
    rating: f32,
    step: Step,
}

pub struct Beam<'a, M, G> {
    problem: &'a Problem<'a>,
    saved: Option<usize>,
    evaluator: G,
    /// The relative width of each layer. This field and the next three are indexed by `layer_index`.
    widths: Vec<f32>,
    layers: Vec<Layer>,
    nodes: Vec<Vec<Node<M>>>,
    steps: Vec<Vec<Step>>,
    scratch: Scratch,
    /// The current width of the beam. Below 1, only some of a position's moves are tried.
    width: f64,
    to_beat: i64,
    /// The layer and node where the best game ends.
    best: Option<(usize, usize)>,
    exhaustive: bool,
}

impl<'a, M: Mask, G: Evaluator<M>> Beam<'a, M, G> {
    pub fn run(run: &Run<'a>, evaluator: G, budget: &mut WorkBudget) -> Outcome {
        let count = layer_index(run.problem.blocks(), true) + 1;
        let mut beam = Self {
            problem: run.problem,
            saved: run.plan.saved,
            evaluator,
            widths: (0..count).map(|layer| run.plan.width(run.problem, layer)).collect(),
            layers: vec![Layer::EMPTY; count],
            nodes: vec![Vec::new(); count],
            steps: vec![Vec::new(); count],
            scratch: Scratch::default(),
            width: 1.0,
            to_beat: run.to_beat,
            best: None,
            exhaustive: true,
        };
        let finished = beam.sweep(run, budget).is_some();
        Outcome { best: beam.best_game(), exhaustive: finished && beam.exhaustive }
    }

    /// Expands the layers from the fullest board down. Returns `None` if the budget stops it.
    fn sweep(&mut self, run: &Run, budget: &mut WorkBudget) -> Option<()> {
        let top = layer_index(self.problem.blocks(), self.saved.is_some());
        let mut predicted_work: f64 = (0..=top).map(|layer| self.predicted_work(layer)).sum();
        let mut control = WidthControl::new(budget, run.work);
        // The layers whose nodes are still in memory, each with the lowest layer that has a candidate from it.
        let mut held: Vec<(usize, usize)> = Vec::new();
        for layer in (0..=top).rev() {
            if layer == top || !self.layers[layer].is_empty() {
                self.width = control.width(budget, predicted_work).min(run.width);
                if self.width > 4.0 {
                    self.width = self.width.min(self.width_within(run.bytes, layer).max(4.0));
                }
                let nodes = if layer == top { vec![self.root()] } else { self.choose(layer, budget)? };
                control.layer_done(nodes.len() as f64 * self.width.min(1.0) * Self::node_work(layer));
                self.steps[layer] = nodes.iter().map(|node| node.step).collect();
                held.push((layer, self.expand(layer, &nodes, budget)?));
                self.nodes[layer] = nodes;
                held.extract_if(.., |&mut (_, last)| last >= layer).for_each(|(done, _)| self.nodes[done] = Vec::new());
            }
            predicted_work -= self.predicted_work(layer);
        }
        Some(())
    }

    /// The predicted work for each position that a layer keeps.
    fn node_work(layer: usize) -> f64 {
        M::COST as f64 * ((layer / 2) as f64 / BLOCKS_PER_GROUP + G::WORK_PER_NODE)
    }

    /// The predicted work of a layer at a width of 1.
    fn predicted_work(&self, layer: usize) -> f64 {
        let (blocks, saving) = decode_layer(layer);
        let in_use = match self.saved.map(|color| self.problem.counts[color]) {
            Some(saved) if saving => blocks >= saved / 2,
            Some(saved) => blocks <= 2 * saved,
            None => !saving,
        };
        if in_use { Self::node_work(layer) * f64::from(self.widths[layer]) } else { 0.0 }
    }

    /// The greatest width whose next layer is sure to fit in memory.
    fn width_within(&self, bytes: usize, layer: usize) -> f64 {
        let used: usize = (0..self.layers.len())
            .map(|at| self.layers[at].bytes() + size_of_val(&self.nodes[at][..]) + size_of_val(&self.steps[at][..]))
            .sum();
        let each = (2 * G::CANDIDATES_PER_NODE as usize) * size_of::<Node<M>>() + layer / 2 * size_of::<Candidate>();
        (bytes.saturating_sub(used) / each) as f64 / f64::from(self.widths[layer])
    }

    /// How many positions a layer keeps, and from how many candidates it picks them.
    #[inline(always)]
    fn quota(&self, layer: usize) -> (usize, usize) {
        let kept = self.width * f64::from(self.widths[layer]);
        ((kept as u32).max(1) as usize, ((kept * G::CANDIDATES_PER_NODE) as u32).max(1) as usize)
    }

    fn root(&mut self) -> Node<M> {
        let board = Board::new(self.problem.rules, self.problem.cells);
        let counts = &self.problem.counts;
        let rating = self.evaluator.root(&self.state(&board, counts, 0, true));
        Node { board, value: 0, rating, step: Step { node: u32::MAX, layer: 0, place: (0, 0) } }
    }

    #[inline(always)]
    fn counts(&self, board: &Board<M>) -> Counts {
        let mut counts = [0; MAX_COLORS];
        for (color, count) in counts.iter_mut().enumerate().take(self.problem.colors) {
            *count = board.of_color(color).count() as usize;
        }
        counts
    }

    #[inline(always)]
    fn state<'b>(&self, board: &'b Board<M>, counts: &'b Counts, value: i64, saving: bool) -> State<'b, M> {
        let roles = ColorRoles::new(self.problem, self.saved.filter(|_| saving), counts);
        State { board, counts, totals: self.problem.totals(counts), value, roles }
    }

    /// Builds the boards of a layer's best candidates, and keeps the boards that the full evaluation rates highest.
    fn choose(&mut self, layer: usize, budget: &mut WorkBudget) -> Option<Vec<Node<M>>> {
        let problem = self.problem;
        let (kept, pool) = self.quota(layer);
        let candidates = self.layers[layer].take(pool, &mut self.scratch);
        let crowded = candidates.len() > kept;
        self.exhaustive &= !crowded && self.layers[layer].dropped_none();
        let mut nodes = Vec::with_capacity(candidates.len());
        let mut strips = Vec::new();
        M::accelerated(
            #[inline(always)]
            || {
                for Candidate { value, quick_eval, step, .. } in candidates {
                    let parent = &self.nodes[usize::from(step.layer)][step.node as usize];
                    let board = parent.board.play(step.place, problem.rules.diagonal_joins);
                    let mut rating = 0.0;
                    if crowded || G::ALWAYS_FULL_EVAL {
                        let counts = self.counts(&board);
                        let state = self.state(&board, &counts, value, decode_layer(layer).1);
                        rating = self.evaluator.full_eval(layer, &state, quick_eval, parent.rating);
                        strips.push(board.strips());
                    }
                    nodes.push(Node { board, value, rating, step });
                    budget.spend(M::COST * (1 + self.evaluator.take_work()))?;
                }
                Some(())
            },
        )?;
        if crowded {
            let mut keep = select_diverse(kept, nodes.iter().map(|node| node.rating).collect(), &strips);
            nodes.retain(|_| keep.next() == Some(true));
            nodes.shrink_to_fit();
        }
        Some(nodes)
    }

    /// Adds the nodes' moves to later layers as candidates. Returns the lowest layer that accepted a candidate.
    fn expand(&mut self, layer: usize, nodes: &[Node<M>], budget: &mut WorkBudget) -> Option<usize> {
        M::accelerated(
            #[inline(always)]
            || {
                let mut last = layer;
                for (index, node) in nodes.iter().enumerate() {
                    let tried = self.try_moves(layer, index, node, &mut last);
                    budget.spend(M::COST * (2 + tried + self.evaluator.take_work()))?;
                }
                Some(last)
            },
        )
    }

    /// Adds one node's moves as candidates. Returns the number of groups examined.
    #[inline(always)]
    fn try_moves(&mut self, layer: usize, index: usize, node: &Node<M>, last: &mut usize) -> u64 {
        let problem = self.problem;
        let board = &node.board;
        let rules = self.problem.rules;
        let (blocks, saving) = decode_layer(layer);
        let all_counts = self.counts(board);
        let holes = board.holes();
        let from = self.state(board, &all_counts, node.value, saving);
        let totals = from.totals;
        let roles = from.roles;
        let mut counts = all_counts;
        let mut untried = if rules.smallest_group > 1 { board.joins(rules.diagonal_joins).any } else { board.blocks() };

        // When only some moves can be tried, start from a random lane and avoid the saved colour.
        let mut allowed = u64::MAX;
        let mut preferred = untried;
        if self.width < 1.0 {
            allowed = ((self.width * Self::node_work(layer)) as u64 / M::COST).max(1);
            let lane = mix(0, layer as u64) % u64::from(board.blocks().lanes().count_ones().max(1));
            preferred = !M::before(lane as u8) & !roles.saved_blocks(board);
        }
        let mut moves = 0;
        let mut tried = 0;
        while let Some(place) =
            (untried & preferred).first().or(if allowed == u64::MAX { None } else { untried.first() })
        {
            if moves == allowed {
                self.exhaustive = false;
                break;
            }
            let color = board.color_at(place);
            let group = group_at(place, board.of_color(color), rules.diagonal_joins);
            let size = group.count() as usize;
            untried = untried & !group;
            tried += 1;
            if size < rules.smallest_group {
                continue;
            }
            moves += 1;
            let before = counts[color];
            let value = node.value + problem.sizes[size].value;
            let totals = problem.update_totals(totals, before, before - size);
            if value + problem.ceiling(&totals) <= self.to_beat {
                continue;
            }

            let spends = roles.saved == Some(color) && 2 * (before - size) < problem.counts[color];
            let target = layer_index(blocks - size, saving && !spends);
            let roles = if spends { ColorRoles { saved: None, ..roles } } else { roles };
            let child = board.without(group | holes);
            counts[color] -= size;
            let to = State { board: &child, counts: &counts, totals, value, roles };
            let quick_eval = self
                .evaluator
                .quick_eval(target, &TriedMove { from: &from, rating: node.rating, group, color, to: &to });
            counts[color] = before;
            if quick_eval.rating > self.layers[target].cutoff {
                let step = Step { node: index as u32, layer: layer as u16, place };
                let candidate = Candidate { hash: child.hash(), value, quick_eval, step };
                let pool = self.quota(target).1;
                self.layers[target].push(candidate, pool, &mut self.scratch);
                *last = target.min(*last);
            }
        }
        if moves == 0 && node.value + problem.final_value(&counts) > self.to_beat {
            (self.to_beat, self.best) = (node.value + problem.final_value(&counts), Some((layer, index)));
        }
        tried
    }

    fn best_game(&self) -> Option<Game> {
        let (layer, node) = self.best?;
        let earlier = |step: &Step| self.steps[usize::from(step.layer)].get(step.node as usize).copied();
        let steps: Vec<Step> = std::iter::successors(Some(self.steps[layer][node]), earlier).collect();
        let mut board = Board::<M>::new(self.problem.rules, self.problem.cells);
        // The first step is skipped, since it is only a placeholder for the root.
        let moves = steps.iter().rev().skip(1).map(|&Step { place, .. }| {
            let color = board.color_at(place);
            let before = board.blocks().count();
            board = board.play(place, self.problem.rules.diagonal_joins);
            Move { place, color, size: (before - board.blocks().count()) as usize }
        });
        Some(Game { moves: moves.collect(), value: self.to_beat })
    }
}
