//! Spreads numbered jobs over threads, each with a Lua state of its own.

use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::engines::budget::Budget;
use crate::error::{Code, Result};
use crate::game::Library;
use crate::game::{Appearance, Game};
use crate::store::home::Home;

const MOST_THREADS: usize = 32;
const STACK: usize = 8 << 20;

pub struct Workers<'a> {
    pub home: &'a Home,
    pub game: &'a str,
    pub dress: &'a Appearance,
    pub budget: &'a Budget,
}

impl Workers<'_> {
    /// The budget for the searches inside one job.
    pub fn budget_of_one(&self) -> Budget {
        Budget { threads: 1, progress: None, ..self.budget.clone() }
    }

    /// The results in the order of the jobs. After an interruption, only those that were finished before it.
    pub fn run<S, T: Send>(
        &self,
        jobs: usize,
        prepare: impl Fn(Rc<dyn Game>) -> Result<S> + Sync,
        work: impl Fn(&S, usize) -> Result<T> + Sync,
    ) -> Result<Vec<(usize, T)>> {
        let (threads, next) = (self.budget.threads.min(jobs).clamp(1, MOST_THREADS), AtomicUsize::new(0));
        let worker = || -> Result<Vec<(usize, T)>> {
            let script = crate::store::library::Scripts::new(self.home).load(self.game, self.dress)?;
            script.share_memory(threads)?;
            let (tools, mut done) = (prepare(script)?, Vec::new());
            loop {
                let job = next.fetch_add(1, Relaxed);
                if job >= jobs {
                    return Ok(done);
                }
                let result = work(&tools, job).inspect_err(|_| next.store(jobs, Relaxed))?;
                if self.budget.is_interrupted() {
                    return Ok(done);
                }
                done.push((job, result));
                self.budget.report(next.load(Relaxed).saturating_sub(threads - 1) as f64 / jobs as f64);
            }
        };
        std::thread::scope(|scope| {
            // A thread that cannot be had leaves its share to the others.
            let spawn = |_| std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, worker).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            let mut all = worker()?;
            for other in others {
                all.extend(other.join().map_err(|_| Code::Script.because("a worker thread failed"))??);
            }
            all.sort_unstable_by_key(|&(job, _)| job);
            Ok(all)
        })
    }
}
