//! The rule editor's side of the core. Only a script that loads and draws is kept as the game's; any other is a draft.

use serde_json::{Value as Json, json};

use crate::embedding::games::Core;
use crate::error::{Code, Error, Remedy, Result};
use crate::game::{Appearance, Values};
use crate::home::library::{STARTER, ScriptKind, built_in_game, tweak_of};
use crate::home::preferences::Preferences;
use crate::session::simulate::{self, Trial};
use crate::session::{self, HowToPlay, News, Save, Setup, check};

const GAMES_TO_CHECK: u64 = 5;
const GAMES_TO_SIMULATE: usize = 20;

/// The names in the home of a game's script and of its draft.
struct ScriptFiles {
    script: String,
    draft: String,
}

impl ScriptFiles {
    fn of(core: &Core, game: &str) -> Result<Self> {
        // This refuses a name that is a path.
        ScriptKind::Games.user_path(core.home, game)?;
        Ok(Self { script: format!("scripts/{game}.lua"), draft: format!("drafts/{game}.lua") })
    }
}

/// The text to edit: the draft, the user's script, the one that the open game carries, or else a new tweak.
pub fn open(core: &Core, game: &str, open_game: Option<&Save>) -> Result<Json> {
    let files = ScriptFiles::of(core, game)?;
    let draft = core.home.read(&files.draft)?;
    let is_draft = draft.is_some();
    let own = draft.or(core.home.read(&files.script)?).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    // A carried script that has not been accepted must not come to run by way of the editor.
    let is_accepted = |save: &&Save| core.context.game(save).is_ok_and(|game| game.substitution().is_none());
    let carried = open_game.filter(is_accepted).and_then(|save| save.origin.files.get(game)).cloned();
    let text = match own.or(carried) {
        Some(text) => text,
        None => new_tweak(core, game)?,
    };
    Ok(json!({ "text": text, "is_draft": is_draft, "built_in": built_in_game(core.home, game) }))
}

fn new_tweak(core: &Core, game: &str) -> Result<String> {
    let position = core.context.load(game, &Appearance::default(), None)?.start(&Values::new(), 0)?;
    // The tweak's example bans a move. It takes the second, because banning the only move would end the game.
    let example = position.moves()?.get(1).map_or_else(|| "B2".into(), |chosen| position.spell(chosen));
    tweak_of(game, &example).ok_or_else(|| Code::UnknownGame.because("this game has no script to edit"))
}

pub fn keep_draft(core: &Core, game: &str, text: &str) -> Result<()> {
    core.home.write(&ScriptFiles::of(core, game)?.draft, text.as_bytes())
}

/// Makes this the game's script if a new game starts and draws by it. If not, the last good script stays.
pub fn try_script(core: &Core, game: &str, text: &str) -> Result<()> {
    let Core { context, home } = core;
    let files = ScriptFiles::of(core, game)?;
    let last_good = home.read(&files.script)?;
    put_script(core, game, text)?;
    let drawn = session::start(context, &Setup { game: game.into(), ..Setup::default() })
        .and_then(|step| session::draw(context, &step.save, &step.news, &HowToPlay::Clicks));
    match (&drawn, last_good) {
        (Ok(_), _) => home.remove(&files.draft)?,
        (Err(_), Some(last_good)) => home.write(&files.script, &last_good)?,
        (Err(_), None) => home.remove(&files.script)?,
    }
    context.refresh();
    drawn.map(drop)
}

fn put_script(core: &Core, game: &str, text: &str) -> Result<()> {
    core.home.write(&ScriptFiles::of(core, game)?.script, text.as_bytes())?;
    core.context.refresh();
    Ok(())
}

/// Whether an open game goes on by this home's script of this name, as that is now.
pub fn can_follow(core: &Core, game: &str, save: &Save) -> bool {
    let began_here = save.origin.home.is_none() || save.origin.home == (core.context.home_id)();
    save.game == game && began_here && session::draw(&core.context, save, &News::default(), &HowToPlay::Clicks).is_ok()
}

pub fn remove(core: &Core, game: &str) -> Result<()> {
    let files = ScriptFiles::of(core, game)?;
    core.home.remove(&files.script)?;
    core.home.remove(&files.draft)
}

/// Adds an example, or with no text the starter game, as a game of its own. Returns its name, which no other script has.
pub fn add(core: &Core, name: &str, text: Option<String>) -> Result<String> {
    let mut free_name = name.to_owned();
    for number in 2.. {
        let text = text.clone().unwrap_or_else(|| STARTER.replace("NAME", &free_name));
        let files = ScriptFiles::of(core, &free_name)?;
        if core.home.read(&files.script)?.is_some_and(|own| own == text.as_bytes()) {
            break;
        }
        if !ScriptKind::Games.has(core.home, &free_name) {
            try_script(core, &free_name, &text)?;
            break;
        }
        free_name = format!("{name}-{number}");
    }
    Ok(free_name)
}

/// A script's error, with the line of the game's script that it names.
pub fn located(error: &Error, game: &str) -> Json {
    let line = error.message.split(&format!("{game}.lua:")).skip(1).find_map(|rest| {
        let digits = rest.split(|letter: char| !letter.is_ascii_digit()).next()?;
        digits.parse::<usize>().ok()
    });
    json!({ "message": error.message, "line": line })
}

/// As `cellplay script check` does. It writes the script, so the page runs it in a core whose home is not stored.
pub fn check(core: &Core, game: &str, text: &str) -> Result<Json> {
    let appearance = Preferences::read(core.home).appearance(core.home);
    let shared = session::any_game(&core.context, &appearance)?;
    let phrases = shared.phrases();
    put_script(core, game, text)?;
    let setup = Setup { game: game.into(), ..Setup::default() };
    Ok(match check::check(&core.context, &setup, 1..=GAMES_TO_CHECK) {
        Ok(tally) => {
            let passed = phrases.say("page_check_passed", &[&tally.games, &tally.moves, &tally.clicks]);
            json!({ "lines": ([vec![passed], tally.doubts].concat()) })
        }
        Err(error) => {
            let mut lines = Vec::new();
            for remedy in &error.remedies {
                if let Remedy::Reproduce { seed, moves, .. } = remedy {
                    lines.push(phrases.say("page_check_failed", &[seed, &moves.join(" ")]));
                }
            }
            json!({ "lines": lines, "script_error": located(&error, game) })
        }
    })
}

/// As `cellplay simulate` does, with the game's own players. It writes the script, as `check` does.
pub fn simulate(core: &Core, game: &str, text: &str) -> Result<Json> {
    let appearance = Preferences::read(core.home).appearance(core.home);
    let shared = session::any_game(&core.context, &appearance)?;
    put_script(core, game, text)?;
    let trial =
        Trial { game: game.into(), settings: Vec::new(), games: GAMES_TO_SIMULATE, players: Vec::new(), seed: 1 };
    let results = match simulate::simulate(&core.context, &trial) {
        Ok(results) => results,
        Err(error) => return Ok(json!({ "lines": [], "script_error": located(&error, game) })),
    };
    let mut lines = Vec::new();
    for player in &results.players {
        let mut line =
            shared.phrases().say("page_standing", &[&player.name, &player.won, &player.drawn, &player.games]);
        if let Some((measure, mean)) = results.measure.as_ref().zip(player.mean) {
            line += &format!(" {measure}: {mean:.1}.");
        }
        lines.push(line);
    }
    Ok(json!({ "lines": lines }))
}
