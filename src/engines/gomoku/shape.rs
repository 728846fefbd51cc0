//! What a stone would make on an empty point: a shape on each of its four lines, and the threat that they add up to.

use std::sync::{LazyLock, OnceLock};

use super::rules::Rules;
use crate::engines::side::Side;

/// How many steps along a line can affect a point: four, or five when a sixth stone can spoil the line.
pub fn reach(rules: Rules) -> isize {
    if rules.overline_wins(Side::Black) { 4 } else { 5 }
}

/// A line's key has a digit in base 3 for each neighbour of the point: 0 if empty, or else `OWN` or `BLOCKED`.
pub const OWN: u16 = 1;
pub const BLOCKED: u16 = 2;

/// The place value of the neighbour `offset` steps along the line.
pub const fn digit(offset: isize) -> u16 {
    const POWERS: [u16; 11] = [6561, 729, 81, 9, 1, 0, 3, 27, 243, 2187, 19683];
    POWERS[(offset + 5) as usize]
}

/// The number of keys that tell only of the four nearest neighbours on either side.
pub const NEAR_KEYS: usize = digit(-5) as usize;

/// Each shape is defined by what one more stone can turn it into. A wider shape has more points at which a stone does
/// that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// No five fits here.
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    /// A four that either of two points completes, so that it cannot be blocked.
    OpenFour,
    Five,
}

pub const SHAPES: usize = 13;

impl Shape {
    pub const ALL: [Self; SHAPES] = {
        use Shape::*;
        [Dead, One, OpenOne, Two, OpenTwo, WideTwo, WidestTwo, Three, OpenThree, WideThree, Four, OpenFour, Five]
    };

    /// Classifies a line that is not yet a five. `ways` holds how many points turn it into each other shape.
    fn leading_to(ways: [u8; SHAPES]) -> Self {
        use Shape::*;
        let ways = |from: Self, to: Self| ways[from as usize..=to as usize].iter().sum::<u8>();
        match (ways(Five, Five), ways(OpenFour, OpenFour), ways(Four, Four), ways(OpenThree, WideThree)) {
            (2.., ..) => OpenFour,
            (1, ..) => Four,
            (_, 2.., ..) => WideThree,
            (_, 1, ..) => OpenThree,
            (_, _, 1.., _) => Three,
            (.., 4..) => WidestTwo,
            (.., 3) => WideTwo,
            (.., 1..) => OpenTwo,
            _ if ways(Three, Three) > 0 => Two,
            _ if ways(OpenTwo, WidestTwo) > 0 => OpenOne,
            _ if ways(Two, Two) > 0 => One,
            _ => Dead,
        }
    }
}

/// The shape for each line key. Every `u16` is a valid index, which avoids bounds checks.
pub type ShapeTable = [Shape; 1 << 16];

pub fn shape_table(overline: bool, reach: isize) -> &'static ShapeTable {
    static TABLES: [[OnceLock<Box<ShapeTable>>; 2]; 2] = [const { [OnceLock::new(), OnceLock::new()] }; 2];
    TABLES[usize::from(overline)][usize::from(reach > 4)].get_or_init(|| {
        let mut table = Box::new([Shape::Dead; 1 << 16]);
        // Adding a stone raises the key, so counting down reaches every line after the lines that it can turn into.
        for key in (0..3 * digit(reach)).rev() {
            let holds = |offset| key / digit(offset) % 3;
            let run = |way: isize| (1..=reach).take_while(|steps| holds(way * steps) == OWN).count();
            let length = 1 + run(-1) + run(1);
            table[usize::from(key)] = if length == 5 || (overline && length > 5) {
                Shape::Five
            } else {
                let mut ways = [0; SHAPES];
                for offset in [-4, -3, -2, -1, 1, 2, 3, 4] {
                    if holds(offset) == 0 {
                        ways[table[usize::from(key + digit(offset))] as usize] += 1;
                    }
                }
                Shape::leading_to(ways)
            };
        }
        table
    })
}

/// The shapes on a point's four lines, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineShapes(u16);

impl LineShapes {
    pub fn along(self, direction: usize) -> Shape {
        Shape::ALL[self.number(direction)]
    }

    #[inline(always)]
    pub fn number(self, direction: usize) -> usize {
        usize::from(self.0 >> (4 * direction) & 15)
    }

    pub fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    /// A move that forces nothing, but is worth searching.
    Building,
    OpenThree,
    DoubleThree,
    Four,
    /// A four that also builds on another line.
    FourAndMore,
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
}

