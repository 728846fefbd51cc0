//! The margins of Buro's Multi-ProbCut, which skips a deep search when a shallow one lands far outside the window.

use crate::engines::othello::evaluation::DISC;

pub const MIN_CUT_DEPTH: u32 = 3;
/// How far outside the window a shallow search must land, in tenths of its standard error.
pub const MIDGAME_MARGIN: i32 = 12;
/// The same for each level of `Stage::SelectiveEnd`.
pub const ENDGAME_MARGINS: [i32; 2] = [7, 15];

/// The standard deviation of a deep search's score from a shallow one's, fitted on positions from self-play. It grows
/// as the board fills and with the square root of the gap in depth, and shrinks a little with the shallow depth.
pub fn standard_error(empties: u32, shallow: u32, deep: u32) -> i32 {
    let gap = (128 * (deep - shallow).min(12)).isqrt();
    (8 * DISC as u32 * gap * (shallow + 6) / (3 * (empties + 3) * (shallow + 3))) as i32
}
