//! One run of a beam search, in which positions compete only with those that have as many blocks left.
//!
//! A run that saves a colour has two layers for each number of blocks: one for positions that still hold the colour,
//! and one for those that have spent it. No judge could compare the two fairly.

use super::board::{Board, group_at};
use super::features::{Roles, Subject};
use super::judge::{Judge, Plan};
use super::layer::{Candidate, Layer, Scratch, Step, best_and_varied};
use super::mask::{Mask, Mask16, Mask32, Mask64, Mask128, Place, mix};
use super::pace::{Meter, Pace};
use super::problem::{Counts, Problem};
use super::rules::MAX_COLORS;

/// The positions studied for each one kept.
const POOL: f64 = 3.0;
/// The work of studying a position, against that of trying a move.
const STUDY_WORK: u64 = 7;
const BLOCKS_PER_GROUP: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub problem: &'a Problem<'a>,
    pub plan: Plan<'a>,
    /// Only games of more value are wanted.
    pub to_beat: i64,
    /// The beam is as wide as these three allow.
    pub work: f64,
    pub width: f64,
    pub bytes: usize,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub place: Place,
    pub color: usize,
    pub size: usize,
}

/// Moves to the end of the game.
pub struct Game {
    pub moves: Vec<Move>,
    pub value: i64,
}

pub struct Outcome {
    pub best: Option<Game>,
    /// Nothing was left out that could have done better.
    pub exhaustive: bool,
}

#[derive(Clone, Copy)]
struct Node<M> {
    board: Board<M>,
    value: i64,
    step: Step,
}

struct Beam<'a, M> {
    problem: &'a Problem<'a>,
    saved: Option<usize>,
    /// These four are indexed by `layer_of`.
    judges: Vec<Judge>,
    layers: Vec<Layer>,
    boards: Vec<Vec<Board<M>>>,
    steps: Vec<Vec<Step>>,
    scratch: Scratch,
    /// Below 1, only some of the moves are tried.
    width: f64,
    to_beat: i64,
    best: Option<(usize, usize)>,
    exhaustive: bool,
}

fn layer_of(blocks: usize, saving: bool) -> usize {
    2 * blocks + usize::from(saving)
}

impl Run<'_> {
    /// Runs on the smallest masks that hold the position.
    pub fn start(&self, meter: &mut Meter) -> Outcome {
        match self.problem.side {
            side if side <= Mask16::SIDE => {
                #[cfg(target_arch = "x86_64")]
                if let Some(outcome) = super::avx2::try_run(self, meter) {
                    return outcome;
                }
                self.on::<Mask16>(meter)
            }
            side if side <= Mask32::SIDE => self.on::<Mask32>(meter),
            side if side <= Mask64::SIDE => self.on::<Mask64>(meter),
            _ => self.on::<Mask128>(meter),
        }
    }

    pub fn on<M: Mask>(&self, meter: &mut Meter) -> Outcome {
        let count = layer_of(self.problem.blocks(), true) + 1;
        let mut beam = Beam::<M> {
            problem: self.problem,
            saved: self.plan.saved,
            judges: (0..count).map(|layer| self.plan.judge(self.problem, layer / 2, layer % 2 == 1)).collect(),
            layers: vec![Layer::EMPTY; count],
            boards: vec![Vec::new(); count],
            steps: vec![Vec::new(); count],
            scratch: Scratch::default(),
            width: 1.0,
            to_beat: self.to_beat,
            best: None,
            exhaustive: true,
        };
        let finished = beam.sweep(self, meter).is_some();
        Outcome { best: beam.best_game(), exhaustive: finished && beam.exhaustive }
    }
}

