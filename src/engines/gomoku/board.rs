//! A board that knows, move by move, what each side would make on every empty point.

use super::rules::{DIRECTIONS, Rules};
use super::shape::{self, BLOCKED, Cross, OWN, Pattern, PatternTable, Shape, ShapeTable, THREATS, Threat, digit};
use crate::engines::side::{Side, Stone};

/// A place on the board with its margin, so that steps along a line need no test for the edge.
pub type Point = usize;

const MARGIN: usize = 5;
const LARGEST: usize = 100;

#[derive(Clone, Copy, Default)]
struct Spot {
    /// By direction, then side.
    keys: [[u16; 2]; 4],
    crosses: [Cross; 2],
    patterns: [Pattern; 2],
    empty: bool,
    row: u8,
    col: u8,
}

/// One side's pattern on one point, as a move changed it.
#[derive(Clone, Copy)]
pub struct Change {
    point: u16,
    cross_before: Cross,
    pub side: Side,
    pub before: Pattern,
    pub after: u16,
}

#[derive(Clone, Copy)]
struct Placed {
    point: Point,
    first_change: usize,
    hash_before: u64,
}

#[derive(Clone)]
pub struct Board {
    rules: Rules,
    stride: usize,
    shapes: &'static ShapeTable,
    patterns: &'static PatternTable,
    spots: Vec<Spot>,
    /// For each 64 points, by side and threat, those that make it.
    sets: Vec<[[u64; THREATS]; 2]>,
    counts: [[u16; THREATS]; 2],
    to_move: Side,
    hash: u64,
    placed: Vec<Placed>,
    /// Stones of the starting position, whose order is unknown.
    given: usize,
    changes: Vec<Change>,
}

impl Board {
    /// None if the rules are not five in a row on a board that it fits, or the cells do not fill that board.
    pub fn new(rules: Rules, cells: &[Stone], to_move: Side) -> Option<Self> {
        let mut board = Self::blank(rules).filter(|board| board.room() == cells.len())?;
        for (cell, side) in cells.iter().enumerate().filter_map(|(cell, &stone)| Some((cell, stone?))) {
            board.give_turn(side);
            board.play(board.point(cell));
        }
        board.give_turn(to_move);
        board.given = board.placed.len();
        Some(board)
    }

    /// The empty board, with Black to move.
    pub fn blank(rules: Rules) -> Option<Self> {
        if rules.length != 5 || !(5..=LARGEST).contains(&rules.size) {
            return None;
        }
        let stride = rules.size + MARGIN;
        let points = stride * (rules.size + 2 * MARGIN) + MARGIN;
        let mut board = Self {
            rules,
            stride,
            shapes: shape::shape_table(rules.overline),
            patterns: PatternTable::get(),
            spots: vec![Spot::default(); points],
            sets: vec![Default::default(); points.div_ceil(64)],
            counts: Default::default(),
            to_move: Side::Black,
            hash: 0,
            placed: Vec::new(),
            given: 0,
            changes: Vec::new(),
        };
        for cell in 0..rules.size * rules.size {
            let (point, row, col) = (board.point(cell), (cell / rules.size) as u8, (cell % rules.size) as u8);
            board.spots[point] = Spot { empty: true, row, col, ..Spot::default() };
        }
        let reach = shape::reach(rules.overline);
        for point in board.empty_points().collect::<Vec<_>>() {
            let mut cross = Cross::default();
            for direction in 0..4 {
                let outside = (-reach..=reach).filter(|&offset| !board.is_empty(board.step(point, direction, offset)));
                let key = outside.map(|offset| BLOCKED * digit(offset)).sum();
                board.spots[point].keys[direction] = [key; 2];
                cross = cross.with(direction, board.shapes[usize::from(key)]);
            }
            for side in [Side::Black, Side::White] {
                board.set(point, side, cross, board.patterns.of(cross));
            }
        }
        Some(board)
    }

    pub fn point(&self, cell: usize) -> Point {
        (cell / self.rules.size + MARGIN) * self.stride + cell % self.rules.size + MARGIN
    }

    pub fn cell(&self, point: Point) -> usize {
        usize::from(self.spots[point].row) * self.rules.size + usize::from(self.spots[point].col)
    }

    pub fn centre(&self) -> Point {
        self.point(self.rules.size / 2 * (self.rules.size + 1))
    }

    pub fn step(&self, point: Point, direction: usize, steps: isize) -> Point {
        let (down, right) = DIRECTIONS[direction];
        point.wrapping_add_signed(steps * (down as isize * self.stride as isize + right as isize))
    }

