//! Learns an evaluation for any game from the cells of its board.

mod choice;
mod file;
mod lookahead;
mod network;
mod progress;
mod self_play;
mod survey;
mod test_games;
pub mod trainer;
mod tuples;

pub use choice::{best_network, latest_training};
pub use file::{Training, encode};
pub use lookahead::Lookahead;
pub use network::Network;
pub use progress::Progress;
pub use self_play::learn_from_a_game;
pub use survey::{MOST_CELLS, untrained_network};
