//! How a game or a level ended, as the records store it.

use chrono::{DateTime, FixedOffset, NaiveDate};
use serde::{Deserialize, Serialize};

use super::save::{Actor, Save};
use crate::error::Result;
use crate::game::{Event, Game, Position, Score, Status, Values};
use crate::session::turns::seats::{Seats, is_seat_option};

/// One line of the records.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameResult {
    pub version: u32,
    /// The game's id and attempt. Together with `rules`, this makes all copies of a workbook count as one game.
    pub id: String,
    pub game: String,
    pub rules: Values,
    pub helped: bool,
    pub won: bool,
    pub value: Option<f64>,
    /// Whether a higher value is better.
    pub most: bool,
    pub unit: String,
    /// The time that a win took, in a game with a clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub milliseconds: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drawn: bool,
    /// The side that won a game between people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner: Option<String>,
    /// The fewest moves that a won deal needed, such as a minefield's 3BV.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub par: Option<f64>,
    /// The day whose daily deal it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended: Option<DateTime<FixedOffset>>,
    /// How many levels were cleared before this one.
    #[serde(skip)]
    pub level: usize,
}

impl GameResult {
    pub const VERSION: u32 = 1;

    /// The result of a game or level, which the save's last turn must have ended.
    pub(in crate::session) fn of(save: &Save, position: &dyn Position) -> Result<Self> {
        let manifest = position.game().manifest();
        let outcome = position.outcome()?;
        let human = Seats::of(manifest, &save.options).human;
        let side = human.as_deref().or(outcome.winner.as_deref());
        let is_level = save.last_turn().is_some_and(|turn| turn.event == Some(Event::Level));
        let won = is_level || (outcome.status == Status::Won && outcome.winner.as_deref() == side);
        let score = position.score(side)?.unwrap_or_else(|| count_of_moves(save, side, won));
        let mut rules = rules_to_file_under(save, position.game(), human.is_some());
        rules.extend(score.rules);
        Ok(Self {
            version: Self::VERSION,
            id: format!("{}-{}", save.id, save.attempt),
            game: save.game.clone(),
            rules,
            helped: !save.helped.is_empty(),
            won,
            value: score.value.filter(|value| value.is_finite()),
            most: score.most,
            unit: score.unit,
            milliseconds: save.milliseconds.filter(|_| won),
            drawn: outcome.status == Status::Draw,
            winner: outcome.winner.clone().filter(|_| human.is_none()),
            par: if won && !is_level { position.par()? } else { None },
            daily: save.daily,
            ended: None,
            level: save.levels_cleared() - usize::from(is_level),
        })
    }

    pub fn game_id(&self) -> &str {
        self.id.split('-').next().unwrap_or_default()
    }

    /// The key of the phrase that says how the game ended.
    pub fn outcome_phrase(&self) -> &'static str {
        match (self.won, self.drawn) {
            (true, _) => "result_won",
            (false, true) => "result_drawn",
            (false, false) => "result_lost",
        }
    }

    /// The speed of a timed win as par per second, which does not depend on the deal's difficulty.
    pub fn par_per_second(&self) -> Option<f64> {
        Some(self.par? * 1000.0 / self.milliseconds.filter(|&time| time > 0)? as f64)
    }

    /// The par as a share of the moves that were made.
    pub fn efficiency(&self) -> Option<f64> {
        Some(self.par? / self.value.filter(|&moves| moves > 0.0 && !self.most)?)
    }

    pub fn beats(&self, best: Option<f64>) -> bool {
        self.value.is_some_and(|value| best.is_none_or(|best| if self.most { value > best } else { value < best }))
    }
}

/// The score of a game whose script gives no score: the number of moves that a win took.
fn count_of_moves(save: &Save, side: Option<&str>, won: bool) -> Score {
    let counts = |actor| match actor {
        Actor::Player | Actor::Auto => true,
        // A daily deal shares its records and its par with other deals, whose opening moves the player has to make.
        Actor::Transcript => save.daily.is_some(),
        Actor::Computer | Actor::Forced => false,
    };
    let chosen = save.moves().filter(|played| counts(played.by) && played.ticks == 0);
    let count = chosen.filter(|played| played.side.as_deref() == side).count();
    Score { value: won.then_some(count as f64), unit: "unit_clicks".into(), ..Score::default() }
}

/// The settings that make two games comparable: the rules (without the deal), the opponent, and any edited logic.
fn rules_to_file_under(save: &Save, game: &dyn Game, is_against_computer: bool) -> Values {
    let manifest = game.manifest();
    let mut rules = save.current.rules.clone();
    rules.retain(|name, value| {
        // An option that was added later is left out while it has its default, so that older records stay comparable.
        let is_unused = manifest.options.get(name).is_some_and(|option| option.added && option.default == *value);
        !manifest.chooses_deal(name) && !is_unused
    });
    for (name, value) in &save.options {
        if is_against_computer && is_seat_option(manifest, name) && name != "side" {
            rules.insert(name.clone(), value.clone());
        }
    }
    if let Some(logic) = save.edited_logic.filter(|_| game.has_built_in_name()) {
        rules.insert("script".into(), format!("edited-{logic:08x}").into());
    }
    rules
}
