//! Plays a game with ticks in real time. A key, a click or Resume sets it going, and any other request pauses it.

use std::time::Duration;

use super::state::{GamePage, Request};
use crate::error::Result;
use crate::game::{Command, Game, Input};
use crate::midend::shared::Shared;
use crate::session::{self, Save};

const PAUSE_KEY: &str = "space";

impl GamePage {
    pub fn is_ticking(&self) -> bool {
        self.ticker.is_running()
    }

    /// Whether the game has ticks, and the host is there to send them.
    fn is_in_real_time(&self, shared: &Shared) -> bool {
        self.game.manifest().has_ticks && shared.is_live()
    }

    pub(super) fn is_paused(&self, shared: &Shared) -> bool {
        self.is_in_real_time(shared) && !self.is_ticking()
    }

    /// The key that pauses and resumes, unless the game has its own use for it.
    pub(super) fn pause_key(&self, shared: &Shared) -> Option<&'static str> {
        let is_taken = self.game.manifest().keys.iter().any(|key| key == PAUSE_KEY);
        (self.is_in_real_time(shared) && !is_taken).then_some(PAUSE_KEY)
    }

    /// Pauses or resumes the game for a request. Returns the request, unless nothing more is to be done for it now.
    pub(super) fn pace_by(&mut self, shared: &mut Shared, request: Request) -> Result<Option<Request>> {
        if !self.is_in_real_time(shared) {
            return Ok(Some(request));
        }
        self.pause_if_stalled(shared)?;
        match request.inputs() {
            [Input::Command(Command::Pause)] => self.pause(shared)?,
            [Input::Command(Command::Resume)] => self.resume(shared)?,
            [input] if request.is_live_move() => {
                let was_paused = !self.is_ticking();
                self.resume(shared)?;
                if !self.game.manifest().moves_on_tick || self.ticker.next_tick().is_none() {
                    return Ok(Some(request));
                }
                self.ticker.keep_for_tick(input.clone());
                if was_paused {
                    self.ticker.skip_wait(shared.now);
                }
            }
            _ => {
                self.pause(shared)?;
                return Ok(Some(request));
            }
        }
        Ok(None)
    }

    /// Sets the ticker for a game that is about to become the open game. The game's end stops the ticks.
    pub(super) fn follow_with_ticks(&mut self, shared: &Shared, game: &dyn Game, save: &Save) -> Result<()> {
        let mut interval = None;
        let mut is_over = !game.manifest().has_ticks;
        if game.manifest().has_ticks && save.unfinished.is_none() {
            let position = shared.context.position(save)?;
            interval = position.tick_interval()?;
            is_over = position.is_over()?;
        }
        self.ticker.set_interval(interval, shared.now);
        if is_over {
            self.ticker.pause();
        }
        Ok(())
    }

    /// When the next tick is due. Ticks wait for a turn that is under way.
    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.ticker.next_tick().filter(|_| self.running.is_none())
    }

    /// Asks for the tick that is due, or for the waiting move that takes its place.
    pub(super) fn tick_if_due(&mut self, shared: &mut Shared) -> Result<()> {
        self.pause_if_stalled(shared)?;
        // The player's own requests came before the tick, and may change its time or end the game.
        if !self.requests.is_empty() || self.next_tick().is_none_or(|due| shared.now < due) {
            return Ok(());
        }
        self.ticker.note_tick(shared.now);
        let inputs = self.input_for_tick(shared).map(|input| vec![input]);
        self.requests.push_back(Request { inputs, entries: None });
        Ok(())
    }

    /// A waiting input that would change nothing, such as a held key, is dropped and does not hold up the next one.
    fn input_for_tick(&mut self, shared: &Shared) -> Result<Input> {
        while let Some(input) = self.ticker.take_waiting() {
            if session::replaces_tick(shared.context, &self.save, &input)? {
                return Ok(input);
            }
        }
        Ok(Input::Tick)
    }

    fn resume(&mut self, shared: &mut Shared) -> Result<()> {
        if self.is_ticking() || self.is_reviewing() || shared.context.position(&self.save)?.is_over()? {
            return Ok(());
        }
        self.ticker.resume(shared.now);
        self.clock.since = shared.now;
        self.news.problem = None;
        self.redraw(shared)
    }

    /// The time at which the window was held up, if it was. A turn that takes long is no stall.
    fn stalled_at(&self, shared: &Shared) -> Option<Duration> {
        self.ticker.stalled_at(shared.now).filter(|_| self.running.is_none())
    }

    fn pause_if_stalled(&mut self, shared: &mut Shared) -> Result<()> {
        if self.stalled_at(shared).is_some() { self.pause(shared) } else { Ok(()) }
    }

    /// Pauses the game, and stops its clock. The time of a stall does not count.
    pub(super) fn pause(&mut self, shared: &mut Shared) -> Result<()> {
        if !self.is_ticking() {
            return Ok(());
        }
        if let Some(reading) = self.clock_reading_at(shared, self.stalled_at(shared).unwrap_or(shared.now)) {
            self.save.milliseconds = Some(reading);
            self.note_change(shared);
        }
        self.ticker.pause();
        self.redraw(shared)
    }
}
