//! The interface that every game has, in whatever language it is written.

mod address;
mod advice;
mod agreement;
mod definition;
mod drawing;
mod input;
mod line;
mod model;
mod moves;
mod state;
mod traits;
mod viewer;

pub use address::{Address, Area};
pub use advice::{Advice, Player, STEPS_FOR_ADVICE, Score, ScriptAnswer, Solution, Strategy, TrainingPlace, Verdict};
pub use agreement::Pair;
pub use definition::choice::{Choice, Gestures};
pub use definition::manifest::{MAIN_ACTION, MOST_SIDES, Manifest, NAMED_KEYS, PRESET, TRANSCRIPT, TYPE_ACTION};
pub use definition::origin::{Origin, Substitution};
pub use definition::phrases::{Appearance, FALLBACK_LANGUAGE, ORIGINAL_THEME, Phrases};
pub use drawing::data::GameData;
pub use drawing::offset::Offset;
pub use drawing::pages::{Card, ChoiceRow, StartView, TableView};
pub use drawing::side_cells;
pub use drawing::summary::{Chart, Figure, Summary, SummaryRow};
pub use drawing::view::{
    Board, Changes, Color, CommandCell, Control, ControlPlace, MAX_BOARD_SIDE, Page, Panel, Picture, Preview, Scene,
    Style, View,
};
pub use input::{Autoplay, CellAction, CellInput, Command, Document, HistoryLength, Input, LONGEST_MARK, Settings};
pub use line::replay_line;
pub use model::{Counters, Field, Form, Model, MoveId, Slot, Standing};
pub use moves::{Move, TICK};
pub use state::{AnimationFrame, Event, Outcome, Snapshot, Status, Values};
pub use traits::{Catalog, Game, Library, Players, Position, PositionAdvice, PositionInput, PositionRules, Provenance};
pub use viewer::Viewer;
