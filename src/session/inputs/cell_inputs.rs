//! Turns marks and clicks on the board into one turn.

use super::selection::{self, Pick};
use crate::error::{Code, Error, Result};
use crate::game::{
    Address, CellAction, CellInput, Event, Game, LONGEST_MARK, MAIN_ACTION, Move, Position, PositionInput, TYPE_ACTION,
};
use crate::session::context::Context;
use crate::session::live_game::{LiveGame, require_playing};
use crate::session::saving::save::{Actor, Save};
use crate::session::turns::secrets;
use crate::text;

/// An input on a cell, with the name that the script has for what it does.
struct NamedInput<'a> {
    input: &'a CellInput,
    action: String,
}

/// The moves that an input stands for, which may be none, or else the reason to refuse it.
type Meaning = Result<Vec<Move>, String>;

/// The cells whose inputs ask for something. Erasing a cell usually asks for nothing.
pub fn meaningful_cells<'a>(
    position: &dyn Position,
    inputs: impl IntoIterator<Item = &'a CellInput>,
) -> Result<Vec<Address>> {
    let erases = position.game().manifest().marks.erase;
    let mut cells = Vec::new();
    for input in inputs.into_iter().filter(|input| position.has_cell(input.cell)) {
        if input.action != CellAction::Erase || (erases && position.mark_to_move(input.cell, "erase")? != Ok(None)) {
            cells.push(input.name);
        }
    }
    Ok(cells)
}

/// Whether a legal move goes from this cell to another.
pub fn starts_a_path(context: &Context, save: &Save, cell: Address) -> Result<bool> {
    let position = context.position(save)?;
    let is_seated = secrets::require_seat(context, save, position.as_ref()).is_ok();
    Ok(is_seated && position.moves()?.iter().any(|chosen| chosen.from.first() == Some(&cell)))
}

/// Plays the inputs as one turn, or only changes the selection. `selection` is the selection before these inputs.
pub fn play(live: &mut LiveGame, inputs: &[&CellInput], selection: &[Address]) -> Result<()> {
    require_playing(live.position.as_ref())?;
    secrets::require_seated(live)?;
    let mut named = Vec::new();
    // An edited script may have a smaller board than the one on the sheet.
    for &input in inputs.iter().filter(|input| live.position.has_cell(input.cell)) {
        if let Some(action) = action_name(live.game.as_ref(), input)? {
            named.push(NamedInput { input, action });
        }
    }
    if let [NamedInput { input, action }] = &named[..]
        && matches!(input.action, CellAction::Click(_))
        && action == MAIN_ACTION
        && needs_second_click(live.position.as_ref(), input.cell, selection)?
    {
        live.save.selection = vec![input.cell];
        return Ok(());
    }
    if live.game.manifest().marks.many {
        play_all(live, named)?;
    } else if !pick_cells(live, &named, selection)? {
        play_one(live, &named)?;
    } else if live.turn.moves.is_empty() {
        return Ok(());
    }
    if live.turn.moves.is_empty() {
        return Err(Code::NoMark.because(live.game.phrases().plain("no_mark")));
    }
    live.end_turn()
}

/// Whether a click only previews its move. A previewed move is played by a second click, on a cell that the preview
/// shows.
fn needs_second_click(position: &dyn PositionInput, cell: Address, selection: &[Address]) -> Result<bool> {
    let preview = position.preview(&Move::on(cell))?;
    Ok(preview.is_some_and(|preview| !selection.iter().any(|selected| preview.cells.contains(selected))))
}

/// The script's name for an input's action, or `None` if the input means nothing in this game.
fn action_name(game: &dyn Game, input: &CellInput) -> Result<Option<String>> {
    let marks = &game.manifest().marks;
    let phrases = game.phrases();
    let unclear = |why| {
        Code::UnclearMark.because(phrases.say("unclear_mark", &[&input.name, &phrases.plain(why)])).at([input.name])
    };
    match &input.action {
        CellAction::Click(action) => Ok(Some(action.clone())),
        CellAction::Erase => Ok(marks.erase.then(|| "erase".into())),
        CellAction::Type(typed) if marks.typed || !marks.letters.is_empty() => {
            let typed = text::folded(typed);
            let found = marks.letters.iter().find(|(_, letters)| letters.iter().any(|it| text::folded(it) == typed));
            let action = found.map(|(action, _)| action.as_str()).or(marks.typed.then_some(TYPE_ACTION));
            action.map(|action| Some(action.into())).ok_or_else(|| unclear("unclear"))
        }
        CellAction::Type(typed) if typed.chars().count() > LONGEST_MARK => Err(unclear("long_mark")),
        CellAction::Paint if marks.typed => Err(unclear("type_a_value")),
        CellAction::Paint if !marks.letters.is_empty() => Err(unclear("unclear")),
        CellAction::Type(_) | CellAction::Paint => Ok(Some(MAIN_ACTION.into())),
    }
}

