//! Carries out a patch on a worksheet.

use std::collections::HashSet;

use serde_json::Value as Json;

use super::sheet_part::SheetPart;
use super::styles::Styles;
use crate::game::{Address, Area};
use crate::sheet::patch::{FileDetails, Lists};
use crate::sheet::{PLAIN_HEIGHT, PLAIN_WIDTH, Patch};
use crate::xlsx::formula::first_area;
use crate::xlsx::strings;
use crate::xlsx::xml::Element;

/// All of it but the moves, the names and the print area. Returns whether a formula was written over.
pub fn apply(sheet: &mut SheetPart, patch: &Patch, styles: &mut Styles) -> bool {
    tint_page(sheet, &patch.for_file, styles);
    let mut had_formula = false;
    for block in &patch.texts {
        for (at, value) in block.area.cells().zip(block.rows.iter().flatten()) {
            had_formula |= write(sheet, at, value);
        }
    }
    for group in &patch.formats {
        let plain = styles.id(&group.format, 0);
        for area in &group.areas {
            // A cell that is not there shows the format of its column, which is the page's.
            let cells = if group.is_bare { sheet.addresses_in(*area) } else { area.cells().collect() };
            for at in cells {
                let cell = sheet.cell(at);
                let style = cell.value("s").map_or(plain, |old| styles.id(&group.format, old));
                if cell.set("s", style).source().is_empty() && group.is_bare {
                    sheet.cells.remove(&at);
                }
            }
        }
    }
    merge(sheet, patch);
    resize(sheet, patch);
    if let Some(list) = &patch.list {
        remove_copies(sheet, &list.choices);
        offer(sheet, &[list.clear.first], list.at, &list.choices);
    }
    if let Some(Lists { clear, add }) = &patch.lists {
        add.iter()
            .enumerate()
            .for_each(|(index, it)| offer(sheet, if index == 0 { clear } else { &[] }, it.at, &it.choices));
    }
    if let Some(gridlines) = patch.for_file.gridlines {
        sheet.view().set("showGridLines", u8::from(gridlines));
    }
    let is_ours =
        |view: &Element| patch.for_file.old_zoom.is_none_or(|old| old == view.value("zoomScale").unwrap_or(100));
    if let Some(zoom) = patch.zoom.filter(|_| is_ours(sheet.view())) {
        sheet.view().set("zoomScale", zoom).set("zoomScaleNormal", zoom);
    }
    had_formula
}

fn write(sheet: &mut SheetPart, at: Address, value: &Json) -> bool {
    let old = sheet.cells.remove(&at);
    let style = old.as_ref().and_then(|old| old.value::<usize>("s"));
    let mut cell = Element::new("c").with("r", at);
    if let Some(style) = style {
        cell.set("s", style);
    }
    match value {
        Json::String(text) if text.is_empty() => {}
        Json::String(text) => cell.set("t", "inlineStr").set_source(strings::inline(text)),
        number => cell.set_source(format!("<v>{number}</v>")),
    }
    sheet.cells.extend((style.is_some() || !cell.source().is_empty()).then_some((at, cell)));
    old.is_some_and(|old| old.child("f").is_some())
}

/// Gives the page's colour to the columns that have no format of the player's, and to their notes in those.
fn tint_page(sheet: &mut SheetPart, details: &FileDetails, styles: &mut Styles) {
    let Some((page, columns)) = &details.page else { return };
    if page.fill.is_none() && !details.has_new_page {
        return;
    }
    let style_of = |sheet: &SheetPart, col| sheet.existing_column(col).and_then(|it| it.value("style")).unwrap_or(0);
    let (old, new) = (style_of(sheet, 0), if page.fill.is_some() { styles.id(page, 0) } else { 0 });
    let was_page = |style| details.has_new_page && old != 0 && styles.is_same(style, old);
    // The page may have been wider.
    for col in 0..columns + 250 {
        let style = style_of(sheet, col);
        if style != new && (was_page(style) || (style == 0 && col < *columns)) {
            sheet.column(col).set("style", new);
        }
    }
    for cell in sheet.cells.values_mut().filter(|cell| details.has_new_page && cell.value("s").is_some_and(was_page)) {
        cell.set("s", new);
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
    merges.extend(
        patch.merge.iter().filter(|it| it.first != it.last).map(|it| Element::new("mergeCell").with("ref", it)),
    );
}

fn resize(sheet: &mut SheetPart, patch: &Patch) {
    const POINTS_PER_PIXEL: f64 = 0.75;
    /// Widths count in digits of the workbook's font, to a 256th.
    const DIGIT_PIXELS: u32 = 7;
    for (index, pixels) in patch.heights.iter().flat_map(|size| size.area.rows().map(|row| (row, size.pixels))) {
        let row = sheet.row(index).unset("hidden").unset("ht").unset("customHeight");
        match pixels {
            0 => row.set("hidden", 1),
            // A row without a height of its own grows with its text.
            PLAIN_HEIGHT => row,
            _ => row.set("ht", f64::from(pixels) * POINTS_PER_PIXEL).set("customHeight", 1),
        };
    }
    for (index, pixels) in patch.widths.iter().flat_map(|size| size.area.cols().map(|col| (col, size.pixels))) {
        let usual = sheet.usual_width();
        let column = sheet.column(index).unset("hidden").unset("customWidth");
        match pixels {
            0 => column.set("hidden", 1),
            PLAIN_WIDTH => column.set("width", usual),
            _ => column.set("width", f64::from(pixels * 256 / DIGIT_PIXELS) / 256.0).set("customWidth", 1),
        };
    }
}

/// Puts a drop-down list at a cell, and takes those at `clear` off.
fn offer(sheet: &mut SheetPart, clear: &[Address], at: Address, choices: &[String]) {
    let choices = list_formula(choices);
    let is_old = |rule: &Element| {
        let area = rule.get("sqref").filter(|areas| !areas.trim().contains(' ')).and_then(|area| first_area(&area));
        area.is_some_and(|area| area.first == at || clear.contains(&area.first))
    };
    let rules = sheet.section("dataValidations").children_mut();
    rules.retain(|rule| !(rule.has("type", "list") && is_old(rule)));
    // A list too long for Excel is left out. The words can still be typed.
    if choices.chars().count() <= 257 {
        let mut formula = Element::new("formula1");
        formula.set_text(&choices);
        let mut rule = Element::new("dataValidation").with("type", "list").with("allowBlank", 1).with("sqref", at);
        rule.children_mut().push(formula);
        rules.push(rule);
    }
}

/// A program may have spread the command cell's list over other cells.
fn remove_copies(sheet: &mut SheetPart, choices: &[String]) {
    let is_ours =
        |rule: &Element| rule.child("formula1").is_some_and(|formula| formula.text() == list_formula(choices));
    sheet
        .section("dataValidations")
        .children_mut()
        .retain(|rule| rule.flag("showErrorMessage") == Some(true) || !is_ours(rule));
}

fn list_formula(choices: &[String]) -> String {
    format!("\"{}\"", choices.join(",").replace('"', "\"\""))
}
