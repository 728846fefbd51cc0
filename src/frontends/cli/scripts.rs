//! `cellplay script`: the user's own copies and games.

use std::fs;
use std::path::Path;

use super::app::App;
use super::args::ScriptCommand;
use super::report::Report;
use crate::error::{Code, Result, cannot};
use crate::frontends::launch;
use crate::game::Settings;
use crate::session::{SearchLimit, Setup, check};
use crate::store::disk::{free_name, write_whole};
use crate::store::home::Home;
use crate::store::library::{STARTER, ScriptKind, TYPE_STUBS};

const EDITOR_SETTINGS: &str =
    "{ \"runtime.version\": \"Lua 5.4\", \"diagnostics.disable\": [\"duplicate-set-field\"] }\n";

pub fn run(app: &App, command: ScriptCommand) -> Result<Report> {
    let home = &app.home;
    match command {
        ScriptCommand::New { name, open } => {
            let path = ScriptKind::Games.user_path(home, &name)?;
            if ScriptKind::Games.has(home, &name) {
                let advice = format!("choose another name, or change it with cellplay script edit {name}");
                return Err(Code::FileExists.because(format!("there is a game called {name} already; {advice}")));
            }
            write_script(&name, &path, Some(&STARTER.replace("NAME", &name)), open)
        }
        ScriptCommand::Edit { game, open } => {
            ScriptKind::Games.require(home, &game)?;
            let path = ScriptKind::Games.user_path(home, &game)?;
            let text = ScriptKind::Games.built_in(&game).filter(|_| fs::symlink_metadata(&path).is_err());
            write_script(&game, &path, text.as_deref(), open)
        }
        ScriptCommand::Reset { game } => reset(home, &game),
        ScriptCommand::Check { game, games, seed, settings } => {
            let seeds = (0..games.get() as u64).map(|number| seed.wrapping_add(number));
            let setup = Setup {
                game: game.clone(),
                seed: None,
                settings: Settings { options: settings, ..Settings::default() },
            };
            let tally = check::check(&app.context(SearchLimit::default()), &setup, seeds)?;
            let passed = format!("{game} passed: {} random games, {} moves.", tally.games, tally.moves);
            Ok(Report::of(tally).with("game", game).line(passed))
        }
    }
}

/// Writes the script if there is text for it. Only its path is printed, so that an editor can be given it.
fn write_script(game: &str, path: &Path, text: Option<&str>, then_open: bool) -> Result<Report> {
    let (types, settings) = (path.with_file_name("types"), path.with_file_name(".luarc.json"));
    fs::create_dir_all(&types).map_err(cannot("create", &types))?;
    write_whole(&types.join("cellplay.lua"), TYPE_STUBS.as_bytes())?;
    if !settings.exists() {
        write_whole(&settings, EDITOR_SETTINGS.as_bytes())?;
    }
    text.map(|text| write_whole(path, text.as_bytes())).transpose()?;
    let trouble = then_open.then(|| launch::script(path).err()).flatten();
    let report =
        Report::default().with("game", game).with("script", path.to_string_lossy()).with("created", text.is_some());
    Ok(report.line(path.to_string_lossy()).remarks(trouble))
}

fn reset(home: &Home, game: &str) -> Result<Report> {
    ScriptKind::Games.require(home, game)?;
    if ScriptKind::Games.built_in(game).is_none() {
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
