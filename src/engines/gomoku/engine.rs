//! Spends a budget on a position, in rounds of growing size, so that easy positions need little time and memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::board::Board;
use super::root::Root;
use super::score;
use super::searcher::{PLY, Searcher, Shared};
use super::table::Table;
use super::weights::Weights;
use crate::engines::budget::{Budget, MAX_THREADS};

const FIRST_ROUND: u64 = 2_000;
const MAX_ROUND: u64 = 4_000_000;
/// The nodes that a round gives to the threat search, as a percentage of the nodes for alpha-beta.
const THREAT_PERCENT: u64 = 25;
/// The table's size for each node of a round.
const TABLE_BYTES_PER_NODE: u64 = 32;
pub const MAX_TABLE_BYTES: usize = 256 << 20;
/// The smallest round that uses several threads. A smaller round would be over before the threads had started.
const MIN_PARALLEL_ROUND: u64 = 30_000;
/// The extra nodes for finding a quicker win.
const SHORTENING_NODES: u64 = 30_000;

/// A search engine that keeps its transposition table from one search to the next. All the positions that it searches
/// must therefore have the same rules.
pub struct Engine {
    pub weights: Arc<Weights>,
    pub table: Table,
    pub max_table_bytes: usize,
    /// The total number of nodes that the first thread has searched.
    pub nodes: u64,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Weights::built_in())
    }
}

impl Engine {
    pub fn new(weights: Arc<Weights>) -> Self {
        Self { weights, table: Table::new(0), max_table_bytes: MAX_TABLE_BYTES, nodes: 0 }
    }

    pub fn clear_table(&mut self) {
        self.table = Table::new(0);
    }

    /// Searches until the result is proved, `nodes` are spent or the budget ends. `report` is called with the share
    /// done.
    pub fn search(&mut self, board: &Board, root: &mut Root, nodes: u64, budget: &Budget, report: &dyn Fn(f64)) {
        let start = self.nodes;
        let time = budget.time_left();
        let mut round = FIRST_ROUND;
        while !root.is_proved() && !root.is_exhausted() && self.nodes - start < nodes {
            let size = round.min(nodes - (self.nodes - start));
            let threads = if time.is_some() && size >= MIN_PARALLEL_ROUND { budget.threads } else { 1 };
            let threads = threads.clamp(1, MAX_THREADS);
            self.grow_table(size * threads as u64, budget);
            self.run(board, size * THREAT_PERCENT / 100, budget, |search| search.deepen_threats(root));
            let left = nodes.saturating_sub(self.nodes - start);
            self.deepen(board, root, size, left, threads, budget);
            report(budget.share_spent(time, self.nodes - start, nodes));
            if budget.must_stop() {
                break;
            }
            round = (self.nodes - start).clamp(FIRST_ROUND, MAX_ROUND);
        }
    }

    /// Searches, and then spends a little more on a quicker win, since the first win found is seldom the quickest.
    pub fn search_for_quickest(
        &mut self,
        board: &Board,
        root: &mut Root,
        nodes: u64,
        budget: &Budget,
        report: &dyn Fn(f64),
    ) {
        let start = self.nodes;
        self.search(board, root, nodes, budget, report);
        let spent = self.nodes - start;
        if spent == 0 || !score::is_win(root.score) {
            return;
        }
        let nodes = nodes.saturating_sub(spent).min(spent + SHORTENING_NODES);
        self.run(board, nodes, budget, |search| {
            root.depth = 0;
            while score::is_win(root.score) && root.depth < (score::WIN - root.score) * PLY && !search.stopped {
                search.deepen(root);
            }
        });
    }

    /// Searches on, a depth at a time, while the best move is in doubt and the budget lasts.
    pub fn settle(&mut self, board: &Board, root: &mut Root, budget: &Budget) {
        while root.is_in_doubt() && !budget.must_stop() {
            self.deepen(board, root, 1, u64::MAX, budget.threads.clamp(1, MAX_THREADS), budget);
        }
    }

    /// Runs one search on this thread.
    fn run<T>(&mut self, board: &Board, nodes: u64, budget: &Budget, work: impl FnOnce(&mut Searcher) -> T) -> T {
        let shared = Shared { weights: &self.weights, table: &self.table, budget, done: &AtomicBool::new(false) };
        let mut search = Searcher::new(board.clone(), shared, nodes);
        let result = work(&mut search);
        self.nodes += search.nodes;
        result
    }

    /// Deepens until `least` nodes are spent and a depth is finished, but for no more than `most`.
    fn deepen(&mut self, board: &Board, root: &mut Root, least: u64, most: u64, threads: usize, budget: &Budget) {
        let done = AtomicBool::new(false);
        let shared = Shared { weights: &self.weights, table: &self.table, budget, done: &done };
        let should_continue =
            |search: &Searcher, root: &Root| !search.stopped && !root.is_proved() && !root.is_exhausted();
        self.nodes += std::thread::scope(|scope| {
            // Lazy SMP: the other threads mostly help by filling the table. Every second thread runs a ply ahead.
            let helpers: Vec<_> = (1..threads)
                .filter_map(|number| {
                    let mut search = Searcher::new(board.clone(), shared, u64::MAX);
                    let mut root = root.clone();
                    root.depth += PLY * (number % 2) as i32;
                    let help = move || {
                        while should_continue(&search, &root) {
                            search.deepen(&mut root);
                        }
                        shared.done.fetch_or(root.is_proved(), Ordering::Relaxed);
                        root
                    };
                    std::thread::Builder::new().spawn_scoped(scope, help).ok()
                })
                .collect();
            let mut search = Searcher::new(board.clone(), shared, most);
            while should_continue(&search, root) && search.nodes < least {
                search.deepen(root);
            }
            done.store(true, Ordering::Relaxed);
            for other in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
                if !root.is_proved() && (other.is_proved() || other.depth > root.depth) {
                    *root = other;
                }
            }
            search.nodes
        });
    }

    fn grow_table(&mut self, nodes: u64, budget: &Budget) {
        // Resizing cannot be interrupted, so it may take only a small part of the time left.
        let affordable = budget.time_left().map_or(u128::MAX, |left| left.as_micros() * 64);
        let wanted = (nodes * TABLE_BYTES_PER_NODE).min(self.max_table_bytes as u64) as usize;
        if wanted >= 4 * self.table.bytes() && (wanted as u128) < affordable.max(1 << 18) {
            self.table.resize(wanted);
        }
    }
}
