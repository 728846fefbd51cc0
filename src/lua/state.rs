//! A game's state inside Lua, and how the script's functions are called on it.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Table, Value};

use super::loading::script::Script;
use super::moves;
use super::runtime::data;
use super::runtime::failure::mistake;
use super::runtime::native;
use super::runtime::size::{Meter, TOO_LARGE};
use super::runtime::tables::{board_size, is_one_of, keys, without};
use crate::engines::budget::Budget;
use crate::error::Result;
use crate::game::{Area, Counters, Move, Snapshot, Values};
use crate::text;

/// A game's state and rules as Lua tables. A clone shares those tables with the original.
#[derive(Clone)]
pub struct State {
    pub script: Rc<Script>,
    pub board: Area,
    pub table: Table,
    pub rules: Table,
    /// The seed for the game's next random numbers.
    pub random: u64,
    /// `rules` without the options that may change at any time.
    pub saved_rules: Rc<Values>,
}

/// The limits and the seed for one call of a script's advice or player function.
pub struct Allowance<'a> {
    pub budget: &'a Budget,
    /// The steps that `cellplay.spend` allows when there is no clock.
    pub steps: u64,
    /// The seed of the function's own random numbers.
    pub seed: u64,
}

impl State {
    pub fn start(script: &Rc<Script>, options: &Values, seed: u64) -> Result<Self> {
        let mut state = Self::blank(script, options, script.manifest.rules_for(options))?;
        script.sandbox.context.reseed(seed);
        let table = state.guard(|_| script.layers.table.raw_get::<Function>("start")?.call(&state.rules))?;
        state.random = script.sandbox.context.next_seed();
        state.set_table(table, "start")?;
        state.check_counters()?;
        Ok(state)
    }

    pub fn restore(script: &Rc<Script>, options: &Values, snapshot: &Snapshot) -> Result<Self> {
        let mut state = Self::blank(script, options, snapshot.rules.clone())?;
        state.load(snapshot)?;
        Ok(state)
    }

    fn check_counters(&self) -> Result<()> {
        if self.script.layers.counters != Counters::Declared {
            return Ok(());
        }
        for name in &self.script.manifest.counters {
            let value: Value = self.guard(|_| self.table.raw_get(name.as_str()))?;
            if !value.is_integer() && !value.is_number() {
                let fields = keys(&Value::Table(self.table.clone()));
                let problem = if value.is_nil() {
                    text::unknown("field of the state", name, fields.iter().map(String::as_str))
                } else {
                    format!("state.{name} is a {}, and a counter must be a number", value.type_name())
                };
                return Err(self.script.source.mistake("counters", &problem));
            }
        }
        Ok(())
    }

    /// A state with its rules and no table yet. `saved` are the rules that the game keeps from its start.
    fn blank(script: &Rc<Script>, options: &Values, saved: Values) -> Result<Self> {
        let mut all = script.manifest.resolve(options);
        all.extend(saved.clone().into_iter().filter(|(name, _)| !script.manifest.is_any_time(name)));
        script.sandbox.guard(|lua| {
            let rules = data::to_lua(lua, &all.into_iter().collect())?;
            Ok(Self {
                script: script.clone(),
                board: Area::default(),
                table: lua.create_table()?,
                rules: lua.named_registry_value::<Function>("strict")?.call((rules, "rule"))?,
                random: 0,
                saved_rules: saved.into(),
            })
        })
    }

    pub fn load(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.random = snapshot.random;
        self.set_table(self.guard(|lua| data::to_lua(lua, &snapshot.state))?, "start")
    }

    pub fn set_table(&mut self, table: Value, made_by: &str) -> Result<()> {
        let wrong = |problem: &str| self.script.source.mistake(made_by, problem);
        let Value::Table(table) = table else { return Err(wrong("it must return the state, which is a table")) };
        let (rows, cols) = board_size(&table).map_err(|problem| wrong(&problem))?;
        self.board = Area::sized(self.script.manifest.board.origin, rows, cols);
        self.table = table;
        Ok(())
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        let state = self.guard(|_| data::to_json("state", &self.table))?;
        Ok(Snapshot { rules: (*self.saved_rules).clone(), state, random: self.random })
    }

