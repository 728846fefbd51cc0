//! The computer playing in the player's place.

use super::save::{Actor, Help};
use super::{Match, SearchLimit};
use crate::error::{Code, Result};
use crate::game::{Event, Move, Player, Position};

/// Hands out a player's moves one by one, and asks it again when its plan has run out.
pub struct Driver<'a> {
    player: &'a Player,
    /// The next move is last.
    plan: Vec<Move>,
    planned_at: Option<Box<dyn Position>>,
}

impl<'a> Driver<'a> {
    pub fn new(player: &'a Player) -> Self {
        Self { player, plan: Vec::new(), planned_at: None }
    }

    /// A legal move, or `None` if the player has none to offer or was interrupted.
    pub fn next(&mut self, position: &dyn Position, pace: &SearchLimit, seed: u64) -> Result<Option<Move>> {
        while let (Some(chosen), Some(before)) = (self.plan.pop(), &self.planned_at) {
            if !position.is_redundant(&chosen, &**before)? && position.why_illegal(&chosen)?.is_none() {
                return Ok(Some(chosen));
            }
        }
        self.plan =
            crate::game::computer::plan(position, self.player, &pace.start(), seed).map_err(|error| {
                match error.code {
                    Code::BadOption => Code::NothingToDo.because(error.message),
                    _ => error,
                }
            })?;
        // An opponent's reply would void the rest.
        self.plan.truncate(if position.game().manifest().has_sides() { 1 } else { usize::MAX });
        self.planned_at = (self.plan.len() > 1).then(|| position.duplicate()).transpose()?;
        self.plan.reverse();
        Ok(self.plan.pop().filter(|_| !pace.budget.is_interrupted()))
    }
}

/// Where play that leads nowhere is cut off.
pub fn patience(position: &dyn Position) -> usize {
    5000 + 2 * position.board().cells().count()
}

impl Match {
    /// Plays to the end of the game or level, or until interrupted. Returns how many moves that took.
    pub fn auto(
        &mut self,
        player: &str,
        most: Option<usize>,
        pace: &SearchLimit,
        on_move: impl Fn(usize),
    ) -> Result<usize> {
        let player = self.script().player(player)?;
        self.require_playing()?;
        let mut driver = Driver::new(&player);
        let most = most.unwrap_or_else(|| patience(&*self.position)).min(super::save::MOST_MOVES);
        for count in 0..most {
            let is_cleared =
                count > 0 && self.save.played().last().is_some_and(|turn| turn.event == Some(Event::Level));
            if is_cleared || self.position.is_over()? || pace.budget.is_interrupted() {
                return Ok(count);
            }
            let Some(chosen) = driver.next(&*self.position, pace, self.own_seed(0))? else { return Ok(count) };
            self.save.helped.insert(Help::Computer);
            self.play_turn(&chosen, Actor::Auto)?;
            on_move(count + 1);
        }
        Ok(most)
    }
}
