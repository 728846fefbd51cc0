//! Arithmetic that the search methods share.

pub mod portable;
pub mod spread;
