//! Writes a match to its file, after keeping whatever would be lost.

use std::fs;
use std::path::{Path, PathBuf};

use super::{GameFile, OTHER_FORMATS, has_extension, store_for};
use crate::error::{Code, Result};
use crate::play::{Frame, Guidance, Match};
use crate::text::shell_word;
use crate::view::{Entries, View};
use crate::workbook::store::{Ledger, Revision, Store, free_name, write_whole};
use crate::workbook::{export, read};

/// What the panel tells the player to do after marking.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    pub telling: Telling,
    /// A game that a new one takes the place of.
    pub old_game: Option<Match>,
    /// Marks to enter again.
    pub entries: Option<&'a Entries>,
}

pub struct Written {
    /// The file that now holds the game.
    pub path: PathBuf,
    pub store: Store,
    pub view: View,
    pub checksum: u32,
    /// What the player should know about their files.
    pub remarks: Vec<String>,
}

/// What the panel of this workbook says to run.
pub fn advance_command(workbook: &Path) -> String {
    format!("cellplay advance {}", shell_word(workbook.file_name().unwrap_or_default().as_ref()))
}

fn has_macros(store: &Store) -> bool {
    has_extension(&store.target, &["xlsm"])
}

fn guidance(telling: Telling, store: &Store) -> Guidance {
    let command = advance_command(&store.target);
    match telling {
        Telling::RunAdvance if has_macros(store) => Guidance::Macros(command),
        Telling::RunAdvance => Guidance::Run(command),
        // Only LibreOffice can reload, and Windows lets nobody replace an open file.
        Telling::JustSave => Guidance::Watched { reload: !cfg!(windows) },
        Telling::Click => Guidance::Clicks,
    }
}

fn render(game: &mut Match, telling: Telling, store: &Store, entries: Option<&Entries>) -> Result<(Vec<u8>, View)> {
    let history = game.history_sheets()?;
    let Frame { view, mut sheet, save_lines } = game.next_frame(&guidance(telling, store))?;
    entries.inspect(|entries| entries.copy_to(&mut sheet));
    Ok((export::game(&sheet, history, &save_lines, has_macros(store))?, view))
}

/// Writes a game that is being left beside `path`, and returns where. One that has not begun is not worth a file.
pub fn put_away(mut game: Match, path: &Path) -> Result<Option<PathBuf>> {
    if game.is_untouched() {
        return Ok(None);
    }
    let name = free_name(&store_for(path).target, |number| format!(" (game {number})"));
    let (bytes, _) = render(&mut game, Telling::RunAdvance, &Store::of(&name), None)?;
    write_whole(&name, &bytes).map(|()| Some(name))
}

impl Output<'_> {
    pub fn write(mut self, game: &mut Match) -> Result<Written> {
        let store = self.store(game)?;
        let is_source = self.source.is_some_and(|source| is_same_file(&source.path, &store.target));
        let occupant = (!is_source && store.target.exists()).then(|| read::bytes_of(&store.target)).transpose()?;
        let displaced = if occupant.is_some() { self.check_occupant(&store, game)? } else { None };

        let before = store.ledger();
        game.save.revision = game.save.revision.max(before.revision);
        let (bytes, view) = render(game, self.telling, &store, self.entries)?;
        let mut based_on: Vec<(&Path, Option<&[u8]>)> = Vec::new();
        based_on.extend(self.source.map(|source| (source.path.as_path(), Some(&source.bytes[..]))));
        based_on.extend((!is_source).then_some((store.target.as_path(), occupant.as_deref())));
        let is_own_store = |source: &&GameFile| is_same_file(&source.store.target, &store.target);
        let revision = Revision {
            bytes: &bytes,
            ledger: self.next_ledger(before, game, is_source, is_source || occupant.is_some()),
            based_on: &based_on,
            supersedes_latest: self.source.filter(is_own_store).is_some_and(GameFile::is_stale),
        };

        let mut remarks = Vec::new();
        // A source that `-o` or `restore` leaves where it is needs no copy.
        let is_left = self.path.is_none() && !self.force;
        let leaving = self.source.filter(|_| is_source || is_left);
        let path = store.write(revision, || {
            for file in leaving.into_iter().chain(&displaced).filter(|file| file.has_extras) {
                let name =
                    free_name(&store.target.with_extension(file.path.extension().unwrap_or_default()), |number| {
                        format!(" (kept {number})")
                    });
                write_whole(&name, &file.bytes)?;
                remarks.push(format!(
                    "Your own sheets or notes cannot be carried over. They are kept in {}.",
                    name.display()
                ));
            }
            let old = self.old_game.take().map(|old| put_away(old, &store.target)).transpose()?.flatten();
            remarks.extend(old.map(|name| format!("The old game is kept in {}.", name.display())));
            Ok(())
        })?;
        remarks.extend(self.whereabouts(&path, &store));
        remarks.extend(game.keep_records());
        Ok(Written { path, store, view, checksum: crc32fast::hash(&bytes), remarks })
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

    /// Only another turn of the same game may be replaced unasked. Returns it if it can be read.
    fn check_occupant(&self, store: &Store, game: &Match) -> Result<Option<GameFile>> {
        let occupant = GameFile::read(&store.target, store.clone()).ok();
        let Some(source) = self.source.filter(|_| !self.force) else {
            let exists =
                || Code::FileExists.because("the file exists; add --force to replace it, or name another with -o");
            return if self.force { Ok(occupant) } else { Err(exists().in_file(&store.target)) };
        };
        let is_related =
            |other: &GameFile| other.save.id == source.save.id || store.sibling().as_ref() == Some(&source.path);
        match occupant {
            Some(other) if is_related(&other) => {
                let is_ahead = other.save.cursor > source.save.cursor.max(game.save.cursor);
                let has_own_marks = other.asks_for_something() && other.digest() != source.digest();
                // Under the game's own name, the ledger has settled which turn is to stand.
                let is_settled = self.path.is_none() && store.ledger().id == source.save.id;
                let refusal = if is_ahead && !is_settled {
                    Code::Stale.because("this holds a later turn of the game; play there, or add --force to replace it")
                } else if has_own_marks && self.telling == Telling::RunAdvance && store.sibling().is_none() {
                    Code::PendingMarks.because("this holds marks that have not been played; add --force to replace it")
                } else {
                    return Ok(Some(other));
                };
                Err(refusal.in_file(&store.target))
            }
            _ => {
                let message =
                    "the file exists and holds something else; add --force to replace it, or name another with -o";
                Err(Code::FileExists.because(message).in_file(&store.target))
            }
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
            return Some(format!("{own} is open in another program and cannot be replaced. The game is now in {now}."));
        }
        let source = self
            .source
            .filter(|source| self.path.is_none() && source.path != holder && source.path != store.latest())?;
        let is_backup = store.backups().iter().any(|(_, backup)| *backup == source.path);
        (!is_backup)
            .then(|| format!("The game is now in {now}. Close {}, which is out of date.", source.path.display()))
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || fs::canonicalize(one).ok().zip(fs::canonicalize(other).ok()).is_some_and(|(one, other)| one == other)
}
