//! What the panel of a game with ticks has besides the usual: its first button, and whether it is paused.

use super::controls::{button, styled_button};
use super::instructions::HowToPlay;
use crate::error::Result;
use crate::game::{Panel, Position};
use crate::session::live_game::News;

pub fn add_to_panel(panel: &mut Panel, position: &dyn Position, news: &News, how: &HowToPlay) -> Result<()> {
    let game = position.game();
    if !game.manifest().has_ticks {
        return Ok(());
    }
    let phrases = game.phrases();
    let is_over = position.is_over()?;
    let mut control = match is_over {
        true => styled_button(game, "resume", "idle_button")?,
        false => button(game, if news.is_ticking { "pause" } else { "resume" })?,
    };
    if !how.has_motion() {
        control.face.text = Some(phrases.plain("one_tick"));
    } else if !news.is_ticking && position.tick_interval()?.is_some() {
        panel.status.text = Some(phrases.plain("paused"));
    }
    panel.controls.insert(0, control);
    Ok(())
}
