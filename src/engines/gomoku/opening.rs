//! Random openings that favour neither side much.

use std::sync::Arc;

use super::board::Board;
use super::engine::Engine;
use super::evaluation::Evaluator;
use super::root::Root;
use super::rules::Rules;
use super::shape::Threat;
use super::weights::Weights;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::engines::side::Side;

const CANDIDATES: usize = 6;
const TRIES_PER_CANDIDATE: usize = 12;
const NODES_PER_CANDIDATE: u64 = 4_000;

/// Makes several openings that evaluate as balanced, and returns the one that a short search finds most balanced.
pub fn balanced(rules: Rules, weights: &Arc<Weights>, random: &mut Random) -> Vec<usize> {
    let Some(mut board) = Board::blank(rules) else { return scattered(rules, random) };
    let mut engine = Engine::new(weights.clone());
    let lead = |cells: &Vec<usize>| {
        after(&mut board, cells, |board| {
            let mut root = Root::new(board, weights)?;
            engine.search(board, &mut root, NODES_PER_CANDIDATE, &Budget::default(), &|_| {});
            Some(root.score.abs())
        })
    };
    let candidates = (0..CANDIDATES).map(|_| balanced_by_evaluation(rules, weights, TRIES_PER_CANDIDATE, random));
    candidates.min_by_key(lead).unwrap_or_default()
}

fn after<T>(board: &mut Board, cells: &[usize], look: impl FnOnce(&Board) -> T) -> T {
    cells.iter().for_each(|&cell| board.play(board.point(cell)));
    let seen = look(board);
    cells.iter().for_each(|_| board.undo());
    seen
}

/// Three to six cells close together, anywhere on the board. They are too few to nearly complete a line.
fn scattered(rules: Rules, random: &mut Random) -> Vec<usize> {
    let span = (4 + random.below(4)).min(rules.size);
    let [top, left] = [(); 2].map(|()| random.below(rules.size - span + 1));
    let mut cells: Vec<usize> = (0..span * span).map(|at| (top + at / span) * rules.size + left + at % span).collect();
    random.shuffle(&mut cells);
    cells.truncate((3 + random.below(4)).min(rules.length.saturating_sub(2).saturating_mul(2)).min(span * span / 4));
    cells
}

/// The most balanced of several random openings, by static evaluation.
pub fn balanced_by_evaluation(rules: Rules, weights: &Weights, tries: usize, random: &mut Random) -> Vec<usize> {
    let Some(mut board) = Board::blank(rules) else {
        return scattered(rules, random);
    };
    let lead = |cells: &Vec<usize>| {
        after(&mut board, cells, |board| {
            let has_three = [Side::Black, Side::White].into_iter().any(|side| board.can_make(side, Threat::Four));
            (has_three, Evaluator::default().evaluate(board, weights).abs())
        })
    };
    (0..tries).map(|_| scattered(rules, random)).min_by_key(lead).unwrap_or_default()
}
