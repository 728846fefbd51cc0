//! The general search's hints, solutions, verdicts and moves.

use std::rc::Rc;

use serde_json::Number;

use super::searcher::{Findings, Searcher, Worth};
use super::{alphabeta, mcts};
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::error::Result;
use crate::game::advice::{Advice, Player, STEPS_FOR_ADVICE, Solution, Strategy, Verdict};
use crate::game::model::Standing;
use crate::game::moves::Move;
use crate::game::traits::Position;

const OPENING_MOVES: usize = 4;

struct Answer {
    ratings: Vec<(Move, Worth)>,
    line: Vec<Move>,
    exact: bool,
    final_value: Option<f64>,
    why: String,
}

fn think(position: &dyn Position, budget: &Budget, steps: u64, seed: u64, rate_all: bool) -> Result<Answer> {
    let model = &mut *position.model(!seed)?;
    // A move costs more on a larger board.
    let node_limit = budget.nodes(steps * 50 / position.cells().count().max(50) as u64);
    let sides = position.game().manifest().sides.len().max(1);
    let searcher = &mut Searcher { model, budget, random: Random::new(seed), sides, nodes: 0, node_limit };
    let fits_alphabeta = sides == 2 && searcher.model.has_evaluation() && searcher.model.is_certain();
    let found = if fits_alphabeta { alphabeta::search(searcher, rate_all)? } else { None };
    let Findings { ratings, line, exact, final_value } = found.map_or_else(|| mcts::search(searcher), Ok)?;
    let exact = exact && (!model.has_pruned() || (line.len() == 1 && ratings[0].1 == Worth::Win));
    let why = match (ratings[0].1, exact) {
        (Worth::Win, true) => "search_win",
        (Worth::Loss, true) => "search_loss",
        (Worth::Estimate(_), true) => "search_draw",
        (Worth::Win, false) => "search_found",
        _ => "search_best",
    };
    Ok(Answer {
        ratings: ratings.iter().map(|&(action, worth)| Ok((model.move_of(action)?, worth))).collect::<Result<_>>()?,
        line: line.iter().map(|&action| model.move_of(action)).collect::<Result<_>>()?,
        exact,
        final_value,
        why: position.game().phrases().plain(why),
    })
}

/// A whole number is shown without a fraction.
fn number(value: f64) -> Option<Number> {
    if value as i64 as f64 == value { Some((value as i64).into()) } else { Number::from_f64(value) }
}

pub fn advise(position: &dyn Position, budget: &Budget) -> Result<Advice> {
    let Answer { ratings, line, exact, why, .. } = think(position, budget, STEPS_FOR_ADVICE, 0, true)?;
    let mut advice = Advice { chosen: line.first().cloned(), why, exact, values: [].into(), cells: Vec::new() };
    let game = position.game();
    for (chosen, worth) in ratings.iter().filter(|(chosen, _)| game.manifest().has_sides() && chosen.word.is_empty()) {
        let (Some(cell), mut style) = (chosen.cell, game.style("value")?) else { continue };
        style.text = Some(match *worth {
            Worth::Win => game.phrases().plain("win"),
            Worth::Loss => game.phrases().plain("loss"),
            Worth::Estimate(value) => {
                advice.values.extend(number(value).map(|value| (cell, value)));
                (value.round() as i64).to_string()
            }
        });
        advice.cells.push((cell, Rc::new(style)));
    }
    if !advice.values.is_empty() {
        advice.why = format!("{} {}", advice.why, game.phrases().plain("search_values"));
    }
    Ok(advice)
}

pub fn solve(position: &dyn Position, budget: &Budget) -> Result<Solution> {
    let Answer { ratings, line, exact, final_value, why } = think(position, budget, STEPS_FOR_ADVICE, 0, false)?;
    let outcome = f64::from(ratings[0].1 == Worth::Win) - f64::from(ratings[0].1 == Worth::Loss);
    Ok(Solution { line, value: number(final_value.unwrap_or(outcome)), exact, why, nodes: None })
}

pub fn judge(position: &dyn Position, played: &Move, budget: &Budget) -> Result<Verdict> {
    let Answer { ratings, exact, .. } = think(position, budget, STEPS_FOR_ADVICE, 0, true)?;
    let (sides, (best, best_worth)) = (&position.game().manifest().sides, &ratings[0]);
    let mut verdict = Verdict::default();
    for (chosen, worth) in &ratings {
        if !position.is_same_move(chosen, played)? {
            continue;
        }
        if let Worth::Estimate(value) = *worth {
            verdict.value = number(if position.to_move()?.as_ref() == sides.first() { value } else { -value });
        }
        let why = match (best_worth, worth) {
            (Worth::Win, Worth::Loss | Worth::Estimate(_)) if !sides.is_empty() => "missed_win",
            (Worth::Estimate(_), Worth::Loss) => "allowed_win",
            _ => break,
        };
        (verdict.mistake, verdict.better) = (true, Some(best.clone()));
        (verdict.why, verdict.exact) = (position.game().phrases().plain(why), exact && *worth == Worth::Loss);
        break;
    }
    Ok(verdict)
}

pub fn plan(position: &dyn Position, player: &Player, budget: &Budget, seed: u64) -> Result<Vec<Move>> {
    if player.fallback == Strategy::Search {
        return Ok(think(position, budget, player.steps(), seed, false)?.line.drain(..1).collect());
    }
    let (mut model, mut random, mut line) = (position.model(!seed)?, Random::new(seed), Vec::new());
    let is_opening = player.fallback == Strategy::Opening;
    model.start(0, is_opening)?;
    for _ in 0..if is_opening { OPENING_MOVES } else { 1 } {
        let Some(&action) = random.pick(&model.moves(0)?) else { break };
        if is_opening && !matches!(model.play(0, action, 0)?, Standing::ToMove(_)) {
            break;
        }
        line.push(model.move_of(action)?);
    }
    Ok(line)
}
