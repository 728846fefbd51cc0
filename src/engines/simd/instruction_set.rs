//! What the searches need from a processor.

use std::ops::{Add, Sub};

/// An instruction set. A value of such a type proves that this processor has the instructions.
pub trait InstructionSet: Copy + Send + Sync {
    type Words: Words;

    /// Calls `work` inside a function that is compiled for this instruction set. Only code inlined into that function
    /// uses it, so mark the closure and the hot functions under it `#[inline(always)]`.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    fn load(self, words: &[i16; 16]) -> Self::Words;

    /// Starts loading memory that will soon be read.
    fn prefetch<T>(self, _place: &T) {}
}

/// Sixteen 16-bit numbers in vector registers. All arithmetic wraps around.
pub trait Words: Copy + Add<Output = Self> + Sub<Output = Self> {
    fn to_array(self) -> [i16; 16];

    /// Clamps each word to `0..=most`.
    fn clipped(self, most: i16) -> Self;

    /// The sum of the products of all the words in `left` with those in `right`, in 32 bits.
    fn dot<const COUNT: usize>(left: [Self; COUNT], right: [Self; COUNT]) -> i32;
}
