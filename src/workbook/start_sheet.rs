//! The start sheet's workbook, which holds no game.

use crate::error::Result;
use crate::session::{Save, encoding};
use crate::sheet::{ControlCell, DrawnCells, RawBook, Sheet, findings};
use crate::xlsx::export;

/// The start sheet's stamp, which takes the place of the save's stamp on a board's sheet.
pub const STAMP: &str = "start 1";

pub fn to_workbook(mut sheet: Sheet, with_macros: bool) -> Result<Vec<u8>> {
    let drawn = DrawnCells::of(&sheet);
    sheet.guides = drawn.guides(STAMP);
    export::game(&sheet, Vec::new(), &to_lines(&drawn)?, with_macros)
}

/// The lines for the start sheet's hidden sheet, which holds the drawn cells and no save.
pub fn to_lines(drawn: &DrawnCells) -> Result<Vec<String>> {
    encoding::encode_any(&None::<Save>, drawn)
}

/// The drawn cells of a start sheet, or `None` if the lines are not a start sheet's.
pub fn from_lines<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<DrawnCells> {
    let (save, drawn): (_, DrawnCells) = encoding::decode(lines).ok()?;
    (save.is_none() && drawn.is_sound()).then_some(drawn)
}

/// The buttons that were marked and the settings that were changed, the settings first. `None` if the workbook is not a
/// start sheet.
pub fn used_controls(book: &RawBook) -> Result<Option<Vec<(ControlCell, String)>>> {
    let Some(drawn) = from_lines(book.texts()) else { return Ok(None) };
    let mut controls = findings::find(book, &drawn, STAMP, encoding::is_save_text).entries?.controls;
    controls.sort_by_key(|(control, _)| control.is_button);
    Ok(Some(controls))
}
