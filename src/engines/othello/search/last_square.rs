//! The result when one square is empty. Nothing need be turned: it is enough to count, and each line is a byte.

use crate::engines::othello::cpu::RAYS;
use crate::engines::othello::position::Position;

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// The discs turned along an otherwise full line, by the place of the move and the mover's discs.
static TURNED: [[u8; 256]; 8] = {
    let mut turned = [[0; 256]; 8];
    let mut index = 0usize;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index % 256);
        let (above, below) = (own >> (place + 1), (own << (8 - place)) as u8);
        let rising = if above == 0 { 0 } else { above.trailing_zeros() };
        let falling = if below == 0 { 0 } else { below.leading_zeros() };
        turned[place][own] = (rising + falling) as u8;
        index += 1;
    }
    turned
};

#[inline(always)]
fn turned(own: u64, square: usize) -> i32 {
    let (row, col, rays) = (square / 8 % 8, square % 8, &RAYS[square % 64]);
    // Each multiplication gathers one line's bits in the top byte.
    let column = (own >> col & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let diagonal = |line: usize| (own & (rays.rising[line] | rays.falling[line])).wrapping_mul(COLUMN_A) >> 56;
    let across = |line: u64| TURNED[col][usize::from(line as u8)];
    i32::from(TURNED[row][column as usize] + across(own >> (8 * row)) + across(diagonal(2)) + across(diagonal(3)))
}

#[inline(always)]
pub fn last_lead(position: Position, square: usize) -> i32 {
    let lead = 2 * position.own.count_ones() as i32 - 63;
    let own = turned(position.own, square);
    if own > 0 {
        return lead + 2 * own + 1;
    }
    let other = turned(position.other, square);
    if other > 0 { lead - 2 * other - 1 } else { lead + lead.signum() }
}
