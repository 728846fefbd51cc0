//! Turns a save into a view or a report.

pub mod controls;
pub mod draw;
pub mod game_data;
pub mod highlights;
pub mod instructions;
mod move_names;
mod notices;
mod pacing;
pub mod report;
pub mod result_line;
pub mod start_view;
