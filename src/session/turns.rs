//! Playing a turn: the player's moves, forced passes, and the computer's reply.

use super::Match;
use super::save::{Actor, Help, MOST_MOVES, Step, Turn};
use crate::engines::budget::Budget;
use crate::engines::side::FULL_STRENGTH;
use crate::error::{Code, Error, Result};
use crate::game::{Event, Move};

const MOST_REPLIES: usize = 1000;

impl Match {
    pub(super) fn refusal(&self, name: &str, reason: &str) -> Error {
        Code::IllegalMove.because(self.words().say("cannot_play", &[&name, &reason]))
    }

    pub(super) fn play_turn(&mut self, chosen: &Move, by: Actor) -> Result<()> {
        let mut turn = Turn::default();
        self.step(&mut turn, chosen, by)?;
        self.finish_turn(turn)
    }

    /// The move must be legal.
    pub(super) fn step(&mut self, turn: &mut Turn, chosen: &Move, by: Actor) -> Result<()> {
        let side = self.position.to_move()?;
        turn.event = self.position.apply(chosen)?.or(turn.event);
        turn.steps.push(Step { chosen: chosen.clone(), by, side });
        Ok(())
    }

    pub(super) fn finish_turn(&mut self, mut turn: Turn) -> Result<()> {
        self.reply(&mut turn, true)?;
        self.log(turn)
    }

    /// For when the computer finds itself to move with no turn under way.
    pub(super) fn let_computer_move(&mut self) -> Result<()> {
        self.finish_turn(Turn::default())
    }

    pub(super) fn reply(&mut self, turn: &mut Turn, with_computer: bool) -> Result<()> {
        for _ in 0..MOST_REPLIES {
            if let Some(pass) = self.position.forced_pass()? {
                self.step(turn, &pass, Actor::Forced)?;
            } else if with_computer
                && !self.position.is_over()?
                && self.is_computer(self.position.to_move()?.as_deref())
            {
                let player = self.script().player(&format!("strength-{}", self.strength()))?;
                let plan = crate::game::computer::plan(
                    &*self.position,
                    &player,
                    &Budget::default(),
                    self.own_seed(turn.steps.len()),
                )?;
                let none = || Code::Script.because(format!("{}.lua: the computer found no move", self.save.game));
                self.step(turn, plan.first().ok_or_else(none)?, Actor::Computer)?;
            } else {
                return Ok(());
            }
        }
        let game = &self.save.game;
        Err(Code::Script
            .because(format!("{game}.lua: {MOST_REPLIES} moves went by without the player's turn or an end")))
    }

    /// Chance for the computer's choices, which tells it nothing of the game's.
    pub(super) fn own_seed(&self, step: usize) -> u64 {
        let seed: u64 = self.save.seed.parse().unwrap_or_default();
        !seed.rotate_left(29) ^ ((self.save.cursor as u64) << 16 | step as u64)
    }

    pub(super) fn human_side(&self) -> Option<&str> {
        let option = |name: &str| self.save.options.get(name).and_then(|value| value.as_str());
        option("side").filter(|_| self.script().manifest().has_sides() && option("opponent") == Some("computer"))
    }

    pub(super) fn is_computer(&self, side: Option<&str>) -> bool {
        side.zip(self.human_side()).is_some_and(|(side, human)| side != human)
    }

    pub(super) fn strength(&self) -> u64 {
        self.save.options.get("strength").and_then(|value| value.as_u64()).unwrap_or(5).clamp(1, FULL_STRENGTH.into())
    }

    pub(super) fn log(&mut self, mut turn: Turn) -> Result<()> {
        if turn.steps.is_empty() {
            return Ok(());
        }
        let (after, fingerprint, save) = (self.position.reload()?, self.script().fingerprint(), &mut self.save);
        save.forget_later_turns();
        // The turns so far may not replay under an edited script, but those from here on will.
        if std::mem::replace(&mut save.script, fingerprint) != fingerprint {
            save.snapshots.insert(save.cursor, save.current.clone());
        }
        let event = turn.event;
        turn.check = after.checksum();
        save.turns.push(turn);
        save.cursor += 1;
        if event.is_some() {
            save.snapshots.insert(save.cursor, after.clone());
        }
        save.current = after;
        if event == Some(Event::Level) || self.position.is_over()? {
            self.note_finish(event == Some(Event::Level))?;
        }
        if event == Some(Event::Level) {
            self.save.helped.retain(|help| matches!(help, Help::Deal | Help::Rules));
        }
        Ok(())
    }

    pub(super) fn require_within_limit(&self) -> Result<()> {
        if self.save.turns.iter().map(|turn| turn.steps.len()).sum::<usize>() > MOST_MOVES {
            return Err(Code::Limit.because(format!("a game may have up to {MOST_MOVES} moves; start a new one")));
        }
        Ok(())
    }
}
