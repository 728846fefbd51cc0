//! Shares a budget among runs of the beam, and keeps the best game.

use std::cmp::Reverse;

use super::beam::{Game, Outcome, Run};
use super::judge::Plan;
use super::pace::Meter;
use super::problem::Problem;
use super::solver::Goal;
use super::weights::{CLEARING, FINISHING, SAVING};
use crate::engines::budget::Budget;

const USUAL_WORK: u64 = 10_000_000;
/// For all threads together. Sifting, and the allocator's own waste, come on top.
const MEMORY: usize = 600 << 20;
/// The work of setting up a run and playing one game through, for each cell.
const SETUP_WORK: f64 = 50.0;
const MAX_THREADS: usize = 32;
/// Memory holds no more than this.
const MAX_WIDTH: f64 = 50_000.0;
/// How many colours are tried as the one to save.
const CONTENDERS: usize = 4;
/// However large the board, a game is won or lost in about its last this many blocks.
const ENDGAME: usize = 250;

pub struct Search<'a> {
    problem: &'a Problem<'a>,
    meter: Meter<'a>,
    threads: usize,
    variants: u64,
    pub best: Game,
    pub exact: bool,
}

pub fn search<'a>(problem: &'a Problem<'a>, budget: &'a Budget) -> Search<'a> {
    let meter = Meter::new(budget, USUAL_WORK);
    // One game straight to the end, which nothing stops, so that there is always an answer.
    let saved = commonest(problem).first().copied().filter(|_| problem.goal == Goal::Score);
    let straight = Run { problem, plan: plan(problem, saved), to_beat: i64::MIN, work: 0.0, width: 0.0, bytes: 0 };
    let outcome = straight.start(&mut Meter::new(&Budget::default(), USUAL_WORK));
    let threads = if budget.deadline.is_some() { budget.threads.clamp(1, MAX_THREADS) } else { 1 };
    let best = Game { moves: Vec::new(), value: i64::MIN };
    let mut search = Search { problem, meter, threads, variants: 0, best, exact: false };
    search.note(outcome);
    match problem.goal {
        Goal::Clear => search.widen(),
        Goal::Score => search.race(),
    }
    search.polish();
    search
}

fn plan(problem: &Problem, saved: Option<usize>) -> Plan<'static> {
    let finishing = if problem.goal == Goal::Clear { &CLEARING } else { &FINISHING };
    Plan { saved, saving: &SAVING, finishing, variant: 0 }
}

/// The colours on the board, from the most common.
fn commonest(problem: &Problem) -> Vec<usize> {
    let mut colors: Vec<usize> = (0..problem.colors).filter(|&color| problem.counts[color] > 0).collect();
    colors.sort_by_key(|&color| Reverse(problem.counts[color]));
    colors
}

