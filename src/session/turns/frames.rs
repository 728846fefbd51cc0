//! Gathers the frames that show what the moves of one step did.

use std::time::Duration;

use crate::error::Result;
use crate::game::{AnimationFrame, Move, Position, Snapshot};

/// A position stays for this long before the computer moves in it, so that each move is seen by itself.
pub const PAUSE_BEFORE_REPLY: Duration = Duration::from_millis(300);
/// How long a person sees the result of their own move, before the sheet is covered for the next side.
const LAST_LOOK: Duration = Duration::from_millis(2000);
/// The most frames that one step shows. Any later moves appear without animation.
const MOST_FRAMES: usize = 100;

/// The frames of a step so far.
#[derive(Default)]
pub struct Frames {
    frames: Vec<AnimationFrame>,
    has_move: bool,
}

impl Frames {
    pub fn is_full(&self) -> bool {
        self.frames.len() >= MOST_FRAMES
    }

    /// Adds the frames of a move that led from `before` to `after`.
    pub fn add(&mut self, before: &dyn Position, chosen: &Move, after: &dyn Position, is_reply: bool) -> Result<()> {
        if is_reply && self.has_move {
            self.frames.push(AnimationFrame { snapshot: before.snapshot()?, pause: PAUSE_BEFORE_REPLY });
        }
        self.has_move = true;
        let room = MOST_FRAMES.saturating_sub(self.frames.len());
        self.frames.extend(after.frames(chosen, before, room)?);
        Ok(())
    }

    pub fn add_last_look(&mut self, snapshot: Snapshot) {
        self.frames.push(AnimationFrame { snapshot, pause: LAST_LOOK });
    }

    pub fn into_vec(self) -> Vec<AnimationFrame> {
        self.frames
    }
}
