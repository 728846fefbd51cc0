//! Chooses the beam's width, layer by layer, so that a run ends as its share of the budget does.

use std::time::Instant;

use crate::engines::budget::Budget;

/// A unit of work is one move tried on the smallest masks. The clock is turned into work at about this rate.
const WORK_PER_SECOND: f64 = 1e7;
const WORK_BETWEEN_CHECKS: u64 = 1 << 13;

/// The budget of a whole search, and how much of it is gone.
#[derive(Clone)]
pub struct Meter<'a> {
    pub budget: &'a Budget,
    start: Instant,
    pub total: f64,
    /// Counted work, which the clock overrules if there is one.
    pub work: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget, usual_work: u64) -> Self {
        let by_clock = budget.time_left().map(|time| time.as_secs_f64() * WORK_PER_SECOND);
        let total = by_clock.unwrap_or(budget.nodes(usual_work) as f64);
        Self { budget, start: Instant::now(), total, work: 0, next_check: 0 }
    }

    pub fn spent(&self) -> f64 {
        match self.budget.deadline {
            Some(_) => self.start.elapsed().as_secs_f64() * WORK_PER_SECOND,
            None => self.work as f64,
        }
    }

    pub fn left(&self) -> f64 {
        if self.budget.is_interrupted() { 0.0 } else { (self.total - self.spent()).max(0.0) }
    }

    /// `None` once the search must stop.
    #[inline(always)]
    pub fn spend(&mut self, work: u64) -> Option<()> {
        self.work += work;
        if self.work >= self.next_check {
            if self.budget.must_stop() {
                return None;
            }
            self.next_check = self.work + WORK_BETWEEN_CHECKS;
            self.budget.report((self.spent() / self.total).min(1.0));
        }
        Some(())
    }
}

pub struct Pace {
    start: f64,
    allowance: f64,
    /// The work that the layers done were forecast to take, at the widths that they had.
    forecast: f64,
}

impl Pace {
    pub fn new(meter: &Meter, allowance: f64) -> Self {
        Self { start: meter.spent(), allowance, forecast: 0.0 }
    }

    /// The width that the rest of the run can afford, if it is forecast to take `demand` at a width of 1.
    pub fn width(&self, meter: &Meter, demand: f64) -> f64 {
        let spent = meter.spent() - self.start;
        // The first layers are too small to show how far off the forecast is.
        let prior = self.allowance / 50.0 + 1.0;
        (self.allowance - spent).max(0.0) / demand.max(1.0) * (self.forecast + prior) / (spent + prior)
    }

    pub fn passed(&mut self, forecast: f64) {
        self.forecast += forecast;
    }
}
