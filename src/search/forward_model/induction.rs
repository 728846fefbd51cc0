//! Works out a forward model from random games, and gives up as soon as the script contradicts it.

use super::rules::{Rewrite, Rule, Rules};
use crate::error::Result;
use crate::game::{MoveId, Slot, Standing};
use crate::search::searcher::Searcher;

const GAME: Slot = 0;
const SCRATCH: Slot = 1;
/// The rules are judged by this many of the latest games.
const JUDGED_GAMES: usize = 8;
/// In those games, they may have failed to list one legal move in this many.
const MOVES_PER_OMISSION: usize = 100;
const LONGEST_GAME: usize = 400;

/// How many legal moves one game listed, and how many of those the rules did not know to be legal.
#[derive(Default)]
struct Score {
    listed: usize,
    omitted: usize,
}

/// The rules that hold from the searcher's position on, if they are of the kind that a forward model can have. The
/// searcher must be reading its boards.
pub fn induce(searcher: &mut Searcher) -> Result<Option<Rules>> {
    let mut rules = Rules::default();
    let mut scores = Vec::new();
    loop {
        // Once there are enough games to judge by, the last one is played out even if the allowance ends meanwhile.
        let must_finish = scores.len() >= JUDGED_GAMES;
        let Some(score) = study_a_game(searcher, &mut rules, must_finish)? else { return Ok(None) };
        scores.push(score);
        let judged = &scores[scores.len().saturating_sub(JUDGED_GAMES)..];
        let listed: usize = judged.iter().map(|score| score.listed).sum();
        let omitted: usize = judged.iter().map(|score| score.omitted).sum();
        let has_enough_games = judged.len() == JUDGED_GAMES;
        if searcher.must_stop() || (has_enough_games && omitted == 0) {
            // The first move is played for real, so the rules must be exactly right about which moves there are.
            searcher.start(GAME)?;
            let first_moves = searcher.first_moves()?;
            let fit = omitted * MOVES_PER_OMISSION <= listed && omissions(searcher, &rules, &first_moves) == Some(0);
            return Ok((has_enough_games && fit && rules.endings.iter().all(Option::is_some)).then_some(rules));
        }
    }
}

/// Plays a random game, and extends the rules by what it shows. Returns `None` if it contradicts them, or is cut short.
fn study_a_game(searcher: &mut Searcher, rules: &mut Rules, must_finish: bool) -> Result<Option<Score>> {
    let mut score = Score::default();
    searcher.start(GAME)?;
    for _ in 0..LONGEST_GAME {
        let moves = searcher.moves(GAME)?;
        let Some(omitted) = omissions(searcher, rules, &moves) else { break };
        if !must_finish && (searcher.must_stop() || !searcher.can_afford(omitted as u64)) {
            break;
        }
        score.listed += moves.len();
        score.omitted += omitted;
        if omitted > 0 {
            extend(searcher, rules, &moves)?;
        }
        let Some(&chosen) = searcher.random.pick(&moves) else { break };
        let mut foreseen = searcher.boards().at(GAME).clone();
        let has_move = matches!(rules.play(&mut foreseen, chosen), Standing::ToMove(_));
        let standing = searcher.play(GAME, chosen, GAME)?;
        if searcher.boards().at(GAME).cells != foreseen.cells || !searcher.model.is_certain() {
            break;
        }
        if standing == Standing::ToMove(foreseen.side) {
            continue;
        }
        if has_move || matches!(standing, Standing::ToMove(_)) {
            break;
        }
        // The first ending is taken for the rule, and every later one has to agree with it.
        let usual_ending = *rules.endings[foreseen.side].get_or_insert(standing);
        return Ok((standing == usual_ending).then_some(score));
    }
    Ok(None)
}

/// How many of the legal moves the rules leave out. Returns `None` if they allow a move that is not legal.
fn omissions(searcher: &Searcher, rules: &Rules, legal: &[MoveId]) -> Option<usize> {
    let allowed: Vec<MoveId> = rules.moves(searcher.boards().at(GAME)).collect();
    allowed.iter().all(|id| legal.contains(id)).then(|| legal.len() - allowed.len())
}

/// Makes the rules allow all these moves. A move that is new is played once, to see what it does.
fn extend(searcher: &mut Searcher, rules: &mut Rules, legal: &[MoveId]) -> Result<()> {
    let board = searcher.boards().at(GAME).clone();
    for &id in legal {
        if rules.rule_mut(board.side, id).is_none() {
            searcher.play(GAME, id, SCRATCH)?;
            let changes = searcher.boards().effects.last(board.side, id).into_iter().flat_map(|effect| &effect.changes);
            let rewrites = changes.map(|&change| Rewrite { change, allowed: 0 }).collect();
            rules.add(board.side, Rule { id, rewrites });
        }
        for rewrite in rules.rule_mut(board.side, id).into_iter().flat_map(|rule| &mut rule.rewrites) {
            rewrite.allowed |= 1 << board.cells[rewrite.change.cell];
        }
    }
    Ok(())
}
