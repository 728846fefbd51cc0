//! Othello.

mod cpu;
pub mod opponent;
mod position;
pub mod rules;
