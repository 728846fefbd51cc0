//! Lua files: the built-in files, the user's files, and the files that workbooks carry.

mod built_in;
mod carried;
mod kind;
mod namesakes;
mod scripts;
mod text_file;
mod training;

pub use built_in::{STARTER, TYPE_STUBS, tweak_of};
pub use carried::accept;
pub use kind::{ScriptKind, built_in_game};
pub use scripts::{Platform, Scripts};
