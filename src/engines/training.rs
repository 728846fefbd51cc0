//! What the trainers share when they go on from existing weights, and when they judge the result.

/// The weights after a round of further training. Each checkpoint is fit to play, and to train on from.
pub struct Checkpoint {
    /// The contents of `weights.bin`.
    pub weights: Vec<u8>,
    /// The games played since this run began.
    pub games: usize,
    /// The round's error, in the trainer's own unit.
    pub error: f64,
}

/// The mean of some independent results, and its standard error.
#[derive(Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub error: f64,
}

impl Estimate {
    pub fn of(results: &[f64]) -> Self {
        let count = results.len() as f64;
        let mean = results.iter().sum::<f64>() / count;
        let squares: f64 = results.iter().map(|result| (result - mean).powi(2)).sum();
        Self { mean, error: (squares / (count - 1.0).max(1.0) / count).sqrt() }
    }
}

/// A seed that depends on the weights, so that a run which was stopped and started again plays new games.
pub fn seed_from(weights: &[u8]) -> u64 {
    // This hash is FNV-1a.
    weights.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_that_of_the_mean() {
        assert_eq!(Estimate::of(&[1.0, 1.0, 1.0, 5.0]), Estimate { mean: 2.0, error: 1.0 });
    }
}
