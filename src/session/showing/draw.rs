//! Turns a save into what a sheet shows: the script's picture, and the panel beside it.

use super::controls::controls;
use super::instructions::{self, HowToPlay};
use super::{highlights, move_names, notices, pacing};
use crate::error::Result;
use crate::game::{Address, AnimationFrame, Command, CommandCell, Event, Move, Panel, Phrases, Picture, Position};
use crate::game::{Scene, Status, Style, View, Viewer};
use crate::session::context::Context;
use crate::session::live_game::News;
use crate::session::saving::replay::{first_history_turn, replay};
use crate::session::saving::save::{Actor, Save, Turn};
use crate::session::turns::clock::spelled_time;
use crate::session::turns::correspondence;
use crate::session::turns::seats::Seats;
use crate::session::turns::{secrets, unfinished};
use crate::text;

/// A window opens without scrolling if the selected cell is within this many rows and columns of the board's corner.
const IN_SIGHT: Address = Address { row: 16, col: 30 };

/// The present turn, with the player's own move if the turn is unfinished.
pub fn draw(context: &Context, save: &Save, news: &News, how: &HowToPlay) -> Result<View> {
    match unfinished::preview(context, save)? {
        Some((previewed, position)) => draw_present(context, &previewed, position.as_ref(), news, how),
        None => draw_present(context, save, context.position(save)?.as_ref(), news, how),
    }
}

fn draw_present(context: &Context, save: &Save, position: &dyn Position, news: &News, how: &HowToPlay) -> Result<View> {
    let game = position.game();
    let viewer = secrets::viewer(context, save, position)?;
    let picture = position.view(Scene { earlier: false, viewer: viewer.clone() })?;
    let help = instructions::help(save, position, &picture.help, news, how)?;
    let mut view = compose(save, save.cursor, position, picture)?;

    let mut lines = notices::of_last_turn(save, position, news);
    let may_move = viewer.sees_as(position.to_move()?.as_deref());
    if may_move {
        lines.extend(highlights::draw_selection(&mut view.board, position, &save.selection)?);
    }
    let advice = news.advice.as_ref().filter(|_| may_move);
    if let Some(advice) = advice {
        lines.push(highlights::draw_advice(&mut view.board, position, advice)?);
    } else if !how.has_motion() {
        view.board.changes = highlights::last_changes(context, save, position, &viewer)?;
    }
    lines.extend(notices::of_script(save, game));
    lines.extend(notices::of_cover(save, position, &viewer)?);

    let panel = &mut view.panel;
    panel.notice = match &news.problem {
        Some(problem) => game.style("problem")?.saying(problem),
        None => game.style("notice")?.saying(lines.join("\n")),
    };
    panel.shows_hint = advice.is_some();
    panel.clock = clock(save, position, how)?;
    panel.controls = controls(context, save, position, &viewer)?;
    pacing::add_to_panel(panel, position, news, how)?;
    panel.help = game.style("help")?.saying(help);
    panel.command = Some(CommandCell {
        style: game.style("label")?,
        choices: Command::MENU.iter().map(|(name, _)| game.phrases().plain(name)).collect(),
    });
    Ok(view)
}

/// The board of one frame of a move, beside the panel of `after`, which shows the position that the move led to.
pub fn draw_frame(context: &Context, save: &Save, news: &News, frame: &AnimationFrame, after: &View) -> Result<View> {
    let position = context.game(save)?.restore(&save.options, &frame.snapshot)?;
    if let Some(mover) = &news.mover {
        return draw_for_mover(save, position.as_ref(), mover, after);
    }
    let viewer = match position.game().manifest().has_secrets() {
        true => secrets::viewer(context, save, context.position(save)?.as_ref())?,
        // Without secrets the viewer is the same in every position, so the present one need not be restored.
        false => secrets::viewer(context, save, position.as_ref())?,
    };
    Ok(View { board: position.view(Scene::earlier(&viewer))?.board, ..after.clone() })
}

/// A position as the side that has just moved sees it, with the notices and buttons of the `covered` sheet. This view is
/// only for a screen, and is never stored.
pub fn draw_for_mover(save: &Save, position: &dyn Position, mover: &str, covered: &View) -> Result<View> {
    let seen = draw_earlier(save, save.cursor, position, &Viewer::of_side(Some(mover.into())))?;
    let mut facts = Vec::from_iter(seen.panel.facts.text.clone());
    facts.extend(notices::of_peeking(save, position.game()));
    let facts = seen.panel.facts.saying(facts.join("\n"));
    let panel = Panel { status: seen.panel.status, facts, ..covered.panel.clone() };
    Ok(View { panel, ..seen })
}

/// The earlier turns that get a sheet, with their names, latest first.
pub fn draw_history(context: &Context, save: &Save) -> Result<Vec<(String, View)>> {
    let game = context.game(save)?;
    let present = context.position(save)?;
    let first = first_history_turn(save, present.as_ref());
    let viewer = secrets::lasting_viewer(save, present.as_ref())?;
    let mut views = Vec::new();
    if first < save.cursor {
        replay(&game, save, first..=save.cursor - 1, |turn, position| {
            let mut view = draw_earlier(save, turn, position, &viewer)?;
            view.panel.notice = game.style("notice")?.saying(game.phrases().plain("earlier_turn"));
            views.push((game.phrases().say("turn", &[&turn]), view));
            Ok(())
        })?;
    }
    views.reverse();
    Ok(views)
}

/// Draws an earlier turn. `position` is the position after `turns` turns.
pub fn draw_earlier(save: &Save, turns: usize, position: &dyn Position, viewer: &Viewer) -> Result<View> {
    compose(save, turns, position, position.view(Scene::earlier(viewer))?)
}

