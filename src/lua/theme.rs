//! The styles of one game under one theme.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::Value;
use serde::Deserialize;

use super::Script;
use super::library::ScriptKind;
use super::source::Source;
use crate::error::Result;
use crate::game::{Color, Page, Style};

type Styles = BTreeMap<String, Style>;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BoardLook {
    pub lines: Option<Color>,
    pub frame: Option<Color>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Layer {
    board: BoardLook,
    styles: Styles,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ThemeFile {
    page: Page,
    board: BoardLook,
    styles: Styles,
    games: BTreeMap<String, Layer>,
}

#[derive(Default)]
pub struct Theme {
    pub page: Page,
    pub board: BoardLook,
    pub styles: Styles,
}

impl Theme {
    fn overlay(&mut self, board: BoardLook, styles: &Styles) {
        self.board = BoardLook { lines: board.lines.or(self.board.lines), frame: board.frame.or(self.board.frame) };
        for (name, style) in styles {
            self.styles.entry(name.clone()).or_default().overlay(style);
        }
    }
}

impl Script {
    /// From the bottom: the shared styles, the script's, the theme's, and the theme's for this game.
    pub(super) fn theme(&self) -> Result<&Theme> {
        if let Some(theme) = self.theme.get() {
            return Ok(theme);
        }
        let read = |source: &Rc<Source>| -> Result<ThemeFile> {
            self.sandbox.read(source, "", Value::Table(self.sandbox.table_from(source)?))
        };
        let base = ScriptKind::Themes.built_in_source("original");
        let shared = base.as_ref().map(read).transpose()?.unwrap_or_default();
        let mut theme = Theme { page: shared.page, board: shared.board, styles: shared.styles };
        theme.overlay(self.manifest.board.look(), &self.manifest.styles);

        // A mailed workbook may name a theme that only its sender has.
        let name = &self.dress.theme;
        let chosen =
            ScriptKind::Themes.has(&self.home, name).then(|| ScriptKind::Themes.read(&self.home, name)).transpose()?;
        if let Some(source) = chosen.as_ref().filter(|source| source.path.is_some() || name != "original") {
            let mut file = read(source)?;
            let games = ScriptKind::Games.names(&self.home);
            source.check_keys("games", file.games.keys(), games.iter().map(String::as_str).collect())?;
            let for_this_game = file.games.remove(&self.name).unwrap_or_default();
            let known = || theme.styles.keys().map(String::as_str).collect();
            source.check_keys("styles", file.styles.keys(), known())?;
            source.check_keys(&format!("games.{}.styles", self.name), for_this_game.styles.keys(), known())?;
            theme.page = file.page;
            theme.overlay(file.board, &file.styles);
            theme.overlay(for_this_game.board, &for_this_game.styles);
        }
        Ok(self.theme.get_or_init(|| theme))
    }

    /// One of the styles that every theme has, such as `title`.
    pub fn style(&self, name: &str) -> Result<Style> {
        Ok(self.theme()?.styles.get(name).cloned().unwrap_or_default())
    }
}
