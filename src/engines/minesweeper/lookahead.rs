//! Scores each likely guess by the positions that its numbers would leave, and plays the best few one click further.

use std::cmp::Reverse;

use super::census::Census;
use super::logic::Logic;
use super::meter::Meter;
use super::prospect::{HIGHEST_WORTH, Prospect};
use super::twins;
use super::weight::Weight;
use crate::engines::budget::Budget;

const STEPS: u64 = 1_000_000;
/// Cells less safe than this share of the safest one are not studied.
const CUTOFF: f64 = 0.86;
/// After this many inland cells, only those that are mostly hemmed in are studied.
const OPEN_INLAND_CELLS: usize = 6;
/// So many guesses are played further, if they score within `MARGIN` of the best.
const FINALISTS: usize = 4;
const MARGIN: f64 = 0.025;
/// Outcomes that are rarer, or have more safe cells, are not played further.
const RARE: f64 = 0.04;
const FEW_SAFE_CELLS: usize = 3;
/// The second guesses tried in a position without a safe cell.
const SECOND_GUESSES: usize = 3;
/// In picking those, how much the chance of a 0 counts beside safety.
const ZERO_APPEAL: f64 = 0.15;
/// How far the worth found a click later replaces the worth at first sight.
const TRUST: f64 = 0.7;

struct Branch {
    number: usize,
    chance: f64,
    prospect: Prospect,
}

struct Candidate {
    cell: usize,
    score: f64,
    branches: Vec<Branch>,
}

struct Study<'a, W> {
    logic: &'a Logic<'a>,
    census: &'a Census<W>,
    /// Cells found to have only one number to show.
    dead: Vec<bool>,
    meter: Meter,
}

/// `None` if no cell can tell anything, or there was no time to look at one.
pub fn best_guess<W: Weight>(logic: &Logic, census: &Census<W>, budget: &Budget) -> Option<usize> {
    let twins = twins::find(logic, census, &mut Meter::new(budget, STEPS, 0.4));
    let cells = if twins.unavoidable.is_empty() { logic.unknown_cells().collect() } else { twins.unavoidable.clone() };
    let mut study =
        Study { logic, census, dead: vec![false; census.odds.len()], meter: Meter::new(budget, STEPS, 0.9) };
    let finalists = study.finalists(cells, &twins.relief);
    let best = if finalists.len() > 1 { study.play_off(&finalists) } else { None };
    best.or(finalists.first().map(|first| first.cell)).or(twins.unavoidable.first().copied())
}

