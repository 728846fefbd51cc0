//! Rating the moves of one position ever more thoroughly, until they are exact or the budget is spent.

use std::cmp::Reverse;

use super::probcut::LIKELY_MARGINS;
use super::{Stage, Team};
use crate::engines::othello::cpu::Cpu;
use crate::engines::othello::evaluation::{DISC, INFINITY};
use crate::engines::othello::position::{Position, Squares};

/// With fewer empty squares, a `Stage::Likely` of that level costs more than it saves the exact search.
const FEWEST_LIKELY_EMPTIES: [u32; LIKELY_MARGINS.len()] = [16, 19];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Only the first move's score is true. The others are bounds or older estimates.
    BestMove,
    EveryMove,
}

pub struct Analysis {
    /// Squares with their scores, best first.
    pub moves: Vec<(usize, i32)>,
    pub exact: bool,
}

/// The stages before the exact one. Near the end, a search to the last move is cheaper than one that stops just short.
fn estimates(empties: u32) -> impl Iterator<Item = Stage> {
    let depths = 1..empties.saturating_sub(13).min(empties / 2).max(2);
    let levels = (0..).zip(FEWEST_LIKELY_EMPTIES).filter(move |&(_, fewest)| empties >= fewest).map(|(level, _)| level);
    depths.map(Stage::Selective).chain(levels.map(Stage::Likely))
}

impl<C: Cpu> Team<'_, C> {
    /// Of equally good moves, the one that comes first in `squares` tends to win.
    pub fn analyse(&mut self, position: Position, squares: impl Iterator<Item = usize>, goal: Goal) -> Analysis {
        let mut moves = self.glance(position, squares);
        let exact = estimates(position.empties())
            .chain([Stage::Exact])
            .all(|stage| self.rate(position, &mut moves, stage, goal).is_some());
        if goal == Goal::EveryMove {
            moves.sort_by_key(|rated| Reverse(rated.1));
        }
        Analysis { moves, exact }
    }

    /// The moves by the evaluation alone, best first. It heeds no limit, so even a spent budget gives a sane answer.
    pub fn glance(&mut self, position: Position, squares: impl Iterator<Item = usize>) -> Vec<(usize, i32)> {
        let mut moves: Vec<_> = squares.map(|square| (square, -self.evaluate(position.play(square)))).collect();
        moves.sort_by_key(|rated| Reverse(rated.1));
        moves
    }

    /// One pass over the moves, with `stage` applied after each. With `Goal::BestMove` the best so far is always first.
    pub fn rate(&mut self, position: Position, moves: &mut [(usize, i32)], stage: Stage, goal: Goal) -> Option<()> {
        for index in 0..moves.len() {
            let (child, guess, best) = (position.play(moves[index].0), moves[index].1, moves[0].1);
            if index == 0 || goal == Goal::EveryMove {
                moves[index].1 = -self.run(stage, |searcher| searcher.score(child, -guess, INFINITY))?;
            } else if best < 64 * DISC {
                let bound = self.run(stage, |searcher| searcher.bound(child, -best))?;
                moves[index].1 = -bound;
                if -bound > best {
                    moves[..=index].rotate_right(1);
                    moves[0].1 = -self.run(stage, |searcher| searcher.score(child, bound, bound))?;
                }
            }
        }
        Some(())
    }

    /// Best play to the end, from a position whose exact score is known. None if the budget runs out.
    pub fn exact_line(&mut self, mut position: Position, mut score: i32) -> Option<Vec<Option<usize>>> {
        let mut line = Vec::new();
        while !position.is_over() {
            let mut squares: Vec<usize> = Squares(position.moves()).collect();
            let remembered = self.remembered_move(position.key());
            squares.sort_by_key(|&square| square != remembered);
            // If no other move keeps the score, the last one must.
            let mut best = squares.pop();
            for square in squares {
                let child = position.play(square);
                if self.run(Stage::Exact, |searcher| searcher.bound(child, DISC - score))? <= -score {
                    best = Some(square);
                    break;
                }
            }
            line.push(best);
            (position, score) = (position.play_or_pass(best), -score);
        }
        Some(line)
    }

    /// The line that the search expects, as far as the table still holds it.
    pub fn expected_line(&self, mut position: Position) -> Vec<Option<usize>> {
        let mut line = Vec::new();
        while !position.is_over() {
            let remembered = self.remembered_move(position.key());
            let best = Squares(position.moves()).find(|&square| square == remembered);
            if best.is_none() && position.moves() != 0 {
                break;
            }
            line.push(best);
            position = position.play_or_pass(best);
        }
        line
    }
}
