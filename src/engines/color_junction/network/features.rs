//! The network's inputs: yes-or-no features of each block's surroundings, and numbers that describe the whole board.
//!
//! A block is *saved* if it has the saved colour. Any other block is *loose* if it is in a group, and *single* if not.

use super::removal::{Groups, Removal};
use crate::engines::bits::Bits;
use crate::engines::color_junction::board::Board;
use crate::engines::color_junction::mask::CompactMask;
use crate::engines::color_junction::problem::Counts;

/// The kinds of block: saved, loose and single.
pub const KINDS: usize = 3;
/// The bytes that describe one block. Each bit is one feature.
pub const BYTES: usize = 10;
pub const GLOBALS: usize = 40;

/// One byte for each cell. Cell `n`, counted up each lane in turn, is at `[n % 8][n / 8]`.
type ByteMap = [[u8; 32]; 8];

pub struct Features {
    kinds: [[u64; 4]; KINDS],
    bytes: [ByteMap; BYTES],
    /// Features of the whole board, each scaled to about 1.
    pub globals: [f32; GLOBALS],
    /// An estimate of the points in the runner-up colour's groups, now and after all loose blocks are removed at once.
    pub runner_up_points: f32,
}

impl Features {
    /// Computes a position's features. `clear_weight`, which `Position` explains, is passed on as a feature.
    #[inline(always)]
    pub fn of<M: CompactMask>(board: &Board<M>, counts: &Counts, saved_color: usize, clear_weight: f32) -> Self {
        let joins = board.joins(false);
        let saved = board.of_color(saved_color);
        let others = board.blocks() & !saved;
        let loose = others & joins.any;
        let single = others & !joins.any;
        let colors = Colors::of(board, counts, saved_color);
        let runner_up = board.of_color(colors.runner_up) & others;

        // A sweep removes every loose block at once. It shows cheaply what the next moves can bring together.
        let once = Removal::of(board, loose, saved_color);
        let twice = Removal::of(&once.board, once.loose(), saved_color);
        let thrice = Removal::of(&twice.board, twice.loose(), saved_color);
        let spent = Removal::of(board, saved, saved_color);
        let sparing = Removal::of(board, loose & !runner_up, saved_color);

        let now = Groups::among(saved);
        let later = Groups::among(twice.saved);
        let last = Groups::among(thrice.saved);
        let second = Groups::among(runner_up);
        let gathered = Groups::among(sparing.board.of_color(colors.runner_up) & !sparing.saved);

        // `main` holds the saved blocks that join the largest group after two rounds of removing the loose blocks, and
        // `stray` holds the other saved blocks.
        let main = once.origins(twice.origins(later.largest));
        let stray = saved & !main;
        let gap_now = (saved & saved.left()).empty_lanes();
        let gap_later = (twice.saved & twice.saved.left()).empty_lanes();

        let [own_lane, next_lane, last_lane] = same_color_bytes(board, runner_up | now.largest, colors.alone_in_lane);
        let blocks = board.blocks();
        let over_loose = !loose.below_lowest();
        let bytes = [
            own_lane,
            next_lane,
            last_lane,
            transpose([
                loose.down(),
                loose.up(),
                loose.raised(2),
                loose.right(),
                loose.left(),
                loose.right().up(),
                loose.left().up(),
                over_loose.up(),
            ]),
            transpose([
                saved.down(),
                saved.up(),
                saved.right(),
                saved.left(),
                saved.right().down(),
                saved.left().down(),
                saved.right().up(),
                saved.left().up(),
            ]),
            transpose([
                (!blocks).down(),
                !blocks.right(),
                !blocks.left(),
                blocks.right().empty_lanes(),
                blocks.left().empty_lanes(),
                over_loose.right(),
                over_loose.left(),
                above(single),
            ]),
            transpose([
                // The next four masks hold the bits of each block's height.
                each_lane(0xaaaa),
                each_lane(0xcccc),
                each_lane(0xf0f0),
                each_lane(0xff00),
                colors.none_in_last_lane,
                colors.none_in_next_lane,
                below(saved),
                above(saved),
            ]),
            transpose([
                once.origins(once.joined),
                once.origins(twice.origins(twice.joined)),
                spent.origins(spent.joined),
                sparing.origins(sparing.joined),
                main,
                main.left() | main.right(),
                below(main),
                second.largest | above(main) & saved,
            ]),
            transpose([
                gap_now,
                gap_now.right(),
                gap_later,
                gap_later.right(),
                saved.empty_lanes(),
                saved.right().empty_lanes(),
                saved.left().empty_lanes(),
                now.largest.empty_lanes(),
            ]),
            transpose([
                stray.left() | stray.right(),
                below(stray),
                above(stray),
                (stray.left() | stray.right()).fill_down(),
                once.origins(twice.origins(thrice.origins(last.largest | thrice.loose()))),
                main.empty_lanes(),
                (main.left() | main.right()).fill_down(),
                once.origins(twice.origins(later.all)) | sparing.origins(gathered.largest),
            ]),
        ];

        let [rest, lanes, second_wave, third_wave, joined_when_spent, bridges, singles_later, saved_lanes] =
            M::count_each([
                others,
                blocks & M::floor(),
                once.loose(),
                twice.loose(),
                spent.joined,
                (joins.beside & saved).fill_down() & M::floor(),
                twice.singles(),
                saved.fill_down() & M::floor(),
            ]);
        let kept = counts[saved_color] as f32;
        let ranked = colors.ranked;
        let square = |count: f32| count * count / 1024.0;
        let globals = [
            rest / 64.0,
            rest.min(64.0) / 32.0,
            rest.min(16.0) / 16.0,
            kept / 32.0,
            kept.min(16.0) / 16.0,
            square(kept),
            ranked[0] / 16.0,
            ranked[1] / 16.0,
            ranked[2] / 16.0,
            ranked[3] / 16.0,
            square(ranked[0]),
            square(ranked[1]),
            colors.with_count[1].min(1.0),
            colors.with_count[2] / 2.0,
            colors.with_count[3] / 2.0,
            ranked[1].min(1.0) + ranked[2].min(1.0) + ranked[3].min(1.0) - 2.0,
            lanes / 8.0,
            second_wave / 16.0,
            third_wave / 16.0,
            joined_when_spent / 64.0,
            (saved_lanes - bridges) / 4.0,
            singles_later / 16.0,
            saved_lanes / 8.0,
            colors.lane_runs as f32 / 8.0,
            (kept - now.most as f32) / 16.0,
            square(kept) - now.squares as f32 / 1024.0,
            now.number as f32 / 4.0,
            (kept - later.most as f32) / 16.0,
            square(kept) - later.squares as f32 / 1024.0,
            later.number as f32 / 4.0,
            second.most as f32 / 8.0,
            second.squares as f32 / 256.0,
            (kept - last.most as f32) / 16.0,
            square(kept) - last.squares as f32 / 1024.0,
            thrice.singles().count() as f32 / 16.0,
            gathered.most as f32 / 8.0,
            gathered.squares as f32 / 256.0,
            (kept - later.all.count() as f32) / 8.0,
            (kept - last.all.count() as f32) / 8.0,
            1.0 - clear_weight,
        ];
        let runner_up_points = (second.squares + gathered.squares) as f32 / 2.0;
        Self { kinds: [saved.strips(), loose.strips(), single.strips()], bytes, globals, runner_up_points }
    }

