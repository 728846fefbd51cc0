//! Color Junction.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod beam;
mod board;
pub mod dealer;
mod features;
mod judge;
mod layer;
mod mask;
mod pace;
mod problem;
pub mod rules;
mod search;
pub mod solver;
#[cfg(test)]
mod tests;
mod weights;
