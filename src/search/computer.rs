//! The computer's hints, solutions, verdicts and moves.
//!
//! The script is asked first. Its own answer is taken as it is, and a proposal is checked. Where it has no answer, the
//! general search gives one.

use std::time::Duration;

use super::advice::general;
pub use super::advice::memory::Memory;
use super::advice::proposals;
use super::advice::verdicts;
use super::random_play;
use crate::engines::budget::Budget;
use crate::error::Result;
use crate::game::{Advice, Move, Player, Position, ScriptAnswer, Solution, Strategy, Verdict, replay_line};

/// Two values of a hint that are this close differ only by rounding.
const ROUNDING: f64 = 1e-9;

/// How much work a verdict may take.
pub struct VerdictLimit<'a> {
    /// The budget that a hint would get.
    pub budget: &'a Budget,
    /// The time for each search, of which a verdict needs several.
    pub think: Option<Duration>,
    /// The share of a hint's work that the first search of a verdict gets, when there is no clock.
    pub effort: f64,
}

pub fn advise(position: &dyn Position, budget: &Budget) -> Result<Advice> {
    let advice = match position.own_advice(budget)? {
        None => None,
        Some(answer) if !is_playable(position, answer.content().chosen.as_ref())? => None,
        Some(ScriptAnswer::Own(advice)) => Some(advice),
        Some(ScriptAnswer::Proposal(advice)) => proposals::check_advice(position, advice, budget)?,
    };
    advice.map_or_else(|| general::advise(position, budget), Ok)
}

fn is_playable(position: &dyn Position, chosen: Option<&Move>) -> Result<bool> {
    match chosen {
        Some(chosen) => Ok(position.why_illegal(chosen)?.is_none()),
        None => Ok(true),
    }
}

pub fn solve(position: &dyn Position, budget: &Budget) -> Result<Solution> {
    let solution = match position.own_solution(budget)? {
        None => None,
        Some(ScriptAnswer::Own(solution)) => as_far_as_it_holds(position, solution)?,
        Some(ScriptAnswer::Proposal(mut solution)) => {
            // With hidden state the line may be empty, since it holds only proved moves. The hint's move is used
            // instead.
            if solution.line.is_empty() && position.game().manifest().has_hidden_state() {
                solution.line.extend(advise(position, budget)?.chosen);
            }
            proposals::check_solution(position, solution, budget)?
        }
    };
    solution.map_or_else(|| general::solve(position, budget), Ok)
}

/// Replays a script's solution before anyone sees it. `None` if one of its moves is illegal.
fn as_far_as_it_holds(position: &dyn Position, mut solution: Solution) -> Result<Option<Solution>> {
    let Some(replay) = replay_line(position, &solution.line)? else { return Ok(None) };
    let manifest = position.game().manifest();
    // With hidden state the line is not cut off at the game's end, since its length would reveal what is hidden.
    if !manifest.has_hidden_state() {
        let must_end = !manifest.has_sides() && !solution.line.is_empty();
        solution.exact &= replay.length == solution.line.len() && (replay.has_ended || !must_end);
        solution.line.truncate(replay.length);
    }
    Ok(Some(solution))
}

/// Judges a move in the position before it. The verdict never faults a move that a hint would advise there.
pub fn judge(position: &dyn Position, played: &Move, limit: &VerdictLimit) -> Result<Verdict> {
    let mut verdict = first_look(position, played, limit)?;
    if !verdict.mistake && verdict.better.is_none() {
        return Ok(verdict);
    }
    // The untimed hint is always computed too, because a hint with a time limit differs from run to run.
    let mut times = vec![None];
    if limit.think.is_some() {
        times.push(limit.think);
    }
    for time in times {
        let hint = advise(position, &limit.budget.thinking(time))?;
        if is_advised(position, played, &hint)? {
            let why = position.game().phrases().plain("as_advised");
            return Ok(Verdict { value: verdict.value, why, ..Verdict::default() });
        }
        if verdict.better.is_none() || !is_playable(position, verdict.better.as_ref())? {
            verdict.better = hint.chosen;
        }
    }
    Ok(verdict)
}

fn first_look(position: &dyn Position, played: &Move, limit: &VerdictLimit) -> Result<Verdict> {
    let budget = Budget { effort: limit.budget.effort * limit.effort, ..limit.budget.clone() };
    match position.own_verdict(played, &budget, limit.think)? {
        Some(ScriptAnswer::Own(verdict)) => Ok(verdict),
        Some(ScriptAnswer::Proposal(verdict)) => proposals::check_verdict(position, played, verdict, &budget),
        None => verdicts::judge(position, played, &budget.thinking(limit.think)),
    }
}

/// Whether a hint chooses this move, or shows the same value for it as for the move that it chooses.
fn is_advised(position: &dyn Position, played: &Move, hint: &Advice) -> Result<bool> {
    let Some(chosen) = &hint.chosen else { return Ok(false) };
    let value_of = |rated: &Move| hint.values.get(&rated.lone_cell()?)?.as_f64();
    if let (Some(one), Some(other)) = (value_of(chosen), value_of(played))
        && (one - other).abs() <= ROUNDING
    {
        return Ok(true);
    }
    position.is_same_move(chosen, played)
}

/// The moves that a player intends to make, of which the first is legal. `seed` seeds the player's own random numbers.
pub fn plan(position: &dyn Position, player: &Player, budget: &Budget, seed: u64) -> Result<Vec<Move>> {
    plan_with(None, position, player, budget, seed)
}

/// Like [`plan`], for a player that may remember its last search.
pub fn plan_with(
    memory: Option<&mut Memory>,
    position: &dyn Position,
    player: &Player,
    budget: &Budget,
    seed: u64,
) -> Result<Vec<Move>> {
    // A strength is a count of nodes on one thread, so that a game repeats on any machine.
    let counted = Budget { threads: 1, ..budget.thinking(None) };
    let budget = if player.strength.is_some() { &counted } else { budget };
    let plan = match position.own_plan(player, budget, seed)? {
        Some(ScriptAnswer::Own(plan)) => plan,
        Some(ScriptAnswer::Proposal(plan)) if !plan.is_empty() && is_playable(position, plan.first())? => {
            proposals::check_plan(position, plan, player, budget, seed)?
        }
        _ => match player.fallback {
            Strategy::Search => general::plan(position, player, budget, seed, memory)?,
            Strategy::Random => random_play::random_move(position, seed)?,
            Strategy::Opening => random_play::random_opening(position, seed)?,
        },
    };
    if let Some(first) = plan.first()
        && let Some(reason) = position.why_illegal(first)?
    {
        let problem = format!("{} chose {}, which is not legal: {reason}", player.name, position.spell(first));
        return Err(position.game().mistake("players", &problem));
    }
    Ok(plan)
}
