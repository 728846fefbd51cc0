//! What a front end hands to the session: the games, the time to think, and a source of new seeds.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use chrono::{DateTime, FixedOffset, NaiveDate};

use super::saving::save::Save;
use crate::engines::budget::Budget;
use crate::engines::stop::Stop;
use crate::error::{Code, Remedy, Result};
use crate::game::{Appearance, Game, Library, Origin, Position};
use crate::text;

/// How long each search may take.
#[derive(Clone, Default)]
pub struct SearchLimit {
    pub budget: Budget,
    pub think: Option<Duration>,
}

impl SearchLimit {
    /// A budget whose clock starts now.
    pub fn start(&self) -> Budget {
        self.budget.thinking(self.think)
    }
}

/// How a step unfolds for a player who is watching it. The default is for a turn by file, which nobody watches.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// How long the game has been open since its last step, if that is known.
    pub elapsed: Option<Duration>,
    /// Whether the step may leave its turn unfinished, so that the player can cut the computer's reply short.
    pub in_two_parts: bool,
    /// Whether the step's news is to include the frames of each move.
    pub with_frames: bool,
    /// Whether the step's moves were made while the game's ticks were running.
    pub in_real_time: bool,
}

/// The game that was loaded last.
struct Loaded {
    game: Rc<dyn Game>,
    /// The origin that the game was loaded for.
    asked: Option<Origin>,
}

impl Loaded {
    fn is(&self, name: &str, appearance: &Appearance, origin: Option<&Origin>) -> bool {
        let has_origin = origin == self.asked.as_ref() || origin == Some(self.game.origin());
        self.game.name() == name && self.game.appearance() == appearance && has_origin
    }
}

/// All that the session needs from outside. A front end makes one, and passes it to every call.
pub struct Context<'a> {
    pub library: &'a dyn Library,
    pub limit: SearchLimit,
    /// The source of random numbers, which gives a new game its id and its seed.
    pub random: fn() -> u64,
    /// Gives the name that tells this home from others.
    pub home_id: Box<dyn Fn() -> Option<String>>,
    /// Gives the date and the local time, for records and the daily deal.
    pub now: fn() -> Option<DateTime<FixedOffset>>,
    /// Called with the number of moves that autoplay has made.
    pub on_move: Box<dyn Fn(usize)>,
    /// The last loaded game. It is cached because loading a script is half the work of a click.
    loaded: RefCell<Option<Loaded>>,
}

impl<'a> Context<'a> {
    pub fn new(library: &'a dyn Library, limit: SearchLimit, random: fn() -> u64) -> Self {
        Self {
            library,
            limit,
            random,
            now: || None,
            home_id: Box::new(|| None),
            on_move: Box::new(drop),
            loaded: RefCell::default(),
        }
    }

    /// Loads a game. `origin` is the origin of a saved game, and `None` for a new game.
    pub fn load(&self, name: &str, appearance: &Appearance, origin: Option<&Origin>) -> Result<Rc<dyn Game>> {
        if let Some(loaded) = self.loaded.borrow().as_ref().filter(|loaded| loaded.is(name, appearance, origin)) {
            return Ok(loaded.game.clone());
        }
        // The old game is dropped first, so that two scripts never hold their memory at once.
        self.loaded.take();
        let game = self.library.load(name, appearance, origin)?;
        self.loaded.replace(Some(Loaded { game: game.clone(), asked: origin.cloned() }));
        Ok(game)
    }

    /// Drops the cached game if the user's files have changed. A process that plays many turns calls this before each
    /// turn.
    pub fn refresh(&self) {
        self.loaded.borrow_mut().take_if(|kept| !self.library.is_current(kept.game.as_ref()));
    }

    pub fn game(&self, save: &Save) -> Result<Rc<dyn Game>> {
        self.load(&save.game, &save.appearance, Some(&save.origin)).map_err(|error| {
            if error.code != Code::UnknownGame {
                return error;
            }
            let cause = format!("this workbook needs the script of the game '{}'", text::excerpt(&save.game));
            Code::UnknownGame.because(cause).remedy(Remedy::AddScript(save.game.clone()))
        })
    }

    /// The signal that may end the search for the computer's reply. In a turn by file, that search is never stopped.
    pub(super) fn reply_stop(&self, timing: Timing) -> Stop {
        if timing.in_two_parts { self.limit.budget.interrupted.clone() } else { Stop::default() }
    }

    /// Today's date in UTC, so that the daily deal changes at the same moment all over the world.
    pub fn today(&self) -> Option<NaiveDate> {
        (self.now)().map(|now| now.to_utc().date_naive())
    }

    pub(super) fn new_game_id(&self) -> String {
        format!("{:016x}", (self.random)())
    }

    pub fn position(&self, save: &Save) -> Result<Box<dyn Position>> {
        self.game(save)?.restore(&save.options, &save.current)
    }
}