fn refusal(live: &LiveGame, input: &CellInput, reason: &str) -> Error {
    live.refusal(&input.name.to_string(), reason).at([input.name])
}

fn too_many(live: &LiveGame, phrase: &str, cells: Vec<Address>) -> Error {
    Code::TooManyMarks.because(live.game.phrases().say(phrase, &[&text::listed(&cells)])).at(cells)
}

/// What an input means in the position as it is now.
fn meaning(live: &LiveGame, NamedInput { input, action }: &NamedInput) -> Result<Meaning> {
    let typed = match &input.action {
        CellAction::Type(typed) if action == TYPE_ACTION && live.game.manifest().marks.typed => {
            Some(text::folded(typed))
        }
        _ => None,
    };
    live.position.mark_to_moves(input.cell, action, typed.as_deref())
}

/// Plays or selects a move from cell to cell. Returns false if the inputs have nothing to do with such a move.
fn pick_cells(live: &mut LiveGame, inputs: &[NamedInput], selection: &[Address]) -> Result<bool> {
    let moves = live.position.moves()?;
    let is_for_a_path = |action: &str| {
        moves.iter().any(|chosen| !chosen.from.is_empty() && (action == MAIN_ACTION || chosen.word == action))
    };
    let inputs: Vec<&NamedInput> = inputs.iter().filter(|named| named.action != "erase").collect();
    if inputs.is_empty() || !inputs.iter().all(|named| is_for_a_path(&named.action)) {
        return Ok(false);
    }
    let cells: Vec<Address> = inputs.iter().map(|named| named.input.cell).collect();
    let names: Vec<Address> = inputs.iter().map(|named| named.input.name).collect();
    let is_move_of_one_cell = cells.len() == 1 && moves.contains(&Move::on(cells[0]));
    // Picking a selected cell again deselects it, or plays it if that cell alone is a move.
    if cells.iter().all(|cell| selection.contains(cell)) {
        return Ok(!is_move_of_one_cell);
    }
    match &selection::readings(&moves, selection, &cells)[..] {
        [picked] => match selection::resolve(&moves, picked) {
            Pick::Whole(along_one_path) => live.play(choose_by_word(&along_one_path, &inputs), Actor::Player)?,
            _ => live.save.selection.clone_from(picked),
        },
        [] if is_move_of_one_cell || (selection.is_empty() && cells.len() == 1) => return Ok(false),
        [] => {
            let path = if cells.len() == 1 { [selection, &cells].concat() } else { cells };
            return Err(refusal_of_path(live, &moves, path)?.at(names));
        }
        _ => return Err(too_many(live, "which_way", names)),
    }
    Ok(true)
}

/// Chooses among moves that differ only in their word. A move that an input names is preferred, then the move without a
/// word, and then the first move.
fn choose_by_word<'a>(moves: &[&'a Move], inputs: &[&NamedInput]) -> &'a Move {
    let named = moves.iter().find(|chosen| inputs.iter().any(|input| chosen.word == input.action));
    let plain = moves.iter().find(|chosen| chosen.word.is_empty());
    named.or(plain).unwrap_or(&moves[0])
}

fn refusal_of_path(live: &LiveGame, moves: &[Move], mut path: Vec<Address>) -> Result<Error> {
    // The path is reordered to begin at a cell where a move could start, since the script's reason is then most
    // helpful.
    let can_start = |cell: &Address| moves.iter().any(|chosen| chosen.from.first() == Some(cell));
    let start = path.iter().position(can_start).unwrap_or(0);
    path.swap(0, start);
    let tried = Move::along("", path);
    let reason = live.position.why_illegal(&tried)?.unwrap_or_else(|| live.game.phrases().plain("not_legal"));
    Ok(live.refusal(&live.position.spell(&tried), &reason))
}

