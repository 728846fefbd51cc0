//! Chooses the methods for a puzzle, which is a one-player game without randomness or hidden state.

use super::counters;
use super::exploration::{self, Found, Order};
use crate::error::Result;
use crate::game::{Counters, MoveId, STEPS_FOR_ADVICE};
use crate::search::findings::{Claim, Findings, Worth};
use crate::search::mcts;
use crate::search::searcher::Searcher;

/// A puzzle is searched once and its line is then played out, so it gets more steps than one move does.
const BREADTH_FIRST_STEPS: u64 = 400_000;
const BEST_FIRST_STEPS: u64 = 60_000;
/// The steps allowed for a second search that tests a proof which ignored the counters of a user's script.
const RECOUNT_STEPS: u64 = 100_000;
/// With a clock, each search method may take this share of the time that is left.
const SHARE_OF_TIME: f64 = 0.7;

/// The result of looking for a win.
struct Attempt {
    found: Found,
    /// Whether the win is proved to be the shortest, or it is proved that there is no win.
    is_proved: bool,
}

/// Searches a puzzle. Returns `None` if the game is not a puzzle.
pub fn search(searcher: &mut Searcher) -> Result<Option<Findings>> {
    if searcher.sides > 1 || !searcher.model.is_certain() {
        return Ok(None);
    }
    searcher.model.start(0, true)?;
    searcher.first_moves()?;
    let Attempt { found, is_proved } = find_win_without_counters(searcher)?;
    if !searcher.model.is_certain() {
        return Ok(None);
    }
    let findings = match found {
        Found::Win(line) => best_win(searcher, line, is_proved)?,
        Found::NoWin if is_proved && is_scored(searcher) => Findings { claim: Claim::NoWin, ..play_out(searcher)? },
        Found::NoWin if is_proved => Findings::of_line(Claim::NoWin, Vec::new()),
        Found::NoWin => best_attempt(searcher, Vec::new())?,
        Found::Unfinished(line) => best_attempt(searcher, line)?,
    };
    Ok(Some(findings))
}

fn is_endless(searcher: &Searcher) -> bool {
    searcher.position.game().manifest().endless
}

/// Whether the game may be played for its score, because it has an evaluation and always comes to an end.
fn is_scored(searcher: &Searcher) -> bool {
    searcher.model.has_evaluation() && !is_endless(searcher)
}

/// The win that was found, or in a scored game a longer win that scores more.
fn best_win(searcher: &mut Searcher, line: Vec<MoveId>, is_shortest: bool) -> Result<Findings> {
    let mut win = Findings::of_line(if is_shortest { Claim::ShortestWin } else { Claim::SomeWin }, line);
    if !is_scored(searcher) {
        return Ok(win);
    }
    searcher.model.start(0, true)?;
    for &id in &win.line {
        searcher.model.play(0, id, 0)?;
    }
    win.final_value = searcher.model.evaluate(0, 0)?;
    let other = play_out(searcher)?;
    Ok(if other.claim == Claim::SomeWin && other.final_value > win.final_value { other } else { win })
}

/// The findings to report when no win was found. `line` leads to the best position that was seen.
fn best_attempt(searcher: &mut Searcher, line: Vec<MoveId>) -> Result<Findings> {
    let played = play_out(searcher)?;
    let beats_line = played.final_value.is_some() || !searcher.model.has_evaluation();
    if played.claim == Claim::SomeWin || (beats_line && !is_endless(searcher)) {
        return Ok(played);
    }
    Ok(Findings::of_line(Claim::Unsolved, line))
}

/// The best of many games that are played to their end.
fn play_out(searcher: &mut Searcher) -> Result<Findings> {
    searcher.allow(STEPS_FOR_ADVICE, 1.0);
    let found = mcts::search(searcher, None)?;
    let claim = if found.best().worth == Worth::Win { Claim::SomeWin } else { Claim::Unsolved };
    Ok(Findings { claim, ..found })
}

/// Looks for a win, and treats states that differ only in their counters as the same position.
fn find_win_without_counters(searcher: &mut Searcher) -> Result<Attempt> {
    let counters = searcher.model.counters();
    let ignores_counters = match counters {
        Counters::None => false,
        Counters::BuiltIn => true,
        Counters::Declared | Counters::Inherited => !counters::affect_the_rules(searcher)?,
    };
    searcher.model.ignore_counters(ignores_counters);
    let attempt = find_win(searcher)?;
    searcher.model.ignore_counters(false);
    if !ignores_counters || counters == Counters::BuiltIn || !attempt.is_proved {
        return Ok(attempt);
    }
    // A search that keeps the counters does not rely on the script's declaration, but it may be too long to finish.
    searcher.model.use_all_moves(true);
    searcher.allow(RECOUNT_STEPS, SHARE_OF_TIME);
    Ok(match exploration::search(searcher, Order::BreadthFirst)? {
        Found::Unfinished(_) => Attempt { is_proved: counters == Counters::Declared, ..attempt },
        found => Attempt { found, is_proved: !searcher.model.has_pruned() },
    })
}

fn find_win(searcher: &mut Searcher) -> Result<Attempt> {
    searcher.allow(BREADTH_FIRST_STEPS, SHARE_OF_TIME);
    let mut found = exploration::search(searcher, Order::BreadthFirst)?;
    if matches!(found, Found::Unfinished(_)) {
        if searcher.model.has_evaluation() && searcher.model.is_certain() {
            searcher.allow(BEST_FIRST_STEPS, SHARE_OF_TIME);
            found = exploration::search(searcher, Order::BestFirst)?;
        }
        let is_proved = found == Found::NoWin && !searcher.model.has_pruned();
        return Ok(Attempt { found, is_proved });
    }
    if !searcher.model.has_pruned() {
        return Ok(Attempt { found, is_proved: true });
    }
    // The game's candidates may have left out a shorter win, or the only win.
    searcher.model.use_all_moves(true);
    Ok(match exploration::search(searcher, Order::BreadthFirst)? {
        Found::Unfinished(_) => Attempt { found, is_proved: false },
        found => Attempt { found, is_proved: !searcher.model.has_pruned() },
    })
}
