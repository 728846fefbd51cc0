//! Describes what is shown in a game's terms, before it is laid out in rows and columns.

pub mod data;
pub mod offset;
pub mod pages;
pub mod side_cells;
pub mod summary;
pub mod view;
