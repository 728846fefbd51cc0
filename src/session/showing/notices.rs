//! The panel's notices, which are shown only when they apply.

use crate::error::Result;
use crate::game::{Game, Phrases, PositionRules, Substitution, Viewer};
use crate::session::live_game::News;
use crate::session::saving::save::{Actor, Help, Save, Turn};
use crate::session::turns::{correspondence, secrets};
use crate::text;

/// The step's own notices, what the other player last did, and any pass.
pub fn of_last_turn(save: &Save, position: &dyn PositionRules, news: &News) -> Vec<String> {
    let phrases = position.game().phrases();
    let mut lines = news.notices.clone();
    lines.extend(correspondence::last_visit(save, phrases));
    lines.extend(save.last_turn().and_then(|turn| forced_pass(turn, phrases)));
    lines
}

/// Tells of a turn's last forced pass. If the computer has moved since, the side that passed is to move again, so the
/// pass is told in the past tense.
fn forced_pass(turn: &Turn, phrases: &Phrases) -> Option<String> {
    let pass = turn.moves.iter().rposition(|played| played.by == Actor::Forced)?;
    let passer = phrases.plain(turn.moves[pass].side.as_ref()?);
    Some(match turn.moves.get(pass + 1).and_then(|next| next.side.as_ref()) {
        Some(mover) => phrases.say("passed", &[&passer, &phrases.plain(mover)]),
        None => phrases.say("passes", &[&passer]),
    })
}

/// Between people with secrets: says for whom the sheet is covered or uncovered.
pub fn of_cover(save: &Save, position: &dyn PositionRules, viewer: &Viewer) -> Result<Option<String>> {
    if viewer.sees_all || !secrets::are_between_people(position.game().manifest(), save) {
        return Ok(None);
    }
    let phrases = position.game().phrases();
    let name = |side: &str| correspondence::name(save, phrases, side);
    Ok(Some(match &viewer.side {
        Some(side) => phrases.say("uncovered", &[&name(side)]),
        None => phrases.say("covered", &[&name(&position.to_move()?.unwrap_or_default())]),
    }))
}

/// Between people with secrets: counts the things by which somebody may have seen too much. These lines stay for the
/// rest of the game.
pub fn of_peeking(save: &Save, game: &dyn Game) -> Vec<String> {
    let mut lines = Vec::new();
    if !secrets::are_between_people(game.manifest(), save) {
        return lines;
    }
    // Going on from a backup or an older copy counts as an undo, though it lists no turn as undone.
    let taken_back = save.undone.len().max(usize::from(save.helped.contains(&Help::Undo)));
    if taken_back > 0 {
        lines.push(game.phrases().say("turns_taken_back", &[&taken_back]));
    }
    if save.seats_taken_over > 0 {
        lines.push(game.phrases().say("seats_taken_over", &[&save.seats_taken_over]));
    }
    lines
}

/// A notice for when the game is not played by the script or the rules that the player would expect.
pub fn of_script(save: &Save, game: &dyn Game) -> Option<String> {
    let phrases = game.phrases();
    match game.substitution() {
        Some(Substitution::CarriedScriptWaits) => Some(phrases.say("script_waits", &[&carried_scripts(save)])),
        Some(Substitution::OwnScriptUnused) => Some(phrases.say("own_script_unused", &[&format!("{}.lua", save.game)])),
        None => {
            let changed = save.changed_rules(game.manifest());
            (!changed.is_empty()).then(|| phrases.say("rules_changed", &[&text::listed(changed)]))
        }
    }
}

/// The file names of the user's scripts that are stored in the save.
pub fn carried_scripts(save: &Save) -> String {
    text::listed(save.origin.files.keys().map(|name| format!("{}.lua", text::excerpt(name))))
}
