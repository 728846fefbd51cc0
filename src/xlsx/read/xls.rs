//! .xls. calamine reads each of its sheets as a full rectangle, so cells far down are taken out first.

use std::io::{self, Cursor, Read, Seek, Write};

use calamine::{Reader, Xls, XlsError, XlsOptions};

use super::collector::Collector;
use crate::error::Result;
use crate::game::Address;
use crate::sheet::{RawBook, RawCell};
use crate::xlsx::errors::{damaged, encrypted, foreign, over_limit};

const STREAM: &str = "Workbook";
const FAR_ROW: u16 = 2000;
const LARGEST_RECTANGLES: usize = 6_000_000;

// Record types, from MS-XLS section 2.3.
/// Note and CondFmt.
const UNREAD: [u16; 2] = [0x001C, 0x01B0];
/// A picture, a chart or the like. Its third word is its type.
const OBJECT: u16 = 0x005D;
/// The types of a group, which each sheet's drawing has, and of the command cell's list.
const OUR_OBJECTS: [u16; 2] = [0x00, 0x14];
/// Formula, MulRk, LabelSst, Number, Label, BoolErr and RK. Each starts with its row and column.
const CELLS: [u16; 7] = [0x0006, 0x00BD, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
/// The text result of the formula before it.
const STRING: u16 = 0x0207;
const UNKNOWN: [u8; 2] = [0xFF, 0x7F];

pub fn read(bytes: &[u8]) -> Result<RawBook> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes.to_vec())).map_err(damaged)?;
    if file.exists("EncryptedPackage") {
        return Err(encrypted());
    }
    if !file.exists(STREAM) {
        let others = [("Book", "an Excel 5.0/95 workbook"), ("WordDocument", "a Word document")];
        let found = others.into_iter().find(|(stream, _)| file.exists(stream));
        return Err(foreign(found.map_or("an Office file with no workbook in it", |(_, what)| what)));
    }
    let has_more = blank_far_cells(&mut file, bytes.len()).map_err(damaged)?;
    let mut options = XlsOptions::default();
    options.max_cells = LARGEST_RECTANGLES;
    let mut file =
        Xls::new_with_options(Cursor::new(file.into_inner().into_inner()), options).map_err(|cause| match cause {
            XlsError::Password => encrypted(),
            XlsError::CellLimitExceeded { .. } => over_limit("6 million cells in the used ranges of an .xls"),
            other => damaged(other),
        })?;
    let mut found = Collector::default();
    for name in file.sheet_names() {
        let range = file.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let formulas = file.worksheet_formula(&name).unwrap_or_default();
        for (row, col, value) in range.used_cells() {
            let at = Address::new(top as usize + row, left as usize + col);
            let is_formula = formulas.get_value((at.row as u32, at.col as u32)).is_some_and(|it| !it.is_empty());
            found.add(RawCell { at, text: value.to_string(), fill: None, is_formula })?;
        }
        // Which sheet holds it is not known, so it counts for the first.
        found.sheet.unread = u32::from(has_more && found.book.sheets.is_empty());
        found.close_sheet(&name, false);
    }
    Ok(found.book)
}

/// Returns whether there were any, or anything else that is not read. The first column stays, since a long save runs far down it.
fn blank_far_cells(file: &mut cfb::CompoundFile<Cursor<Vec<u8>>>, longest: usize) -> io::Result<bool> {
    let (mut stream, mut records) = (file.open_stream(STREAM)?, Vec::new());
    (&mut stream).take(longest as u64).read_to_end(&mut records)?;
    let (mut at, mut has_unread, mut has_far_cells, mut is_far) = (0, false, false, false);
    loop {
        let word =
            |offset: usize| records.get(at + offset..at + offset + 2).map(|it| u16::from_le_bytes([it[0], it[1]]));
        let (Some(kind), Some(length)) = (word(0), word(2)) else { break };
        is_far = if CELLS.contains(&kind) {
            word(4) >= Some(FAR_ROW) && word(6) > Some(0)
        } else {
            is_far && kind == STRING
        };
        has_unread |= kind == OBJECT && word(8).is_some_and(|object| !OUR_OBJECTS.contains(&object));
        if is_far {
            records[at..at + 2].copy_from_slice(&UNKNOWN);
        }
        (has_unread, has_far_cells) = (has_unread || UNREAD.contains(&kind), has_far_cells || is_far);
        at += 4 + usize::from(length);
    }
    if has_far_cells {
        stream.rewind()?;
        stream.write_all(&records)?;
        stream.flush()?;
    }
    Ok(has_unread || has_far_cells)
}
