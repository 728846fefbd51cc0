//! Counts one stage's work against the budget.

use crate::engines::budget::Budget;

const STEPS_BETWEEN_LOOKS: u64 = 20_000;

pub struct Meter {
    budget: Budget,
    allowed: u64,
    spent: u64,
    next_look: u64,
}

impl Meter {
    /// Allows `usual` steps or, by the clock, `share` of the time that is left.
    pub fn new(budget: &Budget, usual: u64, share: f64) -> Self {
        let time = budget.time_left().map(|left| left.mul_f64(share));
        Self { budget: budget.thinking(time), allowed: budget.nodes(usual), spent: 0, next_look: STEPS_BETWEEN_LOOKS }
    }

    /// Allows `steps` whatever the clock says, for work that is small and must be done.
    pub fn fixed(steps: u64) -> Self {
        Self::new(&Budget::default(), steps, 1.0)
    }

    /// `None` once the allowance is used up, and from then on.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.spent = self.spent.saturating_add(steps as u64);
        if self.spent >= self.next_look {
            self.next_look = self.spent.saturating_add(STEPS_BETWEEN_LOOKS);
            if self.budget.must_stop() {
                self.allowed = 0;
            }
        }
        (self.spent <= self.allowed).then_some(())
    }
}
