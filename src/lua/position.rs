//! Implements `Position` for a script.

use std::any::Any;
use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::Duration;

use mlua::{Lua, Table, Value};

use super::computer::model::LuaModel;
use super::computer::solver_agreement::Asker;
use super::computer::{advice, players, training};
use super::moves::cell_number;
use super::runtime::failure::{mistake, read};
use super::state::State;
use super::{drawing, frames};
use crate::engines::budget::Budget;
use crate::error::{Code, Result};
use crate::game::{
    Address, Advice, AnimationFrame, Area, Event, Game, MAIN_ACTION, Model, Move, Outcome, Picture, Player, Position,
    PositionAdvice, PositionInput, PositionRules, Preview, Scene, Score, ScriptAnswer, Snapshot, Solution, Status,
    TrainingPlace, Verdict,
};
use crate::text;

/// The times between ticks that a script may ask for, in milliseconds.
const TICK_INTERVALS: RangeInclusive<f64> = 20.0..=3_600_000.0;

/// A position of a Lua game, which answers questions by calling the script's functions on its state.
#[derive(Clone)]
pub struct LuaPosition {
    pub game: Rc<dyn Game>,
    pub state: State,
}

impl LuaPosition {
    fn has_function(&self, name: &str) -> bool {
        self.state.script.function(name).is_ok_and(|function| function.is_some())
    }

    fn asker(&self) -> Asker<'_> {
        Asker { position: self, state: &self.state }
    }

    /// Whether `moves` lists this move.
    fn is_listed(&self, chosen: &Move) -> Result<bool> {
        self.state.guard(|lua| {
            let Some(list) = self.state.call::<Table>(lua, "moves", ())? else { return Ok(false) };
            // The list is first searched for our own spelling, which nearly every script uses. Parsing thousands of
            // moves is slow.
            let token = self.state.token(lua, chosen)?;
            if list.sequence_values::<Value>().flatten().any(|listed| listed == token) {
                return Ok(true);
            }
            Ok(self.state.moves_from("moves", &list)?.contains(chosen))
        })
    }

    /// Reads a move, a list of moves, nil, or nil and a reason.
    fn meaning(&self, function: &str, answer: (Value, Option<String>)) -> Result<Result<Vec<Move>, String>> {
        self.state.guard(|_| match answer {
            (Value::Nil | Value::Boolean(false), reason) => Ok(reason.map_or(Ok(Vec::new()), Err)),
            (Value::Table(list), _) => self.state.moves_from(function, &list).map(Ok),
            (token, _) => Ok(Ok(vec![self.state.move_from(function, &token)?])),
        })
    }
}

impl Position for LuaPosition {
    fn snapshot(&self) -> Result<Snapshot> {
        self.state.snapshot()
    }

    fn reload(&mut self) -> Result<Snapshot> {
        let snapshot = self.snapshot()?;
        self.state.load(&snapshot)?;
        Ok(snapshot)
    }

    fn duplicate(&self) -> Result<Box<dyn Position>> {
        let mut copy = self.clone();
        copy.reload()?;
        Ok(Box::new(copy))
    }

    fn guess(&self, seed: u64) -> Result<Option<Box<dyn Position>>> {
        let mut copy = self.clone();
        copy.reload()?;
        let state = &copy.state;
        let guessed = state.guard(|lua| {
            let Some(sample) = state.script.function("sample")? else { return Ok(None) };
            let seen = state.visible(lua)?;
            state.script.sandbox.context.reseed(seed);
            Ok(Some(sample.call::<Option<Value>>((&seen, &state.rules))?.unwrap_or(seen)))
        })?;
        let Some(guessed) = guessed else { return Ok(None) };
        copy.state.set_table(guessed, "sample")?;
        copy.state.random = seed;
        Ok(Some(Box::new(copy)))
    }

    fn cleared_level(&self) -> Result<Option<Box<dyn Position>>> {
        let mut copy = self.clone();
        copy.reload()?;
        let shown = copy.state.guard(|lua| copy.state.call::<Value>(lua, "cleared", ()))?;
        let Some(shown) = shown.filter(|shown| !shown.is_nil()) else { return Ok(None) };
        copy.state.set_table(shown, "cleared")?;
        Ok(Some(Box::new(copy)))
    }

