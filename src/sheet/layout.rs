//! Turns a view into a sheet, and adds the hidden guides by which that sheet is recognised when it comes back.

use std::fmt;

use super::{PLAIN_HEIGHT, PLAIN_WIDTH, Sheet, board_layout, panel_layout};
use crate::game::{Address, View};

/// The height that a 768-pixel screen leaves for cells.
const SCREEN_HIGH: u32 = 500;
const SMALLEST_ZOOM: u32 = 85;

impl View {
    pub fn lay_out(&self) -> Sheet {
        let mut sheet = Sheet::blank(&self.page);
        board_layout::place(&mut sheet, &self.page, &self.board);
        if let Some(name) = &self.board.range_name {
            sheet.names.push((name.clone(), sheet.board.area));
        }
        sheet.focus = sheet.board.sheet_cell(self.focus);
        panel_layout::place(&mut sheet, self);
        let board_high: u32 = sheet.heights[..=sheet.board.area.last.row].iter().sum();
        sheet.zoom = (100 * SCREEN_HIGH / board_high).clamp(SMALLEST_ZOOM, 100) as u16;
        sheet
    }
}

/// Text in a hidden last row and column. It moves along when rows or columns are inserted, deleted or sorted, which
/// is how a mark on an otherwise empty board can still be placed. No mark starts with its sign, so auto-complete never
/// offers one.
#[derive(Clone, Debug, PartialEq)]
pub enum Guide {
    /// In the corner of the sheet to mark: the game and revision that it shows.
    Board(String),
    /// In the corner of an earlier turn's sheet: checksums of its rows and columns.
    History(String),
    Row(usize),
    Col(usize),
}

impl Guide {
    pub fn parse(text: &str) -> Option<Self> {
        // Tools that tidy a sheet trim its texts and change their case.
        let text = crate::text::folded(text.trim_start().strip_prefix('§')?);
        let (kind, value) = text.split_once(' ')?;
        match kind {
            "board" => Some(Self::Board(value.into())),
            "history" => Some(Self::History(value.into())),
            "row" => value.parse().ok().map(Self::Row),
            "col" => value.parse().ok().map(Self::Col),
            _ => None,
        }
    }
}

impl fmt::Display for Guide {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Board(stamp) => write!(out, "§board {stamp}"),
            Self::History(sums) => write!(out, "§history {sums}"),
            Self::Row(row) => write!(out, "§row {row}"),
            Self::Col(col) => write!(out, "§col {col}"),
        }
    }
}

impl Sheet {
    /// Where the corner guide goes: two plain rows and one column clear of everything, so none is typed over.
    fn guide_corner(&self) -> Address {
        Address::new(self.heights.len() + 2, self.widths.len() + 1)
    }

    pub fn add_guides(&mut self, identity: &Guide) {
        let corner = self.guide_corner();
        self.heights.extend([PLAIN_HEIGHT, PLAIN_HEIGHT, 0]);
        self.widths.extend([PLAIN_WIDTH, 0]);
        self.retype(corner, &identity.to_string());
        if matches!(identity, Guide::Board(_)) {
            for row in 0..corner.row {
                self.retype(Address { row, ..corner }, &Guide::Row(row).to_string());
            }
            for col in 0..corner.col {
                self.retype(Address { col, ..corner }, &Guide::Col(col).to_string());
            }
        }
    }
}
