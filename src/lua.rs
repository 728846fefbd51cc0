//! The Lua host: finds a game's script, runs it in a sandbox, and turns its answers into Rust values.

mod advice;
mod bindings;
mod context;
mod data;
mod drawing;
mod failure;
pub mod library;
mod manifest;
mod moves;
mod options;
mod originality;
mod players;
mod position;
mod sandbox;
mod source;
mod tables;
mod theme;
pub mod watchdog;
mod words;

use std::cell::OnceCell;
use std::rc::Rc;

use mlua::{Function, Table};

pub use advice::{Advice, Score, Verdict};
pub use drawing::{Picture, Scene};
pub use manifest::{MAIN_ACTION, Manifest};
pub use moves::Move;
pub use options::Values;
pub use players::Player;
pub use position::{Event, Position, Snapshot, Status};
pub use words::Phrases;

use crate::error::Result;
use crate::store::home::Home;
use library::ScriptKind;
use sandbox::Sandbox;
use source::Source;
use theme::Theme;

const FALLBACK_LANGUAGE: &str = "en";

/// The language and theme in which a game is shown.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Appearance {
    pub language: String,
    pub theme: String,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { language: FALLBACK_LANGUAGE.into(), theme: "original".into() }
    }
}

pub struct Script {
    pub name: String,
    pub manifest: Manifest,
    pub words: Rc<Phrases>,
    game: Table,
    source: Rc<Source>,
    /// A built-in's `why_not` covers every cell that its `moves` leaves out, and is much quicker.
    reasons_decide: bool,
    dress: Appearance,
    theme: OnceCell<Theme>,
    search: OnceCell<Table>,
    home: Home,
    sandbox: Sandbox,
}

impl Script {
    pub fn load(home: &Home, name: &str, dress: &Appearance) -> Result<Rc<Self>> {
        let source = ScriptKind::Games.read(home, name)?;
        let sandbox = Sandbox::new()?;
        let game = sandbox.table_from(&source)?;
        let manifest = Manifest::read(&sandbox, &source, name, &game)?;
        let reasons_decide = sandbox.guard(|_| originality::drop_outdated_advice(&source, &game))?;
        let words = Rc::new(Phrases::gather(&sandbox, home, name, &manifest, &dress.language)?);
        sandbox.context.introduce(&words, manifest.board.origin);
        let (name, dress, home) = (name.to_owned(), dress.clone(), home.clone());
        let (theme, search) = Default::default();
        Ok(Rc::new(Self { name, manifest, words, game, source, reasons_decide, dress, theme, search, home, sandbox }))
    }

    /// Whether loading would give just this script again. With any file of the user's, that is not known.
    pub fn stands_for(&self, name: &str, dress: &Appearance) -> bool {
        let files = [
            (ScriptKind::Games, name),
            (ScriptKind::Themes, &dress.theme),
            (ScriptKind::Languages, &dress.language),
            (ScriptKind::Languages, FALLBACK_LANGUAGE),
        ];
        (self.name == name && self.dress == *dress && !self.sandbox.has_run_user_code())
            && files.iter().all(|(shelf, name)| shelf.user_file(&self.home, name).is_none())
    }

    /// Changes whenever the script is edited.
    pub fn fingerprint(&self) -> u32 {
        crc32fast::hash(self.source.text.as_bytes())
    }

    pub fn is_two_sided(&self) -> bool {
        self.manifest.sides.is_some()
    }

    pub fn has_hidden_state(&self) -> bool {
        !self.manifest.hidden.is_empty()
    }

    pub fn has_style(&self, name: &str) -> bool {
        self.manifest.styles.contains_key(name)
    }

    /// Whether the script itself, and not just the shared language, has this text.
    pub fn has_text(&self, key: &str) -> bool {
        self.manifest.text.values().any(|phrases| phrases.contains_key(key))
    }

    /// A script may bring a language that no other game has.
    pub fn require_language(&self, code: &str) -> Result<()> {
        if self.manifest.text.contains_key(code) { Ok(()) } else { ScriptKind::Languages.require(&self.home, code) }
    }

    /// Keeps several scripts that run side by side within the memory allowed to one.
    pub fn share_memory(&self, ways: usize) -> Result<()> {
        self.sandbox.share_memory(ways)
    }

    fn function(&self, name: &str) -> mlua::Result<Option<Function>> {
        self.game.raw_get(name)
    }
}
