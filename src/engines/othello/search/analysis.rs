//! Iterative deepening at the root: rates the moves in ever more thorough stages, until they are exact or the budget
//! ends.

use std::cmp::Reverse;

use super::parallel::Search;
use super::probcut::ENDGAME_MARGINS;
use super::stage::Stage;
use crate::engines::othello::evaluation::{DISC, INFINITY};
use crate::engines::othello::movegen::MoveGenerator;
use crate::engines::othello::position::{Position, Squares};

/// For each level of `Stage::SelectiveEnd`, the fewest empty squares at which it is searched. With fewer, the next stage
/// is so cheap that it is better to go straight on.
const MIN_SELECTIVE_END_EMPTIES: [u32; ENDGAME_MARGINS.len()] = [16, 21, 19];
/// A search that stops this many moves short of the end costs about a third as much as the first that goes all the way.
const MOVES_SHORT_OF_THE_END: u32 = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Only the first move gets its true score. The others have bounds or older estimates.
    BestMove,
    EveryMove,
}

pub struct Analysis {
    /// Squares with their scores, best first.
    pub moves: Vec<(usize, i32)>,
    pub exact: bool,
}

/// The search stages that run before the exact stage. Near the end of the game, searching to the last move is cheaper
/// than stopping just short of it.
fn estimates(empties: u32) -> impl Iterator<Item = Stage> {
    let depths = 1..=empties.saturating_sub(MOVES_SHORT_OF_THE_END).max(1);
    let levels =
        (0..).zip(MIN_SELECTIVE_END_EMPTIES).filter(move |&(_, fewest)| empties >= fewest).map(|(level, _)| level);
    depths.map(Stage::Selective).chain(levels.map(Stage::SelectiveEnd))
}

impl<C: MoveGenerator> Search<'_, C> {
    /// Rates the moves on `squares`. Among equally good moves, the earliest in `squares` tends to be ranked first.
    pub fn analyse(&mut self, position: Position, squares: impl Iterator<Item = usize>, goal: Goal) -> Analysis {
        let mut moves = self.quick_eval(position, squares);
        let exact = estimates(position.empties())
            .chain([Stage::Exact])
            .all(|stage| self.rate(position, &mut moves, stage, goal).is_some());
        if goal == Goal::EveryMove {
            moves.sort_by_key(|rated| Reverse(rated.1));
        }
        Analysis { moves, exact }
    }

    /// Rates the moves by static evaluation, best first. It ignores the limits, so even a spent budget gives a sensible
    /// move.
    pub fn quick_eval(&mut self, position: Position, squares: impl Iterator<Item = usize>) -> Vec<(usize, i32)> {
        let mut moves: Vec<_> = squares.map(|square| (square, -self.evaluate(position.play(square)))).collect();
        moves.sort_by_key(|rated| Reverse(rated.1));
        moves
    }

    /// Searches the position after each move at `stage`. With `Goal::BestMove`, the best move so far is kept first.
    pub fn rate(&mut self, position: Position, moves: &mut [(usize, i32)], stage: Stage, goal: Goal) -> Option<()> {
        for index in 0..moves.len() {
            let child = position.play(moves[index].0);
            let guess = moves[index].1;
            let best = moves[0].1;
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
            let table_move = self.table_move(position.key());
            squares.sort_by_key(|&square| square != table_move);
            // If no other move keeps the score, the last move must keep it.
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
            let table_move = self.table_move(position.key());
            let best = Squares(position.moves()).find(|&square| square == table_move);
            if best.is_none() && position.moves() != 0 {
                break;
            }
            line.push(best);
            position = position.play_or_pass(best);
        }
        line
    }
}
