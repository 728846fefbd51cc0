//! Decides how far a user's script can trust a solver's answer.
//!
//! A solver proves things only about the rules that it was written for. Under other rules its answer is only a
//! proposal, and is used only if the script and the solver's game agree in some trial games.
//!
//! To learn which solver a function uses, the function is first called with the engines' solvers locked. If it calls a
//! solver, the script is tested against that engine's built-in game. If the script passes, the function is called
//! again.

use crate::error::Result;
use crate::game::{Move, Pair, Position, ScriptAnswer, Snapshot, Values};
use crate::lua::runtime::context::{SolverCall, SolverMode, has_engine};
use crate::lua::runtime::data;
use crate::lua::state::State;

/// The fields of a state that the engines read.
const ENGINE_FIELDS: [&str; 6] = ["rows", "cols", "cells", "to_move", "mines", "score"];

/// A position of a script, both as the rest of the program sees it and as Lua has it.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub position: &'a dyn Position,
    pub state: &'a State,
}

impl Asker<'_> {
    /// Calls `ask`, which asks the script for advice. `moves_of` gives the moves in an answer.
    /// `None` if the script has no answer, or its answer comes from a solver that does not fit it.
    pub fn advice<T>(
        self,
        ask: impl Fn() -> Result<Option<T>>,
        moves_of: impl Fn(&T) -> Vec<Move>,
    ) -> Result<Option<ScriptAnswer<T>>> {
        if self.has_solvers_rules() {
            return Ok(ask()?.map(ScriptAnswer::Own));
        }
        let context = &self.state.script.sandbox.context;
        let (first_answer, used) = context.with_solvers(SolverMode::Locked, &ask);
        let (base, base_source) = &self.state.script.layers.sources[0];
        let call = match used.engine {
            Some(call) => call,
            None if !used.is_borrowed => return Ok(first_answer?.map(ScriptAnswer::Own)),
            // There is no built-in game to test against, or the answer did not need the engine.
            None if base_source.is_users || has_engine(base) => return Ok(first_answer?.map(ScriptAnswer::Proposal)),
            None => SolverCall { game: base.clone(), state: None, rules: None },
        };
        let Some(reference) = self.agreeing_reference(&call) else { return Ok(None) };
        let answer =
            if has_engine(&call.game) { context.with_solvers(SolverMode::Proposing, &ask).0 } else { first_answer };
        let Some(answer) = answer? else { return Ok(None) };
        // With hidden state the answer's moves are not tried out, since their results would leak into the advice.
        let holds = self.state.script.manifest.has_hidden_state()
            || self.pair_with(&*reference).agree_on(&moves_of(&answer)).unwrap_or(false);
        Ok(holds.then_some(ScriptAnswer::Proposal(answer)))
    }

    /// Draws a view, which may call a solver too. If the solver does not fit the script, the view is drawn as if the
    /// solver had no answer.
    pub fn view<T>(self, draw: impl Fn() -> Result<T>) -> Result<T> {
        if self.has_solvers_rules() {
            return draw();
        }
        let context = &self.state.script.sandbox.context;
        let (picture, used) = context.with_solvers(SolverMode::Locked, &draw);
        match used.engine {
            Some(call) if picture.is_err() || self.agreeing_reference(&call).is_some() => {
                context.with_solvers(SolverMode::Proposing, &draw).0
            }
            _ => picture,
        }
    }

    /// Whether the game is played by the very rules that its solver was written for.
    fn has_solvers_rules(self) -> bool {
        let layers = &self.state.script.layers;
        !layers.has_user_functions || (!layers.has_own_rules && has_engine(&layers.sources[0].0))
    }

    fn pair_with<'a>(&'a self, reference: &'a dyn Position) -> Pair<'a> {
        let fields = has_engine(reference.game().name()).then_some(&ENGINE_FIELDS[..]);
        Pair { script: self.position, reference, fields }
    }

    /// The solver's built-in game at the script's position, if the two agree in play. An error in either counts as a
    /// difference.
    fn agreeing_reference(self, call: &SolverCall) -> Option<Box<dyn Position>> {
        let game = self.state.script.built_in(&call.game).ok()?;
        let rules = match &call.rules {
            Some(rules) => rules.clone(),
            None => self.state.guard(|_| data::to_json("rules", &self.state.rules)).ok()?,
        };
        let rules = serde_json::from_value(rules).unwrap_or_default();
        // With secrets the trial starts from a guess, since its outcome decides which advice the side to move gets.
        let guess = if self.state.script.manifest.has_secrets() { Some(self.position.guess(0).ok()??) } else { None };
        let tried = guess.as_deref().unwrap_or(self.position);
        let mut snapshot = Snapshot { rules, ..tried.snapshot().ok()? };
        // The script may keep its board in a form of its own, and convert it for the solver.
        if let Some(converted) = &call.state
            && !snapshot.state["cells"].is_string()
        {
            snapshot.state = converted.clone();
        }
        // The script may have renamed or dropped a counter that the built-in game adds to.
        for counter in &game.manifest().counters {
            snapshot.state.as_object_mut()?.entry(counter).or_insert(0.into());
        }
        let reference = game.restore(&Values::new(), &snapshot).ok()?;
        Pair { script: tried, ..self.pair_with(&*reference) }.agree_in_play().ok()?.then_some(reference)
    }
}
