//! The data on a script's first screen, read and checked.

use std::collections::BTreeMap;

use mlua::{Table, Value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::library::ScriptKind;
use super::options::{Choice, Values};
use super::sandbox::Sandbox;
use super::source::Source;
use super::tables::keys;
use super::theme::BoardLook;
use super::{data, options};
use crate::error::Result;
use crate::game::{Address, Color, Style};

const API: i64 = 1;
pub const MAIN_ACTION: &str = "main";
const REQUIRED: [&str; 5] = ["start", "moves", "apply", "status", "view"];
const OPTIONAL: [&str; 13] = [
    "adopt",
    "why_not",
    "mark",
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
const DATA: [&str; 13] = [
    "api", "rules", "options", "presets", "styles", "text", "board", "sides", "hidden", "endless", "marks", "gestures",
    "players",
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BoardSetup {
    pub origin: Address,
    pub cell_size: Option<u32>,
    pub lines: Option<Color>,
    pub frame: Option<Color>,
    pub range_name: Option<String>,
}

impl BoardSetup {
    pub(super) fn look(&self) -> BoardLook {
        BoardLook { lines: self.lines, frame: self.frame }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marking {
    /// One save may hold any number of marks.
    pub many: bool,
    /// What may be typed for each action. With none listed, any mark is the main action.
    pub letters: BTreeMap<String, Vec<String>>,
    /// Erasing a cell's text is an action too.
    pub erase: bool,
    /// The actions that are played before the others.
    pub first: Vec<String>,
}

/// The action of each kind of click.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gestures {
    pub click: Option<String>,
    pub double_click: Option<String>,
    pub right_click: Option<String>,
}

#[derive(Debug)]
pub struct Manifest {
    pub options: BTreeMap<String, Choice>,
    pub board: BoardSetup,
    pub sides: Option<[String; 2]>,
    /// Random play need not reach an end.
    pub endless: bool,
    pub marks: Marking,
    pub gestures: Gestures,
    pub(super) rules: Values,
    pub(super) presets: BTreeMap<String, Values>,
    pub(super) styles: BTreeMap<String, Style>,
    pub(super) text: BTreeMap<String, BTreeMap<String, String>>,
    /// The fields of the state that the player does not see.
    pub(super) hidden: Vec<String>,
}

struct Reader<'a> {
    sandbox: &'a Sandbox,
    source: &'a Source,
    game: &'a Table,
}

impl Manifest {
    pub(super) fn read(sandbox: &Sandbox, source: &Source, name: &str, game: &Table) -> Result<Self> {
        let reader = Reader { sandbox, source, game };
        reader.check_api()?;
        if source.path.is_some() {
            reader.check_spelling(name)?;
        }
        reader.check_functions()?;
        let gestures: Option<Gestures> = reader.field("gestures")?;
        let mut manifest = Self {
            options: reader.field("options")?,
            board: reader.field("board")?,
            sides: reader.field("sides")?,
            endless: reader.field("endless")?,
            marks: reader.field("marks")?,
            gestures: gestures.unwrap_or_else(|| Gestures { click: Some(MAIN_ACTION.into()), ..Gestures::default() }),
            rules: reader.values("rules", reader.value("rules")?)?,
            presets: reader.presets()?,
            styles: reader.field("styles")?,
            text: reader.field("text")?,
            hidden: reader.field("hidden")?,
        };
        if manifest.board.origin.row >= 50 || manifest.board.origin.col >= 26 {
            return Err(source.mistake("board.origin", "the board must start within A1:Z50"));
        }
        if manifest.sides.as_ref().is_some_and(|[first, second]| first == second) {
            return Err(source.mistake("sides", "the two sides need different names"));
        }
        if manifest.board.range_name.as_deref().is_some_and(|name| !is_range_name(name)) {
            return Err(source.mistake("board.range_name", "use three or more letters, and not the word 'command'"));
        }
        options::complete(&mut manifest).map_err(|(field, problem)| source.mistake(&field, &problem))?;
        Ok(manifest)
    }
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
        let check = |field: &str, table: &Value, known| self.source.check_keys(field, keys(table).iter(), known);
        check("", &Value::Table(self.game.clone()), [&REQUIRED[..], &OPTIONAL, &DATA].concat())?;
        let english =
            self.sandbox.guard(|_| self.game.raw_get::<Option<Table>>("text")?.map(|it| it.raw_get("en")).transpose());
        check("text.en", &english.ok().flatten().unwrap_or_default(), vec!["title", "goal", "how_to_click"])?;
        let Some(original) = ScriptKind::Games.built_in_source(name) else { return Ok(()) };
        let fresh = Sandbox::new()?;
        let original = Reader { sandbox: &fresh, source: &original, game: &fresh.table_from(&original)? };
        for field in ["rules", "styles"] {
            let known = keys(&original.value(field)?);
            self.source.check_keys(
                field,
                keys(&self.value(field)?).iter(),
                known.iter().map(String::as_str).collect(),
            )?;
        }
        Ok(())
    }
}
