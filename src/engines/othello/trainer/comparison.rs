//! A match between new weights and the built-in ones.

use std::cmp::Ordering;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use crate::engines::budget::Budget;
use crate::engines::othello::evaluation::{DISC, Evaluator, TRAINED};
use crate::engines::othello::position::{Position, START, Squares};
use crate::engines::othello::search::{Goal, Search};
use crate::engines::random::Random;
use crate::engines::simd::with_best_cpu;
use crate::engines::training::Estimate;

const NODES_PER_MOVE: u64 = 20_000;
const OPENING_MOVES: usize = 8;
/// From a more lopsided opening, the same side tends to win both games, whichever weights are better.
const MAX_OPENING_LEAD: i32 = 2 * DISC;

/// The share of the points that `weights` take. Each opening is played from both sides.
pub fn compare(weights: &[u8], games: usize) -> Estimate {
    let new = Evaluator::new(weights.to_vec().into());
    let play_pair = |seed| {
        let opening = even_opening(&mut Random::new(seed as u64));
        (points_of_first(opening, &new, &TRAINED) + 1.0 - points_of_first(opening, &TRAINED, &new)) / 2.0
    };
    Estimate::of(&(0..games.div_ceil(2)).into_par_iter().map(play_pair).collect::<Vec<_>>())
}

fn even_opening(random: &mut Random) -> Position {
    loop {
        let mut position = START;
        for _ in 0..OPENING_MOVES {
            let squares = Vec::from_iter(Squares(position.moves()));
            position = position.play_or_pass(random.pick(&squares).copied());
        }
        if best_move(position, &TRAINED).is_some_and(|(_, score)| score.abs() <= MAX_OPENING_LEAD) {
            return position;
        }
    }
}

/// Plays a game in which `first` moves first.
fn points_of_first(position: Position, first: &Evaluator, second: &Evaluator) -> f64 {
    if position.is_over() {
        return match position.final_lead().cmp(&0) {
            Ordering::Greater => 1.0,
            Ordering::Equal => 0.5,
            Ordering::Less => 0.0,
        };
    }
    let square = best_move(position, first).map(|(square, _)| square);
    1.0 - points_of_first(position.play_or_pass(square), second, first)
}

/// The best square with its score, or `None` if the mover must pass.
fn best_move(position: Position, evaluator: &Evaluator) -> Option<(usize, i32)> {
    if position.moves() == 0 {
        return None;
    }
    let budget = Budget::default();
    let analysis = with_best_cpu!(cpu => {
        Search::new(cpu, evaluator, &budget, NODES_PER_MOVE).analyse(position, Squares(position.moves()), Goal::BestMove)
    });
    analysis.moves.first().copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::trained_weights::TrainedWeights;

    #[test]
    fn the_same_weights_draw_and_no_weights_lose() {
        let built_in = TrainedWeights::Othello.bytes();
        assert_eq!(compare(built_in, 2).mean, 0.5);
        assert_eq!(compare(&vec![0; built_in.len()], 2).mean, 0.0);
    }
}
