//! All that a player can ask of a game. Every front end turns its own events into these.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::address::Address;

/// In characters. Anything longer is a note.
pub const LONGEST_MARK: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// The cell inputs of one step are played together, as one turn.
    Cell(CellInput),
    /// A move as it is spelled, such as `H8` or `flag:C5`. Each is a turn.
    Move(String),
    /// One of the keys that the game asks for. Each is a turn.
    Key(String),
    Command(Command),
}

#[derive(Clone, Debug, PartialEq)]
pub struct CellInput {
    /// Counted from the board's corner.
    pub cell: Address,
    /// The address by which the player knows the cell.
    pub name: Address,
    pub action: CellAction,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CellAction {
    /// With the action that the script gives to this kind of click.
    Click(String),
    Type(String),
    Paint,
    Erase,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Undo,
    Redo,
    Hint,
    Restart,
    /// Another deal with the same options.
    New,
    Auto(Autoplay),
    Configure(Settings),
    /// Take on the rules that the script has now.
    AdoptRules,
}

impl Command {
    /// The commands that a sheet offers, in its order. Each name is also the key of a phrase.
    pub const MENU: [(&str, Self); 5] = [
        ("undo", Self::Undo),
        ("redo", Self::Redo),
        ("hint", Self::Hint),
        ("restart", Self::Restart),
        ("new", Self::New),
    ];
}

/// The computer plays in the player's place, to the end of the game or level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Autoplay {
    /// One for each side, or one for all.
    pub players: Vec<String>,
    pub most_moves: Option<usize>,
    /// Begin with a random opening, and log the whole game as one turn, which is much quicker.
    pub is_simulation: bool,
}

/// Whatever is not set stays as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Each is `KEY=VALUE`.
    pub options: Vec<String>,
    pub language: Option<String>,
    pub theme: Option<String>,
    pub history: Option<HistoryLength>,
}

/// How many earlier turns get a sheet. `None` is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HistoryLength(pub Option<usize>);

impl Default for HistoryLength {
    fn default() -> Self {
        Self(Some(5))
    }
}

impl FromStr for HistoryLength {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let turns = (text != "all").then(|| text.parse()).transpose();
        turns.map(Self).or(Err("expected a number, or all"))
    }
}
