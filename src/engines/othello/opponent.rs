//! The computer's play on the 8 x 8 board, where most discs win.

use super::cpu::{Cpu, with_best_cpu};
pub use super::position::Position;
use super::position::{CORNERS, Squares};
use crate::engines::budget::Budget;
use crate::engines::random::Random;

#[derive(Clone, Debug, PartialEq)]
pub struct Ratings {
    /// Every legal move with the mover's expected final disc lead, best first.
    pub moves: Vec<(usize, f64)>,
    pub exact: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// None is a pass. An exact line runs to the end of the game.
    pub moves: Vec<Option<usize>>,
    /// The final disc lead of the side to move, with empty squares going to the winner.
    pub value: f64,
    pub exact: bool,
    pub nodes: u64,
}

/// A move at a strength from 1 to 10. None if there is no legal move.
pub fn choose(position: Position, strength: u8, random: &mut Random, _budget: &Budget) -> Option<usize> {
    let moves = rate(position, u32::from(strength / 2), &mut 0).moves;
    let best = moves.iter().take_while(|rated| rated.1 == moves[0].1).count();
    random.pick(&moves[..best]).map(|rated| rated.0)
}

pub fn rate_moves(position: Position, _budget: &Budget) -> Ratings {
    rate(position, 4, &mut 0)
}

pub fn solve(mut position: Position, _budget: &Budget) -> Line {
    let exact = position.empties() <= 12 || position.is_over();
    let mut nodes = 0;
    let value = f64::from(search(position, if exact { 64 } else { 5 }, -64, 64, &mut nodes));
    let mut moves = Vec::new();
    while !position.is_over() && (exact || moves.len() < 2) {
        let best = rate(position, 4, &mut nodes).moves.first().map(|rated| rated.0);
        position = best.map_or(position.passed(), |square| position.play(square));
        moves.push(best);
    }
    Line { moves, value, exact, nodes }
}

fn rate(position: Position, depth: u32, nodes: &mut u64) -> Ratings {
    let exact = position.empties() <= 12;
    let depth = if exact { 64 } else { depth };
    let mut moves: Vec<_> = Squares(position.moves())
        .map(|square| (square, f64::from(-search(position.play(square), depth, -64, 64, nodes))))
        .collect();
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ratings { moves, exact }
}

fn search(position: Position, depth: u32, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    let moves = with_best_cpu!(cpu => cpu.enter(|| cpu.moves(position)));
    if moves == 0 {
        return if position.is_over() {
            position.final_lead()
        } else {
            -search(position.passed(), depth, -beta, -alpha, nodes)
        };
    }
    if depth == 0 {
        let worth = |side: Position| (side.moves().count_ones() + 8 * (side.own & CORNERS).count_ones()) as i32;
        return worth(position) - worth(position.passed());
    }
    for square in Squares(moves) {
        alpha = alpha.max(-search(position.play(square), depth - 1, -beta, -alpha, nodes));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
