//! Blue Blocks.

pub mod chase;
pub mod coset;
pub mod meter;
pub mod rules;
pub mod solver;
