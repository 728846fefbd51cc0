//! Color Junction.

pub mod dealer;
pub mod rules;
pub mod solver;
