//! Reads and checks the data at the top of a script.

use std::collections::{BTreeMap, BTreeSet};

use mlua::{Table, Value};
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::game::{Gestures, MAIN_ACTION, MOST_SIDES, Manifest, NAMED_KEYS, Values};
use crate::lua::runtime::data;
use crate::lua::runtime::sandbox::Sandbox;
use crate::lua::runtime::size::{Meter, TOO_LARGE};
use crate::lua::runtime::source::Source;
use crate::lua::runtime::tables::keys;
use crate::text;

const API: i64 = 1;
const REQUIRED: [&str; 5] = ["start", "moves", "apply", "status", "view"];
const OPTIONAL: &[&str] = &[
    "ban",
    "stalemate",
    "adopt",
    "why_not",
    "accepts",
    "mark",
    "press",
    "parse_move",
    "preview",
    "same",
    "skip",
    "candidates",
    "evaluate",
    "sample",
    "public_move",
    "advise",
    "solve",
    "judge",
    "result",
    "random_opening",
    "cleared",
    "frames",
    "daily",
    "par",
    "tick_interval",
];
const DATA: &[&str] = &[
    "api",
    "extends",
    "rules",
    "options",
    "presets",
    "styles",
    "text",
    "board",
    "sides",
    "hidden",
    "seen_by",
    "counters",
    "endless",
    "clock",
    "moves_on_tick",
    "marks",
    "gestures",
    "keyboard",
    "players",
    "usual_theme",
];

struct Reader<'a> {
    sandbox: &'a Sandbox,
    source: &'a Source,
    game: &'a Table,
}

/// Checks what one file returned. `original` is the game that it extends, or the built-in that it is a copy of. Returns
/// warnings about things that look like mistakes but may be intended.
pub fn check_script(sandbox: &Sandbox, source: &Source, game: &Table, original: Option<&Table>) -> Result<Vec<String>> {
    let reader = Reader { sandbox, source, game };
    reader.check_api()?;
    if !source.is_users {
        return Ok(Vec::new());
    }
    reader.check_spelling(original)?;
    Ok(reader.near_misses())
}

/// Whether a key of a script's table has a meaning for cellplay.
pub fn is_api_key(key: &str) -> bool {
    api_keys().any(|known| known == key)
}

fn api_keys() -> impl Iterator<Item = &'static str> {
    REQUIRED.iter().chain(OPTIONAL).chain(DATA).copied()
}

/// Reads the manifest. `game` has all its layers merged, and `source` is the top layer.
pub fn read(sandbox: &Sandbox, source: &Source, game: &Table) -> Result<Manifest> {
    let reader = Reader { sandbox, source, game };
    reader.check_functions()?;
    let gestures: Option<Gestures> = reader.field("gestures")?;
    let mut manifest = Manifest {
        options: reader.field("options")?,
        board: reader.field("board")?,
        sides: reader.list("sides")?,
        endless: reader.field("endless")?,
        clock: reader.field("clock")?,
        has_ticks: reader.value("tick_interval")?.is_function(),
        moves_on_tick: reader.field("moves_on_tick")?,
        has_daily_deal: reader.value("daily")?.is_function(),
        theme: reader.field("usual_theme")?,
        parses_moves: !reader.value("parse_move")?.is_nil(),
        marks: reader.field("marks")?,
        gestures: gestures.unwrap_or_else(|| Gestures { click: Some(MAIN_ACTION.into()), ..Gestures::default() }),
        keys: reader.list("keyboard")?,
        rules: reader.values("rules", reader.value("rules")?)?,
        presets: reader.presets()?,
        styles: reader.field("styles")?,
        text: reader.field("text")?,
        hidden: reader.state_fields("hidden")?,
        seen_by: reader.seen_by()?,
        counters: reader.state_fields("counters")?,
        doubts: Vec::new(),
    };
    if manifest.board.origin.row >= 50 || manifest.board.origin.col >= 26 {
        return Err(source.mistake("board.origin", "the board must start within A1:Z50"));
    }
    let different = manifest.sides.iter().collect::<BTreeSet<_>>().len();
    if different == 1 || different > MOST_SIDES || different < manifest.sides.len() {
        return Err(source.mistake("sides", &format!("expected 2 to {MOST_SIDES} sides with different names")));
    }
    check_seen_by(&manifest, source)?;
    let is_key = |key: &str| matches!(key.as_bytes(), [b'a'..=b'z' | b'0'..=b'9']) || NAMED_KEYS.contains(&key);
    if let Some(key) = manifest.keys.iter().find(|key| !is_key(key)) {
        let problem = format!("'{key}' is no key: use a lower-case letter, a digit, or {}", NAMED_KEYS.join(", "));
        return Err(source.mistake("keyboard", &problem));
    }
    if manifest.board.range_name.as_deref().is_some_and(|name| !is_range_name(name)) {
        return Err(source.mistake("board.range_name", "use three or more letters, and not the word 'command'"));
    }
    manifest.complete_options().map_err(|fault| source.mistake(&fault.field, &fault.problem))?;
    Ok(manifest)
}

