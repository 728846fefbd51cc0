//! The process around a long command: Ctrl+C, a progress bar, and a cap on its memory.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::args::Search;
use crate::session::SearchLimit;

const BAR_LENGTH: u64 = 1000;
/// A command that is done sooner shows no bar.
const QUIET_START: Duration = Duration::from_millis(400);

/// From now on Ctrl+C sets this flag, and only a second one ends the process.
pub fn interruption() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let install = || {
        let flag = Arc::new(AtomicBool::new(false));
        let shared = flag.clone();
        // Without a handler Ctrl+C ends the process at once, which loses nothing that was written.
        let _ = ctrlc::set_handler(move || {
            if shared.swap(true, Relaxed) {
                std::process::exit(130);
            }
        });
        flag
    };
    FLAG.get_or_init(install).clone()
}

/// A bar on standard error, if that is a terminal. It goes when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    pub pace: SearchLimit,
}

impl Progress {
    pub fn of(search: &Search) -> Self {
        let style =
            ProgressStyle::with_template("{bar:30} {elapsed} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let (bar, started) = (ProgressBar::new(BAR_LENGTH).with_style(style), Instant::now());
        let mut pace = search.pace();
        pace.budget.interrupted = interruption();
        if !bar.is_hidden() {
            let bar = bar.clone();
            pace.budget.progress = Some(Arc::new(move |share| {
                if started.elapsed() > QUIET_START {
                    bar.set_position((share * BAR_LENGTH as f64) as u64);
                }
            }));
        }
        Self { bar, pace }
    }

    pub fn count_moves(&self, moves: usize) {
        if self.bar.elapsed() > QUIET_START {
            self.bar.set_message(format!("move {moves}"));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// glibc reserves 64 MB of addresses for each thread, and rust_xlsxwriter starts a thread for each sheet. Under
/// `ulimit -v` that alone would use up the allowance.
pub fn fit_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the first call only fills in `limit`, and the second sets an option before any other thread exists.
        unsafe {
            if libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY {
                libc::mallopt(libc::M_ARENA_MAX, 1);
            }
        }
    }
}