impl Search<'_> {
    fn goes_on(&self) -> bool {
        !self.exact && self.meter.left() > (self.meter.total / 100.0).max(SETUP_WORK * self.problem.cells.len() as f64)
    }

    fn note(&mut self, outcome: Outcome) {
        if let Some(game) = outcome.best.filter(|game| game.value > self.best.value) {
            self.best = game;
        }
        let ceiling = self.problem.ceiling(&self.problem.tally(&self.problem.counts));
        self.exact |= outcome.exhaustive || self.best.value >= ceiling;
    }

    /// A run that may take a share of the budget that is left.
    fn run<'a>(&self, problem: &'a Problem, saved: Option<usize>, share: f64) -> Run<'a> {
        let (work, bytes) = (share * self.meter.left(), MEMORY / self.threads);
        let width = MAX_WIDTH / self.threads as f64;
        Run { problem, plan: plan(problem, saved), to_beat: self.best.value, work, width, bytes }
    }

    /// Does the runs at the same time, and gives any other threads variants of them.
    fn together(&mut self, runs: &[Run]) -> Vec<Outcome> {
        let mut all = runs.to_vec();
        for run in runs.iter().cycle().take(self.threads - runs.len()) {
            all.push(self.varied(*run));
        }
        std::thread::scope(|scope| {
            let spawn = |&run| {
                let mut meter = self.meter.clone();
                std::thread::Builder::new().spawn_scoped(scope, move || Run::start(&run, &mut meter)).ok()
            };
            let others: Vec<_> = all[1..].iter().map(spawn).collect();
            let first = all[0].start(&mut self.meter);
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

    /// Most boards clear in a narrow beam, so it starts narrow and grows.
    fn widen(&mut self) {
        let mut width = 2.0;
        while self.goes_on() {
            let (run, before) = (self.run(self.problem, None, 0.6), self.meter.spent());
            self.together(&[Run { width: run.width.min(width), ..run }])
                .into_iter()
                .for_each(|outcome| self.note(outcome));
            if width >= run.width || self.meter.spent() - before > run.work / 2.0 {
                return;
            }
            width *= 4.0;
        }
    }

    /// Tries each colour as the one to save, and then gives most of the budget to the best.
    fn race(&mut self) {
        let problem = self.problem;
        let choices: Vec<_> = commonest(problem).into_iter().take(CONTENDERS).map(Some).chain([None]).collect();
        let share = 0.12 / choices.len().div_ceil(self.threads) as f64;
        let mut ranking = Vec::new();
        for heat in choices.chunks(self.threads) {
            if !self.goes_on() {
                return;
            }
            let runs: Vec<_> =
                heat.iter().map(|&saved| Run { to_beat: i64::MIN, ..self.run(problem, saved, share) }).collect();
            for (index, outcome) in self.together(&runs).into_iter().enumerate() {
                if let (Some(&saved), Some(game)) = (heat.get(index), &outcome.best) {
                    // A narrow beam is a noisy guide, and a wide one makes more of a colour's full number.
                    let whole = saved.map_or(0, |color| problem.sizes[problem.counts[color]].value);
                    ranking.push((Reverse(game.value + whole), saved));
                }
                self.note(outcome);
            }
        }
        ranking.sort();
        if self.goes_on() && !ranking.is_empty() {
            let finalists = ranking.iter().take(self.threads.min(2));
            let runs: Vec<_> = finalists.map(|&(_, saved)| self.run(problem, saved, 0.85)).collect();
            self.together(&runs).into_iter().for_each(|outcome| self.note(outcome));
        }
    }

    /// Searches again from points along the best game. The later the point, the wider the beam can be.
    fn polish(&mut self) {
        let (rules, blocks) = (self.problem.rules, self.problem.blocks());
        let late = blocks.min(ENDGAME);
        for from in [late / 2, late * 2 / 3, blocks.min(2 * ENDGAME) * 5 / 6, blocks].into_iter().cycle() {
            if !self.goes_on() {
                return;
            }
            let (mut cells, mut left, mut played, mut gained) = (self.problem.cells.to_vec(), blocks, 0, 0);
            while let Some(step) = self.best.moves.get(played).filter(|step| left >= from + step.size) {
                let group = rules.group(&cells, rules.cell_at(step.place.0.into(), step.place.1.into()));
                rules.remove(&mut cells, &group);
                (left, played, gained) = (left - step.size, played + 1, gained + self.problem.sizes[step.size].value);
                if self.meter.spend(cells.len() as u64 / 16).is_none() {
                    return;
                }
            }
            let rest = Problem::new(rules, &cells, self.problem.goal);
            let greatest = self.best.moves[played..].iter().max_by_key(|step| step.size);
            let saved = greatest.map(|step| step.color).filter(|_| rest.goal == Goal::Score);
            let run = self.varied(Run { to_beat: self.best.value - gained, ..self.run(&rest, saved, 0.4) });
            let opening = self.best.moves[..played].to_vec();
            for outcome in self.together(&[run]) {
                let best = outcome
                    .best
                    .map(|end| Game { moves: [&opening[..], &end.moves].concat(), value: gained + end.value });
                self.note(Outcome { best, exhaustive: outcome.exhaustive && played == 0 });
            }
        }
    }
}
