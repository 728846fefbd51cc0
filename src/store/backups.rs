//! Replaces a workbook so that a whole game is there at every moment, and keeps what it replaces.
//!
//! Beside `game.xlsx`, the folder `.cellplay/game-xlsx` holds the previous versions, a copy of the latest one written,
//! and a ledger by which a stale window is noticed.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::disk::{free_name, is_held, rename, write_through};
use crate::error::{Code, Result, cannot};

const BACKUPS: usize = 5;
const REMEMBERED_GAMES: usize = 20;

/// What was last written under a name. Losing it loses only the check for stale windows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    pub id: String,
    pub revision: u64,
    pub progress: (usize, u32),
    /// How many turns the game had, with those that could be redone.
    pub turns: usize,
    /// The ids of the games that had this name before.
    pub replaced: Vec<String>,
    /// The files written while the workbook could not be replaced. The game is in the last.
    pub siblings: Vec<String>,
    pub is_in_sibling: bool,
    /// A checksum of the marks that the workbook still shows, though they have been played.
    pub left_behind: u32,
}

/// One write.
pub struct Revision<'a> {
    pub bytes: &'a [u8],
    pub ledger: Ledger,
    /// Files that were read, and what they held then: `None` if they did not exist.
    pub based_on: &'a [(&'a Path, Option<&'a [u8]>)],
    /// The last turn written is being given up, so it goes among the previous versions.
    pub supersedes_latest: bool,
}

type Rename = fn(&Path, &Path) -> io::Result<()>;

#[derive(Clone, Debug)]
pub struct Store {
    pub target: PathBuf,
    /// As it was when the store was opened. Nothing is written if it has changed since.
    pub ledger: Ledger,
    /// The target with links followed, so that a link stays one.
    real: PathBuf,
    folder: PathBuf,
    replace: Rename,
}

impl Store {
    pub fn of(target: &Path) -> Self {
        let real =
            if target.is_symlink() { fs::canonicalize(target).ok() } else { None }.unwrap_or_else(|| target.into());
        let mut name = real.file_stem().unwrap_or_default().to_owned();
        name.extend([OsString::from("-"), real.extension().unwrap_or_default().to_owned()]);
        let folder = real.with_file_name(".cellplay").join(name);
        let store = Self { target: target.into(), ledger: Ledger::default(), real, folder, replace: rename };
        Self { ledger: store.read_ledger(), ..store }
    }

    /// As if Excel had the workbook open on Windows.
    #[cfg(test)]
    pub fn locked(self) -> Self {
        Self { replace: |_, _| Err(ErrorKind::PermissionDenied.into()), ..self }
    }

    fn read_ledger(&self) -> Ledger {
        let read = fs::read(self.folder.join("ledger.json"))
            .ok()
            .and_then(|json| serde_json::from_slice::<Ledger>(&json).ok());
        let mut ledger = read.filter(|ledger| ledger.revision < 1 << 52).unwrap_or_default();
        // These get deleted, so a ledger from elsewhere must not be able to name other files.
        ledger
            .siblings
            .retain(|name| Self::own_name_of(&self.target.with_file_name(name)).as_ref() == Some(&self.target));
        ledger.siblings.retain(|name| Path::new(name).file_name() == Some(name.as_ref()));
        ledger
    }

    /// `game.xlsx` for `game.turn-7.xlsx`.
    pub fn own_name_of(sibling: &Path) -> Option<PathBuf> {
        let (stem, turn) = sibling.file_stem()?.to_str()?.rsplit_once(".turn-")?;
        let name = format!("{stem}.{}", sibling.extension()?.to_str()?);
        turn.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-').then(|| sibling.with_file_name(name))
    }

    /// The file that holds the game in place of the target.
    pub fn sibling(&self) -> Option<PathBuf> {
        let last = self.ledger.siblings.last().filter(|_| self.ledger.is_in_sibling);
        last.map(|name| self.target.with_file_name(name)).filter(|path| path.is_file())
    }

    pub fn latest(&self) -> PathBuf {
        self.folder.join("latest").with_extension(self.real.extension().unwrap_or_default())
    }

    /// With their serial numbers, the most recent first.
    pub fn backups(&self) -> Vec<(u64, PathBuf)> {
        let numbered = |path: PathBuf| {
            Some((path.file_stem()?.to_str()?.strip_prefix("previous-")?.parse::<u32>().ok()?.into(), path))
        };
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut backups: Vec<_> = files.filter_map(|file| numbered(file.path())).collect();
        backups.sort_unstable_by(|one, other| other.cmp(one));
        backups
    }

