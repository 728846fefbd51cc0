//! From a view to cells, from cells to marks, and patches. Nothing here knows a file format.

mod board_layout;
mod cells;
mod control_layout;
mod displace;
mod drawn_cells;
mod entries;
mod grid;
mod guide;
pub mod history;
pub mod history_sums;
mod inputs;
mod layout;
mod locate;
pub mod marks;
mod ownership;
mod page_layout;
mod panel_layout;
pub mod patch;
mod placing;
mod raw;
mod rectangles;
mod redraw;
mod window;

pub use cells::{
    Align, ControlCell, Format, PLAIN_HEIGHT, PLAIN_WIDTH, Sheet, TINTED_COLUMNS, Weight, as_number, legal_name,
};
pub use displace::Displaced;
pub use drawn_cells::{BOARD_SHEET, DrawnCells};
pub use entries::Entries;
#[cfg(test)]
pub use entries::{Ink, Mark};
pub use guide::Guide;
pub use inputs::{cell_input, pending_cells, play_entries};
pub use layout::lay_out;
pub use page_layout::{start_sheet, table};
pub use patch::Patch;
pub use raw::{KEPT_OF_TEXT, RawBook, RawCell, RawSheet};
pub use redraw::{Canvas, Reach};
pub use window::Window;
