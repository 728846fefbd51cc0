//! What is to be searched, with both goals put as a value to raise.

use super::rules::{Block, MAX_COLORS, Rules, blocks_by_color};
use super::solver::Goal;

pub type Counts = [usize; MAX_COLORS];

pub struct Problem<'a> {
    pub rules: &'a Rules,
    pub cells: &'a [Block],
    pub goal: Goal,
    pub counts: Counts,
    /// No block has this colour or a later one.
    pub colors: usize,
    /// The blocks lie within this many lanes, and this height.
    pub side: usize,
    /// By number of blocks.
    pub sizes: Vec<Size>,
    /// Turns points into the judge's scale, on which the last block of the largest possible group is worth about 1.
    pub unit: f32,
    bonus: i64,
}

/// What a number of blocks of one colour can bring.
#[derive(Clone, Copy)]
pub struct Size {
    /// As one group.
    pub value: i64,
    /// The same on the judge's scale.
    pub worth: f32,
    /// At most, however they are played.
    ceiling: i64,
    /// They can never go.
    stuck: bool,
}

/// Sums over the colours, which a move changes in one term only.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub worth: f32,
    pub colors: i32,
    pub stuck: i32,
    ceiling: i64,
}

impl<'a> Problem<'a> {
    pub fn new(rules: &'a Rules, cells: &'a [Block], goal: Goal) -> Self {
        let (counts, scoring) = (blocks_by_color(cells), rules.scoring);
        let most = counts.into_iter().fold(0, usize::max);
        let bonus = if goal == Goal::Score { i64::from(scoring.clear_bonus).max(0) } else { 0 };
        let unit = 1.0 / (scoring.points(most + 1) - scoring.points(most)).max(bonus / 10).max(1) as f32;
        let size = |blocks: usize| {
            let stuck = blocks > 0 && blocks < rules.smallest_group;
            let (value, ceiling) = match goal {
                Goal::Clear => (0, if stuck { -(blocks as i64) } else { 0 }),
                // Only a flat price makes many groups better than one.
                Goal::Score if scoring.power == 0 => {
                    (scoring.points(blocks), blocks as i64 / (i64::from(scoring.offset) + 1))
                }
                Goal::Score => (scoring.points(blocks), scoring.points(blocks)),
            };
            Size { value, worth: value as f32 * unit, ceiling, stuck }
        };
        let colors = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        let side = rules.stacked(cells).map(|(lane, height, _)| lane.max(height) + 1).fold(0, usize::max);
        Self { rules, cells, goal, counts, colors, side, sizes: (0..=most).map(size).collect(), unit, bonus }
    }

    pub fn blocks(&self) -> usize {
        self.counts.iter().sum()
    }

    /// What the end of the game adds to the value.
    pub fn final_value(&self, counts: &Counts) -> i64 {
        match self.goal {
            Goal::Clear => -(counts.iter().sum::<usize>() as i64),
            Goal::Score => self.rules.scoring.final_points(counts),
        }
    }

    #[inline(always)]
    pub fn tally(&self, counts: &Counts) -> Tally {
        counts[..self.colors].iter().fold(Tally::default(), |tally, &count| self.retally(tally, 0, count))
    }

    /// The tally once a colour has gone from one count to another.
    #[inline(always)]
    pub fn retally(&self, tally: Tally, from: usize, to: usize) -> Tally {
        let (old, new) = (&self.sizes[from], &self.sizes[to]);
        Tally {
            worth: tally.worth + (new.worth - old.worth),
            colors: tally.colors + i32::from(to > 0) - i32::from(from > 0),
            stuck: tally.stuck + i32::from(new.stuck) - i32::from(old.stuck),
            ceiling: tally.ceiling + new.ceiling - old.ceiling,
        }
    }

    /// The most that the rest of a game can add to the value.
    #[inline(always)]
    pub fn ceiling(&self, tally: &Tally) -> i64 {
        tally.ceiling + if tally.stuck == 0 { self.bonus } else { 0 }
    }
}
