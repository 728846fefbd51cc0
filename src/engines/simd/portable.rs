//! The 128-bit vectors that every processor of a target has. The crate `wide` maps them to NEON on ARM, to SIMD128 in
//! WebAssembly and to SSE2 on x86-64.

use wide::{i16x16, i32x8};

use super::instruction_set::{InstructionSet, Words};

/// The instructions that every processor of the target has.
#[derive(Clone, Copy)]
pub struct Portable;

impl InstructionSet for Portable {
    type Words = i16x16;

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, words: &[i16; 16]) -> i16x16 {
        i16x16::new(*words)
    }
}

impl Words for i16x16 {
    #[inline(always)]
    fn to_array(self) -> [i16; 16] {
        self.into()
    }

    #[inline(always)]
    fn clipped(self, most: i16) -> Self {
        self.max(Self::ZERO).min(Self::splat(most))
    }

    #[inline(always)]
    fn dot<const COUNT: usize>(left: [Self; COUNT], right: [Self; COUNT]) -> i32 {
        let mut sums = i32x8::ZERO;
        for at in 0..COUNT {
            sums += left[at].dot(right[at]);
        }
        sums.to_array().into_iter().fold(0, i32::wrapping_add)
    }
}
