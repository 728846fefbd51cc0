//! Writes a match to its file, after keeping whatever would be lost.

use std::fs;
use std::path::{Path, PathBuf};

use super::{GameFile, OTHER_FORMATS, has_extension, store_for};
use crate::error::{Code, Result};
use crate::game::View;
use crate::session::{Frame, Guidance, Match};
use crate::sheet::Entries;
use crate::store::backups::{Ledger, Revision, Store};
use crate::store::disk::{bytes_of, free_name, write_whole};
use crate::text::shell_word;
use crate::xlsx::export;

/// What the panel tells the player to do after marking.
#[derive(Clone, Copy, Debug, Default)]
pub enum Telling {
    #[default]
    RunAdvance,
    JustSave,
    Click,
}

/// Where and how a turn is written.
#[derive(Default)]
pub struct Output<'a> {
    /// What the match was read from.
    pub source: Option<&'a GameFile>,
    /// In place of the source's own name.
    pub path: Option<&'a Path>,
    /// Replace a file that holds something else.
    pub force: bool,
    /// The source is one of the store's own copies, and takes the place of whatever is there.
    pub restores: bool,
    /// The source was saved last, so other marks in the file that it replaces are given up.
    pub outranks_marks: bool,
    pub telling: Telling,
    /// A game that a new one takes the place of.
    pub old_game: Option<Match>,
    /// Marks to enter again.
    pub entries: Option<&'a Entries>,
}

pub struct Written {
    /// The file that now holds the game.
    pub path: PathBuf,
    /// The name that the game goes by, which is another if it had to go to a sibling.
    pub name: PathBuf,
    pub view: View,
    pub checksum: u32,
    /// What the player should know about their files.
    pub remarks: Vec<String>,
}

/// What the panel of this workbook says to run.
pub fn advance_command(workbook: &Path) -> String {
    format!("cellplay advance {}", shell_word(workbook.file_name().unwrap_or_default().as_ref()))
}

fn has_macros(path: &Path) -> bool {
    has_extension(path, &["xlsm"])
}

fn guidance(telling: Telling, path: &Path) -> Guidance {
    match telling {
        Telling::RunAdvance if has_macros(path) => Guidance::Macros(advance_command(path)),
        Telling::RunAdvance => Guidance::Run(advance_command(path)),
        // Only LibreOffice can reload, and Windows lets nobody replace an open file.
        Telling::JustSave => Guidance::Watched { reload: !cfg!(windows) },
        Telling::Click => Guidance::Clicks,
    }
}

fn render(game: &mut Match, telling: Telling, path: &Path, entries: Option<&Entries>) -> Result<(Vec<u8>, View)> {
    let history = game.history_sheets()?;
    let Frame { view, mut sheet, save_lines } = game.next_frame(&guidance(telling, path))?;
    entries.inspect(|entries| entries.copy_to(&mut sheet));
    Ok((export::game(&sheet, history, &save_lines, has_macros(path))?, view))
}

/// Writes a game that is being left beside `path`, and returns where. One that has not begun is not worth a file.
pub fn put_away(mut game: Match, path: &Path) -> Result<Option<PathBuf>> {
    if game.is_untouched() {
        return Ok(None);
    }
    let name = free_name(&store_for(path).target, |number| format!(" (game {number})"));
    let (bytes, _) = render(&mut game, Telling::RunAdvance, &name, None)?;
    write_whole(&name, &bytes).map(|()| Some(name))
}

