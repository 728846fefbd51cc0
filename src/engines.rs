//! The rules of the five games as pure data and functions, each beside its solver or opponent.
//!
//! The engines touch no file or process and know nothing of Lua. A search gets its limits as a [`budget::Budget`], and
//! its randomness as a [`random::Random`]. `docs/solvers/` explains each solver.
//!
//! Cells are numbered from 0, row by row from the top left.

#[cfg(feature = "trainer")]
mod adam;
mod bits;
pub mod blue_blocks;
pub mod budget;
pub mod color_junction;
pub mod gomoku;
pub mod grid;
mod hash_bucket;
pub mod least_squares;
pub mod minesweeper;
pub mod othello;
pub mod random;
pub mod side;
mod simd;
pub mod stop;
pub mod trained_weights;
#[cfg(feature = "trainer")]
pub mod training;
mod work_budget;