/// What the clock's cell says: whole seconds while the clock runs, and tenths once it has stopped.
pub fn clock_text(phrases: &Phrases, milliseconds: u64, is_running: bool) -> String {
    let seconds = milliseconds / 1000;
    let time = if is_running { format!("{}:{:02}", seconds / 60, seconds % 60) } else { spelled_time(milliseconds) };
    phrases.say("time", &[&time])
}

/// The clock's cell, which a timed game always has. The cell is blank if the game is not being timed.
fn clock(save: &Save, position: &dyn Position, how: &HowToPlay) -> Result<Option<Style>> {
    let game = position.game();
    if !game.manifest().clock {
        return Ok(None);
    }
    let text = match save.milliseconds {
        Some(time) if time > 0 || how.has_motion() => clock_text(game.phrases(), time, !position.is_over()?),
        _ => String::new(),
    };
    Ok(Some(game.style("clock")?.saying(text)))
}

/// Builds the parts that every turn's sheet has: the board with its last move, the title, the status and the facts.
fn compose(save: &Save, turns: usize, position: &dyn Position, picture: Picture) -> Result<View> {
    let Picture { scene, page, mut board, side, status, mut facts, .. } = picture;
    let game = position.game();
    let phrases = game.phrases();
    let seats = Seats::of(game.manifest(), &save.options);

    let last_turn = save.turns.last_of(turns);
    let last_moves =
        last_turn.map_or_else(Vec::new, |turn| moves_to_show(turn, game.manifest().has_sides(), &scene.viewer));
    let began_level = last_turn.is_some_and(|turn| turn.event == Some(Event::Level));
    let last_cells: Vec<Address> =
        if began_level { Vec::new() } else { last_moves.iter().flat_map(|chosen| chosen.path()).collect() };
    if game.manifest().has_style("last") {
        highlights::overlay(&mut board, &last_cells, &game.style("last")?);
    }

    let mut progress = phrases.say("turn", &[&turns]);
    if !last_moves.is_empty() && !began_level {
        let mut names = move_names::latest(position, &last_moves);
        if let Some(ticks) = last_turn.map(Turn::run).filter(|&ticks| ticks > 1) {
            names = format!("{names} ×{ticks}");
        }
        progress = format!("{progress}    {}", phrases.say("last_move", &[&names]));
    }
    facts.push(progress);
    if let Some(day) = save.daily {
        facts.push(format!("{} {day}", phrases.plain("daily")));
    }
    facts.extend(seats_line(phrases, &seats));
    if !scene.earlier {
        facts.extend(notices::of_peeking(save, game));
    }

    let title = game.style("title")?;
    let status = match status {
        Some(own) => own,
        None => status_line(save, position, &scene)?,
    };
    let panel = Panel {
        title: if title.text.is_some() { title } else { title.saying(phrases.plain("title")) },
        status: status_style(position, &seats)?.saying(status),
        facts: game.style("facts")?.saying(facts.join("\n")),
        ..Panel::default()
    };
    let is_in_sight =
        |cell: &Address| cell.row < board.rows.min(IN_SIGHT.row) && cell.col < board.cols.min(IN_SIGHT.col);
    let focus = last_cells.last().copied().filter(is_in_sight).unwrap_or_default();
    Ok(View { page, board, side, panel, focus })
}

/// The moves of a turn that count as its last move: all of them in a one-player game, and otherwise only the latest
/// move.
fn moves_to_show<'a>(turn: &'a Turn, has_sides: bool, viewer: &Viewer) -> Vec<&'a Move> {
    let chosen = turn.moves.iter().filter(|played| played.by != Actor::Forced).map(|played| played.seen_by(viewer));
    if has_sides { chosen.rev().take(1).collect() } else { chosen.collect() }
}

/// Says which sides the computer plays, if any.
fn seats_line(phrases: &Phrases, seats: &Seats) -> Option<String> {
    if let Some(side) = &seats.human {
        return Some(phrases.say("seat", &[&phrases.plain(side), &seats.strength]));
    }
    if seats.computers.is_empty() {
        return None;
    }
    let computers = text::listed(seats.computers.iter().map(|side| phrases.plain(side)));
    Some(phrases.say("seats", &[&computers, &seats.strength]))
}

/// The style of the status line. A won board may look much like a lost board, so a finished game's status has the
/// colour of good or bad news.
fn status_style(position: &dyn Position, seats: &Seats) -> Result<Style> {
    let usual = position.game().style("status")?;
    let outcome = position.outcome()?;
    let tone = match outcome.status {
        Status::Playing | Status::Draw => return Ok(usual),
        Status::Won if !seats.is_computer(outcome.winner.as_deref()) => "notice",
        _ => "problem",
    };
    Ok(Style { color: position.game().style(tone)?.color.or(usual.color), ..usual })
}

fn status_line(save: &Save, position: &dyn Position, scene: &Scene) -> Result<String> {
    let phrases = position.game().phrases();
    let outcome = position.outcome()?;
    Ok(match (outcome.status, outcome.winner, position.to_move()?) {
        (_, Some(winner), _) => phrases.say("wins", &[&correspondence::name(save, phrases, &winner)]),
        (Status::Playing, _, Some(side)) => phrases.say("to_move", &[&correspondence::name(save, phrases, &side)]),
        // "Your move" would invite a mark on a sheet that takes no marks.
        (Status::Playing, ..) if scene.earlier => String::new(),
        (Status::Playing, ..) => phrases.plain("playing"),
        (Status::Won, ..) => phrases.plain("won"),
        (Status::Lost, ..) => phrases.plain("lost"),
        (Status::Draw, ..) => phrases.plain("draw"),
    })
}
