//! `Game` for a Lua script: runs it in a sandbox, and turns its answers into Rust values.

mod advice;
mod bindings;
mod context;
mod data;
mod drawing;
mod failure;
mod game;
mod host;
mod language;
mod layers;
mod manifest;
mod model;
mod moves;
mod players;
mod position;
mod sandbox;
mod script;
mod source;
mod state;
mod tables;
mod theme;
mod timer;
mod tokens;
mod trust;
mod typography;

pub use game::LuaGame;
pub use host::{Host, Versions};
pub use source::Source;
pub use timer::{TICK, Timer};
