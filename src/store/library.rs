//! Finds Lua files: in the user's folder first, and then among those built in.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use super::home::Home;
use super::watchdog;
use crate::error::{Code, Result, cannot};
use crate::game::{Appearance, FALLBACK_LANGUAGE, Game, Library};
use crate::lua::{Host, LuaGame, Source, Timer, Versions};
use crate::text;

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static THEMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/themes");
static LANGUAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/languages");
pub const STARTER: &str = include_str!("../../templates/starter.lua");
pub const TYPE_STUBS: &str = include_str!("../../scripts/types/cellplay.lua");
const LARGEST_FILE: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptKind {
    Games,
    Themes,
    Languages,
    Players,
}

impl ScriptKind {
    pub fn built_in_names(self) -> Vec<&'static str> {
        let (first, paths): (&[&str], Vec<&Path>) = match self {
            Self::Games => (
                &["blue-blocks", "minesweeper", "othello", "color-junction", "gomoku", "connect-four"],
                GAMES.dirs().map(Dir::path).filter(|folder| GAMES.contains(folder.join("game.lua"))).collect(),
            ),
            Self::Themes => (&["original", "modern", "dark"], THEMES.files().map(File::path).collect()),
            Self::Languages => (&["en", "zh"], LANGUAGES.files().map(File::path).collect()),
            Self::Players => return Vec::new(),
        };
        let others = paths.into_iter().filter_map(|path| path.file_stem()?.to_str());
        first.iter().copied().chain(others.filter(|name| !first.contains(name))).collect()
    }

    /// A game comes as one whole script.
    pub fn built_in(self, name: &str) -> Option<String> {
        let text = |folder: &Dir| Some(folder.get_file(format!("{name}.lua"))?.contents_utf8()?.to_owned());
        match self {
            _ if !is_name(name) => None,
            Self::Games => whole_script(GAMES.get_dir(name)?),
            Self::Themes => text(&THEMES),
            Self::Languages => text(&LANGUAGES),
            Self::Players => None,
        }
    }

    fn folder_and_noun(self) -> (&'static str, &'static str) {
        match self {
            Self::Games => ("scripts", "game"),
            Self::Themes => ("themes", "theme"),
            Self::Languages => ("languages", "language"),
            Self::Players => ("players", "player"),
        }
    }

    /// Where the user's file of this name stands, or would stand.
    pub fn user_path(self, home: &Home, name: &str) -> Result<PathBuf> {
        let (folder, noun) = self.folder_and_noun();
        if !is_name(name) {
            let name = text::excerpt(name);
            return Err(self.code().because(format!("'{name}' cannot name a {noun}: use letters, digits, - and _")));
        }
        Ok(home.join(folder)?.join(format!("{name}.lua")))
    }

    pub fn user_file(self, home: &Home, name: &str) -> Option<PathBuf> {
        self.user_path(home, name).ok().filter(|path| path.is_file())
    }

    /// The built-ins in their order, and then the user's own.
    pub fn names(self, home: &Home) -> Vec<String> {
        let files = home.join(self.folder_and_noun().0).ok().and_then(|folder| fs::read_dir(folder).ok());
        let stems = files
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".lua")?.to_owned()));
        let built_in = self.built_in_names();
        let own: BTreeSet<String> = stems.filter(|name| is_name(name) && !built_in.contains(&&**name)).collect();
        built_in.into_iter().map(String::from).chain(own).collect()
    }

    pub fn has(self, home: &Home, name: &str) -> bool {
        self.built_in_names().contains(&name) || self.user_file(home, name).is_some()
    }

    pub fn require(self, home: &Home, name: &str) -> Result<()> {
        if self.has(home, name) {
            return Ok(());
        }
        let known = self.names(home);
        Err(self.code().because(text::unknown(self.folder_and_noun().1, name, known.iter().map(String::as_str))))
    }

    fn code(self) -> Code {
        match self {
            Self::Games => Code::UnknownGame,
            Self::Players => Code::UnknownPlayer,
            Self::Themes | Self::Languages => Code::BadOption,
        }
    }

    fn versions(self, home: &Home, name: &str) -> Result<Versions> {
        let source = |text, path| Rc::new(Source { file: format!("{name}.lua"), text, path });
        let user = self.user_file(home, name).map(|path| Ok(source(read_text(&path)?, Some(path)))).transpose()?;
        Ok(Versions { built_in: self.built_in(name).map(|text| source(text, None)), user })
    }
}

