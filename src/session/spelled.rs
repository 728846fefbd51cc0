//! From moves as a player spells them to turns.
//!
//! The opening, passes and the computer's replies play themselves. They may be spelled out all the same, so that the
//! `moves` of a report can be fed back.

use std::collections::{HashSet, VecDeque};

use super::Match;
use super::save::Actor;
use crate::error::Result;
use crate::game::Address;
use crate::game::{MAIN_ACTION, Move, Position};
use crate::text;

/// The moves that have just played themselves, in their order.
struct Echoes(VecDeque<Move>);

impl Echoes {
    /// Whether this move only repeats the next of them. Passes may be left out.
    fn absorb(&mut self, chosen: &Move) -> bool {
        let next = self.0.iter().position(|echo| echo == chosen || !echo.is_pass());
        next.filter(|&at| self.0[at] == *chosen).inspect(|&at| drop(self.0.drain(..=at))).is_some()
    }
}

impl Match {
    /// Each move is a turn of its own.
    pub fn play_moves(&mut self, typed: &[String]) -> Result<()> {
        let words: Vec<&str> = typed.iter().flat_map(|words| words.split_whitespace()).collect();
        let (before, mut seen) = (self.position.duplicate()?, HashSet::new());
        // The reply to an earlier command is on the board by now, so to name it is a mistake.
        let mut echoes = Echoes(self.replies().filter(Move::is_pass).collect());
        for word in self.after_opening(&words) {
            let chosen = Move::parse(word, self.position.board());
            let is_again = !seen.insert(chosen.clone());
            if !echoes.absorb(&chosen) && (is_again || !self.is_overtaken(&chosen, &*before)?) {
                self.play_turn(&self.legal_form(&chosen, word)?, Actor::Player)?;
                echoes = Echoes(self.replies().collect());
            }
        }
        Ok(())
    }

    /// In a game that has just begun, leaves out the words that spell its whole opening, if more follow.
    fn after_opening<'a>(&self, words: &'a [&'a str]) -> &'a [&'a str] {
        let mut rest = words.iter();
        let mut is_next =
            |chosen: &Move| rest.next().is_some_and(|word| Move::parse(word, self.position.board()) == *chosen);
        let is_spelled = self.save.cursor == self.save.opening && self.save.steps().all(|step| is_next(&step.chosen));
        if is_spelled && rest.len() > 0 { rest.as_slice() } else { words }
    }

    /// What the last turn played by itself, where that cannot be taken for the player's own next move.
    fn replies(&self) -> impl Iterator<Item = Move> {
        let steps = self.save.played().last().into_iter().flat_map(|turn| &turn.steps);
        let moves =
            steps.filter(|step| matches!(step.by, Actor::Forced | Actor::Computer)).map(|step| step.chosen.clone());
        moves.filter(|chosen| self.position.why_illegal(chosen).is_ok_and(|why_illegal| why_illegal.is_some()))
    }

    /// A solver's line of safe cells can be played as it stands, though one of them opens others.
    fn is_overtaken(&self, chosen: &Move, before: &dyn Position) -> Result<bool> {
        Ok(chosen.cell.is_some()
            && before.board() == self.position.board()
            && self.position.is_redundant(chosen, before)?
            && before.why_illegal(chosen)?.is_none()
            && (self.position.is_over()? || self.position.why_illegal(chosen)?.is_some()))
    }

    /// The move itself, or the one that a mark on its cell would stand for.
    fn legal_form(&self, chosen: &Move, typed: &str) -> Result<Move> {
        self.require_playing()?;
        let Some(why_illegal) = self.position.why_illegal(chosen)? else { return Ok(chosen.clone()) };
        let place = typed.rsplit(':').next().and_then(|place| text::folded(place).parse::<Address>().ok());
        let (name, reason) = match (chosen.cell, place) {
            (Some(cell), _) => match self.position.mark_to_move(cell, MAIN_ACTION)? {
                Ok(Some(meant)) if chosen.word.is_empty() && self.position.why_illegal(&meant)?.is_none() => {
                    return Ok(meant);
                }
                Err(reason) if chosen.word.is_empty() => (self.position.spell(chosen), reason),
                _ => (self.position.spell(chosen), why_illegal),
            },
            (None, Some(at)) => (at.to_string(), self.words().say("off_board", &[&self.position.board()])),
            (None, None) => (text::excerpt(typed), why_illegal),
        };
        Err(self.refusal(&name, &reason).at(place))
    }
}
