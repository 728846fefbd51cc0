//! Reads and checks the data on a script's first screen.

use std::collections::{BTreeMap, BTreeSet};

use mlua::{Table, Value};
use serde::de::DeserializeOwned;

use super::data;
use super::sandbox::Sandbox;
use super::source::Source;
use super::tables::keys;
use crate::error::Result;
use crate::game::{Gestures, MAIN_ACTION, MOST_SIDES, Manifest, NAMED_KEYS, Values};

const API: i64 = 1;
const REQUIRED: [&str; 5] = ["start", "moves", "apply", "status", "view"];
const OPTIONAL: [&str; 15] = [
    "adopt",
    "why_not",
    "accepts",
    "mark",
    "press",
    "same",
    "skip",
    "candidates",
    "evaluate",
    "sample",
    "advise",
    "solve",
    "judge",
    "result",
    "random_opening",
];
const DATA: [&str; 14] = [
    "api", "rules", "options", "presets", "styles", "text", "board", "sides", "hidden", "endless", "marks", "gestures",
    "keyboard", "players",
];

struct Reader<'a> {
    sandbox: &'a Sandbox,
    source: &'a Source,
    game: &'a Table,
}

pub fn read(sandbox: &Sandbox, source: &Source, name: &str, game: &Table) -> Result<Manifest> {
    let reader = Reader { sandbox, source, game };
    reader.check_api()?;
    if source.is_users() {
        reader.check_spelling(name)?;
    }
    reader.check_functions()?;
    let gestures: Option<Gestures> = reader.field("gestures")?;
    let mut manifest = Manifest {
        options: reader.field("options")?,
        board: reader.field("board")?,
        sides: reader.field("sides")?,
        endless: reader.field("endless")?,
        marks: reader.field("marks")?,
        gestures: gestures.unwrap_or_else(|| Gestures { click: Some(MAIN_ACTION.into()), ..Gestures::default() }),
        keys: reader.field("keyboard")?,
        rules: reader.values("rules", reader.value("rules")?)?,
        presets: reader.presets()?,
        styles: reader.field("styles")?,
        text: reader.field("text")?,
        hidden: reader.field("hidden")?,
    };
    if manifest.board.origin.row >= 50 || manifest.board.origin.col >= 26 {
        return Err(source.mistake("board.origin", "the board must start within A1:Z50"));
    }
    let different = manifest.sides.iter().collect::<BTreeSet<_>>().len();
    if different == 1 || different > MOST_SIDES || different < manifest.sides.len() {
        return Err(source.mistake("sides", &format!("expected 2 to {MOST_SIDES} sides with different names")));
    }
    let is_key = |key: &str| matches!(key.as_bytes(), [b'a'..=b'z' | b'0'..=b'9']) || NAMED_KEYS.contains(&key);
    if let Some(key) = manifest.keys.iter().find(|key| !is_key(key)) {
        let problem = format!("'{key}' is no key: use a lower-case letter, a digit, or {}", NAMED_KEYS.join(", "));
        return Err(source.mistake("keyboard", &problem));
    }
    if manifest.board.range_name.as_deref().is_some_and(|name| !is_range_name(name)) {
        return Err(source.mistake("board.range_name", "use three or more letters, and not the word 'command'"));
    }
    manifest.complete_options().map_err(|(field, problem)| source.mistake(&field, &problem))?;
    Ok(manifest)
}

fn is_range_name(name: &str) -> bool {
    let reserved = ["command", "true", "false"].iter().any(|word| name.eq_ignore_ascii_case(word));
    (3..=40).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_') && !reserved
}

impl Reader<'_> {
    fn value(&self, name: &str) -> Result<Value> {
        self.sandbox.guard(|_| self.game.raw_get(name))
    }

    fn field<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T> {
        let value = self.value(name)?;
        if value.is_nil() { Ok(T::default()) } else { self.sandbox.read(self.source, name, value) }
    }

    fn values(&self, field: &str, value: Value) -> Result<Values> {
        let json = match value {
            Value::Nil => return Ok(Values::new()),
            Value::Table(table) if table.is_empty() => return Ok(Values::new()),
            Value::Table(table) => self.sandbox.guard(|_| data::to_json(field, &table))?,
            _ => serde_json::Value::Null,
        };
        serde_json::from_value(json).map_err(|_| self.source.mistake(field, "expected a table such as { size = 8 }"))
    }

    fn presets(&self) -> Result<BTreeMap<String, Values>> {
        let presets: Option<BTreeMap<String, Value>> = self.sandbox.guard(|_| self.game.raw_get("presets"))?;
        let read = |(name, value): (String, Value)| Ok((name.clone(), self.values(&format!("presets.{name}"), value)?));
        presets.into_iter().flatten().map(read).collect()
    }

    fn check_api(&self) -> Result<()> {
        let problem = match self.field::<Option<i64>>("api")? {
            Some(API) => return Ok(()),
            Some(other) => {
                format!("the script is written for API version {other}, and this cellplay has version {API}")
            }
            None => format!("the script must state its API version: add api = {API} to the table that it returns"),
        };
        Err(self.source.mistake("api", &problem))
    }

    fn check_functions(&self) -> Result<()> {
        for name in REQUIRED.into_iter().chain(OPTIONAL) {
            match self.value(name)? {
                Value::Function(_) => {}
                Value::Nil if OPTIONAL.contains(&name) => {}
                other => {
                    return Err(self.source.mistake(name, &format!("expected a function, not {}", other.type_name())));
                }
            }
        }
        match self.value("players")? {
            Value::Nil => Ok(()),
            Value::Table(players) if players.pairs::<String, mlua::Function>().all(|pair| pair.is_ok()) => Ok(()),
            _ => Err(self.source.mistake("players", "expected a table of functions")),
        }
    }

    fn check_spelling(&self, name: &str) -> Result<()> {
        if let Some(line) = self.source.method_line() {
            let file = &self.source.file;
            return Err(self.source.error(&format!("{file}:{line}: write a dot after game, not a colon")));
        }
        let check = |field: &str, table: &Value, known| self.source.check_keys(field, keys(table), known);
        check("", &Value::Table(self.game.clone()), [&REQUIRED[..], &OPTIONAL, &DATA].concat())?;
        let english =
            self.sandbox.guard(|_| self.game.raw_get::<Option<Table>>("text")?.map(|it| it.raw_get("en")).transpose());
        check("text.en", &english.ok().flatten().unwrap_or_default(), vec!["title", "goal", "how_to_click"])?;
        let host = &self.sandbox.context.host;
        let Some(original) = host.game(name)?.built_in else { return Ok(()) };
        let fresh = Sandbox::new(host.clone())?;
        let original = Reader { sandbox: &fresh, source: &original, game: &fresh.table_from(&original)? };
        for field in ["rules", "styles"] {
            self.source.check_keys(field, keys(&self.value(field)?), keys(&original.value(field)?))?;
        }
        Ok(())
    }
}
