//! Decides which scripts a game is played by, and hands them to Lua.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use super::kind::{self, ScriptKind};
use super::namesakes::is_namesake;
use super::{built_in, carried, training};
use crate::error::{Code, Remedy, Result};
use crate::game::{Appearance, Catalog, FALLBACK_LANGUAGE, Game, Library, Origin, Substitution};
use crate::home::storage::Storage;
use crate::lua::{Clock, Host, LuaGame, Source, Timer, Versions};
use crate::text;

/// The text of scripts, by name.
type Files = BTreeMap<String, String>;

/// What scripts need of the system that the core runs on.
#[derive(Clone, Copy)]
pub struct Platform {
    /// The source of random numbers, which gives a new home its id.
    pub random: fn() -> u64,
    /// Shows a line that a script printed.
    pub print: fn(&str),
    /// Measures a script's time limit.
    pub clock: Clock,
    /// Receives each sandbox's timer. A host with threads may tick the timer, to find a script that is stuck in one
    /// call.
    pub watch: fn(Weak<Timer>),
}

/// The built-in scripts together with the user's scripts in one home.
#[derive(Clone)]
pub struct Scripts {
    home: Arc<dyn Storage>,
    platform: Platform,
    /// The scripts that a workbook carries. If this is set, no game's script is taken from the home.
    carried: Option<Files>,
}

impl Scripts {
    pub fn new(home: Arc<dyn Storage>, platform: Platform) -> Self {
        Self { home, platform, carried: None }
    }

    /// The built-in scripts, and an empty home in memory.
    #[cfg(test)]
    pub fn for_tests() -> Self {
        let platform = Platform { random: || 1, print: |_| {}, clock: std::time::Duration::default, watch: drop };
        Self::new(Arc::new(crate::home::MemoryStorage::new(None)), platform)
    }

    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// The home that the user's scripts come from.
    pub fn home(&self) -> &dyn Storage {
        &*self.home
    }

    /// The name that tells this home from others. `None` if the home cannot be written.
    pub fn home_id(&self) -> Option<String> {
        carried::home_id(&*self.home, self.platform.random)
    }

    fn run(&self, name: &str, appearance: &Appearance, carried: Option<&Files>) -> Result<LuaGame> {
        LuaGame::load(
            Rc::new(Self { home: self.home.clone(), platform: self.platform, carried: carried.cloned() }),
            name,
            appearance,
        )
    }

    /// Loads a game that began in another home. The game must continue with the logic that it had in that home.
    fn load_guest(&self, name: &str, appearance: &Appearance, origin: &Origin) -> Result<LuaGame> {
        if !origin.files.is_empty() && carried::is_accepted(&*self.home, origin) {
            return self.run(name, appearance, Some(&origin.files));
        }
        let has_built_in_logic = origin.logic.is_none()
            && ScriptKind::Games.built_in_names().contains(&name)
            && !began_with_namesake(name, origin);
        let mut game = match self.run(name, appearance, None) {
            // This home has the very scripts that the workbook carries, so there is nothing to accept.
            Ok(own) if own.origin.files == origin.files => return Ok(own),
            // Neither home changes the logic, so the game is played in this home's colours.
            Ok(own) if has_built_in_logic && own.origin.logic.is_none() && !kind::has_namesake(&*self.home, name) => {
                own
            }
            // This home's script changes the logic or fails to load, so the built-in game is used.
            _ if has_built_in_logic => {
                let mut game = self.run(name, appearance, Some(&Files::new()))?;
                game.substitution = Some(Substitution::OwnScriptUnused);
                game
            }
            own if origin.files.is_empty() => return own,
            _ => {
                let files = text::listed(origin.files.keys().map(|name| format!("{}.lua", text::excerpt(name))));
                let cause =
                    format!("this workbook carries its own script ({files}), which runs only once you accept it");
                return Err(Code::UnacceptedScript.because(cause).remedy(Remedy::AcceptScript));
            }
        };
        if !origin.files.is_empty() {
            game.substitution = Some(Substitution::CarriedScriptWaits);
        }
        Ok(game)
    }

    /// Whether the name now stands for another game in this home than when the saved game began. That happens when a
    /// user's own game with the name of a built-in game is added or removed.
    fn names_other_game(&self, name: &str, origin: &Origin) -> bool {
        if began_with_namesake(name, origin) {
            return !ScriptKind::Games.has_own(&*self.home, name);
        }
        // A save without a home does not say which scripts it began with.
        origin.home.is_some() && origin.logic.is_none() && kind::has_namesake(&*self.home, name)
    }

    fn versions(&self, kind: ScriptKind, name: &str) -> Result<Versions> {
        Ok(Versions { built_in: kind.built_in_source(name), user: kind.user_source(&*self.home, name)? })
    }
}

fn began_with_namesake(name: &str, origin: &Origin) -> bool {
    origin.files.get(name).is_some_and(|script| is_namesake(name, script))
}

