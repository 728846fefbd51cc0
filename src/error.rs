//! Why something was refused or failed. An error holds facts, and each front end puts the remedy into its own words.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use serde::Serialize;

/// The result of anything in cellplay that can fail. The error type is [`Error`] unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The `code` of an error in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    UnknownGame,
    BadOption,
    UnknownPlayer,
    Script,
    UnacceptedScript,
    IllegalMove,
    GameOver,
    NoMark,
    TooManyMarks,
    UnclearMark,
    StrayMark,
    PendingMarks,
    MarksElsewhere,
    BoardMoved,
    OthersTurn,
    Covered,
    NothingToDo,
    NoReplay,
    EmptyFile,
    DamagedFile,
    Encrypted,
    NotAWorkbook,
    NoSave,
    DamagedSave,
    NewerSave,
    Stale,
    ChangedMeanwhile,
    FileExists,
    Limit,
    Interrupted,
    BadRequest,
    Addin,
    Io,
}

/// What would get the user past an error.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Replace the file that is in the way, or choose another name.
    Overwrite,
    StartGame,
    /// Bring back the last turn written to this workbook.
    Restore(PathBuf),
    /// The game has reached `turn` in `file`. Go on from there, or from the stale copy.
    ChooseCopy {
        file: PathBuf,
        turn: usize,
    },
    /// Go on from the copy that was put away, or from the stale copy.
    FindGame,
    /// Draw this workbook's board afresh, without its marks.
    Redraw(PathBuf),
    /// Play this workbook's marks, or discard them.
    PlayMarks(PathBuf),
    EraseMarks,
    /// Play for the other side, although it is the other player's turn.
    TakeSeat,
    /// Uncover the sheet for the side to move.
    Sit,
    /// Add the script of the game with this name.
    AddScript(String),
    EditScript(PathBuf),
    /// Read the scripts that the workbook carries, and accept them.
    AcceptScript,
    PickGame,
    /// Start this game and play these moves, to see the failure again.
    Reproduce {
        game: String,
        seed: u64,
        settings: Vec<String>,
        moves: Vec<String>,
    },
}

/// A refusal or a failure, with all that a front end needs to explain it.
#[derive(Clone, Debug)]
pub struct Error {
    pub code: Code,
    /// The cause. It may be drawn on a sheet that gets mailed, so it holds no path and no shell command.
    pub message: String,
    /// The sheet addresses that the message names.
    pub cells: Vec<String>,
    pub file: Option<PathBuf>,
    pub remedies: Vec<Remedy>,
}

impl Code {
    /// An error with this code and this cause.
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into(), cells: Vec::new(), file: None, remedies: Vec::new() }
    }
}

impl Error {
    /// Names the cells that the error is about.
    pub fn at(self, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { cells: cells.into_iter().map(|cell| cell.to_string()).collect(), ..self }
    }

    /// Names the file that the error is about.
    pub fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// Adds a way past the error.
    pub fn remedy(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

    /// The message for a sheet's panel. It names the file but not its folder, since the sheet may be mailed.
    pub fn on_sheet(&self) -> String {
        match self.file.as_deref().and_then(Path::file_name) {
            Some(name) => format!("{}: {}", name.display(), self.message),
            None => self.message.clone(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(out, "{}: ", file.display())?;
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns a function for `map_err` that says what could not be done to which file.
pub fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Code::Io.because(format!("cannot {verb} it: {cause}")).in_file(path)
}

/// Reports a failure of standard input or output. It is no failure if a program such as `head` closes the pipe early.
pub fn unless_pipe_closed(result: io::Result<()>) -> Result<()> {
    match result {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Code::Io.because(format!("cannot use standard input or output: {cause}")))
        }
        _ => Ok(()),
    }
}
