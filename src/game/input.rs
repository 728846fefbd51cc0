//! Everything that a player can ask of a game. Every front end turns its own events into these inputs.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::address::Address;
use super::definition::phrases::Appearance;

/// The most characters in a mark. Longer text in a cell is taken for a note.
pub const LONGEST_MARK: usize = 12;
const CHOICE_PREFIX: &str = "set:";

/// One thing that a player has done.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// An action on a cell. All cell inputs of one step are played together, as one turn.
    Cell(CellInput),
    /// A move as text, such as `H8` or `flag:C5`. Each such move is a turn of its own.
    Move(String),
    /// A press of a key that the game uses. Each press is a turn of its own.
    Key(String),
    /// The passing of time, in a game that asks for ticks.
    Tick,
    Command(Command),
}

impl Input {
    /// Whether the input makes a move for the player.
    pub fn plays(&self) -> bool {
        match self {
            Self::Command(command) => matches!(command, Command::Auto(_) | Command::Resume),
            _ => true,
        }
    }
}

/// Something that a player has done to one cell of the board.
#[derive(Clone, Debug, PartialEq)]
pub struct CellInput {
    /// The cell, counted from the board's corner.
    pub cell: Address,
    /// The address by which the player knows the cell.
    pub name: Address,
    pub action: CellAction,
}

/// What was done to a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum CellAction {
    /// A click, with the action that the script gives to this kind of click.
    Click(String),
    Type(String),
    Paint,
    Erase,
}

/// A request that is not a move. It comes from a button, a menu or the command line.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Undo,
    Redo,
    Hint,
    Restart,
    /// Another deal with the same options.
    New,
    /// Today's deal, with the same options.
    Daily,
    /// Add a sheet that has the game as plain values.
    DataSheet,
    /// The computer plays itself for a while, to learn this game.
    Practise,
    /// A new game that begins with this many of the present game's turns.
    PlayOnFrom(usize),
    Auto(Autoplay),
    Configure(Settings),
    /// Take on the rules that the script has now.
    AdoptRules,
    /// Sets one of the settings on the sheet. If it is a rule, a new game begins.
    Choose {
        name: String,
        value: String,
    },
    /// Play for the side to move, though it was last played from another computer.
    TakeSeat,
    /// In a game with secrets: uncover the sheet for the side to move.
    Sit,
    /// In a game with secrets: uncover the sheet for the side that has just moved.
    LookAgain,
    Cover,
    /// Stop the ticks of an open game.
    Pause,
    /// Set an open game's ticks going. A game that is not open goes on by one tick.
    Resume,
    Open(Document),
}

/// What a button can ask the front end to open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Document {
    Review,
    Records,
    StartSheet,
    Script,
}

impl Command {
    /// The commands that every sheet offers, in the order in which they are shown. Each name is also the key of a
    /// phrase.
    pub const MENU: [(&str, Self); 9] = [
        ("undo", Self::Undo),
        ("redo", Self::Redo),
        ("hint", Self::Hint),
        ("restart", Self::Restart),
        ("new", Self::New),
        ("review", Self::Open(Document::Review)),
        ("records", Self::Open(Document::Records)),
        ("games", Self::Open(Document::StartSheet)),
        ("edit", Self::Open(Document::Script)),
    ];

    /// The name of the button that gives a setting this value.
    pub fn name_of_choice(setting: &str, value: &str) -> String {
        format!("{CHOICE_PREFIX}{setting}={value}")
    }

    /// The command of this name. It is one of `MENU`, or a button that a sheet shows only when it applies.
    pub fn named(name: &str) -> Option<Self> {
        if let Some((setting, value)) = name.strip_prefix(CHOICE_PREFIX).and_then(|choice| choice.split_once('=')) {
            return Some(Self::Choose { name: setting.into(), value: value.into() });
        }
        let others = [
            ("adopt", Self::AdoptRules),
            ("take_seat", Self::TakeSeat),
            ("sit", Self::Sit),
            ("look_again", Self::LookAgain),
            ("cover", Self::Cover),
            ("daily", Self::Daily),
            ("data", Self::DataSheet),
            ("practise", Self::Practise),
            ("pause", Self::Pause),
            ("resume", Self::Resume),
        ];
        Self::MENU.into_iter().chain(others).find(|(known, _)| *known == name).map(|(_, command)| command)
    }
}

/// The computer plays in the player's place, to the end of the game or level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Autoplay {
    /// The names of the computer's players: one for each side, or one for all sides.
    pub players: Vec<String>,
    pub most_moves: Option<usize>,
    /// Whether to begin with a random opening, and log the whole game as one turn, which is much quicker.
    pub is_simulation: bool,
}

/// Changes to the options and the appearance of a game. Whatever is not set stays as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// The chosen options, each written as `KEY=VALUE`.
    pub options: Vec<String>,
    pub language: Option<String>,
    pub theme: Option<String>,
    pub history: Option<HistoryLength>,
}

impl Settings {
    /// `appearance`, with the language and the theme of these settings wherever the settings specify them.
    pub fn applied_to(&self, appearance: Appearance) -> Appearance {
        Appearance {
            language: self.language.clone().unwrap_or(appearance.language),
            theme: self.theme.clone().unwrap_or(appearance.theme),
        }
    }
}

/// How many earlier turns get a sheet. `None` means all turns.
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
        if text == "all" {
            return Ok(Self(None));
        }
        let turns = text.parse().map_err(|_| "expected a number, or all")?;
        Ok(Self(Some(turns)))
    }
}
