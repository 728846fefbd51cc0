//! Stores the game of an open window: by writing it into the window's file, or by noting that the window is about to
//! save it.

use std::path::Path;

use super::destination::{Destination, Instructions, Overwrite};
use super::leaving::{self, LeftBehind};
use super::target::Target;
use super::turn;
use super::written::Written;
use crate::error::{Code, Result};
use crate::session::{Context, News, Save, Step};
use crate::store::copies::{Lineage, Relation};
use crate::store::disk::has_extension;
use crate::store::game_file::GameFile;
use crate::store::games;
use crate::store::home::Home;
use crate::store::location::{Location, Version, WRITTEN_FORMATS};
use crate::workbook::render::Frame;

/// Writes a window's game into its file, as a turn from the shell does. All else in the file stays as it is.
///
/// It refuses if the file holds turns, marks or a game that the window has not seen. `seen` is the checksum of the
/// version of the file that the window last loaded or saved. Marks in that version are left for the window to play.
pub fn autosave(
    context: &Context,
    home: &Home,
    save: &Save,
    path: &Path,
    seen: Option<u32>,
    how: Instructions,
) -> Result<Written> {
    if !has_extension(path, &WRITTEN_FORMATS) {
        return Err(Code::BadOption.because("cellplay writes only .xlsx and .xlsm").in_file(path));
    }
    let location = Location::for_file(path);
    if location.is_stale(save) {
        return Err(Code::Stale.because("the game has gone on since this window was opened").in_file(path));
    }
    let file = GameFile::open(path)?;
    if seen != Some(file.checksum()) {
        require_nothing_new(home, &file, save).map_err(|error| error.in_file(path))?;
    }
    let destination = Destination { source: Some(&file), overwrite: Overwrite::Marks, ..Destination::default() };
    turn::write(context, home, Step::unchanged(save, None), destination, how)
}

/// Fails if the file holds anything that the window lacks. This is called for a version of the file that the window may
/// not have seen.
fn require_nothing_new(home: &Home, file: &GameFile, save: &Save) -> Result<()> {
    match Lineage::of(save).relation_to(&Lineage::of(&file.save)) {
        Relation::Same | Relation::Ahead => {}
        Relation::Behind | Relation::Diverged => {
            return Err(Code::Stale.because("the file holds turns that this window lacks"));
        }
        Relation::OtherGame => {
            // If the old game had begun, the window's New game command has already put it away.
            let is_safe =
                file.save.is_untouched() || leaving::find_put_away(home, &file.save, Some(&file.path)).is_some();
            if !is_safe {
                return Err(Code::Stale.because("the file holds another game than this window"));
            }
        }
    }
    if file.has_input() {
        return Err(Code::PendingMarks.because("the file holds marks that have not been played"));
    }
    Ok(())
}

/// Notes the turn that an add-in is about to save to `path`, so that `restore` and the check for stale copies know it.
pub fn expect_save(context: &Context, home: &Home, save: &Save, path: &Path, how: Instructions) -> Result<()> {
    let location = Location::for_file(path);
    games::remember(home, path);
    let is_noted_already = Lineage::of(save).relation_to(&location.ledger.latest) == Relation::Same
        && save.revision <= location.ledger.revision;
    if is_noted_already || location.is_stale(save) {
        return Ok(());
    }
    let mut save = save.clone().covered();
    let revision = save.revision;
    location.ledger.pass_on_to(&mut save);
    // The revision is lowered first, since drawing raises it by one and the copy must have the window's revision.
    save.revision = revision.saturating_sub(1);

    let file = GameFile::read(&location.path, location.clone()).ok();
    let target = Target { location, source: file.as_ref(), is_source: true, other_bytes: None, other_file: None };
    let news = News::default();
    let mut frame = Frame::draw(context, save, &news, &how(path))?;
    let bytes = match &file {
        Some(file) => frame.update(context, &file.workbook, &news, None, None)?,
        None => frame.to_new_workbook(context, None, target.has_macro_extension())?,
    };

    let save = &frame.saved.save;
    let left_behind = LeftBehind::find(&target, save, None, Vec::new());
    let version = Version {
        bytes: &bytes,
        ledger: left_behind.next_ledger(save),
        based_on: &[],
        // The spreadsheet program makes no backup of the file that it replaces.
        gives_up_latest: !Lineage::of(save).shows_turns_of(&target.location.ledger.latest),
    };
    target.location.expect_save(version, || left_behind.keep(context, home, how).map(drop))?;
    leaving::delete_outdated_copy(home, &target, save);
    Ok(())
}
