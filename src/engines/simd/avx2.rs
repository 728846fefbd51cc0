//! The 256-bit vectors of newer x86-64 processors.

use std::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_prefetch, _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16, _mm256_max_epi16,
    _mm256_min_epi16, _mm256_set1_epi16, _mm256_setzero_si256, _mm256_sub_epi16,
};
use std::ops::{Add, Sub};

use super::instruction_set::{InstructionSet, Words};

/// AVX2, with the bit instructions BMI1, BMI2 and POPCNT.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// # Safety
    ///
    /// [`Self::detect`] must have succeeded on this processor.
    #[inline(always)]
    pub unsafe fn assume_detected() -> Self {
        Self(())
    }
}

impl InstructionSet for Avx2 {
    type Words = Register;

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn call<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists, so `detect` found these features.
        unsafe { call(work) }
    }

    #[inline(always)]
    fn load(self, words: &[i16; 16]) -> Register {
        Register(bytemuck::cast(*words))
    }

    #[inline(always)]
    fn prefetch<T>(self, place: &T) {
        // SAFETY: every x86-64 processor has the instruction, and it reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()) }
    }
}

/// SAFETY, for every `unsafe` below: only [`Avx2::load`] makes a value of this type, so the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Register(__m256i);

impl Add for Register {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(unsafe { _mm256_add_epi16(self.0, other.0) })
    }
}

impl Sub for Register {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(unsafe { _mm256_sub_epi16(self.0, other.0) })
    }
}

impl Words for Register {
    #[inline(always)]
    fn to_array(self) -> [i16; 16] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn clipped(self, most: i16) -> Self {
        Self(unsafe { _mm256_min_epi16(_mm256_max_epi16(self.0, _mm256_setzero_si256()), _mm256_set1_epi16(most)) })
    }

    #[inline(always)]
    fn dot<const COUNT: usize>(left: [Self; COUNT], right: [Self; COUNT]) -> i32 {
        const { assert!(COUNT > 0, "without a register there is no proof of AVX2") };
        let mut sums = unsafe { _mm256_setzero_si256() };
        for at in 0..COUNT {
            sums = unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(left[at].0, right[at].0)) };
        }
        bytemuck::cast::<__m256i, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
