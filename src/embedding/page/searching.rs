//! The midend's search, from when it is asked for until its result is fetched.

use serde_json::{Value as Json, json};

use crate::midend::{Done, Event, Search};
use crate::session::Context;

/// The commands for which the page is to end a search, since the midend has no more use for it then.
const ENDS_A_SEARCH: [&str; 2] = ["undo", "restart"];

/// Holds a search until the page asks for it to be run, and then its result.
///
/// A worker that searches hears no event. So the page asks for the search, and for its result only after the events that
/// came meanwhile. The midend then sees them in the order and at the times at which they happened.
pub struct Searcher<'a> {
    context: &'a Context<'a>,
    waiting: Option<Box<Search>>,
    found: Option<Done>,
}

impl<'a> Searcher<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, waiting: None, found: None }
    }

    /// Returns the effect that tells the page to ask for the search.
    pub fn announce(&mut self, search: Box<Search>) -> Json {
        self.waiting = Some(search);
        json!({ "effect": "search", "ended_by": ENDS_A_SEARCH })
    }

    /// Makes the announced search end as soon as it is run.
    pub fn stop(&self) {
        if self.waiting.is_some() {
            self.context.limit.budget.interrupted.request();
        }
    }

    /// Runs the announced search.
    pub fn run(&mut self) {
        if let Some(search) = self.waiting.take() {
            self.found = Some(search.run(self.context));
            self.context.limit.budget.interrupted.clear();
        }
    }

    pub fn take_found(&mut self) -> Option<Event> {
        self.found.take().map(Event::Done)
    }
}
