//! Remembers on this computer which games have had help, so that it counts whichever copy is then played on.

use std::fs;
use std::path::PathBuf;

use super::home::Home;
use crate::session::{GameResult, Save};

/// An empty file for each game and level.
fn marker(home: &Home, game_id: &str, level: usize) -> Option<PathBuf> {
    Some(home.join("helped").ok()?.join(format!("{game_id}-{level}")))
}

/// A home that cannot be written keeps no records either.
pub fn note(home: &Home, save: &Save) {
    if let Some(path) = marker(home, &save.id, save.levels_cleared()).filter(|path| !path.exists()) {
        let _ = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, ""));
    }
}

pub fn was_given(home: &Home, result: &GameResult) -> bool {
    marker(home, result.game_id(), result.level).is_some_and(|path| path.exists())
}

/// Only a game's first ending counts, so after that the marker has no use.
pub fn forget(home: &Home, result: &GameResult) {
    marker(home, result.game_id(), result.level).map(fs::remove_file);
}
