//! For `script check`: tests that a game with secrets shows each side only what that side may see.

use crate::error::Result;
use crate::game::{MAIN_ACTION, Move, Position, Scene, Viewer};

/// How many guesses at the hidden fields a position is compared with.
const GUESSES: u64 = 3;

/// Draws the position for every viewer. A `view` does not get the fields that its viewer cannot see, so a `view` that
/// tries to show one of them fails here.
pub fn check_views(position: &dyn Position) -> Result<()> {
    let manifest = position.game().manifest();
    if !manifest.has_secrets() {
        return Ok(());
    }
    let is_over = position.is_over()?;
    for side in manifest.sides.iter().cloned().map(Some).chain([None]) {
        position.view(Scene { earlier: false, viewer: Viewer { side: side.clone(), sees_all: is_over } })?;
        position.view(Scene::earlier(&Viewer { side, sees_all: true }))?;
    }
    Ok(())
}

/// Replaces what the side to move cannot see by guesses from `sample`. That side must find no difference.
pub fn check_guesses(position: &dyn Position, moves: &[Move]) -> Result<()> {
    let game = position.game();
    if !game.manifest().has_secrets() {
        return Ok(());
    }
    let side = position.to_move()?;
    let unseen = game.manifest().unseen_by(side.as_deref());
    let side = side.unwrap_or_default();
    let state = position.snapshot()?.state;
    for seed in 0..GUESSES {
        let Some(guess) = position.guess(seed)? else { return Ok(()) };
        let guessed = guess.snapshot()?.state;
        let mut seen = state.as_object().into_iter().flatten().filter(|(name, _)| !unseen.contains(&name.as_str()));
        if let Some((name, _)) = seen.find(|(name, value)| guessed.get(name) != Some(value)) {
            let problem = format!("it changed state.{name}, which {side} sees; fill in only the fields that are nil");
            return Err(game.mistake("sample", &problem));
        }
        if let Some(function) = first_difference(position, guess.as_ref(), moves)? {
            let problem = format!(
                "its answer to {side} changes with the fields that {side} cannot see ({}), and so gives them away",
                unseen.join(", ")
            );
            return Err(game.mistake(function, &problem));
        }
    }
    Ok(())
}

/// The name of a function that answers the side to move differently in the two positions.
fn first_difference(real: &dyn Position, guess: &dyn Position, moves: &[Move]) -> Result<Option<&'static str>> {
    if guess.moves()? != moves {
        return Ok(Some("moves"));
    }
    for cell in real.cells() {
        if real.mark_to_moves(cell, MAIN_ACTION, None)? != guess.mark_to_moves(cell, MAIN_ACTION, None)? {
            return Ok(Some("mark"));
        }
        let chosen = Move::on(cell);
        if real.why_illegal(&chosen)? != guess.why_illegal(&chosen)? {
            return Ok(Some(if real.lists_all_moves() { "why_not" } else { "accepts" }));
        }

        if real.preview(&chosen)? != guess.preview(&chosen)? {
            return Ok(Some("preview"));
        }
    }
    Ok(None)
}
