//! The row, the column and both diagonals at once, in the four lanes of a 256-bit register.

use std::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_cvtsi128_si64, _mm_or_si128, _mm_prefetch, _mm_unpackhi_epi64, _mm256_add_epi64 as add,
    _mm256_and_si256 as and, _mm256_andnot_si256 as not_and, _mm256_castsi256_si128, _mm256_cmpeq_epi64 as equal,
    _mm256_extracti128_si256, _mm256_or_si256 as or, _mm256_set1_epi64x as splat, _mm256_setr_epi64x,
    _mm256_sllv_epi64 as rise, _mm256_srlv_epi64 as fall,
};

use super::{Cpu, RAYS, STEPS, TURNABLE};
use crate::engines::othello::position::Position;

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
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn call<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` comes from `detect`, which found these features.
        unsafe { call(work) }
    }

    #[inline(always)]
    fn prefetch<T>(self, place: &T) {
        // SAFETY: every x86-64 processor has the instruction, and it reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()) }
    }

    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        // SAFETY: `self` comes from `detect`, which found AVX2.
        unsafe {
            let (own, step) = (splat(position.own as i64), lanes(STEPS));
            let two_steps = add(step, step);
            let turnable = and(splat(position.other as i64), lanes(TURNABLE));
            let rising_pairs = and(turnable, rise(turnable, step));
            let falling_pairs = fall(rising_pairs, step);
            let mut rising = and(turnable, rise(own, step));
            let mut falling = and(turnable, fall(own, step));
            rising = or(rising, and(turnable, rise(rising, step)));
            falling = or(falling, and(turnable, fall(falling, step)));
            for _ in 0..2 {
                rising = or(rising, and(rising_pairs, rise(rising, two_steps)));
                falling = or(falling, and(falling_pairs, fall(falling, two_steps)));
            }
            union(or(rise(rising, step), fall(falling, step))) & position.empty()
        }
    }

    #[inline(always)]
    fn flips(self, position: Position, square: usize) -> u64 {
        let rays = &RAYS[square % 64];
        // SAFETY: `self` comes from `detect`, which found AVX2.
        unsafe {
            let (own, other, step) = (splat(position.own as i64), splat(position.other as i64), lanes(STEPS));
            let two_steps = add(step, step);

            // Subtracting one borrows through the run of discs below the first stop.
            let ray = lanes(rays.rising);
            let stops = not_and(other, ray);
            let borrowed = add(stops, splat(-1));
            let anchor = not_and(borrowed, and(stops, own));
            let rising = not_and(equal(anchor, splat(0)), and(borrowed, not_and(stops, ray)));

            // Nothing borrows downwards, so the first stop is smeared over the rest of the ray.
            let ray = lanes(rays.falling);
            let mut hidden = not_and(other, ray);
            hidden = or(hidden, fall(hidden, step));
            hidden = or(hidden, fall(hidden, two_steps));
            hidden = or(hidden, fall(hidden, add(two_steps, two_steps)));
            let run = not_and(hidden, ray);
            let anchor = and(fall(run, step), and(own, ray));
            union(or(rising, not_and(equal(anchor, splat(0)), run)))
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(sets: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
}
