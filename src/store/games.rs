//! The player's games, for listing and resuming: the workbooks last played in, and those in `games/` in the home.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::disk;
use super::game_file::GameFile;
use super::home::Home;
use crate::error::{Result, cannot};

const FOLDER: &str = "games";
const RECENT: &str = "recent.json";
const MOST_RECENT: usize = 50;

pub fn folder(home: &Home) -> Result<PathBuf> {
    home.join(FOLDER)
}

/// A name in the home's `games/` that is not taken.
pub fn new_path(home: &Home, game: &str, extension: &str) -> Result<PathBuf> {
    Ok(disk::free_name(&home.make(FOLDER)?.join(format!("{game}.{extension}")), |number| format!(" {number}")))
}

fn recent(home: &Home) -> Vec<PathBuf> {
    let json = home.join(RECENT).ok().and_then(|path| fs::read(path).ok());
    json.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
}

/// Adds a workbook to the list. A game plays without it, so a failure is passed over.
pub fn remember(home: &Home, workbook: &Path) {
    let (mut paths, Ok(path), Ok(list)) = (recent(home), std::path::absolute(workbook), home.join(RECENT)) else {
        return;
    };
    if !paths.contains(&path) {
        paths.retain(|path| path.is_file());
        paths.insert(0, path);
        paths.truncate(MOST_RECENT);
        if let (Ok(json), Ok(())) = (serde_json::to_vec(&paths), home.make("").map(drop)) {
            let _ = disk::write_whole(&list, &json);
        }
    }
}

/// The one saved last comes first. Each is read only when it is reached.
pub fn list(home: &Home) -> impl Iterator<Item = GameFile> {
    let kept = folder(home)
        .and_then(|folder| std::path::absolute(&folder).and_then(fs::read_dir).map_err(cannot("read", &folder)));
    let kept = kept.into_iter().flatten().flatten().map(|file| file.path());
    let dated = |path: PathBuf| Some((path.metadata().ok()?.modified().ok()?, path));
    let paths = kept.chain(recent(home)).filter(|path| disk::has_extension(path, &["xlsx", "xlsm"]));
    paths
        .filter_map(dated)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .rev()
        .filter_map(|(_, path)| GameFile::open(&path).ok())
}
