//! All that happens while a game is open: events go in, and effects come out.
//!
//! The midend decides what a click means, what to do with input while the computer thinks, how the clock runs, how long
//! a frame stays and when to save. It reads no clock, opens no file and starts no thread. A host tells it the time with
//! each event, and carries out its effects in order.

mod animation;
mod dispatch;
mod effect;
mod event;
mod furniture;
mod game_page;
mod host;
mod pointer;
mod shared;
mod sheet_surface;
mod start_page;
mod surface;
mod task;
#[cfg(test)]
mod tests;
mod ticker;

pub use dispatch::{Midend, Opening};
pub use effect::{Effect, Paint, SavePatch, Shown};
pub use event::{Button, Event, Gesture};
pub use host::{Clicks, Host, Pace};
pub use task::{Destination, Done, Search, Stored, Task};
