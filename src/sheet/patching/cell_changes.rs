//! The texts and formats that differ between the sheet and the new drawing.

use std::collections::BTreeMap;

use super::comparison::Comparison;
use super::patch::{self, Patch, Recolouring};
use crate::game::{Address, Area};
use crate::sheet::cells::{BARE_PAGE, SheetCell, TINTED_COLUMNS};
use crate::sheet::guide::Guide;
use crate::sheet::reading::marks::is_same_fill;
use crate::sheet::rectangles::rectangles;

/// How many rows below the drawing get the page's new colour in a window.
const TINTED_ROWS: usize = 50;

/// Adds the changed texts and formats to `patch`. `leftovers` are cells of ours outside the last drawing, which are to
/// be cleared.
pub fn add_to(patch: &mut Patch, comparison: &Comparison, leftovers: &[Address], stamp: &str) {
    let mut changes = CellChanges { comparison, texts: BTreeMap::new(), formats: BTreeMap::new() };
    changes.clear_old_cells(leftovers);
    changes.draw_new_cells();
    if !comparison.is_in_file() {
        changes.widen_to_blocks();
    }
    changes.write_guides(stamp);
    patch.texts = patch::blocks(changes.texts);
    patch.formats = patch::formats(comparison.sheet, changes.formats);
    patch.page = recolouring(comparison);
}

/// The cells to write, by their addresses on the sheet. A later change to a cell replaces an earlier change.
struct CellChanges<'a> {
    comparison: &'a Comparison<'a>,
    texts: BTreeMap<Address, String>,
    /// Indexes into the new drawing's formats.
    formats: BTreeMap<Address, usize>,
}

impl CellChanges<'_> {
    fn clear_old_cells(&mut self, leftovers: &[Address]) {
        let Comparison { canvas, old, after, claims, .. } = self.comparison;
        let is_in_file = self.comparison.is_in_file();
        // In a file the bare cells take the page's colour from their columns. In a window each bare cell has to be
        // filled separately.
        let tints_bare_cells = !is_in_file && self.comparison.has_new_page();
        let is_drawn_again = |own: Address| after.is_drawn(own) && after.site.grid.cell(own) == old.located.cell(own);
        let old_cells = old.drawn.extent().cells().filter(|own| old.drawn.is_drawn(*own) || tints_bare_cells);
        let vacated = old_cells.filter(|own| !is_drawn_again(*own)).filter_map(|own| old.located.cell(own));
        let bare = after.extent().cells().filter(|own| tints_bare_cells && !after.is_drawn(*own));
        let bare = bare.filter_map(|own| after.site.grid.cell(own)).filter(|at| canvas.sheet.text(*at).is_empty());
        for at in vacated.chain(bare).chain(leftovers.iter().copied()).filter(|at| !claims.things.cells.contains(at)) {
            let text = canvas.sheet.text(at);
            if !text.is_empty() {
                self.texts.insert(at, String::new());
            }
            // In a window a guide's cell is never formatted, so its format need not be reset.
            if is_in_file || Guide::parse(text).is_none() {
                self.formats.insert(at, BARE_PAGE);
            }
        }
    }

    fn draw_new_cells(&mut self) {
        let Comparison { canvas, sheet, after, .. } = self.comparison;
        for (own, cell) in sheet.cells() {
            let Some(at) = after.site.grid.cell(own) else { continue };
            self.leave_as_it_is(at);
            if canvas.sheet.text(at) != cell.text || canvas.sheet.cell(at).is_some_and(|found| found.is_formula) {
                self.texts.insert(at, cell.text.clone());
            }
            if !self.has_format_already(at, own, cell) {
                self.formats.insert(at, cell.format);
            }
        }
    }

    fn leave_as_it_is(&mut self, at: Address) {
        self.texts.remove(&at);
        self.formats.remove(&at);
    }

    /// Whether a cell already has its new format. `at` is the cell's address on the sheet, and `own` its address in the
    /// new drawing.
    fn has_format_already(&self, at: Address, own: Address, cell: &SheetCell) -> bool {
        let Comparison { canvas, old, sheet, after, .. } = self.comparison;
        let old_look = old.located.drawn_at(at).and_then(|own| old.drawn.look(own));
        let (Some(old_look), Some(new_look)) = (old_look, after.look(own)) else { return false };
        let found = canvas.sheet.cell(at);
        let fill = if canvas.sheet.has_fills { found.and_then(|found| found.fill) } else { old_look.fill };
        self.comparison.is_intact()
            && old_look.format_sum == new_look.format_sum
            // Typing or pasting a text may have brought a format along.
            && old_look.text == canvas.sheet.text(at)
            && is_same_fill(fill, sheet.formats[cell.format].fill)
    }

    /// Widens the changes to whole blocks. A window takes far longer per call than per cell, so the board's changes are
    /// sent as one block. A merged cell is written whole, because LibreOffice shows its new text only in the rows that
    /// were written to.
    fn widen_to_blocks(&mut self) {
        let Comparison { sheet, after, .. } = self.comparison;
        let grid = &after.site.grid;
        let is_retyped = |own: &Address| grid.cell(*own).is_some_and(|at| self.texts.contains_key(&at));
        let on_board = sheet.board.area.cells().filter(is_retyped).map(|own| Area::sized(own, 1, 1));
        let merges = sheet.merges.iter().copied().filter(|merge| is_retyped(&merge.first));
        // A block across offset rows would take in the bare cells beside them, which are the player's.
        let whole_board = on_board.reduce(Area::spanning).filter(|_| sheet.board.offset.is_none());
        let blocks: Vec<Area> = merges.chain(whole_board).collect();
        for own in blocks.into_iter().flat_map(Area::cells) {
            if let (Some(at), Some(cell)) = (grid.cell(own), sheet.cell(own)) {
                self.texts.insert(at, cell.text.clone());
            }
        }
    }

    fn write_guides(&mut self, stamp: &str) {
        let Comparison { canvas, after, claims, .. } = self.comparison;
        for (at, guide) in after.guides(stamp).into_iter().filter(|(at, _)| !claims.things.cells.contains(at)) {
            let text = guide.to_string();
            self.leave_as_it_is(at);
            if canvas.sheet.text(at) != text {
                self.texts.insert(at, text);
            }
        }
    }
}

/// The page around the drawing, if its colour changes.
fn recolouring(comparison: &Comparison) -> Option<Recolouring> {
    let from = comparison.old.drawn.looks().first()?.fill;
    let page = &comparison.sheet.formats[BARE_PAGE];
    if from == page.fill {
        return None;
    }
    let grid = &comparison.after.site.grid;
    let extent = comparison.sheet.extent();
    let drawing = grid.area(extent)?;
    let rows = drawing.last.row + 1;
    let cols = drawing.last.col + 1;
    let mut areas = vec![
        Area::sized(Address::new(0, cols), rows + TINTED_ROWS, TINTED_COLUMNS),
        Area::sized(Address::new(rows, 0), TINTED_ROWS, cols),
    ];
    // A drawing that has moved leaves columns free before it, or between its board and its panel.
    let used: Vec<usize> = extent.cols().filter_map(|col| grid.cols.get(col)).collect();
    let free = (0..cols).filter(|col| !used.contains(col)).map(|col| Address::new(0, col));
    areas.extend(rectangles(free).into_iter().map(|run| Area::sized(run.first, rows, run.cols().count())));
    if drawing.first.row > 0 {
        areas.push(Area::sized(Address::default(), drawing.first.row, cols));
    }
    Some(Recolouring { areas, from, to: page.fill, color: page.color })
}
