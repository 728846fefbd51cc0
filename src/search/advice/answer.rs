//! Puts what the general search has found into a player's terms: moves, numbers and sentences.

use serde_json::Number;

use crate::error::Result;
use crate::game::{Advice, Move, Solution};
use crate::search::findings::{Claim, Findings, Worth};
use crate::search::searcher::Searcher;

/// A finished search.
pub struct Answer<'a> {
    searcher: Searcher<'a>,
    found: Findings,
}

impl<'a> Answer<'a> {
    pub fn new(searcher: Searcher<'a>, mut found: Findings) -> Result<Self> {
        let claims_a_result = found.claim != Claim::BestTried || found.ratings.iter().any(|rating| rating.is_proved);
        if claims_a_result && searcher.model.has_side_effects()? {
            found.withdraw_proofs();
        }
        Ok(Self { searcher, found })
    }

    pub fn line(&self) -> Result<Vec<Move>> {
        self.found.line.iter().map(|&id| self.searcher.model.move_of(id)).collect()
    }

    pub fn why(&self) -> String {
        let position = self.searcher.position;
        let has_line = !self.found.line.is_empty();
        let mut keys = Vec::new();
        if position.has_own_advice() {
            keys.push("search_took_over");
        }
        keys.push(match self.found.claim {
            Claim::ForcedWin => "search_win",
            Claim::ForcedLoss => "search_loss",
            Claim::Draw => "search_draw",
            Claim::ShortestWin => "search_shortest",
            Claim::SomeWin => "search_found",
            Claim::NoWin => "search_no_win",
            Claim::BestTried => "search_best",
            Claim::Unsolved => "search_nothing",
            Claim::Unreliable => "search_unreliable",
        });
        if has_line && matches!(self.found.claim, Claim::NoWin | Claim::Unsolved) {
            keys.push("search_best");
        }
        let phrases = position.game().phrases();
        let sentences: Vec<String> = keys.iter().map(|key| phrases.say(key, &[&self.found.line.len()])).collect();
        sentences.join(" ")
    }

    pub fn to_advice(&self) -> Result<Advice> {
        let chosen = self.line()?.into_iter().next();
        let mut advice = Advice { chosen, why: self.why(), exact: self.found.is_exact(), ..Advice::default() };
        let game = self.searcher.position.game();
        if game.manifest().has_sides() {
            self.draw_ratings(&mut advice)?;
        }
        if !advice.values.is_empty() {
            advice.why = format!("{} {}", advice.why, game.phrases().plain("search_values"));
        }
        Ok(advice)
    }

    /// Writes the worth of each move that is a single cell into that cell. A win or loss that is not proved gets a
    /// question mark.
    fn draw_ratings(&self, advice: &mut Advice) -> Result<()> {
        let game = self.searcher.position.game();
        for rating in &self.found.ratings {
            let Some(cell) = self.searcher.model.move_of(rating.id)?.lone_cell() else { continue };
            let doubt = if rating.is_proved { "" } else { "?" };
            let text = match rating.worth {
                Worth::Win => game.phrases().plain("win") + doubt,
                Worth::Loss => game.phrases().plain("loss") + doubt,
                Worth::Guess(_) => continue,
                Worth::Estimate(value) => {
                    if let Some(value) = number(value) {
                        advice.values.insert(cell, value);
                    }
                    (value.round() as i64).to_string()
                }
            };
            advice.cells.push((cell, game.style("value")?.saying(text)));
        }
        Ok(())
    }

    pub fn to_solution(&self) -> Result<Solution> {
        let outcome = match self.found.claim {
            Claim::ForcedWin | Claim::ShortestWin | Claim::SomeWin => Some(1.0),
            Claim::ForcedLoss => Some(-1.0),
            Claim::Draw => Some(0.0),
            Claim::NoWin | Claim::BestTried | Claim::Unsolved | Claim::Unreliable => None,
        };
        Ok(Solution {
            line: self.line()?,
            value: self.found.final_value.or(outcome).and_then(number),
            exact: self.found.is_exact(),
            why: self.why(),
            nodes: Some(self.searcher.nodes),
        })
    }
}

/// Converts a value for JSON. A whole number is written without a fraction.
pub fn number(value: f64) -> Option<Number> {
    let whole = value as i64;
    if whole as f64 == value { Some(whole.into()) } else { Number::from_f64(value) }
}