impl<W: Weight> Study<'_, W> {
    /// The guesses that look best after one click, best first.
    fn finalists(&mut self, mut cells: Vec<usize>, relief: &[f64]) -> Vec<Candidate> {
        let (logic, census) = (self.logic, self.census);
        let at_best = |cell: usize| (1.0 - census.odds[cell]) * HIGHEST_WORTH + relief[cell];
        cells.sort_by_cached_key(|&cell| (Reverse(at_best(cell).to_bits()), logic.unknown_neighbours(cell).count()));
        let (mut finalists, mut kinds) = (Vec::<Candidate>::new(), Vec::new());
        let (mut needed, mut cutoff) = (0.0_f64, 0.0_f64);
        for cell in cells {
            if at_best(cell) < needed.max(cutoff) {
                break;
            }
            if census.part_of[cell].is_none() && !self.is_new_kind(cell, &mut kinds) {
                continue;
            }
            let Some(forecast) = census.foresee(logic, cell, &mut self.meter) else { break };
            let mut candidate = Candidate { cell, score: at_best(cell), branches: Vec::new() };
            forecast.outcomes(|outcome| {
                self.dead[cell] = outcome.chance > (1.0 - census.odds[cell]) * (1.0 - 1e-9);
                let prospect = Prospect::new(logic, &outcome, &self.dead);
                candidate.score -= outcome.chance * (HIGHEST_WORTH - prospect.worth);
                candidate.branches.push(Branch { number: outcome.number, chance: outcome.chance, prospect });
                candidate.score > needed
            });
            if !self.dead[cell] && candidate.score > needed {
                finalists.insert(finalists.partition_point(|other| other.score >= candidate.score), candidate);
                finalists.truncate(FINALISTS);
                needed = (finalists[0].score - MARGIN).max(finalists.get(FINALISTS - 1).map_or(0.0, |last| last.score));
                cutoff = cutoff.max(at_best(cell) * CUTOFF);
            }
        }
        finalists.retain(|candidate| candidate.score >= needed);
        finalists
    }

    /// Inland cells differ only in the frontier cells, and the number of others, that they count.
    fn is_new_kind(&self, cell: usize, kinds: &mut Vec<Vec<Option<usize>>>) -> bool {
        let around = self.logic.unknown_neighbours(cell);
        let mut kind: Vec<_> = around.map(|other| self.census.part_of[other].and(Some(other))).collect();
        kind.sort_unstable();
        let hemmed_in = 2 * kind.iter().filter(|other| other.is_none()).count() < self.logic.links.degree();
        let is_new = (hemmed_in || kinds.len() < OPEN_INLAND_CELLS) && !kinds.contains(&kind);
        kinds.extend(is_new.then_some(kind));
        is_new
    }

    /// The finalist that looks best after two clicks. `None` if the meter runs out.
    fn play_off(&mut self, finalists: &[Candidate]) -> Option<usize> {
        let mut best = (0.0, None);
        for &Candidate { cell, mut score, ref branches } in finalists {
            for branch in branches.iter().filter(|it| it.chance >= RARE && it.prospect.safe_cells <= FEW_SAFE_CELLS) {
                score += TRUST * branch.chance * (self.worth_later(cell, branch)? - branch.prospect.worth);
            }
            if score > best.0 {
                best = (score, Some(cell));
            }
        }
        best.1
    }

    /// The worth of a branch, judged after its best click. `None` if the meter runs out.
    fn worth_later(&mut self, cell: usize, branch: &Branch) -> Option<f64> {
        self.meter.spend(self.dead.len())?;
        let mut logic = self.logic.clone();
        logic.decide(cell, false);
        logic.read(cell, branch.number);
        let census = Census::<W>::new(&logic, &mut self.meter).ok()?;
        let clicks = match branch.prospect.best_safe {
            Some(safe) => vec![safe],
            None if branch.prospect.safe_cells == 0 => self.second_guesses(&logic, &census.odds),
            None => Vec::new(),
        };
        let mut best = None::<f64>;
        for click in clicks {
            if best.is_some_and(|best| best >= (1.0 - census.odds[click]) * HIGHEST_WORTH) {
                continue;
            }
            let (mut worth, mut numbers) = (0.0, 0);
            census.foresee(&logic, click, &mut self.meter)?.outcomes(|outcome| {
                worth += outcome.chance * Prospect::new(&logic, &outcome, &self.dead).worth;
                numbers += 1;
                true
            });
            if numbers > 1 || census.odds[click] == 0.0 {
                best = Some(best.map_or(worth, |best| best.max(worth)));
            }
        }
        Some(best.unwrap_or(branch.prospect.worth))
    }

    fn second_guesses(&self, logic: &Logic, odds: &[f64]) -> Vec<usize> {
        let in_doubt = |&cell: &usize| odds[cell] > 0.0 && odds[cell] < 1.0;
        let appeal = |cell: usize| {
            let safeties = logic.unknown_neighbours(cell).filter(in_doubt).map(|other| 1.0 - odds[other]);
            let zero = safeties.reduce(|zero, safety| zero * safety)?;
            Some((Reverse(((1.0 - odds[cell]) * (1.0 + ZERO_APPEAL * zero)).to_bits()), cell))
        };
        let live = logic.unknown_cells().filter(|cell| in_doubt(cell) && !self.dead[*cell]);
        let mut ranked: Vec<_> = live.filter_map(appeal).collect();
        ranked.sort_unstable();
        ranked.into_iter().take(SECOND_GUESSES).map(|(_, cell)| cell).collect()
    }
}
