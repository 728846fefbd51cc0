//! The add-ins' folder in the user's home. It records the program's path, which must never come from a workbook.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::extension;
use crate::error::{Code, Result, cannot};
use crate::store::disk::write_whole;
use crate::store::home::Home;
use crate::text::ascii_json;
use crate::xlsx::macros;

const RECORD: &str = "installation.json";

#[derive(Serialize, Deserialize)]
pub struct Installation {
    pub program: PathBuf,
    /// A spreadsheet program that is started from the desktop may not see the shell's `CELLPLAY_HOME`.
    pub home: PathBuf,
    pub version: String,
}

pub fn folder(home: &Home) -> Result<PathBuf> {
    home.join("addin")
}

pub fn extension_file(home: &Home) -> Result<PathBuf> {
    Ok(folder(home)?.join("cellplay.oxt"))
}

pub fn macro_folder(home: &Home) -> Result<PathBuf> {
    Ok(folder(home)?.join("vba"))
}

impl Installation {
    pub fn find(home: &Home) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder(home).ok()?.join(RECORD)).ok()?).ok()
    }

    /// Writes the record of this very program, the extension's package, and the macros as files to import.
    pub fn write(home: &Home) -> Result<Self> {
        let program = own_path().map_err(|cause| Code::Addin.because(format!("cannot find this program: {cause}")))?;
        let root = home.join("")?;
        let root = std::path::absolute(&root).map_err(cannot("find", &root))?;
        if let Some(odd) = [&program, &root].into_iter().find(|path| path.to_str().is_none()) {
            return Err(Code::Addin.because("the add-ins need a path that is valid Unicode").in_file(odd));
        }
        let installation = Self { program, home: root, version: env!("CARGO_PKG_VERSION").into() };
        let (record, sources) = (ascii_json(&installation), macro_folder(home)?);
        fs::create_dir_all(&sources).map_err(cannot("make", &sources))?;
        for (name, text) in macros::importable_files() {
            write_whole(&sources.join(name), text.as_bytes())?;
        }
        write_whole(&extension_file(home)?, &extension::package(RECORD, &record)?)?;
        write_whole(&folder(home)?.join(RECORD), record.as_bytes())?;
        Ok(installation)
    }

    /// Returns whether there was anything to remove.
    pub fn remove(home: &Home) -> Result<bool> {
        let folder = folder(home)?;
        match fs::remove_dir_all(&folder) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(false),
            other => other.map(|()| true).map_err(cannot("remove", &folder)),
        }
    }

    /// Why the add-ins must be installed again, if they must.
    pub fn fault(&self) -> Option<String> {
        if !self.program.is_file() {
            Some(format!("{} is gone", self.program.display()))
        } else {
            (self.version != env!("CARGO_PKG_VERSION")).then(|| format!("they are from cellplay {}", self.version))
        }
    }
}

/// The name on `PATH` is preferred, since package managers move what it links to at each update.
fn own_path() -> std::io::Result<PathBuf> {
    let running = std::env::current_exe()?;
    let is_running = |path: &Path| path.is_absolute() && fs::canonicalize(path).ok() == fs::canonicalize(&running).ok();
    Ok(which::which("cellplay").ok().filter(|path| is_running(path)).unwrap_or(running))
}
