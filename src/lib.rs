//! Five small games, played in a spreadsheet.
//!
//! cellplay is a program: its stable interfaces are the command line, the Lua API and the `serve` protocol. The default
//! feature `cli` adds `run`, which is that program. Without it the crate is the core alone, which needs no disk and no
//! thread. A host such as the WebAssembly binding uses it through [`Core`]. That interface is not stable yet.

// Parts of the core, such as the Excel macros, are called only by the program. The build with the `cli` feature still
// finds code that is truly dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod embedding;
mod engines;
mod error;
#[cfg(feature = "cli")]
mod frontends;
mod game;
mod home;
mod lua;
mod midend;
mod notation;
mod search;
mod session;
mod sheet;
#[cfg(feature = "cli")]
mod store;
mod text;
mod workbook;
mod xlsx;

pub use embedding::{Core, HeldGame, OpenGame, Reply, WebPage};
pub use engines::stop::Stop;
#[cfg(all(feature = "web", not(feature = "cli")))]
pub use engines::trained_weights::fetch_weights_with;
pub use error::{Code, Error, Remedy, Result};
#[cfg(feature = "cli")]
pub use frontends::cli::run;
pub use game::{Autoplay, Command, Input, Settings};
pub use home::library::{Platform, Scripts};
pub use home::{FileInfo, MemoryStorage, Storage};
pub use lua::{Clock, TICK, Timer};
pub use session::Setup;

/// What `examples/train.rs` runs.
#[cfg(feature = "trainer")]
#[doc(hidden)]
pub mod training {
    pub use crate::engines::color_junction::{
        compare_networks as compare_color_junction, improve_network as improve_color_junction,
        train_linear as train_color_junction_linear, train_network as train_color_junction,
    };
    pub use crate::engines::gomoku::trainer::{
        compare as compare_gomoku, improve as improve_gomoku, train as train_gomoku,
    };
    pub use crate::engines::minesweeper::trainer::train as train_minesweeper;
    pub use crate::engines::othello::trainer::probcut::train as train_othello_probcut;
    pub use crate::engines::othello::trainer::{
        compare as compare_othello, improve as improve_othello, train as train_othello,
    };
    pub use crate::engines::trained_weights::TrainedWeights;
    pub use crate::engines::training::{Checkpoint, Estimate};
}
