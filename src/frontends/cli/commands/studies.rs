//! The commands that think about games and change none: `solve`, `simulate`, `train`, `review` and `records`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::listing;
use crate::error::{Code, Remedy, Result};
use crate::frontends::cli::app::App;
use crate::frontends::cli::args::{Output, Search, Simulation, Training};
use crate::frontends::cli::option_files;
use crate::frontends::cli::printing;
use crate::frontends::cli::process::Progress;
use crate::frontends::cli::report::Report;
use crate::frontends::launch;
use crate::game::Appearance;
use crate::home::preferences::Preferences;
use crate::home::{help, records};
use crate::search::computer;
use crate::session::practice::{self, Practice};
use crate::session::review::{self, Finding, Review};
use crate::session::simulate::{self, Trial};
use crate::session::{Context, News, Save, SearchLimit, require_playing, require_seat};
use crate::store::disk::{has_extension, write_like};
use crate::store::game_file::GameFile;
use crate::store::location::Location;
use crate::workbook::render::lay_out_all;
use crate::workbook::reports::RecordsTable;
use crate::xlsx::export;

pub fn solve(app: &App, path: &Path, search: &Search) -> Result<Report> {
    let file = GameFile::open(path)?;
    let mut context = app.context(search.limit());
    let position = context.position(&file.save)?;
    let _progress = Progress::show(&mut context);
    require_playing(position.as_ref())?;
    require_seat(&context, &file.save, position.as_ref())?;
    help::note(&app.home, &file.save);
    let found = computer::solve(position.as_ref(), &context.limit.start())?;
    let line: Vec<String> = found.line.iter().map(|chosen| position.spell(chosen)).collect();
    let verdict = format!("{} {}", found.why, position.game().phrases().certainty(found.exact));
    let solution =
        json!({ "exact": found.exact, "line": line, "value": found.value, "why": found.why, "nodes": found.nodes });
    let report = app.report(&context, &file.save, &News::default(), &file.path)?.with("solution", solution);
    Ok(report.lines((!line.is_empty()).then(|| line.join(" "))).line(verdict.trim_start()))
}

pub fn simulate(app: &App, asked: Simulation) -> Result<Report> {
    let Simulation { game, games, players, seed, settings, output, search } = asked;
    let mut context = app.context(search.limit());
    let settings = option_files::expand(&context, &game, &settings, None)?;
    let trial = Trial { game, settings, games: games as usize, players, seed };
    let path = output.output.as_deref().map(|path| report_path(path, output.force)).transpose()?;
    let _progress = Progress::show(&mut context);
    let results = simulate::simulate(&context, &trial)?;
    let summary = results.summary(&trial);
    let report = Report::of(&results).lines(printing::figures(&summary));
    let report = report.lines(results.interrupted.then_some("Interrupted: these are the games that were finished."));
    let Some(path) = path else { return Ok(report) };
    deliver(report.with("file", path.to_string_lossy()), &path, &export::report(&summary, &[])?, &[], output.open)
}

pub fn train(app: &App, asked: &Training) -> Result<Report> {
    let mut context = app.context(asked.search.limit());
    let settings = option_files::expand(&context, &asked.game, &asked.settings, None)?;
    let bar = Progress::show(&mut context);
    let game = context.load(&asked.game, &Appearance::default(), None)?;
    let options = game.manifest().parse_options(&settings)?;
    let show = |progress: &practice::Progress| {
        let tests = progress.test_games();
        bar.say(&format!(
            "{} games; {:.1} of {tests} points against its untrained self",
            progress.games,
            progress.points()
        ));
    };
    let practice = Practice { game: &game, origin: None, options: &options, anew: asked.anew };
    let progress = practice::practise(&context, &practice, &show)?;
    let report = Report::of(json!({
        "game": game.name(),
        "games": progress.games,
        "points": progress.points(),
        "test_games": progress.test_games(),
        "used": progress.is_better(),
        "interrupted": context.limit.budget.is_interrupted(),
    }));
    let has_solver = game.clone().start(&options, 0)?.has_own_advice();
    let remark =
        "This game has a solver of its own. The training serves only where the general search stands in for it.";
    Ok(report.line(practice::describe(&progress, game.phrases())).remarks(has_solver.then(|| remark.into())))
}

