//! The best line from a position.

use super::rules::{Block, Rules, blocks_by_color};
use crate::engines::budget::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Leave the fewest blocks.
    Clear,
    Score,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// One cell of each group, on the board as it then stands. Always runs to the end of the game.
    pub moves: Vec<usize>,
    pub left: usize,
    /// Gained from here, with the final bonus or penalty.
    pub points: i64,
    /// Proved best for the goal.
    pub exact: bool,
}

pub fn solve(rules: &Rules, cells: &[Block], goal: Goal, _budget: &Budget) -> Line {
    let (mut cells, mut moves, mut points) = (cells.to_vec(), Vec::new(), 0);
    while let Some(group) = rules.groups(&cells).first() {
        moves.push(group[0]);
        points += rules.scoring.points(group.len());
        rules.remove(&mut cells, group);
    }
    let counts = blocks_by_color(&cells);
    let left = counts.iter().sum();
    let exact = moves.is_empty() || (goal == Goal::Clear && left == 0);
    Line { moves, left, points: points + rules.scoring.final_points(&counts), exact }
}
