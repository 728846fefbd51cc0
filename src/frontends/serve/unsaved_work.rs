//! Makes sure that a spreadsheet program offers to save the player's own edits, but never turns that are already
//! stored.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::protocol::fields_of;
use crate::error::{Result, cannot};
use crate::midend::Effect;
use crate::store::disk;
use crate::store::location::Location;

/// The changes in a window that are not in its file yet.
#[derive(Default)]
pub struct UnsavedWork {
    /// Whether the player has made edits of their own. A typed mark does not count as an edit.
    has_edits: bool,
    has_turns: bool,
}

/// The fields of an event that tell of unsaved work.
#[derive(Deserialize)]
struct Report {
    event: String,
    #[serde(default)]
    modified: bool,
}

/// The answer to an event.
#[derive(Serialize)]
pub struct Reply {
    pub effects: Vec<HostEffect>,
}

/// An effect as a host gets it.
#[derive(Serialize)]
#[serde(tag = "effect", rename_all = "snake_case")]
pub enum HostEffect {
    /// Set whether the program asks before it closes the workbook.
    Modified { value: bool },
    /// Load the file again.
    Reload { keep: Option<KeptCopy> },
    #[serde(untagged)]
    Other(Effect),
}

/// Where a window is to be saved before it is reloaded, and what to tell the player afterwards.
#[derive(Serialize)]
pub struct KeptCopy {
    file: PathBuf,
    message: String,
}

impl UnsavedWork {
    /// Updates the unsaved work from an event's line and the midend's effects, and returns the reply for the host.
    pub fn follow(&mut self, line: &Json, file: Option<&Path>, effects: Vec<Effect>) -> Result<Reply> {
        let Report { event, modified: is_modified } = fields_of(line)?;
        if event == "open" {
            *self = Self::default();
        }
        let mut for_host = Vec::new();
        let is_mark = event == "edited" && effects.iter().any(|effect| matches!(effect, Effect::Handled));
        if is_mark && is_modified && !self.has_edits {
            for_host.push(HostEffect::Modified { value: false });
        } else {
            self.has_edits = is_modified;
        }
        if event == "saved" {
            self.has_turns = false;
        }
        let mut will_be_saved = false;
        for mut effect in effects {
            match &mut effect {
                Effect::Paint(paint) => self.has_turns = paint.unsaved,
                Effect::Stored => self.has_turns = false,
                Effect::SaveDocument => will_be_saved = true,
                Effect::Open { replace, .. } => *replace &= will_be_saved || !self.exists(),
                Effect::Reload { kept } => {
                    let keep = file.filter(|_| self.exists()).map(|file| prepare_copy(file, kept)).transpose()?;
                    for_host.push(HostEffect::Reload { keep });
                    continue;
                }
                _ => {}
            }
            for_host.push(HostEffect::Other(effect));
        }
        // The modified flag is set first, so that a save among the other effects clears it again.
        if event == "close" && self.has_turns {
            for_host.insert(0, HostEffect::Modified { value: true });
        }
        Ok(Reply { effects: for_host })
    }

    fn exists(&self) -> bool {
        self.has_edits || self.has_turns
    }
}

/// Makes an empty file among the workbook's backups that is as private as the workbook. The spreadsheet program keeps
/// these permissions when it overwrites the file. `message` has `{1}` in place of that file.
fn prepare_copy(workbook: &Path, message: &str) -> Result<KeptCopy> {
    let folder = Location::for_file(workbook).backups.folder;
    fs::create_dir_all(&folder).map_err(cannot("write", &folder))?;
    let name = folder.join("unsaved").with_extension(workbook.extension().unwrap_or_default());
    let file = disk::free_name(&name, |number| format!("-{number}"));
    disk::write_like(&file, &[], &[workbook])?;
    let from_workbook = workbook.parent().and_then(|beside| file.strip_prefix(beside).ok()).unwrap_or(&file);
    let message = message.replace("{1}", &from_workbook.to_string_lossy());
    Ok(KeptCopy { file, message })
}
