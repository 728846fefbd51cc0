//! Monte Carlo tree search, for any game. A trial goes down the tree, adds a position, and judges that by a playout or
//! by a trained network.

mod conclusion;
mod descent;
mod ending;
mod playout;
mod selection;
mod setup;
mod states;
mod tree;
mod trial;

pub use setup::Mcts;
pub use tree::Tree;

use super::findings::Findings;
use super::learning::Network;
use super::searcher::Searcher;
use crate::error::Result;

/// Searches for as long as the searcher allows. With a network, it must be reading its boards by that network's legend.
pub fn search(searcher: &mut Searcher, network: Option<&Network>) -> Result<Findings> {
    let mut search = Mcts::new(searcher, network)?;
    search.run(searcher)?;
    Ok(search.conclude(searcher))
}
