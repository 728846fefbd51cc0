//! Blue Blocks.

pub mod rules;
