//! Hints, solutions, verdicts and scores: the script's own where it has them, and else the general search's.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use mlua::{Function, IntoLuaMulti, Lua, Table, Value};
use serde::Deserialize;
use serde_json::Number;

use super::drawing::Palette;
use super::failure::{mistake, read};
use super::moves::numbered_cell;
use super::sandbox::shared_code;
use super::tables::{is_one_of, keys, without};
use super::{Move, Position, Script, Values};
use crate::engines::budget::Budget;
use crate::error::Result;
use crate::game::{Address, Style};
use crate::text;

/// What the general search may spend on a hint when there is no clock.
const STEPS_FOR_ADVICE: u64 = 40_000;

pub struct Advice {
    /// `None` when no move helps.
    pub chosen: Option<Move>,
    pub why: String,
    pub exact: bool,
    /// By cell within the board.
    pub values: BTreeMap<Address, Number>,
    /// Drawn over the board.
    pub cells: Vec<(Address, Rc<Style>)>,
}

pub struct Solution {
    pub line: Vec<Move>,
    pub value: Option<Number>,
    pub exact: bool,
    pub why: String,
    pub nodes: Option<u64>,
}

/// What a review says of one move.
#[derive(Default)]
pub struct Verdict {
    pub mistake: bool,
    pub better: Option<Move>,
    /// Charted as the course of the game.
    pub value: Option<Number>,
    pub exact: bool,
    pub why: String,
}

/// How well a finished game or level went.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    pub value: Option<f64>,
    /// A higher value is the better one.
    pub most: bool,
    /// The key of the text that names what is counted.
    pub unit: String,
    /// Rules to file the result under, in place of the game's.
    pub rules: Values,
}

/// The fields that these answers have in common. The others hold moves or styles, and are read one by one.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Remarks {
    why: String,
    exact: bool,
    value: Option<Number>,
    mistake: bool,
    nodes: Option<u64>,
}

impl Script {
    pub(super) fn general_search(&self, lua: &Lua, name: &str) -> mlua::Result<Function> {
        if self.search.get().is_none() {
            let alphabeta: Value =
                shared_code(lua, "alphabeta", include_str!("../../scripts/lib/alphabeta.lua")).eval()?;
            let sampling: Value =
                shared_code(lua, "sampling", include_str!("../../scripts/lib/sampling.lua")).eval()?;
            let context = self.sandbox.context.clone();
            let draws = lua.create_function(move |_, ()| Ok(context.draws()))?;
            let search = shared_code(lua, "search", include_str!("../../scripts/lib/search.lua"));
            let _ = self.search.set(search.call((&self.game, alphabeta, sampling, draws))?);
        }
        self.search.get().map_or(Err(mistake(name, "there is no search")), |search| search.get(name))
    }
}

impl Position {
    /// Calls a function of the computer's. It gets a copy of what the player sees, and chance of its own.
    pub(super) fn think(
        &self,
        lua: &Lua,
        function: &Function,
        more: impl IntoLuaMulti,
        (budget, steps, seed): (&Budget, u64, u64),
    ) -> mlua::Result<Value> {
        let hidden: Vec<&str> = self.script.manifest.hidden.iter().map(String::as_str).collect();
        let visible = without(lua, &self.state, |key| is_one_of(key, &hidden))?;
        let seen: Value = lua.named_registry_value::<Function>("copy")?.call(visible)?;
        let context = &self.script.sandbox.context;
        context.reseed(seed);
        context.with_budget(budget, steps, || function.call((seen, &self.rules, more)))
    }

    /// A script's function returns nothing where the rules are beyond it.
    fn consult(&self, name: &str, about: Option<&Move>, budget: &Budget, own_first: bool) -> Result<(Table, Remarks)> {
        self.guard(|lua| {
            let about = about.map(|chosen| chosen.to_lua(lua, self.board)).transpose()?;
            let think = |function| self.think(lua, &function, about.clone(), (budget, STEPS_FOR_ADVICE, 0));
            let own = self.script.function(name)?.filter(|_| own_first).map(think).transpose()?;
            let answer =
                own.filter(|it| !it.is_nil()).map_or_else(|| think(self.script.general_search(lua, name)?), Ok)?;
            let Value::Table(answer) = answer else { return Err(mistake(name, "it must return a table, or nil")) };
            let known = ["move", "values", "cells", "line", "better", "why", "exact", "value", "mistake", "nodes"];
            if let Some(key) = keys(&Value::Table(answer.clone())).iter().find(|key| !known.contains(&key.as_str())) {
                return Err(mistake(name, text::unknown("key", key, known)));
            }
            let remarks = read(name, without(lua, &answer, |key| is_one_of(key, &known[..5]))?)?;
            Ok((answer, remarks))
        })
    }

    fn move_in(&self, function: &str, answer: &Table, key: &str) -> Result<Option<Move>> {
        self.guard(|_| answer.raw_get::<Option<Value>>(key)?.map(|value| self.move_from(function, &value)).transpose())
    }

    pub fn advise(&self, budget: &Budget) -> Result<Advice> {
        let own = self.read_advice(self.consult("advise", None, budget, true)?)?;
        match &own.chosen {
            Some(chosen) if self.why_illegal(chosen)?.is_some() => {
                self.read_advice(self.consult("advise", None, budget, false)?)
            }
            _ => Ok(own),
        }
    }

    fn read_advice(&self, (answer, Remarks { why, exact, .. }): (Table, Remarks)) -> Result<Advice> {
        let chosen = self.move_in("advise", &answer, "move")?;
        let mut palette = Palette::new(self.script.theme()?, "advise");
        let mut advice = Advice { chosen, why, exact, values: BTreeMap::new(), cells: Vec::new() };
        self.guard(|lua| {
            let cell = |number| numbered_cell(number, self.board).map_err(|problem| mistake("advise", problem));
            for table in answer.raw_get::<Option<Table>>("values")?.iter() {
                table.for_each(|number, value| {
                    advice.values.insert(cell(number)?, read("advise.values", value)?);
                    Ok(())
                })?;
            }
            for table in answer.raw_get::<Option<Table>>("cells")?.iter() {
                table.for_each(|number, value| {
                    advice.cells.push((cell(number)?, palette.style(lua, value)?));
                    Ok(())
                })?;
            }
            Ok(())
        })?;
        Ok(advice)
    }

    pub fn solve(&self, budget: &Budget) -> Result<Solution> {
        let (answer, Remarks { why, exact, value, nodes, .. }) = self.consult("solve", None, budget, true)?;
        let line = self
            .guard(|_| answer.raw_get::<Option<Table>>("line")?.map(|it| self.moves_from("solve", &it)).transpose());
        Ok(Solution { line: line?.unwrap_or_default(), value, exact, why, nodes })
    }

    /// Judges a move before it is played. A verdict compares two searches, so each of them gets all of `think`.
    pub fn judge(&self, played: &Move, budget: &Budget, think: Option<Duration>) -> Result<Verdict> {
        let consult = || self.consult("judge", Some(played), &budget.thinking(think), true);
        let (answer, Remarks { why, exact, value, mistake, .. }) =
            self.script.sandbox.context.giving_each_solver(think, consult)?;
        Ok(Verdict { mistake, better: self.move_in("judge", &answer, "better")?, value, exact, why })
    }

    /// `None` if the script has no measure of its own.
    pub fn score(&self, side: Option<&str>) -> Result<Option<Score>> {
        self.guard(|lua| read("result", self.ask(lua, "result", side)?.unwrap_or(Value::Nil)))
    }
}
