//! Gathers cells into sheets, within the limits.

use super::errors::over_limit;
use crate::error::Result;
use crate::game::{Address, Color};
use crate::sheet::{KEPT_OF_TEXT, RawBook, RawCell, RawSheet};

pub const LARGEST_UNPACKED: u64 = 64 << 20;
const MOST_CELLS: usize = 2_000_000;

#[derive(Default)]
pub struct Collector {
    pub book: RawBook,
    open_sheet: Vec<RawCell>,
    cells: usize,
    bytes_of_text: u64,
}

impl Collector {
    pub fn add(&mut self, at: Address, text: &str, fill: Option<Color>) -> Result<()> {
        if text.is_empty() && fill.is_none() {
            return Ok(());
        }
        let text = text.char_indices().nth(KEPT_OF_TEXT).map_or(text, |(end, _)| &text[..end]);
        self.bytes_of_text += text.len() as u64;
        if self.cells + self.open_sheet.len() >= MOST_CELLS || self.bytes_of_text > LARGEST_UNPACKED {
            return Err(over_limit("2 million filled cells or 64 MB of text"));
        }
        self.open_sheet.push(RawCell { at, text: text.to_owned(), fill });
        Ok(())
    }

    pub fn close_sheet(&mut self, name: &str) {
        let mut sheet = RawSheet { name: name.into(), cells: std::mem::take(&mut self.open_sheet) };
        if !sheet.is_board() {
            sheet.cells.retain(|cell| !cell.text.is_empty());
            sheet.cells.shrink_to_fit();
        }
        self.cells += sheet.cells.len();
        self.book.sheets.push(sheet);
    }
}
