//! Which of two copies of a game is the later one. This goes by the moves played and taken back, and never by times or
//! counts of writes, which differ between computers.

use serde::{Deserialize, Serialize};

use crate::session::Save;

/// How a copy of a game stands to the latest one known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The same moves stand played.
    Same,
    /// It was at that point, and has been played on or undone since.
    Ahead,
    Behind,
    /// Each has turns that the other never had.
    Diverged,
    OtherGame,
}

impl Relation {
    /// Whether the copy can take the other's place with no turn lost.
    pub fn is_up_to_date(self) -> bool {
        matches!(self, Self::Same | Self::Ahead)
    }
}

/// The way by which a copy came to its position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lineage {
    pub id: String,
    /// See [`Save::line_hashes`].
    pub played: Vec<u32>,
    undone: Vec<u32>,
}

impl Lineage {
    pub fn of(save: &Save) -> Self {
        Self { id: save.id.clone(), played: save.line_hashes(), undone: save.undone.clone() }
    }

    pub fn relation_to(&self, latest: &Self) -> Relation {
        if self.id != latest.id {
            Relation::OtherGame
        } else if self.played == latest.played {
            Relation::Same
        } else if self.descends_from(latest) {
            Relation::Ahead
        } else if latest.descends_from(self) {
            Relation::Behind
        } else {
            Relation::Diverged
        }
    }

    /// `self` has all the undos of `other`, and either still has the turns of `other` or has undone them since.
    fn descends_from(&self, other: &Self) -> bool {
        self.undone.strip_prefix(&other.undone[..]).is_some_and(|undone_since| {
            self.played.starts_with(&other.played) || other.played.last().is_some_and(|it| undone_since.contains(it))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_undo_is_ahead_and_an_old_copy_behind() {
        let copy =
            |played: &[u32], undone: &[u32]| Lineage { id: "a".into(), played: played.into(), undone: undone.into() };
        let latest = copy(&[1, 2], &[9]);
        for (other, relation) in [
            (copy(&[1, 2], &[]), Relation::Same),
            (copy(&[1, 2, 3], &[9]), Relation::Ahead),
            (copy(&[1], &[9, 2]), Relation::Ahead),
            (copy(&[1, 4], &[9, 2]), Relation::Ahead),
            (copy(&[1], &[9]), Relation::Behind),
            (copy(&[1, 9], &[]), Relation::Behind),
            (copy(&[1, 4], &[9]), Relation::Diverged),
            (copy(&[1], &[9, 4]), Relation::Diverged),
            (Lineage::default(), Relation::OtherGame),
        ] {
            assert_eq!(other.relation_to(&latest), relation, "{other:?}");
        }
    }
}
