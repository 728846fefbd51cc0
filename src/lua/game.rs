//! `Game` for a script.

use std::rc::Rc;

use super::host::Host;
use super::players;
use super::position::LuaPosition;
use super::script::Script;
use super::state::State;
use crate::error::{Error, Result};
use crate::game::{Appearance, Game, Manifest, Phrases, Player, Position, Snapshot, Style, Values};

pub struct LuaGame(Rc<Script>);

impl LuaGame {
    pub fn load(host: Rc<dyn Host>, name: &str, appearance: &Appearance) -> Result<Self> {
        Ok(Self(Rc::new(Script::load(host, name, appearance)?)))
    }
}

impl Game for LuaGame {
    fn name(&self) -> &str {
        &self.0.name
    }

    fn appearance(&self) -> &Appearance {
        &self.0.appearance
    }

    fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    fn phrases(&self) -> &Phrases {
        &self.0.phrases
    }

    fn style(&self, name: &str) -> Result<Style> {
        Ok(self.0.theme()?.style(name))
    }

    fn fingerprint(&self) -> u32 {
        crc32fast::hash(self.0.source.text.as_bytes())
    }

    fn has_user_code(&self) -> bool {
        self.0.sandbox.has_run_user_code()
    }

    fn mistake(&self, field: &str, problem: &str) -> Error {
        self.0.source.mistake(field, problem)
    }

    fn own_players(&self) -> Vec<String> {
        players::own_names(&self.0)
    }

    fn player_names(&self) -> Vec<String> {
        players::all_names(&self.0)
    }

    fn player(&self, name: &str) -> Result<Player> {
        players::find(&self.0, name)
    }

    fn share_memory(&self, ways: usize) -> Result<()> {
        self.0.sandbox.share_memory(ways)
    }

    fn start(self: Rc<Self>, options: &Values, seed: u64) -> Result<Box<dyn Position>> {
        Ok(Box::new(LuaPosition { state: State::start(&self.0, options, seed)?, game: self }))
    }

    fn restore(self: Rc<Self>, options: &Values, snapshot: &Snapshot) -> Result<Box<dyn Position>> {
        Ok(Box::new(LuaPosition { state: State::restore(&self.0, options, snapshot)?, game: self }))
    }
}
