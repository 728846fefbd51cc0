//! The help at the foot of the panel: the game's goal, and how to make a move in the program at hand.

use super::notices;
use super::result_line::result_line;
use crate::error::Result;
use crate::game::{Gestures, Manifest, Position};
use crate::session::live_game::News;
use crate::session::saving::save::Save;
use crate::session::start::leads_on;

/// How the panel tells the player to move.
#[derive(Clone, Debug)]
pub enum HowToPlay {
    /// The player is told to mark, save, and run this command.
    Run(String),
    /// The player is told to click, or to run this command if macros are off.
    Macros(String),
    /// The player is told to click, or to mark, save and close if macros are off.
    WatchedMacros,
    /// The player is told to click, in a window where an add-in is running.
    Clicks,
    /// The player is told to double-click, in a window whose running macros do not learn of single clicks.
    DoubleClicks,
    /// The player is told to click or use the keys, in the terminal.
    Terminal,
    /// The player is told to mark and save. With `reload`, the same window shows the next turn.
    Watched { reload: bool },
}

impl HowToPlay {
    /// Whether the player watches each turn happen, and does not just open a file that has its result.
    pub fn has_motion(&self) -> bool {
        matches!(self, Self::Clicks | Self::DoubleClicks | Self::Terminal)
    }
}

/// The panel's help text. `rules` are the lines of help from the script's view.
pub fn help(save: &Save, position: &dyn Position, rules: &[String], news: &News, how: &HowToPlay) -> Result<String> {
    // The result line stands alone in its cell, so that copying the cell copies only that line.
    if let Some(line) = result_line(save, position)? {
        return Ok(line);
    }
    let game = position.game();
    let phrases = game.phrases();
    let mut paragraphs = Vec::new();
    if !position.is_over()? {
        paragraphs.push(format!("{} {}", phrases.plain("goal"), rules.join(" ")));
    }
    let how_to_move = how_to_move(save, position, how)?;
    // The paragraph is left out if the panel already shows it as a problem, as after a click on a finished game.
    // After a won level, the status says how to go on.
    if news.problem.as_ref() != Some(&how_to_move) && !(how.has_motion() && leads_on(save, position)?) {
        paragraphs.push(how_to_move);
    }
    if game.manifest().has_ticks && !position.is_over()? {
        paragraphs.push(phrases.plain(if how.has_motion() { "how_to_pause" } else { "how_to_step" }));
    }
    if !save.origin.files.is_empty() && game.substitution().is_none() {
        paragraphs.push(phrases.say("carries_script", &[&notices::carried_scripts(save)]));
    }
    let paragraphs: Vec<&str> = paragraphs.iter().map(|text| text.trim()).filter(|text| !text.is_empty()).collect();
    Ok(paragraphs.join("\n\n"))
}

fn how_to_move(save: &Save, position: &dyn Position, how: &HowToPlay) -> Result<String> {
    let manifest = position.game().manifest();
    let say = |key| position.game().phrases().plain(key);
    let gestures = manifest.gestures_for(&save.options);
    let is_over = position.is_over()?;
    let takes_clicks = !is_over && *gestures != Gestures::default();
    let takes_letters = !manifest.marks.letters.is_empty() || manifest.marks.typed;
    let is_single_click = gestures.click.is_some() && matches!(how, HowToPlay::Clicks | HowToPlay::Terminal);

    let click = say(click_phrase(manifest, is_single_click));
    let mark = say(if is_over { "game_over" } else { "how" });
    let run = |command| format!("{mark} {}\n{command}\n{}", say("then_run"), say("then_reload"));
    Ok(match how {
        HowToPlay::Terminal if takes_clicks && takes_letters => format!("{click}\n{} {mark}", say("or_by_keys")),
        HowToPlay::Clicks | HowToPlay::DoubleClicks | HowToPlay::Terminal if takes_clicks => click,
        HowToPlay::Clicks | HowToPlay::DoubleClicks | HowToPlay::Terminal => mark,
        HowToPlay::Macros(command) if takes_clicks => format!("{click}\n{} {}", say("without_macros"), run(command)),
        HowToPlay::Run(command) | HowToPlay::Macros(command) => run(command),
        HowToPlay::WatchedMacros if takes_clicks => {
            format!("{click}\n{} {mark} {}", say("without_macros"), say("then_save_only"))
        }
        HowToPlay::Watched { reload: true } => format!("{mark}\n{} {}", say("then_save"), say("then_reload")),
        HowToPlay::WatchedMacros | HowToPlay::Watched { reload: false } => format!("{mark}\n{}", say("then_save_only")),
    })
}

/// The key of the phrase that says how to click. The script's own phrases come before the shared phrases.
fn click_phrase(manifest: &Manifest, is_single_click: bool) -> &'static str {
    if is_single_click && manifest.has_text("how_to_single_click") {
        "how_to_single_click"
    } else if manifest.has_text("how_to_click") {
        "how_to_click"
    } else if is_single_click {
        "how_click"
    } else {
        "how_double_click"
    }
}
