//! Where the general search's training is kept. The program has the built-in games' files inside it, and a web page
//! fetches each when a search first needs it.

use std::sync::OnceLock;

/// The games that have a file in `templates/training`.
const TRAINED: [&str; 4] = ["2048", "checkers", "connect-four", "hex"];

pub fn file_name(name: &str) -> String {
    format!("training/{name}.weights")
}

pub fn built_in(game: &str) -> Option<&'static [u8]> {
    static FILES: [OnceLock<Option<&[u8]>>; TRAINED.len()] = [const { OnceLock::new() }; TRAINED.len()];
    let index = TRAINED.iter().position(|&name| name == game)?;
    *FILES[index].get_or_init(|| load(game))
}

#[cfg(any(feature = "cli", not(feature = "web")))]
fn load(game: &str) -> Option<&'static [u8]> {
    static FOLDER: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/templates/training");
    Some(FOLDER.get_file(format!("{game}.weights"))?.contents())
}

#[cfg(all(feature = "web", not(feature = "cli")))]
fn load(game: &str) -> Option<&'static [u8]> {
    Some(crate::engines::trained_weights::fetch_weights(game))
}
