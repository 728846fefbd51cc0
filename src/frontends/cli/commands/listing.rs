//! The commands that list things: the games and their options, the games under way, and the records.

use serde_json::json;

use crate::error::Result;
use crate::frontends::cli::app::App;
use crate::frontends::cli::printing::table;
use crate::frontends::cli::report::Report;
use crate::frontends::wording::shell_word;
use crate::game::{Appearance, Game, Library};
use crate::home::library::{ScriptKind, built_in_game};
use crate::home::records::{self, Record};
use crate::session::{SearchLimit, spelled_time, spelled_value};
use crate::store::game_file::GameFile;
use crate::store::games;

pub fn welcome() -> Report {
    let games = ScriptKind::Games.built_in_names();
    Report::default().with("games", &games).lines([
        "cellplay plays small games in a spreadsheet. To begin:",
        "",
        "  cellplay play minesweeper",
        "",
        "It opens the game in Excel or LibreOffice, or else here. With no name, it shows all games.",
        &format!("Games: {}.", games.join(", ")),
        "More: cellplay list GAME, and cellplay --help",
    ])
}

pub fn list(app: &App, game: Option<&str>) -> Result<Report> {
    if let Some(game) = game {
        return one_game(app, game);
    }
    let home = &app.home;
    let mut games = Vec::new();
    let mut rows = Vec::new();
    for name in ScriptKind::Games.names(home) {
        let own_script = own_script(app, &name);
        let source = match (&own_script, built_in_game(home, &name)) {
            (None, _) => "built-in",
            (Some(_), Some(_)) => "your version",
            (Some(_), None) => "your own",
        };
        let goal = match app.scripts.load(&name, &Appearance::default(), None) {
            Ok(script) => script.phrases().plain("goal"),
            Err(_) => format!("(It does not load. See: cellplay script check {name})"),
        };
        games.push(json!({ "name": name, "goal": goal, "user": own_script.is_some(), "script": own_script }));
        rows.push(vec![name, source.into(), goal]);
    }
    let themes = ScriptKind::Themes.names(home);
    let languages = ScriptKind::Languages.names(home);
    Ok(Report::default()
        .with("games", games)
        .with("themes", &themes)
        .with("languages", &languages)
        .lines(table(&rows))
        .line(format!("Themes: {}", themes.join(", ")))
        .line(format!("Languages: {}", languages.join(", ")))
        .line("For a game's options and players: cellplay list GAME"))
}

/// The path of the user's script for a game, if they have one.
fn own_script(app: &App, game: &str) -> Option<String> {
    ScriptKind::Games.user_file(&app.home, game).map(|path| path.to_string_lossy().into_owned())
}

fn one_game(app: &App, game: &str) -> Result<Report> {
    let script = app.scripts.load(game, &Appearance::default(), None)?;
    let options = &script.manifest().options;
    let players = script.player_names();
    let own_script = own_script(app, game);
    let mut rows = Vec::new();
    for (name, choice) in options {
        rows.push(vec![format!("{name}={}", spelled_value(&choice.default)), choice.allowed(), choice.help.clone()]);
    }
    Ok(Report::default()
        .with("game", game)
        .with("options", options)
        .with("players", &players)
        .with("script", &own_script)
        .line(format!("{}. {}", script.phrases().plain("title"), script.phrases().plain("goal")))
        .lines(own_script.map(|path| format!("Your script: {path}")))
        .line("Options, for --set, with their defaults:")
        .lines(table(&rows))
        .line(format!("Players, for --player: {}", players.join(", "))))
}

pub fn games(app: &App) -> Result<Report> {
    const MOST_LISTED: usize = 50;
    let context = app.context(SearchLimit::default());
    let mut games = Vec::new();
    let mut rows = Vec::new();
    for GameFile { path, save, .. } in games::list(&app.home).take(MOST_LISTED) {
        let outcome = context.position(&save).and_then(|position| position.outcome());
        let status = json!(outcome.ok().map(|outcome| outcome.status));
        games.push(json!({ "game": save.game, "turn": save.cursor, "status": status, "file": path.to_string_lossy() }));
        let turn = format!("turn {}", save.cursor);
        rows.push(vec![save.game, turn, status.as_str().unwrap_or("?").into(), shell_word(&path)]);
    }
    let mut report = Report::default().with("games", games).lines(table(&rows));
    if rows.len() == MOST_LISTED {
        report = report.line(format!("Older games are in {}", games::folder(&app.home)?.display()));
    }
    Ok(report.line(if rows.is_empty() { "No games yet." } else { "To go on with one: cellplay play FILE" }))
}

pub fn records(app: &App, game: Option<&str>) -> Result<Report> {
    let (mut records, unread_lines) = records::list(&app.home)?;
    if let Some(game) = game {
        records.retain(|record| record.game == game);
        // A game whose script is gone may still have records, so the name is checked only if it has none.
        if records.is_empty() {
            ScriptKind::Games.require(&app.home, game)?;
        }
    }
    let mut report = Report::default().with("records", &records);
    for of_one_game in records.chunk_by(|one, other| one.game == other.game) {
        let name = &of_one_game[0].game;
        let script = app.scripts.load(name, &Appearance::default(), None).ok();
        report = report.line(name).lines(records_table(of_one_game, script.as_deref()));
    }
    if records.is_empty() {
        report = report.line("No finished games yet.");
    }
    let remark = (unread_lines > 0).then(|| format!("Lines of the store that could not be read: {unread_lines}."));
    Ok(report.remarks(remark))
}

/// The records of one game, starting with the unaided records.
fn records_table(records: &[Record], script: Option<&dyn Game>) -> Vec<String> {
    let mut records: Vec<&Record> = records.iter().collect();
    // Sorting by length puts level 2 before level 10.
    records.sort_by_cached_key(|record| {
        let rules = rules_in_words(record, script);
        (record.helped, rules.len(), rules)
    });
    let rows: Vec<Vec<String>> = records.into_iter().map(|record| record_row(record, script)).collect();
    table(&rows)
}

/// Names a record's rules by how they differ from the script's.
fn rules_in_words(record: &Record, script: Option<&dyn Game>) -> String {
    let settings = record.settings(script.map(|script| script.manifest()));
    if settings.is_empty() {
        return "the usual rules".into();
    }
    settings.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}

fn record_row(record: &Record, script: Option<&dyn Game>) -> Vec<String> {
    let unit = script.map_or(record.unit.clone(), |script| script.phrases().plain(&record.unit)).to_lowercase();
    vec![
        rules_in_words(record, script),
        if record.helped { "with help" } else { "unaided" }.into(),
        format!("won {} of {}", record.won, record.played),
        record.best.map(|best| format!("best: {best} ({unit})")).unwrap_or_default(),
        record.best_time.map(|time| format!("best time: {}", spelled_time(time))).unwrap_or_default(),
        if record.best_streak > 1 {
            format!("streak: {} (best {})", record.streak, record.best_streak)
        } else {
            String::new()
        },
    ]
}
