//! What the computer asks of a script: its advice, its players, and a model for the general search.

pub mod advice;
mod fields;
pub mod model;
pub mod players;
pub mod solver_agreement;
pub mod training;
