//! The `play` request: one turn from what was typed, clicked or chosen in a window.

use std::path::{Path, PathBuf};

use super::Host;
use super::protocol::{Client, Description, Reply, Request, bad_request};
use crate::error::{Code, Error, Result, cannot};
use crate::game::Address;
use crate::session::{Frame, Guidance, Match, Save, SearchLimit};
use crate::sheet::{Entries, Patch, Window};
use crate::store::game_file::{advance_command, is_behind, put_away, store_for, with_way_to_redraw};
use crate::store::home::Home;
use crate::text::shell_word;

pub fn play(host: &Host, request: &Request, shown: &Save) -> Result<Reply> {
    let command = request.command()?;
    let click = match (request.gesture, request.at) {
        (Some(_), None) => return Err(bad_request("a gesture needs the cell that it is at")),
        (gesture, at) => gesture.zip(at),
    };
    let window = Window::showing(&shown.imprint, &shown.stamp(), request.cells.clone())
        .map_err(|error| with_way_to_redraw(error, request.local_file().unwrap_or("FILE".as_ref())))?;
    let mut save = shown.clone();
    save.revision = revision_to_follow(request, shown)?;
    let resume = || host.resume(save.clone());
    let mut game = resume()?;

    let mut entries = window.entries.clone().moved_back(&shown.imprint);
    if let Some(word) = command {
        entries.command = Some((shown.imprint.command.unwrap_or_default(), word.into()));
    }
    // What was typed comes first: the click may only have been the way to leave that cell.
    let outcome = if entries.command.is_some() || !game.pending(&entries)?.is_empty() {
        respond(&mut game, &entries, &host.pace, || place_for_old_game(host.home, request, shown)).map(|()| true)
    } else if let Some((gesture, at)) = click {
        let action = gesture.action(&game, request.client).map(str::to_owned);
        action.map_or(Ok(false), |action| play_click(&mut game, &window, at, &action))
    } else {
        Ok(false)
    };
    if let Err(refusal) = &outcome {
        game = resume()?;
        game.problem = Some(refusal.message.clone());
    }

    let guidance = guidance(request, shown);
    let Frame { mut sheet, save_lines, .. } = game.next_frame(&guidance)?;
    let mut reply = Reply { played: Some(matches!(outcome, Ok(true))), ..Reply::default() };
    if matches!(outcome, Ok(false)) && is_best_left_alone(&window, shown, &game.save) {
        return Ok(Reply { game: Some(Description::of(&game, shown, request.client)), ..reply });
    }
    if let Err(refusal) = outcome {
        worth_keeping(entries).copy_to(&mut sheet);
        reply.refusal = Some(refusal);
    }
    let paint = Patch::between(&window, &shown.imprint, &sheet, &game.save.imprint);
    reply.refusal = reply.refusal.or(game.keep_records().map(|failure| Code::Io.because(failure)));
    let description = Description::of(&game, &game.save, request.client);
    Ok(Reply { game: Some(description), paint: Some(paint), save: Some(save_lines), ..reply })
}

/// Refuses a window that the file has left behind. Otherwise its next turn must count as later than any written there.
fn revision_to_follow(request: &Request, shown: &Save) -> Result<u64> {
    let Some(file) = request.local_file() else { return Ok(shown.revision) };
    let store = store_for(file);
    if is_behind(shown, &store.ledger) {
        return Err(stale(&store.sibling().unwrap_or(store.target), file));
    }
    Ok(shown.revision.max(store.ledger.revision))
}

fn stale(holder: &Path, file: &Path) -> Error {
    Code::Stale.because(format!(
        "this window is out of date: close it without saving, and open {}. \
         To go on from the older turn instead, save it and run: cellplay redraw --keep-older {}",
        holder.display(),
        shell_word(file)
    ))
}

fn respond(
    game: &mut Match,
    entries: &Entries,
    pace: &SearchLimit,
    place: impl FnOnce() -> Result<PathBuf>,
) -> Result<()> {
    let Some(old_game) = game.respond(entries, pace)? else { return Ok(()) };
    if let Some(kept) = put_away(old_game, &place()?)? {
        let name = kept.file_name().unwrap_or_default().display();
        game.notices.push(game.words().say("old_game_kept", &[&name]));
    }
    Ok(())
}

fn place_for_old_game(home: &Home, request: &Request, shown: &Save) -> Result<PathBuf> {
    if let Some(file) = request.local_file() {
        return Ok(file.into());
    }
    let folder = home.join("games")?;
    std::fs::create_dir_all(&folder).map_err(cannot("make", &folder))?;
    Ok(folder.join(format!("{}.xlsx", shown.game)))
}

/// Returns whether the click meant anything.
fn play_click(game: &mut Match, window: &Window, at: Address, action: &str) -> Result<bool> {
    let board = game.save.imprint.board;
    let Some(written) = window.written_at(at) else { return Ok(false) };
    let Some(cell) = board.board_cell(written) else { return Ok(false) };
    // A script that was edited may have a smaller board than the one that is shown.
    if !game.position().has_cell(cell) {
        return Ok(false);
    }
    match game.click(written, cell, action) {
        Err(refusal) if refusal.code == Code::NoMark => Ok(false),
        other => other.map(|()| true),
    }
}

fn guidance(request: &Request, shown: &Save) -> Guidance {
    match request.client {
        Client::Extension => Guidance::Clicks,
        Client::Macros => {
            let usual = PathBuf::from(format!("{}.xlsm", shown.game));
            Guidance::Macros(advance_command(request.file.as_ref().unwrap_or(&usual)))
        }
    }
}

/// With nothing asked, a sheet is drawn again only to mend it or its panel. A board that differs is showing a hint.
fn is_best_left_alone(window: &Window, shown: &Save, drawn: &Save) -> bool {
    let (before, after) = (&shown.imprint, &drawn.imprint);
    let is_intact = !window.is_shifted && window.entries.marks.is_empty();
    is_intact && (before == after || before.board.area.cells().any(|at| before.look(at) != after.look(at)))
}

/// One refused mark is taken off, so that play goes on. Several are work that the player will want to correct.
fn worth_keeping(mut entries: Entries) -> Entries {
    if entries.marks.len() == 1 && entries.beside.is_empty() {
        entries.marks.clear();
    }
    Entries { command: None, ..entries }
}
