//! What every game is, whatever it is written in.

mod address;
mod summary;
mod view;

pub use address::{Address, Area};
pub use summary::{Chart, Figure, Summary};
pub use view::{Board, Color, CommandCell, MAX_BOARD_SIDE, Page, Panel, Style, View};
