//! Checks what a solver proposes for rules that it was not written for.
//!
//! The solver's proofs and its wording do not hold here, so both are dropped. Its move is checked through the script's
//! own functions, and only what that check proves is called exact.

use super::answer::Answer;
use super::verdicts;
use crate::engines::budget::Budget;
use crate::error::Result;
use crate::game::{Advice, Move, Player, Position, STEPS_FOR_ADVICE, Solution, Verdict, replay_line};
use crate::search::alphabeta::Goal;
use crate::search::learning::best_network;
use crate::search::searcher::Searcher;
use crate::search::tree_methods;

/// Checks a proposed hint. Returns `None` if it is of no use, so that the general search has to answer.
pub fn check_advice(position: &dyn Position, proposal: Advice, budget: &Budget) -> Result<Option<Advice>> {
    let Some(chosen) = &proposal.chosen else { return Ok(None) };
    // A puzzle has no replies to check, so its hint counts only if the solver's whole line works.
    if is_puzzle(position) {
        let line = position.own_solution(budget)?.map(|solution| solution.into_content().line).unwrap_or_default();
        if !replay_line(position, &line)?.is_some_and(|replay| replay.has_ended) {
            return Ok(None);
        }
    }
    let searcher = Searcher::new(position, budget, 0)?;
    if let Some(answer) = overrule(searcher, chosen, STEPS_FOR_ADVICE, Goal::AllValues)? {
        return answer.to_advice().map(Some);
    }
    Ok(Some(Advice { why: position.game().phrases().plain("solver_proposes"), exact: false, ..proposal }))
}

/// Checks a proposed solution. Returns `None` if it is of no use, so that the general search has to answer.
pub fn check_solution(position: &dyn Position, mut proposal: Solution, budget: &Budget) -> Result<Option<Solution>> {
    let manifest = position.game().manifest();
    let Some(replay) = replay_line(position, &proposal.line)? else { return Ok(None) };
    if proposal.line.is_empty() || (is_puzzle(position) && !replay.has_ended) {
        return Ok(None);
    }
    let searcher = Searcher::new(position, budget, 0)?;
    if let Some(answer) = overrule(searcher, &proposal.line[0], STEPS_FOR_ADVICE, Goal::BestMove)? {
        return answer.to_solution().map(Some);
    }
    // With hidden state the line is not cut off at the game's end, since its length would reveal what is hidden.
    if !manifest.has_hidden_state() {
        proposal.line.truncate(replay.length);
    }
    // Only a puzzle keeps its value, which just measures the replayed line. With sides, the value would claim who wins.
    let value = proposal.value.filter(|_| is_puzzle(position));
    Ok(Some(Solution { value, exact: false, why: position.game().phrases().plain("solver_proposes"), ..proposal }))
}

pub fn check_verdict(position: &dyn Position, played: &Move, proposal: Verdict, budget: &Budget) -> Result<Verdict> {
    let value = proposal.value;
    if let Some(proved) = verdicts::judge_by_proof(position, played, budget)? {
        return Ok(Verdict { value, ..proved });
    }
    if !proposal.mistake {
        return Ok(Verdict { value, ..Verdict::default() });
    }
    // The solver's better move is unchecked, so `computer::judge` fills in the hint's move instead.
    let why = position.game().phrases().plain("solver_disagrees");
    Ok(Verdict { mistake: true, better: None, value, exact: false, why })
}

/// Checks a solver's plan. `proposal` must start with a legal move.
pub fn check_plan(
    position: &dyn Position,
    proposal: Vec<Move>,
    player: &Player,
    budget: &Budget,
    seed: u64,
) -> Result<Vec<Move>> {
    match overrule(Searcher::new(position, budget, seed)?, &proposal[0], player.steps(), Goal::BestMove)? {
        Some(answer) => Ok(answer.line()?.into_iter().take(1).collect()),
        None => Ok(proposal),
    }
}

fn is_puzzle(position: &dyn Position) -> bool {
    let manifest = position.game().manifest();
    !manifest.has_sides() && !manifest.has_hidden_state()
}

/// The general search's answer, if the script's rules refute the proposed move or decide the game. `None` if the
/// proposal stands.
fn overrule<'a>(mut searcher: Searcher<'a>, proposed: &Move, steps: u64, goal: Goal) -> Result<Option<Answer<'a>>> {
    if !tree_methods::can_check_replies(&searcher) {
        return Ok(None);
    }
    let proposed = searcher.model.id_of(proposed)?;
    let mut proof = tree_methods::prove(&mut searcher, &[proposed], steps)?;
    if proof.is_exact() {
        // Only the best rating is kept, since the proof has not searched the other moves for long enough to rate them.
        proof.ratings.truncate(1);
        return Answer::new(searcher, proof).map(Some);
    }
    if proof.best().id == proposed {
        return Ok(None);
    }
    // The proof returns only the first move that does not lose, so a full search looks for a good move.
    searcher.network = best_network(searcher.position);
    let found = tree_methods::search_candidates(&mut searcher, steps, goal)?;
    let found = tree_methods::check(&mut searcher, found, steps)?;
    Answer::new(searcher, found).map(Some)
}
