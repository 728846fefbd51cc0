//! A mask of up to 16 x 16 cells in two 128-bit vectors, for processors without AVX2.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::cast;
use wide::{f32x8, i8x16, i16x16, i32x8, u16x8, u16x16, u64x2};

use super::mask::{CompactMask, Mask, Place};
use crate::engines::simd::Words;

const LANE_NUMBERS: u16x16 = u16x16::new([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

#[derive(Clone, Copy)]
pub struct Mask16(u16x16);

macro_rules! operator {
    ($operator:ident, $method:ident) => {
        impl $operator for Mask16 {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Mask16 {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Eight words in a row from `low` followed by `high`, beginning at `START`. This compiles to one shuffle.
#[inline(always)]
fn window<const START: usize>(low: u16x8, high: u16x8) -> u16x8 {
    let low = low.to_array();
    let high = high.to_array();
    let word = |at: usize| if START + at < 8 { low[START + at] } else { high[START + at - 8] };
    u16x8::new([word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)])
}

impl Mask for Mask16 {
    const SIDE: usize = 16;
    const COST: u64 = 1;

    #[inline(always)]
    fn filled(full: bool) -> Self {
        Self(u16x16::splat(u16::from(full).wrapping_neg()))
    }
    #[inline(always)]
    fn floor() -> Self {
        Self(u16x16::ONE)
    }
    #[inline(always)]
    fn only((lane, height): Place) -> Self {
        Self(LANE_NUMBERS.simd_eq(u16x16::splat(lane.into())) & u16x16::splat(1 << height))
    }
    #[inline(always)]
    fn is_empty(self) -> bool {
        // `==` on vectors is not inlined in WebAssembly, and the call would spill every register.
        let [low, high]: [u16x8; 2] = cast(self.0);
        (low | high).simd_eq(u16x8::ZERO).all()
    }
    #[inline(always)]
    fn count(self) -> u32 {
        let [a, b, c, d] = self.strips();
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }
    #[inline(always)]
    fn first(self) -> Option<Place> {
        let lane = (self.lanes() as u16).trailing_zeros();
        Some((lane as u8, self.0.as_array().get(lane as usize)?.trailing_zeros() as u8))
    }
    #[inline(always)]
    fn lanes(self) -> u128 {
        let empty = i8x16::from_i16x16_saturate(cast(self.empty_lanes().0));
        (!empty.to_bitmask() as u16).into()
    }
    #[inline(always)]
    fn up(self) -> Self {
        self.raised(1)
    }
    #[inline(always)]
    fn down(self) -> Self {
        self.lowered(1)
    }
    #[inline(always)]
    fn left(self) -> Self {
        let [low, high]: [u16x8; 2] = cast(self.0);
        Self(cast([window::<1>(low, high), window::<1>(high, u16x8::ZERO)]))
    }
    #[inline(always)]
    fn right(self) -> Self {
        let [low, high]: [u16x8; 2] = cast(self.0);
        Self(cast([window::<7>(u16x8::ZERO, low), window::<7>(low, high)]))
    }
    #[inline(always)]
    fn below_lowest(self) -> Self {
        Self(self.0 - u16x16::ONE) & !self
    }
    #[inline(always)]
    fn empty_lanes(self) -> Self {
        Self(self.0.simd_eq(u16x16::ZERO))
    }
    #[inline(always)]
    fn before(lane: u8) -> Self {
        Self(cast(i16x16::splat(lane.into()).simd_gt(cast::<_, i16x16>(LANE_NUMBERS))))
    }
    #[inline(always)]
    fn strips(self) -> [u64; 4] {
        let [low, high]: [u64x2; 2] = cast(self.0);
        cast([low.to_array(), high.to_array()])
    }
    #[inline(always)]
    fn fill_down(mut self) -> Self {
        for cells in [1, 2, 4, 8] {
            self = self | self.lowered(cells);
        }
        self
    }
    #[inline(always)]
    fn count_each(masks: [Self; 8]) -> [f32; 8] {
        let [a, b, c, d, e, f, g, h] = masks;
        let counts = [a.count(), b.count(), c.count(), d.count(), e.count(), f.count(), g.count(), h.count()];
        cast::<_, i32x8>(counts).round_float().to_array()
    }
}

impl CompactMask for Mask16 {
    #[inline(always)]
    fn from_words(words: [i16; 16]) -> Self {
        Self(cast(words))
    }
    #[inline(always)]
    fn words(self) -> [i16; 16] {
        cast(self.0)
    }
    #[inline(always)]
    fn raised(self, cells: u32) -> Self {
        Self(self.0 << cells)
    }
    #[inline(always)]
    fn lowered(self, cells: u32) -> Self {
        Self(self.0 >> cells)
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
    #[inline(always)]
    fn clipped(self, most: i16) -> Self {
        Self(cast(cast::<_, i16x16>(self.0).clipped(most)))
    }
    #[inline(always)]
    fn add_products(sums: [f32; 8], a: [f32; 8], b: [f32; 8]) -> [f32; 8] {
        (f32x8::new(sums) + f32x8::new(a) * f32x8::new(b)).to_array()
    }
}
