//! The course of a game: who plays, the clock, the computer's moves and going back.

pub mod autoplay;
pub mod clock;
pub mod correspondence;
pub mod daily;
pub mod frames;
pub mod scores;
pub mod seats;
pub mod secrets;
pub mod ticks;
pub mod undo;
pub mod unfinished;
