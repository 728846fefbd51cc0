//! Best results and win counts. The store is a file of JSON lines, one for each finished game, that is only added to.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use super::save::Actor;
use super::{Match, is_seat};
use crate::error::{Result, cannot};
use crate::game::{Score, Status, Values};
use crate::store::home::Home;

const STORE: &str = "records.jsonl";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finish {
    version: u32,
    /// The game's id and attempt. With `rules`, it makes each copy of a workbook count as one.
    id: String,
    game: String,
    rules: Values,
    helped: bool,
    won: bool,
    value: Option<f64>,
    /// A higher value is the better one.
    most: bool,
    unit: String,
}

impl Finish {
    fn class(&self) -> (String, String, bool) {
        (self.game.clone(), serde_json::to_string(&self.rules).unwrap_or_default(), self.helped)
    }

    fn is_same_game(&self, other: &Self) -> bool {
        self.id == other.id && self.rules == other.rules
    }

    fn beats(&self, best: Option<f64>) -> bool {
        self.value.is_some_and(|value| best.is_none_or(|best| if self.most { value > best } else { value < best }))
    }
}

#[derive(Debug, Serialize)]
pub struct Record {
    pub game: String,
    pub rules: Values,
    pub helped: bool,
    pub played: usize,
    pub won: usize,
    pub best: Option<f64>,
    /// The key of the text that names what `best` counts.
    pub unit: String,
}

/// The records, and how many lines of the store could not be read.
pub fn list(home: &Home) -> Result<(Vec<Record>, usize)> {
    let path = home.join(STORE)?;
    let stored = match read(home) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        other => other.map_err(cannot("read", &path))?,
    };
    let (finishes, unread) = parse(&stored);
    Ok((tally(&finishes).into_values().collect(), unread))
}

fn read(home: &Home) -> io::Result<Vec<u8>> {
    let path = home.join(STORE).map_err(io::Error::other)?;
    if fs::metadata(&path)?.is_file() { fs::read(path) } else { Err(io::Error::other("it is not a file")) }
}

/// Lines that are damaged, or that a later version wrote, are passed over and left as they are.
fn parse(stored: &[u8]) -> (Vec<Finish>, usize) {
    let lines: Vec<&[u8]> = stored.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).collect();
    let read = lines.iter().filter_map(|line| serde_json::from_slice::<Finish>(line).ok());
    let finishes: Vec<Finish> = read.filter(|finish| finish.version == VERSION).collect();
    let unread = lines.len() - finishes.len();
    (finishes, unread)
}

fn tally(finishes: &[Finish]) -> BTreeMap<(String, String, bool), Record> {
    let (mut records, mut counted) = (BTreeMap::new(), HashSet::new());
    for finish in finishes.iter().filter(|finish| counted.insert((&finish.id, finish.class().1))) {
        let Finish { game, rules, helped, unit, .. } = finish.clone();
        let empty = Record { game, rules, helped, played: 0, won: 0, best: None, unit };
        let record = records.entry(finish.class()).or_insert(empty);
        record.played += 1;
        record.won += usize::from(finish.won);
        record.best = if finish.beats(record.best) { finish.value } else { record.best };
    }
    records
}

fn append(home: &Home, finishes: &[Finish]) -> io::Result<()> {
    let path = home.join(STORE).map_err(io::Error::other)?;
    fs::create_dir_all(path.parent().unwrap_or(&path))?;
    if fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    let mut store = File::options().read(true).append(true).create(true).open(path)?;
    // On a drive that has no locks, appending is safe enough.
    let _ = store.lock();
    let mut stored = Vec::new();
    store.read_to_end(&mut stored)?;
    let known = parse(&stored).0;
    // A line that a crash cut short must not swallow the next.
    let mut lines = String::from(if stored.last().is_some_and(|&byte| byte != b'\n') { "\n" } else { "" });
    for finish in finishes.iter().filter(|finish| !known.iter().any(|old| old.is_same_game(finish))) {
        lines += &(serde_json::to_string(finish)? + "\n");
    }
    store.write_all(lines.as_bytes())
}

impl Match {
    pub(super) fn note_finish(&mut self, is_level: bool) -> Result<()> {
        let (script, save, outcome) = (self.script(), &self.save, self.position.outcome()?);
        let side = self.human_side().or(outcome.winner.as_deref());
        let won = is_level || (outcome.status == Status::Won && outcome.winner.as_deref() == side);
        let score = self.position.score(side)?.unwrap_or_else(|| {
            let own = save
                .steps()
                .filter(|step| matches!(step.by, Actor::Player | Actor::Auto) && step.side.as_deref() == side);
            Score { value: won.then(|| own.count() as f64), unit: "unit_clicks".into(), ..Score::default() }
        });
        let mut rules = save.current.rules.clone();
        rules.retain(|name, _| !script.manifest().chooses_deal(name));
        let seats = save.options.iter().filter(|(name, _)| is_seat(script, name) && *name != "side");
        rules.extend(seats.filter(|_| self.human_side().is_some()).map(|(name, value)| (name.clone(), value.clone())));
        rules.extend(score.rules);
        let (id, game, helped) = (format!("{}-{}", save.id, save.attempt), save.game.clone(), !save.helped.is_empty());
        let Score { value, most, unit, .. } = score;
        let value = value.filter(|value| value.is_finite());
        self.finishes.push(Finish { version: VERSION, id, game, rules, helped, won, value, most, unit });
        Ok(())
    }

    pub(super) fn announce_records(&mut self) {
        let Some(finish) = self.finishes.last() else { return };
        let known = parse(&read(&self.home).unwrap_or_default()).0;
        let best = tally(&known).get(&finish.class()).and_then(|record| record.best);
        // A first loss to an opponent is nothing to celebrate.
        let is_notable = finish.won || best.is_some() || !self.script().manifest().has_sides();
        let is_new = is_notable && finish.beats(best) && !known.iter().any(|old| old.is_same_game(finish));
        if let Some(value) = finish.value.filter(|_| is_new) {
            let phrase = if finish.helped { "record_helped" } else { "record" };
            self.notices.push(self.words().say(phrase, &[&self.words().plain(&finish.unit), &value]));
        }
    }

    /// Call this once the turn is safely written. Returns what to tell the player if the store cannot be written.
    pub fn keep_records(&mut self) -> Option<String> {
        let finishes = std::mem::take(&mut self.finishes);
        let failure = (!finishes.is_empty()).then(|| append(&self.home, &finishes).err()).flatten()?;
        Some(format!("This result was not added to your records: {failure}."))
    }
}
