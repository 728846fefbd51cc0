//! Tells a user's version of a built-in game from a game of their own that only has the same name. The user may have
//! written theirs before the built-in game existed, and must not notice its arrival.

use super::built_in::{copy_notice, game_file};

/// Whether a user's script is a game of their own, although a built-in game has its name.
pub fn is_namesake(name: &str, script: &str) -> bool {
    let Some(notice) = copy_notice(name).filter(|_| game_file(name, "game").is_some()) else { return false };
    !script.contains(&notice) && !extends_itself(name, script)
}

fn extends_itself(name: &str, script: &str) -> bool {
    let is_layout = |letter: char| letter.is_whitespace() || "[]".contains(letter);
    let bare: String = script.chars().filter(|letter| !is_layout(*letter)).collect();
    let quoted_alike = bare.replace('\'', "\"").replace("\"extends\"", "extends");
    quoted_alike.contains(&format!("extends=\"{name}\""))
}
