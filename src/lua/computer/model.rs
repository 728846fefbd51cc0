//! Implements `Model` for a script, through `scripts/lib/model.lua`.

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, ObjectLike, Table};

use super::fields;
use crate::error::Result;
use crate::game::{Counters, Field, Model, Move, MoveId, Slot, Standing};
use crate::lua::runtime::sandbox::library;
use crate::lua::runtime::{data, native};
use crate::lua::state::State;

/// A script's rules for one search. The states are kept in Lua.
pub struct LuaModel<'a> {
    state: &'a State,
    table: Table,
    /// The states, by slot.
    slots: Table,
    /// Each move's number, by the move.
    ids: Table,
    moves_by_id: Table,
    // These functions of `table` are called at every step, so they are looked up once.
    moves: Function,
    play: Function,
    evaluate: Option<Function>,
    key: Function,
    /// Tells whether the rules have changed anything outside the state. The built-in rules never do.
    has_side_effects: Option<Function>,
    instructions_at_start: u64,
    is_certain: bool,
    has_pruned: bool,
    uses_all_moves: bool,
    ignores_counters: bool,
}

impl<'a> LuaModel<'a> {
    /// Makes a model that gets only what the player sees, and takes its random numbers from `seed`.
    pub fn new(state: &'a State, seed: u64) -> Result<Self> {
        let script = &state.script;
        state.guard(|lua| {
            let new_model: Function = library(lua, "model", include_str!("../../../scripts/lib/model.lua"))?;
            let copy = native::copy_function(lua)?;
            let hash = native::hash_function(lua)?;
            let table: Table = new_model.call((&script.layers.table, state.visible(lua)?, &state.rules, copy, hash))?;
            let has_side_effects =
                if script.layers.has_own_rules { Some(watch_side_effects(lua, state)?) } else { None };
            script.sandbox.context.reseed(seed);
            Ok(Self {
                state,
                slots: table.get("slots")?,
                ids: table.get("ids")?,
                moves_by_id: table.get("moves_by_id")?,
                moves: table.get("moves")?,
                play: table.get("play")?,
                evaluate: table.get("evaluate")?,
                key: table.get("key")?,
                table,
                has_side_effects,
                instructions_at_start: script.sandbox.start_counting_instructions()?,
                is_certain: !script.manifest.has_hidden_state(),
                has_pruned: false,
                uses_all_moves: false,
                ignores_counters: false,
            })
        })
    }

    /// Calls a function of the model. Each call has its own time limit, so a long search is not mistaken for a script
    /// that hangs.
    fn call<R: FromLuaMulti>(&self, function: &Function, arguments: impl IntoLuaMulti) -> Result<R> {
        self.state.guard(|_| function.call(arguments))
    }

    fn require_sample(&self) -> Result<()> {
        let script = &self.state.script;
        if !script.manifest.has_hidden_state() || self.state.guard(|_| script.function("sample"))?.is_some() {
            return Ok(());
        }
        let fields = script.manifest.hidden.iter().map(|field| format!("state.{field}"));
        let problem = format!(
            "the computer cannot see {}, so this script needs a sample function that fills in a guess",
            crate::text::listed(fields)
        );
        Err(script.source.mistake("hidden", &problem))
    }
}

fn watch_side_effects(lua: &Lua, state: &State) -> mlua::Result<Function> {
    let watch: Function = library(lua, "side_effects", include_str!("../../../scripts/lib/side_effects.lua"))?;
    let next: Function = lua.named_registry_value("next")?;
    watch.call((&state.script.layers.table, &state.rules, next, native::upvalues_function(lua)?))
}

impl Model for LuaModel<'_> {
    fn start(&mut self, slot: Slot, must_guess: bool) -> Result<usize> {
        if must_guess {
            self.require_sample()?;
        }
        self.state.guard(|_| self.table.call_function("start", slot))
    }

    fn deal(&mut self, slot: Slot) -> Result<usize> {
        self.state.guard(|_| self.table.call_function("deal", slot))
    }

    fn moves(&mut self, slot: Slot) -> Result<Vec<MoveId>> {
        // In a real game `moves` always gets the same random numbers, so it must get them here too.
        let context = &self.state.script.sandbox.context;
        self.state.guard(|lua| {
            let (moves, is_pruned): (Table, bool) =
                context.with_fixed_chance(|| self.moves.call((slot, self.uses_all_moves)))?;
            self.has_pruned |= is_pruned;
            native::number_moves(lua, &moves, &self.ids, &self.moves_by_id)
        })
    }

    fn play(&mut self, from: Slot, chosen: MoveId, to: Slot) -> Result<Standing> {
        let context = &self.state.script.sandbox.context;
        let draws = context.draws();
        let (kind, side): (usize, _) = self.call(&self.play, (from, chosen, to))?;
        self.is_certain &= context.draws() == draws;
        Ok([Standing::ToMove(side), Standing::Won(side), Standing::Lost, Standing::Draw][kind])
    }

    fn evaluate(&mut self, slot: Slot, side: usize) -> Result<Option<f64>> {
        self.evaluate.as_ref().map(|evaluate| self.call(evaluate, (slot, side))).transpose()
    }

    fn key(&mut self, slot: Slot) -> Result<u64> {
        self.call(&self.key, (slot, self.ignores_counters)).map(i64::cast_unsigned)
    }

    fn fields(&mut self, slots: &[Slot]) -> Result<Vec<Field>> {
        let state_in = |&slot: &Slot| self.state.guard(|_| data::to_json("state", &self.slots.raw_get(slot)?));
        let states: Vec<_> = slots.iter().map(state_in).collect::<Result<_>>()?;
        Ok(fields::find(&states))
    }

    fn read(&mut self, slot: Slot, fields: &[Field], hashes: &mut Vec<u64>) -> Result<()> {
        self.state.guard(|lua| native::read_cells(lua, &self.slots, slot, fields, hashes))
    }

    fn move_of(&self, id: MoveId) -> Result<Move> {
        self.state.guard(|_| self.state.move_from("moves", &self.moves_by_id.raw_get(id)?))
    }

    fn id_of(&mut self, chosen: &Move) -> Result<MoveId> {
        self.state.guard(|lua| {
            let list = lua.create_sequence_from([self.state.token(lua, chosen)?])?;
            Ok(native::number_moves(lua, &list, &self.ids, &self.moves_by_id)?[0])
        })
    }

    fn has_evaluation(&self) -> bool {
        self.evaluate.is_some()
    }

    fn is_certain(&self) -> bool {
        self.is_certain
    }

    fn draws(&self) -> u64 {
        self.state.script.sandbox.context.draws()
    }

    fn has_pruned(&self) -> bool {
        self.has_pruned
    }

    fn use_all_moves(&mut self, all: bool) {
        self.uses_all_moves = all;
        self.has_pruned = false;
    }

    fn counters(&self) -> Counters {
        let script = &self.state.script;
        if script.manifest.counters.is_empty() { Counters::None } else { script.layers.counters }
    }

    fn ignore_counters(&mut self, ignore: bool) {
        self.ignores_counters = ignore;
    }

    fn shift_counters(&mut self, slot: Slot, amount: i64) -> Result<()> {
        self.state.guard(|_| self.table.call_function("shift_counters", (slot, amount)))
    }

    fn has_side_effects(&self) -> Result<bool> {
        self.has_side_effects.as_ref().map_or(Ok(false), |has_side_effects| self.call(has_side_effects, ()))
    }

    fn instructions(&self) -> u64 {
        self.state.script.sandbox.instructions() - self.instructions_at_start
    }
}
