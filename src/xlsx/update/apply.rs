//! Carries out a patch on a worksheet.

use std::collections::HashSet;

use serde_json::Value as Json;

use super::lists;
use super::sheet_part::SheetPart;
use super::styles::Styles;
use crate::game::{Address, Area};
use crate::sheet::patch::{Block, CellFormat, FileDetails, TintedPage};
use crate::sheet::{PLAIN_HEIGHT, PLAIN_WIDTH, Patch};
use crate::xlsx::formula::{SharedFormulas, first_area, shared_index};
use crate::xlsx::strings;
use crate::xlsx::xml::Element;

const POINTS_PER_PIXEL: f64 = 0.75;
/// The pixels of one digit. A column's width is measured in digits of the workbook's font, in steps of 1/256.
const PIXELS_PER_DIGIT: u32 = 7;
/// The previous turn's page colour may reach this many columns further than the new page's.
const WIDER_OLD_PAGE: usize = 250;

/// Applies a patch, except for the names and the print area, which belong to the workbook. Returns whether a formula
/// was overwritten.
pub fn apply(sheet: &mut SheetPart, patch: &Patch, styles: &mut Styles) -> bool {
    tint_page(sheet, &patch.for_file, styles);
    let had_formula = write_texts(sheet, &patch.texts);
    for group in &patch.formats {
        format_cells(sheet, group, styles);
    }
    merge(sheet, patch);
    resize(sheet, patch);
    if let Some(changed) = &patch.lists {
        lists::replace(sheet, changed, &patch.for_file.old_commands);
    }
    adjust_view(sheet, patch);
    had_formula
}

/// Writes the blocks' values. Returns whether a formula was overwritten.
fn write_texts(sheet: &mut SheetPart, blocks: &[Block]) -> bool {
    let mut had_formula = false;
    for block in blocks {
        for (at, value) in block.area.cells().zip(block.rows.iter().flatten()) {
            let formula = sheet.cells.get(&at).and_then(|cell| cell.child("f"));
            had_formula |= formula.is_some();
            if let Some(index) = formula.as_ref().and_then(shared_index) {
                unshare(sheet, index);
            }
            write(sheet, at, value);
        }
    }
    had_formula
}

/// Gives each cell of a shared formula its own text, so that no cell depends on a cell that we are about to write over.
fn unshare(sheet: &mut SheetPart, index: u32) {
    let mut shared = SharedFormulas::default();
    for (at, cell) in &mut sheet.cells {
        let Some(formula) = cell.child("f").filter(|formula| shared_index(formula) == Some(index)) else { continue };
        let mut own = Element::new("f");
        own.set_text(&shared.text_of(&formula, *at));
        let others = cell.children().into_iter().filter(|content| content.name() != "f");
        let source: String = [own].into_iter().chain(others).map(|content| content.to_document()).collect();
        cell.set_source(source);
    }
}

fn write(sheet: &mut SheetPart, at: Address, value: &Json) {
    let style = sheet.cells.remove(&at).and_then(|old| old.value::<usize>("s"));
    let mut cell = Element::new("c").with("r", at);
    if let Some(style) = style {
        cell.set("s", style);
    }
    match value {
        Json::String(text) if text.is_empty() => {}
        Json::String(text) => cell.set("t", "inlineStr").set_source(strings::inline(text)),
        number => cell.set_source(format!("<v>{number}</v>")),
    }
    if style.is_some() || !cell.source().is_empty() {
        sheet.cells.insert(at, cell);
    }
}

fn format_cells(sheet: &mut SheetPart, group: &CellFormat, styles: &mut Styles) {
    let usual_style = styles.id(&group.format, 0);
    for area in &group.areas {
        // A missing cell need not be created for the bare page, since it shows its column's format, which is the
        // page's.
        let cells = if group.is_bare { sheet.addresses_in(*area) } else { area.cells().collect() };
        for at in cells {
            let cell = sheet.cell(at);
            let style = cell.value("s").map_or(usual_style, |old| styles.id(&group.format, old));
            cell.set("s", style);
            if group.is_bare && cell.source().is_empty() {
                sheet.cells.remove(&at);
            }
        }
    }
}

