//! Best results and win counts. They are kept as a line of JSON for each finished game, in a file that only grows.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::Serialize;

use super::home::Home;
use crate::error::{Result, cannot};
use crate::game::Values;
use crate::session::{Context, GameResult, Step};

const FILE: &str = "records.jsonl";

/// All the results of one game under one set of rules, with or without help.
#[derive(Debug, Serialize)]
pub struct Record {
    pub game: String,
    pub rules: Values,
    pub helped: bool,
    pub played: usize,
    pub won: usize,
    pub best: Option<f64>,
    /// The key of the phrase that names what `best` counts.
    pub unit: String,
}

/// The records, and how many lines could not be read.
pub fn list(home: &Home) -> Result<(Vec<Record>, usize)> {
    let path = home.join(FILE)?;
    let (results, unread) = parse(&read(&path).map_err(cannot("read", &path))?);
    Ok((tally(results), unread))
}

/// Adds a notice to the step if it set a record.
pub fn announce(context: &Context, home: &Home, step: &mut Step) -> Result<()> {
    let Some(result) = step.results.last() else { return Ok(()) };
    let mut known = parse(&home.join(FILE).ok().and_then(|path| read(&path).ok()).unwrap_or_default()).0;
    known.retain(|old| old.game == result.game && old.rules == result.rules);
    let is_counted = known.iter().any(|old| old.id == result.id);
    let best = tally(known).into_iter().find(|record| record.helped == result.helped).and_then(|record| record.best);
    let game = context.game(&step.save)?;
    // A first loss to an opponent is nothing to celebrate.
    let is_notable = result.won || best.is_some() || !game.manifest().has_sides();
    if let Some(value) = result.value.filter(|_| is_notable && !is_counted && result.beats(best)) {
        let (phrases, key) = (game.phrases(), if result.helped { "record_helped" } else { "record" });
        step.news.notices.push(phrases.say(key, &[&phrases.plain(&result.unit), &value]));
    }
    Ok(())
}

/// Call this once the turn is safely written.
pub fn add(home: &Home, results: &[GameResult]) -> Result<()> {
    if results.is_empty() {
        return Ok(());
    }
    let path = home.join(FILE)?;
    append(&path, results).map_err(cannot("write", &path))
}

/// A device in the file's place could be read without end.
fn require_file_or_nothing(path: &Path) -> io::Result<()> {
    if path.exists() && !path.is_file() { Err(io::Error::other("it is not a file")) } else { Ok(()) }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    require_file_or_nothing(path)?;
    if path.exists() { fs::read(path) } else { Ok(Vec::new()) }
}

/// Lines that are damaged, or that a later version wrote, are only counted.
fn parse(stored: &[u8]) -> (Vec<GameResult>, usize) {
    let lines: Vec<&[u8]> = stored.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).collect();
    let read = lines.iter().filter_map(|line| serde_json::from_slice::<GameResult>(line).ok());
    let results: Vec<GameResult> = read.filter(|result| result.version == GameResult::VERSION).collect();
    let unread = lines.len() - results.len();
    (results, unread)
}

/// A game counts once, by its first ending.
fn tally(results: Vec<GameResult>) -> Vec<Record> {
    let (mut records, mut counted) = (BTreeMap::new(), HashSet::new());
    for result in results {
        let GameResult { id, game, rules, helped, unit, .. } = result.clone();
        let rules_key = serde_json::to_string(&rules).unwrap_or_default();
        if counted.insert((id, rules_key.clone())) {
            let entry = records.entry((game.clone(), rules_key, helped));
            let record = entry.or_insert(Record { game, rules, helped, played: 0, won: 0, best: None, unit });
            record.played += 1;
            record.won += usize::from(result.won);
            record.best = if result.beats(record.best) { result.value } else { record.best };
        }
    }
    records.into_values().collect()
}

fn append(path: &Path, results: &[GameResult]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    require_file_or_nothing(path)?;
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    // On a drive that has no locks, appending is safe enough.
    let _ = file.lock();
    let mut stored = Vec::new();
    file.read_to_end(&mut stored)?;
    let known = parse(&stored).0;
    // A line that a crash cut short must not swallow the next.
    let mut lines = String::from(if stored.last().is_some_and(|&byte| byte != b'\n') { "\n" } else { "" });
    for result in results.iter().filter(|new| !known.iter().any(|old| old.id == new.id && old.rules == new.rules)) {
        lines += &(serde_json::to_string(result)? + "\n");
    }
    file.write_all(lines.as_bytes())
}