pub const THREATS: usize = 9;

impl Threat {
    fn of(best: Shape, second: Shape) -> Self {
        match best {
            Shape::Five => Self::Five,
            Shape::OpenFour => Self::OpenFour,
            Shape::Four if second == Shape::Four => Self::OpenFour,
            Shape::Four if second >= Shape::OpenThree => Self::FourThree,
            Shape::Four if second >= Shape::OpenTwo => Self::FourAndMore,
            Shape::Four => Self::Four,
            _ if second >= Shape::OpenThree => Self::DoubleThree,
            _ if best >= Shape::OpenThree => Self::OpenThree,
            _ if best >= Shape::OpenTwo || second >= Shape::Two => Self::Building,
            _ => Self::None,
        }
    }
}

/// A point's four shapes, ignoring which line has which. The default is the pattern of a dead or occupied point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// The pattern's index in `patterns()`.
    pub index: u16,
    pub threat: Threat,
}

pub const PATTERNS: usize = SHAPES * (SHAPES + 1) * (SHAPES + 2) * (SHAPES + 3) / 24;

/// Every choice of four shapes, each with its best shape first.
pub fn patterns() -> impl Iterator<Item = [Shape; 4]> {
    let up_to = |most: Shape| Shape::ALL.into_iter().take(most as usize + 1);
    up_to(Shape::Five)
        .flat_map(move |a| up_to(a).flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d]))))
}

pub struct PatternTable(Vec<Pattern>);

impl PatternTable {
    pub fn get() -> &'static Self {
        static TABLE: LazyLock<PatternTable> = LazyLock::new(|| PatternTable::new(|_, _| false));
        &TABLE
    }

    /// The pattern table for Black in renju. A point with two fours or two threes is nearly always forbidden, and so
    /// counts for little.
    pub fn without_forks() -> &'static Self {
        static TABLE: LazyLock<PatternTable> = LazyLock::new(|| {
            PatternTable::new(|best, second| match best {
                Shape::Five => false,
                Shape::Four | Shape::OpenFour => second >= Shape::Four,
                _ => second >= Shape::OpenThree,
            })
        });
        &TABLE
    }

    /// Builds the table. `is_worthless` is called with a point's two best shapes.
    fn new(is_worthless: fn(Shape, Shape) -> bool) -> Self {
        let mut table = vec![Pattern::default(); SHAPES << 12];
        let least = Pattern { index: 1, threat: Threat::None };
        for (index, [a, b, c, d]) in patterns().enumerate() {
            let pattern =
                if is_worthless(a, b) { least } else { Pattern { index: index as u16, threat: Threat::of(a, b) } };
            for [b, c, d] in [[b, c, d], [b, d, c], [c, b, d], [c, d, b], [d, b, c], [d, c, b]] {
                let lines = LineShapes::default().with(0, a).with(1, b).with(2, c).with(3, d);
                for turn in 0..4 {
                    table[usize::from(lines.0.rotate_left(4 * turn))] = pattern;
                }
            }
        }
        Self(table)
    }

    pub fn of(&self, lines: LineShapes) -> Pattern {
        self.0[usize::from(lines.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The shape that `X` would make on `?`.
    fn shape(line: &str, overline: bool) -> Shape {
        let centre = line.find('?').unwrap() as isize;
        let holds = |offset: isize| match line.as_bytes().get((centre + offset) as usize) {
            Some(b'X') => OWN,
            Some(b'.' | b'?') => 0,
            _ => BLOCKED,
        };
        let key: u16 = (-5..=5).map(|offset| holds(offset) * digit(offset)).sum();
        shape_table(overline, 5)[usize::from(key)]
    }

    #[test]
    fn lines_have_their_usual_names() {
        use Shape::*;
        let lines = ["XX?XX", ".XX?X.", "X.X?X.X", "XX?X.", "..X?X..", ".X.?X.", "X.?.X", ".X..?.", "X?XX"];
        let shapes = [Five, OpenFour, OpenFour, Four, WideThree, OpenThree, Three, OpenTwo, Dead];
        for overline in [true, false] {
            assert_eq!(lines.map(|line| shape(line, overline)), shapes);
        }
    }

    #[test]
    fn a_line_that_would_be_too_long_counts_only_with_overlines() {
        assert_eq!([true, false].map(|overline| shape("XXX?XX", overline)), [Shape::Five, Shape::Dead]);
        assert_eq!([true, false].map(|overline| shape(".?XXX.X", overline)), [Shape::OpenFour, Shape::Four]);
    }
}
