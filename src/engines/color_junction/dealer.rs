//! Deals boards that can be cleared.

use super::rules::{Block, Rules};
use super::solver::{Goal, solve};
use crate::engines::budget::Budget;
use crate::engines::random::Random;

pub fn solvable(rules: &Rules, colors: u8, random: &mut Random) -> Option<Vec<Block>> {
    (0..1000)
        .map(|_| (0..rules.grid.area()).map(|_| Some(random.below(colors.into()) as u8)).collect::<Vec<_>>())
        .find(|cells| solve(rules, cells, Goal::Clear, &Budget::default()).left == 0)
}
