//! The general search, which plays any game by its rules alone, and the advice that falls back on it.

mod alphabeta;
mod answer;
mod boards;
pub mod computer;
pub mod counters;
mod findings;
mod forward_model;
mod general;
pub mod learning;
mod material;
mod mcts;
mod memory;
mod portable_math;
mod proposals;
mod puzzle;
mod puzzle_methods;
mod random_play;
mod searcher;
mod spread;
mod test_games;
#[cfg(test)]
mod tests;
pub mod trainer;
mod tree_methods;
mod verdicts;
