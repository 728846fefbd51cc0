//! The fewest clicks that clear a position.

use super::chase::{Chase, Failure};
use super::meter::Meter;
use super::rules::Rules;
use crate::engines::budget::Budget;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved {
        /// Sorted; a cell repeats if it needs several clicks.
        clicks: Vec<usize>,
        /// Proved to be the fewest.
        exact: bool,
    },
    Unsolvable,
    /// Out of budget, or the rules are beyond the method.
    Unknown,
}

pub fn solve(rules: &Rules, cells: &[u8], budget: &Budget) -> Outcome {
    let needs: Vec<u8> = cells.iter().map(|&color| rules.colors - 1 - color % rules.colors).collect();
    let mut meter = Meter::essential(budget);
    let Some(chase) = Chase::plan(rules, &mut meter) else { return Outcome::Unknown };
    let (mut clicks, mut exact) = (Vec::new(), true);
    for region in &chase.regions {
        match chase.solutions(region, &needs, &mut meter) {
            Ok(coset) => {
                exact &= coset.generators.is_empty();
                for (cell, count) in region.clicks().into_iter().zip(coset.origin) {
                    clicks.extend(std::iter::repeat_n(cell, count.into()));
                }
            }
            Err(Failure::Unsolvable) => return Outcome::Unsolvable,
            Err(Failure::OutOfBudget) => return Outcome::Unknown,
        }
    }
    clicks.sort_unstable();
    Outcome::Solved { clicks, exact }
}
