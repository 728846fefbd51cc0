//! How much a search may spend.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub const MAX_THREADS: usize = 64;

type Progress = Arc<dyn Fn(f64) + Send + Sync>;

/// With a deadline a search runs by the clock. Without one it counts nodes, so that its result depends on neither the
/// machine nor the number of threads.
#[derive(Clone)]
pub struct Budget {
    pub deadline: Option<Instant>,
    /// Scales each search's own default count of nodes.
    pub effort: f64,
    pub threads: usize,
    /// Set on Ctrl+C: return the best found so far.
    pub interrupted: Arc<AtomicBool>,
    /// Told the share of the work done, from 0 to 1.
    pub progress: Option<Progress>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { deadline: None, effort: 1.0, threads: 1, interrupted: Arc::default(), progress: None }
    }
}

impl Budget {
    /// The same budget with a clock that starts now, or with none.
    pub fn thinking(&self, time: Option<Duration>) -> Self {
        Self { deadline: time.and_then(|time| Instant::now().checked_add(time)), ..self.clone() }
    }

    /// The nodes allowed to a search whose default is `usual`. The clock lifts the limit.
    pub fn nodes(&self, usual: u64) -> u64 {
        if self.deadline.is_some() { u64::MAX } else { ((usual as f64 * self.effort) as u64).max(1) }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Reads the clock, so ask every few thousand nodes.
    pub fn must_stop(&self) -> bool {
        self.is_interrupted() || self.time_left().is_some_and(|left| left.is_zero())
    }

    /// From 0 to 1: of the `time` that was left at the start, or without a clock of the `allowed` nodes.
    pub fn share_spent(&self, time: Option<Duration>, spent: u64, allowed: u64) -> f64 {
        match self.time_left().zip(time) {
            Some((left, time)) => 1.0 - left.div_duration_f64(time).max(0.0),
            None => (spent as f64 / allowed as f64).min(1.0),
        }
    }

    pub fn report(&self, share_done: f64) {
        if let Some(progress) = &self.progress {
            progress(share_done);
        }
    }
}