impl Library for Scripts {
    fn load(&self, name: &str, appearance: &Appearance, origin: Option<&Origin>) -> Result<Rc<dyn Game>> {
        let here = self.home_id();
        let is_guest = |origin: &&Origin| {
            (origin.home.is_some() && origin.home != here)
                || !self.has_game(name)
                || self.names_other_game(name, origin)
        };
        let mut game;
        if let Some(origin) = origin.filter(is_guest) {
            game = self.load_guest(name, appearance, origin)?;
            // The logic's checksum is taken from the loaded scripts, since a workbook could claim any checksum.
            game.origin = Origin { logic: game.origin.logic, ..origin.clone() };
        } else {
            game = self.run(name, appearance, None)?;
            game.origin.home = here;
        }
        Ok(Rc::new(game))
    }

    fn is_current(&self, game: &dyn Game) -> bool {
        let files = [
            (ScriptKind::Games, game.name()),
            (ScriptKind::Themes, &game.appearance().theme),
            (ScriptKind::Languages, &game.appearance().language),
            (ScriptKind::Languages, FALLBACK_LANGUAGE),
        ];
        !game.has_user_code()
            && game.substitution().is_none()
            && files.iter().all(|(kind, name)| !kind.has_own(&*self.home, name))
    }
}

impl Catalog for Scripts {
    fn has_game(&self, name: &str) -> bool {
        ScriptKind::Games.has(&*self.home, name)
    }

    fn game_names(&self) -> Vec<String> {
        ScriptKind::Games.names(&*self.home)
    }

    fn theme_names(&self) -> Vec<String> {
        ScriptKind::Themes.names(&*self.home)
    }

    fn language_names(&self) -> Vec<String> {
        ScriptKind::Languages.names(&*self.home)
    }

    fn require_theme(&self, name: &str) -> Result<()> {
        ScriptKind::Themes.require(&*self.home, name)
    }

    fn require_language(&self, game: &dyn Game, code: &str) -> Result<()> {
        if game.manifest().text.contains_key(code) { Ok(()) } else { ScriptKind::Languages.require(&*self.home, code) }
    }
}

impl Host for Scripts {
    fn game(&self, name: &str) -> Result<Versions> {
        let Some(carried) = &self.carried else {
            ScriptKind::Games.require(&*self.home, name)?;
            return self.versions(ScriptKind::Games, name);
        };
        let source = |text: &String| Source::users(name, text.clone(), None);
        let versions = Versions {
            built_in: ScriptKind::Games.built_in_source(name),
            user: carried.get(name).map(source).map(Rc::new),
        };
        let missing =
            || Code::UnknownGame.because(format!("the workbook carries no script for '{}'", text::excerpt(name)));
        versions.preferred().is_some().then_some(versions).ok_or_else(missing)
    }

    fn required_file(&self, game: &str, is_users: bool, name: &str) -> Result<Option<Source>> {
        if !kind::is_name(name) {
            return Ok(None);
        }
        let full_name = format!("{game}/{name}");
        match &self.carried {
            _ if !is_users => Ok(built_in::game_file(game, name).map(|text| Source::built_in(&full_name, text.into()))),
            Some(carried) => Ok(carried.get(&full_name).map(|text| Source::users(&full_name, text.clone(), None))),
            None => kind::user_game_file(&*self.home, game, name),
        }
    }

    fn whole_copy(&self, name: &str) -> Option<String> {
        ScriptKind::Games.built_in(name)
    }

    fn is_namesake(&self, name: &str, script: &Source) -> bool {
        script.is_users && is_namesake(name, &script.text)
    }

    fn load_built_in(&self, name: &str) -> Result<Rc<dyn Game>> {
        Ok(Rc::new(self.run(name, &Appearance::default(), Some(&Files::new()))?))
    }

    fn theme(&self, name: &str) -> Result<Versions> {
        self.versions(ScriptKind::Themes, name)
    }

    fn language(&self, code: &str) -> Result<Versions> {
        self.versions(ScriptKind::Languages, code)
    }

    fn player(&self, name: &str) -> Result<Versions> {
        self.versions(ScriptKind::Players, name)
    }

    fn game_names(&self) -> Vec<String> {
        ScriptKind::Games.names(&*self.home)
    }

    fn player_names(&self) -> Vec<String> {
        ScriptKind::Players.names(&*self.home)
    }

    fn training(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.home.read(&training::file_name(name))
    }

    fn keep_training(&self, name: &str, file: &[u8]) -> Result<()> {
        self.home.write(&training::file_name(name), file)
    }

    fn built_in_training(&self, game: &str) -> Option<&'static [u8]> {
        training::built_in(game)
    }

    fn print(&self, line: &str) {
        (self.platform.print)(line);
    }

    fn timer(&self) -> Arc<Timer> {
        let timer = Arc::new(Timer::new(self.platform.clock));
        (self.platform.watch)(Arc::downgrade(&timer));
        timer
    }
}
