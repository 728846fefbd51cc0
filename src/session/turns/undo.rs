//! Going back and forth through a game, and taking on new rules in the middle of it.

use crate::error::{Code, Error, Result};
use crate::game::{Event, Snapshot};
use crate::session::context::Context;
use crate::session::live_game::LiveGame;
use crate::session::saving::replay::replay;
use crate::session::saving::save::{Actor, Help, Save, Turn};
use crate::session::turns::seats::Seats;
use crate::session::turns::secrets;

/// Takes back the player's last turn, with the computer's reply and the ticks since. Undo never goes back past a
/// deal.
pub fn undo(live: &mut LiveGame) -> Result<()> {
    let seats = live.seats();
    let save = &mut live.save;
    let target = turn_to_undo(save, &seats);
    let target = target.ok_or_else(|| Code::NothingToDo.because(live.game.phrases().plain("nothing_to_undo")))?;
    // An undo across a new level counts as help with the deal, since a new level otherwise starts with no help
    // recorded.
    if save.played_since(target).any(|turn| turn.event == Some(Event::Level)) {
        save.helped.insert(Help::Deal);
    }
    save.helped.insert(Help::Undo);
    go_to(live, target)
}

/// The index of the player's last turn since the deal, if there is one. If there have only been ticks, it is the
/// first of them.
pub fn turn_to_undo(save: &Save, seats: &Seats) -> Option<usize> {
    let last_deal = save.events().rfind(|&(_, event)| event == Event::Deal).map_or(0, |(count, _)| count);
    let is_players =
        |turn: &Turn| !seats.is_computer(turn.moves[0].side.as_deref()) && turn.moves[0].by != Actor::Forced;
    let mut own_turns = (last_deal..save.cursor).filter(|&index| is_players(&save.turns[index]));
    own_turns.clone().rfind(|&index| !is_tick(&save.turns[index])).or_else(|| own_turns.next())
}

fn is_tick(turn: &Turn) -> bool {
    turn.moves[0].ticks > 0
}

/// Plays the player's next turn again, with the computer's reply and the ticks that followed.
pub fn redo(live: &mut LiveGame) -> Result<()> {
    let from = live.save.cursor;
    let turns = &live.save.turns;
    let seats = live.seats();
    if from == turns.len() {
        return Err(Code::NothingToDo.because(live.game.phrases().plain("nothing_to_redo")));
    }
    let is_players = |&turn: &usize| !seats.is_computer(turns[turn].moves[0].side.as_deref()) && !is_tick(&turns[turn]);
    go_to(live, (from + 1..turns.len()).find(is_players).unwrap_or(turns.len()))?;
    live.end_turn()
}

/// Turns the game into a new game that begins after the old game's first `turns` turns.
pub fn branch_off(context: &Context, live: &mut LiveGame, turns: usize) -> Result<()> {
    // The new game would have this game's secrets, and could be played out in order to see them.
    let has_secrets = secrets::are_between_people(live.game.manifest(), &live.save) && !live.position.is_over()?;
    if has_secrets {
        return Err(Code::Covered.because(live.game.phrases().plain("finish_first")));
    }
    live.replaced.get_or_insert_with(|| live.save.clone());
    go_to(live, turns.min(live.save.cursor))?;
    let save = &mut live.save;
    save.forget_later_turns();
    save.id = context.new_game_id();
    save.undone.clear();
    save.owners.clear();
    save.last_visit = None;
    save.seated = None;
    save.seats_taken_over = 0;
    save.attempt = 0;
    save.daily = None;
    // The game counts as helped, since the player chose this position and has seen how it continued.
    save.helped.insert(Help::Deal);
    save.milliseconds = live.game.manifest().clock.then_some(0);
    live.end_turn()?;
    live.save.opening = live.save.cursor;
    live.save.snapshots.insert(live.save.cursor, live.save.current.clone());
    Ok(())
}

/// Moves the cursor to `target`. Refuses if a turn on the way now leads to another position than it once did.
fn go_to(live: &mut LiveGame, target: usize) -> Result<()> {
    let cursor = live.save.cursor;
    let mut found = None;
    let is_whole = replay(&live.game, &live.save, target.min(cursor)..=target.max(cursor), |turn, position| {
        if turn == target {
            found = Some(position.snapshot()?);
        }
        Ok(())
    })?;
    let snapshot = found.filter(|_| is_whole).ok_or_else(|| no_replay(live))?;
    live.save.move_cursor(target);
    live.set_position(snapshot)
}

fn no_replay(live: &LiveGame) -> Error {
    Code::NoReplay.because(format!(
        "{}.lua has changed, and these moves no longer replay to the stored game; \
         play on, restart, or put the script back as it was",
        live.save.game
    ))
}

/// Goes back to the deal or to the start of the level. What was played can be redone.
pub fn restart(live: &mut LiveGame) -> Result<()> {
    let save = &mut live.save;
    let target = save.events().next_back().map_or(0, |(count, _)| count).max(save.opening);
    if target != save.cursor {
        save.helped.insert(Help::Restart);
        save.attempt += 1;
        save.milliseconds = live.game.manifest().clock.then_some(0);
    }
    save.move_cursor(target);
    let rules = save.current.rules.clone();
    let snapshot = save.snapshots.get(&target).cloned().ok_or_else(|| no_replay(live))?;
    if snapshot.rules != rules {
        return change_rules(live, Snapshot { rules, ..snapshot });
    }
    live.set_position(snapshot)?;
    live.end_turn()
}

/// Gives the game the rules that its script has now. A game with no move yet is dealt again under the new rules.
pub fn adopt_rules(live: &mut LiveGame) -> Result<()> {
    let game = live.game.clone();
    let save = &mut live.save;
    if save.changed_rules(game.manifest()).is_empty() {
        return Ok(());
    }
    let adopted = if save.turns.is_empty() {
        game.start(&save.options, save.seed.parse().unwrap_or_default())?.snapshot()?
    } else {
        live.news.notices.push(game.phrases().plain("rules_adopted"));
        save.helped.insert(Help::Rules);
        Snapshot { rules: game.manifest().rules_for(&save.options), ..save.current.clone() }
    };
    change_rules(live, adopted)
}

/// Fits a state to rules that it was not played by, and keeps it as a snapshot that undo can return to.
fn change_rules(live: &mut LiveGame, snapshot: Snapshot) -> Result<()> {
    live.set_position(snapshot)?;
    live.position.adopt_rules()?;
    live.save.current = live.position.reload()?;
    live.save.forget_later_turns();
    live.save.snapshots.insert(live.save.cursor, live.save.current.clone());
    live.end_turn()
}