    fn frames(&self, chosen: &Move, before: &dyn Position, most: usize) -> Result<Vec<AnimationFrame>> {
        let Some(before) = (before as &dyn Any).downcast_ref::<Self>().filter(|_| self.has_function("frames")) else {
            return Ok(Vec::new());
        };
        let mut after = self.clone();
        after.reload()?;
        frames::of_move(&after.state, chosen, &before.state, most)
    }

    fn adopt_rules(&mut self) -> Result<()> {
        self.state.guard(|lua| self.state.call::<()>(lua, "adopt", ())).map(drop)
    }

    fn view(&self, scene: Scene) -> Result<Picture> {
        self.asker().view(|| drawing::view(&self.state, &scene))
    }
}

impl PositionRules for LuaPosition {
    fn game(&self) -> &dyn Game {
        &*self.game
    }

    fn board(&self) -> Area {
        self.state.board
    }

    fn outcome(&self) -> Result<Outcome> {
        self.state.guard(|lua| {
            let (status, winner): (Value, Option<String>) = self.state.call(lua, "status", ())?.unwrap_or_default();
            if !status.is_string() {
                let problem =
                    format!("it returned {}, not \"playing\", \"won\", \"lost\" or \"draw\"", status.type_name());
                return Err(mistake("status", problem));
            }
            let status = read("status", status)?;
            let sides = &self.game.manifest().sides;
            match (status, winner) {
                _ if sides.is_empty() => Ok(Outcome { status, winner: None }),
                (Status::Playing | Status::Draw, _) => Ok(Outcome { status, winner: None }),
                (Status::Won, Some(side)) if sides.contains(&side) => Ok(Outcome { status, winner: Some(side) }),
                _ => {
                    Err(mistake("status", format!("a game with sides ends as \"draw\", or \"won\", \"{}\"", sides[0])))
                }
            }
        })
    }

    fn to_move(&self) -> Result<Option<String>> {
        let sides = &self.game.manifest().sides;
        match self.state.table.raw_get::<String>("to_move").unwrap_or_else(|_| "nil".into()) {
            _ if sides.is_empty() => Ok(None),
            side if sides.contains(&side) => Ok(Some(side)),
            other => {
                let problem = format!("it is {}, and must be \"{}\"", text::excerpt(&other), sides.join("\" or \""));
                Err(self.game.mistake("start.to_move", &problem))
            }
        }
    }

    fn moves(&self) -> Result<Vec<Move>> {
        self.state.guard(|lua| {
            self.state.call(lua, "moves", ())?.map_or(Ok(Vec::new()), |list| self.state.moves_from("moves", &list))
        })
    }

    fn forced_pass(&self) -> Result<Option<Move>> {
        if !self.game.manifest().has_sides() || self.is_over()? {
            return Ok(None);
        }
        self.state.guard(|lua| match self.state.call::<Table>(lua, "moves", ())? {
            Some(list) if list.raw_len() == 1 => Ok(self.state.moves_from("moves", &list)?.pop().filter(Move::is_pass)),
            _ => Ok(None),
        })
    }

    fn why_illegal(&self, chosen: &Move) -> Result<Option<String>> {
        if !self.lists_all_moves() {
            let answer = self.state.guard(|lua| self.state.call(lua, "accepts", self.state.token(lua, chosen)?))?;
            let (is_legal, reason): (bool, Option<String>) = answer.unwrap_or_default();
            return Ok((!is_legal).then(|| reason.unwrap_or_else(|| self.game.phrases().plain("not_legal"))));
        }
        let by_reason = self.state.script.layers.why_not_is_complete && chosen.cell.is_some();
        if !by_reason && self.is_listed(chosen)? {
            return Ok(None);
        }
        let token = |lua: &Lua| self.state.token(lua, chosen);
        // A game's own `why_not` is only for moves on cells, but a ban gives its reason for any move.
        let reason =
            self.state.guard(|lua| match chosen.cell.is_some() || self.state.script.function("ban")?.is_some() {
                true => Ok(self.state.call::<Option<String>>(lua, "why_not", token(lua)?)?.flatten()),
                false => Ok(None),
            })?;
        Ok(reason.or_else(|| (!by_reason).then(|| self.game.phrases().plain("not_legal"))))
    }

