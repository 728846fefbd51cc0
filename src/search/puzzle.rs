//! Searches puzzles, which are one-player games without randomness or hidden state.

pub mod counters;
mod exploration;
pub mod methods;