/// Gives the page's colour to the columns that have no format of the player's, and to the player's notes in them.
fn tint_page(sheet: &mut SheetPart, details: &FileDetails, styles: &mut Styles) {
    let Some(TintedPage { format, columns }) = &details.page else { return };
    if format.fill.is_none() && !details.has_new_page {
        return;
    }
    let old = sheet.column_style(0);
    let new = if format.fill.is_some() { styles.id(format, 0) } else { 0 };
    let is_old_page = |style| details.has_new_page && old != 0 && styles.is_same(style, old);
    for col in 0..columns + WIDER_OLD_PAGE {
        let style = sheet.column_style(col);
        if style != new && (is_old_page(style) || (style == 0 && col < *columns)) {
            sheet.column(col).set("style", new);
        }
    }
    if details.has_new_page {
        for cell in sheet.cells.values_mut().filter(|cell| cell.value("s").is_some_and(is_old_page)) {
            cell.set("s", new);
        }
    }
}

fn merge(sheet: &mut SheetPart, patch: &Patch) {
    if patch.unmerge.is_empty() && patch.merge.is_empty() {
        return;
    }
    let split: HashSet<Area> = patch.unmerge.iter().chain(&patch.merge).copied().collect();
    let is_split = |area: Area| split.contains(&area) || split.iter().any(|other| other.overlap(area).is_some());
    let merges = sheet.section("mergeCells").children_mut();
    merges.retain(|merge| merge.get("ref").and_then(|area| first_area(&area)).is_some_and(|area| !is_split(area)));
    for area in patch.merge.iter().filter(|area| area.first != area.last) {
        merges.push(Element::new("mergeCell").with("ref", area));
    }
}

fn resize(sheet: &mut SheetPart, patch: &Patch) {
    for size in &patch.heights {
        for row in size.area.rows() {
            set_height(sheet.row(row), size.pixels);
        }
    }
    let usual_width = sheet.usual_width();
    for size in &patch.widths {
        for col in size.area.cols() {
            set_width(sheet.column(col), size.pixels, usual_width);
        }
    }
}

fn set_height(row: &mut Element, pixels: u32) {
    row.unset("hidden").unset("ht").unset("customHeight");
    match pixels {
        0 => row.set("hidden", 1),
        // A row of the plain height gets no fixed height, so that it grows with its text.
        PLAIN_HEIGHT => row,
        _ => row.set("ht", f64::from(pixels) * POINTS_PER_PIXEL).set("customHeight", 1),
    };
}

fn set_width(column: &mut Element, pixels: u32, usual_width: f64) {
    column.unset("hidden").unset("customWidth");
    match pixels {
        0 => column.set("hidden", 1),
        PLAIN_WIDTH => column.set("width", usual_width),
        _ => column.set("width", f64::from(pixels * 256 / PIXELS_PER_DIGIT) / 256.0).set("customWidth", 1),
    };
}

fn adjust_view(sheet: &mut SheetPart, patch: &Patch) {
    let details = &patch.for_file;
    if let Some(gridlines) = details.gridlines {
        sheet.view().set("showGridLines", u8::from(gridlines));
    }
    if let Some(headings) = patch.headings {
        sheet.view().set("showRowColHeaders", u8::from(headings));
    }
    if let Some(zoom) = patch.zoom {
        let view = sheet.view();
        let is_ours = details.old_zoom.is_none_or(|old| old == view.value("zoomScale").unwrap_or(100));
        if is_ours {
            view.set("zoomScale", zoom).set("zoomScaleNormal", zoom);
        }
    }
    if let Some(top_left) = patch.scroll_to {
        scroll(sheet.view(), top_left, details.focus);
    }
}

/// Scrolls the view to `top_left`. Also puts the cell cursor at `focus`, or else the first key would scroll the sheet
/// back.
fn scroll(view: &mut Element, top_left: Address, focus: Address) {
    match view.child_mut("pane") {
        // Frozen rows and columns stay in sight, and the rest of the sheet scrolls.
        Some(pane) if pane.get("state").is_some_and(|state| state.starts_with("frozen")) => {
            let frozen = |key| pane.value::<u16>(key).map_or(0, usize::from);
            let first = Address::new(top_left.row.max(frozen("ySplit")), top_left.col.max(frozen("xSplit")));
            pane.set("topLeftCell", first);
        }
        Some(pane) => drop(pane.set("topLeftCell", top_left)),
        None => drop(view.set("topLeftCell", top_left)),
    }
    view.ensure("selection", &["pane", "selection"]);
    for selection in view.children_mut().iter_mut().filter(|child| child.name() == "selection") {
        selection.unset("activeCellId").set("activeCell", focus).set("sqref", focus);
    }
}
