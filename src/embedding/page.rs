//! The core's half of the web page: all that the page decides, so that the page itself only relays and draws.

mod arrival;
mod backup;
mod drawing;
mod editing;
mod kept_game;
mod link;
mod lists;
mod pane;
mod playing;
mod requests;
mod searching;

pub use requests::{Reply, WebPage};
