//! How promising a position is, judged from its odds alone.
//!
//! The weights here and in the lookahead were fitted together, by regressing the results of seeded expert games on the
//! differences between guesses chosen partly at random.

use super::census::Outcome;
use super::logic::Logic;

/// How much the risks of the safest guesses count, safest first. One good guess is seldom enough.
const RISKS: [f64; 4] = [0.6, 0.245, 0.11, 0.11];
/// How much of the next guess's risk remains when no safe cell shows a 0.
const STALLING: f64 = 0.35;
/// The worth of having this many safe cells.
const SAFE_CELLS: [f64; 8] = [1.0, 1.014, 1.022, 1.028, 1.032, 1.036, 1.039, 1.042];
pub const HIGHEST_WORTH: f64 = SAFE_CELLS[SAFE_CELLS.len() - 1];
/// The worth of a position where only cells that tell nothing are left.
const ONLY_DEAD: f64 = 0.5;

pub struct Prospect {
    /// In proportion to the chance of winning, among the positions that one move can lead to.
    pub worth: f64,
    /// The safe cells that have a neighbour in doubt.
    pub safe_cells: usize,
    /// The one of them likeliest to show a 0.
    pub best_safe: Option<usize>,
}

impl Prospect {
    /// `dead` cells are known to tell nothing.
    pub fn new(logic: &Logic, outcome: &Outcome, dead: &[bool]) -> Self {
        let in_doubt = |&odds: &f64| odds > 0.0 && odds < 1.0;
        let doubts_around = |cell: usize| logic.unknown_neighbours(cell).map(|it| outcome.odds(it)).filter(in_doubt);
        let inland_odds = Some(outcome.inland_odds).filter(in_doubt);
        let mut risks = [0, 1, 2, 3].map(|rank| inland_odds.filter(|_| rank < outcome.inland).unwrap_or(1.0));
        let mut safe_cells = if outcome.inland_odds == 0.0 { outcome.inland } else { 0 };
        let (mut no_zero, mut best_safe, mut best_zero) = (1.0, None, 0.0);
        for &cell in outcome.frontier {
            let odds = outcome.odds(cell);
            if odds >= risks[3] || dead[cell] || doubts_around(cell).next().is_none() {
                continue;
            }
            if odds > 0.0 {
                risks[3] = odds;
                risks.sort_unstable_by(f64::total_cmp);
                continue;
            }
            let zero: f64 = doubts_around(cell).map(|odds| 1.0 - odds).product();
            (safe_cells, no_zero) = (safe_cells + 1, no_zero * (1.0 - zero));
            if zero > best_zero {
                (best_safe, best_zero) = (Some(cell), zero);
            }
        }
        let guesses = risks.iter().filter(|&&risk| risk < 1.0).count();
        let worth = match (safe_cells, guesses) {
            (0, 0) if outcome.frontier.iter().any(|&cell| in_doubt(&outcome.odds(cell))) => ONLY_DEAD,
            (_, 0) => HIGHEST_WORTH,
            (0, _) => 1.0 - (0..RISKS.len()).map(|rank| RISKS[rank] * risks[rank.min(guesses - 1)]).sum::<f64>(),
            _ => SAFE_CELLS[safe_cells.min(SAFE_CELLS.len() - 1)] - STALLING * no_zero * risks[0],
        };
        Self { worth, safe_cells, best_safe }
    }
}
