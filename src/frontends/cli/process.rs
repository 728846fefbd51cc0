//! The process around a long command: Ctrl+C and a progress bar.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::session::Context;
use crate::text::printable;

const BAR_LENGTH: u64 = 1000;
/// The delay before the progress bar appears, so that a quick command shows none.
const QUIET_START: Duration = Duration::from_millis(400);

/// Runs before a second Ctrl+C ends the process.
pub static BEFORE_EXIT: OnceLock<fn()> = OnceLock::new();

/// Installs a Ctrl+C handler, and returns the flag that it sets. Only a second Ctrl+C ends the process.
pub fn interruption() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let install = || {
        let flag = Arc::new(AtomicBool::new(false));
        let shared = flag.clone();
        // A failure to set the handler is ignored. Ctrl+C then ends the process at once, which loses nothing that was
        // written.
        let _ = ctrlc::set_handler(move || {
            if shared.swap(true, Relaxed) {
                if let Some(tidy_up) = BEFORE_EXIT.get() {
                    tidy_up();
                }
                std::process::exit(130);
            }
        });
        flag
    };
    FLAG.get_or_init(install).clone()
}

/// A progress bar on standard error, if that is a terminal. The bar is erased when this is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// Makes the context's searches report to the bar, and end at Ctrl+C.
    pub fn show(context: &mut Context) -> Self {
        let style =
            ProgressStyle::with_template("{bar:30} {elapsed} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(BAR_LENGTH).with_style(style);
        let for_share = bar.clone();
        let for_moves = bar.clone();
        context.limit.budget.interrupted = interruption().into();
        if !bar.is_hidden() {
            context.limit.budget.progress = Some(Arc::new(move |share| {
                if for_share.elapsed() > QUIET_START {
                    for_share.set_position((share * BAR_LENGTH as f64) as u64);
                }
            }));
            context.on_move = Box::new(move |count| {
                if for_moves.elapsed() > QUIET_START {
                    for_moves.set_message(format!("move {count}"));
                }
            });
        }
        Self(bar)
    }

    /// Shows a text beside the bar.
    pub fn say(&self, text: &str) {
        self.0.set_message(printable(text));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
