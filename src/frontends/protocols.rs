//! The protocols by which other programs play against the engines.

pub mod gomocup;
pub mod gtp;
