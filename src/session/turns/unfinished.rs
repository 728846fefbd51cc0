//! A turn in two parts, so that the player sees their own move before the computer's reply or the next level.
//!
//! Between the parts the move is kept beside the game and is not logged as a turn yet. So a copy that is saved then is
//! simply one turn behind, and the next step finishes the turn.

use super::frames::Frames;
use super::secrets;
use crate::error::Result;
use crate::game::{CellAction, Command, Event, Input, Position};
use crate::session::context::{Context, Timing};
use crate::session::live_game::{LiveGame, Step};
use crate::session::saving::save::{Help, Save, Unfinished};
use crate::text;

/// Finishes the turn, or drops it for an undo or a restart. Returns the inputs that are still to be carried out.
pub fn settle<'a>(context: &Context, save: &Save, inputs: &'a [Input], timing: Timing) -> Result<(Step, &'a [Input])> {
    let mut live = LiveGame::open(context.game(save)?, save.clone())?;
    live.save.seated = secrets::seated_here(context, save);
    let Unfinished { turn, notices } = live.save.unfinished.take().unwrap_or_default();
    if let [Input::Command(command @ (Command::Undo | Command::Restart))] = inputs {
        live.save.helped.insert(Help::Undo);
        return Ok((live.close()?, if *command == Command::Undo { &[] } else { inputs }));
    }
    live.news.notices.extend(notices);
    live.stop = context.reply_stop(timing);
    for played in &turn.moves {
        // The script may have been edited since.
        if live.position.is_over()? || live.position.why_illegal(&played.chosen)?.is_some() {
            break;
        }
        live.play(&played.chosen, played.by)?;
    }
    // The moves so far have been seen already.
    live.frames = timing.with_frames.then(Frames::default);
    live.end_turn()?;
    // Marks and clicks are not played, since the player made them before seeing how the turn ended.
    let aimed = |input: &Input| match input {
        Input::Cell(cell) if cell.action != CellAction::Erase => Some(cell.name),
        _ => None,
    };
    let cells = text::listed(inputs.iter().filter_map(aimed));
    if !cells.is_empty() {
        live.news.notices.push(live.game.phrases().say("finished_first", &[&cells]));
    }
    let goes_on = cells.is_empty() && inputs.iter().any(|input| !matches!(input, Input::Cell(_)));
    Ok((live.close()?, if goes_on { inputs } else { &[] }))
}

/// For drawing: the save as if its unfinished turn were played, and the position to show.
pub fn preview(context: &Context, save: &Save) -> Result<Option<(Save, Box<dyn Position>)>> {
    let Some(Unfinished { turn, .. }) = &save.unfinished else { return Ok(None) };
    let mut position = context.position(save)?;
    let mut save = save.clone();
    for played in &turn.moves {
        if position.is_over()? || position.why_illegal(&played.chosen)?.is_some() {
            return Ok(None);
        }
        position.apply(&played.chosen)?;
    }
    if turn.event == Some(Event::Level) {
        position = position.cleared_level()?.unwrap_or(position);
    }
    save.turns.truncate(save.cursor);
    save.turns.push(turn.clone());
    save.cursor += 1;
    Ok(Some((save, position)))
}
