//! A game's script, loaded and checked.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use mlua::{Function, Table};

use super::host::Host;
use super::sandbox::Sandbox;
use super::source::Source;
use super::theme::Theme;
use super::{language, manifest, originality};
use crate::error::{Code, Result};
use crate::game::{Appearance, Manifest, Phrases};

pub struct Script {
    pub name: String,
    pub appearance: Appearance,
    pub manifest: Manifest,
    pub phrases: Rc<Phrases>,
    /// What the script returned.
    pub table: Table,
    pub source: Rc<Source>,
    /// A built-in's `why_not` covers every cell that its `moves` leaves out, and is much quicker.
    pub why_not_is_complete: bool,
    /// The user's player files that have been run, by name.
    pub user_players: RefCell<HashMap<String, Function>>,
    theme: OnceCell<Theme>,
    pub sandbox: Sandbox,
}

impl Script {
    pub fn load(host: Rc<dyn Host>, name: &str, appearance: &Appearance) -> Result<Self> {
        let source = host.game(name)?.preferred().cloned().ok_or_else(|| Code::UnknownGame.because(name))?;
        let sandbox = Sandbox::new(host.clone())?;
        let table = sandbox.table_from(&source)?;
        let manifest = manifest::read(&sandbox, &source, name, &table)?;
        let why_not_is_complete = sandbox.guard(|_| originality::drop_outdated_advice(&*host, &source, &table))?;
        let phrases = Rc::new(language::phrases(&sandbox, name, &manifest, &appearance.language)?);
        sandbox.context.set_game(&phrases, manifest.board.origin);
        let (name, appearance) = (name.to_owned(), appearance.clone());
        let (user_players, theme) = Default::default();
        Ok(Self {
            name,
            appearance,
            manifest,
            phrases,
            table,
            source,
            why_not_is_complete,
            user_players,
            theme,
            sandbox,
        })
    }

    pub fn function(&self, name: &str) -> mlua::Result<Option<Function>> {
        self.table.raw_get(name)
    }

    /// Loaded at the first use, since a simulation draws nothing.
    pub fn theme(&self) -> Result<&Theme> {
        if let Some(theme) = self.theme.get() {
            return Ok(theme);
        }
        let theme = Theme::load(&self.sandbox, &self.name, &self.manifest, &self.appearance.theme)?;
        Ok(self.theme.get_or_init(|| theme))
    }
}