pub fn review(app: &App, path: &Path, output: &Output, search: &Search) -> Result<Report> {
    let file = GameFile::open(path)?;
    let mut context = app.context(search.limit());
    let usual = path.with_file_name(format!("{} (review).xlsx", path.file_stem().unwrap_or_default().display()));
    let path = report_path(output.output.as_deref().unwrap_or(&usual), output.force)?;
    let _progress = Progress::show(&mut context);
    let (review, words) = review_in_words(app, &context, &file.save)?;
    let report = app.report(&context, &file.save, &News::default(), &file.path)?.styled(&words.into_text());
    let report = report.with("review", json!({ "file": path.to_string_lossy(), "moves": review.findings }));
    deliver(report, &path, &export::report(&review.summary, &lay_out_all(review.sheets))?, &[&file.path], output.open)
}

/// Lists the records. With an output, it also writes the workbook that the Records button opens.
pub fn records(app: &App, game: Option<&str>, output: &Output) -> Result<Report> {
    let report = listing::records(app, game)?;
    let Some(path) = &output.output else { return Ok(report) };
    let path = report_path(path, output.force)?;
    let mut records = records::list(&app.home)?.0;
    records.retain(|record| game.is_none_or(|game| record.game == game));
    let context = app.context(SearchLimit::default());
    let table = RecordsTable::draw(&context, records, &Preferences::read(&app.home).appearance(&app.home))?;
    deliver(report.with("file", path.to_string_lossy()), &path, &table.to_workbook()?, &[], output.open)
}

/// Reviews a game. The report has the remarks and the mistakes as text.
fn review_in_words(app: &App, context: &Context, save: &Save) -> Result<(Review, Report)> {
    if !context.position(save)?.is_over()? {
        help::note(&app.home, save);
    }
    let review = review::review(context, save)?;
    let game = context.game(save)?;
    let phrases = game.phrases();
    let row = |finding: &Finding| {
        vec![phrases.say("turn", &[&finding.turn]), finding.label(phrases), finding.verdict(phrases)]
    };
    let mistakes: Vec<_> = review.findings.iter().filter(|finding| finding.mistake).map(row).collect();
    let words = Report::default().lines(&review.summary.remarks).lines(printing::table(&mistakes));
    Ok((review, words))
}

/// Checks the file name for a report, before the long work begins. A report never replaces a game, since it keeps no
/// backup of what it replaces.
fn report_path(path: &Path, force: bool) -> Result<PathBuf> {
    let path = if path.extension().is_none() { path.with_extension("xlsx") } else { path.to_owned() };
    let refusal = if !has_extension(&path, &["xlsx"]) {
        Code::BadOption.because("a report is written as .xlsx")
    } else if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Code::Io.because("there is no such folder")
    } else if GameFile::read(&path, Location::for_file(&path)).is_ok() {
        Code::FileExists.because("the file holds a game; name another with -o")
    } else if path.exists() && !force {
        Code::FileExists.because("the file exists").remedy(Remedy::Overwrite)
    } else {
        return Ok(path);
    };
    Err(refusal.in_file(&path))
}

/// Writes a report's workbook, which is as private as the files that it is `made_from`, and opens it if asked to.
fn deliver(report: Report, path: &Path, bytes: &[u8], made_from: &[&Path], open: bool) -> Result<Report> {
    write_like(path, bytes, made_from)?;
    let trouble = if open { launch::workbook(path).err() } else { None };
    Ok(report.line(format!("Wrote {}.", path.display())).remarks(trouble))
}
