//! A small neural network that predicts the points still to come, under SameGame's rules on boards up to 16 x 16.

mod evaluator;
mod features;
pub mod layers;
mod position;
mod removal;
#[cfg(feature = "trainer")]
pub mod trainer;

pub use evaluator::NetworkEvaluator;
