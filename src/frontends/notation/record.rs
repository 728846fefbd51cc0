//! One game of a file, in the terms of our options.

use crate::game::Address;

#[derive(Debug, Default, PartialEq)]
pub struct GameRecord {
    /// Each is `KEY=VALUE`.
    pub options: Vec<String>,
    /// Without passes.
    pub squares: Vec<Address>,
}

impl GameRecord {
    pub fn into_settings(mut self) -> Vec<String> {
        let squares: Vec<String> = self.squares.iter().map(Address::to_string).collect();
        self.options.push(format!("transcript={}", squares.join(" ")));
        self.options
    }
}
