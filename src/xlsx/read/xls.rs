//! .xls. calamine reads each of its sheets as a full rectangle, so cells far down are taken out first.

use std::io::{self, Cursor, Read, Seek, Write};

use calamine::{Reader, Xls, XlsError, XlsOptions};

use super::collector::Collector;
use super::errors::{damaged, encrypted, foreign, over_limit};
use crate::error::Result;
use crate::game::Address;
use crate::sheet::RawBook;

const STREAM: &str = "Workbook";
const FAR_ROW: u16 = 1000;
const LARGEST_RECTANGLES: usize = 4_000_000;

// Record types, from MS-XLS section 2.3.
const NOTE: u16 = 0x001C;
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
        return Err(foreign());
    }
    let has_attachments = blank_far_cells(&mut file, bytes.len()).map_err(damaged)?;
    let mut options = XlsOptions::default();
    options.max_cells = LARGEST_RECTANGLES;
    let mut file =
        Xls::new_with_options(Cursor::new(file.into_inner().into_inner()), options).map_err(|cause| match cause {
            XlsError::Password => encrypted(),
            XlsError::CellLimitExceeded { .. } => over_limit("4 million cells in the used ranges of an .xls"),
            other => damaged(other),
        })?;
    let mut found = Collector::default();
    for name in file.sheet_names() {
        let range = file.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, col, value) in range.used_cells() {
            found.add(Address::new(top as usize + row, left as usize + col), &value.to_string(), None)?;
        }
        found.close_sheet(&name);
    }
    Ok(RawBook { has_attachments, ..found.book })
}

/// Returns whether there were any, or comments. The first column stays, since a long save runs far down it.
fn blank_far_cells(file: &mut cfb::CompoundFile<Cursor<Vec<u8>>>, longest: usize) -> io::Result<bool> {
    let (mut stream, mut records) = (file.open_stream(STREAM)?, Vec::new());
    (&mut stream).take(longest as u64).read_to_end(&mut records)?;
    let (mut at, mut has_notes, mut has_far_cells, mut is_far) = (0, false, false, false);
    loop {
        let word =
            |offset: usize| records.get(at + offset..at + offset + 2).map(|it| u16::from_le_bytes([it[0], it[1]]));
        let (Some(kind), Some(length)) = (word(0), word(2)) else { break };
        is_far = if CELLS.contains(&kind) {
            word(4) >= Some(FAR_ROW) && word(6) > Some(0)
        } else {
            is_far && kind == STRING
        };
        if is_far {
            records[at..at + 2].copy_from_slice(&UNKNOWN);
        }
        (has_notes, has_far_cells) = (has_notes || kind == NOTE, has_far_cells || is_far);
        at += 4 + usize::from(length);
    }
    if has_far_cells {
        stream.rewind()?;
        stream.write_all(&records)?;
        stream.flush()?;
    }
    Ok(has_notes || has_far_cells)
}
