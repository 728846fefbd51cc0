//! The computer's hints, solutions, verdicts and moves: the script's own answer first, and else the general search's.

use std::time::Duration;

use super::advice::{Advice, Player, Solution, Verdict};
use super::moves::Move;
use super::traits::Position;
use crate::engines::budget::Budget;
use crate::error::Result;

fn answer<T>(position: &dyn Position, ask: impl Fn(&dyn Position) -> Result<Option<T>>) -> Result<T> {
    let answer = ask(position)?.map_or_else(|| ask(&*position.searching()), |own| Ok(Some(own)))?;
    answer.ok_or_else(|| position.game().mistake("moves", "the computer found no move"))
}

pub fn advise(position: &dyn Position, budget: &Budget) -> Result<Advice> {
    let advice = answer(position, |position| position.own_advice(budget))?;
    match &advice.chosen {
        Some(chosen) if position.why_illegal(chosen)?.is_some() => {
            answer(&*position.searching(), |position| position.own_advice(budget))
        }
        _ => Ok(advice),
    }
}

pub fn solve(position: &dyn Position, budget: &Budget) -> Result<Solution> {
    answer(position, |position| position.own_solution(budget))
}

/// Judges a move before it is played. A verdict compares two searches, so each of them gets all of `think`.
pub fn judge(position: &dyn Position, played: &Move, budget: &Budget, think: Option<Duration>) -> Result<Verdict> {
    answer(position, |position| position.own_verdict(played, budget, think))
}

/// One move or more, of which the first is legal. `seed` is the player's own chance.
pub fn plan(position: &dyn Position, player: &Player, budget: &Budget, seed: u64) -> Result<Vec<Move>> {
    // A strength is a count of nodes on one thread, so that a game repeats on any machine.
    let counted = Budget { threads: 1, ..budget.thinking(None) };
    let budget = if player.strength.is_some() { &counted } else { budget };
    let plan = match position.own_plan(player, budget, seed)? {
        Some(plan) => plan,
        None => position.searching().own_plan(player, budget, seed)?.unwrap_or_default(),
    };
    match plan.first().map(|first| position.why_illegal(first)).transpose()?.flatten() {
        None => Ok(plan),
        Some(reason) => {
            let problem = format!("{} chose {}, which is not legal: {reason}", player.name, position.spell(&plan[0]));
            Err(position.game().mistake("players", &problem))
        }
    }
}
