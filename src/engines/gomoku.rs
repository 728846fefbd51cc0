//! Gomoku. `docs/solvers/gomoku.md` explains the opponent.

mod alpha_beta;
mod analysis;
mod board;
mod engine;
mod evaluation;
mod moves;
mod opening;
pub mod opponent;
#[cfg(test)]
mod reference;
pub mod renju;
mod root;
pub mod rules;
mod score;
mod searcher;
mod shape;
mod table;
mod tactics;
mod threat_map;
mod threats;
#[cfg(feature = "trainer")]
pub mod trainer;
mod weak_player;
mod weights;
