//! Scores each likely guess by its own safety and by the position that every number it may show would leave.

use std::cmp::Reverse;

use super::census::{Census, Outcome};
use super::logic::Logic;
use super::meter::Meter;
use super::twins;
use super::weight::Weight;
use crate::engines::budget::Budget;

const STEPS: u64 = 1_000_000;
/// The worth of a position with a safe cell, where 1 stands for one whose best guess is almost safe.
const PROGRESS: f64 = 1.05;
/// How much the second safest guess counts beside the safest.
const SECOND_SAFEST: f64 = 0.2;
/// How much of the relief from twins counts as safety.
const RELIEF: f64 = 0.9;
/// Cells less safe than this share of the safest one are not studied.
const CUTOFF: f64 = 0.88;
/// The worth of a position where only cells that tell nothing are left.
const ONLY_DEAD: f64 = 0.5;

/// `None` if no cell can tell anything, or there was no time to look at one.
pub fn best_guess<W: Weight>(logic: &Logic, census: &Census<W>, budget: &Budget) -> Option<usize> {
    let odds = &census.odds;
    let exposed = |&cell: &usize| census.part_of[cell].is_some() || logic.unknown_neighbours(cell).count() <= 5;
    let seeds: Vec<usize> = logic.unknown_cells().filter(exposed).collect();
    let twins = twins::find(logic, census, &seeds, &mut Meter::new(budget, STEPS, 0.4));
    let worth = |cell: usize| 1.0 - odds[cell] + RELIEF * twins.relief[cell].min(odds[cell]).min(1.0 - odds[cell]);
    let mut candidates =
        if twins.unavoidable.is_empty() { logic.unknown_cells().collect() } else { twins.unavoidable.clone() };
    candidates.sort_by_cached_key(|&cell| (Reverse(worth(cell).to_bits()), logic.unknown_neighbours(cell).count()));

    let meter = &mut Meter::new(budget, STEPS, 0.9);
    let (mut dead, mut kinds) = (vec![false; odds.len()], Vec::new());
    let (mut best, mut best_score, mut cutoff) = (None, 0.0, 0.0_f64);
    for cell in candidates {
        if worth(cell) < cutoff || worth(cell) * PROGRESS <= best_score {
            break;
        }
        if census.part_of[cell].is_none() {
            // Inland cells differ only in the frontier cells, and the number of others, that they count.
            let mut kind: Vec<_> = logic.unknown_neighbours(cell).map(|it| census.part_of[it].and(Some(it))).collect();
            kind.sort_unstable();
            if kinds.contains(&kind) {
                continue;
            }
            kinds.push(kind);
        }
        let Some(forecast) = census.foresee(logic, cell, meter) else { break };
        let frontier: Vec<usize> = forecast.frontier().collect();
        let mut score = worth(cell) * PROGRESS;
        forecast.outcomes(|outcome| {
            let share = outcome.chance / (1.0 - odds[cell]);
            dead[cell] = share > 1.0 - 1e-9;
            score -= worth(cell) * share * (PROGRESS - promise(logic, &outcome, &frontier, forecast.inland, &dead));
            score > best_score
        });
        if !dead[cell] && score > best_score {
            (best, best_score, cutoff) = (Some(cell), score, cutoff.max(worth(cell) * CUTOFF));
        }
    }
    best.or(twins.unavoidable.first().copied())
}

/// The worth of a position: [`PROGRESS`] or the safety of its next guess.
fn promise(logic: &Logic, outcome: &Outcome, frontier: &[usize], inland: usize, dead: &[bool]) -> f64 {
    let odds = outcome.odds;
    let in_doubt = |cell: usize| odds[cell] > 0.0 && odds[cell] < 1.0;
    let mut lowest = [0, 1].map(|rank| if inland > rank { outcome.inland_odds } else { 1.0 });
    for &cell in frontier {
        if odds[cell] < lowest[1] && !dead[cell] && logic.unknown_neighbours(cell).any(in_doubt) {
            lowest = [lowest[0].min(odds[cell]), lowest[0].max(odds[cell])];
        }
    }
    match lowest {
        [0.0, _] => PROGRESS,
        [1.0, _] if frontier.iter().any(|&cell| in_doubt(cell)) => ONLY_DEAD,
        [1.0, _] => PROGRESS,
        [only, 1.0] => 1.0 - only,
        [first, second] => 1.0 - first - SECOND_SAFEST * (second - first),
    }
}
