//! Writing and renaming files, on every system and kind of drive.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{Code, Result, cannot};
use crate::xlsx::read::{LARGEST_FILE, over_limit};

pub fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    let found = std::fs::metadata(path).map_err(cannot("read", path))?;
    if !found.is_file() {
        return Err(Code::NotAWorkbook.because("this is a folder or a device, not a workbook").in_file(path));
    }
    if found.len() > LARGEST_FILE {
        return Err(over_limit("32 MB").in_file(path));
    }
    std::fs::read(path).map_err(cannot("read", path))
}

/// The first name beside `path` that is not taken, with a suffix for 1, 2 and so on before the extension.
pub fn free_name(path: &Path, suffix: impl Fn(usize) -> String) -> PathBuf {
    let named = |number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.extend([suffix(number).into(), OsString::from("."), path.extension().unwrap_or_default().to_owned()]);
        path.with_file_name(name)
    };
    (1..).map(named).find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default()
}

/// Writes a file that is no game in progress, all at once or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        // A plain file has the usual permissions, where a temporary one is private.
        let mut file = tempfile::Builder::new().prefix(".cellplay-").make_in(folder, |name| File::create_new(name))?;
        write_through(file.as_file_mut(), bytes)?;
        // Closed first, since on Windows an open file cannot be read by everyone who sees it appear.
        rename(&file.into_temp_path(), path)
    };
    write().map_err(cannot("write", path))
}

/// Waits until the bytes are on the disk, where the drive can say so. A network share on macOS cannot.
pub(super) fn write_through(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    /// ENOTTY and ENOTSUP.
    const NOT_ON_THIS_VOLUME: [i32; 2] = [25, 45];
    let is_unsupported = |cause: &io::Error| {
        cause.kind() == ErrorKind::Unsupported
            || (cfg!(target_os = "macos") && cause.raw_os_error().is_some_and(|it| NOT_ON_THIS_VOLUME.contains(&it)))
    };
    file.write_all(bytes)?;
    file.sync_data().or_else(|cause| if is_unsupported(&cause) { Ok(()) } else { Err(cause) })
}

/// On Windows a virus scanner may hold a new file for a moment.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for pause in [10, 30, 80, 180].map(Duration::from_millis) {
        match fs::rename(from, to) {
            Err(cause) if cfg!(windows) && is_held(&cause) => std::thread::sleep(pause),
            other => return other,
        }
    }
    fs::rename(from, to)
}

/// Whether a rename may have failed because another program has the file open.
pub(super) fn is_held(cause: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    matches!(cause.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
        || (cfg!(windows) && cause.raw_os_error() == Some(SHARING_VIOLATION))
}
