//! The fixed VBA shim of an .xlsm, built from its sources as [MS-OVBA] describes. It holds no compiled code, so the
//! spreadsheet program compiles just what can be read in `templates/excel`.

mod compression;
mod modules;
mod project;
mod records;

pub use modules::{BOARD_CODE_NAME, importable_files};
pub use project::add_to;
