//! Cells as they were read from a file or a window.

use super::guide::Guide;
use crate::error::{Code, Result};
use crate::game::{Address, Color};

/// In characters. The save's cells and the guides are shorter.
pub const KEPT_OF_TEXT: usize = 8192;

#[derive(Clone, Debug)]
pub struct RawCell {
    pub at: Address,
    pub text: String,
    pub fill: Option<Color>,
}

#[derive(Clone, Debug, Default)]
pub struct RawSheet {
    pub name: String,
    /// Those with text. On a board's sheet, those with a fill too.
    pub cells: Vec<RawCell>,
}

impl RawSheet {
    /// From a window's texts, row by row from A1.
    pub fn from_rows(name: &str, rows: &[Vec<String>]) -> Result<Self> {
        if rows.len() > 2000 || rows.iter().any(|row| row.len() > 800) {
            return Err(Code::BadRequest.because("bad request: cells: the limit is 2000 rows of 800"));
        }
        let mut cells = Vec::new();
        for (row, texts) in rows.iter().enumerate() {
            let filled = texts.iter().enumerate().filter(|(_, text)| !text.is_empty());
            cells.extend(filled.map(|(col, text)| RawCell {
                at: Address::new(row, col),
                text: text.clone(),
                fill: None,
            }));
        }
        Ok(Self { name: name.into(), cells })
    }

    pub fn is_board(&self) -> bool {
        matches!(self.identity(), Some((_, Guide::Board(_))))
    }

    /// The guide in its corner, if it is one of ours.
    pub fn identity(&self) -> Option<(Address, Guide)> {
        let mut guides = self.cells.iter().rev().filter_map(|cell| Some((cell.at, Guide::parse(&cell.text)?)));
        guides.find(|(_, guide)| matches!(guide, Guide::Board(_) | Guide::History(_)))
    }
}

#[derive(Debug, Default)]
pub struct RawBook {
    pub sheets: Vec<RawSheet>,
    /// It holds comments, drawings or the like, which are not read.
    pub has_attachments: bool,
}

impl RawBook {
    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.sheets.iter().flat_map(|sheet| &sheet.cells).map(|cell| cell.text.as_str())
    }
}

/// Programs differ in what they do to spaces and line ends, and the reader keeps only the start of a long text.
pub(super) fn gist(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace()).take(KEPT_OF_TEXT / 4)
}
