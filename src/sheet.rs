//! From a view to cells, from cells to marks, and patches. Nothing here knows a file format.

mod board_layout;
mod cells;
mod drawn_cells;
mod entries;
mod guide;
pub mod history;
pub mod history_sums;
mod inputs;
mod layout;
pub mod marks;
mod panel_layout;
mod patch;
mod raw;
mod window;

pub use cells::{Align, Format, PLAIN_HEIGHT, PLAIN_WIDTH, Sheet, TINTED_COLUMNS, Weight, as_number, legal_name};
pub use drawn_cells::DrawnCells;
pub use entries::Entries;
#[cfg(test)]
pub use entries::{Ink, Mark};
pub use guide::Guide;
pub use inputs::{cell_input, pending_cells, play_entries};
pub use layout::lay_out;
pub use patch::Patch;
pub use raw::{KEPT_OF_TEXT, RawBook, RawCell, RawSheet};
pub use window::Window;
