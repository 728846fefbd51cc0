//! Opens a file in the user's own program. No shell is involved, so a file's name is never a command.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

const WORKBOOK_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const SPREADSHEETS: [&str; 4] = ["soffice", "libreoffice", "localc", "gnumeric"];
/// Elsewhere the system always has a desktop, and a way to open files.
const IS_FREE_DESKTOP: bool = cfg!(all(unix, not(target_os = "macos")));

/// Fails with what to tell the player.
pub fn workbook(path: &Path) -> Result<(), String> {
    open(path, || {
        let asked = Command::new("xdg-mime").args(["query", "default", WORKBOOK_TYPE]).stderr(Stdio::null()).output();
        let has_default = asked.is_ok_and(|answer| !answer.stdout.trim_ascii().is_empty());
        let mut programs = has_default.then_some("xdg-open").into_iter().chain(SPREADSHEETS).chain(["xdg-open"]);
        programs.find(|program| which::which(program).is_ok()).ok_or("no spreadsheet program was found")
    })
}

/// Asks for an editor where it can, since the program that owns `.lua` may be one that runs it.
pub fn script(path: &Path) -> Result<(), String> {
    if cfg!(windows) {
        with(Command::new("notepad"), path)
    } else if cfg!(target_os = "macos") {
        let mut editor = Command::new("open");
        editor.arg("-t");
        with(editor, path)
    } else {
        open(path, || Ok("xdg-open"))
    }
}

pub fn with(program: Command, path: &Path) -> Result<(), String> {
    let opened = std::path::absolute(path).and_then(|path| detached(program, &path));
    opened.map_err(|cause| cannot_open(path, cause))
}

pub fn has_display() -> bool {
    !IS_FREE_DESKTOP || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn cannot_open(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("Cannot open {}: {cause}. Please open it yourself.", path.display())
}

fn open(path: &Path, find_program: impl FnOnce() -> Result<&'static str, &'static str>) -> Result<(), String> {
    // An absolute path cannot be taken for a flag or a web address.
    let opened = std::path::absolute(path).map_err(|cause| cause.to_string()).and_then(|path| {
        if !IS_FREE_DESKTOP || is_set("WSL_DISTRO_NAME") {
            opener::open(path).map_err(|cause| cause.to_string())
        } else if !has_display() {
            Err("there is no display".into())
        } else {
            detached(Command::new(find_program()?), &path).map_err(|cause| cause.to_string())
        }
    });
    opened.map_err(|cause| cannot_open(path, cause))
}

/// In a process group of its own, so that Ctrl+C here does not close the player's windows.
fn detached(mut command: Command, file: &Path) -> std::io::Result<()> {
    command.arg(file).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    std::thread::Builder::new().spawn(move || child.wait()).map(drop)
}

/// How to see the new turn, if the lock file of a spreadsheet program shows the old one to be open.
pub fn still_open(path: &Path) -> Option<String> {
    // There a file that could be written is not open, and its lock file was left by a crash.
    if cfg!(windows) {
        return None;
    }
    let is_there = |before: &str, after: &str| {
        let mut name = OsString::from(before);
        name.extend([path.file_name().unwrap_or_default(), after.as_ref()]);
        path.with_file_name(name).exists()
    };
    let name = path.display();
    if is_there(".~lock.", "#") {
        Some(format!("{name} is open in LibreOffice: without the add-in, use File > Reload there to see this turn."))
    } else {
        is_there("~$", "")
            .then(|| format!("{name} is open in Excel, which has no File > Reload: close it and open it again."))
    }
}
