//! The command line.

mod addin;
mod app;
mod args;
mod dispatch;
mod listing;
mod play;
mod printing;
mod process;
mod referee;
mod report;
mod scripts;
mod setup;
mod start;
mod studies;
mod terminal;
mod turn;
mod watch;
mod way;
mod window_state;

pub use dispatch::run;
