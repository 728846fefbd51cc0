//! Skipping a deep search when a shallow one lands far outside the window (Buro's Multi-ProbCut).

use super::{Searcher, Stage};
use crate::engines::othello::cpu::Cpu;
use crate::engines::othello::evaluation::DISC;
use crate::engines::othello::patterns::Node;

const LEAST_CUT_DEPTH: u32 = 3;
/// How far outside the window a shallow search must land, in tenths of its usual error.
const MIDGAME_MARGIN: i32 = 12;
/// The same for each `Stage::Likely`.
pub const LIKELY_MARGINS: [i32; 2] = [7, 15];

/// The standard deviation of a deep search's score from a shallow one's, fitted on positions from self-play. It
/// grows as the board fills and as the root of the gap in depth, and shrinks a little with the shallow depth.
fn usual_error(empties: u32, shallow: u32, deep: u32) -> i32 {
    let gap = (128 * (deep - shallow).min(12)).isqrt();
    (8 * DISC as u32 * gap * (shallow + 6) / (3 * (empties + 3) * (shallow + 3))) as i32
}

impl<C: Cpu> Searcher<'_, C> {
    /// A likely bound on the score, if there is one that settles whether it reaches `beta`.
    #[inline(always)]
    pub(super) fn midgame_cut(&mut self, node: &Node, depth: u32, beta: i32) -> Option<Option<i32>> {
        if depth < LEAST_CUT_DEPTH || matches!(self.stage, Stage::Full(_)) {
            return Some(None);
        }
        let reaches = self.predict(node, depth / 4 * 2 + depth % 2, depth, beta, MIDGAME_MARGIN)?;
        Some(reaches.map(|reaches| if reaches { beta } else { beta - 1 }))
    }

    /// A likely bound on the final lead, if there is one that settles which side of `gate` it is on.
    #[inline(always)]
    pub(super) fn endgame_cut(&mut self, node: &Node, gate: i32) -> Option<Option<i32>> {
        let Stage::Likely(level) = self.stage else { return Some(None) };
        let empties = node.position.empties();
        let shallow = empties.saturating_sub(7) / 3;
        let passes = self.predict(node, shallow, empties, gate * DISC, LIKELY_MARGINS[usize::from(level)])?;
        Some(passes.map(|passes| if passes { gate + 1 } else { gate - 1 }))
    }

    /// Whether a search `deep` moves ahead would reach `target`, if a shallow one leaves little doubt.
    fn predict(&mut self, node: &Node, shallow: u32, deep: u32, target: i32, tenths: i32) -> Option<Option<bool>> {
        let margin = usual_error(node.position.empties(), shallow, deep) * tenths / 10;
        let (high, low) = (target + margin, target - margin);
        let glance = self.midgame(node, 0, low, high)?;
        // The shallow search is worth its cost only if the evaluation does not point the other way.
        let slack = margin * 3 / 2;
        if glance >= high - slack && high < 63 * DISC && self.midgame(node, shallow, high - 1, high)? >= high {
            return Some(Some(true));
        }
        if glance <= low + slack && low > -63 * DISC && self.midgame(node, shallow, low, low + 1)? <= low {
            return Some(Some(false));
        }
        Some(None)
    }
}
