//! Draws as much of a board as fits, with its addresses and clues along the edges.

use std::ops::Range;

use anstyle::Style as Look;
use unicode_width::UnicodeWidthStr;

use super::cell::{Cell, Scale};
use super::fitting::centred;
use super::screen_buffer::{Rect, ScreenBuffer, Size, Target};
use crate::frontends::cli::printing::{ROW_NUMBERS, shade, whole_halves};
use crate::game::side_cells::{SideCells, Strip, strip_width};
use crate::game::{Address, Board, Page, Style};

/// A board at one scale, measured for the screen.
#[derive(Clone, Copy)]
pub struct ScaledBoard<'a> {
    board: &'a Board,
    page: &'a Page,
    side: &'a SideCells,
    pub scale: Scale,
    cell: Size,
}

/// Which part of a large board to show.
#[derive(Clone, Copy, Default)]
pub struct Viewport {
    /// The top left cell that was in sight last time.
    pub corner: Address,
    pub cursor: Option<Address>,
    /// Whether one more row and column are kept in sight beyond the cursor.
    pub looks_ahead: bool,
}

/// The rows and columns of a board that are in sight, and the part of the screen that their cells take.
struct InSight {
    rows: Range<usize>,
    cols: Range<usize>,
    area: Rect,
}

impl<'a> ScaledBoard<'a> {
    pub fn new(board: &'a Board, page: &'a Page, side: &'a SideCells, scale: Scale, has_color: bool) -> Self {
        let widest_label = board.cells.iter().map(|style| scale.label(style, has_color).width()).max().unwrap_or(0);
        // A cell is wider than any column clue, so that the clues of two columns do not touch.
        let width = whole_halves(board, scale.cell_width(widest_label).max(side.widest_column_clue() + 1));
        Self { board, page, side, scale, cell: Size { width, height: scale.cell_height() } }
    }

    /// The size that the whole board needs on the screen.
    pub fn size(&self) -> Size {
        let edges = self.size_of_edges();
        Size {
            width: edges.width + self.board.cols * self.cell.width + self.shift_width(self.board.rows),
            height: edges.height + self.board.rows * self.cell.height,
        }
    }

    /// The extra width that the offset of this many neighbouring rows can take.
    fn shift_width(&self, rows: usize) -> usize {
        let widest = self.board.offset.map_or(0, |offset| offset.widest_shift(rows.max(2)));
        widest * self.cell.width / 2
    }

    /// How far a row is moved to the right, compared with the leftmost row in sight.
    fn indent(&self, sight: &InSight, row: usize) -> usize {
        let least = sight.rows.clone().take(2).map(|row| self.board.shift(row)).min().unwrap_or(0);
        (self.board.shift(row) - least) * self.cell.width / 2
    }

    /// The room for the addresses, the clues, and the arrow that says there is more to the right.
    fn size_of_edges(&self) -> Size {
        Size {
            width: ROW_NUMBERS + total_width(&self.side.left) + total_width(&self.side.right) + 1,
            height: 1 + self.side.above.len() + self.side.below.len(),
        }
    }

    /// Draws the board, scrolled just enough to keep the cursor in sight. Returns the top left cell that was drawn.
    pub fn draw(&self, buffer: &mut ScreenBuffer, area: Rect, viewport: Viewport) -> Address {
        let cursor = viewport.cursor;
        let sight = self.in_sight(area, viewport);
        for col in sight.cols.clone() {
            self.draw_column_edges(buffer, &sight, col, cursor.is_some_and(|at| at.col == col));
        }
        for row in sight.rows.clone() {
            self.draw_row_edges(buffer, &sight, row, cursor.is_some_and(|at| at.row == row));
            for col in sight.cols.clone() {
                let at = Address::new(row, col);
                let place = self.place_of(&sight, at);
                let has_cursor = cursor == Some(at);
                Cell { board: self.board, page: self.page, at, place, scale: self.scale, has_cursor }.draw(buffer);
                buffer.add_target(place, Target::Cell(at));
            }
        }
        self.draw_arrows(buffer, area, &sight);
        Address::new(sight.rows.start, sight.cols.start)
    }

    fn in_sight(&self, area: Rect, viewport: Viewport) -> InSight {
        let Viewport { corner, cursor, looks_ahead } = viewport;
        let edges = self.size_of_edges();
        let rows = (area.height.saturating_sub(edges.height) / self.cell.height).clamp(1, self.board.rows);
        let room = area.width.saturating_sub(edges.width);
        // The slant of a rhombus may take only half of the room, unless the whole board fits.
        let is_too_wide = self.size().width > area.width;
        let rows = (1..=rows).rfind(|&rows| !is_too_wide || self.shift_width(rows) <= room / 2).unwrap_or(1);
        let cols = (room.saturating_sub(self.shift_width(rows)) / self.cell.width).clamp(1, self.board.cols);
        InSight {
            rows: scrolled(corner.row..corner.row + rows, cursor.map(|at| at.row), self.board.rows, looks_ahead),
            cols: scrolled(corner.col..corner.col + cols, cursor.map(|at| at.col), self.board.cols, looks_ahead),
            area: Rect {
                left: area.left + ROW_NUMBERS + total_width(&self.side.left),
                top: area.top + 1 + self.side.above.len(),
                width: cols * self.cell.width,
                height: rows * self.cell.height,
            },
        }
    }

