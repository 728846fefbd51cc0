//! All that is stored of a game. `docs/formats.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::turns::is_zero;
pub use super::turns::{Actor, PlayedMove, Scores, Turn, TurnLog};
use crate::game::{Address, Appearance, Event, HistoryLength, MAX_BOARD_SIDE, Manifest, Origin, Snapshot, Values};

pub const MOST_MOVES: usize = 250_000;
/// A run with this many ticks is not replayed if the position at its end is known.
pub const LONG_RUN: usize = 32;
const CLEARED_LEVEL_STAYS: Duration = Duration::from_millis(700);

/// All that is stored of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    /// The game's turns. The turns after `cursor` can be redone. This field comes first, since `Encoder` packs it ahead
    /// of the others.
    pub turns: TurnLog,
    pub game: String,
    pub id: String,
    /// A counter that rises each time the game is drawn into a workbook.
    pub revision: u64,
    pub seed: String,
    /// The options that were chosen with `--set`, and who plays each side.
    pub options: Values,
    #[serde(alias = "dress")]
    pub appearance: Appearance,
    /// Whether the player chose the theme. If not, a change of preset may change it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_chosen_theme: bool,
    pub history: HistoryLength,
    /// The fingerprint of the script that played the last turn.
    pub script: u32,
    #[serde(default)]
    pub origin: Origin,
    /// The checksum of the last user script that changed this game's logic.
    #[serde(default)]
    pub edited_logic: Option<u32>,
    /// How many turns are currently played. Later turns were undone.
    pub cursor: usize,
    /// How many turns `new` played: a transcript, and the computer's first move.
    pub opening: usize,
    /// The `line_hashes` of all turns that were ever taken back. This tells an undo from an old copy of the game.
    #[serde(default)]
    pub undone: Vec<u32>,
    /// Saved positions, keyed by turn number. A snapshot is taken at the deal, at each level, and wherever the rules or
    /// the script changed.
    pub snapshots: BTreeMap<usize, Snapshot>,
    /// A snapshot from a few turns back, so that undo and the history sheets need not replay the whole game.
    pub checkpoint: Option<(usize, Snapshot)>,
    /// The position after each long run of ticks since the checkpoint, keyed by turn number.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub run_ends: BTreeMap<usize, Snapshot>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<Unfinished>,
    pub current: Snapshot,
    /// The cells picked so far for a move from cell to cell, in order. Picking them is not a turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub selection: Vec<Address>,
    pub helped: BTreeSet<Help>,
    /// A counter that rises at each restart.
    pub attempt: u32,
    /// The time on the game's clock. `None` if the game has no clock, or a move could not be timed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub milliseconds: Option<u64>,
    /// The player's name for each side. The next field has the computer that each side is played from.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub names: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub owners: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_visit: Option<Visit>,
    /// Between people who have secrets: the side for which the sheet is uncovered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seated: Option<String>,
    /// How often a side's secrets were uncovered at another computer than the one that had the side.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub seats_taken_over: u32,
    /// The day whose daily deal this is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "DataSheet::is_none")]
    pub data_sheet: DataSheet,
}

/// Whether a game's workbook has a data sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DataSheet {
    #[default]
    None,
    /// A data sheet is to be added if it is missing.
    Wanted,
    /// A data sheet was added. If it is missing now, the player has deleted it.
    Added,
}

impl DataSheet {
    fn is_none(&self) -> bool {
        *self == Self::None
    }
}

/// The actions taken at one computer since the game arrived there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    pub computer: u32,
    pub side: Option<String>,
    pub actions: Vec<VisitAction>,
}

/// One thing that the other player is told of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VisitAction {
    Move(String),
    /// A move that the computer made for the player.
    Auto(String),
    Command(String),
}

/// The first part of a turn, which is drawn but not yet logged. It starts from the save's `current` position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    pub turn: Turn,
    /// The notices to show in the panel once the turn is finished.
    pub notices: Vec<String>,
}

/// A kind of help. Games with any help have separate records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Help {
    Hint,
    Undo,
    Computer,
    Deal,
    Restart,
    Rules,
    /// A game with ticks was played a step at a time.
    Steps,
}

impl Save {
    pub fn played(&self) -> impl DoubleEndedIterator<Item = &Turn> + ExactSizeIterator + Clone {
        self.played_since(0)
    }

    /// The played turns after the first `count`, without the undone turns.
    pub fn played_since(&self, count: usize) -> impl DoubleEndedIterator<Item = &Turn> + ExactSizeIterator + Clone {
        self.turns.range(count.min(self.cursor)..self.cursor)
    }

    /// The game as it may go to another person: nobody is seated, and no move is half made in secret.
    pub fn covered(mut self) -> Self {
        if self.seated.take().is_some() {
            self.selection.clear();
        }
        self
    }

    pub fn last_turn(&self) -> Option<&Turn> {
        self.turns.last_of(self.cursor)
    }

    /// The number of ticks in the last played turn, if that is a run. Otherwise 0.
    pub fn last_run(&self) -> usize {
        self.last_turn().map_or(0, Turn::run)
    }

    /// How many more turns have been played than in `earlier`, with each tick of a run counted.
    pub fn steps_since(&self, earlier: &Self) -> usize {
        let first = earlier.cursor.saturating_sub(1);
        let steps = |save: &Self| save.played_since(first).map(|turn| turn.run().max(1)).sum::<usize>();
        steps(self).saturating_sub(steps(earlier))
    }

