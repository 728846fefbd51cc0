//! Decides which of two copies of a game is later. The decision rests on the moves played and taken back, and never on
//! times or counts of writes, which differ between computers.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::session::Save;

/// How one copy of a game relates to another copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Both copies have the same turns on the board.
    Same,
    /// The copy has had moves, undos or redos since it was the same as the other copy.
    Ahead,
    Behind,
    /// Each copy has a change that the other never had.
    Diverged,
    OtherGame,
}

impl Relation {
    /// Whether the copy can take the other's place with no turn lost.
    pub fn is_up_to_date(self) -> bool {
        matches!(self, Self::Same | Self::Ahead)
    }
}

/// The turns that a copy of a game has played and taken back.
///
/// A turn is named by its hash from [`Save::line_hashes`], which also covers all the turns before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lineage {
    pub id: String,
    /// The turns on the board, in order.
    pub played: Vec<u32>,
    /// The number of ticks in the last of `played`, if that is a run. A run keeps its hash as it grows.
    #[serde(default)]
    last_run: usize,
    /// The undone turns, in no particular order. A turn is listed once for each time that it was taken back.
    undone: Vec<u32>,
    /// In a game between people, the computer at which the copy was last played.
    #[serde(default)]
    computer: Option<u32>,
}

impl Lineage {
    pub fn of(save: &Save) -> Self {
        Self {
            id: save.id.clone(),
            played: save.line_hashes(),
            last_run: save.last_run(),
            undone: save.undone.clone(),
            computer: save.last_visit.as_ref().map(|visit| visit.computer),
        }
    }

    pub fn relation_to(&self, other: &Self) -> Relation {
        if self.id != other.id {
            return Relation::OtherGame;
        }
        if self.played == other.played {
            return self.relation_by_ticks(other);
        }
        match (self.has_had_turns_of(other), other.has_had_turns_of(self)) {
            (true, false) => Relation::Ahead,
            (false, true) => Relation::Behind,
            (false, false) => Relation::Diverged,
            (true, true) => self.relation_by_undos(other),
        }
    }

    /// Whether this copy has played all the turns that `other` has on its board, even if it took them back later.
    pub fn has_had_turns_of(&self, other: &Self) -> bool {
        other.played.last().is_none_or(|turn| self.played.contains(turn) || self.undone.contains(turn))
    }

    /// Whether all the turns that `other` has on its board are on this copy's board too.
    pub fn shows_turns_of(&self, other: &Self) -> bool {
        self.id == other.id && self.played.starts_with(&other.played) && !self.lacks_ticks_of(other)
    }

    pub fn is_from_other_computer_than(&self, other: &Self) -> bool {
        self.computer.is_some() && self.computer != other.computer
    }

    /// Whether the game should go on from this copy, when `latest` is the latest copy that this computer knows.
    pub fn may_follow(&self, latest: &Self) -> bool {
        match self.relation_to(latest) {
            Relation::Same | Relation::Ahead => true,
            Relation::OtherGame => false,
            // The other player's reply is accepted, even if other moves were tried out on this computer while waiting
            // for it.
            Relation::Behind | Relation::Diverged => {
                let is_reply = !latest.has_had_turns_of(self) || self.shows_turns_of(latest);
                is_reply && self.is_from_other_computer_than(latest)
            }
        }
    }

    /// Whether both copies end in the same run of ticks, and `other` has let it go on for longer.
    fn lacks_ticks_of(&self, other: &Self) -> bool {
        self.last_run < other.last_run && self.played == other.played
    }

    /// Compares two copies with the same turns. The one with the longer last run is the later copy, unless the other
    /// has taken that run back and begun it again.
    fn relation_by_ticks(&self, other: &Self) -> Relation {
        let progress = |copy: &Self| {
            let undos = copy.undone.iter().filter(|turn| Some(*turn) == copy.played.last()).count();
            (undos, copy.last_run)
        };
        if self.last_run == other.last_run {
            Relation::Same
        } else if progress(self) > progress(other) {
            Relation::Ahead
        } else {
            Relation::Behind
        }
    }

