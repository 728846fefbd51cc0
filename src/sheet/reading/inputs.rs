//! Turns what was entered on a sheet into the inputs of a step.

use super::entries::{Entries, Ink, Mark, added_text};
use crate::error::{Code, Result};
use crate::game::{Address, CellAction, CellInput, Command, Game, Input};
use crate::session::{self, Context, Save, Step};
use crate::sheet::cells::ControlCell;
use crate::sheet::drawn_cells::DrawnCells;
use crate::text;

/// Plays the marks or the command on a sheet.
pub fn play_entries(context: &Context, save: &Save, drawn: &DrawnCells, entries: &Entries) -> Result<Step> {
    let game = context.game(save)?;
    let inputs = entry_inputs(game.as_ref(), drawn, entries)?;
    session::step(context, save, &inputs).map_err(|mut refusal| {
        if refusal.code != Code::NoMark || entries.notes.is_empty() {
            return refusal;
        }
        refusal.message += &format!(" {}", game.phrases().say("text_elsewhere", &[&text::listed(&entries.notes)]));
        refusal.at(&entries.notes)
    })
}

/// The inputs that the marks, the controls and the command on a sheet stand for.
pub fn entry_inputs(game: &dyn Game, drawn: &DrawnCells, entries: &Entries) -> Result<Vec<Input>> {
    refuse_strays(game, entries)?;
    let marks = entries.marks.iter().map(|mark| Input::Cell(mark_input(game, drawn, mark)));
    let command = entries.command.as_ref().map(|(at, word)| command(game, drawn, *at, word)).transpose()?;
    // Settings are applied before buttons, so that a new game gets the new settings.
    let (buttons, settings): (Vec<_>, Vec<_>) = entries.controls.iter().partition(|(control, _)| control.is_button);
    let controls = settings.into_iter().chain(buttons).filter_map(|(control, typed)| control_command(control, typed));
    Ok(marks.chain(controls.chain(command).map(Input::Command)).collect())
}

fn control_command(control: &ControlCell, typed: &str) -> Option<Command> {
    if control.is_button {
        return Command::named(&control.name);
    }
    Some(Command::Choose { name: control.name.clone(), value: control.value(typed) })
}

/// The cells whose marks would be lost if the board were drawn afresh.
pub fn pending_cells(context: &Context, save: &Save, drawn: &DrawnCells, entries: &Entries) -> Result<Vec<String>> {
    let position = context.position(save)?;
    let marks: Vec<CellInput> = entries.marks.iter().map(|mark| mark_input(position.game(), drawn, mark)).collect();
    let cells = session::meaningful_cells(position.as_ref(), &marks)?.into_iter();
    Ok(cells.chain(entries.beside.iter().map(|stray| stray.at)).map(String::from).collect())
}

/// The input for an action on the board's `cell`, which is at `at` on the sheet. If the board has labels, they name
/// the cell.
pub fn cell_input(game: &dyn Game, drawn: &DrawnCells, at: Address, cell: Address, action: CellAction) -> CellInput {
    let name = if drawn.board.has_labels() { game.manifest().board.origin.plus(cell) } else { at };
    CellInput { cell, name, action }
}

fn mark_input(game: &dyn Game, drawn: &DrawnCells, mark: &Mark) -> CellInput {
    let action = match &mark.ink {
        Ink::Typed(text) if game.manifest().marks.typed => CellAction::Type(text.clone()),
        Ink::Typed(text) => CellAction::Type(added_text(text, drawn.text(drawn.board.sheet_cell(mark.cell))).into()),
        Ink::Painted(_) => CellAction::Paint,
        Ink::Erased => CellAction::Erase,
    };
    cell_input(game, drawn, mark.at, mark.cell, action)
}

/// Reads a typed command. It may be typed in English, or in the language that the sheet was drawn in.
fn command(game: &dyn Game, drawn: &DrawnCells, at: Address, word: &str) -> Result<Command> {
    let typed = text::folded(word);
    // The drop-down list has the commands in the order of the menu.
    let listed = drawn.choices.iter().position(|choice| text::folded(choice) == typed);
    for (index, (name, command)) in Command::MENU.into_iter().enumerate() {
        if typed == name || listed == Some(index) {
            return Ok(command);
        }
    }
    Command::named(&typed).ok_or_else(|| {
        let message = game.phrases().say("unknown_command", &[&text::excerpt(word), &at, &drawn.choices.join(", ")]);
        Code::UnclearMark.because(message).at([at])
    })
}

/// Refuses marks that are just beside the board, or on the sheet of an earlier turn.
fn refuse_strays(game: &dyn Game, entries: &Entries) -> Result<()> {
    let refusal = |phrase: &str, cells: Vec<String>| {
        Code::StrayMark.because(game.phrases().say(phrase, &[&text::listed(&cells), &entries.board])).at(cells)
    };
    if !entries.beside.is_empty() {
        return Err(refusal("beside_board", entries.beside.iter().map(|stray| stray.at.to_string()).collect()));
    }
    if !entries.on_history.is_empty() {
        return Err(refusal("on_history", entries.on_history.clone()));
    }
    Ok(())
}
