//! Playing any game: [`start`] makes a save, [`step`] turns a save and inputs into the next save, and [`draw`] shows a
//! save. None of these functions changes its arguments.

mod commands;
mod context;
mod inputs;
mod live_game;
mod saving;
mod showing;
mod start;
mod step;
mod studies;
mod turns;

pub use context::{Context, SearchLimit, Timing};
pub use inputs::cell_inputs::{meaningful_cells, starts_a_path};
pub use inputs::pasted::squares as pasted_squares;
pub use inputs::transcript::transcript;
pub use live_game::{News, Step, require_playing};
pub use saving::encoding;
pub use saving::results::GameResult;
pub use saving::save::{DataSheet, Help, Save};
pub use showing::controls::{LANGUAGE, THEME, describe_rules, rule_settings, spelled as spelled_value, value_caption};
pub use showing::draw::{draw, draw_for_mover, draw_frame, draw_history};
pub use showing::game_data::game_data;
pub use showing::instructions::HowToPlay;
pub use showing::report::report;
pub use showing::start_view::{RESUME, START, any_game, draw_start, sample_picture};
pub use start::{Setup, start, start_daily};
pub use step::{after_edit, step, timed_step};
pub use studies::board_review::{BoardReview, ReviewButton};
pub use studies::check;
pub use studies::practice;
pub use studies::review;
pub use studies::simulate;
pub use turns::clock::{is_running as is_clock_running, spelled_time};
pub use turns::frames::PAUSE_BEFORE_REPLY;
pub use turns::scores::keep_scores;
pub use turns::secrets::{require_seat, viewer};
pub use turns::ticks::replaces_tick;