    /// How many rows and how many columns lie between two points.
    pub fn apart(&self, a: Point, b: Point) -> (usize, usize) {
        let (a, b) = (&self.spots[a], &self.spots[b]);
        (a.row.abs_diff(b.row).into(), a.col.abs_diff(b.col).into())
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn stones(&self) -> usize {
        self.placed.len()
    }

    pub fn room(&self) -> usize {
        self.rules.size * self.rules.size - self.placed.len()
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.spots[point].empty
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.spots.len()).filter(|&point| self.is_empty(point))
    }

    /// The point played `ago` moves before the last, if it is known.
    pub fn recent(&self, ago: usize) -> Option<Point> {
        self.placed[self.given..].iter().rev().nth(ago).map(|placed| placed.point)
    }

    /// The hash when only the first `stones` stood on the board.
    pub fn hash_at(&self, stones: usize) -> u64 {
        self.placed.get(stones).map_or(self.hash, |placed| placed.hash_before)
    }

    /// What the stone with this number, counted from 0, changed.
    pub fn changes_by(&self, stone: usize) -> &[Change] {
        let end = self.placed.get(stone + 1).map_or(self.changes.len(), |next| next.first_change);
        &self.changes[self.placed[stone].first_change..end]
    }

    pub fn shape(&self, point: Point, side: Side, direction: usize) -> Shape {
        self.spots[point].crosses[side as usize].along(direction)
    }

    pub fn pattern(&self, point: Point, side: Side) -> Pattern {
        self.spots[point].patterns[side as usize]
    }

    /// The threat left to `side` on `point` if the other side took the empty point `offset` steps along a line.
    pub fn threat_if_blocked(&self, point: Point, side: Side, direction: usize, offset: isize) -> Threat {
        let spot = &self.spots[point];
        let key = spot.keys[direction][side as usize] + BLOCKED * digit(offset);
        self.patterns.of(spot.crosses[side as usize].with(direction, self.shapes[usize::from(key)])).threat
    }

    /// The number of points where `side` would make just this threat.
    pub fn count(&self, side: Side, threat: Threat) -> u16 {
        self.counts[side as usize][threat as usize]
    }

    /// Whether `side` can make this threat or a greater one.
    pub fn can_make(&self, side: Side, least: Threat) -> bool {
        self.counts[side as usize][least as usize..].iter().fold(0, |any, count| any | count) != 0
    }

    /// The points where `side` would make this threat or a greater one.
    pub fn points(&self, side: Side, least: Threat) -> impl Iterator<Item = Point> {
        members(self.sets.iter().map(move |sets| union(&sets[side as usize][least as usize..])))
    }

    /// The points where either side would build something.
    pub fn lively_points(&self) -> impl Iterator<Item = Point> {
        let from = Threat::Building as usize;
        members(self.sets.iter().map(move |[black, white]| union(&black[from..]) | union(&white[from..])))
    }

    pub fn play(&mut self, point: Point) {
        debug_assert!(self.is_empty(point));
        self.placed.push(Placed { point, first_change: self.changes.len(), hash_before: self.hash });
        self.spots[point].empty = false;
        for side in [Side::Black, Side::White] {
            self.change(point, side, Cross::default());
        }
        if self.rules.overline {
            self.update_lines::<4>(point)
        } else {
            self.update_lines::<5>(point)
        }
        self.hash ^= scramble(2 * point + self.to_move as usize);
        self.give_turn(self.to_move.other());
    }

    pub fn undo(&mut self) {
        let Some(Placed { point, first_change, hash_before }) = self.placed.pop() else { return };
        self.to_move = self.to_move.other();
        self.hash = hash_before;
        self.spots[point].empty = true;
        for index in first_change..self.changes.len() {
            let change = self.changes[index];
            self.set(change.point.into(), change.side, change.cross_before, change.before);
        }
        self.changes.truncate(first_change);
        if self.rules.overline { self.restore_keys::<4>(point) } else { self.restore_keys::<5>(point) }
    }

    fn give_turn(&mut self, side: Side) {
        if side != self.to_move {
            self.to_move = side;
            self.hash ^= scramble(1);
        }
    }

    /// What a stone of the side to move is in each side's keys.
    fn digits(&self) -> [u16; 2] {
        if self.to_move == Side::Black { [OWN, BLOCKED] } else { [BLOCKED, OWN] }
    }

