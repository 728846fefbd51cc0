//! .xlsx and .xlsm, cell by cell.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, Xlsx};

use super::collector::Collector;
use super::errors::damaged;
use crate::error::Result;
use crate::game::{Address, Color};
use crate::sheet::RawBook;

pub fn read(bytes: &[u8], zip: &zip::ZipArchive<Cursor<&[u8]>>) -> Result<RawBook> {
    const ATTACHMENTS: [&str; 5] =
        ["xl/comment", "xl/threadedComments/", "xl/drawings/drawing", "xl/media/", "xl/charts/"];
    let mut has_attachments =
        zip.file_names().flatten().any(|name| ATTACHMENTS.iter().any(|start| name.starts_with(start)));
    let mut found = Collector::default();
    let mut file = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    for sheet in file.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            has_attachments = true;
            continue;
        }
        let mut cells = file.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let fill = cells.styles().get(style).and_then(|style| style.fill.as_ref()).filter(|fill| fill.is_visible());
            let fill = fill
                .and_then(|fill| fill.get_color())
                .map(|it| Color(u32::from_be_bytes([0, it.red, it.green, it.blue])));
            let text = match cell.get_value() {
                // Spaces alone come back as empty text, and are no erasure.
                DataRef::SharedString("") => Cow::from(" "),
                DataRef::String(text) if text.is_empty() => Cow::from(" "),
                DataRef::SharedString(text) => Cow::from(*text),
                other => Data::from(other.clone()).to_string().into(),
            };
            let (row, col) = cell.get_position();
            found.add(Address::new(row as usize, col as usize), &text, fill)?;
        }
        drop(cells);
        found.close_sheet(&sheet.name);
        // A formula that was saved without its result has no text to be noticed by.
        if let Some(board) = found.book.sheets.last().filter(|sheet| sheet.is_board()) {
            let mut cells = file.worksheet_cells_reader(&board.name).map_err(damaged)?;
            while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
                has_attachments |= cell.formula.is_some_and(|it| !it.is_empty()) && cell.value == DataRef::Empty;
            }
        }
    }
    Ok(RawBook { has_attachments, ..found.book })
}