    /// Returns the file that now holds the game. `before_replacing` runs once nothing else stands in the way.
    pub fn write(&self, revision: Revision, before_replacing: impl FnOnce() -> Result<()>) -> Result<PathBuf> {
        let failed = || cannot("write", &self.target);
        let _lock = self.lock().map_err(failed())?;
        let changed = revision.based_on.iter().find(|(path, held)| fs::read(path).ok().as_deref() != *held);
        // A turn that went to a sibling has changed only the ledger.
        let changed = changed.map(|(path, _)| *path).or((self.read_ledger() != self.ledger).then_some(&self.target));
        if let Some(path) = changed {
            let message = "the file changed while this command was at work, so nothing was written; run it again";
            return Err(Code::ChangedMeanwhile.because(message).in_file(path));
        }
        let incoming = self.stage(revision.bytes).map_err(failed())?;
        let placed = before_replacing().and_then(|()| self.place(&incoming, &revision).map_err(failed()));
        let holder = placed.inspect_err(|_| drop(fs::remove_file(&incoming)))?;

        // The turn stands. What follows only tidies up, and may fail.
        let mut ledger = Ledger { is_in_sibling: holder != self.target, ..revision.ledger };
        ledger.replaced.drain(..ledger.replaced.len().saturating_sub(REMEMBERED_GAMES));
        ledger.siblings.retain(|name| {
            fs::remove_file(self.target.with_file_name(name)).is_err_and(|it| it.kind() != ErrorKind::NotFound)
        });
        ledger
            .siblings
            .extend(holder.file_name().filter(|_| ledger.is_in_sibling).map(|name| name.to_string_lossy().into()));
        let kept = self.put(&self.latest(), revision.bytes).and_then(|()| self.put_ledger(&ledger));
        if kept.is_err() {
            let _ = fs::remove_file(self.latest());
        }
        self.backups().iter().skip(BACKUPS).for_each(|(_, path)| drop(fs::remove_file(path)));
        Ok(holder)
    }

    fn lock(&self) -> io::Result<File> {
        // The workbook's own folder is not ours to make.
        for folder in [self.folder.parent().unwrap_or(&self.folder), &self.folder] {
            fs::create_dir(folder).or_else(|cause| if folder.is_dir() { Ok(()) } else { Err(cause) })?;
        }
        let lock = File::options().append(true).read(true).create(true).open(self.folder.join("lock"))?;
        // This waits for another holder, so it fails only on a drive that has no locks.
        let _ = lock.lock();
        Ok(lock)
    }

    fn stage(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = self.folder.join("incoming.tmp");
        let written = self.create(&path).and_then(|mut file| write_through(&mut file, bytes));
        written.inspect_err(|_| drop(fs::remove_file(&path))).map(|()| path)
    }

    /// A fresh file that is as private as the workbook.
    fn create(&self, path: &Path) -> io::Result<File> {
        let _ = fs::remove_file(path);
        let file = File::create_new(path)?;
        if let Some(existing) = fs::metadata(&self.real).ok().filter(|found| !found.permissions().readonly()) {
            let _ = file.set_permissions(existing.permissions());
        }
        Ok(file)
    }

    fn put(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let partial = self.folder.join("partial.tmp");
        let written =
            self.create(&partial).and_then(|mut file| file.write_all(bytes)).and_then(|()| rename(&partial, path));
        written.inspect_err(|_| drop(fs::remove_file(&partial)))
    }

    fn put_ledger(&self, ledger: &Ledger) -> io::Result<()> {
        self.put(&self.folder.join("ledger.json"), &serde_json::to_vec(ledger)?)
    }

    fn back_up(&self, path: &Path) -> io::Result<()> {
        let bytes = match fs::read(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
            other => other?,
        };
        let serial = self.backups().first().map_or(1, |(last, _)| last + 1);
        let name = self.folder.join(format!("previous-{serial}")).with_extension(path.extension().unwrap_or_default());
        self.put(&name, &bytes)
    }

    fn place(&self, incoming: &Path, revision: &Revision) -> io::Result<PathBuf> {
        let superseded = revision.supersedes_latest.then(|| self.latest());
        [Some(self.real.clone()), self.sibling(), superseded]
            .iter()
            .flatten()
            .try_for_each(|path| self.back_up(path))?;
        match (self.replace)(incoming, &self.real) {
            Err(cause) if is_held(&cause) && self.real.is_file() => {
                let turn = revision.ledger.progress.0;
                let sibling =
                    free_name(
                        &self.target,
                        |n| if n == 1 { format!(".turn-{turn}") } else { format!(".turn-{turn}-{n}") },
                    );
                rename(incoming, &sibling).map(|()| sibling)
            }
            other => other.map(|()| self.target.clone()),
        }
    }

    /// Moves the game from its sibling back under its own name, if both are free by now.
    pub fn tidy(&self) -> io::Result<()> {
        let Some(sibling) = self.sibling() else { return Ok(()) };
        let _lock = self.lock()?;
        if self.read_ledger() != self.ledger {
            return Ok(());
        }
        self.back_up(&self.real)?;
        (self.replace)(&sibling, &self.real)?;
        self.ledger.siblings.iter().for_each(|name| drop(fs::remove_file(self.target.with_file_name(name))));
        self.put_ledger(&Ledger { is_in_sibling: false, ..self.ledger.clone() })
    }
}
