//! The workbooks that the Review and Records buttons open. They go into `reports/` in the home.

use std::path::{Path, PathBuf};

use super::disk;
use super::home::Home;
use crate::error::Result;
use crate::game::Appearance;
use crate::home::{help, records};
use crate::session::{self, Context, Save};
use crate::workbook::reports::{self, RecordsTable};

/// The path of a report. The name depends on the report's content, so a report that is open or has the player's notes
/// is never overwritten.
fn report_path(home: &Home, name: &str, content: &impl std::fmt::Debug) -> Result<PathBuf> {
    let checksum = crc32fast::hash(format!("{content:?}").as_bytes());
    Ok(home.for_workbooks().make("reports")?.join(format!("{name} {checksum:08x}.xlsx")))
}

/// Writes a game's review, and returns its path. `workbook` is the file that holds the game.
pub fn review(context: &Context, home: &Home, save: &Save, workbook: Option<&Path>) -> Result<PathBuf> {
    let position = context.position(save)?;
    // Two people at one computer must not be handed each other's review, which shows their secrets.
    let viewer = session::viewer(context, save, position.as_ref())?;
    let path = report_path(
        home,
        &format!("{} review", save.game),
        &(&save.id, save.line_hashes(), save.last_run(), &save.appearance, viewer),
    )?;
    if !path.exists() {
        disk::write_like(&path, &reports::review(context, save)?, workbook.as_slice())?;
    }
    if !position.is_over()? {
        help::note(home, save);
    }
    Ok(path)
}

pub fn records(context: &Context, home: &Home, appearance: &Appearance) -> Result<PathBuf> {
    let table = RecordsTable::draw(context, records::list(home)?.0, appearance)?;
    let path = report_path(home, "records", &table)?;
    if !path.exists() {
        disk::write_whole(&path, &table.to_workbook()?)?;
    }
    Ok(path)
}
