//! The sheet to mark as an open window shows it.

use super::protocol::{Cells, bad_request};
use crate::error::{Code, Result};
use crate::game::{Address, Area};
use crate::session::Save;
use crate::sheet::marks;
use crate::sheet::{Entries, Guide};
use crate::xlsx::read::{RawCell, RawSheet};

const MOST_ROWS: usize = 2000;
const MOST_COLS: usize = 800;

pub struct Window {
    cells: Cells,
    /// Where the corner guide stands now.
    corner: Address,
    /// Rows or columns were inserted, deleted or sorted since the sheet was drawn.
    pub is_shifted: bool,
    pub entries: Entries,
}

pub fn raw_sheet(name: &str, cells: &Cells) -> Result<RawSheet> {
    if cells.len() > MOST_ROWS || cells.iter().any(|row| row.len() > MOST_COLS) {
        return Err(bad_request(format!("cells: the limit is {MOST_ROWS} rows of {MOST_COLS}")));
    }
    let all = cells
        .iter()
        .enumerate()
        .flat_map(|(row, texts)| texts.iter().enumerate().map(move |(col, text)| (Address::new(row, col), text)));
    let filled = all.filter(|(_, text)| !text.is_empty());
    let cells = filled.map(|(at, text)| RawCell { at, text: text.clone(), fill: None }).collect();
    Ok(RawSheet { name: name.into(), cells })
}

/// What was written to a cell, guides included.
fn written_text(save: &Save, at: Address) -> String {
    let corner = save.imprint.extent().last;
    match (at.row == corner.row, at.col == corner.col) {
        (true, true) => Guide::Board(save.stamp()).to_string(),
        (true, false) => Guide::Col(at.col).to_string(),
        (false, true) => Guide::Row(at.row).to_string(),
        (false, false) => save.imprint.text(at).into(),
    }
}

impl Window {
    /// Without `cells`, the sheet is taken to be just as it was written.
    pub fn showing(save: &Save, cells: Option<Cells>) -> Result<Self> {
        let extent = save.imprint.extent();
        let written_row = |row| extent.cols().map(|col| written_text(save, Address::new(row, col))).collect();
        let cells = cells.unwrap_or_else(|| extent.rows().map(written_row).collect());
        let sheet = raw_sheet("", &cells)?;
        let entries = marks::on_sheet(&sheet, &save.imprint)?;
        let Some((corner, _)) = sheet.identity().filter(|(_, guide)| *guide == Guide::Board(save.stamp())) else {
            return Err(Code::BoardMoved.because("this sheet shows another turn than the save; open the file again"));
        };
        let mut window = Self { cells, corner, is_shifted: false, entries };
        let mut guides = extent.cells().filter(|at| at.row == extent.last.row || at.col == extent.last.col);
        window.is_shifted = guides.any(|at| window.text(at) != written_text(save, at));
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
