//! Counts and finds the points where one side would make a threat.

use wide::{i8x16, i16x8};

use super::shape::{THREATS, Threat};

/// The number of points for each threat except `None`. They fill one vector, so that a move updates them in a register.
#[derive(Clone, Copy, Default)]
pub struct Counts(i16x8);

impl Counts {
    /// The counts of a single point with each threat.
    const ONE: [i16x8; THREATS] = {
        let mut ones = [i16x8::ZERO; THREATS];
        let mut threat = 1;
        while threat < THREATS {
            let mut counts = [0; THREATS - 1];
            counts[threat - 1] = 1;
            ones[threat] = i16x8::new(counts);
            threat += 1;
        }
        ones
    };

    pub fn replace(&mut self, before: Threat, after: Threat) {
        self.0 += Self::ONE[after as usize] - Self::ONE[before as usize];
    }

    pub fn of(&self, threat: Threat) -> u16 {
        self.0.as_array()[threat as usize - 1] as u16
    }

    pub fn has_any(&self, least: Threat) -> bool {
        self.0.simd_gt(i16x8::ZERO).to_bitmask() >> (least as usize - 1) != 0
    }
}

/// Each point's threat, as one byte. The layout favours writing, since moves write the map far more often than the
/// search reads it.
#[derive(Clone)]
pub struct ThreatMap(Vec<i8>);

impl ThreatMap {
    pub fn new(points: usize) -> Self {
        Self(vec![0; points.next_multiple_of(64)])
    }

    pub fn set(&mut self, point: usize, threat: Threat) {
        self.0[point] = threat as i8;
    }

    /// Yields one word for every 64 points, with a bit set for each point that makes this threat or a greater one.
    pub fn at_least(&self, least: Threat) -> impl Iterator<Item = u64> {
        let lesser = i8x16::splat(least as i8 - 1);
        let sixteen = move |bytes: &[i8; 16]| u64::from(i8x16::new(*bytes).simd_gt(lesser).to_bitmask());
        let blocks = self.0.as_chunks::<16>().0.as_chunks::<4>().0;
        blocks.iter().map(move |[a, b, c, d]| sixteen(a) | sixteen(b) << 16 | sixteen(c) << 32 | sixteen(d) << 48)
    }
}

/// The indexes of the set bits in a sequence of words. With `flat_map` this takes several times as long.
pub fn members(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let mut word = 0u64;
    let mut end = 0;
    std::iter::from_fn(move || {
        while word == 0 {
            word = words.next()?;
            end += 64;
        }
        let lowest = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(end - 64 + lowest)
    })
}
