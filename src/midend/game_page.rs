//! A game while it is open.
//!
//! Whatever the player asks for becomes a request (`asking`). Requests run one at a time, each as one step (`running`).
//! The result is painted (`painting`), and stored once the player pauses (`storing`). A review
//! takes over the board until it is closed or the game changes (`reviewing`). In a game with ticks, time makes
//! requests too (`ticking`).

mod asking;
mod data_sheet;
mod painting;
mod reviewing;
mod running;
mod state;
mod storing;
mod ticking;

pub use state::GamePage;
