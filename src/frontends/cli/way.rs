//! Chooses how `play` plays, and opens a workbook that way.

use std::path::{Path, PathBuf};

use super::app::App;
use super::report::print_error;
use super::{setup, terminal};
use crate::error::{Code, Result};
use crate::frontends::addin::extension::LibreOffice;
use crate::frontends::{launch, wording};
use crate::game::Phrases;
use crate::session::HowToPlay;

pub enum Way {
    /// An add-in plays, in this program.
    Clicks(PathBuf),
    /// `play` stays, and plays the marks at every save.
    Marks,
    Terminal,
}

impl Way {
    /// May ask a question, in these phrases, and set up an add-in.
    pub fn choose(app: &App, phrases: &Phrases, wants_terminal: bool) -> Self {
        let has_terminal = app.is_interactive() && terminal::is_capable();
        if wants_terminal || !launch::has_display() {
            return if has_terminal { Self::Terminal } else { Self::Marks };
        }
        let Some(office) = LibreOffice::find().filter(LibreOffice::has_calc) else {
            return if has_terminal && !launch::has_spreadsheet_program() { Self::Terminal } else { Self::Marks };
        };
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
    pub fn instructions(&self, workbook: &Path) -> HowToPlay {
        match self {
            Self::Clicks(_) => HowToPlay::Clicks,
            // Only LibreOffice can reload, and Windows lets nobody replace an open file.
            Self::Marks => HowToPlay::Watched { reload: !cfg!(windows) },
            Self::Terminal => wording::run_advance(workbook),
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
            Self::Terminal => Ok(None),
        }
    }
}
