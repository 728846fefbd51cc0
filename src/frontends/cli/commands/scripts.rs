//! `cellplay script`: the user's own scripts, and the scripts that workbooks carry.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::error::{Code, Remedy, Result, cannot};
use crate::frontends::cli::app::App;
use crate::frontends::cli::args::ScriptCommand;
use crate::frontends::cli::option_files;
use crate::frontends::cli::report::Report;
use crate::frontends::launch;
use crate::game::Settings;
use crate::home::library::{self, STARTER, ScriptKind, built_in_game};
use crate::session::check::{self, Tally};
use crate::session::{SearchLimit, Setup};
use crate::store::disk::free_name;
use crate::store::game_file::GameFile;
use crate::store::home::Home;
use crate::store::user_scripts;

const NONE_CARRIED: &str = "This workbook carries no script.";

pub fn run(app: &App, command: ScriptCommand) -> Result<Report> {
    let home = &app.home;
    match command {
        ScriptCommand::New { name, open } => new(home, &name, open),
        ScriptCommand::Edit { game, whole, open } => edit(app, &game, whole, open),
        ScriptCommand::Show { game_or_file } => show(home, &game_or_file),
        ScriptCommand::Accept { file } => accept(home, &file),
        ScriptCommand::Reset { game } => reset(home, &game),
        ScriptCommand::Check { game, games, seed, settings } => check(app, &game, games.get(), seed, settings),
    }
}

fn new(home: &Home, name: &str, open: bool) -> Result<Report> {
    let path = ScriptKind::Games.user_path(home, name)?;
    if ScriptKind::Games.has(home, name) {
        let advice = format!("choose another name, or change it with cellplay script edit {name}");
        return Err(Code::FileExists.because(format!("there is a game called {name} already; {advice}")));
    }
    user_scripts::write(&path, Some(&STARTER.replace("NAME", name)))?;
    Ok(hand_over(name, &path, true, open))
}

fn check(app: &App, game: &str, games: usize, first_seed: u64, options: Vec<String>) -> Result<Report> {
    let seeds = (0..games as u64).map(|number| first_seed.wrapping_add(number));
    let context = app.context(SearchLimit::default());
    let options = option_files::expand(&context, game, &options, None)?;
    let setup = Setup { game: game.into(), seed: None, settings: Settings { options, ..Settings::default() } };
    let tally = check::check(&context, &setup, seeds)?;
    let Tally { games, moves, clicks, clicks_played, advice, .. } = tally;
    let passed =
        format!("{game} passed: {games} random games, {moves} moves, {clicks} clicks, advice in {advice} positions.");
    let unclickable = (clicks > 0 && clicks_played == 0)
        .then(|| "None of the clicks played a move. A mark function says what a click on a cell means.".into());
    Ok(Report::of(&tally).with("game", game).line(passed).remarks(unclickable).remarks(tally.doubts))
}

fn edit(app: &App, game: &str, whole: bool, open: bool) -> Result<Report> {
    let (path, is_new) = user_scripts::edit(&app.scripts, &app.home, game, whole)?;
    if whole && !is_new && built_in_game(&app.home, game).is_some() {
        let advice = format!("put it aside first with cellplay script reset {game}");
        return Err(Code::FileExists.because(format!("you have a script for {game} already; {advice}")));
    }
    Ok(hand_over(game, &path, is_new, open))
}

/// Prints a built-in script, or the scripts that a workbook carries. None of them is run.
fn show(home: &Home, game_or_file: &Path) -> Result<Report> {
    let name = game_or_file.to_string_lossy();
    let files = if let Some(text) = built_in_game(home, &name) {
        BTreeMap::from([(name.into_owned(), text)])
    } else if game_or_file.extension().is_some() || game_or_file.is_file() {
        GameFile::open(game_or_file)?.save.origin.files
    } else {
        ScriptKind::Games.require(home, &name)?;
        let path = ScriptKind::Games.user_path(home, &name)?;
        return Err(Code::NothingToDo.because(format!("{name} is your own game")).remedy(Remedy::EditScript(path)));
    };
    let mut report = Report::default().with("scripts", &files).lines(files.is_empty().then_some(NONE_CARRIED));
    for (name, text) in &files {
        let heading = (files.len() > 1).then(|| format!("-- ======== {name}.lua ========"));
        // Lua ends a line, and so a comment, at a carriage return too.
        report = report.lines(heading).line(text.replace('\r', "\n").trim_end());
    }
    Ok(report)
}

fn accept(home: &Home, file: &Path) -> Result<Report> {
    let origin = GameFile::open(file)?.save.origin;
    let names: Vec<String> = origin.files.keys().map(|name| format!("{name}.lua")).collect();
    let report = Report::default().with("file", file.to_string_lossy()).with("accepted", &names);
    if names.is_empty() {
        return Ok(report.line(NONE_CARRIED));
    }
    library::accept(home, &origin)?;
    Ok(report.line(format!("Accepted {}, for workbooks that carry just this text.", names.join(", "))))
}

/// Reports a script, and opens it if asked to. Only the script's path is printed, so that it can be passed to an
/// editor.
fn hand_over(game: &str, path: &Path, is_new: bool, then_open: bool) -> Report {
    let trouble = if then_open { launch::script(path).err() } else { None };
    let report = Report::default().with("game", game).with("script", path.to_string_lossy()).with("created", is_new);
    report.line(path.to_string_lossy()).remarks(trouble)
}

fn reset(home: &Home, game: &str) -> Result<Report> {
    ScriptKind::Games.require(home, game)?;
    if built_in_game(home, game).is_none() {
        return Err(
            Code::NothingToDo.because(format!("{game} is your own game, with no built-in script to go back to"))
        );
    }
    let report = Report::default().with("game", game);
    let Some(path) = ScriptKind::Games.user_file(home, game) else {
        return Ok(report.with("backup", ()).line(format!("{game} is the built-in script already.")));
    };
    let backup = free_name(&path, |number| format!(".backup-{number}"));
    fs::rename(&path, &backup).map_err(cannot("rename", &path))?;
    let done = format!("{game} is the built-in script again. Yours is kept as {}", backup.display());
    Ok(report.with("backup", backup.to_string_lossy()).line(done))
}
