//! Plays the moves that a player has typed, as turns.
//!
//! The opening, passes and the computer's replies play themselves. They may be spelled out all the same, so that the
//! `moves` of a report can be fed back.

use std::collections::HashSet;

use super::selection::{self, Pick};
use crate::error::{Code, Result};
use crate::game::{Address, MAIN_ACTION, Move, Position, TRANSCRIPT, Viewer};
use crate::session::live_game::{LiveGame, require_playing};
use crate::session::saving::save::{Actor, PlayedMove};
use crate::session::turns::{secrets, ticks};
use crate::text;

/// The moves of one command, while they are being played.
struct Sequence {
    /// The position before the command.
    before: Box<dyn Position>,
    seen: HashSet<Move>,
    /// The passes and replies that were played automatically since the player's last move. The player may type them
    /// next.
    replies: Vec<Move>,
    /// The words that came after the end of the game.
    left_over: Vec<String>,
}

/// Plays typed moves, each as a turn of its own. Moves after the end of the game are ignored, since an error would
/// reveal the ending without saving it.
pub fn play(live: &mut LiveGame, words: &[&str]) -> Result<()> {
    if words.is_empty() {
        return Ok(());
    }
    secrets::require_seated(live)?;
    let mut sequence = Sequence {
        before: live.position.duplicate()?,
        seen: HashSet::new(),
        // The reply to an earlier command is on the board by now, so typing it again is a mistake.
        replies: last_replies(live).filter(Move::is_pass).collect(),
        left_over: Vec::new(),
    };
    for &word in skip_opening(live, words) {
        if let Some(count) = ticks::count_in(live.position.as_ref(), word)? {
            sequence.play_ticks(live, count, word)?;
            continue;
        }
        // The next side's notation is not tried out, since that side's secrets may decide what a word means.
        let moves = match secrets::require_seated(live) {
            Ok(()) => moves_of(live, word)?,
            Err(_) => vec![Move::parse(word, live.position.board())],
        };
        match &moves[..] {
            [chosen] => sequence.play(live, chosen, word)?,
            several => {
                for (chosen, number) in several.iter().zip(1..) {
                    let name = format!("{} ({number}/{})", live.position.spell(chosen), several.len());
                    sequence.play(live, chosen, &name)?;
                }
            }
        }
    }
    if !sequence.left_over.is_empty() {
        live.news.notices.push(live.game.phrases().say("left_over", &[&text::listed(sequence.left_over)]));
    }
    Ok(())
}

/// The moves that a word stands for. A word that names no cells may be in the game's own notation, where it can stand
/// for several moves.
fn moves_of(live: &LiveGame, word: &str) -> Result<Vec<Move>> {
    let chosen = Move::parse(word, live.position.board());
    if chosen.cell.is_some() {
        return Ok(vec![chosen]);
    }
    let moves = live.position.word_to_moves(&chosen.word)?;
    let moves = moves.map_err(|reason| live.refusal(&text::excerpt(word), &reason))?;
    Ok(if moves.is_empty() { vec![chosen] } else { moves })
}

impl Sequence {
    /// Plays a run of ticks, as far as the game goes on.
    fn play_ticks(&mut self, live: &mut LiveGame, count: usize, typed: &str) -> Result<()> {
        for _ in 0..count {
            self.play(live, &Move::tick(), typed)?;
            live.require_room()?;
            if live.position.is_over()? {
                break;
            }
        }
        Ok(())
    }

    /// Plays one move. `typed` is the move's name in messages.
    fn play(&mut self, live: &mut LiveGame, chosen: &Move, typed: &str) -> Result<()> {
        let is_first_mention = self.seen.insert(chosen.clone());
        if self.take_reply(chosen) {
            return Ok(());
        }
        if secrets::require_seated(live).is_err() {
            note_not_all_played(live);
            return Ok(());
        }
        if is_first_mention && is_redundant(live, chosen, self.before.as_ref())? {
            return Ok(());
        }
        if live.position.is_over()? && !self.before.is_over()? {
            self.left_over.push(text::excerpt(typed));
            return Ok(());
        }
        match legal_form(live, live.position.as_ref(), chosen, typed) {
            Ok(legal) => live.play_line(&legal, |live, reason| live.refusal(typed, reason))?,
            // Only a move that was illegal before this command is refused. Otherwise the error would leak hidden cells.
            Err(refusal) if refusal.code == Code::IllegalMove && live.game.manifest().has_hidden_state() => {
                legal_form(live, self.before.as_ref(), chosen, typed)?;
                if secrets::are_between_people(live.game.manifest(), &live.save) {
                    note_not_all_played(live);
                } else {
                    live.news.notices.push(refusal.message);
                }
                return Ok(());
            }
            Err(refusal) => return Err(refusal),
        }
        live.end_turn()?;
        self.replies = last_replies(live).collect();
        Ok(())
    }

