//! Tests by play whether a script behaves like the built-in game whose solver it wants to use.

use std::collections::HashSet;
use std::mem::discriminant;

use super::moves::Move;
use super::state::Event;
use super::traits::Position;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::error::Result;

const FEWEST_MOVES: usize = 12;
const MOST_MOVES: usize = 2000;
/// Along a longer line, only the moves of the line itself are tested for legality.
const MOST_CELLS_LISTED: usize = 200_000;

/// The same position in two games.
pub struct Pair<'a> {
    pub script: &'a dyn Position,
    pub reference: &'a dyn Position,
    /// The fields of the state that must stay equal. `None` stands for all that both have.
    pub fields: Option<&'a [&'a str]>,
}

impl Pair<'_> {
    /// Plays seeded games in both, for about `work` cells in all. The reference's own player leads the first, since
    /// random moves seldom reach a win.
    pub fn agree_in_play(&self, work: usize) -> Result<bool> {
        let game = self.reference.game();
        let player = game.player(if game.manifest().has_sides() { "strength-1" } else { "best" })?;
        let (budget, mut random) = (Budget { effort: 0.01, ..Budget::default() }, Random::new(0));
        let (mut left, mut plan) = ((work / self.script.cells().count()).clamp(FEWEST_MOVES, MOST_MOVES), Vec::new());
        let mut guided_left = left;
        let guided = self.walk(true, |position, legal| {
            if plan.is_empty() && guided_left > 0 {
                plan = position.own_plan(&player, &budget, 0).ok().flatten().unwrap_or_default();
                plan.reverse();
            }
            guided_left = guided_left.checked_sub(1)?;
            std::iter::from_fn(|| plan.pop()).find(|chosen| legal.contains(chosen)).or_else(|| legal.first().cloned())
        });
        let mut agree = guided?;
        while agree && left > 0 {
            left -= 1;
            agree = self.walk(true, |_, legal| {
                left = left.checked_sub(1).filter(|_| !legal.is_empty())?;
                Some(legal[random.below(legal.len())].clone())
            })?;
        }
        Ok(agree)
    }

    /// Whether these moves do the same in both. Those that the reference has no use for by then are left out.
    pub fn agree_on(&self, line: &[Move]) -> Result<bool> {
        let (lists_moves, mut line) = (line.len() * self.script.cells().count() <= MOST_CELLS_LISTED, line.iter());
        self.walk(lists_moves, |position, _| {
            line.find(|it| position.why_illegal(it).is_ok_and(|why| why.is_none())).cloned()
        })
    }

    /// `next` is given the reference, and with `lists_moves` its legal moves.
    fn walk(&self, lists_moves: bool, mut next: impl FnMut(&dyn Position, &[Move]) -> Option<Move>) -> Result<bool> {
        let (mut script, mut reference) = (self.script.duplicate()?, self.reference.duplicate()?);
        loop {
            if script.outcome()? != reference.outcome()? || !self.have_same_state(&*script, &*reference)? {
                return Ok(false);
            }
            if reference.is_over()? {
                return Ok(true);
            }
            let legal = if lists_moves { reference.moves()? } else { Vec::new() };
            if lists_moves && !are_same_set(&legal, &script.moves()?) {
                return Ok(false);
            }
            let Some(chosen) = next(&*reference, &legal) else { return Ok(true) };
            if !lists_moves && script.why_illegal(&chosen)?.is_some() {
                return Ok(false);
            }
            match (script.apply(&chosen)?, reference.apply(&chosen)?) {
                (one, other) if one != other => return Ok(false),
                // What follows a level is no concern of the solver's.
                (Some(Event::Level), _) => return Ok(true),
                _ => {}
            }
        }
    }

    /// A field that the script keeps in a form of its own is not compared.
    fn have_same_state(&self, script: &dyn Position, reference: &dyn Position) -> Result<bool> {
        let (own, expected) = (script.snapshot()?.state, reference.snapshot()?.state);
        let mut fields = expected.as_object().into_iter().flatten();
        Ok(fields.all(|(name, value)| {
            let counts = self.fields.is_none_or(|fields| fields.contains(&name.as_str()));
            !counts || own.get(name).is_none_or(|own| own == value || discriminant(own) != discriminant(value))
        }))
    }
}

fn are_same_set(one: &[Move], other: &[Move]) -> bool {
    one == other || one.iter().collect::<HashSet<_>>() == other.iter().collect()
}
