//! Othello.

mod amateur;
mod cpu;
mod evaluation;
pub mod opponent;
#[cfg(test)]
mod oracle;
mod patterns;
mod position;
pub mod rules;
mod search;
mod stability;
#[cfg(feature = "trainer")]
pub mod trainer;
