//! A match between new weights and the built-in ones.

use std::sync::Arc;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use crate::engines::budget::Budget;
use crate::engines::gomoku::board::Board;
use crate::engines::gomoku::engine::Engine;
use crate::engines::gomoku::opening;
use crate::engines::gomoku::root::Root;
use crate::engines::gomoku::rules::Rules;
use crate::engines::gomoku::score;
use crate::engines::gomoku::weights::Weights;
use crate::engines::random::Random;
use crate::engines::training::Estimate;

const RULES: Rules = Rules { size: 15, length: 5, overline: true, renju: false };
const NODES_PER_MOVE: u64 = 10_000;

/// The share of the points that `weights` take. Each opening is played from both sides.
pub fn compare(weights: &[u8], games: usize) -> Estimate {
    let new = Arc::new(Weights::from_bytes(weights));
    let old = Weights::built_in();
    let play_pair = |seed| {
        let opening = opening::balanced(RULES, &old, &mut Random::new(seed as u64));
        (points_of_first(&opening, &new, &old) + 1.0 - points_of_first(&opening, &old, &new)) / 2.0
    };
    Estimate::of(&(0..games.div_ceil(2)).into_par_iter().map(play_pair).collect::<Vec<_>>())
}

/// Plays a game in which `first` moves first after the opening. It ends as soon as a search proves the result.
fn points_of_first(opening: &[usize], first: &Arc<Weights>, second: &Arc<Weights>) -> f64 {
    let mut board = Board::blank(RULES).expect("the search supports these rules");
    for &cell in opening {
        board.play(board.point(cell));
    }
    let first_side = board.to_move();
    let mut engines = [Engine::new(first.clone()), Engine::new(second.clone())];
    loop {
        let is_first = board.to_move() == first_side;
        let engine = &mut engines[usize::from(!is_first)];
        let Some(mut root) = Root::new(&board, &engine.weights) else { return 0.5 };
        if root.moves.len() > 1 {
            engine.table.next_generation();
            engine.search(&board, &mut root, NODES_PER_MOVE, &Budget::default(), &|_| {});
        }
        if root.is_proved() {
            return f64::from(score::is_win(root.score) == is_first);
        }
        board.play(root.best());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::trained_weights::TrainedWeights;

    #[test]
    fn no_weights_lose() {
        assert_eq!(compare(&vec![0; TrainedWeights::Gomoku.bytes().len()], 2).mean, 0.0);
    }
}
