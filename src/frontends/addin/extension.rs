//! Packs the LibreOffice extension, and has LibreOffice's own `unopkg` add and remove it.

use std::ffi::OsStr;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use include_dir::{Dir, File, include_dir};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::macos;
use crate::error::{Code, Result, cannot};
use crate::store::office;

const IDENTIFIER: &str = "cellplay.calc";
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/libreoffice");

/// Leaves out Python's cache, which a developer's checkout may hold.
fn files_in<'a>(folder: &'a Dir) -> Vec<&'a File<'a>> {
    let inner = folder.dirs().filter(|inner| !inner.path().ends_with("__pycache__"));
    folder.files().chain(inner.flat_map(files_in)).collect()
}

/// Changes whenever `package` would give another extension.
pub fn checksum(record: &str) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    files_in(&SOURCES).iter().for_each(|file| sum.update(file.contents()));
    sum.update(record.as_bytes());
    sum.finalize()
}

/// The bytes of the `.oxt`, with the installation's record in it.
pub fn package(record_name: &str, record: &str) -> Result<Vec<u8>> {
    let pack = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for file in files_in(&SOURCES) {
            let text = String::from_utf8_lossy(file.contents());
            zip.start_file_from_path(file.path(), SimpleFileOptions::default())?;
            zip.write_all(text.replace("@VERSION@", env!("CARGO_PKG_VERSION")).as_bytes())?;
        }
        zip.start_file(record_name, SimpleFileOptions::default())?;
        zip.write_all(record.as_bytes())?;
        zip.finish().map(Cursor::into_inner)
    };
    pack().map_err(|cause| Code::Addin.because(format!("cannot pack the extension: {cause}")))
}

/// The folder of the user's LibreOffice settings.
fn profile() -> Option<PathBuf> {
    let folder = if cfg!(any(windows, target_os = "macos")) { "LibreOffice" } else { "libreoffice" };
    Some(directories::BaseDirs::new()?.config_dir().join(folder).join("4"))
}

fn mac_profile() -> Option<PathBuf> {
    profile().filter(|_| cfg!(target_os = "macos"))
}

pub struct LibreOffice {
    pub soffice: PathBuf,
    unopkg: PathBuf,
}

impl LibreOffice {
    pub const NAME: &str = "libreoffice";

    pub fn find() -> Option<Self> {
        // Windows would find soffice.com first, which ends with the terminal that started it.
        let soffice = office::program(if cfg!(windows) { "soffice.exe" } else { "soffice" })?;
        // macOS opens files with an application, and not with the program in it.
        let soffice = if cfg!(target_os = "macos") { macos::APPLICATION.into() } else { soffice };
        Some(Self { soffice, unopkg: office::program("unopkg")? })
    }

    /// Linux distributions package Calc apart from the rest.
    pub fn has_calc(&self) -> bool {
        let has = |name| self.unopkg.with_file_name(name).exists();
        !cfg!(target_os = "linux") || !has("soffice.bin") || has("scalc")
    }

    pub fn add_extension(&self, package: &Path) -> Result<()> {
        if let Some(profile) = mac_profile() {
            return macos::add_extension(&profile, package);
        }
        self.unopkg(["add".as_ref(), "--force".as_ref(), package.as_os_str()]).map(drop).map_err(|mut error| {
            error.message += "\nThe extension is installed by an ordinary user, not root, and needs LibreOffice's \
                              Python support (on Debian and Ubuntu: python3-uno). If LibreOffice is open, close it.";
            error.message += &format!("\nOr add {} by hand, in Tools > Extension Manager.", package.display());
            error
        })
    }

    pub fn remove_extension(&self) -> Result<()> {
        if mac_profile().is_some() {
            return Err(Code::Addin.because("remove cellplay in LibreOffice's Tools > Extensions first"));
        }
        self.unopkg(["remove", IDENTIFIER]).map(drop)
    }

    /// Whether the extension is there, and if so whether it is switched on.
    pub fn extension_state(&self) -> Option<bool> {
        if let Some(profile) = mac_profile() {
            return (!macos::unpacked_copies(&profile).is_empty()).then_some(true);
        }
        let listing = self.unopkg(["list", IDENTIFIER]).ok().filter(|listing| listing.contains(IDENTIFIER))?;
        let mut states = listing.lines().filter_map(|line| line.trim().strip_prefix("is registered: "));
        Some(states.all(|state| state == "yes"))
    }

    /// When the user's LibreOffice started, if it is running. It keeps a lock file in its profile for that long, and
    /// `unopkg` removes one that a crash left.
    pub fn running_since(&self) -> Option<SystemTime> {
        profile()?.join(".lock").metadata().and_then(|found| found.modified()).ok()
    }

    fn unopkg(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<String> {
        let run = Command::new(&self.unopkg).args(arguments).stdin(Stdio::null()).output();
        let output = run.map_err(cannot("run", &self.unopkg))?;
        // On Windows it writes UTF-16.
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace('\0', "");
        if output.status.success() {
            return Ok(text(&output.stdout));
        }
        let said = text(&output.stderr) + &text(&output.stdout);
        Err(Code::Addin.because(format!("LibreOffice's unopkg failed: {}", said.trim())))
    }
}
