//! The styles of one game under one theme.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::error::Result;
use crate::game::{Color, Manifest, ORIGINAL_THEME, Page, Style};
use crate::lua::runtime::sandbox::Sandbox;

type Styles = BTreeMap<String, Style>;

/// The colours of the lines between a board's cells, and of the line round it.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BoardLook {
    pub lines: Option<Color>,
    pub frame: Option<Color>,
}

/// What a theme file has for one game.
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

/// The styles of a user's script and of the built-in game that it changes. The differences are the user's edits.
struct Edits {
    built_in: Styles,
    edited: Styles,
}

/// How one game looks under one theme.
pub struct Theme {
    pub page: Page,
    pub board: BoardLook,
    styles: Styles,
    edits: Option<Edits>,
}

impl Theme {
    /// Loads a theme by stacking, from the bottom: the shared styles, the script's styles, the theme's general styles,
    /// and the theme's styles for each of `games`. A built-in theme says nothing about the `namesakes` among them,
    /// which are the user's own games with the names of built-in games.
    pub fn load(
        sandbox: &Sandbox,
        games: &[&str],
        namesakes: &[&str],
        manifest: &Manifest,
        name: &str,
    ) -> Result<Self> {
        let host = &sandbox.context.host;
        let shared = host.theme(ORIGINAL_THEME)?.built_in.map(|source| sandbox.data_from(&source)).transpose()?;
        let ThemeFile { page, board, styles, .. } = shared.unwrap_or_default();
        let mut theme = Self { page, board, styles, edits: None };
        theme.overlay(BoardLook { lines: manifest.board.lines, frame: manifest.board.frame }, &manifest.styles);

        // A missing theme is no error, since a mailed workbook may name one that only its sender has.
        let versions = host.theme(name)?;
        if let Some(source) = versions.preferred().filter(|source| source.is_users || name != ORIGINAL_THEME) {
            let mut file: ThemeFile = sandbox.data_from(source)?;
            source.check_keys("games", file.games.keys(), host.game_names())?;
            source.check_keys("styles", file.styles.keys(), theme.styles.keys())?;
            theme.page = file.page;
            theme.overlay(file.board, &file.styles);
            if !source.is_users {
                file.games.retain(|game, _| !namesakes.contains(&game.as_str()));
            }
            for (game, own) in games.iter().filter_map(|game| file.games.remove_entry(*game)) {
                source.check_keys(&format!("games.{game}.styles"), own.styles.keys(), theme.styles.keys())?;
                theme.overlay(own.board, &own.styles);
            }
        }
        Ok(theme)
    }

    /// Makes the user's changes to a built-in game's look take precedence over the theme.
    pub fn keep_edits(&mut self, built_in: &Manifest, edited: &Manifest) {
        let lines = edited.board.lines.filter(|_| edited.board.lines != built_in.board.lines);
        let frame = edited.board.frame.filter(|_| edited.board.frame != built_in.board.frame);
        self.overlay(BoardLook { lines, frame }, &Styles::new());
        self.edits = Some(Edits { built_in: built_in.styles.clone(), edited: edited.styles.clone() });
    }

    pub fn has_style(&self, name: &str) -> bool {
        self.styles.contains_key(name)
    }

    pub fn style_names(&self) -> impl Iterator<Item = &str> {
        self.styles.keys().map(String::as_str)
    }

    /// The style of this name, or the empty style if the name is unknown.
    pub fn style(&self, name: &str) -> Style {
        self.stacked(&[name])
    }

    /// The styles of these names, each laid over the previous style.
    ///
    /// The user's edits are compared for the whole stack and not style by style. So an edited colour shows on just the
    /// cells where it shows without a theme, even if the theme gives a later style of the stack a colour of its own.
    pub fn stacked(&self, names: &[&str]) -> Style {
        let mut style = stack(&self.styles, names);
        if let Some(Edits { built_in, edited }) = &self.edits {
            style.overlay(&stack(edited, names).differences(&stack(built_in, names)));
        }
        style
    }

    fn overlay(&mut self, board: BoardLook, styles: &Styles) {
        self.board = BoardLook { lines: board.lines.or(self.board.lines), frame: board.frame.or(self.board.frame) };
        for (name, style) in styles {
            self.styles.entry(name.clone()).or_default().overlay(style);
        }
    }
}

fn stack(styles: &Styles, names: &[&str]) -> Style {
    let mut stacked = Style::default();
    for style in names.iter().filter_map(|name| styles.get(*name)) {
        stacked.overlay(style);
    }
    stacked
}