impl Output<'_> {
    pub fn write(mut self, game: &mut Match) -> Result<Written> {
        let store = self.store(game)?;
        let is_source = self.source.is_some_and(|source| is_same_file(&source.path, &store.target));
        let occupant = (!is_source && store.target.exists()).then(|| bytes_of(&store.target)).transpose()?;
        let displaced = occupant.clone().and_then(|bytes| GameFile::parse(&store.target, bytes, store.clone()).ok());
        if occupant.is_some() && !self.force && !self.restores {
            self.check_occupant(displaced.as_ref(), &store, game)
                .map_err(|error| error.unless_forced(&store.target))?;
        }

        game.save.revision = game.save.revision.max(store.ledger.revision);
        let (bytes, view) = render(game, self.telling, &store.target, self.entries)?;
        let mut based_on: Vec<(&Path, Option<&[u8]>)> = Vec::new();
        based_on.extend(self.source.map(|source| (source.path.as_path(), Some(&source.bytes[..]))));
        based_on.extend((!is_source).then_some((store.target.as_path(), occupant.as_deref())));
        let is_own_store = |source: &&GameFile| is_same_file(&source.store.target, &store.target);
        let revision = Revision {
            bytes: &bytes,
            ledger: self.next_ledger(store.ledger.clone(), game, is_source, is_source || occupant.is_some()),
            based_on: &based_on,
            supersedes_latest: self.source.filter(is_own_store).is_some_and(GameFile::is_stale),
        };

        let mut remarks = Vec::new();
        let given_up = self.source.filter(|_| is_source || self.moves_source());
        let path = store.write(revision, || {
            for file in given_up.into_iter().chain(&displaced).filter(|file| file.has_extras) {
                remarks.push(keep_extras(file, &store.target)?);
            }
            let old = self.old_game.take().map(|old| put_away(old, &store.target)).transpose()?.flatten();
            remarks.extend(old.map(|name| format!("The old game is kept in {}.", name.display())));
            Ok(())
        })?;
        remarks.extend(self.whereabouts(&path, &store));
        remarks.extend(game.keep_records());
        Ok(Written { path, name: store.target, view, checksum: crc32fast::hash(&bytes), remarks })
    }

    /// Whether the game leaves the file that it was read from, which `-o` and `restore` only take a copy of.
    fn moves_source(&self) -> bool {
        self.path.is_none() && !self.restores
    }

    fn store(&self, game: &Match) -> Result<Store> {
        match (self.path, self.source) {
            (Some(path), _) if has_extension(path, &OTHER_FORMATS) || has_extension(path, &["csv", "xlsb"]) => {
                Err(Code::BadOption.because("cellplay writes only .xlsx and .xlsm").in_file(path))
            }
            (Some(path), _) if path.is_dir() => {
                Err(Code::Io.because("this is a folder; name a file in it").in_file(path))
            }
            (Some(path), _) => Ok(store_for(path)),
            (None, Some(source)) => Ok(source.store.clone()),
            (None, None) => Ok(store_for(format!("{}.xlsx", game.save.game).as_ref())),
        }
    }

    /// Only another turn of the same game may be replaced unasked. `occupant` is `None` if the file holds no game.
    fn check_occupant(&self, occupant: Option<&GameFile>, store: &Store, game: &Match) -> Result<()> {
        let source = self.source.ok_or_else(|| Code::FileExists.because("the file exists"))?;
        let sibling = store.sibling();
        let is_related = |other: &&GameFile| other.save.id == source.save.id || sibling.as_ref() == Some(&source.path);
        let Some(other) = occupant.filter(is_related) else {
            return Err(Code::FileExists.because("the file exists and holds something else"));
        };
        let is_ahead = other.save.cursor > source.save.cursor.max(game.save.cursor);
        // Under the game's own name, the ledger has settled which turn is to stand.
        let is_settled = self.path.is_none() && store.ledger.id == source.save.id;
        let has_own_marks = other.asks_for_something() && other.digest() != source.digest();
        if is_ahead && !is_settled {
            Err(Code::Stale.because("this holds a later turn of the game, which can be played on there"))
        } else if has_own_marks && !self.outranks_marks && sibling.is_none() {
            Err(Code::PendingMarks.because("this holds marks that have not been played"))
        } else {
            Ok(())
        }
    }

    fn next_ledger(&self, mut ledger: Ledger, game: &Match, is_source: bool, replaces: bool) -> Ledger {
        let old_ids = [replaces.then(|| ledger.id.clone()), self.old_game.as_ref().map(|old| old.save.id.clone())];
        ledger.replaced.extend(old_ids.into_iter().flatten().filter(|id| !id.is_empty()));
        ledger.replaced.retain(|id| *id != game.save.id);
        let left_behind = self.source.filter(|_| is_source).map_or(ledger.left_behind, GameFile::digest);
        Ledger {
            id: game.save.id.clone(),
            revision: game.save.revision,
            progress: game.save.progress(),
            turns: game.save.turns_logged(),
            left_behind,
            ..ledger
        }
    }

    fn whereabouts(&self, holder: &Path, store: &Store) -> Option<String> {
        let (own, now) = (store.target.display(), holder.display());
        if holder != store.target {
            return Some(format!("{own} is open in another program, or read-only. The game is now in {now}."));
        }
        let left = self.source.filter(|source| self.moves_source() && source.path != holder)?;
        Some(format!("The game is now in {now}. Close {}, which is out of date.", left.path.display()))
    }
}

/// Copies a file that holds work of the player's own, and returns what to tell them.
fn keep_extras(file: &GameFile, beside: &Path) -> Result<String> {
    let like = beside.with_extension(file.path.extension().unwrap_or_default());
    let name = free_name(&like, |number| format!(" (kept {number})"));
    write_whole(&name, &file.bytes)?;
    Ok(format!("Your own sheets or notes cannot be carried over. They are kept in {}.", name.display()))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || fs::canonicalize(one).ok().zip(fs::canonicalize(other).ok()).is_some_and(|(one, other)| one == other)
}