    fn update_lines<const REACH: isize>(&mut self, point: Point) {
        // Whether a shape changes is hard to predict, so the changes are first gathered without a branch.
        let mut changed = [(0u16, Cross::default(), Side::Black); 128];
        let mut count = 0;
        let digits = self.digits();
        for direction in 0..4 {
            for distance in 1..REACH + 1 {
                for offset in [-distance, distance] {
                    let near = self.step(point, direction, -offset);
                    let spot = &mut self.spots[near];
                    for side in [Side::Black, Side::White] {
                        let key = &mut spot.keys[direction][side as usize];
                        *key += digits[side as usize] * digit(offset);
                        let before = spot.crosses[side as usize];
                        let after = before.with(direction, self.shapes[usize::from(*key)]);
                        changed[count % 128] = (near as u16, after, side);
                        count += usize::from(spot.empty & (after != before));
                    }
                }
            }
        }
        for &(near, cross, side) in &changed[..count] {
            self.change(near.into(), side, cross);
        }
    }

    fn restore_keys<const REACH: isize>(&mut self, point: Point) {
        let digits = self.digits();
        for direction in 0..4 {
            for distance in 1..REACH + 1 {
                for offset in [-distance, distance] {
                    let near = self.step(point, direction, -offset);
                    let keys = &mut self.spots[near].keys[direction];
                    *keys = [keys[0] - digits[0] * digit(offset), keys[1] - digits[1] * digit(offset)];
                }
            }
        }
    }

    #[inline(always)]
    fn change(&mut self, point: Point, side: Side, cross: Cross) {
        let (spot, pattern) = (&self.spots[point], self.patterns.of(cross));
        let (cross_before, before) = (spot.crosses[side as usize], spot.patterns[side as usize]);
        self.changes.push(Change { point: point as u16, cross_before, side, before, after: pattern.index });
        self.set(point, side, cross, pattern);
    }

    #[inline(always)]
    fn set(&mut self, point: Point, side: Side, cross: Cross, pattern: Pattern) {
        let spot = &mut self.spots[point];
        let (before, after) = (spot.patterns[side as usize].threat as usize, pattern.threat as usize);
        spot.crosses[side as usize] = cross;
        spot.patterns[side as usize] = pattern;
        // The set and the count of `Threat::None` are written like the rest, and mean nothing.
        let (sets, counts) = (&mut self.sets[point / 64][side as usize], &mut self.counts[side as usize]);
        sets[before] ^= 1 << (point % 64);
        sets[after] ^= 1 << (point % 64);
        counts[before] = counts[before].wrapping_sub(1);
        counts[after] = counts[after].wrapping_add(1);
    }
}

fn union(sets: &[u64]) -> u64 {
    sets.iter().fold(0, |all, set| all | set)
}

fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = Point> {
    words.enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(64 * index + bit)
        })
    })
}

/// SplitMix64's mixing, in place of a table of random numbers.
fn scramble(number: usize) -> u64 {
    let mut bits = (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::gomoku::oracle::Plain;
    use crate::engines::random::Random;

    fn knowledge(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
        let by_side = [Side::Black, Side::White].map(|side| {
            let patterns: Vec<_> = (0..board.spots.len()).map(|point| board.pattern(point, side)).collect();
            (patterns, board.points(side, Threat::OpenThree).collect::<Vec<_>>(), board.count(side, Threat::Four))
        });
        (by_side, board.hash(), board.to_move())
    }

    #[test]
    fn moves_and_undos_leave_what_a_fresh_board_has() {
        let mut random = Random::new(1);
        for size in [5, 8, 15, 20] {
            let mut line = vec![Plain::blank(size, size % 2 == 0)];
            let mut board = line[0].board();
            for _ in 0..300 {
                let plain = line.last().unwrap();
                assert_eq!(knowledge(&board), knowledge(&plain.board()));
                if let Some(&cell) = random.pick(&plain.empties()).filter(|_| line.len() == 1 || random.below(4) > 0) {
                    board.play(board.point(cell));
                    line.push(plain.with(cell, plain.to_move));
                } else {
                    board.undo();
                    line.pop();
                }
            }
        }
    }

    #[test]
    fn fours_and_fives_are_those_of_the_rules() {
        let mut random = Random::new(2);
        for _ in 0..40 {
            let plain = Plain::strewn(8, 45, &mut random);
            let (board, side) = (plain.board(), plain.to_move);
            for cell in plain.empties() {
                let (threat, next) = (board.pattern(board.point(cell), side).threat, plain.with(cell, side));
                let fives = next.fives(side);
                assert_eq!((threat >= Threat::Four, threat == Threat::OpenFour), (!fives.is_empty(), fives.len() > 1));
                assert!(next.board().points(side, Threat::Five).map(|point| board.cell(point)).eq(fives));
            }
        }
    }
}
