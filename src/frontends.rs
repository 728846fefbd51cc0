//! The ways in: commands, `serve` with its add-ins, and the engine protocols.

pub mod addin;
pub mod cli;
