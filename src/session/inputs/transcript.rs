//! Games as other programs write them, such as `f5d6c3`: squares counted from the board's corner, without passes.

use super::pasted;
use super::typed_moves::legal_form;
use crate::error::{Code, Error, Result};
use crate::game::{Address, Area, Manifest, Move, Position, TRANSCRIPT, Values};
use crate::session::context::Context;
use crate::session::live_game::LiveGame;
use crate::session::saving::save::{Actor, PlayedMove, Save};
use crate::session::turns::{secrets, ticks};
use crate::text;

/// Whether a game's transcript has words with spaces between them, and not just squares.
fn has_words(manifest: &Manifest) -> bool {
    manifest.parses_moves || manifest.has_ticks
}

/// Leaves only the squares in a pasted transcript, so that a script can read it too.
pub fn tidy(manifest: &Manifest, options: &mut Values) {
    let Some(transcript) = options.get_mut(TRANSCRIPT).filter(|_| !has_words(manifest)) else { return };
    let Some(squares) = transcript.as_str().map(pasted::squares) else { return };
    // A transcript with anything else in it stays as it is, for `play` to refuse.
    if squares.iter().all(|square| square.parse::<Address>().is_ok()) {
        *transcript = squares.concat().into();
    }
}

/// Plays the `transcript` option of a game that has just been dealt.
pub fn play(live: &mut LiveGame) -> Result<()> {
    let transcript = live.save.current.rules.get(TRANSCRIPT).and_then(|value| value.as_str()).unwrap_or_default();
    let words = if has_words(live.game.manifest()) {
        transcript.split_whitespace().map(String::from).collect()
    } else {
        pasted::squares(transcript)
    };
    live.play_replies(false)?;
    live.log_turn()?;
    for (word, number) in words.iter().zip(1..) {
        play_word(live, word).map_err(|error| match error.code {
            Code::IllegalMove => {
                let word = text::excerpt(word);
                Code::BadOption.because(format!("transcript: move {number}, {word}: {}", error.message))
            }
            _ => error,
        })?;
    }
    Ok(())
}

fn play_word(live: &mut LiveGame, word: &str) -> Result<()> {
    for chosen in moves_of(live.position.as_ref(), word)? {
        if live.position.is_over()? {
            return Err(illegal("the game is over by then"));
        }
        let legal = match live.position.why_illegal(&chosen)? {
            None => chosen,
            Some(reason) if chosen.from.is_empty() => return Err(illegal(&reason)),
            // A path may leave out its hops.
            Some(reason) => {
                legal_form(live, live.position.as_ref(), &chosen, word).or(Err(illegal(&reason)))?.remove(0)
            }
        };
        live.play(&legal, Actor::Transcript)?;
        live.play_replies(false)?;
        live.log_turn()?;
        live.require_room()?;
    }
    Ok(())
}

fn moves_of(position: &dyn Position, word: &str) -> Result<Vec<Move>> {
    if let Some(count) = ticks::count_in(position, word)? {
        return Ok(vec![Move::tick(); count]);
    }
    let board = position.board();
    let from_corner = Area::sized(Address::default(), board.rows().count(), board.cols().count());
    let chosen = Move::parse(word, from_corner);
    if chosen.cell.is_some() {
        return Ok(vec![chosen]);
    }
    let moves = position.word_to_moves(&chosen.word)?.map_err(|reason| illegal(&reason))?;
    if moves.is_empty() { Err(illegal("it is not a square of the board")) } else { Ok(moves) }
}

fn illegal(reason: &str) -> Error {
    Code::IllegalMove.because(reason)
}

/// The moves so far, as the option `transcript` takes them. Bare squares need no spaces between them.
pub fn transcript(context: &Context, save: &Save) -> Result<String> {
    let viewer = secrets::viewer(context, save, context.position(save)?.as_ref())?;
    let moves: Vec<&PlayedMove> = save.moves().filter(|played| !played.seen_by(&viewer).is_pass()).collect();
    let gap = if moves.iter().all(|played| played.seen_by(&viewer).lone_cell().is_some()) { "" } else { " " };
    let words: Vec<String> = moves.iter().map(|played| played.spelled(&viewer, Address::default())).collect();
    Ok(words.join(gap).to_lowercase())
}
