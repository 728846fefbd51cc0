//! Plain 64-bit arithmetic, for any processor.

use super::{Cpu, RAYS, STEPS, TURNABLE};
use crate::engines::othello::position::Position;

#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn moves(self, position: Position) -> u64 {
        let mut reached = 0;
        for line in 0..4 {
            let (step, turnable) = (STEPS[line], position.other & TURNABLE[line]);
            reached |= beyond_runs(position.own, turnable, |set, steps| set << (step * steps));
            reached |= beyond_runs(position.own, turnable, |set, steps| set >> (step * steps));
        }
        reached & position.empty()
    }

    #[inline]
    fn flips(self, Position { own, other }: Position, square: usize) -> u64 {
        let rays = &RAYS[square];
        let mut flips = 0;
        for line in 0..4 {
            let stops = rays.rising[line] & !other;
            let anchor = stops & stops.wrapping_neg() & own;
            flips |= anchor.saturating_sub(1) & rays.rising[line];

            let stops = rays.falling[line] & !other;
            let anchor = 1 << (stops | 1).ilog2() & stops & own;
            flips |= anchor.wrapping_neg() << 1 & rays.falling[line];
        }
        flips
    }
}

/// The squares one step past each run of `turnable` discs that starts beside one of `own`.
#[inline(always)]
fn beyond_runs(own: u64, turnable: u64, shift: impl Fn(u64, u64) -> u64) -> u64 {
    let pairs = turnable & shift(turnable, 1);
    let mut runs = turnable & shift(own, 1);
    runs |= turnable & shift(runs, 1);
    runs |= pairs & shift(runs, 2);
    runs |= pairs & shift(runs, 2);
    shift(runs, 1)
}