fn check_seen_by(manifest: &Manifest, source: &Source) -> Result<()> {
    for (field, sides) in &manifest.seen_by {
        let problem = if !manifest.has_sides() {
            "only a game with sides can give a field to a side".to_owned()
        } else if !manifest.hidden.contains(field) {
            format!("'{}' must be listed in hidden too; write each entry as FIELD = \"SIDE\"", text::excerpt(field))
        } else if let Some(side) = sides.iter().find(|side| !manifest.sides.contains(side)) {
            text::unknown("side", side, manifest.sides.iter().map(String::as_str))
        } else {
            continue;
        };
        return Err(source.mistake("seen_by", &problem));
    }
    Ok(())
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

    /// Reads a list of names. A table with keys would otherwise pass for an empty list.
    fn list(&self, name: &str) -> Result<Vec<String>> {
        let value = self.value(name)?;
        if let Value::String(word) = &value {
            let problem = format!("expected a list, such as {{ \"{}\" }}", text::excerpt(&word.to_string_lossy()));
            return Err(self.source.mistake(name, &problem));
        }
        let list: Vec<String> = self.field(name)?;
        let entries = value.as_table().map_or(0, |table| table.pairs::<Value, Value>().count());
        if entries == list.len() {
            return Ok(list);
        }
        let example = keys(&value).first().map_or_else(|| "name".into(), |key| text::excerpt(key));
        let problem = format!("expected a list of names, such as {{ \"{example}\" }}, with no keys and no gaps");
        Err(self.source.mistake(name, &problem))
    }

    /// Reads a list that names fields of the state.
    fn state_fields(&self, name: &str) -> Result<Vec<String>> {
        let fields = self.list(name)?;
        for field in &fields {
            let shown = text::excerpt(field);
            let path = shown.strip_prefix("state.").unwrap_or(&shown);
            let outer = path.split(['.', '[']).next().unwrap_or_default();
            let problem = if outer != path {
                format!(
                    "'{shown}' is only a part of a field; name all of \"{outer}\", or give the part a field of its own"
                )
            } else if path != shown {
                format!("write \"{path}\", without 'state.'")
            } else if ["rows", "cols", "to_move"].contains(&path) {
                format!("cellplay itself reads '{shown}', so it cannot be listed here")
            } else {
                continue;
            };
            return Err(self.source.mistake(name, &problem));
        }
        Ok(fields)
    }

    /// Reads which sides see each field. A field has one side, or a list of sides.
    fn seen_by(&self) -> Result<BTreeMap<String, Vec<String>>> {
        let wrong = || self.source.mistake("seen_by", "expected a table such as { red_hand = \"red\" }");
        let mut seen_by = BTreeMap::new();
        for (field, sides) in self.values("seen_by", self.value("seen_by")?).map_err(|_| wrong())? {
            let sides = if sides.is_string() { vec![sides].into() } else { sides };
            seen_by.insert(field, serde_json::from_value(sides).map_err(|_| wrong())?);
        }
        Ok(seen_by)
    }

    /// A warning for each key of the script that is nearly an API key, unless the script has that API key too.
    fn near_misses(&self) -> Vec<String> {
        let own = keys(&Value::Table(self.game.clone()));
        let mut lines = Vec::new();
        for key in own.iter().filter(|key| !is_api_key(key)) {
            if let Some(meant) = text::nearest(key, api_keys()).filter(|meant| !own.iter().any(|key| key == meant)) {
                lines.push(
                    self.source
                        .mistake(key, &format!("cellplay does not use this key; did you mean '{meant}'?"))
                        .message,
                );
            }
        }
        lines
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
        if !Meter::default().admits(&self.value("presets")?) {
            return Err(self.source.mistake("presets", TOO_LARGE));
        }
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
        for name in REQUIRED.into_iter().chain(OPTIONAL.iter().copied()) {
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

    fn check_spelling(&self, original: Option<&Table>) -> Result<()> {
        if let Some(error) = self.source.method_mistake("write a dot after game, not a colon") {
            return Err(error);
        }
        let check = |field: &str, table: &Value, known| self.source.check_keys(field, keys(table), known);
        check("", &Value::Table(self.game.clone()), api_keys().collect())?;
        let english =
            self.sandbox.guard(|_| self.game.raw_get::<Option<Table>>("text")?.map(|it| it.raw_get("en")).transpose());
        check("text.en", &english.ok().flatten().unwrap_or_default(), vec!["title", "goal", "how_to_click"])?;
        let Some(original) = original else { return Ok(()) };
        let known = |field| keys(&original.raw_get(field).unwrap_or_default());
        for field in ["rules", "styles"] {
            self.source.check_keys(field, keys(&self.value(field)?), known(field))?;
        }
        // The underlying game cannot know a rule that this file adds, so a new rule that the file never reads has no
        // effect.
        let mut rules = [known("rules"), known("options")].concat();
        rules.extend(
            ["opponent", "side", "strength"]
                .map(String::from)
                .into_iter()
                .filter(|_| original.contains_key("sides").unwrap_or(false)),
        );
        rules.sort();
        rules.dedup();
        let is_unused = |name: &String| !rules.contains(name) && self.source.mentions(name) == 1;
        match keys(&self.value("rules")?).into_iter().find(is_unused) {
            Some(name) if !self.value("extends")?.is_nil() => {
                let problem = text::unknown("rule", &name, rules.iter().map(String::as_str));
                Err(self.source.mistake(&format!("rules.{name}"), &problem))
            }
            _ => Ok(()),
        }
    }
}
