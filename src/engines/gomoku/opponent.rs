//! The computer's side of Gomoku: moves, advice and proofs.

use super::board::Board;
use super::rules::Rules;
use super::shape::Threat;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::engines::side::{Side, Stone};

#[derive(Clone)]
pub struct Position(Board);

impl Position {
    /// None if the rules are beyond the tuned search.
    pub fn new(rules: Rules, cells: &[Stone], to_move: Side) -> Option<Self> {
        Board::new(rules, cells, to_move).map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(u32),
    Loss(u32),
    Draw,
    Estimate(i32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub moves: Vec<usize>,
    pub value: Value,
}

pub fn choose(position: &Position, _strength: u8, _random: &mut Random, budget: &Budget) -> Option<usize> {
    solve(position, budget).moves.first().copied()
}

pub fn opening(rules: Rules, random: &mut Random) -> Vec<usize> {
    vec![random.below(rules.size * rules.size)]
}

pub fn rate_moves(Position(board): &Position, _budget: &Budget) -> Vec<(usize, Value)> {
    let side = board.to_move();
    let wins = |point| board.pattern(point, side).threat == Threat::Five;
    let mut points: Vec<_> = board.empty_points().collect();
    points.sort_by_key(|&at| (wins(at), board.pattern(at, side).index + board.pattern(at, side.other()).index));
    let value = |point| if wins(point) { Value::Win(1) } else { Value::Estimate(0) };
    points.iter().rev().take(8).map(|&point| (board.cell(point), value(point))).collect()
}

pub fn solve(position: &Position, budget: &Budget) -> Line {
    match rate_moves(position, budget).first() {
        Some(&(cell, value)) => Line { moves: vec![cell], value },
        None => Line { moves: Vec::new(), value: Value::Draw },
    }
}
