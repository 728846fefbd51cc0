//! A game as plain values for the player's formulas. They are the same in every theme and language.

use serde_json::{Value as Json, json};

use crate::error::Result;
use crate::game::{GameData, Position, Scene, Status};
use crate::session::context::Context;
use crate::session::saving::save::{PlayedMove, Save};
use crate::session::turns::scores::{self, MOST_LISTED_MOVES};
use crate::session::turns::{secrets, unfinished};

/// The contents of the data sheet. They hold only what `--json` prints too, and so nothing that is hidden from the
/// player.
pub fn game_data(context: &Context, save: &Save) -> Result<GameData> {
    match unfinished::preview(context, save)? {
        Some((previewed, position)) => data_of(&previewed, position.as_ref()),
        None => data_of(save, context.position(save)?.as_ref()),
    }
}

fn data_of(save: &Save, position: &dyn Position) -> Result<GameData> {
    let viewer = secrets::lasting_viewer(save, position)?;
    let picture = position.view(Scene::earlier(&viewer))?;
    let outcome = position.outcome()?;
    let scores = scores::in_report(&picture.report);
    let mut facts = vec![
        ("game".to_owned(), json!(save.game)),
        ("turn".to_owned(), json!(save.cursor)),
        ("status".to_owned(), json!(outcome.status)),
        ("to_move".to_owned(), json!(position.to_move()?.filter(|_| outcome.status == Status::Playing))),
        ("winner".to_owned(), json!(outcome.winner)),
    ];
    facts.extend(scores.iter().map(|(name, number)| (name.clone(), json!(number))));

    let score_names: Vec<&String> = scores.keys().collect();
    let row = |(turn, played): (usize, &PlayedMove)| {
        let mut row = vec![
            json!(turn),
            json!(played.spelled(&viewer, position.board().first)),
            json!(played.side),
            json!(played.by),
        ];
        row.extend(score_names.iter().map(|name| json!(played.scores.get(*name))));
        row
    };
    let numbered_turns = save.played().enumerate().map(|(index, turn)| (index + 1, turn));
    let all_moves = numbered_turns.flat_map(|(number, turn)| turn.moves.iter().map(move |played| (number, played)));
    let mut moves: Vec<Vec<Json>> = all_moves.rev().take(MOST_LISTED_MOVES).map(row).collect();
    moves.reverse();
    let move_columns = ["turn", "move", "side", "by"].map(String::from).into_iter().chain(scores.keys().cloned());

    let rows = picture.board.cells.chunks(picture.board.cols);
    let board = rows.map(|cells| cells.iter().map(|cell| cell.symbol().to_owned()).collect()).collect();
    Ok(GameData { facts, move_columns: move_columns.collect(), moves, board })
}
