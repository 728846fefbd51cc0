//! All that a workbook stores of a game. This is save format 1: `docs/formats.md` describes it, and it is kept for good.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::game::{Appearance, Event, Move, Snapshot, Values};
use crate::sheet::DrawnCells;

pub const MOST_MOVES: usize = 250_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub game: String,
    pub id: String,
    /// Rises at every write.
    pub revision: u64,
    pub seed: String,
    /// What was chosen with `--set`, and who sits where.
    pub options: Values,
    pub dress: Appearance,
    pub history: HistoryLength,
    /// The fingerprint of the script that played the last turn.
    pub(super) script: u32,
    /// Those after the cursor can be redone.
    pub(super) turns: Vec<Turn>,
    /// How many turns stand played.
    pub cursor: usize,
    /// How many turns `new` played: a transcript, and the computer's first move.
    pub(super) opening: usize,
    /// By the turns played: the deal, each level, and wherever the rules or the script changed.
    pub(super) snapshots: BTreeMap<usize, Snapshot>,
    /// A few turns back, so that drawing the history need not replay the whole game.
    pub(super) checkpoint: Option<(usize, Snapshot)>,
    pub(super) current: Snapshot,
    pub(super) helped: BTreeSet<Help>,
    /// Rises at each restart.
    pub(super) attempt: u32,
    pub imprint: DrawnCells,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub steps: Vec<Step>,
    /// The checksum of the position after it.
    pub check: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    #[serde(rename = "move")]
    pub chosen: Move,
    pub by: Actor,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Actor {
    Player,
    /// From its own seat.
    Computer,
    /// The computer, in the player's place.
    Auto,
    Transcript,
    /// A pass, when there was nothing else.
    Forced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Help {
    Hint,
    Undo,
    Computer,
    Deal,
    Restart,
    Rules,
}

/// How many earlier turns get a sheet. `None` is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HistoryLength(pub Option<usize>);

impl Default for HistoryLength {
    fn default() -> Self {
        Self(Some(5))
    }
}

impl FromStr for HistoryLength {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "all" {
            Ok(Self(None))
        } else {
            text.parse().map(|n| Self(Some(n))).or(Err("expected a number, or all"))
        }
    }
}

impl Save {
    /// Names the writing of a board sheet.
    pub fn stamp(&self) -> String {
        format!("{} {}", self.id, self.revision)
    }

    /// The same for two saves of one game that differ only in how it is shown.
    pub fn progress(&self) -> (usize, u32) {
        (self.cursor, self.current.checksum())
    }

    /// Whether the game was at that point on its way here.
    pub fn has_passed(&self, (turns, checksum): (usize, u32)) -> bool {
        let logged = turns.checked_sub(1).and_then(|last| self.played().get(last)).map(|turn| turn.check);
        logged == Some(checksum) || self.snapshots.get(&turns).is_some_and(|snapshot| snapshot.checksum() == checksum)
    }

    pub fn turns_logged(&self) -> usize {
        self.turns.len()
    }

    /// Takes on a later save of the same turn. What was drawn stays, since the marks are read against it.
    pub fn catch_up_with(&mut self, later: Self) {
        *self = Self { imprint: std::mem::take(&mut self.imprint), revision: self.revision, ..later };
    }

    /// Going back to an older file is as good as an undo.
    pub fn note_going_back(&mut self) {
        self.helped.insert(Help::Undo);
    }

    pub(super) fn played(&self) -> &[Turn] {
        &self.turns[..self.cursor]
    }

    pub(super) fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.played().iter().flat_map(|turn| &turn.steps)
    }

    /// Drops what could have been redone.
    pub(super) fn forget_later_turns(&mut self) {
        self.turns.truncate(self.cursor);
        self.snapshots.split_off(&(self.cursor + 1));
        self.checkpoint.take_if(|(turn, _)| *turn > self.cursor);
        if self.opening > self.cursor {
            self.opening = self.cursor;
            self.snapshots.insert(self.cursor, self.current.clone());
        }
    }

    /// Whether the parts fit together, so that nothing that uses them need check again.
    pub(super) fn is_sound(&self) -> bool {
        let has_snapshot = |turn: usize| self.snapshots.contains_key(&turn);
        let kept_at = self.snapshots.keys().chain(self.checkpoint.iter().map(|(turn, _)| turn));
        kept_at.chain([&self.cursor]).all(|&turn| turn <= self.turns.len())
            && has_snapshot(0)
            && has_snapshot(self.opening)
            && self
                .turns
                .iter()
                .zip(1..)
                .all(|(turn, number)| !turn.steps.is_empty() && (turn.event.is_none() || has_snapshot(number)))
            && self.revision < 1 << 53
            && self.attempt < u32::MAX
            && self.id.len() <= 40
            && self.id.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && self.imprint.is_sound()
    }
}
