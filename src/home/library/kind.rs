//! Finds Lua files: in the user's folder first, and then among the built-in files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use include_dir::Dir;

use super::built_in::{GAMES, LANGUAGES, THEMES, game_file, whole_copy};
use super::namesakes::is_namesake;
use super::text_file::{self, WRONG_ENDINGS};
use crate::error::{Code, Result};
use crate::home::storage::Storage;
use crate::lua::Source;
use crate::text;

/// A kind of Lua file. Each kind has its own folder in the home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptKind {
    Games,
    Themes,
    Languages,
    Players,
}

impl ScriptKind {
    /// The names of the built-ins, in the order in which they are offered.
    pub fn built_in_names(self) -> Vec<&'static str> {
        let mut names = self.first_names().to_vec();
        for name in self.built_in_paths().into_iter().filter_map(|path| path.file_stem()?.to_str()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The built-ins that head a list. The others follow in alphabetical order.
    fn first_names(self) -> &'static [&'static str] {
        match self {
            Self::Games => &["blue-blocks", "minesweeper", "othello", "color-junction", "gomoku", "connect-four"],
            Self::Themes => &["original", "modern", "dark"],
            Self::Languages => &["en", "zh"],
            Self::Players => &[],
        }
    }

    fn built_in_paths(self) -> Vec<&'static Path> {
        match self {
            Self::Games => GAMES.dirs().map(Dir::path).filter(|path| GAMES.contains(path.join("game.lua"))).collect(),
            Self::Themes => THEMES.files().map(|file| file.path()).collect(),
            Self::Languages => LANGUAGES.files().map(|file| file.path()).collect(),
            Self::Players => Vec::new(),
        }
    }

    /// The text of a built-in, for a user to read or copy. A game comes as one file that requires no other.
    pub fn built_in(self, name: &str) -> Option<String> {
        let text = |folder: &Dir| Some(folder.get_file(format!("{name}.lua"))?.contents_utf8()?.to_owned());
        match self {
            _ if !is_name(name) => None,
            Self::Games => whole_copy(name),
            Self::Themes => text(&THEMES),
            Self::Languages => text(&LANGUAGES),
            Self::Players => None,
        }
    }

    fn folder(self) -> &'static str {
        match self {
            Self::Games => "scripts",
            Self::Themes => "themes",
            Self::Languages => "languages",
            Self::Players => "players",
        }
    }

    /// What a message calls one file of this kind.
    fn noun(self) -> &'static str {
        match self {
            Self::Games => "game",
            Self::Themes => "theme",
            Self::Languages => "language",
            Self::Players => "player",
        }
    }

    /// Where the user's file of this name stands, or would stand.
    pub fn user_path(self, home: &dyn Storage, name: &str) -> Result<PathBuf> {
        home.path(&self.stored_name(name)?)
    }

    /// The name in the home's storage of the user's file.
    fn stored_name(self, name: &str) -> Result<String> {
        let folder = self.folder();
        if !is_name(name) {
            let noun = self.noun();
            let name = text::excerpt(name);
            return Err(self.code().because(format!("'{name}' cannot name a {noun}: use letters, digits, - and _")));
        }
        Ok(format!("{folder}/{name}.lua"))
    }

    /// The path of the user's file of this name, if there is one.
    pub fn user_file(self, home: &dyn Storage, name: &str) -> Option<PathBuf> {
        home.info(&self.stored_name(name).ok()?)?;
        self.user_path(home, name).ok()
    }

    /// The built-ins in their order, and then the user's own.
    pub fn names(self, home: &dyn Storage) -> Vec<String> {
        let files = home.list(self.folder());
        let stems = files.iter().filter_map(|name| {
            WRONG_ENDINGS.iter().chain(&[".lua"]).find_map(|ending| name.strip_suffix(ending)).map(String::from)
        });
        let built_in = self.built_in_names();
        let own: BTreeSet<String> = stems.filter(|name| is_name(name) && !built_in.contains(&&**name)).collect();
        built_in.into_iter().map(String::from).chain(own).collect()
    }

    pub fn has(self, home: &dyn Storage, name: &str) -> bool {
        self.built_in_names().contains(&name) || self.has_own(home, name)
    }

    /// Whether the user has a file of this name. A file with a wrong extension counts, so that reading it reports the
    /// extension.
    pub(super) fn has_own(self, home: &dyn Storage, name: &str) -> bool {
        self.stored_name(name)
            .is_ok_and(|file| home.info(&file).is_some() || text_file::misnamed(home, &file).is_some())
    }

    /// Fails, with a suggestion, if there is no file of this name.
    pub fn require(self, home: &dyn Storage, name: &str) -> Result<()> {
        if self.has(home, name) {
            return Ok(());
        }
        let known = self.names(home);
        Err(self.code().because(text::unknown(self.noun(), name, known.iter().map(String::as_str))))
    }

    /// The error code for a name that is unknown.
    fn code(self) -> Code {
        match self {
            Self::Games => Code::UnknownGame,
            Self::Players => Code::UnknownPlayer,
            Self::Themes | Self::Languages => Code::BadOption,
        }
    }

    pub(super) fn built_in_source(self, name: &str) -> Option<Rc<Source>> {
        let text = match self {
            Self::Games if is_name(name) => game_file(name, "game")?.into(),
            _ => self.built_in(name)?,
        };
        Some(Rc::new(Source::built_in(name, text)))
    }

    pub(super) fn user_source(self, home: &dyn Storage, name: &str) -> Result<Option<Rc<Source>>> {
        let Ok(stored_name) = self.stored_name(name) else { return Ok(None) };
        Ok(text_file::read_source(home, &stored_name, name)?.map(Rc::new))
    }
}

/// The text of the built-in game that goes by this name in this home. A user's own game of the same name hides it.
pub fn built_in_game(home: &dyn Storage, name: &str) -> Option<String> {
    ScriptKind::Games.built_in(name).filter(|_| !has_namesake(home, name))
}

/// Whether the user has a game of their own with the name of a built-in game.
pub(super) fn has_namesake(home: &dyn Storage, name: &str) -> bool {
    matches!(ScriptKind::Games.user_source(home, name), Ok(Some(script)) if is_namesake(name, &script.text))
}

/// A file in the folder of a user's game, which has the game's name and stands beside its script.
pub(super) fn user_game_file(home: &dyn Storage, game: &str, name: &str) -> Result<Option<Source>> {
    let folder = ScriptKind::Games.folder();
    text_file::read_source(home, &format!("{folder}/{game}/{name}.lua"), &format!("{game}/{name}"))
}

/// Whether this can be the name of a script. Names also come from strangers' workbooks, so a name must never be a path.
pub(super) fn is_name(name: &str) -> bool {
    (1..=40).contains(&name.chars().count())
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}
