//! Color Junction, a form of SameGame. `docs/solvers/color-junction.md` explains the solver.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod beam;
mod board;
#[cfg(feature = "trainer")]
mod comparison;
pub mod dealer;
mod dispatch;
mod evaluator;
mod features;
mod hash;
mod layer;
mod linear;
mod mask;
mod mask16;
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
pub use {
    comparison::compare as compare_networks, linear::trainer::train as train_linear,
    network::trainer::improve as improve_network, network::trainer::train as train_network,
};
