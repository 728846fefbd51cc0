//! A game's state inside Lua, and the script's functions on it.

use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, MultiValue, Table, Value};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::failure::{mistake, read};
use super::moves::cell_number;
use super::tables::{board_size, keys};
use super::{MAIN_ACTION, Move, Script, Values, data};
use crate::error::{Code, Result};
use crate::game::{Address, Area};
use crate::text;

/// A position as it is saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub rules: Values,
    pub state: Json,
    /// The seed of the next chance event.
    pub random: u64,
}

impl Snapshot {
    pub fn checksum(&self) -> u32 {
        let mut sum = crc32fast::Hasher::new();
        data::add_to_checksum(&self.state, &mut sum);
        sum.update(&self.random.to_le_bytes());
        sum.finalize()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Playing,
    Won,
    Lost,
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: Status,
    pub winner: Option<String>,
}

/// What a move may begin. `restart` returns to the last of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// The hidden part of the game was dealt. There is no undoing that.
    Deal,
    /// A level was cleared, and the next one stands ready.
    Level,
}

pub struct Position {
    pub script: Rc<Script>,
    /// Where the board stands in the default look.
    pub board: Area,
    pub(super) state: Table,
    pub(super) rules: Table,
    kept_rules: Rc<Values>,
    random: u64,
}

impl Position {
    pub fn deal(script: &Rc<Script>, options: &Values, seed: u64) -> Result<Self> {
        let rules = script.manifest.rules_for(options);
        let mut position = Self::blank(script, options, rules)?;
        script.sandbox.context.reseed(seed);
        let state = script.sandbox.guard(|_| script.game.raw_get::<mlua::Function>("start")?.call(&position.rules))?;
        position.random = script.sandbox.context.next_seed();
        position.set_state(state, "start")?;
        // A misspelt name would leave the field in the computer's sight.
        let fields = keys(&Value::Table(position.state.clone()));
        script.source.check_keys(
            "hidden",
            script.manifest.hidden.iter(),
            fields.iter().map(String::as_str).collect(),
        )?;
        Ok(position)
    }

    /// A rule that the script has gained since the snapshot takes the script's value.
    pub fn restore(script: &Rc<Script>, options: &Values, snapshot: &Snapshot) -> Result<Self> {
        let mut position = Self::blank(script, options, snapshot.rules.clone())?;
        position.load(snapshot)?;
        Ok(position)
    }

    fn blank(script: &Rc<Script>, options: &Values, kept: Values) -> Result<Self> {
        let mut all = script.manifest.resolve(options);
        all.extend(kept.clone().into_iter().filter(|(name, _)| !script.manifest.is_any_time(name)));
        let (state, rules) = script.sandbox.guard(|lua| {
            let rules = data::to_lua(lua, &all.into_iter().collect())?;
            let strict: mlua::Function = lua.named_registry_value("strict")?;
            Ok((lua.create_table()?, strict.call((rules, "rule"))?))
        })?;
        Ok(Self { script: script.clone(), board: Area::default(), state, rules, kept_rules: kept.into(), random: 0 })
    }

    fn load(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.random = snapshot.random;
        self.set_state(self.script.sandbox.guard(|lua| data::to_lua(lua, &snapshot.state))?, "start")
    }

    fn set_state(&mut self, state: Value, made_by: &str) -> Result<()> {
        let wrong = |problem: &str| self.script.source.mistake(made_by, problem);
        let Value::Table(state) = state else { return Err(wrong("it must return the state, which is a table")) };
        let (rows, cols) = board_size(&state).map_err(|problem| wrong(&problem))?;
        self.board = Area::sized(self.script.manifest.board.origin, rows, cols);
        self.state = state;
        Ok(())
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        let state = self.script.sandbox.guard(|_| data::to_json("state", &self.state))?;
        Ok(Snapshot { rules: (*self.kept_rules).clone(), state, random: self.random })
    }

