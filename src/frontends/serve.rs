//! `cellplay serve`: the protocol that both add-ins speak. Nothing here knows any one game.

mod history;
mod mailbox;
mod play;
mod protocol;
mod start;
mod transport;

pub use transport::{from_mailbox, on_standard_streams};