    fn apply(&mut self, chosen: &Move) -> Result<Option<Event>> {
        let event = self.state.guard(|lua| match self.state.call(lua, "apply", self.state.token(lua, chosen)?)? {
            Some(word @ Value::String(_)) => read("apply", word),
            Some(Value::Table(other)) if other != self.state.table => {
                Err(mistake("apply", "it must change the state that it is given, not return a new one"))
            }
            _ => Ok(None),
        });
        let event = event.map_err(|error| match error.code {
            Code::BadOption => Code::IllegalMove.because(error.message),
            _ => error,
        })?;
        self.state.random = self.state.script.sandbox.context.next_seed();
        self.state.set_table(Value::Table(self.state.table.clone()), "apply")?;
        Ok(event)
    }

    fn public_move(&self, chosen: &Move) -> Result<Option<Move>> {
        if !self.game.manifest().has_secrets() {
            return Ok(None);
        }
        self.state.guard(|lua| match self.state.call(lua, "public_move", self.state.token(lua, chosen)?)? {
            None | Some(Value::Nil | Value::Boolean(false)) => Ok(None),
            Some(told) => self.state.move_from("public_move", &told).map(Some),
        })
    }

    fn par(&self) -> Result<Option<f64>> {
        let par: Option<f64> = self.state.guard(|lua| self.state.call(lua, "par", ()))?.flatten();
        Ok(par.filter(|par| par.is_finite()))
    }

    fn tick_interval(&self) -> Result<Option<Duration>> {
        if !self.game.manifest().has_ticks || self.is_over()? {
            return Ok(None);
        }
        let answer: Option<f64> = self.state.guard(|lua| self.state.call(lua, "tick_interval", ()))?.flatten();
        let Some(milliseconds) = answer else { return Ok(None) };
        let problem = if !TICK_INTERVALS.contains(&milliseconds) {
            let (least, most) = TICK_INTERVALS.into_inner();
            format!("it returned {milliseconds}, and must return {least} to {most} milliseconds, or nil")
        } else if self.why_illegal(&Move::tick())?.is_some() {
            "it asks for a tick, but moves does not list \"tick\"".to_owned()
        } else {
            return Ok(Some(Duration::from_micros((milliseconds * 1000.0).round() as u64)));
        };
        Err(self.game.mistake("tick_interval", &problem))
    }

    fn daily_opening(&self) -> Result<Vec<Move>> {
        self.state.guard(|lua| match self.state.call::<Option<Table>>(lua, "daily", ())?.flatten() {
            Some(list) => self.state.moves_from("daily", &list),
            None => Ok(Vec::new()),
        })
    }

    fn lists_all_moves(&self) -> bool {
        !self.has_function("accepts")
    }

    fn score(&self, side: Option<&str>) -> Result<Option<Score>> {
        self.state.guard(|lua| read("result", self.state.call(lua, "result", side)?.unwrap_or(Value::Nil)))
    }
}

impl PositionInput for LuaPosition {
    fn mark_to_moves(&self, cell: Address, action: &str, typed: Option<&str>) -> Result<Result<Vec<Move>, String>> {
        let number = cell_number(cell, self.state.board);
        let answer = self.state.guard(|lua| self.state.call(lua, "mark", (number, action, typed)))?;
        let word = typed.map_or_else(|| text::folded(if action == MAIN_ACTION { "" } else { action }), String::from);
        let is_no_word = typed.is_some() && !Move::is_word(&word);
        let meant = answer.map_or(Ok(Ok(vec![Move::along(&word, vec![cell])])), |answer| self.meaning("mark", answer));
        // Typed text that is not a valid word makes no move, and is not reported as a mistake of the script.
        let is_odd = is_no_word && (meant.is_err() || !self.has_function("mark"));
        if is_odd { Ok(Err(self.game.phrases().plain("not_legal"))) } else { meant }
    }

