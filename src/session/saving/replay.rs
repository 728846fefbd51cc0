//! Plays stored turns again from the nearest snapshot.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::save::{LONG_RUN, PlayedMove, Save, Turn};
use crate::error::Result;
use crate::game::{Game, Position, PositionRules, Snapshot};

/// The limits on the history sheets. LibreOffice is slow to open a workbook with more sheets or cells.
const MOST_HISTORY_SHEETS: usize = 250;
const MOST_HISTORY_CELLS: usize = 150_000;
/// The checkpoint is moved forward only when it lags by more turns than this, so most turns need no replay.
const CHECKPOINT_LAG: usize = 8;

/// Calls `visit` for each count in `turns`, with the position after that many turns.
///
/// If the script was edited, a turn may lead to another position than it once did. The positions from there to the next
/// snapshot are then left out, and the result is false.
pub fn replay(
    game: &Rc<dyn Game>,
    save: &Save,
    turns: RangeInclusive<usize>,
    mut visit: impl FnMut(usize, &dyn Position) -> Result<()>,
) -> Result<bool> {
    let checkpoint = save.checkpoint.iter().map(|(turn, snapshot)| (turn, snapshot));
    let known = checkpoint.chain([(&save.cursor, &save.current)]).chain(&save.snapshots);
    let Some((&start, snapshot)) = known.filter(|known| known.0 <= turns.start()).max_by_key(|known| known.0) else {
        return Ok(false);
    };
    let restore = |snapshot| game.clone().restore(&save.options, snapshot);
    let mut position = Some(restore(snapshot)?);
    let mut is_whole = true;
    for turn in start..=*turns.end() {
        if turn > start {
            position = match end_of_long_run(save, turn) {
                Some(end) => Some(restore(end)?),
                None => position.and_then(|position| play_again(position, &save.turns[turn - 1])),
            };
            is_whole &= position.is_some();
            position = save.snapshots.get(&turn).map(restore).transpose()?.or(position);
        }
        if let Some(position) = position.as_deref().filter(|_| turns.contains(&turn)) {
            visit(turn, position)?;
        }
    }
    Ok(is_whole)
}

/// The position after `count` turns, if the last of them is a long run and the save has that position.
fn end_of_long_run(save: &Save, count: usize) -> Option<&Snapshot> {
    if count == save.cursor && save.last_run() >= LONG_RUN { Some(&save.current) } else { save.run_ends.get(&count) }
}

/// Applies a stored move `times` times. Each tick of a run was a step of its own, so the position is reloaded between
/// them as it was then.
pub fn apply_again(position: &mut dyn Position, played: &PlayedMove, times: usize) -> Result<()> {
    for _ in 0..times {
        position.apply(&played.chosen)?;
        if played.ticks > 1 {
            position.reload()?;
        }
    }
    Ok(())
}

fn play_again(mut position: Box<dyn Position>, turn: &Turn) -> Option<Box<dyn Position>> {
    for played in &turn.moves {
        apply_again(position.as_mut(), played, played.times()).ok()?;
    }
    (position.reload().ok()?.checksum() == turn.check).then_some(position)
}

/// The earliest turn that gets a history sheet.
pub fn first_history_turn(save: &Save, position: &dyn PositionRules) -> usize {
    let room = (MOST_HISTORY_CELLS / position.cells().count()).min(MOST_HISTORY_SHEETS);
    save.cursor.saturating_sub(save.history.0.unwrap_or(room).min(room))
}

/// Keeps the checkpoint shortly before the turns that have a history sheet.
pub fn update_checkpoint(game: &Rc<dyn Game>, save: &mut Save, position: &dyn Position) -> Result<()> {
    let needed = first_history_turn(save, position);
    let kept = save.checkpoint.as_ref().map_or(0, |(turn, _)| *turn);
    if (kept..=kept + CHECKPOINT_LAG).contains(&needed) {
        return Ok(());
    }
    // One undo is often followed by more, so the checkpoint goes back further than it must.
    let turn = if needed < kept { needed.saturating_sub(CHECKPOINT_LAG) } else { needed };
    let mut found = None;
    replay(game, save, turn..=turn, |_, position| {
        found = Some((turn, position.snapshot()?));
        Ok(())
    })?;
    save.checkpoint = found;
    save.run_ends = save.run_ends.split_off(&(turn + 1));
    Ok(())
}
