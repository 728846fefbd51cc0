//! Games as other programs write them, such as `f5d6c3`, and the turns that `new` plays.

use super::Match;
use super::save::{Actor, Turn};
use crate::error::{Code, Result};
use crate::game::Address;
use crate::game::Move;
use crate::text;

impl Match {
    /// Plays the `transcript` option, and then the computer if it is to move.
    pub(super) fn play_opening(&mut self) -> Result<()> {
        let mut passes = Turn::default();
        self.reply(&mut passes, false)?;
        self.log(passes)?;
        let transcript = self.save.current.rules.get("transcript").and_then(|value| value.as_str()).map(text::folded);
        let transcript = transcript.unwrap_or_default().replace("pass", "").replace([' ', ',', ';', '\n'], "");
        let mut rest = transcript.as_str();
        while !rest.is_empty() {
            let digits_on = rest.trim_start_matches(|c: char| !c.is_ascii_digit());
            let square = &rest[..rest.len() - digits_on.trim_start_matches(|c: char| c.is_ascii_digit()).len()];
            rest = &rest[square.len()..];
            let chosen = square.parse().ok().filter(|&cell| self.position.has_cell(cell)).map(Move::on);
            let fault = match &chosen {
                None => Some("it is not a square of the board".to_owned()),
                Some(_) if self.position.is_over()? => Some("the game is over by then".to_owned()),
                Some(chosen) => self.position.why_illegal(chosen)?,
            };
            let (Some(chosen), None) = (chosen, &fault) else {
                let (number, square, fault) = (self.save.cursor + 1, text::excerpt(square), fault.unwrap_or_default());
                return Err(Code::BadOption.because(format!("transcript: move {number}, {square}: {fault}")));
            };
            let mut turn = Turn::default();
            self.step(&mut turn, &chosen, Actor::Transcript)?;
            self.reply(&mut turn, false)?;
            self.log(turn)?;
        }
        self.finishes.clear();
        self.let_computer_move()?;
        self.save.opening = self.save.cursor;
        self.save.snapshots.insert(self.save.cursor, self.save.current.clone());
        Ok(())
    }

    /// The moves as other programs write them: squares counted from the board's corner, without passes.
    pub fn transcript(&self) -> String {
        let moves = || self.save.steps().map(|step| &step.chosen).filter(|chosen| !chosen.is_pass());
        let gap = if moves().all(|chosen| chosen.word.is_empty()) { "" } else { " " };
        moves().map(|chosen| chosen.spelled(Address::default()).to_lowercase()).collect::<Vec<_>>().join(gap)
    }
}
