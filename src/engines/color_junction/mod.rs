//! Color Junction.

pub mod rules;
