//! Asks a script for its hints, solutions, verdicts and moves. Each answer is `None` where the script has no answer.

use std::time::Duration;

use mlua::{Table, Value};
use serde::Deserialize;
use serde_json::Number;

use super::players;
use crate::engines::budget::Budget;
use crate::error::Result;
use crate::game::{Advice, Move, Player, STEPS_FOR_ADVICE, Solution, Style, Verdict};
use crate::lua::drawing::Palette;
use crate::lua::moves::numbered_cell;
use crate::lua::runtime::failure::{mistake, read};
use crate::lua::runtime::tables::{is_one_of, keys, without};
use crate::lua::state::{Allowance, State};
use crate::text;

/// The keys of an answer that hold moves or cells. Each of these keys is read separately.
const BOARD_KEYS: [&str; 5] = ["move", "values", "cells", "line", "better"];
/// The keys of `Remarks`.
const REMARK_KEYS: [&str; 5] = ["why", "exact", "value", "mistake", "nodes"];
/// The most lines in an answer's reason. A longer reason is cut off.
const MOST_LINES: usize = 100;

/// The plain values in an answer.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Remarks {
    why: String,
    exact: bool,
    value: Option<Number>,
    mistake: bool,
    nodes: Option<u64>,
}

/// Calls the script's function `name`. The move `about`, if given, is passed as an argument.
fn ask(state: &State, name: &str, about: Option<&Move>, budget: &Budget) -> Result<Option<(Table, Remarks)>> {
    state.guard(|lua| {
        let Some(function) = state.script.function(name)? else { return Ok(None) };
        let about = about.map(|chosen| state.token(lua, chosen)).transpose()?;
        let allowance = Allowance { budget, steps: STEPS_FOR_ADVICE, seed: 0 };
        let answer = match state.think(lua, &function, about, allowance)? {
            Value::Nil => return Ok(None),
            Value::Table(answer) => answer,
            _ => return Err(mistake(name, "it must return a table, or nil")),
        };
        let known = [BOARD_KEYS, REMARK_KEYS].concat();
        if let Some(key) = keys(&Value::Table(answer.clone())).iter().find(|key| !known.contains(&key.as_str())) {
            return Err(mistake(name, text::unknown("key", key, known)));
        }
        let mut remarks: Remarks = read(name, without(lua, &answer, |key| is_one_of(key, &BOARD_KEYS))?)?;
        remarks.why = text::clipped(&remarks.why, MOST_LINES);
        Ok(Some((answer, remarks)))
    })
}

fn move_in(state: &State, function: &str, answer: &Table, key: &str) -> Result<Option<Move>> {
    state.guard(|_| match answer.raw_get(key)? {
        Value::Nil => Ok(None),
        value => state.move_from(function, &value).map(Some),
    })
}

pub fn advise(state: &State, budget: &Budget) -> Result<Option<Advice>> {
    let Some((answer, Remarks { why, exact, .. })) = ask(state, "advise", None, budget)? else { return Ok(None) };
    let chosen = move_in(state, "advise", &answer, "move")?;
    let mut palette = Palette::new(state.script.theme()?, "advise");
    let mut advice = Advice { chosen, why, exact, ..Advice::default() };
    state.guard(|lua| {
        let cell = |number| numbered_cell(number, state.board).map_err(|problem| mistake("advise", problem));
        if let Some(values) = answer.raw_get::<Option<Table>>("values")? {
            for entry in values.pairs() {
                let (number, value) = entry?;
                advice.values.insert(cell(number)?, read("advise.values", value)?);
            }
        }
        if let Some(cells) = answer.raw_get::<Option<Table>>("cells")? {
            for entry in cells.pairs() {
                let (number, value) = entry?;
                advice.cells.push((cell(number)?, Style::clone(&*palette.style(lua, value)?)));
            }
        }
        Ok(())
    })?;
    Ok(Some(advice))
}

pub fn solve(state: &State, budget: &Budget) -> Result<Option<Solution>> {
    let Some((answer, remarks)) = ask(state, "solve", None, budget)? else { return Ok(None) };
    let Remarks { why, exact, value, nodes, .. } = remarks;
    let mut line = state.guard(|_| match answer.raw_get::<Option<Table>>("line")? {
        Some(line) => state.moves_from("solve", &line),
        None => Ok(Vec::new()),
    })?;
    // A line is replayed before it is shown, and whether its later moves are legal would give secrets away.
    if state.script.manifest.has_secrets() {
        line.truncate(1);
    }
    Ok(Some(Solution { line, value, exact, why, nodes }))
}

/// Asks the script to judge a move. A verdict may compare two searches, so each call of a solver gets all of `think`.
pub fn judge(state: &State, played: &Move, budget: &Budget, think: Option<Duration>) -> Result<Option<Verdict>> {
    let context = &state.script.sandbox.context;
    let answer =
        context.with_time_for_each_solver(think, || ask(state, "judge", Some(played), &budget.thinking(think)));
    let Some((answer, Remarks { why, exact, value, mistake, .. })) = answer? else { return Ok(None) };
    Ok(Some(Verdict { mistake, better: move_in(state, "judge", &answer, "better")?, value, exact, why }))
}

pub fn plan(state: &State, player: &Player, budget: &Budget, seed: u64) -> Result<Option<Vec<Move>>> {
    let Some(function) = players::function(&state.script, player)? else { return Ok(None) };
    let allowance = Allowance { budget, steps: player.steps(), seed };
    state.guard(|lua| match state.think(lua, &function, player.strength, allowance)? {
        Value::Nil => Ok(None),
        Value::Table(list) => state.moves_from("players", &list).map(Some),
        single => Ok(Some(vec![state.move_from("players", &single)?])),
    })
}
