//! Answers one line after another.

use serde_json::Value as Json;

use super::macros::{Conversation, is_from_macros};
use super::protocol::{Operation, bad_request, error_line, parse, reply_line};
use super::unsaved_work::{Reply, UnsavedWork};
use super::{calc, events, single};
use crate::error::Result;
use crate::frontends::driver::Driver;
use crate::session::Context;
use crate::store::home::Home;

/// What `serve` keeps from one line to the next.
pub struct Server<'a> {
    context: &'a Context<'a>,
    home: &'a Home,
    /// The game that the last `open` event opened.
    open_game: Option<Driver<'a>>,
    unsaved_work: UnsavedWork,
    macros: Conversation,
}

impl<'a> Server<'a> {
    pub fn new(context: &'a Context<'a>, home: &'a Home) -> Self {
        Self { context, home, open_game: None, unsaved_work: UnsavedWork::default(), macros: Conversation::default() }
    }

    /// Returns the reply to a line. Even a line that could not be read gets a reply.
    pub fn answer(&mut self, line: Result<Vec<u8>>) -> String {
        line.and_then(|line| self.try_to_answer(&line)).unwrap_or_else(|error| error_line(&error))
    }

    /// Stores the open game when the client has gone, even if the client did not say that it was closing.
    pub fn close(self) {
        if let Some(driver) = self.open_game {
            driver.close();
        }
    }

    fn try_to_answer(&mut self, line: &[u8]) -> Result<String> {
        if is_from_macros(line) {
            return Ok(self.macros.answer(self.context, self.home, &mut self.open_game, line));
        }
        match Operation::of(line)? {
            Operation::Event => Ok(reply_line(&self.answer_event(&parse(line)?)?)),
            Operation::CalcEvent => {
                let reply = self.answer_event(&calc::to_event(parse(line)?)?)?;
                Ok(reply_line(&calc::Reply::from(reply)))
            }
            Operation::Stop => Err(bad_request("no search is running")),
            operation => Ok(reply_line(&single::answer(self.context, self.home, operation, line)?)),
        }
    }

    fn answer_event(&mut self, line: &Json) -> Result<Reply> {
        let effects = events::answer(self.context, self.home, &mut self.open_game, line)?;
        let file = self.open_game.as_ref().and_then(Driver::file);
        self.unsaved_work.follow(line, file, effects)
    }
}
