//! Gomoku.

pub mod board;
pub mod opponent;
pub mod rules;
pub mod shape;