    /// Takes a snapshot and goes on from it, so that a game runs the same whether or not it is saved between turns.
    pub fn settle(&mut self) -> Result<Snapshot> {
        let snapshot = self.snapshot()?;
        self.load(&snapshot)?;
        Ok(snapshot)
    }

    pub fn duplicate(&self) -> Result<Self> {
        let (script, kept_rules) = (self.script.clone(), self.kept_rules.clone());
        let mut copy = Self { script, state: self.state.clone(), rules: self.rules.clone(), kept_rules, ..*self };
        copy.load(&self.snapshot()?)?;
        Ok(copy)
    }

    /// Calls `function(state, rules, ...)` if the script has it. Chance drawn there does not carry on.
    pub(super) fn ask<R: FromLuaMulti>(
        &self,
        lua: &Lua,
        name: &str,
        more: impl IntoLuaMulti,
    ) -> mlua::Result<Option<R>> {
        let Some(function) = self.script.function(name)? else { return Ok(None) };
        self.script.sandbox.context.reseed(if name == "apply" { self.random } else { 0 });
        let answer: MultiValue = function.call((&self.state, &self.rules, more))?;
        R::from_lua_multi(answer, lua).map(Some).map_err(|cause| match cause {
            mlua::Error::FromLuaConversionError { from, .. } => {
                mistake(name, format!("it cannot return a {from} value"))
            }
            other => other,
        })
    }

    pub(super) fn guard<T>(&self, call: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        self.script.sandbox.guard(call)
    }

    pub(super) fn move_from(&self, function: &str, value: &Value) -> mlua::Result<Move> {
        Move::from_lua(value, self.board).map_err(|problem| mistake(function, problem))
    }

    pub(super) fn moves_from(&self, function: &str, list: &Table) -> mlua::Result<Vec<Move>> {
        list.sequence_values().map(|value| self.move_from(function, &value?)).collect()
    }

    /// Counted from the board's corner, as a move has them.
    pub fn cells(&self) -> impl Iterator<Item = Address> {
        self.board.cells().filter_map(|at| at.minus(self.board.first))
    }

    pub fn has_cell(&self, cell: Address) -> bool {
        self.board.contains(self.board.first.plus(cell))
    }

    pub fn spell(&self, chosen: &Move) -> String {
        chosen.spelled(self.board.first)
    }

    pub fn outcome(&self) -> Result<Outcome> {
        self.guard(|lua| {
            let (status, winner): (Value, Option<String>) = self.ask(lua, "status", ())?.unwrap_or_default();
            if !status.is_string() {
                let problem =
                    format!("it returned {}, not \"playing\", \"won\", \"lost\" or \"draw\"", status.type_name());
                return Err(mistake("status", problem));
            }
            let status = read("status", status)?;
            let Some(sides) = &self.script.manifest.sides else { return Ok(Outcome { status, winner: None }) };
            match (status, winner) {
                (Status::Playing | Status::Draw, _) => Ok(Outcome { status, winner: None }),
                (Status::Won, Some(side)) if sides.contains(&side) => Ok(Outcome { status, winner: Some(side) }),
                _ => Err(mistake(
                    "status",
                    format!("a game of two sides ends as \"draw\", or \"won\", \"{}\"", sides[0]),
                )),
            }
        })
    }

    pub fn is_over(&self) -> Result<bool> {
        Ok(self.outcome()?.status != Status::Playing)
    }

    /// `None` in a game for one.
    pub fn to_move(&self) -> Result<Option<String>> {
        let Some(sides) = &self.script.manifest.sides else { return Ok(None) };
        match self.state.raw_get::<String>("to_move").unwrap_or_else(|_| "nil".into()) {
            side if sides.contains(&side) => Ok(Some(side)),
            other => {
                let problem =
                    format!("it is {}, and must be \"{}\" or \"{}\"", text::excerpt(&other), sides[0], sides[1]);
                Err(self.script.source.mistake("start.to_move", &problem))
            }
        }
    }

