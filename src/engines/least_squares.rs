//! Linear regression.

/// The normal equations. Each row holds the sums of one feature's products with every feature, and with the target.
pub struct LeastSquares(Vec<Vec<f64>>);

impl LeastSquares {
    /// Makes an empty regression. `ridge` pulls the weight of a feature that seldom varies towards zero.
    pub fn new(features: usize, ridge: f64) -> Self {
        Self(
            (0..features).map(|row| (0..=features).map(|col| if row == col { ridge } else { 0.0 }).collect()).collect(),
        )
    }

    pub fn add(&mut self, features: &[f64], target: f64) {
        for (row, &own) in self.0.iter_mut().zip(features).filter(|(_, own)| **own != 0.0) {
            row.iter_mut().zip(features).for_each(|(sum, other)| *sum += own * other);
            row[features.len()] += own * target;
        }
    }

    /// The best weights for the first `count` features alone, by Gauss-Jordan elimination.
    pub fn solve(&self, count: usize) -> Vec<f64> {
        let mut rows = self.0[..count].to_vec();
        for at in 0..count {
            let pivot: Vec<f64> = rows[at].iter().map(|sum| sum / rows[at][at]).collect();
            for row in &mut rows {
                let times = row[at];
                row.iter_mut().zip(&pivot).for_each(|(sum, pivot)| *sum -= times * pivot);
            }
            rows[at] = pivot;
        }
        rows.iter().map(|row| row[self.0.len()]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_a_line_and_its_mean() {
        let mut fit = LeastSquares::new(2, 0.0);
        [0.0, 1.0, 2.0, 3.0].into_iter().for_each(|x| fit.add(&[1.0, x], 5.0 - 2.0 * x));
        assert_eq!((fit.solve(2), fit.solve(1)), (vec![5.0, -2.0], vec![2.0]));
    }
}
