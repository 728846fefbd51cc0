//! Minesweeper. `docs/solvers/minesweeper.md` explains how the solver's parts fit together.

mod adjacency;
mod clues;
mod counting;
mod diagram;
mod endgame;
mod estimate;
mod evaluation;
mod fifty_fifties;
mod guess;
mod logic;
mod lookahead;
pub mod no_guess;
mod number;
#[cfg(test)]
mod reference;
mod region;
pub mod rules;
pub mod solver;
mod steps;
#[cfg(feature = "trainer")]
pub mod trainer;
