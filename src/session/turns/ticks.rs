//! Ticks: the move by which time passes in a game whose script has `tick_interval`.
//!
//! A tick is an ordinary move. Ticks that follow one another are logged as one turn, a *run*, and spelled as one word,
//! such as `tick:12`.

use crate::error::{Code, Result};
use crate::game::{CellAction, Input, Move, Position, TICK};
use crate::session::context::{Context, Timing};
use crate::session::live_game::LiveGame;
use crate::session::saving::save::{Help, MOST_MOVES, Save};
use crate::text;

/// The number of ticks that a typed word stands for, or `None` if the word is not `tick` or a run.
pub fn count_in(position: &dyn Position, word: &str) -> Result<Option<usize>> {
    let folded = text::folded(word);
    let Some(rest) = folded.strip_prefix(TICK).filter(|_| position.game().manifest().has_ticks) else {
        return Ok(None);
    };
    if rest.is_empty() {
        return Ok(Some(1));
    }
    let is_number = |digits: &&str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let Some(digits) = rest.strip_prefix(':').filter(is_number) else { return Ok(None) };
    match digits.parse() {
        Ok(count @ 1..=MOST_MOVES) => Ok(Some(count)),
        _ => Err(Code::IllegalMove.because(format!("{}: a run has 1 to {MOST_MOVES} ticks", text::excerpt(word)))),
    }
}

/// Whether a key or a click stands for a legal move other than the tick.
pub fn replaces_tick(context: &Context, save: &Save, input: &Input) -> Result<bool> {
    let position = context.position(save)?;
    let meant = match input {
        Input::Key(key) => position.key_to_moves(key)?,
        Input::Cell(click) if position.has_cell(click.cell) => match &click.action {
            CellAction::Click(action) => position.mark_to_moves(click.cell, action, None)?,
            _ => return Ok(false),
        },
        _ => return Ok(false),
    };
    match meant.as_deref() {
        Ok([chosen, ..]) if *chosen != Move::tick() => Ok(position.why_illegal(chosen)?.is_none()),
        _ => Ok(false),
    }
}

/// Counts it as help if a move is made while time stands still, since the player could then think for as long as they
/// liked.
pub fn note_pace(live: &mut LiveGame, inputs: &[Input], timing: Timing) -> Result<()> {
    if !timing.in_real_time && inputs.iter().any(Input::plays) && live.position.tick_interval()?.is_some() {
        live.save.helped.insert(Help::Steps);
    }
    Ok(())
}
