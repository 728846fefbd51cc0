//! Cheap lookaheads for the network's features: removing many blocks at once, and finding one colour's groups.

use crate::engines::color_junction::board::{Board, group_at};
use crate::engines::color_junction::mask::CompactMask;

/// A position after some blocks were removed and the others fell. Empty lanes stay open, so no block changes lane.
pub struct Removal<M> {
    pub board: Board<M>,
    pub joined: M,
    pub saved: M,
    removed: M,
}

impl<M: CompactMask> Removal<M> {
    #[inline(always)]
    pub fn of(before: &Board<M>, removed: M, saved_color: usize) -> Self {
        let board = before.fallen(removed);
        Self { board, joined: board.joins(false).any, saved: board.of_color(saved_color), removed }
    }

    #[inline(always)]
    pub fn loose(&self) -> M {
        self.joined & !self.saved
    }

    #[inline(always)]
    pub fn singles(&self) -> M {
        self.board.blocks() & !self.joined & !self.saved
    }

    /// Maps blocks back to where they were before the fall.
    #[inline(always)]
    pub fn origins(&self, mut blocks: M) -> M {
        let mut gaps = self.removed;
        while !gaps.is_empty() {
            // Each round opens the lowest gap of every lane again. Adding blocks to themselves raises them by one cell.
            let resting = gaps.below_lowest();
            blocks = blocks.plus(blocks & !resting);
            gaps = gaps.without_lowest();
        }
        blocks
    }
}

/// The groups of three or more among blocks of one colour.
pub struct Groups<M> {
    pub all: M,
    pub largest: M,
    /// The size of the largest group.
    pub most: u32,
    /// The sum of the groups' squared sizes.
    pub squares: u32,
    pub number: u32,
}

impl<M: CompactMask> Groups<M> {
    #[inline(always)]
    pub fn among(blocks: M) -> Self {
        let a = blocks.up();
        let b = blocks.down();
        let c = blocks.left();
        let d = blocks.right();
        // A group has three or more blocks exactly when one of them has two neighbours.
        let seeds = blocks & (a & b | c & d | (a | b) & (c | d));
        let mut groups = Self { all: M::empty(), largest: M::empty(), most: 0, squares: 0, number: 0 };
        while let Some(place) = (seeds & !groups.all).first() {
            let group = group_at(place, blocks, false);
            let size = group.count();
            let larger = M::filled(size > groups.most);
            groups.all = groups.all | group;
            groups.largest = group & larger | groups.largest & !larger;
            groups.most = groups.most.max(size);
            groups.squares += size * size;
            groups.number += 1;
        }
        groups
    }
}
