//! The threads and the memory of one search, and its limits.
//!
//! All threads get the same task. They share the table and step round the subtrees that another has claimed, so
//! each finds much of its work done, and the first to finish answers for all.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Duration;

use super::last_moves::LastMoves;
use super::table::Table;
use super::{Searcher, Stage};
use crate::engines::budget::{Budget, MAX_THREADS};
use crate::engines::othello::cpu::Cpu;
use crate::engines::othello::evaluation::Evaluator;
use crate::engines::othello::patterns::Node;
use crate::engines::othello::position::Position;

const NODES_BETWEEN_POLLS: u64 = 4096;
const POLLS_BETWEEN_REPORTS: u64 = 128;
/// A search this small is over before more threads could help.
pub const NODES_BEFORE_HELP: u64 = 200_000;
const CLAIMS: usize = 1 << 10;
/// A generous count of the table entries that can be set up in a millisecond.
const ENTRIES_PER_MILLISECOND: u128 = 5_000;

pub struct Team<'a, C> {
    cpu: C,
    evaluator: &'a Evaluator,
    budget: &'a Budget,
    /// What was on the clock at the start.
    time: Option<Duration>,
    table: Table,
    /// One for each thread.
    last_moves: Vec<LastMoves<C>>,
    stores: u64,
    pub nodes: u64,
    pub node_limit: u64,
}

impl<'a, C: Cpu> Team<'a, C> {
    pub fn new(cpu: C, evaluator: &'a Evaluator, budget: &'a Budget, node_limit: u64) -> Self {
        let (table, last_moves) = (Table::new(0), vec![LastMoves::new(cpu)]);
        Self { cpu, evaluator, budget, time: budget.time_left(), table, last_moves, stores: 0, nodes: 0, node_limit }
    }

    /// The task's result, unless a limit comes first.
    pub fn run(&mut self, stage: Stage, task: impl Fn(&mut Searcher<C>) -> Option<i32> + Sync) -> Option<i32> {
        self.grow();
        let race = Race {
            budget: self.budget,
            time: self.time,
            earlier_nodes: self.nodes,
            node_limit: self.node_limit,
            on: AtomicBool::new(true),
            claims: (0..if self.last_moves.len() > 1 { CLAIMS } else { 0 }).map(|_| AtomicU64::new(0)).collect(),
            leader: thread::current().id(),
        };
        let (cpu, evaluator, table) = (self.cpu, self.evaluator, &self.table);
        let work = |last_moves: &mut LastMoves<C>| {
            let race = &race;
            let mut searcher = Searcher {
                cpu,
                evaluator,
                table,
                race,
                last_moves,
                stage,
                nodes: 0,
                next_poll: 0,
                stores: 0,
                guesses: 0,
            };
            let score = task(&mut searcher);
            race.on.store(false, Relaxed);
            (score, searcher.nodes, searcher.stores)
        };
        let (first, others) = self.last_moves.split_first_mut()?;
        if others.is_empty() {
            let outcome = work(first);
            return self.count(outcome);
        }
        let outcomes = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let threads: Vec<_> =
                others.iter_mut().flat_map(|own| thread::Builder::new().spawn_scoped(scope, || work(own))).collect();
            let mut outcomes = vec![work(first)];
            outcomes.extend(threads.into_iter().flat_map(|thread| thread.join()));
            outcomes
        });
        outcomes.into_iter().map(|outcome| self.count(outcome)).fold(None, Option::or)
    }

    fn count(&mut self, (score, nodes, stores): (Option<i32>, u64, u64)) -> Option<i32> {
        self.nodes += nodes;
        self.stores += stores;
        score
    }

    pub fn evaluate(&mut self, position: Position) -> i32 {
        self.nodes += 1;
        self.cpu.enter(
            #[inline(always)]
            || self.evaluator.score(self.cpu, &Node::new(position)),
        )
    }

    /// Memory and threads follow the work done so far, so that a small search pays for neither.
    fn grow(&mut self) {
        let affordable = self.budget.time_left().map_or(u128::MAX, |left| left.as_millis() * ENTRIES_PER_MILLISECOND);
        self.table.reserve(u128::from(4 * self.stores).min(affordable).try_into().unwrap_or(usize::MAX));
        if self.budget.deadline.is_some() && self.nodes >= NODES_BEFORE_HELP {
            self.last_moves.resize_with(self.budget.threads.clamp(1, MAX_THREADS), || LastMoves::new(self.cpu));
        }
    }

    /// The move that the table holds for a position, which may be none or a stale one.
    pub(super) fn remembered_move(&self, key: u64) -> usize {
        self.table.probe(key).best
    }
}

/// What the threads on one task share.
pub struct Race<'a> {
    budget: &'a Budget,
    time: Option<Duration>,
    earlier_nodes: u64,
    node_limit: u64,
    on: AtomicBool,
    /// The keys of positions being searched. Empty with one thread.
    claims: Vec<AtomicU64>,
    leader: thread::ThreadId,
}

impl Race<'_> {
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.on.load(Relaxed)
    }

    /// Checks the limits, given one thread's nodes, and says at what count to call again.
    #[cold]
    pub fn poll(&self, own_nodes: u64) -> u64 {
        let nodes = self.earlier_nodes + own_nodes;
        if nodes >= self.node_limit || self.budget.must_stop() {
            self.on.store(false, Relaxed);
        } else if (nodes / NODES_BETWEEN_POLLS).is_multiple_of(POLLS_BETWEEN_REPORTS)
            && thread::current().id() == self.leader
        {
            self.budget.report(self.budget.share_spent(self.time, nodes, self.node_limit));
        }
        own_nodes + NODES_BETWEEN_POLLS.min(self.node_limit.saturating_sub(nodes))
    }

    #[inline(always)]
    pub fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = self.claims.get(key as usize % CLAIMS)?;
        slot.store(key, Relaxed);
        Some(Claim(slot))
    }

    pub fn is_claimed(&self, key: u64) -> bool {
        self.claims.get(key as usize % CLAIMS).is_some_and(|slot| slot.load(Relaxed) == key)
    }
}

/// A lost or stale claim only costs time.
pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
