//! What is laid over the script's picture of the board: a selection, a hint, and what the last turn changed.

use std::rc::Rc;

use super::move_names;
use crate::error::Result;
use crate::game::{
    Address, Advice, Board, Changes, Event, MAIN_ACTION, Move, ORIGINAL_THEME, Position, PositionInput, Scene, Style,
    Viewer,
};
use crate::session::context::Context;
use crate::session::inputs::selection::{self, Pick};
use crate::session::saving::replay::replay;
use crate::session::saving::save::Save;

/// Shows the selected cells and where the move may go on, and returns the same information as text.
pub fn draw_selection(board: &mut Board, position: &dyn PositionInput, selected: &[Address]) -> Result<Option<String>> {
    if selected.is_empty() {
        return Ok(None);
    }
    let game = position.game();
    if let [cell] = selected
        && let Some(preview) = position.preview(&Move::on(*cell))?
    {
        overlay(board, &preview.cells, &game.style("preview")?);
        return Ok(Some(preview.text));
    }
    let moves = position.moves()?;
    let Pick::Partial(targets) = selection::resolve(&moves, selected) else { return Ok(None) };
    overlay(board, selected, &game.style("move_start")?);
    for cell in targets.iter().filter(|cell| position.has_cell(**cell)) {
        // An occupied cell gets another style, since the dot that marks an empty cell would hide a piece that can be
        // taken.
        let is_empty = board.cells[cell.row * board.cols + cell.col].text().is_empty();
        overlay(board, &[*cell], &game.style(if is_empty { "move_target" } else { "move_capture" })?);
    }
    Ok(Some(game.phrases().say("selected", &[&position.spell(&Move::along("", selected.to_vec()))])))
}

/// Shows a hint on the board, and returns it in words.
pub fn draw_advice(board: &mut Board, position: &dyn Position, advice: &Advice) -> Result<String> {
    let phrases = position.game().phrases();
    for (cell, style) in &advice.cells {
        overlay(board, &[*cell], style);
    }
    let mut sentences = Vec::new();
    if let Some(chosen) = &advice.chosen {
        draw_move(board, position, chosen, "hint")?;
        sentences.push(phrases.say("hint_move", &[&move_names::name(position, chosen)]));
    }
    sentences.extend([advice.why.clone(), phrases.certainty(advice.exact)]);
    sentences.retain(|sentence| !sentence.is_empty());
    Ok(sentences.join(" "))
}

/// Lays a style over the move's cells. For a move that names no cell, it goes over every cell where a mark plays it.
pub fn draw_move(board: &mut Board, position: &dyn PositionInput, chosen: &Move, style: &str) -> Result<()> {
    let mut cells = Vec::from_iter(chosen.path());
    if cells.is_empty() {
        for cell in position.cells() {
            let meant = position.mark_to_moves(cell, MAIN_ACTION, None)?;
            if meant.is_ok_and(|meant| meant == std::slice::from_ref(chosen)) {
                cells.push(cell);
            }
        }
    }
    overlay(board, &cells, &position.game().style(style)?);
    Ok(())
}

/// Lays a style over cells. Cells that are not on the board are ignored.
pub fn overlay(board: &mut Board, cells: &[Address], top: &Style) {
    for cell in cells.iter().filter(|cell| cell.row < board.rows && cell.col < board.cols) {
        Rc::make_mut(&mut board.cells[cell.row * board.cols + cell.col]).overlay(top);
    }
}

/// The cells that the last turn changed, found by comparing the script's pictures before and after it. Both pictures
/// are drawn in the style of an earlier turn, which leaves out aids that move with every turn, such as the stars on
/// legal moves.
pub fn last_changes(
    context: &Context,
    save: &Save,
    position: &dyn Position,
    viewer: &Viewer,
) -> Result<Option<Changes>> {
    let game = position.game();
    let is_same_level = save.last_turn().is_some_and(|turn| turn.event != Some(Event::Level));
    if !is_same_level || game.appearance().theme == ORIGINAL_THEME {
        return Ok(None);
    }
    let Some(color) = game.style("changed")?.outline else { return Ok(None) };

    let previous_turn = save.cursor - 1;
    let mut before = None;
    replay(&context.game(save)?, save, previous_turn..=previous_turn, |_, earlier| {
        before = Some(earlier.view(Scene::earlier(viewer))?.board);
        Ok(())
    })?;
    let after = position.view(Scene::earlier(viewer))?.board;
    let Some(before) = before.filter(|before| before.rows == after.rows && before.cols == after.cols) else {
        return Ok(None);
    };
    let cells = before.cells.iter().zip(&after.cells).map(|(old, new)| !shows_the_same(old, new)).collect();
    Ok(Some(Changes { cells, color }))
}

/// Whether two styles show the same content. Outlines do not count, since scripts use them to point at cells that have
/// not changed, such as a winning line.
fn shows_the_same(old: &Style, new: &Style) -> bool {
    old.text() == new.text() && old.shown_note() == new.shown_note() && old.fill == new.fill && old.color == new.color
}