    fn place_of(&self, sight: &InSight, at: Address) -> Rect {
        Rect {
            left: sight.area.left + self.indent(sight, at.row) + (at.col - sight.cols.start) * self.cell.width,
            top: sight.area.top + (at.row - sight.rows.start) * self.cell.height,
            width: self.cell.width,
            height: self.cell.height,
        }
    }

    /// Draws a column's name and its clues.
    fn draw_column_edges(&self, buffer: &mut ScreenBuffer, sight: &InSight, col: usize, has_cursor: bool) {
        let left = self.place_of(sight, Address::new(sight.rows.start, col)).left;
        let first_clue = sight.area.top - self.side.above.len();
        let name = Address::column_name(self.board.origin.col + col);
        // If the column names would touch each other, every second name is left out.
        if name.len() < self.cell.width || col.is_multiple_of(2) || has_cursor {
            buffer.put(
                left,
                first_clue - 1,
                &centred(&name, self.cell.width),
                address_look(&self.board.column_labels, has_cursor),
            );
        }
        let above = self.side.above.iter().zip(first_clue..);
        let below = self.side.below.iter().zip(sight.area.top + sight.area.height..);
        for (strip, top) in above.chain(below) {
            buffer.put(left, top, &centred(strip[col].text(), self.cell.width), self.clue_look(&strip[col]));
        }
    }

    /// Draws a row's number and its clues.
    fn draw_row_edges(&self, buffer: &mut ScreenBuffer, sight: &InSight, row: usize, has_cursor: bool) {
        let top = self.place_of(sight, Address::new(row, sight.cols.start)).top + self.cell.height / 2;
        let first_clue = sight.area.left + self.indent(sight, row) - total_width(&self.side.left);
        let number = format!("{:>3}", self.board.origin.row + row + 1);
        buffer.put(first_clue - ROW_NUMBERS, top, &number, address_look(&self.board.row_labels, has_cursor));
        // On the left of the board the padding goes after each clue, so that no clue touches a cell.
        self.draw_row_clues(buffer, &self.side.left, row, first_clue - 1, top);
        self.draw_row_clues(buffer, &self.side.right, row, sight.area.left + sight.area.width, top);
    }

    fn draw_row_clues(&self, buffer: &mut ScreenBuffer, strips: &[Strip], row: usize, left: usize, top: usize) {
        let mut right = left;
        for strip in strips {
            right += strip_width(strip);
            let clue = &strip[row];
            let text = if clue.text().is_empty() { " " } else { clue.text() };
            buffer.put(right - text.width(), top, text, self.clue_look(clue));
        }
    }

    /// Says in which directions there is more of the board.
    fn draw_arrows(&self, buffer: &mut ScreenBuffer, area: Rect, sight: &InSight) {
        let look = Look::new().bold();
        let beside_numbers = area.left + ROW_NUMBERS - 1;
        if sight.cols.start > 0 {
            buffer.put(sight.area.left - 1, area.top, "<", look);
        }
        if sight.cols.end < self.board.cols {
            let end_of_names = sight.area.left + self.indent(sight, sight.rows.start) + sight.area.width;
            buffer.put(end_of_names, area.top, ">", look);
        }
        if sight.rows.start > 0 {
            buffer.put(beside_numbers, sight.area.top, "^", look);
        }
        if sight.rows.end < self.board.rows {
            buffer.put(beside_numbers, sight.area.top + sight.area.height - 1, "v", look);
        }
    }

    /// The look of a clue. Its text colour is used only on the fill that it was chosen for.
    fn clue_look(&self, clue: &Style) -> Look {
        let Some(fill) = clue.fill.or(self.page.fill) else { return Look::new() };
        let ink = clue.color.or(self.page.color.filter(|_| clue.fill.is_none())).unwrap_or_default();
        Look::new().bg_color(Some(shade(fill))).fg_color(Some(shade(ink)))
    }
}

fn total_width(strips: &[Strip]) -> usize {
    strips.iter().map(|strip| strip_width(strip)).sum()
}

/// The look of a row's number or a column's name. It has the colours of `label` only if that style has a fill.
fn address_look(label: &Style, has_cursor: bool) -> Look {
    let look = match label.fill {
        Some(fill) => Look::new().bg_color(Some(shade(fill))).fg_color(Some(shade(label.color.unwrap_or_default()))),
        None if has_cursor => Look::new(),
        None => Look::new().dimmed(),
    };
    if has_cursor { look.bold() } else { look }
}

/// Moves a range of rows or columns as little as it takes to hold the cursor, and to end within `count`.
fn scrolled(shown: Range<usize>, cursor: Option<usize>, count: usize, looks_ahead: bool) -> Range<usize> {
    let length = shown.len();
    let mut first = shown.start;
    if let Some(cursor) = cursor {
        let margin = usize::from(looks_ahead && length > 4);
        first = first.min(cursor.saturating_sub(margin));
        first = first.max((cursor + margin + 1).saturating_sub(length));
    }
    first = first.min(count - length);
    first..first + length
}
