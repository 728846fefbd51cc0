//! Principal variation search to a fixed depth.

use super::ordering::{MoveList, prefer, weighted_mobility};
use super::probcut::{MIDGAME_MARGIN, standard_error};
use super::searcher::Searcher;
use super::stage::Stage;
use super::table::NO_MOVE;
use crate::engines::othello::evaluation::{DISC, INFINITY};
use crate::engines::othello::movegen::MoveGenerator;
use crate::engines::othello::patterns::Node;
use crate::engines::othello::position::{CORNERS, Squares};

/// The squares that touch a corner, which are seldom best.
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;
/// In move ordering, moves that score this far below the window are not told apart.
const ORDERING_WINDOW: i32 = 12 * DISC;
/// Threads avoid each other's subtrees from this depth on.
const MIN_SHARED_DEPTH: u32 = 5;
/// Late move reductions: the moves after this many are first searched less deeply.
const UNREDUCED_MOVES: u32 = 2;
/// It is even, because scores differ by who moved last.
const REDUCTION: u32 = 2;
/// A reduced move is searched again in full unless it falls this far short of the best move.
const REDUCTION_MARGIN: i32 = DISC;

/// The depth of the search that orders the moves, and the penalty for each reply that a move leaves.
fn ordering(depth: u32) -> (u32, i32) {
    (depth.saturating_sub(4) / 3, if depth > 2 { DISC / 4 } else { 0 })
}

