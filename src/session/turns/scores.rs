//! The scores after each move, which a save keeps for its data sheet. Computing them by replaying the game at every
//! turn would be slow.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json};

use crate::error::Result;
use crate::game::{Position, Scene, Viewer};
use crate::session::context::Context;
use crate::session::saving::replay::{apply_again, replay};
use crate::session::saving::save::{DataSheet, Save, Scores, Turn};

/// The data sheet lists this many of a game's latest moves.
pub const MOST_LISTED_MOVES: usize = 1000;
const MOST_SCORES: usize = 8;
/// The names that a score may not have, because the data sheet already has ranges with these names.
const TAKEN_NAMES: [&str; 7] = ["game", "turn", "status", "to_move", "winner", "moves", "board"];

/// The scores that every side sees.
pub fn of(position: &dyn Position) -> Result<Scores> {
    let onlooker = Viewer { side: None, sees_all: position.is_over()? };
    Ok(in_report(&position.view(Scene::earlier(&onlooker))?.report))
}

/// The numbers in a view's report. A number inside a table is named by the table and its key, as in `discs_black`.
pub fn in_report(report: &Map<String, Json>) -> Scores {
    let mut named: Vec<(String, &Json)> = Vec::new();
    for (name, value) in report {
        match value.as_object() {
            Some(fields) => named.extend(fields.iter().map(|(field, value)| (format!("{name}_{field}"), value))),
            None => named.push((name.clone(), value)),
        }
    }
    let numbers = named.into_iter().filter_map(|(name, value)| Some((name.to_lowercase(), value.as_number()?.clone())));
    numbers.filter(|(name, _)| can_name_a_range(name)).take(MOST_SCORES).collect()
}

fn can_name_a_range(name: &str) -> bool {
    let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    is_plain && (1..=40).contains(&name.len()) && !TAKEN_NAMES.contains(&name)
}

/// Makes a game keep its scores from now on, and works them out for the moves that the data sheet will list.
pub fn keep_scores(context: &Context, save: &mut Save) -> Result<()> {
    if save.data_sheet != DataSheet::None {
        return Ok(());
    }
    let first = save.cursor.saturating_sub(MOST_LISTED_MOVES);
    let mut scored: BTreeMap<usize, Turn> = BTreeMap::new();
    replay(&context.game(save)?, save, first..=save.turns.len(), |index, position| {
        if index < save.turns.len() {
            scored.insert(index, with_scores(&save.turns[index], position.duplicate()?)?);
        }
        Ok(())
    })?;
    let old_turns = save.turns.clone();
    save.turns.truncate(first);
    for index in first..old_turns.len() {
        save.turns.push(scored.remove(&index).unwrap_or_else(|| old_turns[index].clone()));
    }
    save.data_sheet = DataSheet::Wanted;
    Ok(())
}

/// A turn with the scores after each move. `position` is the position before the turn. A move that an edited script no
/// longer allows gets no scores.
fn with_scores(turn: &Turn, mut position: Box<dyn Position>) -> Result<Turn> {
    let mut turn = turn.clone();
    for played in &mut turn.moves {
        if apply_again(position.as_mut(), played, played.times()).is_err() {
            break;
        }
        played.scores = of(position.as_ref())?;
    }
    Ok(turn)
}
