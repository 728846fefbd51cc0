//! What a player has entered on a sheet since it was written.

use super::cells::Sheet;
use super::drawn_cells::DrawnCells;
use crate::game::{Address, Area, Color};

#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Typed(String),
    Painted(Color),
    Erased,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// Where the player sees it, which differs from where it was written if rows or columns were inserted.
    pub at: Address,
    /// Within the board.
    pub cell: Address,
    pub ink: Ink,
}

/// A mark that missed the board by one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Stray {
    /// Where the player sees it.
    pub at: Address,
    /// Where its cell was drawn; `None` in an inserted row or column.
    pub written: Option<Address>,
    pub ink: Ink,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entries {
    /// Where the player sees the board.
    pub board: Area,
    /// In row order.
    pub marks: Vec<Mark>,
    pub command: Option<(Address, String)>,
    pub beside: Vec<Stray>,
    /// Marks on the sheets of earlier turns, as in `Turn 3!E7`.
    pub on_history: Vec<String>,
    /// Text anywhere else on the sheet.
    pub notes: Vec<Address>,
}

impl Entries {
    /// True if there is a mark or a command. Notes do not count.
    pub fn ask_for_something(&self) -> bool {
        !self.marks.is_empty() || self.command.is_some() || !self.beside.is_empty() || !self.on_history.is_empty()
    }

    /// Converts the addresses to those of a fresh drawing, which lacks inserted rows and columns.
    pub fn moved_back(mut self, drawn: &DrawnCells) -> Self {
        self.marks.iter_mut().for_each(|mark| mark.at = drawn.board.sheet_cell(mark.cell));
        self.command = self.command.map(|(at, word)| (drawn.command.unwrap_or(at), word));
        // A stray in an inserted line has no such address, so then all go by what the player saw.
        let strays = self.beside.iter().map(|stray| Some(Stray { at: stray.written?, ..stray.clone() }));
        match strays.collect() {
            Some(beside) => Self { beside, board: drawn.board.area, ..self },
            None => self,
        }
    }

    /// Enters them again on a fresh drawing of the same turn.
    pub fn copy_to(&self, sheet: &mut Sheet) {
        let board = sheet.board;
        let on_board = self.marks.iter().map(|mark| (board.sheet_cell(mark.cell), &mark.ink));
        let is_beside = |at: &Address| board.area.widened().contains(*at) && !board.area.contains(*at);
        let beside = self.beside.iter().filter_map(|stray| Some((stray.written.filter(is_beside)?, &stray.ink)));
        for (at, ink) in on_board.chain(beside) {
            match ink {
                Ink::Typed(text) => sheet.retype(at, text),
                Ink::Painted(fill) => sheet.repaint(at, *fill),
                Ink::Erased => sheet.retype(at, ""),
            }
        }
        if let (Some(at), Some((_, command))) = (sheet.command, &self.command) {
            sheet.retype(at, command);
        }
    }
}
