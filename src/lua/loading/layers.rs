//! Runs a game's script, and lays it over the scripts that it extends.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, ObjectLike, Table, Value};

use super::manifest;
use super::require::run_script;
use crate::error::{Code, Result};
use crate::game::Counters;
use crate::lua::runtime::context::has_engine;
use crate::lua::runtime::sandbox::{Sandbox, library};
use crate::lua::runtime::source::Source;
use crate::lua::runtime::tables::keys;
use crate::lua::runtime::tokens::code_checksum;

const MOST_LAYERS: usize = 16;
/// The keys that decide which moves are legal and what they do.
const RULE_KEYS: [&str; 8] = ["moves", "apply", "status", "ban", "stalemate", "accepts", "why_not", "sides"];
/// The keys that decide which positions play begins from.
const START_KEYS: [&str; 2] = ["start", "adopt"];
/// The functions that make up a solver. `best` is among the `players`.
const SOLVER_FUNCTIONS: [&str; 4] = ["advise", "solve", "judge", "best"];

/// A game's script, merged with the scripts that it extends.
pub struct Layers {
    /// The table that results from merging all the layers.
    pub table: Table,
    /// The layers' files from the bottom up, each with its game's name.
    pub sources: Vec<(String, Rc<Source>)>,
    /// A checksum of the user's code. `None` if the game's code is all built in, or is an exact copy of built-in code.
    pub logic: Option<u32>,
    /// Whether any function of the game may be the user's.
    pub has_user_functions: bool,
    /// Whether the rules may differ from a built-in game's by more than their data.
    pub has_own_rules: bool,
    /// Who has declared the game's counters, if it has any.
    pub counters: Counters,
    /// Warnings about things in the user's scripts that look like mistakes but may be intended.
    pub doubts: Vec<String>,
    /// Whether `why_not` refuses every cell that `moves` leaves out, as in a built-in game. `why_not` is much quicker
    /// to ask.
    pub why_not_is_complete: bool,
}

impl Layers {
    pub fn load(sandbox: &Sandbox, name: &str) -> Result<Self> {
        let source = sandbox.context.host.game(name)?.preferred().cloned();
        let source = source.ok_or_else(|| Code::UnknownGame.because(name))?;
        let layers = Self::load_from(sandbox, name, source, &mut Vec::new())?;
        if layers.has_user_functions {
            sandbox.keep_stoppable()?;
        }
        Ok(layers)
    }

    /// Makes the game keep to its `ban`. The game's functions must have been checked before this call.
    pub fn enforce_ban(&self, sandbox: &Sandbox) -> Result<()> {
        sandbox.guard(|lua| match self.table.raw_get("ban")? {
            Value::Function(_) => {
                layers_library(lua)?.call_function("enforce_ban", (&self.table, self.why_not_is_complete))
            }
            _ => Ok(()),
        })
    }

    /// Loads a script and the scripts that it extends. `above` names the scripts that extend this script and are still
    /// loading.
    fn load_from(sandbox: &Sandbox, name: &str, source: Rc<Source>, above: &mut Vec<String>) -> Result<Self> {
        let watch = |lua: &mlua::Lua| layers_library(lua)?.call_function::<Function>("watch_shared", ());
        let shared_changed = source.is_users.then(|| sandbox.guard(watch)).transpose()?;
        let new_base = |lua: &mlua::Lua| layers_library(lua)?.call_function::<Table>("new_base", ());
        // Only a script that mentions `extends` gets `base`. In any other script, `base` is an ordinary name.
        let base = (source.mentions("extends") > 0).then(|| sandbox.guard(new_base)).transpose()?;
        let table = run_script(sandbox, name, &source, base.as_ref())?;
        let extended =
            sandbox.read::<Option<String>>(&source, "extends", sandbox.guard(|_| table.raw_get("extends"))?)?;
        let Some(extended) = extended else { return Self::whole(sandbox, name, source, table) };
        let base =
            base.ok_or_else(|| source.mistake("extends", "set it in the game's script, not in a required file"))?;

        let changed_shared = shared_changed.map_or(Ok(false), |changed| sandbox.guard(|_| changed.call(())))?;
        above.push(name.into());
        let mut layers = Self::load_from(sandbox, &extended, find_base(sandbox, &source, &extended, above)?, above)?;
        layers.doubts.extend(manifest::check_script(sandbox, &source, &table, Some(&layers.table))?);
        layers.note_changes(sandbox, &table, changed_shared)?;
        let changes_moves = sandbox.guard(|_| Ok(table.contains_key("moves")? || table.contains_key("why_not")?))?;
        let changes_logic: bool =
            sandbox.guard(|lua| layers_library(lua)?.call_function("extend", (&layers.table, &table, base)))?;
        layers.why_not_is_complete &= !changes_moves && !changed_shared;
        if source.is_users && (changes_logic || changed_shared) {
            layers.logic = Some(layers.logic.unwrap_or_default().rotate_left(7) ^ logic_checksum(&source));
            layers.has_user_functions = true;
        }
        layers.sources.push((name.into(), source));
        Ok(layers)
    }

