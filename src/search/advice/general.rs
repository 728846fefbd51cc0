//! The general search's hints, solutions and moves.

use super::answer::Answer;
use super::memory::Memory;
use crate::engines::budget::Budget;
use crate::error::{Code, Result};
use crate::game::{Advice, Move, Player, Position, STEPS_FOR_ADVICE, Solution};
use crate::search::alphabeta::Goal;
use crate::search::findings::Findings;
use crate::search::learning::best_network;
use crate::search::puzzle;
use crate::search::searcher::Searcher;
use crate::search::tree_methods;

fn search(searcher: &mut Searcher, steps: u64, goal: Goal) -> Result<Findings> {
    match puzzle::methods::search(searcher)? {
        Some(found) => Ok(found),
        None => tree_methods::search(searcher, steps, goal),
    }
}

fn think<'a>(position: &'a dyn Position, budget: &'a Budget, goal: Goal) -> Result<Answer<'a>> {
    let mut searcher = Searcher::new(position, budget, 0)?;
    searcher.network = best_network(position);
    let found = search(&mut searcher, STEPS_FOR_ADVICE, goal)?;
    Answer::new(searcher, found)
}

pub fn advise(position: &dyn Position, budget: &Budget) -> Result<Advice> {
    think(position, budget, Goal::AllValues)?.to_advice()
}

pub fn solve(position: &dyn Position, budget: &Budget) -> Result<Solution> {
    think(position, budget, Goal::BestMove)?.to_solution()
}

/// The best move in a game that is no puzzle.
pub fn best_move(searcher: &mut Searcher, steps: u64) -> Result<Move> {
    let found = tree_methods::search(searcher, steps, Goal::BestMove)?;
    searcher.model.move_of(found.best().id)
}

/// With a `memory`, the search goes on from the tree of the player's last move.
pub fn plan(
    position: &dyn Position,
    player: &Player,
    budget: &Budget,
    seed: u64,
    memory: Option<&mut Memory>,
) -> Result<Vec<Move>> {
    let mut searcher = Searcher::new(position, budget, seed)?;
    searcher.network = if player.is_trained() { best_network(position) } else { None };
    // Without a clock a move must depend on the position alone, so that a game goes the same however it is played.
    let mut memory = memory.filter(|_| budget.deadline.is_some() && !searcher.has_secrets);
    if let Some(memory) = &mut memory {
        memory.recall(&mut searcher)?;
    }
    let found = search(&mut searcher, player.steps(), Goal::BestMove)?;
    if let Some(memory) = memory {
        memory.keep(&mut searcher)?;
    }
    let answer = Answer::new(searcher, found)?;
    let mut line = answer.line()?;
    if line.is_empty() && !budget.is_interrupted() {
        return Err(Code::NothingToDo.because(answer.why()));
    }
    if position.game().manifest().has_sides() {
        line.truncate(1);
    }
    Ok(line)
}
