//! The turns of a game, as a save keeps them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, Range};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::{Address, Event, Move, Viewer};

/// What the player did at once, with the passes and the computer's replies that followed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    #[serde(alias = "steps")]
    pub moves: Vec<PlayedMove>,
    /// The checksum of the position after the turn.
    pub check: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<Event>,
}

/// One move of a turn, with who made it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedMove {
    #[serde(rename = "move")]
    pub chosen: Move,
    pub by: Actor,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    /// The scores after the move. They are kept only for a game with a data sheet.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scores: Scores,
    /// What the other sides are told in place of the move, if it is secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub public: Option<Move>,
    /// How many ticks in a row this stands for. It is 0 for any other move.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub ticks: usize,
}

pub(super) fn is_zero<Count: Default + PartialEq>(count: &Count) -> bool {
    *count == Count::default()
}

impl Turn {
    /// The number of ticks, if the turn is a run of ticks and nothing else. Otherwise 0.
    pub fn run(&self) -> usize {
        match &self.moves[..] {
            [only] if self.event.is_none() => only.ticks,
            _ => 0,
        }
    }
}

impl PlayedMove {
    /// The move as far as the viewer may know it.
    pub fn seen_by(&self, viewer: &Viewer) -> &Move {
        self.public.as_ref().filter(|_| !viewer.sees_as(self.side.as_deref())).unwrap_or(&self.chosen)
    }

    /// The move as every side knows it.
    pub fn seen_by_all(&self) -> &Move {
        self.seen_by(&Viewer::default())
    }

    /// Whether both moves have the same maker, and are told alike to the other sides.
    pub fn is_made_like(&self, other: &Self) -> bool {
        self.by == other.by && self.side == other.side && self.public == other.public
    }

    /// How many times the move was made.
    pub fn times(&self) -> usize {
        self.ticks.max(1)
    }

    /// The move as the viewer may know it and would write it, for a board whose top left cell is `origin`.
    pub fn spelled(&self, viewer: &Viewer, origin: Address) -> String {
        let spelled = self.seen_by(viewer).spelled(origin);
        if self.ticks > 1 && *self.seen_by(viewer) == self.chosen {
            format!("{spelled}:{}", self.ticks)
        } else {
            spelled
        }
    }
}

/// The numbers that a game reports, such as its points, by name.
pub type Scores = BTreeMap<String, serde_json::Number>;

/// Who chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Actor {
    Player,
    /// The computer, playing its own side.
    Computer,
    /// The computer, in the player's place.
    Auto,
    Transcript,
    /// A pass, when there was no other move.
    Forced,
}

/// A list of turns whose copies share their memory. Each step copies the save, and the sharing keeps that cheap even in
/// a long game.
#[derive(Clone, Default)]
pub struct TurnLog {
    entries: rpds::VectorSync<Entry>,
}

/// A turn, with the totals of the game up to and including it.
struct Entry {
    turn: Turn,
    move_count: usize,
    has_ticks: bool,
    line_hash: u32,
}

impl TurnLog {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The turn that led to the position after `count` turns. `None` for the start.
    pub fn last_of(&self, count: usize) -> Option<&Turn> {
        Some(&self.entries.get(count.checked_sub(1)?)?.turn)
    }

    pub fn range(&self, indexes: Range<usize>) -> impl DoubleEndedIterator<Item = &Turn> + ExactSizeIterator + Clone {
        indexes.map(|index| &self[index])
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Turn> + ExactSizeIterator + Clone {
        self.range(0..self.len())
    }

    pub fn has_ticks(&self) -> bool {
        self.entries.last().is_some_and(|entry| entry.has_ticks)
    }

    /// How many moves all the turns have, with every tick counted.
    pub fn move_count(&self) -> usize {
        self.entries.last().map_or(0, |entry| entry.move_count)
    }

    /// A hash of the moves of the turn at `index` and of all turns before it. A run keeps its hash as it grows, so its
    /// length counts only in the hashes of later turns.
    pub fn line_hash(&self, index: usize) -> u32 {
        self.entries[index].line_hash
    }

    pub fn push(&mut self, turn: Turn) {
        let mut sum = crc32fast::Hasher::new_with_initial(self.entries.last().map_or(0, |entry| entry.line_hash));
        if let Some(ticks) = self.last_of(self.len()).map(Turn::run).filter(|&ticks| ticks > 0) {
            sum.update(&(ticks as u64).to_le_bytes());
        }
        for PlayedMove { chosen, .. } in &turn.moves {
            sum.update(chosen.word.as_bytes());
            for cell in &chosen.from {
                sum.update(&[cell.row as u8, cell.col as u8]);
            }
            sum.update(&chosen.cell.map_or([u8::MAX; 2], |cell| [cell.row as u8, cell.col as u8]));
        }
        if turn.run() == 0 {
            sum.update(&turn.check.to_le_bytes());
        }
        let move_count = turn.moves.iter().map(PlayedMove::times).fold(self.move_count(), usize::saturating_add);
        let has_ticks = self.has_ticks() || turn.moves.iter().any(|played| played.ticks > 0);
        self.entries.push_back_mut(Entry { turn, move_count, has_ticks, line_hash: sum.finalize() });
    }

    pub fn truncate(&mut self, count: usize) {
        while self.len() > count {
            self.entries.drop_last_mut();
        }
    }

    /// Whether the first `count` turns of both logs are the same objects in memory. A log changes only at its end, so
    /// it is enough to compare the last of these turns.
    pub fn shares_start(&self, other: &Self, count: usize) -> bool {
        count == 0
            || self.last_of(count).zip(other.last_of(count)).is_some_and(|(own, theirs)| std::ptr::eq(own, theirs))
    }
}

impl Index<usize> for TurnLog {
    type Output = Turn;

    fn index(&self, index: usize) -> &Turn {
        &self.entries[index].turn
    }
}

impl PartialEq for TurnLog {
    fn eq(&self, other: &Self) -> bool {
        // The turns are compared from the end, since two lines of one game usually differ there.
        self.len() == other.len() && (self.shares_start(other, self.len()) || self.iter().rev().eq(other.iter().rev()))
    }
}

impl fmt::Debug for TurnLog {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}

impl Serialize for TurnLog {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.entries.iter().map(|entry| &entry.turn))
    }
}

impl<'de> Deserialize<'de> for TurnLog {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut log = Self::default();
        for turn in Vec::<Turn>::deserialize(from)? {
            log.push(turn);
        }
        Ok(log)
    }
}
