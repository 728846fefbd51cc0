//! A game in a file: joins the match to the workbook, and sees to it that nothing a player did is lost.

mod writing;

use std::path::{Path, PathBuf};

pub use writing::{Output, Telling, Written, advance_command, put_away};

use crate::error::{Code, Error, Result};
use crate::session::{Match, Save, is_save_text};
use crate::sheet::marks;
use crate::sheet::{Entries, RawBook};
use crate::store::backups::{Ledger, Store};
use crate::text::{self, shell_word};
use crate::xlsx::read;

const OTHER_FORMATS: [&str; 2] = ["ods", "xls"];

pub struct GameFile {
    /// The file that was read.
    pub path: PathBuf,
    pub save: Save,
    /// An error if the marks cannot be placed, which need not stop a command that ignores them.
    pub entries: Result<Entries>,
    /// Where its next turn goes.
    pub store: Store,
    bytes: Vec<u8>,
    has_extras: bool,
    /// The workbook that could not be replaced, if the player has marked it again since.
    left_behind: Option<PathBuf>,
}

fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|found| any_of.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

pub fn is_workbook_name(path: &Path) -> bool {
    has_extension(path, &["xlsx", "xlsm"]) || has_extension(path, &OTHER_FORMATS)
}

/// The .xlsx or .xlsm that a game read from `path` belongs in.
pub fn store_for(path: &Path) -> Store {
    let with_macros = path.with_extension("xlsm");
    let name = if has_extension(path, &["xlsx", "xlsm"]) {
        path.to_owned()
    } else if !has_extension(path, &OTHER_FORMATS) {
        PathBuf::from_iter([[path.as_os_str(), ".xlsx".as_ref()].join("".as_ref())])
    } else if with_macros.is_file() && !path.with_extension("xlsx").exists() {
        with_macros
    } else {
        path.with_extension("xlsx")
    };
    let own = Store::own_name_of(&name).map(|own| Store::of(&own));
    let is_listed =
        |store: &Store| store.ledger.siblings.iter().any(|sibling| name.file_name() == Some(sibling.as_ref()));
    own.filter(is_listed).unwrap_or_else(|| Store::of(&name))
}

/// Whether the ledger knows of a later turn than this, or of a game that took its place. A copy that was mailed away
/// and played on has a low revision too, but goes beyond all that the ledger knows.
pub fn is_behind(save: &Save, ledger: &Ledger) -> bool {
    if ledger.id == save.id {
        let goes_beyond = save.cursor > ledger.turns && save.has_passed(ledger.progress);
        save.revision <= ledger.revision && save.progress() != ledger.progress && !goes_beyond
    } else {
        ledger.replaced.contains(&save.id)
    }
}

impl GameFile {
    /// Opens the game that goes by this name, which may for now be in a sibling file.
    pub fn open(path: &Path) -> Result<Self> {
        let store = store_for(path);
        let named = Self::read(path, store.clone()).map(Self::caught_up).map_err(|error| with_way_back(error, &store));
        let Some(sibling) = store.sibling().filter(|sibling| sibling != path && path == store.target) else {
            return named;
        };
        let (ledger, mut latest) = (&store.ledger, Self::read(&sibling, store.clone())?);
        match named {
            Ok(named) if named.save.id == latest.save.id && named.save.revision > latest.save.revision => {
                return Ok(named);
            }
            Ok(named) if named.save.id != latest.save.id && !ledger.replaced.contains(&named.save.id) => {
                return Ok(named);
            }
            Ok(named) if named.asks_for_something() && named.digest() != ledger.left_behind => {
                latest.left_behind = Some(named.path);
            }
            _ => {}
        }
        Ok(latest)
    }

    /// Reads just this file, for a game that belongs in `store`.
    pub fn read(path: &Path, store: Store) -> Result<Self> {
        Self::parse(path, super::disk::bytes_of(path)?, store)
    }

    fn parse(path: &Path, bytes: Vec<u8>, store: Store) -> Result<Self> {
        let book = read::parse(&bytes).map_err(|error| error.in_file(path))?;
        let save = Save::from_lines(book.texts()).map_err(|error| explain_lost_save(error, &book).in_file(path))?;
        let marks::Findings { entries, has_extras } = marks::find(&book, &save.imprint, &save.stamp(), is_save_text);
        let entries = entries.map_err(|error| with_way_to_redraw(error, path));
        Ok(Self { path: path.into(), save, entries, store, bytes, has_extras, left_behind: None })
    }

    pub fn asks_for_something(&self) -> bool {
        self.entries.as_ref().is_ok_and(Entries::ask_for_something)
    }

    /// Tells one set of marks from another, however often the file is saved.
    fn digest(&self) -> u32 {
        let entries = self.entries.as_ref().ok().map(|entries| (&entries.marks, &entries.command));
        crc32fast::hash(format!("{entries:?}").as_bytes())
    }

    /// Whether a later turn, or another game, has been written under this name since.
    pub fn is_stale(&self) -> bool {
        is_behind(&self.save, &self.store.ledger)
    }

    /// A window from before a hint or a new setting shows the right turn, but its save lacks them.
    fn caught_up(mut self) -> Self {
        let ledger = &self.store.ledger;
        if ledger.id == self.save.id && self.save.revision < ledger.revision && self.save.progress() == ledger.progress
        {
            let latest = Self::read(&self.store.latest(), self.store.clone()).ok();
            if let Some(latest) = latest.filter(|latest| latest.save.progress() == ledger.progress) {
                self.save.catch_up_with(latest.save);
            }
        }
        self
    }