    /// Calls `visit` with the description of each block of a kind.
    #[inline(always)]
    pub fn each_block(&self, kind: usize, mut visit: impl FnMut([u8; BYTES])) {
        for (strip, word) in self.kinds[kind].into_iter().enumerate() {
            for bit in Bits(word) {
                let cell = 64 * strip + bit;
                let mut description = [0; BYTES];
                for (byte, transpose) in description.iter_mut().zip(&self.bytes) {
                    *byte = transpose[cell % 8][cell / 8 % 32];
                }
                visit(description);
            }
        }
    }
}

/// How the colours are spread over the board.
struct Colors<M> {
    /// The most common colour apart from the saved colour.
    runner_up: usize,
    /// The four largest block counts among the colours that are not saved.
    ranked: [f32; 4],
    /// At indexes 1 to 3, how many colours have that many blocks.
    with_count: [f32; 4],
    /// The runs of neighbouring lanes that hold a colour, summed over the colours that are not saved.
    lane_runs: u32,
    /// Blocks with no other block of their colour in their own lane, in the previous lane, and in the next.
    alone_in_lane: M,
    none_in_last_lane: M,
    none_in_next_lane: M,
}

impl<M: CompactMask> Colors<M> {
    #[inline(always)]
    fn of(board: &Board<M>, counts: &Counts, saved: usize) -> Self {
        let mut ranked = [0; 4];
        let mut with_count = [0.0; 4];
        let mut lane_runs = 0;
        let [mut alone_in_lane, mut none_in_last_lane, mut none_in_next_lane] = [M::empty(); 3];
        for (color, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let own = board.of_color(color);
            alone_in_lane = alone_in_lane | own & !below(own) & !above(own);
            none_in_last_lane = none_in_last_lane | own & own.right().empty_lanes();
            none_in_next_lane = none_in_next_lane | own & own.left().empty_lanes();
            with_count[count.min(4) % 4] += 1.0;
            if color != saved {
                let lanes = own.lanes() as u32;
                lane_runs += (lanes & !(lanes << 1)).count_ones();
                let mut entry = count << 4 | color;
                for place in &mut ranked {
                    (*place, entry) = (entry.max(*place), entry.min(*place));
                }
            }
        }
        let runner_up = ranked[0] & 15;
        let ranked = ranked.map(|entry| (entry >> 4) as f32);
        Self { runner_up, ranked, with_count, lane_runs, alone_in_lane, none_in_last_lane, none_in_next_lane }
    }
}

