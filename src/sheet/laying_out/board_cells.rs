//! The text, format and borders of one cell of a board, whatever the board's shape.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use crate::game::{Board, Page, Style};
use crate::sheet::cells::{Align, Border, Format, Weight};

/// The pixels of each row and column before the board.
pub(super) const MARGIN: u32 = 18;

/// A width and a height, in pixels.
#[derive(Clone, Copy)]
pub struct Size {
    pub wide: u32,
    pub high: u32,
}

/// The borders of a cell: top, right, bottom, left.
pub(super) type Borders = [Option<Border>; 4];

/// The format of a board's cell, with its text as large as fits.
pub fn cell_format(page: &Page, style: &Style, cell: Size) -> Format {
    const POINTS_PER_PIXEL: f64 = 0.75;
    const LETTER_WIDTH: f64 = 0.7;
    /// The pixels of a cell's width that text cannot use.
    const INSET: u32 = 3;
    let letters = style.text().width().max(1) as f64;
    let by_height = f64::from(cell.high) * style.size.unwrap_or(0.62);
    let by_width = f64::from(cell.wide.saturating_sub(INSET)) / (LETTER_WIDTH * letters);
    // The page's text colour is used only for cells without their own fill, since it may not show on other fills.
    let color = style.color.or(page.color.filter(|_| style.fill.is_none())).unwrap_or_default();
    let size = (by_height.min(by_width) * POINTS_PER_PIXEL).clamp(4.0, 200.0) as u32;
    Format { size, color, ..Format::new(page, style, Align::Center) }
}

/// The text of a square. Excel and LibreOffice complete what is typed to any text in the same column that begins with
/// it, so that a `7` would become the pencil marks `7 8`. A note therefore begins with a no-break space, which reading
/// a sheet ignores.
pub(super) fn square_text(style: &Style) -> Cow<'_, str> {
    match style.shown_note() {
        Some(note) => format!("\u{a0}{note}").into(),
        None => style.text().into(),
    }
}

pub(super) fn square_format(page: &Page, style: &Style, cell: Size) -> Format {
    let usual = cell_format(page, style, cell);
    let Some(note) = style.shown_note() else { return usual };
    Format { size: note_size(note, cell), align: Align::TopParagraph, bold: false, ..usual }
}

/// The largest size in points, up to 9, at which a note fits its cell when it is wrapped.
fn note_size(note: &str, cell: Size) -> u32 {
    let lines = |points: u32| (note.width() as u32 * points * 2 / 3).div_ceil(cell.wide.saturating_sub(6).max(1));
    (5..=9).rfind(|&points| lines(points) * points * 5 / 3 <= cell.high).unwrap_or(4)
}

pub(super) fn outline(style: &Style) -> Option<Border> {
    style.outline.map(|color| Border { weight: Weight::Thick, color })
}

pub(super) fn line(board: &Board) -> Option<Border> {
    board.lines.map(|color| Border { weight: Weight::Thin, color })
}

/// The line that runs round the cells that the last turn changed, if it passes between these two cells. A `neighbour`
/// of `None` stands for the board's edge.
pub(super) fn change_border(board: &Board, index: usize, neighbour: Option<usize>) -> Option<Border> {
    let changes = board.changes.as_ref()?;
    let has_neighbour_changed = neighbour.is_some_and(|neighbour| changes.cells[neighbour]);
    (changes.cells[index] != has_neighbour_changed).then_some(Border { weight: Weight::Thick, color: changes.color })
}
