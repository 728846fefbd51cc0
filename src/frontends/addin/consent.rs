//! What the player answered when asked whether a spreadsheet program's settings may be changed.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::error::{Result, cannot};
use crate::store::disk::write_whole;
use crate::store::home::Home;
use crate::text::ascii_json;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Consent {
    Declined,
    /// The change has not succeeded yet.
    Agreed,
    /// `checksum` is that of what was installed, and `since` is when the program first had any version of it.
    Installed {
        checksum: u32,
        since: SystemTime,
    },
}

fn file(home: &Home, program: &str) -> Result<PathBuf> {
    Ok(home.join("addin")?.join(format!("{program}.json")))
}

impl Consent {
    pub fn read(home: &Home, program: &str) -> Option<Self> {
        serde_json::from_slice(&fs::read(file(home, program).ok()?).ok()?).ok()
    }

    pub fn write(self, home: &Home, program: &str) -> Result<()> {
        let path = file(home, program)?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot("write", &path))?;
        write_whole(&path, ascii_json(&self).as_bytes())
    }
}
