//! An evaluation for any game of two sides in which pieces are captured: it counts them. What a piece is worth is
//! weighed from playouts.

use super::boards::{Board, Boards, MOST_KINDS, Pieces};
use super::math::portable::logistic;
use super::math::spread::Spread;
use crate::engines::least_squares::LeastSquares;
use crate::game::Standing;

/// What a piece is thought to add to the chance of a win, before any playout.
const USUAL_WORTH: f64 = 0.15;
/// How far the playouts may move the worth of all pieces, and the worth of one kind among them. Each is a standard
/// deviation, as a share of the deviation of a playout's result.
const DOUBT_OF_ALL: f64 = 0.3;
const DOUBT_OF_A_KIND: f64 = 0.05;
/// The result's own mean is left free.
const DOUBT_OF_THE_MEAN: f64 = 10.0;
/// A lead in pieces tells nothing unless it varies between playouts by this much.
const LEAST_VARIATION: f64 = 0.2;
const MOST_SAMPLES: usize = 2_000;
/// A lead of one piece is shown as about these log-odds of a win.
const LOG_ODDS_OF_A_PIECE: f64 = 0.6;

/// A number for each kind of cell.
type ByKind = [f64; MOST_KINDS];

/// The mean count of each kind during one playout, and how that ended for the first side.
struct Sample {
    counts: ByKind,
    result: f64,
}

/// What playouts show of the pieces' worth.
pub struct Evidence {
    /// The position that is being searched. Boards are counted only when its side is to move, so that whose turn it is
    /// does not pass for a lead.
    root: Board,
    samples: Vec<Sample>,
    /// The sums of the counts in the playout that is running, and the number of its boards.
    sums: ByKind,
    boards: u32,
}

impl Evidence {
    pub fn new(root: Board) -> Self {
        Self { root, samples: Vec::new(), sums: [0.0; MOST_KINDS], boards: 0 }
    }

    pub fn note_board(&mut self, board: &Board) {
        if board.side == self.root.side {
            self.boards += 1;
            for &kind in &board.cells {
                self.sums[usize::from(kind)] += 1.0;
            }
        }
    }

    pub fn note_ending(&mut self, standing: Standing) {
        if self.boards > 0 && self.samples.len() < MOST_SAMPLES {
            let counts = self.sums.map(|sum| sum / f64::from(self.boards));
            self.samples.push(Sample { counts, result: standing.share_of(0) });
        }
        self.sums = [0.0; MOST_KINDS];
        self.boards = 0;
    }

    /// The pieces' worth. Returns `None` unless pieces leave the board, and sometimes more of one side's.
    pub fn weigh(&self, boards: &Boards) -> Option<Material> {
        let pieces = Pieces::of(boards);
        let signs: ByKind = std::array::from_fn(|kind| pieces.owner(kind).map_or(0.0, |side| [1.0, -1.0][side]));
        let mut leads = Spread::default();
        let mut totals = Spread::default();
        for sample in &self.samples {
            leads.add(dot(&sample.counts, &signs));
            totals.add(dot(&sample.counts, &signs.map(f64::abs)));
        }
        let pieces_now = self.root.cells.iter().filter(|&&kind| pieces.owner(kind.into()).is_some()).count();
        let are_captured = leads.deviation() >= LEAST_VARIATION && totals.mean() < pieces_now as f64;
        are_captured.then(|| Material { worths: self.worths(&signs, leads.mean()) })
    }

    /// Fits the results to the counts by ridge regression. A few playouts can tell only whether pieces are good to
    /// have, and more of them tell the kinds apart.
    fn worths(&self, signs: &ByKind, mean_lead: f64) -> ByKind {
        let kinds: Vec<usize> = (0..MOST_KINDS).filter(|&kind| signs[kind] != 0.0).collect();
        // If each side has one kind of piece, the two are worth the same.
        let told_apart = if kinds.len() > 2 { &kinds[..] } else { &[] };
        let features = 2 + told_apart.len();
        let mut regression = LeastSquares::new(features, 1.0);
        for sample in &self.samples {
            let lead = dot(&sample.counts, signs) - mean_lead;
            let mut row = vec![DOUBT_OF_THE_MEAN, DOUBT_OF_ALL * lead];
            row.extend(told_apart.iter().map(|&kind| DOUBT_OF_A_KIND * signs[kind] * sample.counts[kind]));
            regression.add(&row, sample.result - USUAL_WORTH * lead);
        }
        let fit = regression.solve(features);
        let common = USUAL_WORTH + DOUBT_OF_ALL * fit[1];
        let mut worths = signs.map(|sign| sign * common.signum());
        for (&kind, own) in told_apart.iter().zip(&fit[2..]) {
            worths[kind] *= (1.0 + DOUBT_OF_A_KIND * own * common.signum() / USUAL_WORTH).max(0.25);
        }
        worths
    }
}

fn dot(one: &ByKind, other: &ByKind) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// An evaluation that adds up the pieces on the board.
pub struct Material {
    /// What each kind is worth to the first side, in usual pieces.
    worths: ByKind,
}

impl Material {
    /// Rates a board for a side, from -100 to 100 as a Monte Carlo search does.
    pub fn evaluate(&self, board: &Board, side: usize) -> f64 {
        let lead: f64 = board.cells.iter().map(|&kind| self.worths[usize::from(kind)]).sum();
        let own_lead = if side == 0 { lead } else { -lead };
        // Only a proof may show 100.
        190.0 * logistic(LOG_ODDS_OF_A_PIECE * own_lead) - 95.0
    }
}