    /// Works out what becomes of the solver and the counters under a new layer, before that is merged in.
    /// `changed_shared` tells that the layer has replaced something that all scripts share, such as an engine's function.
    fn note_changes(&mut self, sandbox: &Sandbox, layer: &Table, changed_shared: bool) -> Result<()> {
        let below = keys(&Value::Table(self.table.clone()));
        let changed = keys(&Value::Table(layer.clone()));
        let changes_any = |names: &[&str]| changed.iter().any(|key| names.contains(&key.as_str()));
        let replaces_helper = changed.iter().any(|key| !manifest::is_api_key(key) && below.contains(key));
        let changes_play = changed_shared || replaces_helper || changes_any(&RULE_KEYS);
        // An engine solves any position that it can see. With hidden fields, it has to know how they were dealt.
        let solves_any_start =
            !self.has_own_rules && has_engine(&self.sources[0].0) && !below.iter().any(|key| key == "hidden");

        if changes_play || (changes_any(&START_KEYS) && !solves_any_start) {
            self.has_own_rules = true;
            mark_as_borrowed(sandbox, &self.table, &SOLVER_FUNCTIONS)?;
        }
        if changes_any(&["counters"]) {
            self.counters = Counters::Declared;
        } else if changes_play {
            self.counters = Counters::Inherited;
        }
        Ok(())
    }

    /// A script that extends no other.
    fn whole(sandbox: &Sandbox, name: &str, source: Rc<Source>, table: Table) -> Result<Self> {
        let host = &sandbox.context.host;
        let original =
            if source.is_users && !host.is_namesake(name, &source) { host.game(name)?.built_in } else { None };
        let run_apart = |original| {
            let apart = Sandbox::new(host.clone())?;
            Ok((run_script(&apart, name, original, None)?, apart))
        };
        let apart: Option<(Table, Sandbox)> = original.as_ref().map(run_apart).transpose()?;
        let doubts = manifest::check_script(sandbox, &source, &table, apart.as_ref().map(|(table, _)| table))?;
        let is_copy = |sum: &u32| host.whole_copy(name).is_some_and(|copy| code_checksum(&copy) == *sum);
        let logic = source.is_users.then(|| logic_checksum(&source)).filter(|sum| !is_copy(sum));
        let has_own_rules = logic.is_some();
        if has_own_rules {
            mark_as_borrowed(sandbox, &table, &copied_solver_functions(sandbox, &source, &table))?;
        }
        Ok(Self {
            logic,
            has_user_functions: source.is_users,
            has_own_rules,
            counters: if has_own_rules { Counters::Declared } else { Counters::BuiltIn },
            doubts,
            why_not_is_complete: !has_own_rules && sandbox.guard(|_| table.contains_key("why_not"))?,
            table,
            sources: vec![(name.into(), source)],
        })
    }

