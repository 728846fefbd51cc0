//! For `script check`: asks for every kind of advice in one position.

use std::time::Duration;

use crate::error::{Code, Result};
use crate::game::{Command, Input, Move, Position, ScriptAnswer, replay_line};
use crate::search::computer::{self, VerdictLimit};
use crate::search::puzzle::counters;
use crate::session::context::Context;
use crate::session::saving::save::Save;
use crate::session::step::step;

/// A player at full strength ignores a small effort, so it is given a short time instead.
const THINK: Duration = Duration::from_millis(20);

/// Asks for every kind of advice. `played` is a legal move, which is to be judged.
pub fn check_advice(context: &Context, save: &Save, played: &Move) -> Result<()> {
    let position = context.position(save)?;
    let position = position.as_ref();
    let game = position.game();
    let budget = &context.limit.budget;
    check_legality(context, position)?;
    if counters::are_wrongly_declared(position)? {
        let problem = "the game goes differently when these numbers change; list only those that no rule depends on";
        return Err(game.mistake("counters", problem));
    }
    step(context, save, &[Input::Command(Command::Hint)])?;
    computer::solve(position, budget)?;
    computer::judge(position, played, &VerdictLimit { budget, think: None, effort: 1.0 })?;
    let opponent = game.manifest().has_sides().then(|| "strength-2".to_owned());
    for name in game.own_players().into_iter().chain(opponent) {
        match computer::plan(position, &game.player(&name)?, &budget.thinking(Some(THINK)), 0) {
            // Two errors are allowed: a player may give up with `cellplay.refuse`, and a search this short may find
            // nothing.
            Err(error) if !matches!(error.code, Code::BadOption | Code::NothingToDo) => return Err(error),
            _ => {}
        }
    }
    Ok(())
}

/// Fails if the script's advice is illegal. In play, the general search would quietly replace such advice.
fn check_legality(context: &Context, position: &dyn Position) -> Result<()> {
    let budget = &context.limit.budget;
    if let Some(ScriptAnswer::Own(advice)) = position.own_advice(budget)?
        && let Some(chosen) = advice.chosen
        && let Some(reason) = position.why_illegal(&chosen)?
    {
        let problem = format!("it chose {}, which is not legal: {reason}", position.spell(&chosen));
        return Err(position.game().mistake("advise", &problem));
    }
    if let Some(ScriptAnswer::Own(solution)) = position.own_solution(budget)?
        && replay_line(position, &solution.line)?.is_none()
    {
        return Err(position.game().mistake("solve", "its line has a move that is not legal"));
    }
    Ok(())
}