    /// Compares two copies that differ only by undo and redo. For each turn that only one of them shows, the copy in
    /// which that turn went on and off the board more often is the later copy.
    fn relation_by_undos(&self, other: &Self) -> Relation {
        let own_undos = self.undo_counts();
        let other_undos = other.undo_counts();
        let shared = self.shared_turns(other);
        let mut is_later = false;
        let mut is_earlier = false;
        for turn in &self.played[shared..] {
            let was_redone_here = own_undos.get(turn) >= other_undos.get(turn);
            is_later |= was_redone_here;
            is_earlier |= !was_redone_here;
        }
        for turn in &other.played[shared..] {
            let was_undone_here = own_undos.get(turn) > other_undos.get(turn);
            is_later |= was_undone_here;
            is_earlier |= !was_undone_here;
        }
        match (is_later, is_earlier) {
            (true, false) => Relation::Ahead,
            (false, true) => Relation::Behind,
            _ => Relation::Diverged,
        }
    }

    /// Makes `save` a successor of this copy: `save` inherits this copy's undos, and any turn of this copy that `save`
    /// lacks counts as taken back. Otherwise this copy could later be mistaken for a newer copy, on this computer or
    /// the other player's.
    pub fn pass_on_to(&self, save: &mut Save) {
        let successor = Self::of(save);
        let kept = self.shared_turns(&successor).saturating_sub(usize::from(successor.lacks_ticks_of(self)));
        let dropped = &self.played[kept..];
        let mut already_listed = successor.undo_counts();
        for turn in self.undone.iter().chain(dropped) {
            match already_listed.get_mut(turn) {
                Some(count) if *count > 0 => *count -= 1,
                _ => save.undone.push(*turn),
            }
        }
    }

    /// How many turns both boards have in common.
    fn shared_turns(&self, other: &Self) -> usize {
        self.played.iter().zip(&other.played).take_while(|(own, other)| own == other).count()
    }

    /// How often each turn was taken back. A turn that was never taken back has no entry.
    fn undo_counts(&self) -> HashMap<u32, usize> {
        let mut counts = HashMap::new();
        for turn in &self.undone {
            *counts.entry(*turn).or_default() += 1;
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn copy(played: &[u32], undone: &[u32]) -> Lineage {
        Lineage { id: "a".into(), played: played.into(), undone: undone.into(), ..Lineage::default() }
    }

    #[test]
    fn an_undo_is_ahead_and_an_old_copy_behind() {
        let latest = copy(&[1, 2], &[9]);
        for (other, relation) in [
            (copy(&[1, 2], &[]), Relation::Same),
            (copy(&[1, 2, 3], &[9]), Relation::Ahead),
            (copy(&[1, 2, 3], &[]), Relation::Ahead),
            (copy(&[1], &[9, 2]), Relation::Ahead),
            (copy(&[1, 4], &[9, 2]), Relation::Ahead),
            (copy(&[1], &[9]), Relation::Behind),
            (copy(&[1, 9], &[]), Relation::Behind),
            (copy(&[1, 4], &[9]), Relation::Diverged),
            (copy(&[1], &[9, 4]), Relation::Behind),
            (Lineage::default(), Relation::OtherGame),
        ] {
            assert_eq!(other.relation_to(&latest), relation, "{other:?}");
        }
    }

    #[test]
    fn a_run_of_ticks_grows_and_is_begun_again_in_order() {
        let run = |last_run, undone| Lineage { last_run, ..copy(&[1, 2], undone) };
        let steps = [run(5, &[]), run(9, &[]), copy(&[1], &[2]), run(3, &[2]), copy(&[1, 2, 3], &[2])];
        for (index, earlier) in steps.iter().enumerate() {
            for later in &steps[index + 1..] {
                assert_eq!(later.relation_to(earlier), Relation::Ahead, "{later:?} {earlier:?}");
                assert_eq!(earlier.relation_to(later), Relation::Behind, "{later:?} {earlier:?}");
            }
        }
    }

    #[test]
    fn undos_and_redos_of_one_turn_are_in_order() {
        let steps = [copy(&[1, 2], &[]), copy(&[1], &[2]), copy(&[1, 2], &[2]), copy(&[1], &[2, 2])];
        for pair in steps.windows(2) {
            assert_eq!(pair[1].relation_to(&pair[0]), Relation::Ahead, "{pair:?}");
            assert_eq!(pair[0].relation_to(&pair[1]), Relation::Behind, "{pair:?}");
        }
    }
}
