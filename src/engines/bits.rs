//! Iterates over the set bits of a word.

/// Yields the index of each set bit, lowest first.
pub struct Bits<Word>(pub Word);

macro_rules! iterate {
    ($word:ty) => {
        impl Iterator for Bits<$word> {
            type Item = usize;

            #[inline(always)]
            fn next(&mut self) -> Option<usize> {
                (self.0 != 0).then(|| {
                    let lowest = self.0.trailing_zeros() as usize;
                    self.0 &= self.0 - 1;
                    lowest
                })
            }
        }
    };
}

iterate!(u64);
iterate!(u128);
