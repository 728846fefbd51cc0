//! `cellplay play`: starts or resumes a game, and hands it to the way in which it is played.

use std::path::Path;

use super::app::App;
use super::args::{Output, Search, Start};
use super::referee::{Referee, from_file, needs_answer};
use super::report::Report;
use super::way::Way;
use super::{process, terminal, turn, watch};
use crate::error::{Code, Remedy, Result};
use crate::frontends::polling::Polling;
use crate::game::{Command, Input, Library};
use crate::session::{self, Context, Step};
use crate::store::disk::has_extension;
use crate::store::game_file::GameFile;
use crate::store::location::{Location, READ_ONLY_FORMATS, WRITTEN_FORMATS};
use crate::store::writing::Destination;

pub fn run(app: &App, game_or_file: &Path, start: &Start, output: &Output, wants_terminal: bool) -> Result<Report> {
    let name = game_or_file.to_string_lossy();
    let is_file = has_extension(game_or_file, &[WRITTEN_FORMATS, READ_ONLY_FORMATS].concat())
        || (game_or_file.is_file() && !app.scripts.has_game(&name));
    if is_file && (output.output.is_some() || output.force || start.seed.is_some()) {
        return Err(Code::BadOption.because("-o, --force and --seed go with a game's name, not with a workbook"));
    }
    let main_file = Location::for_file(output.output.as_deref().unwrap_or(game_or_file)).path;
    let path = if is_file { game_or_file } else { &main_file };
    let (mut context, mut polling) = (app.context(Search::default().limit()), Polling::start(&main_file));
    // Whatever is wrong with the command is said before any question is asked.
    let (file, step) = if is_file || (path.exists() && !output.force) {
        resume(&context, path, (!is_file).then_some(&name), start).map(|(file, step)| (Some(file), step))?
    } else {
        (None, session::start(&context, &start.setup(&app.home, &name))?)
    };
    let way = Way::choose(app, context.game(&step.save)?.phrases(), wants_terminal);

    context.limit.budget.interrupted = process::interruption();
    let mut referee = Referee { app, context, way: &way, last_write: 0 };
    let written = match file {
        None => referee.write(step, Destination { path: Some(path), ..turn::destination(None, output) })?,
        Some(file) if needs_answer(&file) => referee.take_turn(&GameFile { save: step.save, ..file })?,
        Some(file) => {
            let written = referee.write(step, from_file(&file))?;
            let afresh = if is_file { "" } else { ", or run this again with --force" };
            let is_over = !matches!(way, Way::Terminal) && referee.context.position(&written.save)?.is_over()?;
            app.say(is_over.then(|| format!("This game is over. For another, choose new on the sheet{afresh}.")))?;
            written
        }
    };
    app.say(way.open(&written.path)?)?;
    match way {
        Way::Clicks(_) => Ok(Report::none()),
        Way::Marks => watch::until_interrupted(referee, polling, &written.path),
        Way::Terminal => terminal::play(&mut referee, &mut polling, written).map(|()| watch::farewell(&main_file)),
    }
}

/// The game in a workbook, and the step that gives it the settings of the command line.
fn resume(context: &Context, path: &Path, game_name: Option<&str>, start: &Start) -> Result<(GameFile, Step)> {
    let file = GameFile::open(path)?;
    if game_name.is_some_and(|name| name != file.save.game) || start.seed.is_some() {
        return Err(Code::FileExists.because("the file holds a game already").in_file(path).remedy(Remedy::Overwrite));
    }
    let file = file.marked_elsewhere().unwrap_or(file);
    file.require_fresh()?;
    let configure = Input::Command(Command::Configure(start.look.settings()));
    let step = session::step(context, &file.save, &[configure]).map_err(|error| match error.code {
        Code::BadOption => error.in_file(path).remedy(Remedy::Overwrite),
        _ => error,
    })?;
    Ok((file, step))
}
