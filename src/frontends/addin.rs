//! Packing and installing the two add-ins.

pub mod consent;
pub mod excel;
pub mod extension;
pub mod installation;
mod macos;
