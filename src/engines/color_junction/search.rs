//! Shares a budget among runs of the beam, and keeps the best game.

use std::cmp::Reverse;

use super::dispatch::run_beam;
use super::network::NetworkEvaluator;
use super::network::layers::Network;
use super::plan::Plan;
use super::prefix::Prefix;
use super::problem::{Goal, Problem};
use super::run::{Game, Outcome, Run};
use super::weights::{CLEARING, FINISHING, SAVING};
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::engines::work_budget::{Overspending, WorkBudget, WorkUnit};

/// A unit of work is one move tried on the smallest mask.
pub const UNIT: WorkUnit = WorkUnit { per_second: 1e7, between_checks: 1 << 13, overspending: Overspending::Continues };
const USUAL_WORK: u64 = 10_000_000;
/// The memory limit in bytes for all threads together, not counting pruning buffers and the allocator's overhead.
const MEMORY: usize = 600 << 20;
/// The work, per cell, of setting up a run and playing one game to its end.
const SETUP_WORK: f64 = 50.0;
const MAX_THREADS: usize = 32;
/// The widest beam that fits in memory.
const MAX_WIDTH: f64 = 50_000.0;
/// How many colours are tried as the saved colour.
const MAX_SAVED_COLOR_TRIALS: usize = 4;
/// The number of blocks at the end of a game that decide whether a board is cleared. It is about the same at any size.
const ENDGAME: usize = 250;
/// The share of the budget for one refining run over the whole board. A run over fewer blocks gets less.
const REFINING_SHARE: f64 = 0.06;

pub struct Search<'a> {
    problem: &'a Problem<'a>,
    budget: WorkBudget,
    threads: usize,
    network: Option<&'static Network>,
    variants: u64,
    pub best: Game,
    pub exact: bool,
}

pub fn search<'a>(problem: &'a Problem<'a>, budget: &Budget) -> Search<'a> {
    search_with(Network::built_in, problem, budget)
}

/// `network` is called only if the problem suits it, since a web page has to fetch its weights.
pub fn search_with<'a>(
    network: impl FnOnce() -> &'static Network,
    problem: &'a Problem<'a>,
    budget: &Budget,
) -> Search<'a> {
    let work = WorkBudget::new(budget, USUAL_WORK, UNIT).reporting(0.0..1.0);
    // The first game is greedy and ignores the budget, so that there is always an answer.
    let saved = commonest(problem).first().copied().filter(|_| problem.goal == Goal::Score);
    let greedy = Run { problem, plan: plan(problem, saved, None), to_beat: i64::MIN, work: 0.0, width: 0.0, bytes: 0 };
    let outcome = run_beam(&greedy, &mut WorkBudget::new(&Budget::default(), USUAL_WORK, UNIT));
    let threads = if budget.deadline.is_some() { budget.threads.clamp(1, MAX_THREADS) } else { 1 };
    let best = Game { moves: Vec::new(), value: i64::MIN };
    let network = NetworkEvaluator::suits(problem, work.total()).then(network);
    let mut search = Search { problem, budget: work, threads, network, variants: 0, best, exact: false };
    search.record(outcome);
    match problem.goal {
        Goal::Clear => search.widen(),
        Goal::Score => search.try_saved_colors(),
    }
    if network.is_some() {
        search.refine_regions();
    } else {
        search.refine_endings();
    }
    search
}