    /// Whether the move only repeats the next of the replies, which is then ticked off. Passes may be left out.
    fn take_reply(&mut self, chosen: &Move) -> bool {
        match self.replies.iter().position(|reply| reply == chosen || !reply.is_pass()) {
            Some(next) if self.replies[next] == *chosen => {
                self.replies.drain(..=next);
                true
            }
            _ => false,
        }
    }
}

/// Says that a move was left out. The notice does not name the move, since the next side may read it.
fn note_not_all_played(live: &mut LiveGame) {
    let notice = live.game.phrases().plain("not_all_played");
    if !live.news.notices.contains(&notice) {
        live.news.notices.push(notice);
    }
}

/// In a game that has just begun, leaves out the words that spell its whole opening, if more words follow.
fn skip_opening<'a>(live: &LiveGame, words: &'a [&'a str]) -> &'a [&'a str] {
    if live.save.cursor != live.save.opening {
        return words;
    }
    let length = live.save.moves().count();
    let board = live.position.board();
    let is_same = |(played, word): (&PlayedMove, &&str)| {
        Move::parse(word, board).spelled(board.first) == played.spelled(&Viewer::default(), board.first)
    };
    let is_spelled = live.save.moves().zip(words).all(is_same);
    if is_spelled && words.len() > length { &words[length..] } else { words }
}

/// The passes and replies of the last turn, except for any that could be the player's own next move.
fn last_replies(live: &LiveGame) -> impl Iterator<Item = Move> {
    let moves = live.save.last_turn().into_iter().flat_map(|turn| &turn.moves);
    let replies =
        moves.filter(|it| matches!(it.by, Actor::Forced | Actor::Computer)).map(|it| it.seen_by_all().clone());
    replies.filter(|chosen| live.position.why_illegal(chosen).is_ok_and(|reason| reason.is_some()))
}

/// Whether earlier moves of the command have already had this move's effect. This lets a solver's line of safe cells be
/// played unchanged, although one cell may open others.
fn is_redundant(live: &LiveGame, chosen: &Move, before: &dyn Position) -> Result<bool> {
    Ok(chosen.cell.is_some()
        && before.board() == live.position.board()
        && live.position.is_redundant(chosen, before)?
        && before.why_illegal(chosen)?.is_none()
        && (live.position.is_over()? || live.position.why_illegal(chosen)?.is_some()))
}

/// The move itself if it is legal, or else the legal moves that the player must have meant by it.
pub fn legal_form(live: &LiveGame, position: &dyn Position, chosen: &Move, typed: &str) -> Result<Vec<Move>> {
    require_playing(position)?;
    let Some(mut reason) = position.why_illegal(chosen)? else { return Ok(vec![chosen.clone()]) };
    if !chosen.from.is_empty() {
        let meant = whole_path(position, chosen, typed)?;
        return meant.map(|meant| vec![meant]).ok_or_else(|| live.refusal(&position.spell(chosen), &reason));
    }
    // A bare cell stands for the same moves as a mark on that cell.
    if let Some(cell) = chosen.cell.filter(|_| chosen.word.is_empty()) {
        match position.mark_to_moves(cell, MAIN_ACTION, None)? {
            Ok(meant) if !meant.is_empty() && position.why_illegal(&meant[0])?.is_none() => return Ok(meant),
            Ok(_) => {}
            Err(refusal) => reason = refusal,
        }
    }
    let place = typed.rsplit(':').next().and_then(|place| text::folded(place).parse::<Address>().ok());
    let mut refusal = match (chosen.cell, place) {
        (Some(_), _) => live.refusal(&position.spell(chosen), &reason),
        (None, Some(at)) => live.refusal(&at.to_string(), &live.game.phrases().say("off_board", &[&position.board()])),
        (None, None) => live.refusal(&text::excerpt(typed), &reason),
    };
    if let Some(at) = place
        && let Some(meant) = as_square(position, at)?
    {
        refusal.message = format!("{} {meant}", refusal.message);
    }
    Err(refusal.at(place))
}

/// Finds the legal move that a typed path means. A player may leave out the hops of a long path, and a script may have
/// a word that only looks like a path.
fn whole_path(position: &dyn Position, chosen: &Move, typed: &str) -> Result<Option<Move>> {
    let moves = position.moves()?;
    let picked: Vec<Address> = chosen.path().collect();
    if let Pick::Whole(meant) = selection::resolve(&moves, &picked)
        && meant[0].cell == chosen.cell
        && chosen.word.is_empty()
    {
        return Ok(Some(meant[0].clone()));
    }
    let word = Move::along(&text::folded(typed), Vec::new());
    Ok(moves.contains(&word).then_some(word))
}

/// If an address would be a legal move when read as a square of a transcript, says which cell that is.
fn as_square(position: &dyn Position, typed: Address) -> Result<Option<String>> {
    let game = position.game();
    let square = Move::on(typed);
    let has_transcripts = game.manifest().options.contains_key(TRANSCRIPT);
    if !has_transcripts || !position.has_cell(typed) || position.why_illegal(&square)?.is_some() {
        return Ok(None);
    }
    Ok(Some(game.phrases().say("in_notation", &[&typed.to_string().to_lowercase(), &position.spell(&square)])))
}
