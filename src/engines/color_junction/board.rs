//! A position as bit planes, turned so that blocks fall to height 0 and empty lanes close towards lane 0.
//!
//! Everything that the search calls is inlined, so that it is compiled with the instructions of `Mask::accelerated`.

use super::hash::mix;
use super::mask::{Mask, Place};
use super::rules::{Block, Rules};

/// A cell's code is 0 if it is empty, and otherwise its colour plus one. Each plane holds one bit of the codes.
#[derive(Clone, Copy)]
pub struct Board<M>([M; 4]);

/// The blocks that have a neighbour of their own colour, by the direction of that neighbour.
pub struct Joins<M> {
    pub above: M,
    pub beside: M,
    /// The blocks that have a neighbour of their own colour, in any direction that the rules count as joined.
    pub any: M,
    pub diagonal: M,
}

impl<M: Mask> Board<M> {
    pub fn new(rules: &Rules, cells: &[Block]) -> Self {
        let mut planes = [M::empty(); 4];
        for (lane, height, color) in rules.stacked(cells) {
            for (_, plane) in planes.iter_mut().enumerate().filter(|(bit, _)| (color + 1) >> bit & 1 == 1) {
                *plane = *plane | M::only((lane as u8, height as u8));
            }
        }
        Self(planes)
    }

    #[inline(always)]
    pub fn blocks(&self) -> M {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline(always)]
    pub fn of_color(&self, color: usize) -> M {
        let mut blocks = !M::empty();
        for (bit, &plane) in self.0.iter().enumerate() {
            blocks = blocks & (plane ^ M::filled((color + 1) >> bit & 1 == 0));
        }
        blocks
    }

    #[inline(always)]
    pub fn color_at(&self, place: Place) -> usize {
        let cell = M::only(place);
        let mut code = 0;
        for (bit, &plane) in self.0.iter().enumerate() {
            code |= usize::from(!(plane & cell).is_empty()) << bit;
        }
        code - 1
    }

    #[inline(always)]
    pub fn joins(&self, diagonal_joins: bool) -> Joins<M> {
        let [mut above, mut beside, mut rising, mut falling] = [self.blocks(); 4];
        for &plane in &self.0 {
            let next = plane.left();
            above = above & !(plane ^ plane.down());
            beside = beside & !(plane ^ next);
            rising = rising & !(plane ^ next.down());
            falling = falling & !(plane ^ next.up());
        }
        let diagonal = rising | falling | (rising.up() | falling.down()).right();
        let straight = above | above.up() | beside | beside.right();
        Joins { above, beside, any: if diagonal_joins { straight | diagonal } else { straight }, diagonal }
    }

    /// The empty cells with a block above them. Only a starting position can have any.
    #[inline(always)]
    pub fn holes(&self) -> M {
        let blocks = self.blocks();
        if (blocks.down() & !blocks).is_empty() { M::empty() } else { blocks.fill_down() & !blocks }
    }

    #[inline(always)]
    pub fn play(&self, place: Place, diagonal_joins: bool) -> Self {
        let group = group_at(place, self.of_color(self.color_at(place)), diagonal_joins);
        self.without(group | self.holes())
    }

    /// Removes `cells` and lets the blocks above them fall.
    #[inline(always)]
    pub fn fallen(&self, mut cells: M) -> Self {
        let mut board = *self;
        while !cells.is_empty() {
            // Each round removes the lowest of `cells` from every lane.
            let resting = cells.below_lowest();
            for plane in &mut board.0 {
                *plane = *plane & resting | plane.down() & !resting;
            }
            cells = cells.down() & !resting;
        }
        board
    }

    /// Removes `cells`, lets the other blocks fall, and closes empty lanes.
    #[inline(always)]
    pub fn without(&self, cells: M) -> Self {
        let mut board = self.fallen(cells);
        loop {
            let lanes = board.blocks().lanes();
            if lanes & lanes.wrapping_add(1) == 0 {
                return board;
            }
            let resting = M::before(lanes.trailing_ones() as u8);
            for plane in &mut board.0 {
                *plane = *plane & resting | plane.left() & !resting;
            }
        }
    }

    /// Applies `change` to every plane.
    #[inline(always)]
    pub fn map(&self, change: impl Fn(M) -> M) -> Self {
        let [a, b, c, d] = self.0;
        Self([change(a), change(b), change(c), change(d)])
    }

    /// The blocks that have the same colour in the other position.
    #[inline(always)]
    pub fn matches(&self, other: &Self) -> M {
        let [a, b, c, d] = self.0;
        let [e, f, g, h] = other.0;
        self.blocks() & !((a ^ e) | (b ^ f) | (c ^ g) | (d ^ h))
    }

    /// A hash of a group together with the contents of its lanes and of the lanes on either side.
    #[inline(always)]
    pub fn surroundings_hash(&self, group: M) -> u64 {
        let lanes = !group.empty_lanes();
        let near = lanes | lanes.left() | lanes.right();
        let [a, b, c, d] = self.0;
        Self([a & near, b & near, c & near, (d & near) ^ group]).hash()
    }

    /// A hash of each strip, which is a quarter of the lanes.
    #[inline(always)]
    pub fn strips(&self) -> [u64; 4] {
        let mut hashes = [0, 1, 2, 3].map(|strip| mix(0, strip));
        for plane in self.0 {
            for (hash, word) in hashes.iter_mut().zip(plane.strips()) {
                *hash = mix(*hash, word);
            }
        }
        hashes
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.strips().into_iter().fold(0, u64::wrapping_add)
    }
}

/// The cells of `within` that are connected to `place`.
#[inline(always)]
pub fn group_at<M: Mask>(place: Place, within: M, diagonal_joins: bool) -> M {
    let mut group = M::only(place);
    loop {
        let tall = group | group.up() | group.down();
        let sideways = if diagonal_joins { tall } else { group };
        let grown = (tall | sideways.left() | sideways.right()) & within;
        if (grown ^ group).is_empty() {
            return group;
        }
        group = grown;
    }
}
