//! Translates between the events of `serve` and the LibreOffice extension, which sends and takes values as Calc has
//! them. The extension is installed by the program that it talks to, so this form may change in any release.

mod effects;
mod painting;
mod reading;

pub use effects::Reply;
pub use reading::to_event;
