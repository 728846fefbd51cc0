//! The margins of Buro's Multi-ProbCut, which skips a deep search when a shallow one lands far outside the window.

use crate::engines::othello::evaluation::DISC;

/// How far outside the window a shallow search must land, in tenths of its standard error.
pub const MIDGAME_MARGIN: i32 = 11;
/// The margin for each level of `Stage::SelectiveEnd`, in tenths of the standard error.
pub const ENDGAME_MARGINS: [i32; 3] = [10, 14, 20];
/// The weights of `error_terms`, which `trainer/probcut.rs` fits.
const WEIGHTS: [f32; 6] = include!("probcut.in");

/// The standard deviation between a deep search's score and a shallow search's score, when the latter is near `score`.
#[inline(always)]
pub fn standard_error(empties: u32, shallow: u32, deep: u32, score: i32) -> i32 {
    let terms = error_terms(empties, shallow, deep, score);
    (terms.iter().zip(WEIGHTS).map(|(term, weight)| term * weight).sum::<f32>() as i32).max(DISC / 2)
}

/// The error grows with the gap in depth, as the board fills and in lopsided positions. A deeper first search lowers it.
#[inline(always)]
pub fn error_terms(empties: u32, shallow: u32, deep: u32, score: i32) -> [f32; 6] {
    let gap = ((deep - shallow).min(12) as f32).sqrt();
    let full = 16.0 / (empties + 16) as f32;
    let rough = 3.0 / (shallow + 3) as f32;
    [1.0, gap, full, gap * full, gap * full * rough, gap * score.abs() as f32 / (16 * DISC) as f32]
}
