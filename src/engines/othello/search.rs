//! Alpha-beta search: selective to a fixed depth in the midgame, and to the last move in the endgame.

mod analysis;
mod endgame;
mod last_moves;
mod last_square;
mod midgame;
mod ordering;
mod parallel;
mod probcut;
mod searcher;
mod shared;
mod stage;
mod table;
#[cfg(test)]
mod tests;
mod window;

pub use analysis::{Analysis, Goal};
pub use parallel::Search;
pub use table::Table;
#[cfg(feature = "trainer")]
pub use {probcut::error_terms, stage::Stage};
