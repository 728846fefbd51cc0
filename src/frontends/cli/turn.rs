//! The commands that read a workbook, change its game, and write it again.

use std::num::NonZeroUsize;
use std::path::Path;

use super::args::{Destination, Look, Search, Start, Turn};
use super::process::Progress;
use super::report::Report;
use super::{launch, terminal};
use crate::error::{Code, Error, Result};
use crate::game::View;
use crate::session::{Command, Guidance, Match};
use crate::sheet::Entries;
use crate::store::game_file::{GameFile, Output, Written, store_for};
use crate::store::home::Home;
use crate::text::shell_word;

pub fn new(home: &Home, game: &str, start: &Start, to: &Destination) -> Result<Report> {
    let mut game = Match::begin(home, &start.setup(home, game))?;
    let written = Output { path: to.output.as_deref(), force: to.force, ..Output::default() }.write(&mut game)?;
    conclude(game, written, to.open)
}

pub fn advance(home: &Home, turn: &Turn, search: &Search) -> Result<Report> {
    let (file, mut game) = open(home, turn)?;
    let entries = file.entries.clone()?;
    let entries = if turn.discard_marks { Entries { command: entries.command, ..Entries::default() } } else { entries };
    if !turn.discard_marks {
        file.require_no_marks_elsewhere()?;
    }
    // Only a command can start a long search.
    let progress = entries.command.is_some().then(|| Progress::of(search));
    let paint = file.hides_paint().then(|| "Painted cells cannot be read from .xls.".to_owned());
    let old_game = game.respond(&entries, &progress.as_ref().map(|it| it.pace.clone()).unwrap_or_default());
    let old_game = old_game.map_err(|error| match &paint {
        Some(remark) if error.code == Code::NoMark => Error { message: format!("{} {remark}", error.message), ..error },
        _ => error,
    })?;
    drop(progress);
    Ok(write(&file, game, turn, old_game)?.remarks(paint))
}

pub fn change(home: &Home, turn: &Turn, action: impl FnOnce(&mut Match) -> Result<()>) -> Result<Report> {
    let (file, mut game) = open(home, turn)?;
    if !turn.discard_marks {
        file.require_no_marks(&game)?;
    }
    action(&mut game)?;
    write(&file, game, turn, None)
}

pub fn obey(home: &Home, turn: &Turn, command: Command, search: &Search) -> Result<Report> {
    change(home, turn, |game| game.obey(command, &Progress::of(search).pace).map(drop))
}

pub fn redraw(home: &Home, turn: &Turn, look: &Look, adopt_rules: bool) -> Result<Report> {
    change(home, turn, |game| {
        restyle(game, look)?;
        if adopt_rules { game.adopt_rules() } else { Ok(()) }
    })
}

pub fn restyle(game: &mut Match, look: &Look) -> Result<()> {
    game.save.history = look.history.unwrap_or(game.save.history);
    game.adjust(look.lang.as_deref(), look.theme.as_deref(), &look.settings)
}

pub fn auto(home: &Home, turn: &Turn, player: &str, most: Option<usize>, search: &Search) -> Result<Report> {
    let (mut played, mut was_interrupted) = (0, false);
    let report = change(home, turn, |game| {
        let progress = Progress::of(search);
        played = game.auto(player, most, &progress.pace, |moves| progress.count_moves(moves))?;
        was_interrupted = progress.pace.budget.is_interrupted();
        Ok(())
    })?;
    let end = if was_interrupted { ", until it was interrupted" } else { "" };
    Ok(report.with("played", played).line(format!("Moves played by {player}: {played}{end}.")))
}

pub fn show(home: &Home, path: &Path, only_transcript: bool) -> Result<Report> {
    let file = GameFile::open(path)?;
    let game = Match::resume(home, file.save.clone())?;
    if only_transcript {
        let transcript = game.transcript();
        return Ok(Report::default().about(game, &file.path).with("transcript", &transcript).line(transcript));
    }
    let note = match file.require_fresh().and_then(|()| file.pending(&game)) {
        Ok(pending) if pending.is_empty() => None,
        Ok(pending) => Some(file.advice_on(&pending, &game)?),
        Err(trouble) => Some(trouble.message),
    };
    let view = game.view(&Guidance::Clicks)?;
    Ok(describe(game, &view, &file.path).remarks(note.map(|note| format!("Note: {note}"))))
}

pub fn restore(
    home: &Home,
    path: &Path,
    back: Option<NonZeroUsize>,
    discard_marks: bool,
    then_open: bool,
) -> Result<Report> {
    let store = store_for(path);
    // The marks of a stale window are the very thing to be given up.
    let present = GameFile::open(path).ok().filter(|file| !discard_marks && !file.is_stale() && file.entries.is_ok());
    if let Some((file, game)) =
        present.and_then(|file| Match::resume(home, file.save.clone()).ok().map(|game| (file, game)))
    {
        file.require_no_marks(&game)?;
    }
    let kept = match back {
        Some(back) => store.backups().into_iter().nth(back.get() - 1).map(|(_, backup)| backup),
        None => Some(store.latest()).filter(|latest| latest.is_file()),
    };
    let count = store.backups().len();
    let none = || Code::NothingToDo.because(format!("no such version is kept here; earlier versions kept: {count}"));
    let file = GameFile::read(&kept.ok_or_else(|| none().in_file(path))?, store)?;
    let mut game = Match::resume(home, file.save.clone())?;
    if back.is_some() {
        game.save.note_going_back();
    }
    let written = Output { source: Some(&file), restores: true, ..Output::default() }.write(&mut game)?;
    conclude(game, written, then_open)
}

fn open(home: &Home, turn: &Turn) -> Result<(GameFile, Match)> {
    let mut file = GameFile::open(&turn.file)?;
    if turn.discard_marks {
        file.discard_marks();
    }
    if !turn.keep_older {
        file.require_fresh()?;
    } else if file.is_stale() {
        file.save.note_going_back();
    }
    let game = Match::resume(home, file.save.clone())?;
    Ok((file, game))
}

fn write(file: &GameFile, mut game: Match, turn: &Turn, old_game: Option<Match>) -> Result<Report> {
    let to = &turn.destination;
    let output =
        Output { source: Some(file), path: to.output.as_deref(), force: to.force, old_game, ..Output::default() };
    let written = output.write(&mut game)?;
    conclude(game, written, to.open)
}

pub fn describe(game: Match, view: &View, path: &Path) -> Report {
    Report::default().about(game, path).styled(&terminal::picture(view))
}

fn conclude(game: Match, written: Written, then_open: bool) -> Result<Report> {
    let Written { path, name, view, mut remarks, .. } = written;
    let next = if game.position().is_over()? {
        format!("The game is over. To go through it: cellplay review {}", shell_word(&name))
    } else {
        format!("Next: mark a cell in {}, save, and run: cellplay advance {}", path.display(), shell_word(&name))
    };
    match launch::still_open(&path) {
        Some(advice) => remarks.push(advice),
        None if then_open => remarks.extend(launch::workbook(&path).err()),
        None => {}
    }
    let reload = (!cfg!(windows) && game.save.revision > 1 && !then_open && remarks.is_empty())
        .then_some("If it is open, first use File > Reload, or open it again.");
    Ok(describe(game, &view, &path).remarks(remarks).line(next).lines(reload))
}
