//! Choosing a guess when no cell is safe.

use super::census::Census;
use super::links::Links;
use super::logic::Logic;
use super::rules::{FirstClick, Rules};
use super::weight::Weight;
use super::{endgame, lookahead};
use crate::engines::budget::Budget;

/// A corner is likeliest to show a 0. Where the 0 is promised, the opening has more room a little way in.
pub fn first(rules: &Rules, links: &Links, promise: FirstClick) -> usize {
    let grid = rules.grid;
    if promise == FirstClick::Opening {
        let inset = |length: usize| (length.saturating_sub(1) / 4).min(3);
        inset(grid.rows) * grid.cols + inset(grid.cols)
    } else {
        (0..grid.area()).min_by_key(|&cell| links.neighbours(cell).count().wrapping_sub(1)).unwrap_or(0)
    }
}

/// The unknown cell least likely to be a mine; of equals, the one with the fewest unknown neighbours.
pub fn safest(logic: &Logic, odds: &[f64]) -> Option<usize> {
    logic.unknown_cells().min_by_key(|&cell| (odds[cell].to_bits(), logic.unknown_neighbours(cell).count()))
}

/// `None` if no cell is unknown.
pub fn best<W: Weight>(logic: &Logic, census: &Census<W>, budget: &Budget) -> Option<usize> {
    endgame::best_guess(logic, census, budget)
        .or_else(|| lookahead::best_guess(logic, census, budget))
        .or_else(|| safest(logic, &census.odds))
}
