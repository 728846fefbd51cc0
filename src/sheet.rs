//! From a view to cells, from cells to marks, and patches. Nothing here knows a file format.

mod board_layout;
mod cells;
mod drawn_cells;
mod entries;
pub mod history_sums;
mod layout;
pub mod marks;
mod panel_layout;
pub mod patch;

pub use cells::{Align, Border, Format, PLAIN_HEIGHT, PLAIN_WIDTH, Placement, Sheet, Weight};
pub use drawn_cells::DrawnCells;
pub use entries::{Entries, Ink, LONGEST_MARK, Mark, Stray};
pub use layout::Guide;