    /// Whether every turn and tick that `other` has played is played here too.
    pub fn shows_turns_of(&self, other: &Self) -> bool {
        let has_its_ticks = self.turns.last_of(other.cursor).map_or(0, Turn::run) >= other.last_run();
        self.id == other.id && self.line_hashes().starts_with(&other.line_hashes()) && has_its_ticks
    }

    /// Whether the save has anything that a release which knows only format 2 would misread.
    pub(super) fn needs_format_3(&self) -> bool {
        self.turns.has_ticks() || self.helped.contains(&Help::Steps)
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &PlayedMove> {
        self.played().flat_map(|turn| &turn.moves)
    }

    /// Each deal and each new level so far, with the number of turns that had been played by then. Every event has a
    /// snapshot, so only those turns are looked at.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (usize, Event)> {
        let with_snapshot = self.snapshots.range(..=self.cursor).map(|(&count, _)| count);
        with_snapshot.filter_map(|count| Some((count, self.turns.last_of(count)?.event?)))
    }

    /// Whether a cleared level is being shown, and the next one is yet to begin.
    pub fn is_between_levels(&self) -> bool {
        self.unfinished.as_ref().is_some_and(|unfinished| unfinished.turn.event == Some(Event::Level))
    }

    /// If a turn is unfinished: how long to show it before the step that finishes it.
    pub fn pause(&self) -> Option<Duration> {
        let pause = if self.is_between_levels() { CLEARED_LEVEL_STAYS } else { Duration::ZERO };
        self.unfinished.is_some().then_some(pause)
    }

    /// One hash for each turn played. It covers the moves of that turn and of all before it.
    pub fn line_hashes(&self) -> Vec<u32> {
        (0..self.cursor).map(|index| self.turns.line_hash(index)).collect()
    }

    pub fn levels_cleared(&self) -> usize {
        self.events().filter(|&(_, event)| event == Event::Level).count()
    }

    /// Whether nothing has been played beyond what `new` plays, and the deal was not chosen.
    pub fn is_untouched(&self) -> bool {
        self.turns.len() == self.opening && self.unfinished.is_none() && !self.helped.contains(&Help::Deal)
    }

    /// The names of the rules whose values in the script now differ from this game's.
    pub fn changed_rules(&self, manifest: &Manifest) -> Vec<String> {
        let is_changed = |name: &String, value: &_| self.current.rules.get(name).is_some_and(|kept| kept != value);
        let present = manifest.rules_for(&self.options).into_iter();
        present.filter(|(name, value)| is_changed(name, value)).map(|(name, _)| name).collect()
    }

    pub(in crate::session) fn move_cursor(&mut self, to: usize) {
        self.undone.extend((to..self.cursor).map(|index| self.turns.line_hash(index)));
        self.cursor = to;
    }

    /// Drops the undone turns, which can then no longer be redone.
    pub(in crate::session) fn forget_later_turns(&mut self) {
        self.turns.truncate(self.cursor);
        self.snapshots.split_off(&(self.cursor + 1));
        self.run_ends.split_off(&(self.cursor + 1));
        self.checkpoint.take_if(|(turn, _)| *turn > self.cursor);
        if self.opening > self.cursor {
            self.opening = self.cursor;
            self.snapshots.insert(self.cursor, self.current.clone());
        }
    }

    /// Prepares for `next` to be logged after the last turn. If both are runs, the last turn is taken off the log and
    /// its ticks are added to `next`. A run that has a snapshot at its end stays as it is.
    pub(in crate::session) fn join_or_end_run(&mut self, next: &mut Turn) {
        let Some(run) = self.last_turn().filter(|turn| turn.run() > 0).map(|turn| turn.moves[0].clone()) else {
            return;
        };
        let is_alike = next.run() > 0 && run.is_made_like(&next.moves[0]);
        if is_alike && !self.snapshots.contains_key(&self.cursor) {
            next.moves[0].ticks += run.ticks;
            self.run_ends.remove(&self.cursor);
            self.checkpoint.take_if(|(turn, _)| *turn == self.cursor);
            self.cursor -= 1;
            self.turns.truncate(self.cursor);
        } else if run.ticks >= LONG_RUN {
            self.run_ends.insert(self.cursor, self.current.clone());
        }
    }

    /// Whether the parts of a save that was read fit together. Other code relies on that, and does not check again.
    pub(in crate::session) fn is_sound(&self) -> bool {
        let has_snapshot = |turn: usize| self.snapshots.contains_key(&turn);
        let is_whole =
            |(turn, number): (&Turn, _)| !turn.moves.is_empty() && (turn.event.is_none() || has_snapshot(number));
        let kept_at = self.snapshots.keys().chain(self.checkpoint.iter().map(|(turn, _)| turn));
        kept_at.chain([&self.cursor]).all(|&turn| turn <= self.turns.len())
            && self.turns.move_count() <= MOST_MOVES
            && has_snapshot(0)
            && has_snapshot(self.opening)
            && self.turns.iter().zip(1..).all(is_whole)
            && self.selection.iter().all(|cell| cell.row.max(cell.col) < MAX_BOARD_SIDE)
            && self.revision < 1 << 53
            && self.attempt < u32::MAX
            && self.id.len() <= 40
            && self.id.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }
}
