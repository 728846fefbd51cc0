//! From a save to its sheets, and from those to the bytes of a workbook.

use super::saved_game::{SavedGame, stamp};
use crate::error::Result;
use crate::game::View;
use crate::session::{self, Context, HowToPlay, News, Save};
use crate::sheet::{self, DrawnCells, Guide, Sheet};
use crate::xlsx::export;

/// The present turn, ready to be written to a file or painted in a window.
pub struct Frame {
    pub view: View,
    pub sheet: Sheet,
    /// The save's next revision, with the cells of `sheet`.
    pub saved: SavedGame,
}

impl Frame {
    pub fn draw(context: &Context, mut save: Save, news: &News, how: &HowToPlay) -> Result<Self> {
        let view = session::draw(context, &save, news, how)?;
        let mut sheet = sheet::lay_out(&view);
        save.revision += 1;
        sheet.add_guides(&Guide::Board(stamp(&save)));
        Ok(Self { view, saved: SavedGame { save, drawn: DrawnCells::of(&sheet) }, sheet })
    }

    pub fn to_workbook(&self, context: &Context, with_macros: bool) -> Result<Vec<u8>> {
        export::game(&self.sheet, history_sheets(context, &self.saved.save)?, &self.saved.to_lines()?, with_macros)
    }
}

pub fn history_sheets(context: &Context, save: &Save) -> Result<Vec<(String, Sheet)>> {
    session::draw_history(context, save).map(lay_out_all)
}

pub fn lay_out_all(views: Vec<(String, View)>) -> Vec<(String, Sheet)> {
    views.into_iter().map(|(name, view)| (name, sheet::lay_out(&view))).collect()
}
