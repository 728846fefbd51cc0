//! From bytes to cells, and from cells to bytes. Nothing here knows a game or a path.

pub mod export;
pub mod macros;
pub mod read;
mod summary;
mod worksheet;
