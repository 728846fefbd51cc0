//! Reads any workbook into bare cells. The format is told by content, and the work grows with the cells that are there.

mod ods;
mod xls;
mod xlsx;

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Once;

use zip::ZipArchive;

use crate::error::{Code, Error, Result, cannot};
use crate::game::{Address, Color};
use crate::sheet::Guide;

pub const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
const LARGEST_FILE: u64 = 32 << 20;
const LARGEST_UNPACKED: u64 = 64 << 20;
const MOST_CELLS: usize = 2_000_000;
/// In characters. The save's cells and the guides are shorter.
pub const KEPT_OF_TEXT: usize = 8192;

#[derive(Clone, Debug)]
pub struct RawCell {
    pub at: Address,
    pub text: String,
    pub fill: Option<Color>,
}

#[derive(Clone, Debug, Default)]
pub struct RawSheet {
    pub name: String,
    /// Those with text. On a board's sheet, those with a fill too.
    pub cells: Vec<RawCell>,
}

impl RawSheet {
    fn is_board(&self) -> bool {
        matches!(self.identity(), Some((_, Guide::Board(_))))
    }

    /// The guide in its corner, if it is one of ours.
    pub fn identity(&self) -> Option<(Address, Guide)> {
        let mut guides = self.cells.iter().rev().filter_map(|cell| Some((cell.at, Guide::parse(&cell.text)?)));
        guides.find(|(_, guide)| matches!(guide, Guide::Board(_) | Guide::History(_)))
    }
}

#[derive(Debug, Default)]
pub struct RawBook {
    pub sheets: Vec<RawSheet>,
    /// It holds comments, drawings or the like, which are not read.
    pub has_attachments: bool,
    open_sheet: Vec<RawCell>,
    cells: usize,
    bytes_of_text: u64,
}

impl RawBook {
    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.sheets.iter().flat_map(|sheet| &sheet.cells).map(|cell| cell.text.as_str())
    }

    fn add(&mut self, at: Address, text: &str, fill: Option<Color>) -> Result<()> {
        if text.is_empty() && fill.is_none() {
            return Ok(());
        }
        let text = text.char_indices().nth(KEPT_OF_TEXT).map_or(text, |(end, _)| &text[..end]);
        self.bytes_of_text += text.len() as u64;
        if self.cells + self.open_sheet.len() >= MOST_CELLS || self.bytes_of_text > LARGEST_UNPACKED {
            return Err(over_limit("2 million filled cells or 64 MB of text"));
        }
        self.open_sheet.push(RawCell { at, text: text.to_owned(), fill });
        Ok(())
    }

    fn close_sheet(&mut self, name: &str) {
        let mut sheet = RawSheet { name: name.into(), cells: std::mem::take(&mut self.open_sheet) };
        if !sheet.is_board() {
            sheet.cells.retain(|cell| !cell.text.is_empty());
            sheet.cells.shrink_to_fit();
        }
        self.cells += sheet.cells.len();
        self.sheets.push(sheet);
    }
}

pub fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    let found = std::fs::metadata(path).map_err(cannot("read", path))?;
    if !found.is_file() {
        return Err(Code::NotAWorkbook.because("this is a folder or a device, not a workbook").in_file(path));
    }
    if found.len() > LARGEST_FILE {
        return Err(over_limit("32 MB").in_file(path));
    }
    std::fs::read(path).map_err(cannot("read", path))
}

pub fn parse(bytes: &[u8]) -> Result<RawBook> {
    if bytes.is_empty() {
        Err(Code::EmptyFile.because("the file is empty; if it is still being saved or copied, try again"))
    } else if bytes.starts_with(b"PK") {
        without_panic(|| unpack(bytes))
    } else if bytes.starts_with(COMPOUND_FILE) {
        without_panic(|| xls::read(bytes))
    } else if bytes.starts_with(b"\xFF\xFE")
        || bytes.starts_with(b"\xFE\xFF")
        || !bytes.iter().take(4096).any(|&byte| byte < 9)
    {
        Err(Code::NotAWorkbook.because(
            "this is plain text, such as CSV, which cannot hold a game; \
             if its window is still open, use Save As there and choose .xlsx",
        ))
    } else {
        Err(foreign())
    }
}

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn unpack(bytes: &[u8]) -> Result<RawBook> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.len() > 10_000 {
        return Err(over_limit("10,000 parts"));
    }
    // A zip's own word on its sizes is not to be trusted.
    let mut room = LARGEST_UNPACKED + 1;
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(|cause| match cause {
            zip::result::ZipError::UnsupportedArchive(zip::result::ZipError::PASSWORD_REQUIRED) => encrypted(),
            other => damaged(other),
        })?;
        room -= if part.size() >= room {
            room
        } else {
            io::copy(&mut part.take(room), &mut io::sink()).map_err(damaged)?
        };
        if room == 0 {
            return Err(over_limit("64 MB unpacked"));
        }
    }
    let has = |name: &str| zip.index_for_name(name).is_some();
    if has("content.xml") || has("encrypted-package") {
        ods::read(&mut zip)
    } else if has("[Content_Types].xml") && !has("xl/workbook.bin") && !has("word/document.xml") {
        xlsx::read(bytes, &zip)
    } else {
        Err(foreign())
    }
}

/// The parsers are other people's, and some files make them panic.
fn without_panic(read: impl FnOnce() -> Result<RawBook> + std::panic::UnwindSafe) -> Result<RawBook> {
    thread_local!(static IS_READING: Cell<bool> = const { Cell::new(false) });
    static HUSH: Once = Once::new();
    HUSH.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !IS_READING.get() {
                usual(panic)
            }
        }));
    });
    IS_READING.set(true);
    let result = std::panic::catch_unwind(read);
    IS_READING.set(false);
    result.unwrap_or_else(|_| Err(damaged("it cannot be parsed")))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(120).collect();
    Code::DamagedFile.because(format!("the file is damaged or incomplete ({cause}); save or copy it again"))
}

fn encrypted() -> Error {
    Code::Encrypted.because("the file is encrypted with a password; save it without one")
}

fn foreign() -> Error {
    Code::NotAWorkbook
        .because("this is not a workbook that cellplay can read; save the game as .xlsx, .xlsm, .ods or .xls")
}

fn over_limit(limit: &str) -> Error {
    Code::Limit
        .because(format!("the workbook is too large: the limit is {limit}; move your own sheets to another file"))
}
