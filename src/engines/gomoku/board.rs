//! The search's board. It keeps up to date what each side would make by playing on each empty point.

use super::renju;
use super::rules::{DIRECTIONS, Rules};
use super::shape::{
    self, BLOCKED, LineShapes, NEAR_KEYS, OWN, Pattern, PatternTable, Shape, ShapeTable, Threat, digit,
};
use super::threat_map::{Counts, ThreatMap, members};
use crate::engines::side::{Side, Stone};

/// An index into the board including its margin. The margin lets steps along a line skip the test for the edge.
pub type Point = usize;

const MARGIN: usize = 5;
const MAX_SIZE: usize = 100;
/// The number of line numbers. Lines that are 16 apart share a number, so that this count suits a board of any size.
pub const LINES: usize = 4 * 16;

#[derive(Clone, Copy, Default)]
struct PointState {
    /// The line key for each direction, with Black's and White's packed by `both`.
    keys: [u32; 4],
    lines: [LineShapes; 2],
    patterns: [Pattern; 2],
    empty: bool,
    row: u8,
    col: u8,
}

impl PointState {
    fn key(&self, direction: usize, side: Side) -> u16 {
        (self.keys[direction] >> (16 * side as u32)) as u16
    }
}

/// How a move changed one side's pattern on one point.
#[derive(Clone, Copy)]
pub struct Change {
    pub point: u16,
    pub lines_before: LineShapes,
    pub lines_after: LineShapes,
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
    reach: isize,
    /// Each side's table of shapes.
    shapes: [&'static ShapeTable; 2],
    patterns: [&'static PatternTable; 2],
    /// The stone on each cell. This list is kept up only under renju rules.
    cells: Vec<Stone>,
    states: Vec<PointState>,
    threats: [ThreatMap; 2],
    counts: [Counts; 2],
    to_move: Side,
    hash: u64,
    placed: Vec<Placed>,
    /// The number of stones in the starting position. The order in which they were played is unknown.
    given: usize,
    changes: Vec<Change>,
}

impl Board {
    /// Returns `None` unless the rules are five in a row on a supported size, and `cells` has that size.
    pub fn new(rules: Rules, cells: &[Stone], to_move: Side) -> Option<Self> {
        let mut board = Self::blank(rules).filter(|board| board.empty_count() == cells.len())?;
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
        if rules.length != 5 || !(5..=MAX_SIZE).contains(&rules.size) {
            return None;
        }
        let stride = rules.size + MARGIN;
        let points = stride * (rules.size + 2 * MARGIN) + MARGIN;
        let reach = shape::reach(rules);
        let usual = PatternTable::get();
        let mut board = Self {
            rules,
            stride,
            reach,
            shapes: [Side::Black, Side::White].map(|side| shape::shape_table(rules.overline_wins(side), reach)),
            patterns: [if rules.renju { PatternTable::without_forks() } else { usual }, usual],
            cells: vec![None; if rules.renju { rules.size * rules.size } else { 0 }],
            states: vec![PointState::default(); points],
            threats: [(); 2].map(|()| ThreatMap::new(points)),
            counts: Default::default(),
            to_move: Side::Black,
            hash: 0,
            placed: Vec::new(),
            given: 0,
            changes: Vec::new(),
        };
        for cell in 0..rules.size * rules.size {
            let point = board.point(cell);
            let row = (cell / rules.size) as u8;
            let col = (cell % rules.size) as u8;
            board.states[point] = PointState { empty: true, row, col, ..PointState::default() };
        }
        for point in board.empty_points().collect::<Vec<_>>() {
            let mut lines = [LineShapes::default(); 2];
            for direction in 0..4 {
                let outside = (-reach..=reach).filter(|&offset| !board.is_empty(board.step(point, direction, offset)));
                let key = outside.map(|offset| BLOCKED * digit(offset)).sum();
                board.states[point].keys[direction] = both(key, key);
                lines = [0, 1].map(|side| lines[side].with(direction, board.shapes[side][usize::from(key)]));
            }
            // Nothing is threatened yet, so the maps and the counts stay as they are.
            (board.states[point].lines, board.states[point].patterns) = (lines, lines.map(|lines| usual.of(lines)));
        }
        Some(board)
    }

    pub fn point(&self, cell: usize) -> Point {
        (cell / self.rules.size + MARGIN) * self.stride + cell % self.rules.size + MARGIN
    }

    pub fn cell(&self, point: Point) -> usize {
        usize::from(self.states[point].row) * self.rules.size + usize::from(self.states[point].col)
    }

    pub fn centre(&self) -> Point {
        self.point(self.rules.size / 2 * (self.rules.size + 1))
    }

    pub fn step(&self, point: Point, direction: usize, steps: isize) -> Point {
        let (down, right) = DIRECTIONS[direction];
        point.wrapping_add_signed(steps * (down as isize * self.stride as isize + right as isize))
    }

    /// The distance between two points, in rows and in columns.
    pub fn apart(&self, a: Point, b: Point) -> (usize, usize) {
        let a = &self.states[a];
        let b = &self.states[b];
        (a.row.abs_diff(b.row).into(), a.col.abs_diff(b.col).into())
    }

    /// The number of the line through a point, in each direction.
    #[inline(always)]
    pub fn lines_through(&self, point: Point) -> [usize; 4] {
        let row = u32::from(self.states[point].row);
        let col = u32::from(self.states[point].col);
        // The four line numbers are computed in the bytes of one word, since the compiler's vector code for this is
        // slow.
        let lines = (row * 0x0101_0001 + col * 0x0100_0100 + (128 - col) * 0x0001_0000) & 0x0f0f_0f0f | 0x3020_1000;
        lines.to_le_bytes().map(usize::from)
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

    pub fn given(&self) -> usize {
        self.given
    }

    pub fn empty_count(&self) -> usize {
        self.rules.size * self.rules.size - self.placed.len()
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.states[point].empty
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.states.len()).filter(|&point| self.is_empty(point))
    }

    /// The point played `ago` moves before the last, if it is known.
    pub fn recent(&self, ago: usize) -> Option<Point> {
        self.placed[self.given..].iter().rev().nth(ago).map(|placed| placed.point)
    }

    /// The hash at the time when only the first `stones` stones were on the board.
    pub fn hash_at(&self, stones: usize) -> u64 {
        self.placed.get(stones).map_or(self.hash, |placed| placed.hash_before)
    }

    /// The patterns that a stone changed, Black's first. Stones are numbered from 0 in the order played.
    pub fn changes_by(&self, stone: usize) -> &[Change] {
        let end = self.placed.get(stone + 1).map_or(self.changes.len(), |next| next.first_change);
        &self.changes[self.placed[stone].first_change..end]
    }

    pub fn shape(&self, point: Point, side: Side, direction: usize) -> Shape {
        self.shapes(point, side).along(direction)
    }

    pub fn shapes(&self, point: Point, side: Side) -> LineShapes {
        self.states[point].lines[side as usize]
    }

    /// The near part of the mover's key for a line through a point.
    #[inline(always)]
    pub fn near_key(&self, point: Point, direction: usize) -> usize {
        usize::from(self.states[point].key(direction, self.to_move) % NEAR_KEYS as u16)
    }

    pub fn pattern(&self, point: Point, side: Side) -> Pattern {
        self.states[point].patterns[side as usize]
    }

    /// The threat left to `side` on `point` if the other side took the empty point `offset` steps along a line.
    pub fn threat_if_blocked(&self, point: Point, side: Side, direction: usize, offset: isize) -> Threat {
        let state = &self.states[point];
        let key = state.key(direction, side) + BLOCKED * digit(offset);
        let shape = self.shapes[side as usize][usize::from(key)];
        self.patterns[side as usize].of(state.lines[side as usize].with(direction, shape)).threat
    }

    /// Whether `side` has forbidden points.
    pub fn restricts(&self, side: Side) -> bool {
        self.rules.renju && side == Side::Black
    }

    /// Whether `side` may play on this empty point.
    #[inline]
    pub fn allows(&self, side: Side, point: Point) -> bool {
        !self.restricts(side)
            || !self.may_be_foul(point)
            || renju::foul(self.rules.size, &self.cells, self.cell(point)).is_none()
    }

    /// The number of lines on which `side` would make an open three or more.
    pub fn strong_lines(&self, point: Point, side: Side) -> usize {
        (0..4).filter(|&direction| self.shape(point, side, direction) >= Shape::OpenThree).count()
    }

    /// A quick test that every foul passes. An overline, or two fours in one line, needs four stones in that line.
    fn may_be_foul(&self, point: Point) -> bool {
        let stones = |direction| {
            let key = self.states[point].key(direction, Side::Black);
            (1..=5).flat_map(|steps| [steps, -steps]).filter(|&offset| key / digit(offset) % 3 == OWN).count()
        };
        let is_crowded = |direction| {
            let is_taken = |way| !self.is_empty(self.step(point, direction, way));
            (is_taken(-1) || is_taken(1) || self.shape(point, Side::Black, direction) == Shape::OpenFour)
                && stones(direction) >= 4
        };
        self.strong_lines(point, Side::Black) > 1 || (0..4).any(is_crowded)
    }

    /// The empty points where the side to move may play.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.empty_points().filter(|&point| self.allows(self.to_move, point))
    }

    /// Whether the side to move has no legal point left, which makes the game a draw.
    pub fn is_full(&self) -> bool {
        self.empty_count() == 0 || (self.restricts(self.to_move) && self.legal_points().next().is_none())
    }

    /// The number of points where `side` would make exactly this threat.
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

    /// The points where either side would make at least `Threat::Building`.
    pub fn active_points(&self) -> impl Iterator<Item = Point> {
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
        self.states[point].empty = false;
        self.set_cell(point, Some(self.to_move));
        if self.reach == 4 {
            self.update_lines::<4>(point)
        } else {
            self.update_lines::<5>(point)
        }
        self.hash ^= zobrist(2 * point + self.to_move as usize);
        self.give_turn(self.to_move.other());
    }

    pub fn undo(&mut self) {
        let Some(Placed { point, first_change, hash_before, counts_before }) = self.placed.pop() else { return };
        self.to_move = self.to_move.other();
        (self.hash, self.counts) = (hash_before, counts_before);
        self.states[point].empty = true;
        for &Change { point, lines_before, side, before, .. } in &self.changes[first_change..] {
            let state = &mut self.states[usize::from(point)];
            (state.lines[side as usize], state.patterns[side as usize]) = (lines_before, before);
            self.threats[side as usize].set(point.into(), before.threat);
        }
        self.changes.truncate(first_change);
        self.set_cell(point, None);
        if self.reach == 4 { self.restore_keys::<4>(point) } else { self.restore_keys::<5>(point) }
    }

    fn set_cell(&mut self, point: Point, stone: Stone) {
        if self.rules.renju {
            let cell = self.cell(point);
            self.cells[cell] = stone;
        }
    }

    fn give_turn(&mut self, side: Side) {
        if side != self.to_move {
            self.to_move = side;
            self.hash ^= zobrist(1);
        }
    }

    /// The digit that a stone of the side to move has in Black's and in White's keys.
    fn digits(&self) -> u32 {
        if self.to_move == Side::Black { both(OWN, BLOCKED) } else { both(BLOCKED, OWN) }
    }

    #[inline(always)]
    fn update_lines<const REACH: isize>(&mut self, point: Point) {
        // Whether a shape changes is hard to predict, so the changes are first collected without branching.
        let mut altered = [[(0u16, LineShapes::default()); 64]; 2];
        let mut lengths = [0; 2];
        let digits = self.digits();
        let shapes = self.shapes;
        self.for_neighbours::<REACH>(
            point,
            #[inline(always)]
            |near, state, direction, digit| {
                state.keys[direction] += digits * digit;
                for side in [Side::Black, Side::White] {
                    let shape = shapes[side as usize][usize::from(state.key(direction, side))];
                    let side = side as usize;
                    let after = state.lines[side].with(direction, shape);
                    altered[side][lengths[side] % 64] = (near as u16, after);
                    lengths[side] += usize::from(state.empty & (after != state.lines[side]));
                }
            },
        );
        for side in [Side::Black, Side::White] {
            let altered = &mut altered[side as usize];
            let count = lengths[side as usize];
            altered[count] = (point as u16, LineShapes::default());
            let patterns = self.patterns[side as usize];
            let states = &mut self.states[..];
            let threats = &mut self.threats[side as usize];
            let mut counts = self.counts[side as usize];
            for &(point, lines) in &altered[..count + 1] {
                let state = &mut states[usize::from(point)];
                let after = patterns.of(lines);
                let lines_before = std::mem::replace(&mut state.lines[side as usize], lines);
                let before = std::mem::replace(&mut state.patterns[side as usize], after);
                threats.set(point.into(), after.threat);
                counts.replace(before.threat, after.threat);
                self.changes.push(Change { point, lines_before, lines_after: lines, side, before, after: after.index });
            }
            self.counts[side as usize] = counts;
        }
    }

    fn restore_keys<const REACH: isize>(&mut self, point: Point) {
        let digits = self.digits();
        self.for_neighbours::<REACH>(point, |_, state, direction, digit| state.keys[direction] -= digits * digit);
    }

    /// Calls `visit` for each point in line with `point`, with the direction and the place value of `point` in that
    /// point's key. The four directions are unrolled so that both become constants, which makes a move much faster.
    #[inline(always)]
    fn for_neighbours<const REACH: isize>(
        &mut self,
        point: Point,
        mut visit: impl FnMut(Point, &mut PointState, usize, u32),
    ) {
        let steps = [self.step(0, 0, 1), self.step(0, 1, 1), self.step(0, 2, 1), self.step(0, 3, 1)];
        let states = &mut self.states[..];
        let mut along = std::convert::identity(
            #[inline(always)]
            |direction: usize| {
                for offset in -REACH..REACH + 1 {
                    if offset != 0 {
                        let near = point.wrapping_add_signed(-offset * steps[direction] as isize);
                        visit(near, &mut states[near], direction, digit(offset).into());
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

/// Packs Black's and White's numbers into one word, so that one addition updates both.
fn both(black: u16, white: u16) -> u32 {
    u32::from(black) | u32::from(white) << 16
}

/// A Zobrist key, computed by SplitMix64 instead of read from a table.
fn zobrist(number: usize) -> u64 {
    let mut bits = (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::gomoku::reference::ReferenceBoard;
    use crate::engines::random::Random;

    fn knowledge(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
        let by_side = [Side::Black, Side::White].map(|side| {
            let patterns: Vec<_> = (0..board.states.len()).map(|point| board.pattern(point, side)).collect();
            (patterns, board.points(side, Threat::OpenThree).collect::<Vec<_>>(), board.count(side, Threat::Four))
        });
        (by_side, board.hash(), board.to_move())
    }

    #[test]
    fn moves_and_undos_leave_what_a_fresh_board_has() {
        let mut random = Random::new(1);
        for size in [5, 8, 15, 20] {
            let mut line = vec![ReferenceBoard::blank(size, size % 2 == 0)];
            let mut board = line[0].board();
            for _ in 0..300 {
                let reference = line.last().unwrap();
                assert_eq!(knowledge(&board), knowledge(&reference.board()));
                if let Some(&cell) =
                    random.pick(&reference.empties()).filter(|_| line.len() == 1 || random.below(4) > 0)
                {
                    board.play(board.point(cell));
                    line.push(reference.with(cell, reference.to_move));
                } else {
                    board.undo();
                    line.pop();
                }
            }
        }
    }

    #[test]
    fn the_quick_test_misses_no_forbidden_point() {
        let mut random = Random::new(6);
        let mut fouls = 0;
        for _ in 0..300 {
            let reference = ReferenceBoard::crowded_renju(9, 40, &mut random);
            let board = reference.board();
            for cell in reference.empties() {
                let is_foul = renju::foul(9, &reference.cells, cell).is_some();
                assert_eq!(board.allows(Side::Black, board.point(cell)), !is_foul, "{reference:?} {cell}");
                fouls += usize::from(is_foul);
            }
        }
        assert!(fouls > 300, "{fouls}");
    }

    #[test]
    fn fours_and_fives_are_those_of_the_rules() {
        let mut random = Random::new(2);
        for _ in 0..40 {
            let reference = ReferenceBoard::random_stones(8, 45, &mut random);
            let board = reference.board();
            let side = reference.to_move;
            for cell in reference.empties() {
                let threat = board.pattern(board.point(cell), side).threat;
                let next = reference.with(cell, side);
                let fives = next.fives(side);
                assert_eq!((threat >= Threat::Four, threat == Threat::OpenFour), (!fives.is_empty(), fives.len() > 1));
                assert!(next.board().points(side, Threat::Five).map(|point| board.cell(point)).eq(fives));
            }
        }
    }
}
