//! Why a file cannot be read.

use crate::error::{Code, Error};

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(120).collect();
    Code::DamagedFile.because(format!("the file is damaged or incomplete ({cause}); save or copy it again"))
}

pub fn encrypted() -> Error {
    Code::Encrypted.because("the file is encrypted with a password; save it without one")
}

pub fn foreign() -> Error {
    Code::NotAWorkbook
        .because("this is not a workbook that cellplay can read; save the game as .xlsx, .xlsm, .ods or .xls")
}

pub fn over_limit(limit: &str) -> Error {
    Code::Limit
        .because(format!("the workbook is too large: the limit is {limit}; move your own sheets to another file"))
}