    pub fn moves(&self) -> Result<Vec<Move>> {
        self.guard(|lua| self.ask(lua, "moves", ())?.map_or(Ok(Vec::new()), |list| self.moves_from("moves", &list)))
    }

    /// The only move, if that is a pass.
    pub fn forced_pass(&self) -> Result<Option<Move>> {
        if !self.script.is_two_sided() || self.is_over()? {
            return Ok(None);
        }
        self.guard(|lua| match self.ask::<Table>(lua, "moves", ())? {
            Some(list) if list.raw_len() == 1 => Ok(self.moves_from("moves", &list)?.pop().filter(Move::is_pass)),
            _ => Ok(None),
        })
    }

    /// Why a move may not be played, or `None` if it may. The list of moves decides, and `why_not` gives the reason.
    pub fn why_illegal(&self, chosen: &Move) -> Result<Option<String>> {
        let by_reason = self.script.reasons_decide && chosen.cell.is_some();
        if !by_reason && self.moves()?.contains(chosen) {
            return Ok(None);
        }
        let token = |lua: &Lua| chosen.to_lua(lua, self.board);
        let reason = match chosen.cell {
            Some(_) => self.guard(|lua| self.ask::<Option<String>>(lua, "why_not", token(lua)?))?.flatten(),
            None => None,
        };
        Ok(reason.or_else(|| (!by_reason).then(|| self.script.words.plain("not_legal"))))
    }

    pub fn apply(&mut self, chosen: &Move) -> Result<Option<Event>> {
        let event = self.guard(|lua| match self.ask(lua, "apply", chosen.to_lua(lua, self.board)?)? {
            Some(word @ Value::String(_)) => read("apply", word),
            Some(Value::Table(other)) if other != self.state => {
                Err(mistake("apply", "it must change the state that it is given, not return a new one"))
            }
            _ => Ok(None),
        });
        let event = event.map_err(|error| match error.code {
            Code::BadOption => Code::IllegalMove.because(error.message),
            _ => error,
        })?;
        self.random = self.script.sandbox.context.next_seed();
        self.set_state(Value::Table(self.state.clone()), "apply")?;
        Ok(event)
    }

    /// Lets the script fit the state to new rules.
    pub fn adopt_rules(&mut self) -> Result<()> {
        self.guard(|lua| self.ask::<()>(lua, "adopt", ())).map(drop)
    }

    /// The move that an action on a cell stands for: none if it means nothing, or else the reason to refuse it.
    pub fn mark_to_move(&self, cell: Address, action: &str) -> Result<Result<Option<Move>, String>> {
        self.guard(|lua| {
            match self.ask::<(Value, Option<String>)>(lua, "mark", (cell_number(cell, self.board), action))? {
                None if action == MAIN_ACTION => Ok(Ok(Some(Move::on(cell)))),
                None => Ok(Ok(Some(Move { word: text::folded(action), cell: Some(cell) }))),
                Some((Value::Nil | Value::Boolean(false), Some(reason))) => Ok(Err(reason)),
                Some((Value::Nil | Value::Boolean(false), None)) => Ok(Ok(None)),
                Some((token, _)) => Ok(Ok(Some(self.move_from("mark", &token)?))),
            }
        })
    }

    pub fn are_the_same(&self, one: &Move, other: &Move) -> Result<bool> {
        let both = |lua: &Lua| mlua::Result::Ok((one.to_lua(lua, self.board)?, other.to_lua(lua, self.board)?));
        Ok(one == other || self.guard(|lua| self.ask(lua, "same", both(lua)?))? == Some(true))
    }

    /// Whether the moves since `before` have already done this one's work.
    pub fn has_overtaken(&self, chosen: &Move, before: &Self) -> Result<bool> {
        Ok(self.guard(|lua| self.ask(lua, "skip", (chosen.to_lua(lua, self.board)?, &before.state)))? == Some(true))
    }
}
