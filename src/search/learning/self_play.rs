//! The computer plays itself, and a network learns from each game by temporal differences, TD(λ).

use super::lookahead::{Forecast, Lookahead};
use super::network::{Network, Patterns, Turn};
use crate::engines::budget::Budget;
use crate::error::Result;
use crate::game::{MOST_SIDES, Slot, Standing};
use crate::search::boards::Kind;
use crate::search::math::portable::logistic;
use crate::search::searcher::Searcher;

const GAME: Slot = 0;
const SCRATCH: Slot = 1;
/// A game that has not ended after this many moves is learned from as it stands.
const MOST_MOVES_ALONE: usize = 20_000;
const MOST_MOVES_WITH_SIDES: usize = 1_000;
/// A game with sides begins with up to this many random moves.
const LONGEST_OPENING: usize = 4;
/// The chance of a random move later on. A game for points has none, since there one slip ends a long game.
const CHANCE_TO_EXPLORE: f64 = 0.1;
/// How much of a board's target comes from how the game went on, and not from the network's own next forecast.
const LAMBDA: f64 = 0.75;
/// The first learning rates, for the log-odds of a win and for points.
const RATE_FOR_WINS: f64 = 4.0;
const RATE_FOR_POINTS: f64 = 0.12;
/// The rate falls as the network gains experience. After this many moves it is half of the first.
const MOVES_TO_HALF_RATE: f64 = 1_500_000.0;
const LEAST_SHARE_OF_RATE: f64 = 0.15;

/// One move of a game, with the board that it led to.
struct Step {
    turn: Turn,
    cells: Vec<Kind>,
    /// The score after the move, in a game for points.
    score: Option<f64>,
    /// What the network expected the mover to get by its best move.
    forecast: f64,
    /// Whether another move than the best was played.
    is_exploring: bool,
}

/// Plays one game and learns from it. `experience` is the number of moves that the network has learned from so far.
/// Returns the game's length, or `None` if the budget ran out first.
pub fn learn_from_a_game(
    network: &Network,
    searcher: &mut Searcher,
    experience: u64,
    budget: &Budget,
) -> Result<Option<u64>> {
    let mut lookahead = Lookahead::new(network);
    let has_sides = searcher.sides > 1;
    let opening = if has_sides { searcher.random.below(LONGEST_OPENING + 1) } else { 0 };
    let most_moves = if has_sides { MOST_MOVES_WITH_SIDES } else { MOST_MOVES_ALONE };
    let mut steps = Vec::new();
    let mut standing = Standing::ToMove(searcher.deal(GAME)?);
    while let Standing::ToMove(mover) = standing {
        if budget.must_stop() {
            return Ok(None);
        }
        let moves = searcher.moves(GAME)?;
        if moves.is_empty() || steps.len() >= most_moves {
            break;
        }
        let forecasts = lookahead.rate(searcher, GAME, &moves, SCRATCH)?;
        let best = best_of(&forecasts);
        let may_explore = !searcher.is_for_points() && searcher.random.unit() < CHANCE_TO_EXPLORE;
        let chosen = if may_explore || steps.len() < opening { searcher.random.below(moves.len()) } else { best };
        let draws = searcher.model.draws();
        standing = searcher.play(GAME, moves[chosen], GAME)?;
        // The best of several random outcomes is too hopeful, so a move with chance is rated by how it really went.
        let was_gamble = chosen == best && searcher.model.draws() != draws;
        let forecast =
            if was_gamble { lookahead.rate_played(searcher, GAME, mover, standing)? } else { forecasts[best] };
        steps.push(Step {
            turn: Turn { mover, moves_again: standing == Standing::ToMove(mover) },
            cells: searcher.boards().at(GAME).cells.clone(),
            score: if searcher.is_for_points() { searcher.model.evaluate(GAME, 0)? } else { None },
            forecast: forecast.value,
            is_exploring: chosen != best,
        });
    }
    let first_rate = if searcher.is_for_points() { RATE_FOR_POINTS } else { RATE_FOR_WINS };
    let share_of_rate = MOVES_TO_HALF_RATE / (MOVES_TO_HALF_RATE + experience as f64);
    learn(network, &steps, standing, first_rate * share_of_rate.max(LEAST_SHARE_OF_RATE));
    Ok(Some(steps.len() as u64))
}

fn best_of(forecasts: &[Forecast]) -> usize {
    let indexes = 0..forecasts.len();
    indexes.max_by(|&one, &other| forecasts[one].value.total_cmp(&forecasts[other].value)).unwrap_or(0)
}

/// Goes through a game from its end, and moves each board's value towards what came of it.
fn learn(network: &Network, steps: &[Step], ending: Standing, rate: f64) {
    let final_score = steps.last().and_then(|step| step.score);
    let mut targets: [f64; MOST_SIDES] = std::array::from_fn(|side| final_score.unwrap_or(ending.share_of(side)));
    let mut patterns = Patterns::new();
    for step in steps.iter().rev() {
        let mover = step.turn.mover;
        network.find_patterns(&step.cells, &mut patterns);
        let sum = f64::from(network.sum(step.turn, &patterns));
        let error = targets[mover] - step.score.map_or_else(|| logistic(sum), |score| score + sum);
        network.adjust(step.turn, &patterns, rate * error);

        // What followed a random move says nothing about the position before it.
        let lambda = if step.is_exploring { 0.0 } else { LAMBDA };
        targets[mover] = lambda * targets[mover] + (1.0 - lambda) * step.forecast;
        if network.sides == 2 {
            targets[1 - mover] = 1.0 - targets[mover];
        }
    }
}
