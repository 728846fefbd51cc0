//! Turns what the search methods find into hints, solutions, verdicts and moves.

mod answer;
pub mod general;
pub mod memory;
pub mod proposals;
pub mod verdicts;
