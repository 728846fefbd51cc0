//! Gomoku.

mod amateur;
mod analysis;
mod board;
mod evaluation;
mod moves;
mod opening;
pub mod opponent;
#[cfg(test)]
mod oracle;
mod root;
pub mod rules;
mod score;
mod search;
mod shape;
mod table;
mod tactics;
mod thinker;
mod threat_map;
mod threats;
#[cfg(feature = "trainer")]
pub mod trainer;
mod weights;
