//! A forward model: a guess at a game's rules that runs without Lua, and so many times as fast.
//!
//! It fits games in which a move needs certain kinds in some cells and rewrites those cells, and in which the game ends
//! when a side has no move. Clobber and Domineering are such games. What a search finds in it is never a proof.

mod imitation;
mod induction;
mod rules;

pub use imitation::Imitation;
pub use induction::induce;
pub use rules::Rules;
