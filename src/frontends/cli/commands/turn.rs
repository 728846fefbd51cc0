//! The commands that read a workbook, take a step, and write it again.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::error::{Code, Error, Result};
use crate::frontends::cli::app::App;
use crate::frontends::cli::args::{Look, Output, Search, Start, Turn};
use crate::frontends::cli::printing;
use crate::frontends::cli::process::Progress;
use crate::frontends::cli::report::Report;
use crate::frontends::wording::{self, shell_word};
use crate::frontends::{documents, launch};
use crate::game::{Autoplay, Command, Document, Input, Settings};
use crate::home::preferences;
use crate::notation::{self, Format};
use crate::session::{self, Context, Help, HowToPlay, News, SearchLimit, Setup, Step};
use crate::sheet::{self, Entries};
use crate::store::disk::has_extension;
use crate::store::game_file::GameFile;
use crate::store::location::Location;
use crate::store::writing::{self, Destination, Overwrite, Written};

pub fn new(app: &App, game: &str, start: &Start, output: &Output) -> Result<Report> {
    let context = app.context(SearchLimit::default());
    let mut settings = start.settings(&context, game)?;
    settings.language = settings.language.or_else(|| preferences::locale(&app.home));
    let step = deal(&context, game, start, settings)?;
    write(app, &context, step, destination(None, output), output.open)
}

/// Starts a game with the deal that `start` asks for.
pub fn deal(context: &Context, game: &str, start: &Start, settings: Settings) -> Result<Step> {
    let setup = Setup { game: game.into(), seed: start.seed, settings };
    if start.daily { session::start_daily(context, &setup) } else { session::start(context, &setup) }
}

pub fn advance(app: &App, turn: &Turn, search: &Search) -> Result<Report> {
    const PAINT_IS_NOT_READ: &str = "Painted cells cannot be read from .xls.";
    let mut context = app.context(search.limit());
    let file = open(&context, turn)?;
    let mut entries = file.entries.clone()?;
    if turn.discard_marks {
        entries = Entries { command: entries.command, controls: entries.controls, ..Entries::default() };
    } else {
        file.require_no_marks_elsewhere()?;
    }
    // A progress bar is shown only for a command, since only a command can start a long search.
    let progress = entries.has_command().then(|| Progress::show(&mut context));
    let step = match sheet::play_entries(&context, &file.save, &file.workbook.drawn, &entries) {
        Err(error) if error.code == Code::NoMark && file.hides_paint() => {
            return Err(Error { message: format!("{} {PAINT_IS_NOT_READ}", error.message), ..error });
        }
        other => other?,
    };
    drop(progress);
    let report = write(app, &context, step, destination(Some(&file), &turn.output), turn.output.open)?;
    Ok(if file.hides_paint() { report.remarks([PAINT_IS_NOT_READ.into()]) } else { report })
}

/// Plays inputs that come from the command line, and not from the sheet.
pub fn run(app: &App, turn: &Turn, inputs: &[Input], search: &Search) -> Result<Report> {
    let mut context = app.context(search.limit());
    let file = open(&context, turn)?;
    if !turn.discard_marks {
        file.require_no_marks(&context)?;
    }
    let has_search = inputs
        .iter()
        .any(|input| matches!(input, Input::Command(Command::Hint | Command::Practise | Command::Auto(_))));
    let progress = has_search.then(|| Progress::show(&mut context));
    let step = session::step(&context, &file.save, inputs)?;
    drop(progress);
    let played = step.save.steps_since(&file.save);
    let report = write(app, &context, step, destination(Some(&file), &turn.output), turn.output.open)?;
    let [Input::Command(Command::Auto(autoplay))] = inputs else { return Ok(report) };
    let end = if context.limit.budget.is_interrupted() { ", until it was interrupted" } else { "" };
    Ok(report.with("played", played).line(format!("Moves played by {}: {played}{end}.", autoplay.players.join(", "))))
}

