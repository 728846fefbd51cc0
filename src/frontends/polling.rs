//! Notices when a game's workbook is saved. Polling a few files costs next to nothing, and works on network drives too,
//! where change events do not.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::error::{Code, Error};
use crate::store::location::Location;

pub const POLL_EVERY: Duration = Duration::from_millis(60);
/// For how many polls a file may be unreadable before that is reported: it may be half written.
const RETRIES: u32 = 50;

/// A file as it was last seen.
#[derive(Default)]
struct Polled {
    modified_and_size: Option<(SystemTime, u64)>,
    /// The polls since it changed, until that change has been dealt with.
    waited: Option<u32>,
}

pub struct Polling {
    pub main_file: PathBuf,
    files: HashMap<PathBuf, Polled>,
}

impl Polling {
    /// Only changes from now on count.
    pub fn start(main_file: &Path) -> Self {
        let mut polling = Self { main_file: main_file.into(), files: HashMap::new() };
        polling.saved_files();
        polling.files.values_mut().for_each(|file| file.waited = None);
        polling
    }

    /// The files that have changed and then stayed the same for one poll. Each is listed until it is settled.
    pub fn saved_files(&mut self) -> Vec<PathBuf> {
        let own = [self.main_file.clone()].into_iter().chain(Location::for_file(&self.main_file).sibling());
        let mut ready = Vec::new();
        for path in own.flat_map(|path| [path.with_extension("ods"), path.with_extension("xls"), path]) {
            let now = path.metadata().ok().and_then(|found| Some((found.modified().ok()?, found.len())));
            let file = self.files.entry(path.clone()).or_default();
            if std::mem::replace(&mut file.modified_and_size, now) != now {
                file.waited = now.map(|_| 0);
            } else if let Some(waited) = &mut file.waited {
                *waited += 1;
                ready.push(path);
            }
        }
        ready
    }

    /// Takes the outcome of reading a saved file, and returns the error to report, unless another try may go better.
    pub fn settle(&mut self, path: PathBuf, failure: Option<Error>) -> Option<Error> {
        let may_pass = |error: &Error| {
            matches!(error.code, Code::EmptyFile | Code::DamagedFile | Code::Io | Code::ChangedMeanwhile)
        };
        let file = self.files.entry(path).or_default();
        if failure.as_ref().is_some_and(may_pass) && file.waited < Some(RETRIES) {
            return None;
        }
        file.waited = None;
        failure
    }
}
