//! Othello.

pub mod rules;