/// `game.lua`, with the other files of its folder put in before its last line. Each of those begins with
/// `local game = ...`, for editors and linters, and that line is left out.
fn whole_script(folder: &Dir) -> Option<String> {
    let main = folder.get_file(folder.path().join("game.lua"))?;
    let mut script = main.contents_utf8()?.strip_suffix("return game\n")?.to_owned();
    for part in
        folder.files().filter(|file| file.path() != main.path() && file.path().extension() == Some("lua".as_ref()))
    {
        script.extend(part.contents_utf8()?.split_inclusive('\n').filter(|line| !line.starts_with("local game = ...")));
        script.push('\n');
    }
    Some(script + "return game\n")
}

fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read.map_err(cannot("read", path))? as u64 > LARGEST_FILE {
        return Err(Code::Limit.because("a script may be up to 1 MB").in_file(path));
    }
    let not_text = |_| Code::Script.because("this is not UTF-8 text; save it as UTF-8").in_file(path);
    Ok(String::from_utf8(bytes).map_err(not_text)?.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// A workbook names its game, so a name must never lead out of the folder.
fn is_name(name: &str) -> bool {
    (1..=40).contains(&name.chars().count())
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}

/// The built-in scripts, and the user's in their home.
#[derive(Clone)]
pub struct Scripts(Home);

impl Scripts {
    pub fn new(home: &Home) -> Self {
        Self(home.clone())
    }
}

impl Library for Scripts {
    fn load(&self, game: &str, appearance: &Appearance) -> Result<Rc<dyn Game>> {
        Ok(Rc::new(LuaGame::load(Rc::new(self.clone()), game, appearance)?))
    }

    fn has_game(&self, name: &str) -> bool {
        ScriptKind::Games.has(&self.0, name)
    }

    fn require_theme(&self, name: &str) -> Result<()> {
        ScriptKind::Themes.require(&self.0, name)
    }

    fn require_language(&self, game: &dyn Game, code: &str) -> Result<()> {
        if game.manifest().text.contains_key(code) { Ok(()) } else { ScriptKind::Languages.require(&self.0, code) }
    }

    fn is_current(&self, game: &dyn Game) -> bool {
        let files = [
            (ScriptKind::Games, game.name()),
            (ScriptKind::Themes, &game.appearance().theme),
            (ScriptKind::Languages, &game.appearance().language),
            (ScriptKind::Languages, FALLBACK_LANGUAGE),
        ];
        !game.has_user_code() && files.iter().all(|(kind, name)| kind.user_file(&self.0, name).is_none())
    }
}

impl Host for Scripts {
    fn game(&self, name: &str) -> Result<Versions> {
        ScriptKind::Games.require(&self.0, name)?;
        ScriptKind::Games.versions(&self.0, name)
    }

    fn theme(&self, name: &str) -> Result<Versions> {
        ScriptKind::Themes.versions(&self.0, name)
    }

    fn language(&self, code: &str) -> Result<Versions> {
        ScriptKind::Languages.versions(&self.0, code)
    }

    fn player(&self, name: &str) -> Result<Versions> {
        ScriptKind::Players.versions(&self.0, name)
    }

    fn game_names(&self) -> Vec<String> {
        ScriptKind::Games.names(&self.0)
    }

    fn player_names(&self) -> Vec<String> {
        ScriptKind::Players.names(&self.0)
    }

    fn print(&self, line: &str) {
        // Standard output belongs to JSON and the protocols.
        let _ = writeln!(std::io::stderr(), "{line}");
    }

    fn timer(&self) -> Arc<Timer> {
        watchdog::new_timer()
    }
}
