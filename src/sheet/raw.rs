//! Cells as they were read from a file or a window.

use std::cell::OnceCell;

use super::guide::Guide;
use crate::error::{Code, Result};
use crate::game::{Address, Area, Color};

/// In characters. The save's cells and the guides are shorter.
pub const KEPT_OF_TEXT: usize = 8192;
/// As much of a sheet as a window can send.
pub const WINDOW: Area = Area { first: Address { row: 0, col: 0 }, last: Address { row: 1999, col: 799 } };

#[derive(Clone, Debug, Default)]
pub struct RawCell {
    pub at: Address,
    /// Of a formula, its last result.
    pub text: String,
    pub fill: Option<Color>,
    pub is_formula: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum HistoryEdit {
    None,
    /// All that changed is a letter or two in these cells of the board.
    Marks(Vec<Address>),
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct RawSheet {
    pub name: String,
    /// Those with a text, a formula or a fill, in row order. A large sheet that has no guide is left unread.
    pub cells: Vec<RawCell>,
    /// False for a window and an .xls, of which only the texts are read.
    pub has_fills: bool,
    pub merges: Vec<Area>,
    /// Where its comments, tables, charts, pictures and array formulas are.
    pub objects: Vec<Area>,
    /// A checksum of its objects, its rules and all else that was not read as cells. 0 if it has none.
    pub unread: u32,
    /// How it differs from an earlier turn as we drew it, once that has been worked out.
    pub history_edit: OnceCell<Option<HistoryEdit>>,
}

impl RawSheet {
    /// From a window's texts, row by row from A1, and the areas in which they are the results of formulas.
    pub fn from_rows(name: &str, rows: &[Vec<String>], formulas: &[Area]) -> Result<Self> {
        if rows.len() > WINDOW.last.row + 1 || rows.iter().any(|row| row.len() > WINDOW.last.col + 1) {
            return Err(Code::BadRequest.because("bad request: cells: the limit is 2000 rows of 800"));
        }
        let mut cells = Vec::new();
        for (row, texts) in rows.iter().enumerate() {
            let formulas: Vec<&Area> = formulas.iter().filter(|area| area.rows().contains(&row)).collect();
            for (col, text) in texts.iter().enumerate() {
                let is_formula = formulas.iter().any(|area| area.cols().contains(&col));
                if is_formula || !text.is_empty() {
                    cells.push(RawCell { at: Address::new(row, col), text: text.clone(), fill: None, is_formula });
                }
            }
        }
        Ok(Self { name: name.into(), cells, ..Self::default() })
    }

    pub fn cell(&self, at: Address) -> Option<&RawCell> {
        self.cells.binary_search_by_key(&at, |cell| cell.at).ok().map(|index| &self.cells[index])
    }

    pub fn text(&self, at: Address) -> &str {
        self.cell(at).map_or("", |cell| &cell.text)
    }

    pub fn guides(&self) -> impl DoubleEndedIterator<Item = (Address, Guide)> {
        let typed = self.cells.iter().filter(|cell| !cell.is_formula);
        typed.filter_map(|cell| Some((cell.at, Guide::parse(&cell.text)?)))
    }

    /// The guide in its corner, if it is one of ours.
    pub fn identity(&self) -> Option<(Address, Guide)> {
        self.guides().rfind(|(_, guide)| matches!(guide, Guide::Board(_) | Guide::History(_)))
    }

    fn is_left_unread(&self) -> bool {
        self.cells.is_empty() && self.unread != 0
    }

    pub fn is_board(&self) -> bool {
        matches!(self.identity(), Some((_, Guide::Board(_))))
    }

    pub fn has_stamp(&self, stamp: &str) -> bool {
        matches!(self.identity(), Some((_, Guide::Board(found))) if found == stamp)
    }
}

#[derive(Debug, Default)]
pub struct RawBook {
    pub sheets: Vec<RawSheet>,
}

impl RawBook {
    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.sheets.iter().flat_map(|sheet| &sheet.cells).map(|cell| cell.text.as_str())
    }

    /// `name`, or else the first of `name 2`, `name 3` and so on that no sheet has.
    pub fn free_name(&self, name: &str) -> String {
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        names.find(|name| self.sheets.iter().all(|sheet| !sheet.name.eq_ignore_ascii_case(name))).unwrap_or_default()
    }

    /// The sheet that the game is drawn on, even if it shows another turn or has lost its guides. `name` is what it was
    /// called when it was last drawn, which tells it from its copies.
    pub fn board_sheet(&self, name: &str, stamp: &str) -> Option<&RawSheet> {
        let rank = |sheet: &RawSheet| {
            let is_named = sheet.name == name && !sheet.is_left_unread();
            let has_lost_corner = || sheet.identity().is_none() && sheet.guides().next().is_some();
            match (sheet.has_stamp(stamp), is_named) {
                (true, true) => Some(0),
                (true, false) => Some(1),
                (false, true) => Some(2),
                (false, false) => has_lost_corner().then_some(3),
            }
        };
        let ranked = self.sheets.iter().filter_map(|sheet| Some((rank(sheet)?, sheet)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, sheet)| sheet)
    }
}

/// Programs differ in what they do to spaces and line ends, and the reader keeps only the start of a long text.
pub(super) fn gist(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace()).take(KEPT_OF_TEXT / 4)
}
