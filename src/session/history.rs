//! Going back and forth through a game, and taking on new rules in the middle of it.

use super::Match;
use super::save::{Actor, Help, Turn};
use crate::error::{Code, Error, Result};
use crate::game::{Event, Position, Snapshot};

impl Match {
    pub(super) fn undo(&mut self) -> Result<()> {
        let played = self.save.played();
        let floor = played.iter().rposition(|turn| turn.event == Some(Event::Deal)).map_or(0, |deal| deal + 1);
        let is_players =
            |turn: &Turn| !self.is_computer(turn.steps[0].side.as_deref()) && turn.steps[0].by != Actor::Forced;
        let target = (floor..played.len()).rfind(|&turn| is_players(&played[turn]));
        let target = target.ok_or_else(|| Code::NothingToDo.because(self.words().plain("nothing_to_undo")))?;
        // Help is forgiven when a level is cleared, but the level after this one has been seen.
        let has_seen_more = played[target..].iter().any(|turn| turn.event == Some(Event::Level));
        self.go_to(target, target, self.save.cursor)?;
        self.save.helped.extend(has_seen_more.then_some(Help::Deal));
        self.save.helped.insert(Help::Undo);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        let (from, turns) = (self.save.cursor, &self.save.turns);
        if from == turns.len() {
            return Err(Code::NothingToDo.because(self.words().plain("nothing_to_redo")));
        }
        let is_players = |&turn: &usize| !self.is_computer(turns[turn].steps[0].side.as_deref());
        let target = (from + 1..turns.len()).find(is_players).unwrap_or(turns.len());
        self.go_to(target, from, target)?;
        self.let_computer_move()
    }

    /// Moves the cursor, provided that the turns from `first` to `last` replay to just what they were.
    fn go_to(&mut self, target: usize, first: usize, last: usize) -> Result<()> {
        let mut found = None;
        let is_whole = self.replay(first, last, |turn, position| {
            found = if turn == target { Some(position.snapshot()?) } else { found.take() };
            Ok(())
        })?;
        let snapshot = found.filter(|_| is_whole).ok_or_else(|| self.no_replay())?;
        self.save.cursor = target;
        self.stand_at(snapshot)
    }

    fn no_replay(&self) -> Error {
        let game = &self.save.game;
        Code::NoReplay.because(format!(
            "{game}.lua has changed, and these moves no longer replay to the stored game; \
             play on, restart, or put the script back as it was"
        ))
    }

    fn stand_at(&mut self, snapshot: Snapshot) -> Result<()> {
        self.position = self.game.clone().restore(&self.save.options, &snapshot)?;
        self.save.current = snapshot;
        Ok(())
    }

    /// Goes back to the deal or to the start of the level. What was played can be redone.
    pub(super) fn restart(&mut self) -> Result<()> {
        let save = &mut self.save;
        let anchor =
            save.played().iter().rposition(|turn| turn.event.is_some()).map_or(0, |turn| turn + 1).max(save.opening);
        if anchor != save.cursor {
            save.helped.insert(Help::Restart);
            save.attempt += 1;
        }
        save.cursor = anchor;
        let snapshot = save.snapshots.get(&anchor).cloned().ok_or_else(|| self.no_replay())?;
        let rules = self.save.current.rules.clone();
        let has_other_rules = snapshot.rules != rules;
        self.stand_at(Snapshot { rules, ..snapshot })?;
        if has_other_rules {
            self.keep_snapshot()?;
        }
        self.let_computer_move()
    }

    /// Fits the state to rules that it was not played by, and makes that a point that undo can return to.
    fn keep_snapshot(&mut self) -> Result<()> {
        self.position.adopt_rules()?;
        self.save.current = self.position.reload()?;
        self.save.forget_later_turns();
        self.save.snapshots.insert(self.save.cursor, self.save.current.clone());
        Ok(())
    }

    /// The rules that the script now has otherwise than this game.
    pub(super) fn changed_rules(&self) -> Vec<String> {
        let present = self.script().manifest().rules_for(&self.save.options);
        let is_changed = |name: &String, value: &_| self.save.current.rules.get(name).is_some_and(|kept| kept != value);
        present.into_iter().filter(|(name, value)| is_changed(name, value)).map(|(name, _)| name).collect()
    }

    pub fn adopt_rules(&mut self) -> Result<()> {
        if self.changed_rules().is_empty() {
            return Ok(());
        }
        let adopted = if self.save.turns.is_empty() {
            let seed = self.save.seed.parse().unwrap_or_default();
            self.game.clone().start(&self.save.options, seed)?.snapshot()?
        } else {
            self.notices.push(self.words().plain("rules_adopted"));
            self.save.helped.insert(Help::Rules);
            Snapshot { rules: self.script().manifest().rules_for(&self.save.options), ..self.save.current.clone() }
        };
        self.stand_at(adopted)?;
        self.keep_snapshot()?;
        self.let_computer_move()
    }

    /// Visits the position after each number of turns from `first` to `last`. Where a turn does not come out as it was
    /// stored, the positions up to the next snapshot are left out, and the answer is false.
    pub(super) fn replay(
        &self,
        first: usize,
        last: usize,
        mut visit: impl FnMut(usize, &dyn Position) -> Result<()>,
    ) -> Result<bool> {
        let save = &self.save;
        let checkpoint = save.checkpoint.iter().map(|(turn, snapshot)| (*turn, snapshot));
        let known =
            checkpoint.chain([(save.cursor, &save.current)]).chain(save.snapshots.iter().map(|(turn, it)| (*turn, it)));
        let Some((start, snapshot)) = known.filter(|&(turn, _)| turn <= first).max_by_key(|&(turn, _)| turn) else {
            return Ok(false);
        };
        let restore = |snapshot| self.game.clone().restore(&save.options, snapshot);
        let (mut position, mut is_whole) = (Some(restore(snapshot)?), true);
        for turn in start..=last {
            if turn > start {
                position = position.and_then(|position| replayed(position, &save.turns[turn - 1]));
                is_whole &= position.is_some();
                position = save.snapshots.get(&turn).map(restore).transpose()?.or(position);
            }
            if let Some(position) = position.as_ref().filter(|_| turn >= first) {
                visit(turn, &**position)?;
            }
        }
        Ok(is_whole)
    }
}

fn replayed(mut position: Box<dyn Position>, turn: &Turn) -> Option<Box<dyn Position>> {
    for step in &turn.steps {
        position.apply(&step.chosen).ok()?;
    }
    (position.reload().ok()?.checksum() == turn.check).then_some(position)
}