impl<M: Mask> Beam<'_, M> {
    /// Works through the layers from the fullest; `None` if it is stopped.
    fn sweep(&mut self, run: &Run, meter: &mut Meter) -> Option<()> {
        let top = layer_of(self.problem.blocks(), self.saved.is_some());
        let mut demand: f64 = (0..=top).map(|layer| self.demand(layer)).sum();
        let mut pace = Pace::new(meter, run.work);
        // Each layer whose boards are still needed, and the last layer that needs them.
        let mut held: Vec<(usize, usize)> = Vec::new();
        for layer in (0..=top).rev() {
            if layer == top || !self.layers[layer].is_empty() {
                self.width = pace.width(meter, demand).min(run.width);
                if self.width > 4.0 {
                    self.width = self.width.min(self.width_within(run.bytes, layer).max(4.0));
                }
                let nodes = if layer == top { vec![self.root()] } else { self.choose(layer, meter)? };
                pace.passed(nodes.len() as f64 * self.width.min(1.0) * Self::node_work(layer));
                self.steps[layer] = nodes.iter().map(|node| node.step).collect();
                held.push((layer, self.expand(layer, &nodes, meter)?));
                self.boards[layer] = nodes.iter().map(|node| node.board).collect();
                held.extract_if(.., |&mut (_, last)| last >= layer)
                    .for_each(|(done, _)| self.boards[done] = Vec::new());
            }
            demand -= self.demand(layer);
        }
        Some(())
    }

    /// The forecast work for each position that a layer keeps.
    fn node_work(layer: usize) -> f64 {
        M::COST as f64 * ((layer / 2) as f64 / BLOCKS_PER_GROUP + POOL * STUDY_WORK as f64)
    }

    /// The forecast work of a layer at a width of 1.
    fn demand(&self, layer: usize) -> f64 {
        let (blocks, saving) = (layer / 2, layer % 2 == 1);
        let in_use = match self.saved.map(|color| self.problem.counts[color]) {
            Some(saved) if saving => blocks >= saved / 2,
            Some(saved) => blocks <= 2 * saved,
            None => !saving,
        };
        if in_use { Self::node_work(layer) * f64::from(self.judges[layer].width) } else { 0.0 }
    }

    /// The greatest width whose next layer is sure to fit in memory.
    fn width_within(&self, bytes: usize, layer: usize) -> f64 {
        let used: usize = (0..self.layers.len())
            .map(|at| self.layers[at].bytes() + size_of_val(&self.boards[at][..]) + size_of_val(&self.steps[at][..]))
            .sum();
        let each = (2 * POOL as usize) * size_of::<Node<M>>() + layer / 2 * size_of::<Candidate>();
        (bytes.saturating_sub(used) / each) as f64 / f64::from(self.judges[layer].width)
    }

    /// How many positions a layer keeps, and out of how many.
    #[inline(always)]
    fn quota(&self, layer: usize) -> (usize, usize) {
        let kept = self.width * f64::from(self.judges[layer].width);
        ((kept as u32).max(1) as usize, ((kept * POOL) as u32).max(1) as usize)
    }

    fn root(&self) -> Node<M> {
        let board = Board::new(self.problem.rules, self.problem.cells);
        Node { board, value: 0, step: Step { node: u32::MAX, layer: 0, place: (0, 0) } }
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
    fn roles(&self, saving: bool, counts: &Counts) -> Roles {
        Roles::new(self.problem, self.saved.filter(|_| saving), counts)
    }

    /// Builds a layer's best candidates, and keeps those that look best on a closer study.
    fn choose(&mut self, layer: usize, meter: &mut Meter) -> Option<Vec<Node<M>>> {
        let (problem, (kept, pool)) = (self.problem, self.quota(layer));
        let candidates = self.layers[layer].take(pool, &mut self.scratch);
        let crowded = candidates.len() > kept;
        self.exhaustive &= !crowded && self.layers[layer].is_whole();
        let (mut nodes, mut promises, mut strips) = (Vec::with_capacity(candidates.len()), Vec::new(), Vec::new());
        M::accelerated(
            #[inline(always)]
            || {
                for Candidate { value, step, .. } in candidates {
                    let parent = &self.boards[usize::from(step.layer)][step.node as usize];
                    let board = parent.play(step.place, problem.rules.diagonal_joins);
                    nodes.push(Node { board, value, step });
                    meter.spend(M::COST * if crowded { STUDY_WORK } else { 1 })?;
                    if crowded {
                        let counts = &self.counts(&board);
                        let (tally, roles) = (problem.tally(counts), self.roles(layer % 2 == 1, counts));
                        promises.push(
                            self.judges[layer].study(&Subject { board: &board, counts, tally, value, roles }, problem),
                        );
                        strips.push(board.strips());
                    }
                }
                Some(())
            },
        )?;
        if crowded {
            let mut verdicts = best_and_varied(kept, promises, &strips);
            nodes.retain(|_| verdicts.next() == Some(true));
        }
        Some(nodes)
    }

    /// Offers the nodes' moves to later layers, and returns the last layer that took one.
    fn expand(&mut self, layer: usize, nodes: &[Node<M>], meter: &mut Meter) -> Option<usize> {
        M::accelerated(
            #[inline(always)]
            || {
                let mut last = layer;
                for (index, node) in nodes.iter().enumerate() {
                    let tried = self.try_moves(layer, index, node, &mut last);
                    meter.spend(M::COST * (2 + tried))?;
                }
                Some(last)
            },
        )
    }

    /// Returns the number of groups looked at.
    #[inline(always)]
    fn try_moves(&mut self, layer: usize, index: usize, node: &Node<M>, last: &mut usize) -> u64 {
        let (problem, board, rules) = (self.problem, &node.board, self.problem.rules);
        let (blocks, saving) = (layer / 2, layer % 2 == 1);
        let mut counts = self.counts(board);
        let (tally, roles, holes) = (problem.tally(&counts), self.roles(saving, &counts), board.holes());
        let mut untried = if rules.smallest_group > 1 { board.joins(rules.diagonal_joins).any } else { board.blocks() };

        // When only some moves can be tried, they start from a random lane and spare the saved colour.
        let (mut allowed, mut preferred) = (u64::MAX, untried);
        if self.width < 1.0 {
            allowed = ((self.width * Self::node_work(layer)) as u64 / M::COST).max(1);
            let lane = mix(0, layer as u64) % u64::from(board.blocks().lanes().count_ones().max(1));
            preferred = !M::before(lane as u8) & !roles.saved_blocks(board);
        }
        let (mut moves, mut tried) = (0, 0);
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
            let (before, value) = (counts[color], node.value + problem.sizes[size].value);
            let tally = problem.retally(tally, before, before - size);
            if value + problem.ceiling(&tally) <= self.to_beat {
                continue;
            }

            let spends = roles.saved == Some(color) && 2 * (before - size) < problem.counts[color];
            let target = layer_of(blocks - size, saving && !spends);
            let roles = if spends { Roles { saved: None, ..roles } } else { roles };
            let child = board.without(group | holes);
            counts[color] -= size;
            let subject = Subject { board: &child, counts: &counts, tally, value, roles };
            let promise = self.judges[target].glance(&subject, problem);
            counts[color] = before;
            if promise > self.layers[target].cutoff {
                let step = Step { node: index as u32, layer: layer as u16, place };
                let (candidate, pool) =
                    (Candidate { digest: child.digest(), value, promise, step }, self.quota(target).1);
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
        let mut board = self.root().board;
        // The root's own step is no move.
        let moves = steps.iter().rev().skip(1).map(|&Step { place, .. }| {
            let (color, before) = (board.color_at(place), board.blocks().count());
            board = board.play(place, self.problem.rules.diagonal_joins);
            Move { place, color, size: (before - board.blocks().count()) as usize }
        });
        Some(Game { moves: moves.collect(), value: self.to_beat })
    }
}
