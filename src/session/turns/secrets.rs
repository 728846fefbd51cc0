//! Games in which a side has secrets: who is looking, and how people take turns at the sheet.
//!
//! One person against the computer always sees their own side. Between people the sheet is covered, and shows only what
//! all sides see, until somebody takes their seat. It is covered again as soon as the turn passes.

use super::correspondence;
use super::seats::Seats;
use crate::error::{Code, Error, Remedy, Result};
use crate::game::{Manifest, PositionRules, Viewer};
use crate::session::context::Context;
use crate::session::live_game::LiveGame;
use crate::session::saving::save::{Actor, Save};

/// Whether several people play, who keep secrets from each other.
pub fn are_between_people(manifest: &Manifest, save: &Save) -> bool {
    manifest.has_secrets() && Seats::of(manifest, &save.options).human.is_none()
}

/// Who is looking at the game on this computer. `present` is the game's present position.
pub fn viewer(context: &Context, save: &Save, present: &dyn PositionRules) -> Result<Viewer> {
    viewer_with_seated(save, present, seated_here(context, save))
}

/// The viewer for the sheets of earlier turns and for the data sheet. Those may stay in the workbook unchanged when it
/// goes to the other side, so between people they never show a secret.
pub fn lasting_viewer(save: &Save, present: &dyn PositionRules) -> Result<Viewer> {
    viewer_with_seated(save, present, None)
}

fn viewer_with_seated(save: &Save, present: &dyn PositionRules, seated: Option<String>) -> Result<Viewer> {
    let manifest = present.game().manifest();
    let human = Seats::of(manifest, &save.options).human;
    if !manifest.has_secrets() || present.is_over()? {
        return Ok(Viewer { side: human, sees_all: true });
    }
    Ok(Viewer::of_side(human.or(seated)))
}

/// The side that is seated, unless its seat was taken at another computer.
pub fn seated_here(context: &Context, save: &Save) -> Option<String> {
    save.seated.clone().filter(|side| save.owners.get(side).copied() == correspondence::computer_number(context))
}

/// Refuses unless the person who is looking plays the side to move. Advice would give that side's secrets away, and so
/// would the reason why a move is not legal.
pub fn require_seat(context: &Context, save: &Save, present: &dyn PositionRules) -> Result<()> {
    require_side_to_move(&viewer(context, save, present)?, save, present)
}

/// Like [`require_seat`], during a step.
pub fn require_seated(live: &LiveGame) -> Result<()> {
    let position = live.position.as_ref();
    let viewer = viewer_with_seated(&live.save, position, live.save.seated.clone())?;
    require_side_to_move(&viewer, &live.save, position)
}

fn require_side_to_move(viewer: &Viewer, save: &Save, position: &dyn PositionRules) -> Result<()> {
    if viewer.sees_as(position.to_move()?.as_deref()) { Ok(()) } else { Err(refusal(save, position)?) }
}

/// The refusal of something that needs the side to move to be seated.
pub fn refusal(save: &Save, position: &dyn PositionRules) -> Result<Error> {
    let phrases = position.game().phrases();
    let name = correspondence::name(save, phrases, &position.to_move()?.unwrap_or_default());
    Ok(Code::Covered.because(phrases.say("sit_first", &[&name])).remedy(Remedy::Sit))
}

/// The side of the person who moved last, if the turn has passed to another side.
pub fn last_mover(save: &Save, position: &dyn PositionRules) -> Result<Option<String>> {
    let to_move = position.to_move()?;
    let played = save.moves().rfind(|played| matches!(played.by, Actor::Player | Actor::Auto));
    Ok(played.and_then(|played| played.side.clone()).filter(|side| Some(side) != to_move.as_ref()))
}

/// Uncovers the sheet for the side to move. If this computer plays another side and another computer plays this one,
/// that is refused.
pub fn sit(context: &Context, live: &mut LiveGame) -> Result<()> {
    require_seats(live)?;
    let side = live.position.to_move()?.unwrap_or_default();
    let computer = correspondence::computer_number(context);
    let owners = &live.save.owners;
    let has_other_owner = owners.get(&side).is_some_and(|&owner| Some(owner) != computer);
    if has_other_owner && owners.values().any(|&owner| Some(owner) == computer) {
        return Err(played_elsewhere(live, &side).remedy(Remedy::TakeSeat));
    }
    take_seat(context, live)
}

/// Gives the side to move to this computer, whichever computer had it, and uncovers the sheet for that side.
pub fn take_seat(context: &Context, live: &mut LiveGame) -> Result<()> {
    let Some(side) = live.position.to_move()? else { return Ok(()) };
    let computer = correspondence::computer_number(context);
    let save = &mut live.save;
    if save.owners.get(&side).is_some_and(|&owner| Some(owner) != computer) {
        save.seats_taken_over = save.seats_taken_over.saturating_add(1);
    }
    match computer {
        Some(computer) => save.owners.insert(side.clone(), computer),
        None => save.owners.remove(&side),
    };
    save.seated = Some(side);
    Ok(())
}

/// Uncovers the sheet for the person who has just moved.
pub fn look_again(context: &Context, live: &mut LiveGame) -> Result<()> {
    require_seats(live)?;
    let side = last_mover(&live.save, live.position.as_ref())?;
    let side = side.ok_or_else(|| Code::NothingToDo.because(live.game.phrases().plain("turn_has_not_passed")))?;
    if live.save.owners.get(&side).copied() != correspondence::computer_number(context) {
        return Err(played_elsewhere(live, &side));
    }
    live.save.seated = Some(side);
    Ok(())
}

pub fn cover(live: &mut LiveGame) -> Result<()> {
    require_seats(live)?;
    live.save.seated = None;
    Ok(())
}

fn require_seats(live: &LiveGame) -> Result<()> {
    if are_between_people(live.game.manifest(), &live.save) && !live.position.is_over()? {
        return Ok(());
    }
    Err(Code::NothingToDo.because(live.game.phrases().plain("nothing_to_cover")))
}

fn played_elsewhere(live: &LiveGame, side: &str) -> Error {
    let phrases = live.game.phrases();
    Code::OthersTurn.because(phrases.say("seat_elsewhere", &[&correspondence::name(&live.save, phrases, side)]))
}
