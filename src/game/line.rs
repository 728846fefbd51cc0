//! Replays a solution through the game before anyone sees it.

use super::advice::Solution;
use super::state::Event;
use super::traits::Position;
use crate::error::Result;

/// The solution as far as it holds, or `None` if one of its moves is illegal.
pub fn replayed(start: &dyn Position, mut solution: Solution) -> Result<Option<Solution>> {
    let (manifest, mut position) = (start.game().manifest(), start.duplicate()?);
    let (mut has_ended, mut used) = (false, 0);
    for chosen in &solution.line {
        if has_ended {
            break;
        }
        used += 1;
        // Forced passes may be left out of a line.
        if let Some(pass) = position.forced_pass()?.filter(|pass| pass != chosen) {
            position.apply(&pass)?;
        }
        if position.why_illegal(chosen)?.is_none() {
            has_ended = position.apply(chosen)? == Some(Event::Level) || position.is_over()?;
        } else if !position.is_redundant(chosen, start)? {
            return Ok(None);
        }
    }
    // Where the line ends would tell of what is hidden.
    if !manifest.has_hidden_state() {
        solution.exact &= used == solution.line.len() && (has_ended || used == 0 || manifest.has_sides());
        solution.line.truncate(used);
    }
    Ok(Some(solution))
}
