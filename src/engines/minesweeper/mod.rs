//! Minesweeper. `docs/solvers/minesweeper.md` explains how the solver's parts fit together.

mod census;
mod clues;
mod diagram;
mod endgame;
mod estimate;
mod guess;
mod links;
mod logic;
mod lookahead;
mod meter;
pub mod no_guess;
#[cfg(test)]
mod oracle;
mod prospect;
mod region;
pub mod rules;
pub mod solver;
mod twins;
mod weight;
