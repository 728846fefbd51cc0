//! Words errors and remarks for the user of each front end. Only someone at a terminal is told shell commands.

use std::path::Path;

use serde::Serialize;

use crate::error::{Code, Error, Remedy};
use crate::home::library::ScriptKind;
use crate::session::HowToPlay;
use crate::store::disk::{file_name, has_extension};
use crate::store::home::Home;
use crate::store::writing::{Remark, Written};

/// An error together with its remedy, in the form that the JSON output has.
#[derive(Serialize)]
pub struct WordedError {
    code: Code,
    pub message: String,
    cells: Vec<String>,
}

/// Puts an error into words. `advice` words one remedy, or returns `None` to leave it out.
fn worded(error: &Error, advice: impl Fn(&Remedy) -> Option<String>) -> WordedError {
    let mut lines = vec![error.to_string()];
    lines.extend(error.remedies.iter().filter_map(advice));
    WordedError { code: error.code, message: lines.join("\n"), cells: error.cells.clone() }
}

/// Words an error with the shell commands that resolve it.
pub fn for_terminal(error: &Error) -> WordedError {
    worded(error, |remedy| shell_advice(remedy, error))
}

fn shell_advice(remedy: &Remedy, error: &Error) -> Option<String> {
    const KEEP_OLDER: &str = "To go on from the older one: add --keep-older to the command that plays on";
    let command = |name: &str, file: &Path| format!("cellplay {name} {}", shell_word(file));
    Some(match remedy {
        Remedy::Overwrite => "Add --force to replace it, or name another with -o".into(),
        Remedy::StartGame => "Start one with: cellplay new GAME".into(),
        Remedy::Restore(file) => format!("To have the last turn back: {}", command("restore", file)),
        Remedy::ChooseCopy { file, turn } => {
            format!("To have the newer game (turn {turn}) back: {}\n{KEEP_OLDER}", command("restore", file))
        }
        Remedy::FindGame => format!("To find the newer game: cellplay games\n{KEEP_OLDER}"),
        Remedy::Redraw(file) => format!("Or drop the marks: {} --discard-marks", command("redraw", file)),
        Remedy::PlayMarks(file) => format!("Play them with {}, or add --discard-marks", command("advance", file)),
        Remedy::PickGame => "Choose one with --pick NUMBER".into(),
        Remedy::Sit => "To take the seat, run: cellplay seat FILE".into(),
        Remedy::TakeSeat => "Or add --take-seat".into(),
        Remedy::EraseMarks => "Erase them, or add --discard-marks".into(),
        Remedy::Reproduce { game, seed, settings, moves } => how_to_reproduce(game, *seed, settings, moves),
        Remedy::AcceptScript => {
            let file = error.file.as_deref().unwrap_or("FILE".as_ref());
            let show = command("script show", file);
            let accept = command("script accept", file);
            format!("Read it with: {show}\nIf you trust it: {accept}")
        }
        Remedy::AddScript(_) | Remedy::EditScript(_) => return about_scripts(remedy),
    })
}

fn how_to_reproduce(game: &str, seed: u64, settings: &[String], moves: &[String]) -> String {
    let flags: String = settings.iter().map(|setting| format!(" --set {setting}")).collect();
    let mut advice = format!("This happened with seed {seed}. To get there again:");
    advice += &format!("\n  cellplay new {game} --seed {seed}{flags} -o failure.xlsx");
    if !moves.is_empty() {
        advice += &format!("\n  cellplay move failure.xlsx {}", moves.join(" "));
    }
    advice
}

/// Words an error for the bar above a sheet. The bar is not saved with the workbook, so it may name paths.
pub fn for_window(error: &Error) -> WordedError {
    worded(error, |remedy| match remedy {
        Remedy::ChooseCopy { file, .. } => Some(format!("Close it without saving, and open {}", file.display())),
        Remedy::AcceptScript => Some("The manual's page on scripting says how, under Send a game".into()),
        other => about_scripts(other),
    })
}

fn about_scripts(remedy: &Remedy) -> Option<String> {
    match remedy {
        Remedy::AddScript(game) => {
            Some(format!("Put it at {}", ScriptKind::Games.user_path(&Home::find(), game).ok()?.display()))
        }
        Remedy::EditScript(path) => Some(format!("The file is {}", path.display())),
        _ => None,
    }
}

/// What the player should know about their files after a write.
pub fn remarks(written: &Written) -> Vec<String> {
    let main = written.main_file.display();
    let now = written.path.display();
    let word = |remark: &Remark| match remark {
        Remark::NotConverted(file) => format!(
            "LibreOffice is needed to carry your own sheets and notes over from this format. They are kept in {}.",
            file.display()
        ),
        Remark::ReplacedKept(file) => {
            format!(
                "The workbook that this replaces had other sheets or notes of yours. It is kept as {}.",
                file.display()
            )
        }
        Remark::PresentKept(file) => format!("The workbook that this replaces is kept as {}.", file.display()),
        Remark::TurnsKept(file) => {
            format!("Another copy of this game had turns that this one lacks. It is kept as {}.", file.display())
        }
        Remark::OldGameKept(file) => {
            format!("The old game is kept. To go on with it: cellplay play {}", shell_word(file))
        }
        Remark::InSibling => format!("{main} is open in another program. The game is now in {now}."),
        Remark::Left(file) => format!("The game is now in {now}. Close {}, which is out of date.", file.display()),
        Remark::NotRecorded(error) => format!("This result was not added to your records: {error}."),
    };
    written.remarks.iter().map(word).collect()
}

/// The panel's instructions for a workbook that nothing watches.
pub fn run_advance(workbook: &Path) -> HowToPlay {
    let command = format!("cellplay advance {}", shell_word(file_name(workbook).as_ref()));
    if has_extension(workbook, &["xlsm"]) { HowToPlay::Macros(command) } else { HowToPlay::Run(command) }
}

/// A path as one word of a command that the user is asked to run.
pub fn shell_word(path: &Path) -> String {
    let mut word = path.display().to_string();
    if word.starts_with('-') {
        word.insert_str(0, "./");
    }
    if word.chars().all(|c| c.is_alphanumeric() || "._-/:".contains(c) || (cfg!(windows) && c == '\\')) {
        word
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_stays_one_word() {
        assert_eq!(shell_word("it's $(x).xlsx".as_ref()), r"'it'\''s $(x).xlsx'");
        assert_eq!(shell_word("-o.xlsx".as_ref()), "./-o.xlsx");
    }
}
