//! A game's script, loaded and checked.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use mlua::Function;

use super::layers::Layers;
use super::theme::Theme;
use super::{language, manifest};
use crate::error::Result;
use crate::game::{Appearance, Game, Manifest, Phrases};
use crate::lua::host::Host;
use crate::lua::runtime::sandbox::Sandbox;
use crate::lua::runtime::source::Source;

/// A game's loaded Lua script, with its manifest and the phrases of one language.
pub struct Script {
    pub name: String,
    pub appearance: Appearance,
    pub manifest: Manifest,
    pub phrases: Rc<Phrases>,
    pub layers: Layers,
    /// The top layer.
    pub source: Rc<Source>,
    /// The user's player files that have been run, by name.
    pub user_players: RefCell<HashMap<String, Function>>,
    /// The built-in game that the script was last tested against.
    built_in: RefCell<Option<Rc<dyn Game>>>,
    theme: OnceCell<Theme>,
    pub sandbox: Sandbox,
}

impl Script {
    pub fn load(host: Rc<dyn Host>, name: &str, appearance: &Appearance) -> Result<Self> {
        let sandbox = Sandbox::new(host)?;
        let layers = Layers::load(&sandbox, name)?;
        let source = layers.sources[layers.sources.len() - 1].1.clone();
        let manifest = Manifest { doubts: layers.doubts.clone(), ..manifest::read(&sandbox, &source, &layers.table)? };
        layers.enforce_ban(&sandbox)?;
        let phrases = Rc::new(language::phrases(&sandbox, &layers.names(), &manifest, &appearance.language)?);
        sandbox.context.set_game(&phrases, manifest.board.origin);
        let name = name.to_owned();
        let appearance = appearance.clone();
        let (user_players, built_in, theme) = Default::default();
        Ok(Self { name, appearance, manifest, phrases, layers, source, user_players, built_in, theme, sandbox })
    }

    pub fn function(&self, name: &str) -> mlua::Result<Option<Function>> {
        self.layers.table.raw_get(name)
    }

    pub fn built_in(&self, name: &str) -> Result<Rc<dyn Game>> {
        let kept = self.built_in.take().filter(|game| game.name() == name);
        let game = kept.map_or_else(|| self.sandbox.context.host.load_built_in(name), Ok)?;
        self.built_in.replace(Some(game.clone()));
        Ok(game)
    }

    /// The game's theme. It is loaded on first use, since a simulation draws nothing.
    pub fn theme(&self) -> Result<&Theme> {
        if let Some(theme) = self.theme.get() {
            return Ok(theme);
        }
        let names = self.layers.names();
        let namesakes = self.layers.namesakes(&self.sandbox);
        let mut theme = Theme::load(&self.sandbox, &names, &namesakes, &self.manifest, &self.appearance.theme)?;
        let has_user_layer = self.layers.sources.iter().any(|(_, source)| source.is_users);
        let is_own_game = namesakes.contains(&names[0]);
        if has_user_layer && !is_own_game && self.sandbox.context.host.game(names[0])?.built_in.is_some() {
            theme.keep_edits(self.built_in(names[0])?.manifest(), &self.manifest);
        }
        Ok(self.theme.get_or_init(|| theme))
    }
}
