//! Minesweeper.

pub mod rules;
