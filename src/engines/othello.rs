//! Othello. `docs/solvers/othello.md` explains the opponent.

mod bitboard;
mod evaluation;
mod movegen;
pub mod opponent;
mod patterns;
mod position;
#[cfg(test)]
mod reference;
pub mod rules;
mod search;
mod stability;
#[cfg(feature = "trainer")]
pub mod trainer;
mod weak_player;