    /// The names of the games that this game extends, followed by the game's own name.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.sources.iter().map(|(name, _)| name.as_str()).collect();
        names.dedup();
        names
    }

    /// The names among `names` that stand for a user's own game, although a built-in game has that name too.
    pub fn namesakes(&self, sandbox: &Sandbox) -> Vec<&str> {
        let host = &sandbox.context.host;
        let namesakes = self.sources.iter().filter(|(name, script)| host.is_namesake(name, script));
        namesakes.map(|(name, _)| name.as_str()).collect()
    }

    /// The text of the user's scripts among the layers, by name. A file that a script requires is named `game/file`.
    pub fn user_files(&self) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for (game, script) in self.sources.iter().filter(|(_, script)| script.is_users) {
            files.insert(game.clone(), script.text.clone());
            for (name, source) in script.required() {
                files.insert(format!("{game}/{name}"), source.text.clone());
            }
        }
        files
    }

    /// A checksum of all the text in the layers.
    pub fn fingerprint(&self) -> u32 {
        let mut sum = crc32fast::Hasher::new();
        for (_, script) in &self.sources {
            sum.update(script.text.as_bytes());
            for source in script.required().values() {
                sum.update(source.text.as_bytes());
            }
        }
        sum.finalize()
    }
}

/// A checksum of the code in a script and in the files that it has required.
fn logic_checksum(script: &Source) -> u32 {
    let mut sum = code_checksum(&script.text);
    for source in script.required().values() {
        sum = sum.rotate_left(11) ^ code_checksum(&source.text);
    }
    sum
}

/// Finds the script that a layer extends. A name that is already among the layers refers to the built-in game.
fn find_base(sandbox: &Sandbox, layer: &Source, name: &str, above: &[String]) -> Result<Rc<Source>> {
    let wrong = |problem: &str| layer.mistake("extends", problem);
    let versions = sandbox.context.host.game(name);
    let versions =
        versions.map_err(|error| if error.code == Code::UnknownGame { wrong(&error.message) } else { error })?;
    match (versions.user.filter(|_| !above.iter().any(|it| it == name)), versions.built_in) {
        _ if above.len() >= MOST_LAYERS => Err(wrong(&format!("a game may have up to {MOST_LAYERS} layers"))),
        (Some(user), _) => Ok(user),
        (None, Some(built_in)) => {
            Ok(Rc::new(Source { file: format!("built-in {}", built_in.file), ..(*built_in).clone() }))
        }
        (None, None) => Err(wrong(&format!("this goes round in a circle: {} extends {name}", above.join(" extends ")))),
    }
}

/// The functions of a solver that a script has copied word for word from a built-in game.
fn copied_solver_functions(sandbox: &Sandbox, script: &Source, game: &Table) -> Vec<&'static str> {
    let host = &sandbox.context.host;
    let players = game.raw_get::<Table>("players").ok();
    let built_ins = LazyCell::new(|| Vec::from_iter(host.game_names().iter().filter_map(|name| host.whole_copy(name))));
    let is_copied = |name: &&str| {
        let holder = if *name == "best" { players.as_ref() } else { Some(game) };
        let Some(function) = holder.and_then(|holder| holder.raw_get::<Function>(*name).ok()) else { return false };
        let text =
            script.text_of(&function).or_else(|| script.required().values().find_map(|file| file.text_of(&function)));
        text.is_some_and(|text| built_ins.iter().any(|built_in| built_in.contains(&text)))
    };
    SOLVER_FUNCTIONS.into_iter().filter(is_copied).collect()
}

/// Makes these functions of a solver tell the context when they run, since they were written for other rules.
fn mark_as_borrowed(sandbox: &Sandbox, game: &Table, names: &[&str]) -> Result<()> {
    let context = sandbox.context.clone();
    sandbox.guard(|lua| {
        let note = lua.create_function(move |_, ()| {
            context.note_borrowed_advice();
            Ok(())
        })?;
        layers_library(lua)?.call_function("mark_as_borrowed", (game, names.to_vec(), note))
    })
}

fn layers_library(lua: &mlua::Lua) -> mlua::Result<Table> {
    library(lua, "layers", include_str!("../../../scripts/lib/layers.lua"))
}
