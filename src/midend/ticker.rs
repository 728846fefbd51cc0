//! When the next tick of a game is due, and the input that waits for it.

use std::collections::VecDeque;
use std::time::Duration;

use crate::game::Input;

/// A tick that is this late means that the window was held up, and that the player may have looked away.
const STALL: Duration = Duration::from_secs(2);
/// Ticks that come faster than this leave no time for other work between them.
const HURRIED: Duration = Duration::from_millis(500);
const MOST_WAITING: usize = 8;
/// Once this many inputs wait, a repeat of the last is dropped, so that a held key leaves room for the next key.
const MOST_WAITING_FOR_A_REPEAT: usize = 3;

/// The timer of a game with ticks. It begins paused.
#[derive(Default)]
pub struct Ticker {
    is_running: bool,
    /// The time between ticks in the present position, or `None` while the game asks for no tick.
    interval: Option<Duration>,
    /// The time from which the interval counts. That is when the last tick was due, and not when it came, so that
    /// lateness does not add up.
    since: Duration,
    /// When the last tick really came.
    last_tick: Option<Duration>,
    /// The keys and clicks that are to take the place of the next ticks, one each.
    waiting: VecDeque<Input>,
}

impl Ticker {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn is_hurried(&self) -> bool {
        self.is_running && self.interval.is_some_and(|interval| interval < HURRIED)
    }

    /// Sets the game going. The first tick comes after a whole interval.
    pub fn resume(&mut self, now: Duration) {
        self.is_running = true;
        self.since = now;
        self.last_tick = None;
    }

    pub fn pause(&mut self) {
        self.is_running = false;
        self.waiting.clear();
    }

    /// Makes a tick due now.
    pub fn skip_wait(&mut self, now: Duration) {
        self.since = now.saturating_sub(self.interval.unwrap_or_default());
    }

    /// Takes the interval of a new position. It counts from the last tick, or from now if no tick was asked for before.
    pub fn set_interval(&mut self, interval: Option<Duration>, now: Duration) {
        self.since = match (self.interval, interval) {
            (Some(_), Some(interval)) => self.since.max(now.saturating_sub(interval)),
            _ => now,
        };
        self.interval = interval;
    }

    /// The time of the next tick. A late tick is made up for by shorter waits, but none is under half an interval.
    pub fn next_tick(&self) -> Option<Duration> {
        let interval = self.interval.filter(|_| self.is_running)?;
        let earliest = self.last_tick.map_or(Duration::ZERO, |last| last + interval / 2);
        Some(earliest.max(self.since + interval))
    }

    /// The time at which the game was held up, if the next tick is long overdue.
    pub fn stalled_at(&self, now: Duration) -> Option<Duration> {
        self.next_tick().filter(|due| now >= *due + STALL)
    }

    /// Notes that the tick that was due has come. If it is more than an interval late, the lost time stays lost.
    pub fn note_tick(&mut self, now: Duration) {
        let interval = self.interval.unwrap_or_default();
        let due = self.since + interval;
        self.since = if now > due + interval { now } else { due };
        self.last_tick = Some(now);
    }

    pub fn keep_for_tick(&mut self, input: Input) {
        let room = if self.waiting.back() == Some(&input) { MOST_WAITING_FOR_A_REPEAT } else { MOST_WAITING };
        if self.waiting.len() < room {
            self.waiting.push_back(input);
        }
    }

    pub fn take_waiting(&mut self) -> Option<Input> {
        self.waiting.pop_front()
    }
}