impl<C: MoveGenerator> Searcher<'_, C> {
    /// The score if it lies between `alpha` and `beta`, and otherwise a bound on it. A pass takes no depth.
    #[inline(always)]
    pub(super) fn midgame(&mut self, node: &Node, depth: u32, alpha: i32, beta: i32) -> Option<i32> {
        match depth {
            0 => Some(self.leaf(node)),
            1 => Some(self.frontier(node, beta)),
            _ => self.interior(node, depth, alpha, beta),
        }
    }

    fn leaf(&mut self, node: &Node) -> i32 {
        self.nodes += 1;
        self.cpu.enter(
            #[inline(always)]
            || self.evaluator.score(self.cpu, node),
        )
    }

    /// The search at depth 1.
    fn frontier(&mut self, node: &Node, beta: i32) -> i32 {
        self.cpu.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let mut moves = self.cpu.moves(node.position);
                if moves == 0 {
                    let over = self.cpu.moves(node.position.passed()) == 0;
                    return if over { self.leaf(node) } else { -self.frontier(&node.passed(), INFINITY) };
                }
                let mut best = -INFINITY;
                while moves != 0 && best < beta {
                    let square = prefer(prefer(moves, CORNERS), !BESIDE_CORNERS).trailing_zeros() as usize;
                    moves ^= 1 << square;
                    self.nodes += 1;
                    let child = node.after(square, self.cpu.flips(node.position, square));
                    best = best.max(-self.evaluator.score(self.cpu, &child));
                }
                best
            },
        )
    }

    fn interior(&mut self, node: &Node, depth: u32, alpha: i32, beta: i32) -> Option<i32> {
        self.cpu.enter(
            #[inline(always)]
            move || self.expand(node, depth, alpha, beta),
        )
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node, depth: u32, alpha: i32, beta: i32) -> Option<i32> {
        self.visit()?;
        let position = node.position;
        let first_node = self.nodes;
        let key = position.key();
        self.table.prefetch(self.cpu, key);
        let mut unlisted = self.cpu.moves(position);
        if unlisted == 0 {
            if self.cpu.moves(position.passed()) == 0 {
                return Some(position.final_lead() * DISC);
            }
            return Some(-self.interior(&node.passed(), depth, -beta, -alpha)?);
        }
        let known = self.table.probe(key);
        if let Some(score) = known.settles(depth as u8, alpha, beta) {
            return Some(score);
        }
        if beta - alpha == 1
            && let Some(score) = self.midgame_cut(node, depth, beta)?
        {
            return Some(score);
        }

        let claim = self.claim(key, depth >= MIN_SHARED_DEPTH);
        let mut list = MoveList::new();
        if known.best != NO_MOVE && unlisted >> known.best & 1 == 1 {
            list.push(known.best, 0);
            unlisted ^= 1 << known.best;
        }
        let mut best = (-INFINITY, NO_MOVE);
        let mut tried = 0;
        while best.0 < beta {
            let first = tried == 0;
            let Some(square) = self.next_move(&mut list, position, claim.is_some() && !first) else {
                if unlisted == 0 {
                    break;
                }
                self.list_moves(&mut list, node, std::mem::take(&mut unlisted), ordering(depth), alpha)?;
                continue;
            };
            let child = node.after(square, self.cpu.flips(position, square));
            let floor = alpha.max(best.0);
            let score = match self.reduced(&child, depth, floor, tried)? {
                Some(score) => score,
                None if first || depth == 2 => -self.midgame(&child, depth - 1, -beta, -floor)?,
                None => self.scout(&child, depth, floor, beta)?,
            };
            tried += 1;
            if score > best.0 {
                best = (score, square);
            }
            if claim.is_some()
                && let Some(score) = self.table.probe(key).settles(depth as u8, alpha, beta)
            {
                return Some(score);
            }
        }
        self.store(key, depth as u8, (alpha, beta), best, first_node);
        Some(best.0)
    }

    /// A bound on a late move's score, if a reduced search finds it well below `floor`.
    #[inline(always)]
    fn reduced(&mut self, child: &Node, depth: u32, floor: i32, tried: u32) -> Option<Option<i32>> {
        if tried < UNREDUCED_MOVES || depth <= REDUCTION || matches!(self.stage, Stage::Full(_)) {
            return Some(None);
        }
        let limit = floor - REDUCTION_MARGIN;
        let score = -self.midgame(child, depth - 1 - REDUCTION, -limit - 1, -limit)?;
        Some((score <= limit).then_some(score))
    }

    /// A move's score by a null window at `floor`, and by the whole window only if it is better than that.
    #[inline(always)]
    fn scout(&mut self, child: &Node, depth: u32, floor: i32, beta: i32) -> Option<i32> {
        let score = -self.midgame(child, depth - 1, -floor - 1, -floor)?;
        if floor < score && score < beta { Some(-self.midgame(child, depth - 1, -beta, -floor)?) } else { Some(score) }
    }

    /// Adds `moves` to the list. A move's priority is its score at `depth`, less `reply_cost` for each reply that it
    /// leaves.
    #[inline(always)]
    pub(super) fn list_moves(
        &mut self,
        list: &mut MoveList,
        node: &Node,
        moves: u64,
        (depth, reply_cost): (u32, i32),
        alpha: i32,
    ) -> Option<()> {
        if moves.is_power_of_two() {
            list.push(moves.trailing_zeros() as usize, 0);
            return Some(());
        }
        let floor = (alpha - ORDERING_WINDOW).max(-INFINITY);
        for square in Squares(moves) {
            let child = node.after(square, self.cpu.flips(node.position, square));
            let score = if depth == 0 {
                self.nodes += 1;
                -self.evaluator.score(self.cpu, &child)
            } else {
                -self.midgame(&child, depth, -INFINITY, -floor)?
            };
            list.push(square, score - reply_cost * weighted_mobility(self.cpu, child.position));
        }
        Some(())
    }

    /// ProbCut: a probable bound on the score, if a shallow search settles whether it reaches `beta`.
    #[inline(always)]
    fn midgame_cut(&mut self, node: &Node, depth: u32, beta: i32) -> Option<Option<i32>> {
        if matches!(self.stage, Stage::Full(_)) {
            return Some(None);
        }
        let reaches = self.predict(node, depth / 4 * 2 + depth % 2, depth, beta, MIDGAME_MARGIN)?;
        Some(reaches.map(|reaches| if reaches { beta } else { beta - 1 }))
    }

    /// Predicts from a shallow search whether a search to the depth `deep` would reach `target`. The inner `None` means
    /// that it is too close to call.
    pub(super) fn predict(
        &mut self,
        node: &Node,
        shallow: u32,
        deep: u32,
        target: i32,
        tenths: i32,
    ) -> Option<Option<bool>> {
        let margin = standard_error(node.position.empties(), shallow, deep, target) * tenths / 10;
        let high = target + margin;
        let low = target - margin;
        let estimate = self.midgame(node, 0, low, high)?;
        if shallow == 0 {
            return Some((estimate >= high || estimate <= low).then_some(estimate >= high));
        }
        // The shallow search is worth its cost only if the evaluation does not point the other way.
        let slack = margin * 3 / 2;
        if estimate >= high - slack && high < 63 * DISC && self.midgame(node, shallow, high - 1, high)? >= high {
            return Some(Some(true));
        }
        if estimate <= low + slack && low > -63 * DISC && self.midgame(node, shallow, low, low + 1)? <= low {
            return Some(Some(false));
        }
        Some(None)
    }
}
