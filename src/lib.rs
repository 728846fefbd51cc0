//! Five small games, played in a spreadsheet.

pub mod engines;
