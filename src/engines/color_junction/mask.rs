//! Sets of cells as bitboards. A *lane* is a line along which blocks fall. Each lane is one word, with bit 0 at the
//! floor.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::hash::mix;

/// A lane, and a height in it.
pub type Place = (u8, u8);

pub trait Mask:
    Copy + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The maximum number of lanes, and of cells in a lane.
    const SIDE: usize;
    /// The rough cost of an operation, relative to the smallest mask.
    const COST: u64;

    fn filled(full: bool) -> Self;
    /// The lowest cell of every lane.
    fn floor() -> Self;
    fn only(place: Place) -> Self;
    fn is_empty(self) -> bool;
    fn count(self) -> u32;
    /// The lowest cell of the first lane that has any.
    fn first(self) -> Option<Place>;
    /// A bit for each lane that has any cell.
    fn lanes(self) -> u128;
    fn up(self) -> Self;
    fn down(self) -> Self;
    /// The mask, moved one lane towards lane 0.
    fn left(self) -> Self;
    fn right(self) -> Self;
    /// In each lane, the cells below the lowest set cell. An empty lane gives all its cells.
    fn below_lowest(self) -> Self;
    /// Every cell of the empty lanes.
    fn empty_lanes(self) -> Self;
    /// Every cell of the lanes before `lane`.
    fn before(lane: u8) -> Self;
    /// One word for each quarter of the lanes: its cells if they fit, and otherwise their hash.
    fn strips(self) -> [u64; 4];

    /// The set cells and all cells below them.
    fn fill_down(self) -> Self;

    #[inline(always)]
    fn empty() -> Self {
        Self::filled(false)
    }

    #[inline(always)]
    fn count_each(masks: [Self; 8]) -> [f32; 8] {
        masks.map(|mask| mask.count() as f32)
    }

    /// Runs `work` with the instruction set that this mask needs. See `InstructionSet::enter`.
    ///
    /// It is never inlined, because a browser optimises a function only for its later calls. The loop over the layers
    /// is called once, so any work inlined into it would stay slow for the whole run.
    #[inline(never)]
    fn accelerated<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// A mask of 16 x 16 cells. The network also uses it as a vector of sixteen 16-bit numbers.
pub trait CompactMask: Mask {
    fn from_words(words: [i16; 16]) -> Self;
    fn words(self) -> [i16; 16];
    fn raised(self, cells: u32) -> Self;
    fn lowered(self, cells: u32) -> Self;
    /// Wrapping addition, word by word.
    fn plus(self, other: Self) -> Self;
    /// Clamps each word to `0..=most`.
    fn clipped(self, most: i16) -> Self;
    /// `sums + a * b` without a fused multiply-add, so that every processor rounds alike.
    fn add_products(sums: [f32; 8], a: [f32; 8], b: [f32; 8]) -> [f32; 8];

    /// The mask without the lowest set cell of each lane.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.plus(Self::from_words([-1; 16]))
    }
}

/// A computation that is generic over the compact masks, and gives the same result with each.
pub trait CompactJob: Sized {
    type Output;

    fn on<M: CompactMask>(self) -> Self::Output;
}

macro_rules! array_mask {
    ($name:ident, $word:ty, cost $cost:expr, $inline:meta) => {
        #[derive(Clone, Copy)]
        #[repr(align(32))]
        pub struct $name([$word; <$word>::BITS as usize]);

        array_mask!($name, BitAnd, bitand, $inline);
        array_mask!($name, BitOr, bitor, $inline);
        array_mask!($name, BitXor, bitxor, $inline);

        impl Not for $name {
            type Output = Self;
            #[$inline]
            fn not(self) -> Self {
                Self(from_fn(|lane| !self.0[lane]))
            }
        }

        impl Mask for $name {
            const SIDE: usize = <$word>::BITS as usize;
            const COST: u64 = $cost;

            #[$inline]
            fn filled(full: bool) -> Self {
                Self([if full { !0 } else { 0 }; Self::SIDE])
            }
            #[$inline]
            fn floor() -> Self {
                Self([1; Self::SIDE])
            }
            #[$inline]
            fn only((lane, height): Place) -> Self {
                let mut words = [0; Self::SIDE];
                words[usize::from(lane)] = 1 << height;
                Self(words)
            }
            #[$inline]
            fn is_empty(self) -> bool {
                self.0.iter().fold(0, |any, word| any | word) == 0
            }
            #[$inline]
            fn count(self) -> u32 {
                self.0.iter().map(|word| word.count_ones()).sum()
            }
            #[$inline]
            fn first(self) -> Option<Place> {
                self.0.iter().position(|&word| word != 0).map(|lane| (lane as u8, self.0[lane].trailing_zeros() as u8))
            }
            #[$inline]
            fn lanes(self) -> u128 {
                self.0
                    .iter()
                    .enumerate()
                    .fold(0, |lanes, (lane, &word)| lanes | <$word>::from(word != 0) << lane)
                    .into()
            }
            #[$inline]
            fn up(self) -> Self {
                Self(from_fn(|lane| self.0[lane] << 1))
            }
            #[$inline]
            fn down(self) -> Self {
                Self(from_fn(|lane| self.0[lane] >> 1))
            }
            #[$inline]
            fn left(self) -> Self {
                let mut words = [0; Self::SIDE];
                words[..Self::SIDE - 1].copy_from_slice(&self.0[1..]);
                Self(words)
            }
            #[$inline]
            fn right(self) -> Self {
                let mut words = [0; Self::SIDE];
                words[1..].copy_from_slice(&self.0[..Self::SIDE - 1]);
                Self(words)
            }
            #[$inline]
            fn below_lowest(self) -> Self {
                Self(from_fn(|lane| self.0[lane].wrapping_sub(1) & !self.0[lane]))
            }
            #[$inline]
            fn empty_lanes(self) -> Self {
                Self(from_fn(|lane| if self.0[lane] == 0 { !0 } else { 0 }))
            }
            #[$inline]
            fn fill_down(self) -> Self {
                Self(from_fn(|lane| <$word>::MAX.unbounded_shr(self.0[lane].leading_zeros())))
            }
            #[$inline]
            fn before(end: u8) -> Self {
                Self(from_fn(|lane| if (lane as u8) < end { !0 } else { 0 }))
            }
            #[$inline]
            fn strips(self) -> [u64; 4] {
                let fold =
                    |strip, &word: &$word| mix(mix(strip, u128::from(word) as u64), (u128::from(word) >> 64) as u64);
                from_fn(|strip| self.0[strip * Self::SIDE / 4..][..Self::SIDE / 4].iter().rev().fold(0, fold))
            }
        }
    };
    ($name:ident, $operator:ident, $method:ident, $inline:meta) => {
        impl $operator for $name {
            type Output = Self;
            #[$inline]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    };
}

array_mask!(Mask32, u32, cost 12, inline);
array_mask!(Mask64, u64, cost 50, inline);
// The largest mask is not inlined: inlining operations on 2 KiB makes the search slower, and far slower to compile.
array_mask!(Mask128, u128, cost 200, inline(never));
