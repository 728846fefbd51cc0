//! The general search's verdicts on moves. A move is a mistake only if it misses a forced win or allows the opponent a
//! forced win.

use super::answer::number;
use crate::engines::budget::Budget;
use crate::error::Result;
use crate::game::{Move, Position, STEPS_FOR_ADVICE, Verdict};
use crate::search::alphabeta::Goal;
use crate::search::findings::{Rating, Worth};
use crate::search::learning::best_network;
use crate::search::searcher::Searcher;
use crate::search::tree_methods;

pub fn judge(position: &dyn Position, played: &Move, budget: &Budget) -> Result<Verdict> {
    let mut searcher = Searcher::new(position, budget, 0)?;
    searcher.network = best_network(position);
    let mut found = tree_methods::search_candidates(&mut searcher, STEPS_FOR_ADVICE, Goal::AllValues)?;
    let mut rating = rating_of(&searcher, &found.ratings, played)?;
    let value = match rating.map(|rating| rating.worth) {
        Some(Worth::Estimate(value) | Worth::Guess(value)) => number(value * sign_on_chart(position)?),
        _ => None,
    };
    let was_barely_tried = rating.is_some_and(|rating| matches!(rating.worth, Worth::Guess(_)));
    let has_pruned = searcher.model.has_pruned();
    if (has_pruned || was_barely_tried) && tree_methods::can_check_replies(&searcher) {
        if has_pruned {
            found = tree_methods::check(&mut searcher, found, STEPS_FOR_ADVICE)?;
        }
        let id = searcher.model.id_of(played)?;
        let proof = tree_methods::prove_move(&mut searcher, id, STEPS_FOR_ADVICE)?;
        if proof.is_proved || rating.is_none() {
            rating = Some(proof);
        }
    }
    let verdict = match rating {
        Some(rating) if searcher.sides > 1 => compare(&searcher, found.best(), rating)?,
        _ => Verdict::default(),
    };
    Ok(Verdict { value, ..verdict })
}

/// Judges a move only by wins and losses among all legal moves. `None` if the search finds no win or loss.
pub fn judge_by_proof(position: &dyn Position, played: &Move, budget: &Budget) -> Result<Option<Verdict>> {
    let mut searcher = Searcher::new(position, budget, 0)?;
    if !tree_methods::can_check_replies(&searcher) {
        return Ok(None);
    }
    let id = searcher.model.id_of(played)?;
    let best = tree_methods::prove(&mut searcher, &[id], STEPS_FOR_ADVICE)?.best();
    let rating = if best.id == id { best } else { tree_methods::prove_move(&mut searcher, id, STEPS_FOR_ADVICE)? };
    if !best.is_proved && !rating.is_proved {
        return Ok(None);
    }
    compare(&searcher, best, rating).map(Some)
}

/// The sign for a value on the game's chart, which shows every value from the first side's point of view.
fn sign_on_chart(position: &dyn Position) -> Result<f64> {
    let is_first_side = position.to_move()?.as_ref() == position.game().manifest().sides.first();
    Ok(if is_first_side { 1.0 } else { -1.0 })
}

fn rating_of(searcher: &Searcher, ratings: &[Rating], played: &Move) -> Result<Option<Rating>> {
    for rating in ratings {
        if searcher.position.is_same_move(&searcher.model.move_of(rating.id)?, played)? {
            return Ok(Some(*rating));
        }
    }
    Ok(None)
}

/// Compares the played move with the best move. The verdict states a mistake as a fact only if it is proved.
fn compare(searcher: &Searcher, best: Rating, played: Rating) -> Result<Verdict> {
    let is_both_proved = best.is_proved && played.is_proved;
    let (is_fact, fact, suspicion) = match (best.worth, played.worth) {
        _ if best.id == played.id => return Ok(Verdict::default()),
        (Worth::Win, Worth::Loss | Worth::Estimate(_)) => (is_both_proved, "missed_win", "maybe_missed_win"),
        (Worth::Estimate(_) | Worth::Guess(_), Worth::Loss) => (played.is_proved, "allowed_win", "maybe_allowed_win"),
        _ => return Ok(Verdict::default()),
    };
    let is_fact = is_fact && !searcher.model.has_side_effects()?;
    Ok(Verdict {
        mistake: true,
        better: Some(searcher.model.move_of(best.id)?),
        value: None,
        exact: is_fact && is_both_proved,
        why: searcher.position.game().phrases().plain(if is_fact { fact } else { suspicion }),
    })
}
