//! Two people at two computers: which computer plays which side, and what was last done at the other computer.

use std::collections::BTreeSet;

use crate::error::{Code, Remedy, Result};
use crate::game::{Command, Phrases};
use crate::session::context::Context;
use crate::session::live_game::LiveGame;
use crate::session::saving::save::{Actor, Save, Visit, VisitAction};
use crate::text;

/// The prefix of the setting for a player's name. The side follows it.
pub const NAME_PREFIX: &str = "name:";
/// The other player is told of only this many of the latest actions.
const MOST_ACTIONS: usize = 12;
/// The commands that the other player is told of.
const TOLD_COMMANDS: [&str; 5] = ["undo", "redo", "hint", "restart", "take_seat"];

/// Whether the game's sides are played from more than one computer.
pub fn is_shared(save: &Save) -> bool {
    save.owners.values().collect::<BTreeSet<_>>().len() > 1
}

/// A side as the panel names it: with its player's name, if they have typed one.
pub fn name(save: &Save, phrases: &Phrases, side: &str) -> String {
    let side_name = phrases.plain(side);
    save.names.get(side).map_or_else(|| side_name.clone(), |name| format!("{name} ({side_name})"))
}

/// Gives this computer the sides that were played from turn `first` on. A move for another computer's side is refused.
/// Such a move is allowed if this computer has no side yet, because that player may have changed computers.
fn take_seats(save: &mut Save, phrases: &Phrases, first: usize, computer: u32) -> Result<()> {
    let moves = save.played_since(first).flat_map(|turn| &turn.moves);
    let sides: Vec<String> =
        moves.filter(|it| matches!(it.by, Actor::Player | Actor::Auto)).filter_map(|it| it.side.clone()).collect();
    let mut has_own_side = save.owners.values().any(|&owner| owner == computer);
    // If one other computer had all the sides, the whole game has moved here, so no side stays with that computer.
    if !has_own_side && !sides.is_empty() && save.owners.len() > 1 && !is_shared(save) {
        save.owners.clear();
    }
    for side in sides {
        let previous_owner = save.owners.insert(side.clone(), computer);
        if has_own_side && previous_owner.is_some_and(|owner| owner != computer) {
            let message = phrases.say("others_turn", &[&name(save, phrases, &side), &phrases.plain("take_seat")]);
            return Err(Code::OthersTurn.because(message).remedy(Remedy::TakeSeat));
        }
        has_own_side = true;
    }
    Ok(())
}

/// This computer's number in a game between people. No other game needs it.
fn this_computer(context: &Context, live: &LiveGame) -> Option<u32> {
    let is_between_people = live.game.manifest().has_sides() && live.seats().human.is_none();
    if is_between_people { computer_number(context) } else { None }
}

/// The number that stands for this computer, or `None` if it has no home that could tell it from others.
pub fn computer_number(context: &Context) -> Option<u32> {
    (context.home_id)().map(|id| crc32fast::hash(id.as_bytes()))
}

/// Gives the side to move to this computer.
pub fn take_seat(context: &Context, live: &mut LiveGame) -> Result<()> {
    if let (Some(side), Some(computer)) = (live.position.to_move()?, this_computer(context, live)) {
        live.save.owners.insert(side, computer);
    }
    Ok(())
}

/// Checks that a step has moved only for this computer's side, and notes its moves and commands for the other player.
pub fn note_step(context: &Context, live: &mut LiveGame, before: &Save, commands: &[&Command]) -> Result<()> {
    let is_same_game = live.save.id == before.id;
    let Some(computer) = this_computer(context, live).filter(|_| is_same_game) else { return Ok(()) };
    // With secrets a seat is taken at every turn, and the panel has its own count of those that change computers.
    let is_routine = |command: &Command| *command == Command::TakeSeat && live.game.manifest().has_secrets();
    let told = commands.iter().filter(|command| !is_routine(command));
    let mut actions: Vec<VisitAction> = told.filter_map(|command| told_command(command)).collect();
    // A redo takes no seats, since it brings back turns that were played before, perhaps by the other player.
    if !commands.contains(&&Command::Redo) {
        take_seats(&mut live.save, live.game.phrases(), before.cursor, computer)?;
        for played in live.save.played_since(before.cursor).flat_map(|turn| &turn.moves) {
            match played.by {
                Actor::Forced => {}
                Actor::Auto => actions.push(VisitAction::Auto(live.position.spell(played.seen_by_all()))),
                _ => actions.push(VisitAction::Move(live.position.spell(played.seen_by_all()))),
            }
        }
    }
    if !actions.is_empty() {
        let side = side_of(before, computer).or_else(|| side_of(&live.save, computer));
        add_to_visit(&mut live.save, Visit { computer, side, actions });
    }
    Ok(())
}

fn told_command(command: &Command) -> Option<VisitAction> {
    let name = TOLD_COMMANDS.into_iter().find(|name| Command::named(name).as_ref() == Some(command))?;
    Some(VisitAction::Command(name.into()))
}

fn side_of(save: &Save, computer: u32) -> Option<String> {
    save.owners.iter().find(|(_, owner)| **owner == computer).map(|(side, _)| side.clone())
}

/// Adds actions to the last visit. A visit lasts for as long as the game stays at one computer.
fn add_to_visit(save: &mut Save, mut visit: Visit) {
    if let Some(earlier) = save.last_visit.take().filter(|earlier| earlier.computer == visit.computer) {
        visit.side = earlier.side.or(visit.side);
        visit.actions = [earlier.actions, visit.actions].concat();
    }
    visit.actions.drain(..visit.actions.len().saturating_sub(MOST_ACTIONS));
    save.last_visit = Some(visit);
}

/// The panel's line on what was last done, and by whom. It names the side and never says "you", because the file is
/// mailed as it was drawn.
pub fn last_visit(save: &Save, phrases: &Phrases) -> Option<String> {
    let Visit { side, actions, .. } = save.last_visit.as_ref()?;
    let took_seat = actions.contains(&VisitAction::Command("take_seat".into()));
    // Until the second person has moved, a typed name is the only sign that the game is to be mailed.
    let is_first_letter = save.owners.len() == 1 && !save.names.is_empty();
    let said = actions.iter().map(|action| match action {
        VisitAction::Move(spelled) => spelled.clone(),
        VisitAction::Auto(spelled) => phrases.say("by_computer", &[spelled]),
        VisitAction::Command(name) => phrases.plain(name).to_lowercase(),
    });
    let side = side.as_ref().filter(|_| is_shared(save) || took_seat || is_first_letter)?;
    Some(phrases.say("last_visit", &[&name(save, phrases, side), &text::listed(said)]))
}
