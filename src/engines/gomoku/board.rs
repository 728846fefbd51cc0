//! A board that knows, move by move, what each side would make on every empty point.

use super::rules::{DIRECTIONS, Rules};
use super::shape::{self, BLOCKED, Cross, OWN, Pattern, PatternTable, Shape, ShapeTable, Threat, digit};
use super::threat_map::{Counts, ThreatMap, members};
use crate::engines::side::{Side, Stone};

/// A place on the board with its margin, so that steps along a line need no test for the edge.
pub type Point = usize;

const MARGIN: usize = 5;
const LARGEST: usize = 100;

#[derive(Clone, Copy, Default)]
struct Spot {
    /// By direction, for `both` sides.
    keys: [u32; 4],
    crosses: [Cross; 2],
    patterns: [Pattern; 2],
    empty: bool,
    row: u8,
    col: u8,
}

impl Spot {
    fn key(&self, direction: usize, side: Side) -> u16 {
        (self.keys[direction] >> (16 * side as u32)) as u16
    }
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
    counts_before: [Counts; 2],
}

#[derive(Clone)]
pub struct Board {
    rules: Rules,
    stride: usize,
    shapes: &'static ShapeTable,
    patterns: &'static PatternTable,
    spots: Vec<Spot>,
    threats: [ThreatMap; 2],
    counts: [Counts; 2],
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
            threats: [(); 2].map(|()| ThreatMap::new(points)),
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
                board.spots[point].keys[direction] = both(key, key);
                cross = cross.with(direction, board.shapes[usize::from(key)]);
            }
            let pattern = board.patterns.of(cross);
            // Nothing is threatened yet, so the maps and the counts stay as they are.
            (board.spots[point].crosses, board.spots[point].patterns) = ([cross; 2], [pattern; 2]);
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

    /// What the stone with this number, counted from 0, changed: Black's patterns first.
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
        let key = spot.key(direction, side) + BLOCKED * digit(offset);
        self.patterns.of(spot.crosses[side as usize].with(direction, self.shapes[usize::from(key)])).threat
    }

    /// The number of points where `side` would make just this threat.
    pub fn count(&self, side: Side, threat: Threat) -> u16 {
        self.counts[side as usize].of(threat)
    }

    /// Whether `side` can make this threat or a greater one.
    pub fn can_make(&self, side: Side, least: Threat) -> bool {
        self.counts[side as usize].has_any(least)
    }

    /// The points where `side` would make this threat or a greater one.
    pub fn points(&self, side: Side, least: Threat) -> impl Iterator<Item = Point> {
        members(self.threats[side as usize].at_least(least))
    }

    /// The points where either side would build something.
    pub fn lively_points(&self) -> impl Iterator<Item = Point> {
        let [black, white] = self.threats.each_ref().map(|threats| threats.at_least(Threat::Building));
        members(black.zip(white).map(|(black, white)| black | white))
    }

    pub fn play(&mut self, point: Point) {
        debug_assert!(self.is_empty(point));
        self.placed.push(Placed {
            point,
            first_change: self.changes.len(),
            hash_before: self.hash,
            counts_before: self.counts,
        });
        self.spots[point].empty = false;
        if self.rules.overline {
            self.update_lines::<4>(point)
        } else {
            self.update_lines::<5>(point)
        }
        self.hash ^= scramble(2 * point + self.to_move as usize);
        self.give_turn(self.to_move.other());
    }

    pub fn undo(&mut self) {
        let Some(Placed { point, first_change, hash_before, counts_before }) = self.placed.pop() else { return };
        self.to_move = self.to_move.other();
        (self.hash, self.counts) = (hash_before, counts_before);
        self.spots[point].empty = true;
        for &Change { point, cross_before, side, before, .. } in &self.changes[first_change..] {
            let spot = &mut self.spots[usize::from(point)];
            (spot.crosses[side as usize], spot.patterns[side as usize]) = (cross_before, before);
            self.threats[side as usize].set(point.into(), before.threat);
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
    fn digits(&self) -> u32 {
        if self.to_move == Side::Black { both(OWN, BLOCKED) } else { both(BLOCKED, OWN) }
    }

    #[inline(always)]
    fn update_lines<const REACH: isize>(&mut self, point: Point) {
        // Whether a shape changes is hard to predict, so the changes are first gathered without a branch.
        let mut altered = [[(0u16, Cross::default()); 64]; 2];
        let mut lengths = [0; 2];
        let (digits, shapes) = (self.digits(), self.shapes);
        self.for_neighbours::<REACH>(
            point,
            #[inline(always)]
            |near, spot, direction, digit| {
                spot.keys[direction] += digits * digit;
                for side in [Side::Black, Side::White] {
                    let (shape, side) = (shapes[usize::from(spot.key(direction, side))], side as usize);
                    let after = spot.crosses[side].with(direction, shape);
                    altered[side][lengths[side] % 64] = (near as u16, after);
                    lengths[side] += usize::from(spot.empty & (after != spot.crosses[side]));
                }
            },
        );
        for side in [Side::Black, Side::White] {
            let (altered, count) = (&mut altered[side as usize], lengths[side as usize]);
            altered[count] = (point as u16, Cross::default());
            let (patterns, spots, threats) = (self.patterns, &mut self.spots[..], &mut self.threats[side as usize]);
            let mut counts = self.counts[side as usize];
            for &(point, cross) in &altered[..count + 1] {
                let (spot, after) = (&mut spots[usize::from(point)], patterns.of(cross));
                let cross_before = std::mem::replace(&mut spot.crosses[side as usize], cross);
                let before = std::mem::replace(&mut spot.patterns[side as usize], after);
                threats.set(point.into(), after.threat);
                counts.replace(before.threat, after.threat);
                self.changes.push(Change { point, cross_before, side, before, after: after.index });
            }
            self.counts[side as usize] = counts;
        }
    }

    fn restore_keys<const REACH: isize>(&mut self, point: Point) {
        let digits = self.digits();
        self.for_neighbours::<REACH>(point, |_, spot, direction, digit| spot.keys[direction] -= digits * digit);
    }

    /// Visits each point in line with this one, with the direction and this one's place value in its key. The calls are
    /// written out so that those two become constants, which makes a move much faster.
    #[inline(always)]
    fn for_neighbours<const REACH: isize>(
        &mut self,
        point: Point,
        mut visit: impl FnMut(Point, &mut Spot, usize, u32),
    ) {
        let steps = [self.step(0, 0, 1), self.step(0, 1, 1), self.step(0, 2, 1), self.step(0, 3, 1)];
        let spots = &mut self.spots[..];
        let mut along = std::convert::identity(
            #[inline(always)]
            |direction: usize| {
                for offset in -REACH..REACH + 1 {
                    if offset != 0 {
                        let near = point.wrapping_add_signed(-offset * steps[direction] as isize);
                        visit(near, &mut spots[near], direction, digit(offset).into());
                    }
                }
            },
        );
        along(0);
        along(1);
        along(2);
        along(3);
    }
}

/// Black's and White's numbers side by side, so that one addition changes both.
fn both(black: u16, white: u16) -> u32 {
    u32::from(black) | u32::from(white) << 16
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
