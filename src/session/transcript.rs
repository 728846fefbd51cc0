//! Games as other programs write them, such as `f5d6c3`: squares counted from the board's corner, without passes.

use super::live_game::LiveGame;
use super::save::{Actor, Save};
use crate::error::{Code, Result};
use crate::game::{Address, Move};
use crate::text;

/// Plays the `transcript` option of a game that has just been dealt.
pub fn play(live: &mut LiveGame) -> Result<()> {
    let transcript = live.save.current.rules.get("transcript").and_then(|value| value.as_str()).map(text::folded);
    let transcript = transcript.unwrap_or_default().replace("pass", "").replace([' ', ',', ';', '\n'], "");
    let mut rest = transcript.as_str();
    loop {
        live.play_replies(false)?;
        live.log_turn()?;
        if rest.is_empty() {
            return Ok(());
        }
        let digits_on = rest.trim_start_matches(|c: char| !c.is_ascii_digit());
        let square = &rest[..rest.len() - digits_on.trim_start_matches(|c: char| c.is_ascii_digit()).len()];
        rest = &rest[square.len()..];
        let number = live.save.cursor + 1;
        let fault =
            |why: &str| Code::BadOption.because(format!("transcript: move {number}, {}: {why}", text::excerpt(square)));
        let cell = square.parse().ok().filter(|&cell| live.position.has_cell(cell));
        let chosen = Move::on(cell.ok_or_else(|| fault("it is not a square of the board"))?);
        if live.position.is_over()? {
            return Err(fault("the game is over by then"));
        }
        live.position.why_illegal(&chosen)?.map_or(Ok(()), |reason| Err(fault(&reason)))?;
        live.play(&chosen, Actor::Transcript)?;
    }
}

pub fn transcript(save: &Save) -> String {
    let moves = || save.moves().map(|played| &played.chosen).filter(|chosen| !chosen.is_pass());
    let gap = if moves().all(|chosen| chosen.word.is_empty()) { "" } else { " " };
    moves().map(|chosen| chosen.spelled(Address::default()).to_lowercase()).collect::<Vec<_>>().join(gap)
}
