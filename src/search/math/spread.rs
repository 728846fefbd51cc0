//! The mean and the standard deviation of numbers that come one at a time, by Welford's method.

/// A summary of the numbers that have been added.
#[derive(Clone, Copy, Default)]
pub struct Spread {
    count: u32,
    mean: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
}

impl Spread {
    /// Adds a number. An infinite one is left out, since it would spoil the summary.
    pub fn add(&mut self, number: f64) {
        if !number.is_finite() {
            return;
        }
        self.count = self.count.saturating_add(1);
        let distance = number - self.mean;
        self.mean += distance / f64::from(self.count);
        self.squares += distance * (number - self.mean);
    }

    pub fn count(self) -> u32 {
        self.count
    }

    pub fn mean(self) -> f64 {
        self.mean
    }

    pub fn deviation(self) -> f64 {
        (self.squares / f64::from(self.count.max(1))).sqrt()
    }

    /// How many standard deviations a number lies above the mean.
    pub fn standard_score(self, number: f64) -> f64 {
        let deviation = self.deviation();
        if deviation > 0.0 { (number - self.mean) / deviation } else { 0.0 }
    }
}
