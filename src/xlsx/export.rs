//! Writes whole workbooks as bytes.

use rust_xlsxwriter::{DocProperties, Format, Workbook, XlsxError};

use super::formula::absolute;
use super::package::Package;
use super::workbook_part::WorkbookPart;
use super::{macros, summary, worksheet};
use crate::error::{Code, Error, Result};
use crate::game::Summary;
use crate::sheet::{BOARD_SHEET, PLAIN_HEIGHT, PLAIN_WIDTH, Sheet, history_sums, legal_name};

pub(super) const SAVE_SHEET: &str = "cellplay";

/// A game's workbook: the board's sheet, the earlier turns, and the hidden save.
pub fn game(board: &Sheet, history: Vec<(String, Sheet)>, save_lines: &[String], with_macros: bool) -> Result<Vec<u8>> {
    let without_headings = tabs_without_headings(board.hides_headings, &history);
    let bytes = build(|book| {
        worksheet::draw(book.add_worksheet().set_name(BOARD_SHEET)?, board)?;
        for (name, area) in &board.names {
            book.define_name(name, &format!("={}", absolute(BOARD_SHEET, *area)))?;
        }
        for (name, mut sheet) in history {
            history_sums::add_to(&mut sheet, &legal_name(&name));
            add_sheet(book, &name, &sheet)?;
        }
        let hidden = book.add_worksheet().set_name(SAVE_SHEET)?.set_very_hidden(true);
        for (line, row) in save_lines.iter().zip(0..) {
            hidden.write_string(row, 0, line)?;
        }
        Ok(())
    })?;
    if !with_macros && without_headings.is_empty() {
        return Ok(bytes);
    }
    let mut package = Package::open(&bytes)?;
    hide_headings(&mut package, &without_headings)?;
    if with_macros {
        let mut workbook = WorkbookPart::read(&package)?;
        macros::install(&mut package, &mut workbook, BOARD_SHEET)?;
        workbook.write(&mut package);
    }
    package.finish()
}

/// The tabs, counted from 1, that show no headings. `others` are the sheets that follow the first tab.
fn tabs_without_headings(first_hides_headings: bool, others: &[(String, Sheet)]) -> Vec<usize> {
    let hide = [first_hides_headings].into_iter().chain(others.iter().map(|(_, sheet)| sheet.hides_headings));
    hide.zip(1..).filter(|(hides, _)| *hides).map(|(_, tab)| tab).collect()
}

/// Hides the row numbers and column letters of these tabs, for which rust_xlsxwriter has no call.
fn hide_headings(package: &mut Package, tabs: &[usize]) -> Result<()> {
    for tab in tabs {
        package.edit(&format!("xl/worksheets/sheet{tab}.xml"), |sheet| {
            if let Some(view) = sheet.child_mut("sheetViews").and_then(|views| views.child_mut("sheetView")) {
                view.set("showRowColHeaders", 0);
            }
        })?;
    }
    Ok(())
}

/// A workbook with a summary, and the sheets that the summary links to.
pub fn report(summary: &Summary, sheets: &[(String, Sheet)]) -> Result<Vec<u8>> {
    let bytes = build(|book| {
        summary::draw(book.add_worksheet(), summary)?;
        sheets.iter().try_for_each(|(name, sheet)| add_sheet(book, name, sheet))
    })?;
    let mut package = Package::open(&bytes)?;
    // LibreOffice shows the headings on all sheets or on none, and takes that setting from the first tab.
    let hides_any = sheets.iter().any(|(_, sheet)| sheet.hides_headings);
    hide_headings(&mut package, &tabs_without_headings(hides_any, sheets))?;
    summary::order_charts(&mut package)?;
    package.finish()
}

/// A workbook with one sheet, followed by summaries.
pub fn page(name: &str, sheet: &Sheet, summaries: &[Summary]) -> Result<Vec<u8>> {
    let bytes = build(|book| {
        add_sheet(book, name, sheet)?;
        for (summary, number) in summaries.iter().zip(1..) {
            // A user's game may have any title, even the name of another sheet.
            let own_name = legal_name(&summary.sheet_name);
            let sheet_name = if is_free(book, &own_name) { own_name } else { format!("({number})") };
            summary::draw(book.add_worksheet(), &Summary { sheet_name, ..summary.clone() })?;
        }
        Ok(())
    })?;
    let mut package = Package::open(&bytes)?;
    summary::order_charts(&mut package)?;
    package.finish()
}

/// The XML of the theme that new workbooks have.
pub(super) fn usual_theme() -> Result<String> {
    Package::open(&build(|_| Ok(()))?)?.text("xl/theme/theme1.xml")
}

/// Adds a sheet. If its name is taken, it gets a name such as `Sheet3`.
fn add_sheet(book: &mut Workbook, name: &str, sheet: &Sheet) -> Result<(), XlsxError> {
    let name = legal_name(name);
    let is_free = is_free(book, &name);
    let added = book.add_worksheet();
    worksheet::draw(if is_free { added.set_name(name)? } else { added }, sheet)
}

fn is_free(book: &mut Workbook, name: &str) -> bool {
    let is_same = |other: &str| other.to_lowercase() == name.to_lowercase();
    !is_same(SAVE_SHEET) && !book.worksheets().iter().any(|other| is_same(&other.name()))
}

fn build(fill: impl FnOnce(&mut Workbook) -> Result<(), XlsxError>) -> Result<Vec<u8>> {
    let mut book = Workbook::new();
    book.set_zip_compression_level(2).set_properties(&DocProperties::new().set_author("cellplay"));
    // Column widths count in digits of the default font. This font's digits are 7 pixels wide in Excel and LibreOffice
    // alike.
    let font = Format::new().set_font_name("Arial").set_font_size(9.5);
    book.set_default_format(&font, PLAIN_HEIGHT, PLAIN_WIDTH).and_then(fill).map_err(cannot_build)?;
    book.save_to_buffer().map_err(cannot_build)
}

fn cannot_build(cause: impl std::fmt::Display) -> Error {
    Code::Io.because(format!("cannot build the workbook: {cause}"))
}
