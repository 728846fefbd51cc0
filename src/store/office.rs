//! Finds LibreOffice, and has it convert the formats that we can read but not edit.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::disk;
use super::home::Home;

const PATIENCE: Duration = Duration::from_secs(120);

/// One of LibreOffice's programs, such as `unopkg`.
pub fn program(name: &str) -> Option<PathBuf> {
    let on_path = ["soffice", "libreoffice"].into_iter().filter_map(|name| which::which(name).ok());
    let linked = on_path.flat_map(|link| [link.canonicalize().ok(), Some(link)]).flatten();
    let mut folders: Vec<PathBuf> = linked.filter_map(|program| Some(program.parent()?.into())).collect();
    if cfg!(windows) {
        let roots = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(std::env::var_os);
        folders.extend(roots.map(|root| Path::new(&root).join(r"LibreOffice\program")));
    } else if cfg!(target_os = "macos") {
        folders.push("/Applications/LibreOffice.app/Contents/MacOS".into());
    }
    folders.iter().find_map(|folder| which::which_in(name, Some(folder), folder).ok())
}

/// An .ods or an .xls as an .xlsx. `None` if LibreOffice is not installed, or fails.
pub fn to_xlsx(home: &Home, workbook: &[u8], extension: &str) -> Option<Vec<u8>> {
    let (soffice, folder) = (program("soffice")?, tempfile::tempdir().ok()?);
    let source = folder.path().join("game").with_extension(extension);
    fs::write(&source, workbook).ok()?;
    // With the player's own profile, their open window would be asked to do the work.
    let profile = std::path::absolute(home.join("converter").unwrap_or_else(|_| folder.path().join("profile"))).ok()?;
    let mut child = Command::new(soffice)
        .arg(format!("-env:UserInstallation={}", file_url(&profile)))
        .args(["--headless", "--norestore", "--convert-to", "xlsx", "--outdir"])
        .args([folder.path(), &source])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let started = Instant::now();
    while child.try_wait().ok()?.is_none() {
        if started.elapsed() > PATIENCE {
            let _ = (child.kill(), child.wait());
            return None;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    disk::read_workbook(&source.with_extension("xlsx")).ok()
}

fn file_url(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/:-_.".contains(&byte);
    let spelled = |byte: u8| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") };
    format!("file:///{}", path.trim_start_matches('/').bytes().map(spelled).collect::<String>())
}
