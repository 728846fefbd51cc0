//! Finds Microsoft Excel.

use std::path::Path;
use std::process::{Command, Stdio};

const APP_PATH: &str = r"Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe";
const ON_MAC: &str = "/Applications/Microsoft Excel.app";

pub struct Excel {
    /// What the system's launcher knows it by.
    pub program: String,
}

impl Excel {
    /// The sandbox of Excel for Mac hides the cellplay home from macros, and lets them start no program.
    pub const RUNS_MACROS: bool = cfg!(windows);

    pub fn find() -> Option<Self> {
        let program = if cfg!(windows) {
            let on_path = which::which("excel").ok().and_then(|path| path.to_str().map(String::from));
            on_path.or_else(|| ["HKLM", "HKCU"].into_iter().any(is_registered).then(|| "excel.exe".into()))
        } else {
            (cfg!(target_os = "macos") && Path::new(ON_MAC).exists()).then(|| ON_MAC.into())
        };
        program.map(|program| Self { program })
    }
}

fn is_registered(hive: &str) -> bool {
    let asked = Command::new("reg").args(["query", &format!(r"{hive}\{APP_PATH}")]).stdin(Stdio::null()).output();
    asked.is_ok_and(|answer| answer.status.success())
}
