//! Edits a workbook in place. Parts that a turn does not change are copied as they are, still compressed.

mod apply;
mod book;
mod moves;
mod recalculation;
mod sheet_part;
mod styles;

pub use book::{Update, update};
