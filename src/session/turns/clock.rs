//! The clock of a timed game. It runs from the first move to the last, and only while the game is open.

use std::time::Duration;

use crate::error::Result;
use crate::game::{Input, PositionRules};
use crate::session::live_game::LiveGame;
use crate::session::saving::save::Save;

pub fn is_running(save: &Save, position: &dyn PositionRules) -> Result<bool> {
    Ok(save.milliseconds.is_some() && save.turns.len() > save.opening && !position.is_over()?)
}

/// Adds the time since the last step. A move whose time is unknown makes the whole game untimed.
pub fn run(live: &mut LiveGame, inputs: &[Input], elapsed: Option<Duration>) -> Result<()> {
    match elapsed {
        Some(elapsed) if is_running(&live.save, live.position.as_ref())? => {
            let elapsed = u64::try_from(elapsed.as_millis()).unwrap_or(u64::MAX);
            live.save.milliseconds = live.save.milliseconds.map(|time| time.saturating_add(elapsed));
        }
        None if inputs.iter().any(Input::plays) => live.save.milliseconds = None,
        _ => {}
    }
    Ok(())
}

/// Formats a time for display, such as `1:05.3`.
pub fn spelled_time(milliseconds: u64) -> String {
    format!("{}:{:02}.{}", milliseconds / 60_000, milliseconds / 1000 % 60, milliseconds / 100 % 10)
}
