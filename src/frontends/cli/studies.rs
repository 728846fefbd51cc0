//! The commands that think about games and change none: `solve`, `simulate` and `review`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{Destination, Search, Simulation};
use super::process::Progress;
use super::report::Report;
use super::{launch, terminal};
use crate::error::{Code, Result};
use crate::session::Match;
use crate::session::review::Finding;
use crate::session::simulate::{self, Trial};
use crate::store::disk::write_whole;
use crate::store::game_file::{GameFile, store_for};
use crate::store::home::Home;
use crate::xlsx::export;

/// The game, and the file that holds it.
fn open(home: &Home, path: &Path) -> Result<(Match, PathBuf)> {
    let file = GameFile::open(path)?;
    Ok((Match::resume(home, file.save)?, file.path))
}

pub fn solve(home: &Home, path: &Path, search: &Search) -> Result<Report> {
    let (game, file) = open(home, path)?;
    game.require_playing()?;
    let found = crate::game::computer::solve(game.position(), &Progress::of(search).pace.start())?;
    let line: Vec<String> = found.line.iter().map(|chosen| game.position().spell(chosen)).collect();
    let verdict = format!("{} {}", found.why, game.words().certainty(found.exact));
    let solution =
        json!({ "exact": found.exact, "line": line, "value": found.value, "why": found.why, "nodes": found.nodes });
    let moves = (!line.is_empty()).then(|| line.join(" "));
    Ok(Report::default().about(game, &file).with("solution", solution).lines(moves).line(verdict.trim_start()))
}

pub fn simulate(home: &Home, asked: Simulation) -> Result<Report> {
    let Simulation { game, games, players, seed, settings, destination, search } = asked;
    let trial = Trial { game, settings, games: games as usize, players, seed };
    let path = destination.output.as_deref().map(|path| report_path(path, destination.force)).transpose()?;
    let results = simulate::simulate(home, &trial, &Progress::of(&search).pace)?;
    let summary = results.summary(&trial);
    let report = Report::of(&results).lines(terminal::figures(&summary));
    let report = report.lines(results.interrupted.then_some("Interrupted: these are the games that were finished."));
    let Some(path) = path else { return Ok(report) };
    deliver(report.with("file", path.to_string_lossy()), &path, &export::report(&summary, &[])?, destination.open)
}

pub fn review(home: &Home, path: &Path, to: &Destination, search: &Search) -> Result<Report> {
    let (game, file) = open(home, path)?;
    let usual =
        path.with_file_name(format!("{} (review).xlsx", path.file_stem().unwrap_or_default().to_string_lossy()));
    let path = report_path(to.output.as_deref().unwrap_or(&usual), to.force)?;
    let (review, words) = (game.review(&Progress::of(search).pace)?, game.words());
    let row =
        |finding: &Finding| vec![words.say("turn", &[&finding.turn]), finding.label(words), finding.verdict(words)];
    let mistakes: Vec<_> = review.findings.iter().filter(|finding| finding.mistake).map(row).collect();
    let report = Report::default().about(game, &file).lines(&review.summary.remarks).lines(terminal::table(&mistakes));
    let report = report.with("review", json!({ "file": path.to_string_lossy(), "moves": review.findings }));
    deliver(report, &path, &export::report(&review.summary, &review.sheets)?, to.open)
}

/// Checked before the work begins. A report never replaces a game, since no backup is kept of what it replaces.
fn report_path(path: &Path, force: bool) -> Result<PathBuf> {
    let path = if path.extension().is_none() { path.with_extension("xlsx") } else { path.to_owned() };
    let refusal = if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx")) {
        Code::BadOption.because("a report is written as .xlsx")
    } else if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Code::Io.because("there is no such folder")
    } else if GameFile::read(&path, store_for(&path)).is_ok() {
        Code::FileExists.because("the file holds a game; name another with -o")
    } else if path.exists() && !force {
        return Err(Code::FileExists.because("the file exists").unless_forced(&path));
    } else {
        return Ok(path);
    };
    Err(refusal.in_file(&path))
}

fn deliver(report: Report, path: &Path, bytes: &[u8], then_open: bool) -> Result<Report> {
    write_whole(path, bytes)?;
    let trouble = then_open.then(|| launch::workbook(path).err()).flatten();
    Ok(report.line(format!("Wrote {}.", path.display())).remarks(trouble))
}