/// Three bytes for each block, which say which cells up to three above or below it have its colour: a byte each for its
/// own lane, the next lane and the previous lane. The first byte's two spare bits hold `one_more` and `another`. The
/// spare bit of each other byte describes the cell two lanes away.
#[inline(always)]
fn same_color_bytes<M: CompactMask>(board: &Board<M>, one_more: M, another: M) -> [ByteMap; 3] {
    let next = board.map(M::left);
    let level = board.matches(&next);
    let far = board.matches(&next.map(M::left));
    let mut own = [M::empty(); 3];
    let mut rising = [M::empty(); 3];
    let mut falling = [M::empty(); 3];
    let mut over = *board;
    let mut higher = next;
    let mut lower = next;
    for step in 0..3 {
        (over, higher, lower) = (over.map(M::down), higher.map(M::down), lower.map(M::up));
        (own[step], rising[step], falling[step]) =
            (board.matches(&over), board.matches(&higher), board.matches(&lower));
    }
    [
        transpose([own[0], own[1], own[2], own[0].up(), own[1].raised(2), own[2].raised(3), one_more, another]),
        transpose([level, rising[0], rising[1], rising[2], falling[0], falling[1], falling[2], far]),
        transpose([
            level.right(),
            falling[0].right().down(),
            falling[1].right().lowered(2),
            falling[2].right().lowered(3),
            rising[0].right().up(),
            rising[1].right().raised(2),
            rising[2].right().raised(3),
            far.right().right(),
        ]),
    ]
}

/// The cells with one of `cells` anywhere above them.
#[inline(always)]
fn below<M: CompactMask>(cells: M) -> M {
    cells.fill_down().down()
}

#[inline(always)]
fn above<M: CompactMask>(cells: M) -> M {
    (!cells.below_lowest()).up()
}

#[inline(always)]
fn each_lane<M: CompactMask>(cells: u16) -> M {
    M::from_words([cells as i16; 16])
}

/// Turns eight masks into one byte per cell, by transposing 8 x 8 blocks of bits.
///
/// The steps are written out, so that the masks stay in registers. A loop copies arrays, which is slow in WebAssembly.
#[inline(always)]
fn transpose<M: CompactMask>([mut a, mut b, mut c, mut d, mut e, mut f, mut g, mut h]: [M; 8]) -> ByteMap {
    swap_bits(&mut a, &mut e, 4, 0x0f0f);
    swap_bits(&mut b, &mut f, 4, 0x0f0f);
    swap_bits(&mut c, &mut g, 4, 0x0f0f);
    swap_bits(&mut d, &mut h, 4, 0x0f0f);

    swap_bits(&mut a, &mut c, 2, 0x3333);
    swap_bits(&mut b, &mut d, 2, 0x3333);
    swap_bits(&mut e, &mut g, 2, 0x3333);
    swap_bits(&mut f, &mut h, 2, 0x3333);

    swap_bits(&mut a, &mut b, 1, 0x5555);
    swap_bits(&mut c, &mut d, 1, 0x5555);
    swap_bits(&mut e, &mut f, 1, 0x5555);
    swap_bits(&mut g, &mut h, 1, 0x5555);

    [bytes_of(a), bytes_of(b), bytes_of(c), bytes_of(d), bytes_of(e), bytes_of(f), bytes_of(g), bytes_of(h)]
}

/// Swaps the cells of `second` that are in `pattern` with the cells of `first` that lie `distance` above them.
#[inline(always)]
fn swap_bits<M: CompactMask>(first: &mut M, second: &mut M, distance: u32, pattern: u16) {
    let differences = (first.lowered(distance) ^ *second) & each_lane(pattern);
    *second = *second ^ differences;
    *first = *first ^ differences.raised(distance);
}

#[inline(always)]
fn bytes_of<M: CompactMask>(mask: M) -> [u8; 32] {
    const { assert!(cfg!(target_endian = "little"), "the low byte of a lane must hold its lowest cells") };
    bytemuck::cast(mask.words())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::color_junction::mask::Mask;
    use crate::engines::color_junction::mask16::Mask16;
    use crate::engines::random::Random;

    #[test]
    fn a_transposed_byte_holds_the_bits_of_its_cell() {
        let mut random = Random::new(1);
        let masks = [(); 8].map(|()| Mask16::from_words([(); 16].map(|()| random.bits() as i16)));
        let rows = transpose(masks);
        for cell in 0..256 {
            let place = Mask16::only((cell as u8 / 16, cell as u8 % 16));
            let bits = (0..8).map(|bit| u8::from(!(masks[bit] & place).is_empty()) << bit);
            assert_eq!(rows[cell % 8][cell / 8], bits.sum::<u8>());
        }
    }
}
