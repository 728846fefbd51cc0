//! The files of trained weights. The program has them built in. A web page fetches each when a search first needs it.

/// The weights of one game's evaluation.
#[derive(Clone, Copy)]
pub enum TrainedWeights {
    Othello,
    Gomoku,
    ColorJunction,
}

#[cfg(any(feature = "cli", not(feature = "web")))]
impl TrainedWeights {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Othello => include_bytes!("othello/weights.bin"),
            Self::Gomoku => include_bytes!("gomoku/weights.bin"),
            Self::ColorJunction => include_bytes!("color_junction/network/weights.bin"),
        }
    }
}

/// The numbers in a file of weights, which are little-endian `i16`s.
pub fn numbers_in(file: &[u8]) -> impl Iterator<Item = i16> {
    file.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair))
}

#[cfg(all(feature = "web", not(feature = "cli")))]
pub use fetched::{fetch_weights, fetch_weights_with};

#[cfg(all(feature = "web", not(feature = "cli")))]
mod fetched {
    use std::sync::OnceLock;

    use super::TrainedWeights;

    type Fetch = Box<dyn Fn(&str) -> Vec<u8> + Send + Sync>;

    static FETCH: OnceLock<Fetch> = OnceLock::new();

    /// Call this before any game is played. `fetch` is given a game's name, and returns its weights.
    pub fn fetch_weights_with(fetch: impl Fn(&str) -> Vec<u8> + Send + Sync + 'static) {
        FETCH.get_or_init(|| Box::new(fetch));
    }

    /// The bytes are never freed, so call this only once for each game.
    pub fn fetch_weights(game: &str) -> &'static [u8] {
        FETCH.get().expect("the host has called fetch_weights_with")(game).leak()
    }

    impl TrainedWeights {
        /// Each engine calls this once, and keeps the result.
        pub fn bytes(self) -> &'static [u8] {
            fetch_weights(match self {
                Self::Othello => "othello",
                Self::Gomoku => "gomoku",
                Self::ColorJunction => "color-junction",
            })
        }
    }
}
