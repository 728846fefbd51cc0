//! Games as other programs keep them in files: GGF for Othello, and SGF and PSQ for Gomoku.

mod ggf;
mod properties;
mod psq;
mod record;
mod sgf;

use std::num::NonZeroUsize;
use std::path::Path;

use self::record::GameRecord;
use crate::error::{Code, Remedy, Result};
use crate::game::{Appearance, Manifest, Position};
use crate::session::{Context, Save};
use crate::store::disk::{self, has_extension};
use crate::text;

const OPTION: &str = "transcript";
const MOST_LISTED: usize = 10;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Ggf,
    Sgf,
    Psq,
}

impl Format {
    /// A game that extends one of the two has its options, and so its files.
    fn require_fit(self, manifest: &Manifest) -> Result<()> {
        let (name, game, option) = match self {
            Self::Ggf => ("GGF", "Othello", "position"),
            Self::Sgf => ("SGF", "Gomoku", "length"),
            Self::Psq => ("PSQ", "Gomoku", "length"),
        };
        let fits = [OPTION, "size", option].iter().all(|option| manifest.options.contains_key(*option));
        if fits { Ok(()) } else { Err(Code::BadOption.because(format!("{name} is a format for games of {game}"))) }
    }
}

/// Replaces a `transcript` that names a file, or holds a whole record, with the options that its game stands for. The
/// other options override those.
pub fn expand(context: &Context, game: &str, options: &[String], pick: Option<NonZeroUsize>) -> Result<Vec<String>> {
    let value =
        |option: &'_ String| Some(option.split_once('=').filter(|it| it.0.trim() == OPTION)?.1.trim().to_owned());
    let others = options.iter().filter(|option| value(option).is_none()).cloned();
    let Some(value) = options.iter().rev().find_map(value) else {
        return pick
            .map_or(Ok(options.into()), |_| Err(Code::BadOption.because("--pick goes with --set transcript=FILE")));
    };
    let (game, path) = (context.load(game, &Appearance::default(), None)?, Path::new(&value));
    let is_file = has_extension(path, &["ggf", "sgf", "psq", "txt"]) || path.is_file();
    let text = if is_file { disk::read_text(path)? } else { value.clone() };
    let found =
        settings(game.manifest(), &text, pick).map_err(|error| if is_file { error.in_file(path) } else { error })?;
    Ok(found.into_iter().chain(others).collect())
}

fn settings(manifest: &Manifest, text: &str, pick: Option<NonZeroUsize>) -> Result<Vec<String>> {
    let unreadable = |problem: String| Code::BadOption.because(format!("transcript: {problem}"));
    // The content tells the format, since a pasted game has no file name.
    let record = if psq::is_one(text) {
        Format::Psq.require_fit(manifest)?;
        psq::read(chosen(&psq::games(text), pick, |_| String::new())?)
    } else {
        let games = properties::games(text).map_err(unreadable)?;
        let Some(first) = games.first() else { return Ok(vec![format!("{OPTION}={text}")]) };
        let is_othello = first.first("GM").is_some_and(|game| game.eq_ignore_ascii_case("othello"));
        if is_othello { Format::Ggf } else { Format::Sgf }.require_fit(manifest)?;
        let game = chosen(&games, pick, properties::Game::caption)?;
        if is_othello { ggf::read(game) } else { sgf::read(game) }
    };
    record.map(GameRecord::into_settings).map_err(unreadable)
}

fn chosen<T>(games: &[T], pick: Option<NonZeroUsize>, caption: impl Fn(&T) -> String) -> Result<&T> {
    let index = pick.map(|number| number.get() - 1).or((games.len() == 1).then_some(0));
    index.and_then(|index| games.get(index)).ok_or_else(|| {
        let listed = games.iter().zip(1..).take(MOST_LISTED);
        let lines: String =
            listed.map(|(game, number)| format!("\n  {number}  {}", text::printable(&caption(game)))).collect();
        let games = if games.len() == 1 { "one game".into() } else { format!("{} games", games.len()) };
        Code::BadOption.because(format!("it holds {games}:{lines}")).remedy(Remedy::PickGame)
    })
}

/// The game so far. `position` is its present one.
pub fn write(format: Format, save: &Save, position: &dyn Position) -> Result<String> {
    format.require_fit(position.game().manifest())?;
    let written = match format {
        Format::Ggf => ggf::write(save, position)?,
        Format::Sgf => sgf::write(save, position)?,
        Format::Psq => psq::write(save, position),
    };
    written.ok_or_else(|| Code::BadOption.because("this format cannot hold the game's board or moves"))
}
