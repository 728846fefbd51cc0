//! Color Junction, a form of SameGame. `docs/solvers/color-junction.md` explains the solver.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod beam;
mod board;
pub mod dealer;
mod dispatch;
mod evaluator;
mod features;
mod layer;
mod linear;
mod mask;
mod move_cache;
mod network;
mod plan;
mod prefix;
mod problem;
pub mod rules;
mod run;
mod search;
pub mod solver;
#[cfg(test)]
mod tests;
mod weights;
mod width;

#[cfg(feature = "trainer")]
pub use {linear::trainer::train as train_linear, network::trainer::train as train_network};
