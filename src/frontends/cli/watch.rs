//! Playing by marks: watches a workbook, and plays at every save.

use std::path::Path;

use super::referee::Referee;
use super::report::{Report, print_error};
use crate::error::Result;
use crate::frontends::launch;
use crate::frontends::polling::{POLL_EVERY, Polling};
use crate::frontends::wording::shell_word;
use crate::store::game_file::GameFile;
use crate::store::location::Location;

pub fn until_interrupted(mut referee: Referee, mut polling: Polling, shown: &Path) -> Result<Report> {
    let app = referee.app;
    app.say([format!("Watching {}. Mark a cell there and save; Ctrl+C here ends.", shown.display())])?;
    app.say(["To play by clicks, with no saving or reloading: cellplay addin install".into()])?;
    while !referee.context.limit.budget.is_interrupted() {
        std::thread::sleep(POLL_EVERY);
        for path in polling.saved_files() {
            let failure = on_save(&mut referee, &path).err();
            polling.settle(path, failure).inspect(|error| print_error(error, app.json));
        }
    }
    Ok(farewell(&polling.main_file))
}

/// Returns the game to its own name if it can, and says where it is.
pub fn farewell(main_file: &Path) -> Report {
    let _ = Location::for_file(main_file).leave_sibling();
    let (file, word) = (Location::for_file(main_file).current_file(), shell_word(main_file));
    let report = Report::default().with("file", file.to_string_lossy());
    report.line(format!("\nThe game is in {}. To go on: cellplay play {word}", file.display()))
}

fn on_save(referee: &mut Referee, path: &Path) -> Result<()> {
    let file = GameFile::open(path)?;
    if referee.has_written(&file) {
        return Ok(());
    }
    let Some(written) = referee.answer(&file)? else {
        return referee.app.say([format!("{} was saved with no mark on the board.", path.display())]);
    };
    if written.path == path {
        return referee
            .app
            .say([launch::still_open(path).unwrap_or_else(|| "Use File > Reload to see this turn.".into())]);
    }
    let opened = launch::still_open(&written.path).or_else(|| launch::workbook(&written.path).err());
    referee.app.say(opened.into_iter().chain([format!("Close the window of {}.", path.display())]))
}
