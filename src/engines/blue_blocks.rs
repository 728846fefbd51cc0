//! Blue Blocks, a form of Lights Out. `docs/solvers/blue-blocks.md` explains the solver.

mod chase;
mod coset;
mod min_weight;
mod quarters;
pub mod rules;
pub mod solver;
mod walsh;