/// Plays one move. Several marks are allowed if they all stand for that move, such as the blocks of one group.
fn play_one(live: &mut LiveGame, inputs: &[NamedInput]) -> Result<()> {
    let mut meant = Vec::new();
    for named in inputs {
        let meaning = meaning(live, named)?;
        if meaning != Ok(Vec::new()) {
            meant.push((named.input, meaning));
        }
    }
    let Some(((input, first), others)) = meant.split_first() else { return Ok(()) };
    for (_, other) in others {
        let is_same = match (first.as_deref(), other.as_deref()) {
            (Ok([one]), Ok([other])) => live.position.is_same_move(one, other)?,
            _ => false,
        };
        if !is_same {
            return Err(too_many(live, "too_many", meant.iter().map(|(input, _)| input.name).collect()));
        }
    }
    let moves = first.as_ref().map_err(|reason| refusal(live, input, reason))?;
    live.play_line(moves, |live, reason| refusal(live, input, reason))
}

/// Plays the marks in row order. Some actions go first, such as flags, since they may be what makes the others legal.
fn play_all(live: &mut LiveGame, inputs: Vec<NamedInput>) -> Result<()> {
    let goes_first = |named: &NamedInput| live.game.manifest().marks.first.contains(&named.action);
    let (early, late): (Vec<_>, Vec<_>) = inputs.into_iter().partition(goes_first);
    let mut left_over = play_group(live, &early)?;
    left_over.extend(play_group(live, &late)?);
    if !left_over.is_empty() && secrets::require_seated(live).is_err() {
        live.news.notices.push(live.game.phrases().plain("not_all_played"));
    } else if !left_over.is_empty() {
        live.news.notices.push(live.game.phrases().say("left_over", &[&text::listed(left_over)]));
    }
    Ok(())
}

/// Plays a group of marks, and returns the cells that were not played because the level or the game had ended.
///
/// A mark keeps the meaning that it had before any of the group was played, since that is the board that the player
/// saw. A typed value, and a mark that was not legal then, is read only when its turn comes. The marks before it may
/// have made room for it.
fn play_group(live: &mut LiveGame, group: &[NamedInput]) -> Result<Vec<Address>> {
    // An earlier group may have passed the turn, and the next side's moves are not for this player to try.
    if secrets::require_seated(live).is_err() {
        return Ok(group.iter().map(|named| named.input.name).collect());
    }
    let first_meanings = group.iter().map(|named| legal_meaning(live, named)).collect::<Result<Vec<_>>>()?;
    let before = live.position.duplicate()?;
    let mut left_over = Vec::new();
    for (named, first_meaning) in group.iter().zip(first_meanings) {
        let input = named.input;
        if secrets::require_seated(live).is_err() {
            left_over.push(input.name);
            continue;
        }
        let is_typed = named.action == TYPE_ACTION;
        let is_done = match first_meaning.as_deref() {
            Ok([]) => !is_typed,
            Ok([chosen]) if before.board() == live.position.board() => {
                live.position.is_redundant(chosen, before.as_ref())?
            }
            _ => false,
        };
        if is_done {
            continue;
        }
        if live.turn.event == Some(Event::Level) || live.position.is_over()? {
            match first_meaning {
                Err(reason) if !is_typed => return Err(refusal(live, input, &reason)),
                _ => left_over.push(input.name),
            }
            continue;
        }
        let moves = if first_meaning.is_ok() && !is_typed { first_meaning } else { meaning(live, named)? };
        let moves = moves.map_err(|reason| refusal(live, input, &reason))?;
        // Undo stops just after a deal, so the moves after a deal are a turn of its own.
        if live.turn.event == Some(Event::Deal) {
            live.log_turn()?;
        }
        live.play_line(&moves, |live, reason| refusal(live, input, reason))?;
    }
    Ok(left_over)
}

/// Like `meaning`, but also refuses an input whose first move is not legal.
fn legal_meaning(live: &LiveGame, input: &NamedInput) -> Result<Meaning> {
    let meaning = meaning(live, input)?;
    if let Ok([first, ..]) = meaning.as_deref()
        && let Some(reason) = live.position.why_illegal(first)?
    {
        return Ok(Err(reason));
    }
    Ok(meaning)
}