pub fn redraw(app: &App, turn: &Turn, look: &Look, adopt_rules: bool, data_sheet: bool) -> Result<Report> {
    let mut inputs = vec![Input::Command(Command::Configure(look.settings()))];
    if adopt_rules {
        inputs.push(Input::Command(Command::AdoptRules));
    }
    if data_sheet {
        inputs.push(Input::Command(Command::DataSheet));
    }
    run(app, turn, &inputs, &Search::default())
}

pub fn auto(app: &App, turn: &Turn, player: &str, most_moves: Option<usize>, search: &Search) -> Result<Report> {
    let autoplay = Autoplay { players: vec![player.into()], most_moves, is_simulation: false };
    run(app, turn, &[Input::Command(Command::Auto(autoplay))], search)
}

pub fn show(app: &App, path: &Path, only_transcript: bool, format: Option<Format>) -> Result<Report> {
    let file = GameFile::open(path)?;
    let context = app.context(SearchLimit::default());
    let news = News::default();
    let report = app.report(&context, &file.save, &news, &file.path)?;
    if only_transcript || format.is_some() {
        let transcript = match format {
            Some(format) => notation::write(format, &file.save, context.position(&file.save)?.as_ref())?,
            None => session::transcript(&context, &file.save)?,
        };
        return Ok(report.with("transcript", &transcript).line(transcript));
    }
    let view = session::draw(&context, &file.save, &news, &HowToPlay::Clicks)?;
    let trouble = file.require_fresh().and_then(|()| file.require_no_marks(&context)).err();
    let note = trouble.map(|trouble| format!("Note: {}", wording::for_terminal(&trouble).message));
    Ok(report.styled(&printing::picture(&view)).remarks(note))
}

/// Brings back the latest turn or, with `back`, an earlier version of the file.
pub fn restore(app: &App, path: &Path, back: Option<NonZeroUsize>, discard_marks: bool, open: bool) -> Result<Report> {
    let location = Location::for_file(path);
    let context = app.context(SearchLimit::default());
    // A stale file skips these checks, since restoring it means that the player gives up its turn and its marks.
    if let Some(file) = GameFile::open(path).ok().filter(|file| !file.is_stale()) {
        let can_read_marks = file.entries.is_ok() && context.game(&file.save).is_ok();
        if can_read_marks && !discard_marks {
            file.require_no_marks(&context)?;
        }
        // A sound file that is up to date is only drawn again, even if it holds turns that were played elsewhere.
        let latest_game = &location.ledger.latest.id;
        if back.is_none() && (latest_game.is_empty() || *latest_game == file.save.id) {
            let in_place = Destination { source: Some(&file), ..Destination::default() };
            return write(app, &context, Step::unchanged(&file.save, None), in_place, open);
        }
    }
    let backup_path = find_backup(&location, back).map_err(|error| error.in_file(path))?;
    let backup = GameFile::read(&backup_path, location)?;
    // The backup may have been made while the other side was seated.
    let mut step = Step::unchanged(&backup.save.clone().covered(), None);
    if back.is_some() {
        step.save.helped.insert(Help::Undo);
    }
    write(app, &context, step, Destination::restoring(&backup), open)
}

fn find_backup(location: &Location, back: Option<NonZeroUsize>) -> Result<PathBuf> {
    let versions = location.backups.previous_versions();
    let path = match back {
        Some(back) => versions.get(back.get() - 1).map(|version| version.path.clone()),
        None => Some(location.backups.latest_copy()).filter(|latest| latest.is_file()),
    };
    let cause = format!("no such version is kept here; earlier versions kept: {}", versions.len());
    path.ok_or_else(|| Code::NothingToDo.because(cause))
}

