//! The static evaluation of a position, from its mine odds alone.
//!
//! The weights here and in the lookahead were fitted together, by regressing the results of seeded expert games on the
//! differences between guesses chosen partly at random.

use super::counting::Outcome;
use super::logic::Logic;

/// The weights of the risks of the four safest guesses, safest first. One good guess is seldom enough.
const RISKS: [f64; 4] = [0.6, 0.245, 0.11, 0.11];
/// The weight of the next guess's risk, for the case that no safe cell shows a 0.
const NO_ZERO_RISK: f64 = 0.35;
/// The value of a position, indexed by its number of safe cells.
const SAFE_CELLS: [f64; 8] = [1.0, 1.014, 1.022, 1.028, 1.032, 1.036, 1.039, 1.042];
pub const MAX_VALUE: f64 = SAFE_CELLS[SAFE_CELLS.len() - 1];
/// The value of a position where no remaining cell gives information.
const ONLY_DEAD_CELLS: f64 = 0.5;

pub struct Evaluation {
    /// Proportional to the chance of winning. It can be compared only among the positions that one move can lead to.
    pub value: f64,
    /// The number of safe cells that have an uncertain neighbour.
    pub safe_cells: usize,
    /// The one of them that is most likely to show a 0.
    pub best_safe: Option<usize>,
}

impl Evaluation {
    /// `dead` marks the cells that are known to give no information.
    pub fn new(logic: &Logic, outcome: &Outcome, dead: &[bool]) -> Self {
        let in_doubt = |&odds: &f64| odds > 0.0 && odds < 1.0;
        let doubts_around = |cell: usize| logic.unknown_neighbours(cell).map(|it| outcome.odds(it)).filter(in_doubt);
        let interior_odds = Some(outcome.interior_odds).filter(in_doubt);
        let mut risks = [0, 1, 2, 3].map(|rank| interior_odds.filter(|_| rank < outcome.interior).unwrap_or(1.0));
        let mut safe_cells = if outcome.interior_odds == 0.0 { outcome.interior } else { 0 };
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
        let value = match (safe_cells, guesses) {
            (0, 0) if outcome.frontier.iter().any(|&cell| in_doubt(&outcome.odds(cell))) => ONLY_DEAD_CELLS,
            (_, 0) => MAX_VALUE,
            (0, _) => 1.0 - (0..RISKS.len()).map(|rank| RISKS[rank] * risks[rank.min(guesses - 1)]).sum::<f64>(),
            _ => SAFE_CELLS[safe_cells.min(SAFE_CELLS.len() - 1)] - NO_ZERO_RISK * no_zero * risks[0],
        };
        Self { value, safe_cells, best_safe }
    }
}
