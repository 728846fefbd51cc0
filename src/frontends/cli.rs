//! The command line.

mod addin;
mod app;
mod args;
mod dispatch;
mod listing;
mod printing;
mod process;
mod report;
mod scripts;
mod studies;
mod turn;
mod watch;

pub use dispatch::run;
