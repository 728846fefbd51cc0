//! Odds and advice, from nothing but what the player sees.

use super::census::{Census, Failure};
use super::links::Links;
use super::logic::Logic;
use super::meter::Meter;
use super::rules::{FirstClick, Rules};
use super::weight::{MOST_CELLS_FOR_F64, Weight, Wide};
use super::{estimate, guess};
use crate::engines::budget::Budget;

const COUNTING_STEPS: u64 = 10_000_000;
const ESTIMATING_STEPS: u64 = 4_000_000;

/// A position. Flags may be wrong, so they count as closed cells.
pub struct Position<'a> {
    pub rules: &'a Rules,
    /// All the mines on the board.
    pub mines: usize,
    /// For each cell, its number if it is open.
    pub numbers: Vec<Option<u8>>,
    pub first_click: FirstClick,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// Each cell's chance of a mine, and 0 for open ones. It is exactly 0 or 1 when, and only when, that is proved.
    pub mine: Vec<f64>,
    /// False for an estimate.
    pub exact: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clicks {
    /// Closed cells that are proved safe, in order. There may be more.
    Safe(Vec<usize>),
    /// No cell is proved safe, and this one best serves winning. The first click is always a guess.
    Guess(usize),
    /// Only mines are left closed, or the numbers were found to contradict each other.
    None,
}

/// Takes all layouts that fit to be equally likely. `None` if the numbers contradict each other.
pub fn odds(seen: &Position, budget: &Budget) -> Option<Odds> {
    let links = Links::new(seen.rules);
    let mut logic = deduce(&links, seen)?;
    let meter = &mut Meter::new(budget, COUNTING_STEPS, 0.6).reporting(0.0..0.6);
    let counted = if logic.unknown_left() <= MOST_CELLS_FOR_F64 {
        Census::<f64>::new(&logic, meter).map(|census| census.odds)
    } else {
        Census::<Wide>::new(&logic, meter).map(|census| census.odds)
    };
    match counted {
        Ok(mine) => Some(Odds { mine, exact: true }),
        Err(Failure::Contradiction) => None,
        Err(Failure::TooHard) => {
            prove_locally(&mut logic, budget)?;
            Some(Odds { mine: estimated_odds(&logic, budget), exact: false })
        }
    }
}

/// As many safe cells as come cheaply, or else the best guess.
pub fn next_clicks(seen: &Position, budget: &Budget) -> Clicks {
    let links = Links::new(seen.rules);
    let Some(mut logic) = deduce(&links, seen) else { return Clicks::None };
    let untouched = seen.numbers.iter().all(Option::is_none);
    let clicks = if untouched && seen.mines < links.area() {
        Some(Clicks::Guess(guess::first(seen.rules, &links, seen.first_click)))
    } else if !logic.safe.is_empty() {
        Some(safe_clicks(logic.safe))
    } else if logic.unknown_left() <= MOST_CELLS_FOR_F64 {
        think::<f64>(&mut logic, budget)
    } else {
        think::<Wide>(&mut logic, budget)
    };
    clicks.unwrap_or(Clicks::None)
}

fn deduce<'a>(links: &'a Links, seen: &Position) -> Option<Logic<'a>> {
    let mut logic = Logic::new(links, seen.mines, &seen.numbers);
    logic.deduce(usize::MAX);
    (!logic.is_contradicted()).then_some(logic)
}

fn prove_locally(logic: &mut Logic, budget: &Budget) -> Option<()> {
    estimate::prove_locally(logic, &mut Meter::new(budget, ESTIMATING_STEPS, 0.4).reporting(0.6..0.8))
}

fn estimated_odds(logic: &Logic, budget: &Budget) -> Vec<f64> {
    estimate::odds(logic, &mut Meter::new(budget, ESTIMATING_STEPS, 0.8).reporting(0.8..1.0))
}

fn safe_clicks(mut cells: Vec<usize>) -> Clicks {
    cells.sort_unstable();
    Clicks::Safe(cells)
}

fn think<W: Weight>(logic: &mut Logic, budget: &Budget) -> Option<Clicks> {
    let counted = Census::<W>::new(logic, &mut Meter::new(budget, COUNTING_STEPS, 0.5).reporting(0.0..0.5));
    match &counted {
        Ok(census) => {
            let certain = |&(_, &odds): &(usize, &f64)| odds == 0.0 || odds == 1.0;
            let before = logic.unknown_left();
            census.odds.iter().enumerate().filter(certain).for_each(|(cell, &odds)| logic.decide(cell, odds == 1.0));
            if logic.safe.is_empty() && logic.unknown_left() < before {
                // Without the proved mines, regions fall apart.
                return think::<W>(logic, budget);
            }
        }
        Err(Failure::Contradiction) => return None,
        Err(Failure::TooHard) => prove_locally(logic, budget)?,
    }
    if !logic.safe.is_empty() {
        return Some(safe_clicks(std::mem::take(&mut logic.safe)));
    }
    let guess = match counted {
        Ok(census) => guess::best(logic, &census, budget),
        Err(_) => guess::safest(logic, &estimated_odds(logic, budget)),
    };
    guess.map(Clicks::Guess)
}

#[cfg(test)]
mod tests;
