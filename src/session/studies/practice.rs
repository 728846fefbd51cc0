//! The computer practises a game, so that its general search plays better.

use std::rc::Rc;

use super::workers;
use crate::engines::budget::Budget;
use crate::error::Result;
use crate::game::{Game, Origin, Phrases, Values};
pub use crate::search::learning::Progress;
use crate::search::learning::trainer::Trainer;
use crate::session::context::Context;

/// What to practise.
pub struct Practice<'a> {
    pub game: &'a Rc<dyn Game>,
    /// The origin of a saved game, or `None` for the home's own script.
    pub origin: Option<&'a Origin>,
    pub options: &'a Values,
    /// Whether to forget what was learned before.
    pub anew: bool,
}

/// Trains, and keeps the result in the home, also after an interruption. `report` is called after each test game.
pub fn practise(context: &Context, practice: &Practice, report: &(dyn Fn(&Progress) + Sync)) -> Result<Progress> {
    let Practice { game, origin, options, anew } = *practice;
    let budget = context.limit.start();
    let trainer = Trainer::new(game, options, anew, &budget)?;
    // Threads race with each other, so a training that is to repeat exactly has only one.
    if budget.deadline.is_none() || budget.threads == 1 {
        trainer.lead(game, &budget, report)?;
        return Ok(trainer.progress());
    }
    let name = game.name();
    let appearance = game.appearance();
    let quiet = Budget { progress: None, ..budget.clone() };
    workers::run(context, game.as_ref(), origin, budget.threads, |context, number| {
        let game = context.load(name, appearance, origin)?;
        let outcome = match number {
            0 => trainer.lead(&game, &budget, report),
            _ => trainer.assist(&game, &quiet, number as u64),
        };
        // An error in the script ends the training on every thread.
        outcome.inspect_err(|_| budget.interrupted.request())
    })?;
    Ok(trainer.progress())
}

/// Two sentences on how the training stands, and on what comes of it.
pub fn describe(progress: &Progress, phrases: &Phrases) -> String {
    let points = (progress.points() * 10.0).round() / 10.0;
    let standing = phrases.say("practice_standing", &[&progress.games, &points, &progress.test_games()]);
    format!("{standing} {}", phrases.plain(if progress.is_better() { "practice_used" } else { "practice_unused" }))
}
