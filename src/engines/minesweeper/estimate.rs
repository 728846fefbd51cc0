//! Odds for positions too tangled to count: proofs from small patches, then belief propagation.

use super::clues::{self, Clue};
use super::logic::{Known, Logic};
use super::meter::Meter;
use super::region::Region;
use super::weight::{Weight, Wide};

const PATCH_CLUES: usize = 20;
const PATCH_STEPS: u64 = 20_000;
const MOST_ROUNDS: usize = 40;
/// An estimate stays this far from certainty.
const DOUBT: f64 = 1e-4;

fn count_patch(clues: &[Clue]) -> Option<Region<Wide>> {
    Region::new(&clues.iter().collect::<Vec<_>>(), None, &mut Meter::fixed(PATCH_STEPS))
}

/// Decides the cells that a few neighbouring clues fix by themselves. `None` if some contradict each other.
pub fn prove_locally(logic: &mut Logic, meter: &mut Meter) -> Option<()> {
    let mut odds = vec![0.0; logic.known.len()];
    for clues in clues::gather(logic, PATCH_CLUES) {
        let patch = count_patch(&clues);
        if let Some(patch) = &patch {
            let end = patch.diagram.ends.clone().next()?;
            patch.write_odds(end, &vec![Wide::ONE; patch.tally(end).ways.len()], &mut odds);
            for &cell in patch.diagram.cells.iter().filter(|&&cell| odds[cell] == 0.0 || odds[cell] == 1.0) {
                logic.decide(cell, odds[cell] == 1.0);
            }
        }
        if meter.spend(patch.map_or(PATCH_STEPS as usize, |patch| 2 * patch.diagram.nodes)).is_none() {
            break;
        }
    }
    logic.deduce(usize::MAX);
    (!logic.is_contradicted()).then_some(())
}

/// Each cell's estimated chance of a mine: 0 or 1 only where `logic` knows.
pub fn odds(logic: &Logic, meter: &mut Meter) -> Vec<f64> {
    let sets = clues::separate(logic);
    let clues: Vec<&Clue> = sets.iter().flatten().collect();
    let unknown: Vec<usize> = logic.unknown_cells().collect();
    let mines = logic.mines_left() as f64;
    // Beliefs are ratios of mine to safe: a prior that all cells share, times a message from each of a cell's clues.
    let mut prior = ratio(mines / unknown.len().max(1) as f64);
    let mut evidence = vec![1.0; logic.known.len()];
    let mut messages: Vec<Vec<f64>> = clues.iter().map(|clue| vec![1.0; clue.cells.len()]).collect();
    for _ in 0..MOST_ROUNDS {
        let finished = clues.iter().zip(&mut messages).try_for_each(|(clue, messages)| {
            update(clue, messages, prior, &mut evidence);
            meter.spend(clue.cells.len() * (clue.mines.unwrap_or(0) + 1) / 2)
        });
        let expected: f64 = unknown.iter().map(|&cell| chance(prior * evidence[cell])).sum();
        let density = |mines: f64| ratio(mines / unknown.len().max(1) as f64);
        prior = ratio(chance(prior * density(mines) / density(expected)));
        if finished.is_none() {
            break;
        }
    }
    let mut odds: Vec<f64> = logic.known.iter().map(|&known| f64::from(known == Known::Mine)).collect();
    unknown.iter().for_each(|&cell| odds[cell] = chance(prior * evidence[cell]));

    // Small regions need no beliefs but the prior.
    for region in sets.iter().filter(|set| set.len() <= PATCH_CLUES).filter_map(|set| count_patch(set)) {
        for end in region.diagram.ends.clone() {
            let powers = std::iter::successors(Some(Wide::ONE), |&power| Some(power * Wide::of(prior)));
            region.write_odds(end, &powers.take(region.tally(end).ways.len()).collect::<Vec<_>>(), &mut odds);
        }
    }
    unknown.iter().for_each(|&cell| odds[cell] = odds[cell].clamp(DOUBT, 1.0 - DOUBT));
    odds
}

fn chance(ratio: f64) -> f64 {
    (1.0 - 1.0 / (1.0 + ratio)).clamp(DOUBT, 1.0 - DOUBT)
}

fn ratio(chance: f64) -> f64 {
    let chance = chance.clamp(DOUBT, 1.0 - DOUBT);
    chance / (1.0 - chance)
}

/// Tells each cell how much likelier the clue is to be met with a mine in it than without.
fn update(clue: &Clue, messages: &mut [f64], prior: f64, evidence: &mut [f64]) {
    let mines = clue.mines.unwrap_or(0);
    let others_say = |(&cell, message): (&usize, &f64)| chance(prior * evidence[cell] / message);
    let chances: Vec<f64> = clue.cells.iter().zip(messages.iter()).map(others_say).collect();
    let add_cell = |spread: &mut [f64], chance: f64| {
        (1..=mines).rev().for_each(|sum| spread[sum] = spread[sum] * (1.0 - chance) + spread[sum - 1] * chance);
        spread[0] *= 1.0 - chance;
    };
    // The chances of each number of mines among the cells before and after the one in hand.
    let mut after = vec![0.0; mines + 1];
    after[0] = 1.0;
    let (mut before, mut befores) = (after.clone(), Vec::with_capacity(chances.len() * (mines + 1)));
    for &chance in &chances {
        befores.extend_from_slice(&before);
        add_cell(&mut before, chance);
    }
    for (index, before) in befores.chunks(mines + 1).enumerate().rev() {
        let others_hold = |sum: usize| (0..=sum).map(|part| before[part] * after[sum - part]).sum::<f64>();
        let (mined, safe) = (mines.checked_sub(1).map_or(0.0, others_hold), others_hold(mines));
        if mined + safe > 0.0 {
            // Going half way stops the swings that short loops of clues set off.
            let change = (ratio(mined / (mined + safe)) / messages[index]).sqrt();
            messages[index] *= change;
            evidence[clue.cells[index]] = (evidence[clue.cells[index]] * change).clamp(1e-100, 1e100);
        }
        add_cell(&mut after, chances[index]);
    }
}
