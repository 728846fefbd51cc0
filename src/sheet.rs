//! Turns a view into cells, reads marks from cells, and computes patches. Nothing here knows a file format.

mod cells;
pub mod data_sheet;
mod drawn_cells;
pub mod formulas;
mod grid;
mod guide;
pub mod history;
pub mod history_sums;
mod laying_out;
mod patching;
mod placement;
mod raw;
mod reading;
mod rectangles;

pub use cells::{
    Align, BARE_PAGE, Border, ControlCell, Format, PLAIN_HEIGHT, PLAIN_WIDTH, Sheet, TINTED_COLUMNS, Weight, as_number,
    legal_name,
};
pub use drawn_cells::{BOARD_SHEET, DrawnCells};
pub use formulas::survey::Survey;
pub use guide::Guide;
pub use laying_out::board_cells::{Size, cell_format};
pub use laying_out::layout::lay_out;
pub use laying_out::page_layout::{start_sheet, table};
pub use patching::canvas::{Canvas, Reach};
pub use patching::patch;
pub use patching::patch::Patch;
pub use patching::placing::{Moved, Placed};
pub use patching::redraw::Redrawing;
pub use raw::{KEPT_OF_TEXT, RawBook, RawCell, RawSheet, WINDOW};
pub use reading::entries::Entries;
#[cfg(test)]
pub use reading::entries::{Ink, Mark};
pub use reading::inputs::{cell_input, entry_inputs, pending_cells, play_entries};
pub use reading::window::Window;
pub use reading::window_texts::WindowTexts;
pub use reading::{findings, marks};
pub use rectangles::rectangles;
