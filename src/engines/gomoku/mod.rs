//! Gomoku.

pub mod rules;
