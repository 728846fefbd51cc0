//! Answers one request of the macros after another, by turning Excel's events into the midend's.

use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use super::exchange::{Conversation, ExcelEvent, Exchange, Reading};
use super::records::Instructions;
use super::request::Request;
use crate::error::{Error, Result};
use crate::frontends::driver::Driver;
use crate::frontends::serve::{client, events};
use crate::frontends::wording;
use crate::session::Context;
use crate::store::home::Home;

/// The longest wait that is made by delaying the reply, since Excel's timers count only whole seconds. Excel takes no
/// input while it waits for a reply.
const LONGEST_HOLD: Duration = Duration::from_millis(100);

impl Conversation {
    /// Answers one request. After an error no game is open, and the next event opens the game again from the sheet.
    pub fn answer<'a>(
        &mut self,
        context: &'a Context<'a>,
        home: &'a Home,
        open_game: &mut Option<Driver<'a>>,
        line: &[u8],
    ) -> String {
        let reply = Request::parse(line).and_then(|request| {
            let reply = Instructions::default();
            let request = &request;
            Exchange { context, home, open_game, kept: self, request, reply }.answer()
        });
        reply.unwrap_or_else(|error| {
            *open_game = None;
            *self = Self::default();
            error_line(&error)
        })
    }
}

pub fn error_line(error: &Error) -> String {
    let mut reply = Instructions::default();
    reply.add("release_keys", &[]);
    reply.add("status", &[&wording::for_window(error).message]);
    reply.into_line()
}

impl Exchange<'_, '_> {
    fn answer(mut self) -> Result<String> {
        let request = self.request;
        if let Some(driver) = self.open_game {
            driver.note_saved_as(client::local(Some(request.file.as_ref())));
        }
        match request.event.as_str() {
            "read" => {
                if let Some(reading) = self.kept.readings.pop_front() {
                    self.take_reading(reading)?;
                }
            }
            "wake" if request.has_escape => self.prepare("key", "escape")?,
            event => self.prepare(event, &request.detail)?,
        }
        if self.kept.readings.is_empty()
            && let Some(ExcelEvent { name, detail }) = self.kept.waiting.take()
        {
            self.take(&name, &detail)?;
        }
        match self.kept.readings.front() {
            Some(reading) => self.ask_for(*reading)?,
            None => self.ask_for_wake(),
        }
        Ok(self.reply.into_line())
    }

    /// Queues an event from Excel, to be handled once the macros have read whatever it needs.
    fn prepare(&mut self, event: &str, detail: &str) -> Result<()> {
        let is_input = matches!(event, "double_click" | "right_click" | "key");
        // A copy of the board's sheet has the same macros, so input on any other sheet is ignored.
        if is_input && self.request.active_sheet != self.request.board()?.name {
            return Ok(());
        }
        if is_input || event == "edited" {
            // Showing the status clears any message that the macros have put there themselves.
            self.show_status();
        }
        let is_about_saving = matches!(event, "saving" | "saving_as" | "saved" | "close");
        if self.open_game.is_none() {
            // A workbook that nobody has changed is saved without our help.
            if is_about_saving && self.request.is_saved {
                return Ok(());
            }
            self.kept.readings.push_back(Reading::Save);
        } else if event == "edited" || (is_input && self.request.is_libreoffice) {
            // LibreOffice's VBA does not report that rows or columns were inserted, so there each input reads the board.
            self.kept.readings.push_back(Reading::Board);
        } else if event == "activated" && self.kept.data_sheet.is_some() {
            // The player can only have changed the data sheet while the board was not in front.
            self.kept.readings.push_back(Reading::DataSheet);
        }
        self.kept.waiting = Some(ExcelEvent { name: event.into(), detail: detail.into() });
        Ok(())
    }

    fn take(&mut self, event: &str, detail: &str) -> Result<()> {
        match event {
            "double_click" | "right_click" => {
                self.require_fresh()?;
                self.send("click", json!({ "gesture": event, "at": detail }))?;
            }
            "key" => self.send("key", json!({ "key": detail }))?,
            "activated" => {
                self.bind_keys();
                self.send("activated", json!({}))?;
            }
            "wake" => {
                if let Some(time) = self.kept.wake_time.filter(|_| self.is_busy() || self.is_ticking()) {
                    std::thread::sleep(time.saturating_duration_since(Instant::now()).min(LONGEST_HOLD));
                }
                self.send("wake", json!({}))?;
            }
            "saved" => self.send("saved", json!({ "file": self.request.file }))?,
            // AutoSave saves every few seconds, so with it the sheets of earlier turns wait until the workbook closes.
            "saving" if !self.request.is_autosaving => self.update_history(false),
            "close" if self.request.is_autosaving => self.update_history(false),
            "saving_as" => self.update_history(true),
            _ => {}
        }
        Ok(())
    }

    fn update_history(&mut self, is_saving_as: bool) {
        // The midend must also hear of every save while a side is seated, in order to cover the sheet.
        let save = self.open_game.as_ref().and_then(|driver| driver.midend.save());
        if self.kept.is_history_stale || save.is_some_and(|save| save.seated.is_some()) {
            self.kept.readings.push_back(Reading::History { is_saving_as });
        }
    }

    /// Fails if the file has a newer turn. Nothing watches the file of a workbook with macros, so this check is how
    /// such a turn is noticed.
    pub fn require_fresh(&self) -> Result<()> {
        self.open_game.as_ref().map_or(Ok(()), |driver| client::require_fresh(driver.file(), driver.midend.save()))
    }

    /// Hands an event to the midend, in the form that `docs/serve.md` gives, and adds its effects to the reply.
    pub fn send(&mut self, name: &str, mut event: Json) -> Result<()> {
        event["event"] = name.into();
        event["read_only"] = self.request.is_read_only().into();
        let effects = events::answer(self.context, self.home, self.open_game, &event)?;
        self.kept.wake_time = None;
        effects.into_iter().try_for_each(|effect| self.carry_out(effect))
    }

    /// Asks the macros for the next wake-up. Frames, searches and ticks need it on time, but a wake-up for the game's
    /// clock can wait until Excel's next whole second.
    fn ask_for_wake(&mut self) {
        let Some(time) = self.kept.wake_time else { return };
        let whole_seconds = time.saturating_duration_since(Instant::now()).as_secs();
        let seconds = if self.is_busy() {
            0
        } else if self.is_ticking() {
            whole_seconds
        } else {
            whole_seconds + 1
        };
        self.reply.add("wake", &[&seconds]);
    }

    fn is_ticking(&self) -> bool {
        self.open_game.as_ref().is_some_and(|driver| driver.midend.is_ticking())
    }

    fn is_busy(&self) -> bool {
        self.open_game.as_ref().is_some_and(|driver| driver.midend.is_busy())
    }
}
