//! Keeps what is made from a workbook as private as the workbook.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use crate::error::{Code, Result};

/// Replacing a file by a rename would get round its protection.
pub fn require_writable(path: &Path) -> Result<()> {
    let is_denied =
        || File::options().append(true).open(path).is_err_and(|it| it.kind() == io::ErrorKind::PermissionDenied);
    if path.metadata().is_ok_and(|found| found.is_file() && (found.permissions().readonly() || is_denied())) {
        return Err(Code::Io.because("the file is read-only; allow writing to it, or play on in a copy").in_file(path));
    }
    Ok(())
}

/// A new file that nobody may read who may not read all of `models`. With no model, it has the usual permissions.
pub fn create(path: &Path, models: &[&Path]) -> io::Result<File> {
    let models: Vec<Metadata> = models.iter().filter_map(|model| model.metadata().ok()).collect();
    let mut options = File::options();
    #[cfg(unix)]
    if !models.is_empty() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let file = options.write(true).create_new(true).open(path)?;
    restrict(&file, &models);
    Ok(file)
}

/// For a copy that was made before the player made the workbook private.
pub fn follow(path: &Path, model: &Path) {
    if let (Ok(file), Ok(own), Ok(model)) = (File::open(path), path.symlink_metadata(), model.metadata())
        && own.is_file()
        && own.permissions() != model.permissions()
    {
        restrict(&file, &[model, own]);
    }
}

/// A drive that has no permissions refuses all of this, which does no harm.
#[cfg(unix)]
fn restrict(file: &File, models: &[Metadata]) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let Some(first) = models.first() else { return };
    let _ = fchown(file, Some(first.uid()), None);
    let has_same_group =
        fchown(file, None, Some(first.gid())).is_ok() && models.iter().all(|it| it.gid() == first.gid());
    let shared = models.iter().fold(0o777, |mode, model| mode & model.mode());
    // Another group may do only what everyone may.
    let mode = if has_same_group { shared } else { shared & (0o707 | (shared & 0o007) << 3) };
    let _ = file.set_permissions(PermissionsExt::from_mode(mode | 0o600));
}

/// On Windows a new file takes the permissions of its folder.
#[cfg(not(unix))]
fn restrict(_: &File, _: &[Metadata]) {}
