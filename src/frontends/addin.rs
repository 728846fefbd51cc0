//! Playing by click: the protocol that both add-ins speak, and their installation. Nothing here knows any one game.

mod extension;
mod history;
mod host;
pub mod installation;
mod protocol;
pub mod serve;
mod turn;
pub use extension::LibreOffice;
pub use host::Host;
