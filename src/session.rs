//! Playing any game: [`start`] makes a save, [`step`] turns a save and inputs into the next one, and [`draw`] shows
//! it. None of them changes what it is given.

mod autoplay;
mod cell_inputs;
pub mod check;
mod check_advice;
mod clock;
mod context;
mod controls;
mod correspondence;
mod draw;
pub mod encoding;
mod keys;
mod live_game;
mod pasted;
mod replay;
mod report;
mod results;
pub mod review;
mod save;
mod seats;
mod selection;
pub mod simulate;
mod start;
mod start_view;
mod step;
mod transcript;
mod typed_moves;
mod undo;
mod unfinished;
mod workers;

pub use cell_inputs::meaningful_cells;
pub use clock::{is_running as is_clock_running, spelled_time};
pub use context::{Context, SearchLimit};
pub use controls::{LANGUAGE, THEME, phrase_or_word, spelled as spelled_value};
pub use draw::{HowToPlay, draw, draw_history};
pub use live_game::{News, Step, require_playing};
pub use report::report;
pub use results::GameResult;
pub use save::{Help, Save};
pub use start::{Setup, start};
pub use start_view::{RESUME, START, any_game, draw_start};
pub use step::{after_edit, step};
pub use transcript::transcript;