    pub fn require_fresh(&self) -> Result<()> {
        let (target, turn) = (&self.store.target, self.store.ledger.progress.0);
        let (shown, word) = (target.display(), shell_word(target));
        if let Some(old) = &self.left_behind {
            let message = format!(
                "this window is out of date, and its new marks were not played: the game has gone on in {}. \
                 Mark that file and name it, or drop these marks with: cellplay redraw {word} --discard-marks",
                self.path.display()
            );
            return Err(Code::Stale.because(message).in_file(old));
        }
        if !self.is_stale() {
            return Ok(());
        }
        let cause = if self.path == *target {
            format!("a stale window at turn {} was saved over a newer turn", self.save.cursor)
        } else {
            format!("this is a stale copy at turn {}, and the game has gone on in {shown}", self.save.cursor)
        };
        let ways = format!(
            "To have the newer game (turn {turn}) back: cellplay restore {word}\n\
             To go on from the older one: add --keep-older to the command that plays on"
        );
        Err(Code::Stale.because(format!("{cause}.\n{ways}")).in_file(&self.path))
    }

    /// Ctrl+S in LibreOffice offers to save as .ods, which leaves the newer marks in a file beside this one.
    pub fn marked_elsewhere(&self) -> Option<Self> {
        let saved_at = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
        let may_be_newer = |path: &PathBuf| {
            *path != self.path
                && path.is_file()
                && (!self.asks_for_something() || saved_at(path) > saved_at(&self.path))
        };
        let paths = OTHER_FORMATS.map(|extension| self.path.with_extension(extension)).into_iter().filter(may_be_newer);
        paths.filter_map(|path| Self::read(&path, self.store.clone()).ok()).find(|other| {
            let is_later = other.save.revision > self.save.revision && other.save.progress() != self.save.progress();
            let is_recent = other.save.revision == self.save.revision || saved_at(&other.path) > saved_at(&self.path);
            let is_marked = is_recent && other.save.progress() == self.save.progress() && other.asks_for_something();
            other.save.id == self.save.id && (is_later || (is_marked && other.digest() != self.digest()))
        })
    }

    pub fn require_no_marks_elsewhere(&self) -> Result<()> {
        let Some(other) = self.marked_elsewhere() else { return Ok(()) };
        let (name, word) = (other.path.display(), shell_word(&other.path));
        let message = format!("the newer marks are in {name}, beside this file. To play them: cellplay advance {word}");
        Err(Code::MarksElsewhere.because(message).in_file(&self.path))
    }

    /// The old .xls format is read without its fills.
    pub fn hides_paint(&self) -> bool {
        self.bytes.starts_with(read::COMPOUND_FILE)
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.bytes)
    }

    /// The cells whose marks would be lost if the game were written afresh.
    pub fn pending(&self, game: &Match) -> Result<Vec<String>> {
        self.require_no_marks_elsewhere()?;
        game.pending(self.entries.as_ref().map_err(Clone::clone)?)
    }

    /// Names the pending cells, and says what to do with them.
    pub fn advice_on(&self, pending: &[String], game: &Match) -> Result<String> {
        let way = if game.position().is_over()? {
            "Erase them".into()
        } else {
            format!("Play them with cellplay advance {}", shell_word(&self.path))
        };
        Ok(format!("there are marks that have not been played: {}. {way}", text::listed(pending)))
    }

    /// For a command that would write over the player's marks.
    pub fn require_no_marks(&self, game: &Match) -> Result<()> {
        let pending = self.pending(game)?;
        if pending.is_empty() {
            return Ok(());
        }
        Err(Code::PendingMarks.because(self.advice_on(&pending, game)? + ", or add --discard-marks").at(pending))
    }

    pub fn discard_marks(&mut self) {
        self.left_behind = None;
    }
}

fn explain_lost_save(error: Error, book: &RawBook) -> Error {
    let is_ours = book.sheets.iter().any(|sheet| sheet.identity().is_some());
    let cause = match error.code {
        Code::NoSave if is_ours => "the hidden sheet with the game's save was deleted",
        Code::NoSave => return error.code.because("this workbook holds no cellplay game; start one with cellplay new"),
        Code::DamagedSave => &error.message,
        _ => return error,
    };
    error.code.because(format!("{cause}; undo that in the spreadsheet program, or go back to another copy of the file"))
}

/// Adds how to go on, if the board was moved.
pub fn with_way_to_redraw(mut error: Error, path: &Path) -> Error {
    if error.code == Code::BoardMoved {
        error.message += &format!(". Or draw the board afresh: cellplay redraw {} --discard-marks", shell_word(path));
    }
    error
}

/// Adds how to get the game back, if a copy of it is kept.
fn with_way_back(mut error: Error, store: &Store) -> Error {
    use Code::{DamagedFile, DamagedSave, EmptyFile, NoSave, NotAWorkbook};
    if matches!(error.code, EmptyFile | DamagedFile | NotAWorkbook | NoSave | DamagedSave) && store.latest().is_file() {
        error.message += &format!(".\nTo have the last turn back: cellplay restore {}", shell_word(&store.target));
    }
    error
}

#[cfg(test)]
mod tests;