    /// Calls `function(state, rules, ...)` if the script has it. Only `apply` uses the game's own random numbers.
    pub fn call<R: FromLuaMulti>(&self, lua: &Lua, name: &str, more: impl IntoLuaMulti) -> mlua::Result<Option<R>> {
        let Some(function) = self.script.function(name)? else { return Ok(None) };
        self.script.sandbox.context.reseed(if name == "apply" { self.seed_for_a_move()? } else { 0 });
        let is_watched = name == "moves" && self.script.layers.has_own_rules;
        let before = if is_watched { Some(self.field_hashes(lua)?) } else { None };
        let answer: MultiValue = function.call((&self.table, &self.rules, more))?;
        if let Some(before) = before {
            self.require_unchanged(lua, name, &before)?;
        }
        R::from_lua_multi(answer, lua).map(Some).map_err(|cause| match cause {
            mlua::Error::FromLuaConversionError { from, .. } => {
                mistake(name, format!("it cannot return a {from} value"))
            }
            other => other,
        })
    }

    /// Where sides have secrets, each side draws other random numbers. Otherwise a side could draw, undo, and know what
    /// the next side is going to draw.
    fn seed_for_a_move(&self) -> mlua::Result<u64> {
        if !self.script.manifest.has_secrets() {
            return Ok(self.random);
        }
        let side: Option<String> = self.table.raw_get("to_move")?;
        Ok(self.random.wrapping_add(crc32fast::hash(side.unwrap_or_default().as_bytes()).into()))
    }

    /// A hash of each named field of the state.
    fn field_hashes(&self, lua: &Lua) -> mlua::Result<BTreeMap<String, i64>> {
        let hash = native::hash_function(lua)?;
        // The whole state is hashed first, which refuses a state that is too large even if each field is small.
        hash.call::<()>(&self.table)?;
        let mut hashes = BTreeMap::new();
        for name in keys(&Value::Table(self.table.clone())) {
            let field: Value = self.table.raw_get(name.as_str())?;
            hashes.insert(name, hash.call(field)?);
        }
        Ok(hashes)
    }

    fn require_unchanged(&self, lua: &Lua, function: &str, before: &BTreeMap<String, i64>) -> mlua::Result<()> {
        let after = self.field_hashes(lua)?;
        let Some(field) = before.keys().chain(after.keys()).find(|field| before.get(*field) != after.get(*field))
        else {
            return Ok(());
        };
        let culprit = if self.script.function("ban")?.is_some() { "it or ban" } else { "it" };
        let problem = format!(
            "{culprit} changed state.{}, and only apply may change the state; work on cellplay.copy(state)",
            text::excerpt(field)
        );
        Err(mistake(function, problem))
    }

    pub fn guard<T>(&self, call: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        self.script.sandbox.guard(call)
    }

    pub fn token(&self, lua: &Lua, chosen: &Move) -> mlua::Result<Value> {
        moves::to_lua(lua, chosen, self.board)
    }

    /// Reads a move that the script's `function` has returned.
    pub fn move_from(&self, function: &str, value: &Value) -> mlua::Result<Move> {
        let chosen = moves::from_lua(value, self.board).map_err(|problem| mistake(function, problem))?;
        // A word that looks like a path of cells is a mistake, unless a mark or a key could produce that word.
        if let Some(path) = moves::path_meant_by(&chosen, self.board)
            && self.script.function("mark")?.is_none()
            && self.script.function("press")?.is_none()
        {
            let problem = format!("write a move from cell to cell as \"{path}\", not \"{}\"", chosen.word);
            return Err(mistake(function, problem));
        }
        Ok(chosen)
    }

    pub fn moves_from(&self, function: &str, list: &Table) -> mlua::Result<Vec<Move>> {
        let mut meter = Meter::default();
        let mut moves = Vec::new();
        for value in list.sequence_values() {
            let value = value?;
            if !meter.admits(&value) {
                return Err(mistake(function, TOO_LARGE));
            }
            moves.push(self.move_from(function, &value)?);
        }
        Ok(moves)
    }

    /// A shallow copy of the state with only what the side to move sees.
    pub fn visible(&self, lua: &Lua) -> mlua::Result<Value> {
        self.seen_by(lua, self.table.raw_get::<String>("to_move").ok().as_deref())
    }

    /// A shallow copy of the state with only what `side` sees.
    pub fn seen_by(&self, lua: &Lua, side: Option<&str>) -> mlua::Result<Value> {
        let unseen = self.script.manifest.unseen_by(side);
        without(lua, &self.table, |key| is_one_of(key, &unseen))
    }

    /// Calls a script's advice or player function. The function gets a copy of what the player sees, and its own random
    /// numbers.
    pub fn think(
        &self,
        lua: &Lua,
        function: &Function,
        more: impl IntoLuaMulti,
        allowance: Allowance,
    ) -> mlua::Result<Value> {
        let seen: Value = lua.named_registry_value::<Function>("copy")?.call(self.visible(lua)?)?;
        let context = &self.script.sandbox.context;
        context.reseed(allowance.seed);
        context.with_budget(allowance.budget, allowance.steps, || function.call((seen, &self.rules, more)))
    }
}
