//! The general search, which plays any game by its rules alone, and the advice that falls back on it.

mod advice;
mod alphabeta;
mod boards;
pub mod computer;
mod findings;
mod forward_model;
pub mod learning;
mod material;
mod math;
mod mcts;
pub mod puzzle;
mod random_play;
mod searcher;
#[cfg(test)]
mod tests;
mod tree_methods;
