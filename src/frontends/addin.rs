//! Packing and installing the two add-ins.

pub mod extension;
pub mod installation;
