//! Stops a script that runs on and on.
//!
//! A hook raises an error in Lua code that is overdue. Hooks do not run inside Lua's C functions, such as a pattern
//! match, so a call that still does not return ends the process. No workbook is being written while a script runs.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError, Weak};
use std::time::Duration;

use crate::error::{Code, Error};

/// Time is counted in ticks and not read from a clock, so a laptop that slept is not taken for a script that hung.
const TICK: Duration = Duration::from_millis(100);
const OVERDUE: u32 = 30;
const HUNG: u32 = 40;
/// A solver keeps to its own budget. Only a few calls are excused, or a loop around one would never end.
const EXCUSED_SOLVER_CALLS: u32 = 3;

pub(super) const TOO_SLOW: &str = "the script ran for 3 seconds without an answer; is there an endless loop?";

type Reporter = Box<dyn Fn(&Error) + Send + Sync>;

static WATCHES: Mutex<Vec<Weak<Watch>>> = Mutex::new(Vec::new());
static LAST_WORDS: OnceLock<Reporter> = OnceLock::new();

/// Sets how a hung script is reported before the process ends.
pub fn on_hang(report: impl Fn(&Error) + Send + Sync + 'static) {
    LAST_WORDS.get_or_init(|| Box::new(report));
}

#[derive(Default)]
pub(super) struct Watch {
    running: AtomicBool,
    ticks: AtomicU32,
    solver_calls: AtomicU32,
    suspect: Mutex<String>,
}

impl Watch {
    pub fn new() -> Arc<Self> {
        static START: Once = Once::new();
        // Where no thread can be had, the game still plays.
        START.call_once(|| drop(std::thread::Builder::new().stack_size(256 << 10).spawn(patrol)));
        let watch = Arc::<Self>::default();
        let mut watches = WATCHES.lock().unwrap_or_else(PoisonError::into_inner);
        watches.retain(|other| other.strong_count() > 0);
        watches.push(Arc::downgrade(&watch));
        watch
    }

    /// Names a file that a hang is laid to.
    pub fn suspect(&self, file: &str) {
        let mut files = self.suspect.lock().unwrap_or_else(PoisonError::into_inner);
        *files = if files.is_empty() { file.into() } else { format!("{files} or {file}") };
    }

    pub fn timed<T>(&self, call: impl FnOnce() -> T) -> T {
        if self.running.swap(true, Relaxed) {
            return call();
        }
        self.solver_calls.store(0, Relaxed);
        let answer = call();
        self.running.store(false, Relaxed);
        self.ticks.store(0, Relaxed);
        answer
    }

    pub fn excusing<T>(&self, solver: impl FnOnce() -> T) -> T {
        let excused = self.solver_calls.fetch_add(1, Relaxed) < EXCUSED_SOLVER_CALLS;
        let was_running = self.running.swap(!excused, Relaxed);
        let answer = solver();
        self.running.store(was_running, Relaxed);
        answer
    }

    /// For a search that is still within its budget.
    pub fn extend(&self) {
        self.ticks.store(0, Relaxed);
    }

    pub fn is_overdue(&self) -> bool {
        self.ticks.load(Relaxed) >= OVERDUE
    }
}

fn patrol() {
    loop {
        std::thread::sleep(TICK);
        let watches = WATCHES.lock().unwrap_or_else(PoisonError::into_inner);
        for watch in watches.iter().filter_map(Weak::upgrade) {
            if watch.running.load(Relaxed) && watch.ticks.fetch_add(1, Relaxed) >= HUNG {
                let files = watch.suspect.lock().unwrap_or_else(PoisonError::into_inner);
                let files = if files.is_empty() { "the game's script" } else { &files };
                let cause = "stuck for 4 seconds in one call, such as a very slow string pattern";
                if let Some(report) = LAST_WORDS.get() {
                    report(&Code::Script.because(format!("{files}: {cause}")));
                }
                std::process::exit(1);
            }
        }
    }
}
