//! Writing sheets to .xlsx, reading what players entered there, and replacing files safely. Nothing here knows Lua or
//! any one game.

pub mod export;
pub mod macros;
pub mod read;
mod summary;
mod worksheet;
