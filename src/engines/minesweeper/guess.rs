//! Choosing a guess when no cell is safe.

use super::adjacency::Adjacency;
use super::counting::LayoutCount;
use super::logic::Logic;
use super::number::Count;
use super::rules::{FirstClick, Rules};
use super::{endgame, lookahead};
use crate::engines::budget::Budget;

/// The first click. A corner is the most likely to show a 0. If a 0 is guaranteed, a cell further in opens more.
pub fn first(rules: &Rules, adjacency: &Adjacency, first_click: FirstClick) -> usize {
    let grid = rules.grid;
    if first_click == FirstClick::Opening {
        let inset = |length: usize| (length.saturating_sub(1) / 4).min(3);
        inset(grid.rows) * grid.cols + inset(grid.cols)
    } else {
        (0..grid.area()).min_by_key(|&cell| adjacency.neighbours(cell).count().wrapping_sub(1)).unwrap_or(0)
    }
}

/// The unknown cell least likely to be a mine. Ties go to the one with the fewest unknown neighbours.
pub fn safest(logic: &Logic, odds: &[f64]) -> Option<usize> {
    logic.unknown_cells().min_by_key(|&cell| (odds[cell].to_bits(), logic.unknown_neighbours(cell).count()))
}

/// The best guess that the budget allows, or `None` if no cell is unknown.
pub fn best<W: Count>(logic: &Logic, count: &LayoutCount<W>, budget: &Budget) -> Option<usize> {
    endgame::best_guess(logic, count, budget)
        .or_else(|| lookahead::best_guess(logic, count, budget))
        .or_else(|| safest(logic, &count.odds))
}
