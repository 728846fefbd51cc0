//! From marks and clicks on the board to one turn.

use super::live_game::{LiveGame, require_playing};
use super::save::Actor;
use crate::error::{Code, Result};
use crate::game::{Address, CellAction, CellInput, Event, Game, LONGEST_MARK, MAIN_ACTION, Move, Position};
use crate::text;

/// An input, with the name that the script has for its action.
type Action<'a> = (&'a CellInput, String);

/// The cells whose inputs ask for something. Most erasures do not.
pub fn meaningful_cells<'a>(
    position: &dyn Position,
    inputs: impl IntoIterator<Item = &'a CellInput>,
) -> Result<Vec<Address>> {
    let (erases, mut cells) = (position.game().manifest().marks.erase, Vec::new());
    for input in inputs.into_iter().filter(|input| position.has_cell(input.cell)) {
        if input.action != CellAction::Erase || (erases && position.mark_to_move(input.cell, "erase")? != Ok(None)) {
            cells.push(input.name);
        }
    }
    Ok(cells)
}

pub fn play(live: &mut LiveGame, inputs: &[&CellInput]) -> Result<()> {
    require_playing(live.position.as_ref())?;
    let mut actions = Vec::new();
    // An edited script may have a smaller board than the one on the sheet.
    for &input in inputs.iter().filter(|input| live.position.has_cell(input.cell)) {
        actions.extend(action_name(live.game.as_ref(), input)?.map(|name| (input, name)));
    }
    if live.game.manifest().marks.many { play_all(live, actions) } else { play_one(live, &actions) }?;
    if live.turn.moves.is_empty() {
        return Err(Code::NoMark.because(live.game.phrases().plain("no_mark")));
    }
    live.end_turn()
}

/// `None` if the input means nothing in this game.
fn action_name(game: &dyn Game, input: &CellInput) -> Result<Option<String>> {
    let (marks, phrases) = (&game.manifest().marks, game.phrases());
    let unclear = |why| {
        Code::UnclearMark.because(phrases.say("unclear_mark", &[&input.name, &phrases.plain(why)])).at([input.name])
    };
    match &input.action {
        CellAction::Click(action) => Ok(Some(action.clone())),
        CellAction::Erase => Ok(marks.erase.then(|| "erase".into())),
        CellAction::Type(typed) if !marks.letters.is_empty() => {
            let typed = text::folded(typed);
            let found = marks.letters.iter().find(|(_, letters)| letters.iter().any(|it| text::folded(it) == typed));
            found.map(|(action, _)| Some(action.clone())).ok_or_else(|| unclear("unclear"))
        }
        CellAction::Type(typed) if typed.chars().count() > LONGEST_MARK => Err(unclear("long_mark")),
        CellAction::Paint if !marks.letters.is_empty() => Err(unclear("unclear")),
        CellAction::Type(_) | CellAction::Paint => Ok(Some(MAIN_ACTION.into())),
    }
}

fn require_legal(live: &LiveGame, input: &CellInput, reason: Option<String>) -> Result<()> {
    reason.map_or(Ok(()), |reason| Err(live.refusal(&input.name.to_string(), &reason).at([input.name])))
}

/// The legal move that an action stands for, if it stands for any.
fn legal_move(live: &LiveGame, (input, action): &Action) -> Result<Option<Move>> {
    let meant = live.position.mark_to_move(input.cell, action)?;
    let reason = match &meant {
        Ok(Some(chosen)) => live.position.why_illegal(chosen)?,
        other => other.clone().err(),
    };
    require_legal(live, input, reason).map(|()| meant.ok().flatten())
}

/// Several marks are allowed if they all stand for one move, such as the blocks of one group.
fn play_one(live: &mut LiveGame, actions: &[Action]) -> Result<()> {
    let mut meant = Vec::new();
    for action in actions {
        match live.position.mark_to_move(action.0.cell, &action.1)? {
            Ok(None) => {}
            chosen => meant.push((action, chosen.ok().flatten())),
        }
    }
    let Some(((first, first_move), others)) = meant.split_first() else { return Ok(()) };
    for (_, other) in others {
        let both = first_move.as_ref().zip(other.as_ref());
        if !both.map_or(Ok(false), |(one, other)| live.position.is_same_move(one, other))? {
            let cells: Vec<Address> = meant.iter().map(|((input, _), _)| input.name).collect();
            let message = live.game.phrases().say("too_many", &[&text::listed(&cells)]);
            return Err(Code::TooManyMarks.because(message).at(cells));
        }
    }
    legal_move(live, first)?.map_or(Ok(()), |chosen| live.play(&chosen, Actor::Player))
}

/// Some actions go first, such as flags, since they may be what makes the others legal.
fn play_all(live: &mut LiveGame, actions: Vec<Action>) -> Result<()> {
    let goes_first = |(_, action): &Action| live.game.manifest().marks.first.contains(action);
    let (early, late): (Vec<_>, Vec<_>) = actions.into_iter().partition(goes_first);
    let mut left_over = Vec::new();
    for group in [early, late] {
        let mut moves = Vec::new();
        for action in &group {
            moves.extend(legal_move(live, action)?.map(|chosen| (action.0, chosen)));
        }
        let before = live.position.duplicate()?;
        for (input, chosen) in moves {
            if before.board() == live.position.board() && live.position.is_redundant(&chosen, before.as_ref())? {
                continue;
            }
            if live.turn.event == Some(Event::Level) || live.position.is_over()? {
                left_over.push(input.name);
                continue;
            }
            require_legal(live, input, live.position.why_illegal(&chosen)?)?;
            // Undo stops just after a deal, so what follows one is a turn of its own.
            if live.turn.event == Some(Event::Deal) {
                live.log_turn()?;
            }
            live.play(&chosen, Actor::Player)?;
        }
    }
    if !left_over.is_empty() {
        live.news.notices.push(live.game.phrases().say("left_over", &[&text::listed(left_over)]));
    }
    Ok(())
}
