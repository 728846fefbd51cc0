//! Lays a view out in rows, columns and formats.

pub mod board_cells;
mod board_layout;
mod column_flow;
pub mod control_layout;
pub mod layout;
mod offset_layout;
pub mod page_layout;
pub mod panel_layout;
