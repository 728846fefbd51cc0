//! Reading, writing and renaming files, on every system and kind of drive.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use super::permissions;
use crate::error::{Code, Result, cannot};
use crate::xlsx::over_limit;
use crate::xlsx::read::LARGEST_FILE;

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|found| any_of.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// The first name beside `path` that is not taken, with a suffix for 1, 2 and so on before the extension.
pub fn free_name(path: &Path, suffix: impl Fn(usize) -> String) -> PathBuf {
    let (stem, extension) = (path.file_stem().unwrap_or_default(), path.extension().unwrap_or_default());
    let named = |number| path.with_file_name([stem, (suffix(number) + ".").as_ref(), extension].join("".as_ref()));
    (1..).map(named).find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default()
}

pub fn read_workbook(path: &Path) -> Result<Vec<u8>> {
    let found = fs::metadata(path).map_err(cannot("read", path))?;
    if !found.is_file() {
        return Err(Code::NotAWorkbook.because("this is a folder or a device, not a workbook").in_file(path));
    }
    require_readable_size(found.len(), path)?;
    fs::read(path).map_err(cannot("read", path))
}

/// A text in UTF-8, or with a byte order mark. In any other encoding, its ASCII is still read.
pub fn read_text(path: &Path) -> Result<String> {
    let found = fs::metadata(path).map_err(cannot("read", path))?;
    if !found.is_file() || found.len() > LARGEST_FILE {
        return Err(Code::Limit.because("this must be a file of up to 32 MB").in_file(path));
    }
    Ok(encoding_rs::UTF_8.decode(&fs::read(path).map_err(cannot("read", path))?).0.into())
}

pub fn require_readable_size(bytes: u64, path: &Path) -> Result<()> {
    if bytes > LARGEST_FILE { Err(over_limit("32 MB").in_file(path)) } else { Ok(()) }
}

/// Writes a file all at once or not at all. It keeps no backup, so a game under way does not go through here.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write_like(path, bytes, &[])
}

/// The same, for a file that is as private as those that it was `made_from`, and as the one that it replaces.
pub fn write_like(path: &Path, bytes: &[u8], made_from: &[&Path]) -> Result<()> {
    permissions::require_writable(path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    stage(folder, bytes, &[&[path], made_from].concat(), true)
        .and_then(|staged| rename(&staged, path))
        .map_err(cannot("write", path))
}

/// A closed file that is as private as `models`, ready to be renamed. With `durably`, the bytes are on the disk.
pub fn stage(folder: &Path, bytes: &[u8], models: &[&Path], durably: bool) -> io::Result<TempPath> {
    let mut file =
        tempfile::Builder::new().prefix(".cellplay-").make_in(folder, |name| permissions::create(name, models))?;
    file.write_all(bytes)?;
    if durably {
        sync(file.as_file())?;
    }
    Ok(file.into_temp_path())
}

/// A network share on macOS cannot say when the bytes are on its disk.
fn sync(file: &File) -> io::Result<()> {
    /// ENOTTY and ENOTSUP.
    const NOT_ON_THIS_VOLUME: [i32; 2] = [25, 45];
    let is_unsupported = |cause: &io::Error| {
        cause.kind() == ErrorKind::Unsupported
            || (cfg!(target_os = "macos") && cause.raw_os_error().is_some_and(|it| NOT_ON_THIS_VOLUME.contains(&it)))
    };
    file.sync_data().or_else(|cause| if is_unsupported(&cause) { Ok(()) } else { Err(cause) })
}

/// It tries a few times, since on Windows a virus scanner may hold a new file for a moment.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for pause in [10, 30, 80, 180].map(Duration::from_millis) {
        match fs::rename(from, to) {
            Err(cause) if cfg!(windows) && is_locked(&cause) => std::thread::sleep(pause),
            other => return other,
        }
    }
    fs::rename(from, to)
}

/// Whether a rename may have failed because another program has the file open.
pub fn is_locked(cause: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    matches!(cause.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
        || (cfg!(windows) && cause.raw_os_error() == Some(SHARING_VIOLATION))
}