/// Opens the file of a turn, and applies the flags that let the turn past a refusal.
fn open(context: &Context, turn: &Turn) -> Result<GameFile> {
    let mut file = GameFile::open(&turn.file)?;
    if turn.discard_marks {
        file.marked_main_file = None;
    }
    if !turn.keep_older {
        file.require_fresh()?;
    } else if file.is_stale() {
        file.save.helped.insert(Help::Undo);
    }
    if turn.take_seat {
        file.save = session::step(context, &file.save, &[Input::Command(Command::TakeSeat)])?.save;
    }
    Ok(file)
}

pub fn destination<'a>(source: Option<&'a GameFile>, output: &'a Output) -> Destination<'a> {
    let overwrite = if output.force { Overwrite::Anything } else { Overwrite::EarlierTurn };
    Destination { source, path: output.output.as_deref(), overwrite, marks: None }
}

/// The report of a turn that has been written. It also opens the document that the turn asked for.
pub fn describe(app: &App, context: &Context, written: &Written) -> Result<Report> {
    let fields = match app.report(context, &written.save, &written.news, &written.path) {
        Ok(fields) => fields,
        // The turn is written, so a script that fails now must not make the command fail.
        Err(error) => {
            let remark = wording::for_terminal(&error).message;
            Report::default().with("file", written.path.to_string_lossy()).remarks([remark])
        }
    };
    let opened = written.news.open.and_then(|document| open_document(app, context, written, document));
    Ok(fields.styled(&printing::picture(&written.view)).remarks(wording::remarks(written)).remarks(opened))
}

/// Opens a document that a turn asked for, and returns a message for the player, if any.
fn open_document(app: &App, context: &Context, written: &Written, document: Document) -> Option<String> {
    let with_macros = has_extension(&written.path, &["xlsm"]);
    let path = match documents::prepare(context, &app.home, &written.save, Some(&written.path), with_macros, document) {
        Ok(path) => path?,
        Err(error) => return Some(wording::for_terminal(&error).message),
    };
    match launch::workbook(&path) {
        Ok(()) => Some(format!("Opened {}.", path.display())),
        Err(trouble) => Some(trouble),
    }
}

fn write(app: &App, context: &Context, step: Step, destination: Destination, open: bool) -> Result<Report> {
    let mut written = writing::write(context, &app.home, step, destination, &wording::run_advance)?;
    // The file is covered by now, so the terminal shows the mover what their move did. The turn is written, and stands
    // even if the script fails to draw that.
    if let Some(mover) = &written.news.mover
        && let Ok(position) = context.position(&written.save)
        && let Ok(view) = session::draw_for_mover(&written.save, position.as_ref(), mover, &written.view)
    {
        written.view = view;
    }
    let window_remark = match launch::still_open(&written.path) {
        None if open => launch::workbook(&written.path).err(),
        remark => remark,
    };
    // The workbook may be open without our knowing, since some spreadsheet programs leave no lock file. On Windows, a
    // file that could be written is not open.
    let is_first_write = written.save.revision <= 1;
    let has_other_advice = open || window_remark.is_some() || !written.remarks.is_empty();
    let may_be_open = !cfg!(windows) && !is_first_write && !has_other_advice;

    let report = describe(app, context, &written)?.remarks(window_remark).line(next_step(context, &written));
    Ok(if may_be_open { report.line("If it is open, first use File > Reload, or open it again.") } else { report })
}

fn next_step(context: &Context, written: &Written) -> String {
    let name = shell_word(&written.main_file);
    let is_over = context.position(&written.save).and_then(|position| position.is_over()).unwrap_or(false);
    let seat =
        context.position(&written.save).and_then(|it| session::require_seat(context, &written.save, it.as_ref()));
    let is_covered = seat.is_err_and(|error| error.code == Code::Covered);
    if is_over {
        format!("The game is over. To go through it: cellplay review {name}")
    } else if is_covered {
        format!("Next: send the file to the side to move, or give them the chair. They run: cellplay seat {name}")
    } else {
        format!("Next: mark a cell in {}, save, and run: cellplay advance {name}", written.path.display())
    }
}
