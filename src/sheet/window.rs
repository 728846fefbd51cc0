//! The sheet to mark as an open window shows it.

use super::drawn_cells::DrawnCells;
use super::entries::Entries;
use super::guide::Guide;
use super::marks;
use super::raw::RawSheet;
use crate::error::{Code, Result};
use crate::game::{Address, Area};

pub struct Window {
    cells: Vec<Vec<String>>,
    /// Where the corner guide stands now.
    corner: Address,
    /// Rows or columns were inserted, deleted or sorted since the sheet was drawn.
    pub is_shifted: bool,
    pub entries: Entries,
}

/// What was written to a cell, guides included.
fn written_text(drawn: &DrawnCells, stamp: &str, at: Address) -> String {
    let corner = drawn.extent().last;
    match (at.row == corner.row, at.col == corner.col) {
        (true, true) => Guide::Board(stamp.into()).to_string(),
        (true, false) => Guide::Col(at.col).to_string(),
        (false, true) => Guide::Row(at.row).to_string(),
        (false, false) => drawn.text(at).into(),
    }
}

impl Window {
    /// Without `cells`, the sheet is taken to be just as it was written.
    pub fn showing(drawn: &DrawnCells, stamp: &str, cells: Option<Vec<Vec<String>>>) -> Result<Self> {
        let extent = drawn.extent();
        let written_row = |row| extent.cols().map(|col| written_text(drawn, stamp, Address::new(row, col))).collect();
        let cells = cells.unwrap_or_else(|| extent.rows().map(written_row).collect());
        let sheet = RawSheet::from_rows("", &cells)?;
        let entries = marks::on_sheet(&sheet, drawn)?;
        let Some((corner, _)) = sheet.identity().filter(|(_, guide)| *guide == Guide::Board(stamp.into())) else {
            return Err(Code::BoardMoved.because("this sheet shows another turn than the save; open the file again"));
        };
        let mut window = Self { cells, corner, is_shifted: false, entries };
        let mut guides = extent.cells().filter(|at| at.row == extent.last.row || at.col == extent.last.col);
        window.is_shifted = guides.any(|at| window.text(at) != written_text(drawn, stamp, at));
        Ok(window)
    }

    pub fn text(&self, at: Address) -> &str {
        self.cells.get(at.row).and_then(|row| row.get(at.col)).map_or("", String::as_str)
    }

    /// All that was drawn, wherever it has moved.
    pub fn extent(&self) -> Area {
        Area { first: Address::default(), last: self.corner }
    }

    /// Where the cell that now stands at `at` was written.
    pub fn written_at(&self, at: Address) -> Option<Address> {
        let guide = |at| Guide::parse(self.text(at));
        match (guide(Address { row: at.row, ..self.corner })?, guide(Address { col: at.col, ..self.corner })?) {
            (Guide::Row(row), Guide::Col(col)) => Some(Address::new(row, col)),
            _ => None,
        }
    }
}
