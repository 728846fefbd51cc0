//! Turns a view into a sheet.

use super::{board_layout, panel_layout};
use crate::game::View;
use crate::game::side_cells::SideCells;
use crate::sheet::cells::{ONE_LETTER_COLUMNS, Sheet};

/// The range name by which a formula finds the board of any game, wherever it is and however large.
const BOARD_NAME: &str = "board";
/// The pixels that a screen of 1366 x 768 leaves for cells.
const SCREEN_WIDE: u32 = 1260;
const SCREEN_HIGH: u32 = 510;
/// The smallest zoom, in percent. A drawing that does not fit at this zoom is scrolled instead.
const SMALLEST_ZOOM: u32 = 85;
/// The pixels on the screen that a heading such as `AB` needs.
const TWO_LETTER_HEADING: u32 = 22;

pub fn lay_out(view: &View) -> Sheet {
    if view.board.offset.is_some() && !view.side.is_empty() {
        return lay_out(&with_side_cells_as_facts(view));
    }
    let mut sheet = Sheet::blank(&view.page);
    let rows = board_layout::place(&mut sheet, &view.page, &view.board);
    sheet.names.push((BOARD_NAME.into(), sheet.board.area));
    if let Some(name) = view.board.range_name.as_ref().filter(|name| !name.eq_ignore_ascii_case(BOARD_NAME)) {
        sheet.names.push((name.clone(), sheet.board.area));
    }
    sheet.focus = sheet.board.sheet_cell(view.focus);
    sheet.shows_hint = view.panel.shows_hint;
    let high = panel_layout::place(&mut sheet, view, rows);
    let wide: u32 = sheet.widths.iter().sum();
    let fitting = (100 * SCREEN_HIGH / high).min(100 * SCREEN_WIDE / wide);
    sheet.zoom = fitting.clamp(SMALLEST_ZOOM, 100) as u16;
    // A board with labels of its own would have two different addresses for each cell.
    sheet.hides_headings = sheet.board.has_labels() || has_cramped_headings(&sheet);
    sheet
}

/// Offset rows do not stand at the addresses that a script places its side cells by, so the panel lists those cells.
fn with_side_cells_as_facts(view: &View) -> View {
    let mut lines = SideCells::of(view).captions;
    lines.push(view.panel.facts.text().into());
    let mut view = View { side: Vec::new(), ..view.clone() };
    view.panel.facts = view.panel.facts.saying(lines.join("\n"));
    view
}

/// Whether the headings of two letters would run into each other. LibreOffice does not scale them with the zoom.
fn has_cramped_headings(sheet: &Sheet) -> bool {
    let mut widths = sheet.widths.iter().skip(ONE_LETTER_COLUMNS);
    widths.any(|width| width * u32::from(sheet.zoom) / 100 < TWO_LETTER_HEADING)
}
