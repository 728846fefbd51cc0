//! The midend in a host whose clock and searches are in the test's hands.

mod fake_host;
mod frames;
mod mouse;
mod practice;
mod random_events;
mod review;
mod ticks;
mod time;
