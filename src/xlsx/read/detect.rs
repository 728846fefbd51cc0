//! Tells a file's format by its content, and hands it to that format's reader.

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::sync::Once;

use zip::ZipArchive;

use super::collector::LARGEST_UNPACKED;
use super::errors::{damaged, encrypted, foreign, over_limit};
use super::{ods, xls, xlsx};
use crate::error::{Code, Result};
use crate::sheet::RawBook;

pub const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
pub const LARGEST_FILE: u64 = 32 << 20;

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

fn unpack(bytes: &[u8]) -> Result<RawBook> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.len() > 10_000 {
        return Err(over_limit("10,000 parts"));
    }
    // The sizes that a zip states may be false.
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

/// Some damaged files make calamine panic.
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
