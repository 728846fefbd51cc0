//! Tests a script's declaration that its rules do not depend on its counters.

use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::error::Result;
use crate::game::{Counters, Position, Slot, Standing};
use crate::search::searcher::Searcher;

/// The test ends after this many random moves, or on a large board after this many steps.
const TEST_MOVES: i64 = 200;
const TEST_STEPS: u64 = 2_000;
/// An amount to add to a counter, large enough to pass any limit that the rules may set.
const FAR: i64 = 1_000_000;
/// The slots of the game that is played, and of its copy with other counters.
const USUAL: Slot = 0;
const SHIFTED: Slot = 1;

/// Whether the script declares counters, and random play from this position shows that its rules depend on a counter.
pub fn are_wrongly_declared(position: &dyn Position) -> Result<bool> {
    let budget = Budget::default();
    let mut searcher = Searcher::new(position, &budget, 0)?;
    let is_testable = searcher.model.counters() == Counters::Declared && searcher.model.is_certain();
    Ok(is_testable && affect_the_rules(&mut searcher)?)
}

/// Plays the same random moves with the true counters and with shifted counters, and tells whether anything else
/// differs.
pub(super) fn affect_the_rules(searcher: &mut Searcher) -> Result<bool> {
    searcher.model.use_all_moves(true);
    searcher.model.ignore_counters(true);
    let differs = play_side_by_side(searcher);
    searcher.model.ignore_counters(false);
    searcher.model.use_all_moves(false);
    differs
}

fn play_side_by_side(searcher: &mut Searcher) -> Result<bool> {
    searcher.allow_at_least(TEST_STEPS, TEST_MOVES as u64);
    let mut random = Random::new(0);
    let mut is_playing = false;
    for count in 0..TEST_MOVES {
        if !is_playing {
            searcher.model.start(USUAL, true)?;
            searcher.model.start(SHIFTED, true)?;
        }
        let moves = searcher.moves(USUAL)?;
        let Some(&chosen) = random.pick(&moves) else {
            is_playing = false;
            continue;
        };
        let standing = searcher.play(USUAL, chosen, USUAL)?;
        // Small amounts find a rule such as "every third move", and the large amount finds a rule such as "within 50
        // moves".
        let amount = if count % 2 == 0 { FAR } else { count / 2 + 1 };
        searcher.model.shift_counters(SHIFTED, amount)?;
        let shifted_standing = match searcher.moves(SHIFTED) {
            Ok(shifted_moves) if shifted_moves == moves => searcher.play(SHIFTED, chosen, SHIFTED).ok(),
            // The same call has just worked with the true counters, so an error is a difference too.
            _ => None,
        };
        if !searcher.model.is_certain() {
            break;
        }
        is_playing = matches!(standing, Standing::ToMove(_));
        // Only states of a running game are compared, since a finished game may record its counters, as in "cleared in
        // 12 moves".
        let states_differ = is_playing && searcher.model.key(SHIFTED)? != searcher.model.key(USUAL)?;
        if shifted_standing != Some(standing) || states_differ {
            return Ok(true);
        }
        searcher.model.shift_counters(SHIFTED, -amount)?;
        if searcher.must_stop() {
            break;
        }
    }
    Ok(false)
}
