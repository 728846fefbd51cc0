//! Approximations that give the same bits on every machine. The standard `exp` and `ln` differ between platforms in
//! their last digit, which would make a seeded game go differently.

use std::f64::consts::LN_2;

/// About e to the power `x`, as the limit of (1 + x / n) to the power n.
pub fn exp(x: f64) -> f64 {
    const SQUARINGS: u32 = 8;
    let mut power = 1.0 + x.abs().min(500.0) / f64::from(1 << SQUARINGS);
    for _ in 0..SQUARINGS {
        power *= power;
    }
    if x < 0.0 { 1.0 / power } else { power }
}

/// About the natural logarithm of a count. A count of 0 is taken as 1.
pub fn ln(count: u32) -> f64 {
    (f64::from(count.max(1).ilog2()) + 0.5) * LN_2
}

/// Turns log-odds into a probability.
pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + exp(-log_odds))
}
