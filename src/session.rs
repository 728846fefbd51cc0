//! A match: its turns, its undo, the computer's replies, its save and its records. Nothing here knows any one game.

mod autoplay;
pub mod check;
mod entries;
mod history;
pub mod records;
pub mod review;
mod save;
mod save_text;
mod showing;
pub mod simulate;
mod spelled;
mod transcript;
mod turns;
mod workers;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

pub use entries::Command;
pub use save::{HistoryLength, Save};
pub use save_text::is_save_text;
pub use showing::{Frame, Guidance};

use crate::engines::budget::Budget;
use crate::error::{Code, Result};
use crate::game::Library;
use crate::game::{Advice, Appearance, Game, Phrases, Position, Values};
use crate::store::home::Home;
use crate::store::library::ScriptKind;
use crate::text;
use records::Finish;
use save::Help;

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

/// What a new game is made from.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub game: String,
    pub seed: Option<u64>,
    /// Each is `KEY=VALUE`.
    pub settings: Vec<String>,
    pub dress: Appearance,
    pub history: HistoryLength,
}

/// After a method has failed, the match is not to be used again: its save is still where it came from.
pub struct Match {
    pub save: Save,
    pub advice: Option<Advice>,
    /// For the panel, until the next command.
    pub notices: Vec<String>,
    pub problem: Option<String>,
    pub game: Rc<dyn Game>,
    position: Box<dyn Position>,
    /// Games and levels that ended since the save was loaded.
    finishes: Vec<Finish>,
    home: Home,
}

impl Match {
    pub fn begin(home: &Home, setup: &Setup) -> Result<Self> {
        crate::store::library::Scripts::new(home).require_theme(&setup.dress.theme)?;
        let script = crate::store::library::Scripts::new(home).load(&setup.game, &setup.dress)?;
        crate::store::library::Scripts::new(home).require_language(&*script, &setup.dress.language)?;
        let options = script.manifest().parse_options(&setup.settings)?;
        Self::deal(home, &script, options, setup)
    }

    fn deal(home: &Home, script: &Rc<dyn Game>, mut options: Values, setup: &Setup) -> Result<Self> {
        // Editing the script must not hand a side to the computer in mid-game.
        let seats = script.manifest().resolve(&options).into_iter().filter(|(name, _)| is_seat(&**script, name));
        options.extend(seats);
        let seed = setup.seed.unwrap_or_else(rand::random);
        let mut position = script.clone().start(&options, seed)?;
        let dealt = position.reload()?;
        let seed_matters = setup.seed.is_some() && (dealt.random != seed || script.manifest().has_hidden_state());
        let is_chosen = seed_matters || options.keys().any(|name| script.manifest().chooses_deal(name));
        let save = Save {
            game: setup.game.clone(),
            id: format!("{:016x}", rand::random::<u64>()),
            revision: 0,
            seed: seed.to_string(),
            options,
            dress: setup.dress.clone(),
            history: setup.history,
            script: script.fingerprint(),
            turns: Vec::new(),
            cursor: 0,
            opening: 0,
            snapshots: BTreeMap::from([(0, dealt.clone())]),
            checkpoint: None,
            current: dealt,
            helped: is_chosen.then_some(Help::Deal).into_iter().collect(),
            attempt: 0,
            imprint: Default::default(),
        };
        let mut started = Self::around(home, script, save, position);
        started.play_opening()?;
        Ok(started)
    }

    pub fn resume(home: &Home, save: Save) -> Result<Self> {
        if !crate::store::library::Scripts::new(home).has_game(&save.game) {
            let (game, place) = (text::excerpt(&save.game), ScriptKind::Games.user_path(home, &save.game)?);
            let message = format!("this workbook needs the script of the game '{game}'; put it at {}", place.display());
            return Err(Code::UnknownGame.because(message));
        }
        Self::resume_under(home, &crate::store::library::Scripts::new(home).load(&save.game, &save.dress)?, save)
    }

    /// `script` must be that of the save's game, in its language and theme.
    pub fn resume_under(home: &Home, script: &Rc<dyn Game>, save: Save) -> Result<Self> {
        let position = script.clone().restore(&save.options, &save.current)?;
        Ok(Self::around(home, script, save, position))
    }

    fn around(home: &Home, script: &Rc<dyn Game>, save: Save, position: Box<dyn Position>) -> Self {
        Self {
            save,
            advice: None,
            notices: Vec::new(),
            problem: None,
            game: script.clone(),
            position,
            finishes: Vec::new(),
            home: home.clone(),
        }
    }

    /// Begins a new game with the same options but a deal of its own, and returns the old one.
    pub fn begin_again(&mut self) -> Result<Self> {
        let Save { game, dress, history, mut options, revision, .. } = self.save.clone();
        let manifest = &self.script().manifest();
        let implied = options.keys().filter_map(|name| manifest.options.get(name)).flat_map(|choice| &choice.implies);
        let dealt = |field: &String| self.save.snapshots.get(&0)?.state.get(field).cloned();
        let implied: Values = implied.filter_map(|(name, field)| Some((name.clone(), dealt(field)?))).collect();
        options.extend(implied);
        options.retain(|name, _| !manifest.chooses_deal(name));
        let setup = Setup { game, dress, history, ..Setup::default() };
        let mut next = Self::deal(&self.home, &self.game, options, &setup)?;
        next.save.revision = revision;
        Ok(std::mem::replace(self, next))
    }

    /// Changes what is no rule: the language, the theme, and options such as the look or the opponent.
    pub fn adjust(&mut self, language: Option<&str>, theme: Option<&str>, settings: &[String]) -> Result<()> {
        let options = self.script().manifest().parse_options(settings)?;
        if let Some(rule) = options.keys().find(|name| !self.script().manifest().is_any_time(name)) {
            return Err(Code::BadOption.because(format!("{rule} is a rule, and so needs a new game")));
        }
        let mut save = self.save.clone();
        if let Some(language) = language {
            crate::store::library::Scripts::new(&self.home).require_language(self.script(), language)?;
            save.dress.language = language.into();
        }
        if let Some(theme) = theme {
            ScriptKind::Themes.require(&self.home, theme)?;
            save.dress.theme = theme.into();
        }
        if save.cursor > 0
            && options.iter().any(|(name, new)| is_seat(self.script(), name) && save.options.get(name) != Some(new))
        {
            save.helped.insert(Help::Computer);
        }
        save.options.extend(options);
        *self = Self::resume(&self.home, save)?;
        self.let_computer_move()
    }

    pub fn hint(&mut self, pace: &SearchLimit) -> Result<()> {
        self.require_playing()?;
        self.advice = Some(crate::game::computer::advise(&*self.position, &pace.start())?);
        self.save.helped.insert(Help::Hint);
        Ok(())
    }

    /// Nothing has been played beyond what `new` plays.
    pub fn is_untouched(&self) -> bool {
        self.save.turns.len() == self.save.opening && !self.save.helped.contains(&Help::Deal)
    }

    pub fn require_playing(&self) -> Result<()> {
        if self.position.is_over()? { Err(Code::GameOver.because(self.words().plain("game_over"))) } else { Ok(()) }
    }

    pub fn position(&self) -> &dyn Position {
        &*self.position
    }

    pub fn script(&self) -> &dyn Game {
        &*self.game
    }

    pub fn words(&self) -> &Phrases {
        self.game.phrases()
    }
}

fn is_seat(script: &dyn Game, option: &str) -> bool {
    script.manifest().has_sides() && ["opponent", "side", "strength"].contains(&option)
}
