//! Blue Blocks.

mod chase;
mod coset;
mod lightest;
mod meter;
mod quarters;
pub mod rules;
pub mod solver;
mod walsh;