    fn key_to_moves(&self, key: &str) -> Result<Result<Vec<Move>, String>> {
        let answer = self.state.guard(|lua| self.state.call(lua, "press", key))?;
        answer.map_or(Ok(Ok(vec![Move::along(key, Vec::new())])), |answer| self.meaning("press", answer))
    }

    fn word_to_moves(&self, word: &str) -> Result<Result<Vec<Move>, String>> {
        let answer = self.state.guard(|lua| self.state.call(lua, "parse_move", word))?;
        answer.map_or(Ok(Ok(Vec::new())), |answer| self.meaning("parse_move", answer))
    }

    fn preview(&self, chosen: &Move) -> Result<Option<Preview>> {
        let is_on_board = chosen.cell.is_some_and(|cell| self.has_cell(cell));
        if !self.has_function("preview") || !is_on_board || self.why_illegal(chosen)?.is_some() {
            return Ok(None);
        }
        self.state.guard(|lua| {
            let answer = self.state.call(lua, "preview", self.state.token(lua, chosen)?)?;
            let (Some(cells), text): (Option<Table>, Option<String>) = answer.unwrap_or_default() else {
                return Ok(None);
            };
            let cells = self.state.moves_from("preview", &cells)?.into_iter().filter_map(|it| it.cell);
            Ok(Some(Preview { cells: cells.chain(chosen.cell).collect(), text: text.unwrap_or_default() }))
        })
    }

    fn is_same_move(&self, one: &Move, other: &Move) -> Result<bool> {
        let both = |lua: &Lua| mlua::Result::Ok((self.state.token(lua, one)?, self.state.token(lua, other)?));
        Ok(one == other || self.state.guard(|lua| self.state.call(lua, "same", both(lua)?))? == Some(true))
    }

    fn is_redundant(&self, chosen: &Move, before: &dyn Position) -> Result<bool> {
        let (state, Some(before)) = (&self.state, (before as &dyn Any).downcast_ref::<Self>()) else {
            return Ok(false);
        };
        Ok(state.guard(|lua| state.call(lua, "skip", (state.token(lua, chosen)?, &before.state.table)))? == Some(true))
    }
}

impl PositionAdvice for LuaPosition {
    fn has_own_advice(&self) -> bool {
        self.has_function("advise") || self.has_function("solve")
    }

    fn own_advice(&self, budget: &Budget) -> Result<Option<ScriptAnswer<Advice>>> {
        self.asker().advice(|| advice::advise(&self.state, budget), |advice| Vec::from_iter(advice.chosen.clone()))
    }

    fn own_solution(&self, budget: &Budget) -> Result<Option<ScriptAnswer<Solution>>> {
        self.asker().advice(|| advice::solve(&self.state, budget), |solution| solution.line.clone())
    }

    fn own_verdict(
        &self,
        played: &Move,
        budget: &Budget,
        think: Option<Duration>,
    ) -> Result<Option<ScriptAnswer<Verdict>>> {
        self.asker().advice(|| advice::judge(&self.state, played, budget, think), |_| vec![played.clone()])
    }

    fn own_plan(&self, player: &Player, budget: &Budget, seed: u64) -> Result<Option<ScriptAnswer<Vec<Move>>>> {
        let ask = || advice::plan(&self.state, player, budget, seed);
        if players::is_best(player) {
            return self.asker().advice(ask, Vec::clone);
        }
        // Any other player was asked for by its name, so its moves are wanted whether or not they are good.
        Ok(ask()?.map(ScriptAnswer::Own))
    }

    fn model(&self, seed: u64) -> Result<Box<dyn Model + '_>> {
        Ok(Box::new(LuaModel::new(&self.state, seed)?))
    }

    fn training(&self, place: TrainingPlace) -> Result<Option<Cow<'static, [u8]>>> {
        training::read(&self.state, place)
    }

    fn keep_training(&self, file: &[u8]) -> Result<()> {
        training::keep(&self.state, file)
    }
}