fn plan(problem: &Problem, saved: Option<usize>, network: Option<&'static Network>) -> Plan<'static> {
    let finishing = if problem.goal == Goal::Clear { &CLEARING } else { &FINISHING };
    Plan { saved, saving: &SAVING, finishing, network, variant: 0 }
}

/// The colours on the board, most common first.
fn commonest(problem: &Problem) -> Vec<usize> {
    let mut colors: Vec<usize> = (0..problem.colors).filter(|&color| problem.counts[color] > 0).collect();
    colors.sort_by_key(|&color| Reverse(problem.counts[color]));
    colors
}

impl Search<'_> {
    fn should_continue(&self) -> bool {
        !self.exact
            && self.budget.left() > (self.budget.total() / 100.0).max(SETUP_WORK * self.problem.cells.len() as f64)
    }

    fn record(&mut self, outcome: Outcome) {
        if let Some(game) = outcome.best.filter(|game| game.value > self.best.value) {
            self.best = game;
        }
        let ceiling = self.problem.ceiling(&self.problem.totals(&self.problem.counts));
        self.exact |= outcome.exhaustive || self.best.value >= ceiling;
    }

    /// A run that may use `share` of the remaining budget.
    fn run<'a>(&self, problem: &'a Problem, saved: Option<usize>, share: f64) -> Run<'a> {
        let work = share * self.budget.left();
        let bytes = MEMORY / self.threads;
        let width = MAX_WIDTH / self.threads as f64;
        Run { problem, plan: plan(problem, saved, self.network), to_beat: self.best.value, work, width, bytes }
    }

    /// Does each run on its own thread. Spare threads get noisy variants of the same runs.
    fn run_in_parallel(&mut self, runs: &[Run]) -> Vec<Outcome> {
        let mut all = runs.to_vec();
        for run in runs.iter().cycle().take(self.threads - runs.len()) {
            all.push(self.varied(*run));
        }
        std::thread::scope(|scope| {
            let spawn = |&run| {
                let mut budget = self.budget.clone();
                std::thread::Builder::new().spawn_scoped(scope, move || run_beam(&run, &mut budget)).ok()
            };
            let others: Vec<_> = all[1..].iter().map(spawn).collect();
            let first = run_beam(&all[0], &mut self.budget);
            let joined = others.into_iter().map(|other| match other {
                Some(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                None => Outcome { best: None, exhaustive: false },
            });
            std::iter::once(first).chain(joined).collect()
        })
    }

    fn varied<'a>(&mut self, run: Run<'a>) -> Run<'a> {
        self.variants += 1;
        Run { plan: Plan { variant: self.variants, ..run.plan }, ..run }
    }

    /// Starts with a narrow beam, which clears most boards, and widens it until the budget ends.
    fn widen(&mut self) {
        let mut width = 2.0;
        while self.should_continue() {
            let run = self.run(self.problem, None, 0.6);
            let before = self.budget.spent();
            self.run_in_parallel(&[Run { width: run.width.min(width), ..run }])
                .into_iter()
                .for_each(|outcome| self.record(outcome));
            if width >= run.width || self.budget.spent() - before > run.work / 2.0 {
                return;
            }
            width *= 4.0;
        }
    }

    /// Gives each common colour a short run as the saved colour, and then the best colour a wide run.
    fn try_saved_colors(&mut self) {
        let problem = self.problem;
        // Under rules that the network does not know, saving no colour may be best.
        let (none, final_share) = if self.network.is_some() { (None, 0.3) } else { (Some(None), 0.85) };
        let choices: Vec<_> =
            commonest(problem).into_iter().take(MAX_SAVED_COLOR_TRIALS).map(Some).chain(none).collect();
        let share = 0.12 / choices.len().div_ceil(self.threads) as f64;
        let mut ranking = Vec::new();
        for batch in choices.chunks(self.threads) {
            if !self.should_continue() {
                return;
            }
            let runs: Vec<_> =
                batch.iter().map(|&saved| Run { to_beat: i64::MIN, ..self.run(problem, saved, share) }).collect();
            for (index, outcome) in self.run_in_parallel(&runs).into_iter().enumerate() {
                if let (Some(&saved), Some(game)) = (batch.get(index), &outcome.best) {
                    // A narrow run is noisy, and a wide run would gather more of the saved colour. So the value of the
                    // whole colour as one group is added to the rating.
                    let whole = saved.map_or(0, |color| problem.sizes[problem.counts[color]].value);
                    ranking.push((Reverse(game.value + whole), saved));
                }
                self.record(outcome);
            }
        }
        ranking.sort();
        if self.should_continue() && !ranking.is_empty() {
            let finalists = ranking.iter().take(self.threads.min(2));
            let runs: Vec<_> = finalists.map(|&(_, saved)| self.run(problem, saved, final_share)).collect();
            self.run_in_parallel(&runs).into_iter().for_each(|outcome| self.record(outcome));
        }
    }

    /// Searches again from several points along the best game. A later point allows a wider beam.
    fn refine_endings(&mut self) {
        let blocks = self.problem.blocks();
        let late = blocks.min(ENDGAME);
        for left in [late / 2, late * 2 / 3, blocks.min(2 * ENDGAME) * 5 / 6, blocks].into_iter().cycle() {
            if !self.should_continue() {
                return;
            }
            let replay = || self.budget.spend(self.problem.cells.len() as u64 / 16).is_some();
            let Some(prefix) = Prefix::leaving(left, self.problem, &self.best, replay) else { return };
            let work = 0.4 * self.budget.left();
            self.resume(&[prefix], |_| work);
        }
    }

    /// Searches random regions of the best game again, each with a small share of the budget.
    fn refine_regions(&mut self) {
        let mut random = Random::new(0);
        let blocks = self.problem.blocks() as f64;
        while self.should_continue() {
            let prefixes: Vec<_> =
                (0..self.threads).map(|_| Prefix::random(self.problem, &self.best, &mut random)).collect();
            self.budget.spend(SETUP_WORK as u64 * self.problem.cells.len() as u64 / 4);
            let whole = REFINING_SHARE * self.budget.total();
            let most = 0.9 * self.budget.left();
            self.resume(&prefixes, |rest| (whole * (rest.blocks() as f64 / blocks).powi(2)).min(most));
        }
    }

    /// Searches on from each prefix. There must be no more prefixes than threads.
    fn resume(&mut self, prefixes: &[Prefix], work: impl Fn(&Problem) -> f64) {
        let Problem { rules, goal, .. } = *self.problem;
        let rests: Vec<_> = prefixes.iter().map(|prefix| Problem::new(rules, &prefix.cells, goal)).collect();
        let mut runs = Vec::new();
        for (prefix, rest) in prefixes.iter().zip(&rests) {
            let run = self.run(rest, prefix.saved.filter(|_| goal == Goal::Score), 0.0);
            runs.push(self.varied(Run { to_beat: self.best.value - prefix.played.value, work: work(rest), ..run }));
        }
        for (outcome, prefix) in self.run_in_parallel(&runs).into_iter().zip(prefixes.iter().cycle()) {
            let best = outcome.best.map(|end| prefix.followed_by(&end));
            self.record(Outcome { best, exhaustive: outcome.exhaustive && prefix.played.moves.is_empty() });
        }
    }
}
