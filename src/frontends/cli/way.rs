//! Chooses how `play` plays, and opens a workbook that way.

use std::path::{Path, PathBuf};

use super::app::App;
use super::report::print_error;
use super::setup;
use crate::error::{Code, Result};
use crate::frontends::addin::extension::LibreOffice;
use crate::frontends::launch;
use crate::game::Phrases;
use crate::session::HowToPlay;

pub enum Way {
    /// An add-in plays, in this program.
    Clicks(PathBuf),
    /// `play` stays, and plays the marks at every save.
    Marks,
}

impl Way {
    /// May ask a question, in these phrases, and set up an add-in.
    pub fn choose(app: &App, phrases: &Phrases) -> Self {
        let Some(office) = launch::has_display().then(LibreOffice::find).flatten() else { return Self::Marks };
        match setup::libreoffice(app, phrases, &office) {
            Ok(true) => Self::Clicks(office.soffice),
            Ok(false) => Self::Marks,
            Err(error) => {
                print_error(&error, false);
                Self::Marks
            }
        }
    }

    /// What the workbook's panel is to say.
    pub fn instructions(&self, _workbook: &Path) -> HowToPlay {
        match self {
            Self::Clicks(_) => HowToPlay::Clicks,
            // Only LibreOffice can reload, and Windows lets nobody replace an open file.
            Self::Marks => HowToPlay::Watched { reload: !cfg!(windows) },
        }
    }

    /// Shows a workbook in the spreadsheet program, and returns what to tell the player.
    pub fn open(&self, workbook: &Path) -> Result<Option<String>> {
        match self {
            Self::Clicks(program) => {
                launch::launch(workbook, program.to_str()).map_err(|advice| Code::Addin.because(advice))?;
                Ok(Some(format!("Play {} in LibreOffice. It is saved whenever you pause.", workbook.display())))
            }
            Self::Marks => Ok(launch::still_open(workbook).or_else(|| launch::workbook(workbook).err())),
        }
    }
}
