//! The general search, which plays any game by its rules alone.

mod alphabeta;
mod answers;
mod mcts;
mod methods;
mod puzzle;
mod searcher;

pub use answers::{advise, judge, plan, solve};
