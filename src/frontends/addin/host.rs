//! What all the requests of one process share.

use std::cell::Cell;
use std::rc::Rc;

use crate::error::Result;
use crate::game::{Game, Library};
use crate::session::{Match, Save, SearchLimit};
use crate::store::home::Home;

pub struct Host<'a> {
    pub home: &'a Home,
    pub pace: SearchLimit,
    /// Loading a script is half the work of a click.
    last_script: Cell<Option<Rc<dyn Game>>>,
}

impl<'a> Host<'a> {
    pub fn new(home: &'a Home, pace: SearchLimit) -> Self {
        Self { home, pace, last_script: Cell::new(None) }
    }

    pub fn resume(&self, save: Save) -> Result<Match> {
        let game = match self.last_script.take().filter(|script| {
            script.name() == save.game
                && *script.appearance() == save.dress
                && crate::store::library::Scripts::new(self.home).is_current(&**script)
        }) {
            Some(script) => Match::resume_under(self.home, &script, save),
            None => Match::resume(self.home, save),
        }?;
        self.last_script.set(Some(game.game.clone()));
        Ok(game)
    }
}
