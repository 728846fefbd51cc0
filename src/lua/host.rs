//! What a script needs from outside the sandbox.

use std::rc::Rc;
use std::sync::Arc;

use super::runtime::source::Source;
use super::runtime::timer::Timer;
use crate::error::Result;
use crate::game::Game;

/// The built-in file of one name, and the user's. Either may be missing.
pub struct Versions {
    pub built_in: Option<Rc<Source>>,
    pub user: Option<Rc<Source>>,
}

impl Versions {
    /// The user's file if there is one, and otherwise the built-in file.
    pub fn preferred(&self) -> Option<&Rc<Source>> {
        self.user.as_ref().or(self.built_in.as_ref())
    }
}

/// Where a sandbox gets its files, and its few links to the outside.
pub trait Host {
    /// The versions of a game's script. Fails if there is no such game.
    fn game(&self, name: &str) -> Result<Versions>;
    /// A file in the folder of a game's script, for `require`. `is_users` says whether the user's version or the
    /// built-in version of the game requires it.
    fn required_file(&self, game: &str, is_users: bool, name: &str) -> Result<Option<Source>>;
    /// A built-in game as the one file that `script edit --whole` writes.
    fn whole_copy(&self, name: &str) -> Option<String>;
    /// Whether a script is the user's own game, and has nothing to do with the built-in game of its name.
    fn is_namesake(&self, name: &str, script: &Source) -> bool;
    fn theme(&self, name: &str) -> Result<Versions>;
    fn language(&self, code: &str) -> Result<Versions>;
    fn player(&self, name: &str) -> Result<Versions>;
    /// Loads a built-in game, and ignores any script of the user's.
    fn load_built_in(&self, name: &str) -> Result<Rc<dyn Game>>;
    fn game_names(&self) -> Vec<String>;
    fn player_names(&self) -> Vec<String>;
    /// The home's file of training with this name.
    fn training(&self, name: &str) -> Result<Option<Vec<u8>>>;
    fn keep_training(&self, name: &str, file: &[u8]) -> Result<()>;
    /// The training that comes with a built-in game, which is for its usual rules.
    fn built_in_training(&self, game: &str) -> Option<&'static [u8]>;
    /// Shows a line that a script printed.
    fn print(&self, line: &str);
    /// The timer for a new sandbox.
    fn timer(&self) -> Arc<Timer>;
}
