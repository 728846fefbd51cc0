//! The computer's players: a script's own, the user's, and those that every game has.

use std::collections::BTreeSet;

use mlua::{Function, Table, Value};

use super::library::ScriptKind;
use super::{Move, Position, Script};
use crate::engines::budget::Budget;
use crate::engines::side::FULL_STRENGTH;
use crate::error::{Code, Result};
use crate::text;

const BEST: &str = "best";
/// What the general search may spend on a move when it has neither a strength nor a clock.
const STEPS_FOR_A_MOVE: u64 = 8_000;

pub struct Player {
    pub name: String,
    own: Option<Function>,
    /// The function of the general search that plays when `own` is missing or has no answer.
    general: &'static str,
    strength: Option<u8>,
}

impl Script {
    /// The players that the script defines, with `best` first.
    pub fn own_players(&self) -> Vec<String> {
        let table = self.game.raw_get::<Table>("players").ok();
        let names: BTreeSet<String> =
            table.iter().flat_map(|table| table.pairs::<String, Value>().flatten()).map(|pair| pair.0).collect();
        [BEST.to_owned()].into_iter().chain(names.into_iter().filter(|name| name != BEST)).collect()
    }

    pub fn player_names(&self) -> Vec<String> {
        let mut names = self.own_players();
        let strengths =
            (1..=FULL_STRENGTH).filter(|_| self.is_two_sided()).map(|strength| format!("strength-{strength}"));
        for name in
            ["search".into(), "random".into()].into_iter().chain(strengths).chain(ScriptKind::Players.names(&self.home))
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn player(&self, name: &str) -> Result<Player> {
        let number = name.strip_prefix("strength").map(|rest| rest.trim_start_matches(['-', '=', ':', '_']));
        let strength = number
            .and_then(|digits| digits.parse().ok())
            .filter(|n| (1..=FULL_STRENGTH).contains(n) && self.is_two_sided());
        let defined = |name: &str| self.game.raw_get::<Table>("players").and_then(|table| table.raw_get(name)).ok();
        let own = match defined(if strength.is_some() { BEST } else { name }) {
            Some(function) => Some(function),
            None if strength.is_some() || [BEST, "search", "random"].contains(&name) => None,
            None if ScriptKind::Players.has(&self.home, name) => Some(self.user_player(name)?),
            None => {
                let known = self.player_names();
                return Err(Code::UnknownPlayer.because(text::unknown(
                    "player",
                    name,
                    known.iter().map(String::as_str),
                )));
            }
        };
        Ok(Player { name: name.into(), own, general: if name == "random" { "random" } else { "choose" }, strength })
    }

    fn user_player(&self, name: &str) -> Result<Function> {
        let source = ScriptKind::Players.read(&self.home, name)?;
        let Value::Function(function) = self.sandbox.run(&source)? else {
            return Err(source.mistake("", "a player's file must return a function(state, rules, game)"));
        };
        self.sandbox.guard(|lua| {
            let wrap = "local play, game = ...
                return function(state, rules) return play(state, rules, game) or error('the player returned no move') end";
            super::sandbox::shared_code(lua, "player", wrap).call((self.sandbox.hooked(lua, function)?, &self.game))
        })
    }

    /// Plays a few moves that make simulated games differ.
    pub fn opener(&self) -> Result<Player> {
        let own = self.sandbox.guard(|_| self.function("random_opening"))?;
        Ok(Player { name: "random_opening".into(), own, general: "opening", strength: None })
    }
}

impl Position {
    /// One move or more, of which the first is legal. `seed` is the player's own chance.
    pub fn plan(&self, player: &Player, budget: &Budget, seed: u64) -> Result<Vec<Move>> {
        let steps =
            player.strength.map_or(STEPS_FOR_A_MOVE, |strength| (150.0 * 2.1f64.powi(i32::from(strength) - 1)) as u64);
        // A strength is a count of nodes on one thread, so that a game repeats on any machine.
        let counted = Budget { threads: 1, ..budget.thinking(None) };
        let budget = if player.strength.is_some() { &counted } else { budget };
        let plan = self.guard(|lua| {
            let think = |function: &Function| self.think(lua, function, player.strength, (budget, steps, seed));
            let own = player.own.as_ref().map(think).transpose()?.filter(|answer| !answer.is_nil());
            match own.map_or_else(|| think(&self.script.general_search(lua, player.general)?), Ok)? {
                Value::Nil => Ok(Vec::new()),
                Value::Table(list) => self.moves_from("players", &list),
                single => Ok(vec![self.move_from("players", &single)?]),
            }
        })?;
        match plan.first().map(|first| self.why_illegal(first)).transpose()?.flatten() {
            None => Ok(plan),
            Some(reason) => {
                let problem = format!("{} chose {}, which is not legal: {reason}", player.name, self.spell(&plan[0]));
                Err(self.script.source.mistake("players", &problem))
            }
        }
    }
}
