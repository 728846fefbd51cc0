//! Adjusts the beam's width layer by layer, so that a run finishes just as its share of the budget ends.

use crate::engines::work_budget::WorkBudget;

pub struct WidthControl {
    start: f64,
    allowance: f64,
    /// The predicted work of the finished layers, at the widths that they had.
    prediction: f64,
}

impl WidthControl {
    pub fn new(budget: &WorkBudget, allowance: f64) -> Self {
        Self { start: budget.spent(), allowance, prediction: 0.0 }
    }

    /// The width that the rest of the run can afford, given its predicted work at a width of 1.
    pub fn width(&self, budget: &WorkBudget, predicted_work: f64) -> f64 {
        let spent = budget.spent() - self.start;
        // The first layers are too small to show how wrong the prediction is, so the correction starts damped.
        let prior = self.allowance / 50.0 + 1.0;
        (self.allowance - spent).max(0.0) / predicted_work.max(1.0) * (self.prediction + prior) / (spent + prior)
    }

    pub fn layer_done(&mut self, prediction: f64) {
        self.prediction += prediction;
    }
}
