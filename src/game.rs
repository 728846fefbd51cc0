//! What every game is, whatever it is written in.

mod address;
mod advice;
mod agreement;
mod choice;
pub mod computer;
mod input;
mod line;
mod manifest;
mod model;
mod moves;
mod origin;
mod pages;
mod phrases;
mod search;
mod state;
mod summary;
mod traits;
mod view;

pub use address::{Address, Area};
pub use advice::{Advice, Player, STEPS_FOR_ADVICE, Score, Solution, Strategy, Verdict};
pub use agreement::Pair;
pub use choice::{Choice, Gestures};
pub use input::{Autoplay, CellAction, CellInput, Command, Document, HistoryLength, Input, LONGEST_MARK, Settings};
pub use line::replayed;
pub use manifest::{MAIN_ACTION, MOST_SIDES, Manifest, NAMED_KEYS, PRESET, TYPE_ACTION};
pub use model::{Action, Model, Slot, Standing};
pub use moves::Move;
pub use origin::{Origin, Substitution};
pub use pages::{Card, StartView, TableView};
pub use phrases::{Appearance, FALLBACK_LANGUAGE, Phrases};
pub use state::{Event, Outcome, Snapshot, Status, Values};
pub use summary::{Chart, Figure, Summary};
pub use traits::{Game, Library, Position};
pub use view::{Board, Color, CommandCell, Control, MAX_BOARD_SIDE, Page, Panel, Picture, Preview, Scene, Style, View};
