//! Opens a file in the user's own program. No shell is involved, so a file's name is never a command.
//!
//! The program is detached, so that Ctrl+C here does not close the player's windows. Each function fails with what to
//! tell the player.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::store::disk::{file_name, is_locked};

pub fn workbook(path: &Path) -> Result<(), String> {
    launch(path, None)
}

/// Names an editor where the program that owns `.lua` may be one that runs it.
pub fn script(path: &Path) -> Result<(), String> {
    launch(path, cfg!(windows).then_some("notepad").or(cfg!(target_os = "macos").then_some("TextEdit")))
}

pub fn launch(path: &Path, program: Option<&str>) -> Result<(), String> {
    // An absolute path cannot be taken for a flag or a web address.
    let opened = std::path::absolute(path).and_then(|path| match program {
        _ if !has_display() => Err(io::Error::other("there is no display")),
        Some(program) => open::with_detached(path, program),
        None => open::that_detached(path),
    });
    opened.map_err(|cause| format!("Cannot open {}: {cause}. Please open it yourself.", path.display()))
}

pub fn has_display() -> bool {
    let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].into_iter().any(is_set)
}

/// Whether the desktop has a program that edits workbooks.
pub fn has_spreadsheet_program() -> bool {
    const WORKBOOK: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    let answer = |program: &str, words: &[&str]| {
        let output = Command::new(program).args(words).stdin(Stdio::null()).output().ok();
        output.filter(|it| it.status.success() && !it.stdout.trim_ascii().is_empty()).map(|it| it.stdout)
    };
    if cfg!(windows) {
        answer("reg", &["query", r"HKCR\.xlsx"]).is_some()
    } else if cfg!(target_os = "macos") {
        // Numbers opens a workbook, but does not save it in place.
        ["Microsoft Excel", "ONLYOFFICE", "wpsoffice"]
            .iter()
            .any(|name| Path::new(&format!("/Applications/{name}.app")).exists())
    } else {
        // A workbook is a zip file too, so an archive manager may claim it.
        let owner = |kind| answer("xdg-mime", &["query", "default", kind]);
        std::env::var_os("WSL_DISTRO_NAME").is_some()
            || which::which("gnumeric").is_ok()
            || owner(WORKBOOK).is_some_and(|program| Some(program) != owner("application/zip"))
    }
}

/// Whether a spreadsheet program has the file open.
pub fn is_open(path: &Path) -> bool {
    if cfg!(windows) {
        File::options().write(true).open(path).is_err_and(|cause| is_locked(&cause))
    } else {
        still_open(path).is_some()
    }
}

/// How to see the new turn, if a spreadsheet program's lock file shows that the old one is open.
pub fn still_open(path: &Path) -> Option<String> {
    let (name, shown) = (file_name(path), path.display());
    // On Windows a file that could be written is not open, so its lock file was left by a crash.
    let has = |lock: String| !cfg!(windows) && path.with_file_name(lock).exists();
    if has(format!(".~lock.{name}#")) {
        Some(format!("{shown} is open in LibreOffice: without the add-in, use File > Reload there to see this turn."))
    } else {
        has(format!("~${name}"))
            .then(|| format!("{shown} is open in Excel, which has no File > Reload: close it and open it again."))
    }
}
