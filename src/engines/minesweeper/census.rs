//! Exact odds: joins the regions and the cells that no number counts, under the total of mines.

use super::clues::{self, Clue};
use super::logic::{Known, Logic};
use super::meter::Meter;
use super::region::{Region, subsets};
use super::weight::{Tally, Weight};

pub enum Failure {
    Contradiction,
    TooHard,
}

/// One region of the frontier.
pub struct Part<W> {
    pub clues: Vec<Clue>,
    pub region: Region<W>,
    pub tally: Tally<W>,
    /// For each entry of the tally, the ways to lay the rest of the board.
    outside: Vec<W>,
}

/// All the layouts that fit a position.
pub struct Census<W> {
    pub parts: Vec<Part<W>>,
    /// For each cell, its place in `parts`.
    pub part_of: Vec<Option<usize>>,
    /// The unknown cells that no number counts.
    pub inland: Vec<usize>,
    pub mines: usize,
    pub layouts: W,
    /// Each cell's chance of a mine.
    pub odds: Vec<f64>,
}

/// The position after a cell has shown one of its possible numbers.
pub struct Outcome<'a> {
    pub number: usize,
    pub chance: f64,
    /// The unknown cells that some number counts.
    pub frontier: &'a [usize],
    /// How many other unknown cells there are.
    pub inland: usize,
    pub inland_odds: f64,
    frontier_odds: &'a [f64],
}

/// Stands in a list of odds for those of the inland cells.
const INLAND: f64 = -1.0;

impl Outcome<'_> {
    /// The chance of a mine in a cell that was unknown.
    pub fn odds(&self, cell: usize) -> f64 {
        if self.frontier_odds[cell] == INLAND { self.inland_odds } else { self.frontier_odds[cell] }
    }
}

struct Joined<W> {
    layouts: W,
    outsides: Vec<Vec<W>>,
    inland_odds: f64,
}

/// `None` if no layout has the right number of mines.
fn join<W: Weight>(tallies: &[&Tally<W>], inland: usize, mines: usize) -> Option<Joined<W>> {
    let (mut all, mut earlier) = (Tally::unit(), Vec::with_capacity(tallies.len()));
    for tally in tallies {
        let next = all.times(tally);
        earlier.push(std::mem::replace(&mut all, next));
    }
    let spare = mines.checked_sub(all.fewest)?;
    let (fewest, most) = (spare.saturating_sub(all.ways.len() - 1), spare.min(inland));
    let (mut onward, mut ways) = (vec![W::ZERO; all.ways.len()], W::choose(inland, fewest));
    let (mut layouts, mut mined, mut safe) = (W::ZERO, W::ZERO, W::ZERO);
    for inside in fewest..=most {
        onward[spare - inside] = ways;
        let here = ways * all.ways[spare - inside];
        layouts += here;
        mined += here * W::of(inside as f64);
        safe += here * W::of((inland - inside) as f64);
        ways = ways * W::of((inland - inside) as f64 / (inside + 1) as f64);
    }
    if layouts == W::ZERO {
        return None;
    }
    let mut outsides = vec![Vec::new(); tallies.len()];
    for (index, before) in earlier.iter().enumerate().rev() {
        let own = &tallies[index].ways;
        outsides[index] = (0..own.len()).map(|shift| W::dot(&before.ways, &onward[shift..])).collect();
        (0..before.ways.len()).for_each(|shift| onward[shift] = W::dot(own, &onward[shift..]));
    }
    Some(Joined { layouts, outsides, inland_odds: W::chance(mined, safe) })
}

fn cost_of_joining<W>(parts: &[Part<W>]) -> usize {
    let width: usize = parts.iter().map(|part| part.tally.ways.len()).sum();
    width * width / 8
}

impl<W: Weight> Census<W> {
    pub fn new(logic: &Logic, meter: &mut Meter) -> Result<Self, Failure> {
        let (mut parts, mut part_of) = (Vec::new(), vec![None; logic.known.len()]);
        for clues in clues::separate(logic) {
            let region = Region::new(&clues.iter().collect::<Vec<_>>(), None, meter).ok_or(Failure::TooHard)?;
            let end = region.diagram.ends.clone().next().ok_or(Failure::Contradiction)?;
            region.diagram.cells.iter().for_each(|&cell| part_of[cell] = Some(parts.len()));
            parts.push(Part { clues, tally: region.tally(end), region, outside: Vec::new() });
            if parts.iter().map(|part: &Part<W>| part.region.size()).sum::<usize>() > super::region::MOST_COUNTS {
                return Err(Failure::TooHard);
            }
        }
        let inland: Vec<usize> = logic.unknown_cells().filter(|&cell| part_of[cell].is_none()).collect();
        let (tallies, mines) = (parts.iter().map(|part| &part.tally).collect::<Vec<_>>(), logic.mines_left());
        meter.spend(cost_of_joining(&parts)).ok_or(Failure::TooHard)?;
        let joined = join(&tallies, inland.len(), mines).ok_or(Failure::Contradiction)?;

        let mut odds: Vec<f64> = logic.known.iter().map(|&known| f64::from(known == Known::Mine)).collect();
        inland.iter().for_each(|&cell| odds[cell] = joined.inland_odds);
        for (part, outside) in parts.iter_mut().zip(joined.outsides) {
            part.region.write_odds(part.region.diagram.ends.start, &outside, &mut odds);
            part.outside = outside;
        }
        Ok(Self { parts, part_of, inland, mines, layouts: joined.layouts, odds })
    }

    /// The chance that cells hold what is given. It is exact within a region, and takes regions to be independent.
    pub fn chance_of(&self, fixed: &[(usize, bool)]) -> f64 {
        let mut chance = 1.0;
        for (index, &(cell, mine)) in fixed.iter().enumerate() {
            let part = self.part_of[cell];
            let in_part = |cells: &[(usize, bool)]| cells.iter().any(|&(other, _)| self.part_of[other] == part);
            chance *= match part.map(|part| &self.parts[part]) {
                Some(_) if in_part(&fixed[..index]) => 1.0,
                Some(part) if in_part(&fixed[index + 1..]) => part.region.chance_of(fixed, &part.outside),
                _ if mine => self.odds[cell],
                _ => 1.0 - self.odds[cell],
            };
        }
        chance
    }

    /// Counts again the regions that opening `cell` would touch. `None` if the meter runs out.
    pub fn foresee(&self, logic: &Logic, cell: usize, meter: &mut Meter) -> Option<Forecast<'_, W>> {
        let question = Clue { cells: logic.unknown_neighbours(cell).collect(), mines: None };
        let around = || question.cells.iter().chain([&cell]).map(|&other| self.part_of[other]);
        let (mut clues, mut untouched) = (vec![&question], Vec::new());
        for (index, part) in self.parts.iter().enumerate() {
            if around().any(|other| other == Some(index)) { clues.extend(&part.clues) } else { untouched.push(part) }
        }
        let region = Region::new(&clues, Some(cell), meter)?;
        let passes = region.size() + untouched.iter().map(|part| part.region.size()).sum::<usize>();
        meter.spend(region.diagram.ends.len() * (passes + cost_of_joining(&self.parts)))?;
        let inland = self.inland.len() - around().filter(Option::is_none).count();
        let known_mines = logic.links.neighbours(cell).filter(|&other| logic.known[other] == Known::Mine).count();
        Some(Forecast { census: self, cell, known_mines, region, untouched, inland })
    }

    /// Every layout, as the union of its mines' `bit`s. Only for positions that have few.
    pub fn list(&self, bit: &impl Fn(usize) -> u128) -> Vec<u128> {
        let mut earlier = vec![Tally::unit()];
        self.parts.iter().enumerate().for_each(|(index, part)| earlier.push(earlier[index].times(&part.tally)));
        let mut layouts = Vec::new();
        for inside in (0..=self.mines).filter(|inside| earlier[self.parts.len()].allows(self.mines - inside)) {
            layouts.extend(subsets(&self.inland, inside, bit));
        }
        for (part, before) in self.parts.iter().zip(&earlier).rev() {
            let mut longer = Vec::new();
            for own in (part.tally.fewest..).take(part.tally.ways.len()).filter(|&own| part.tally.allows(own)) {
                let mut choices = None;
                for &laid in &layouts {
                    let left = self.mines.checked_sub(laid.count_ones() as usize + own);
                    if left.is_some_and(|left| before.allows(left)) {
                        let choices = choices.get_or_insert_with(|| part.region.layouts(own, bit));
                        longer.extend(choices.iter().map(|choice| laid | choice));
                    }
                }
            }
            layouts = longer;
        }
        layouts
    }
}

/// What opening one cell may lead to, if it is safe.
pub struct Forecast<'a, W> {
    census: &'a Census<W>,
    cell: usize,
    /// The cell's neighbours that are proved to be mines.
    known_mines: usize,
    region: Region<W>,
    untouched: Vec<&'a Part<W>>,
    /// The number of cells that stay inland.
    inland: usize,
}

impl<W: Weight> Forecast<'_, W> {
    /// Shows `visit` the outcome of each number that the cell can show, for as long as it returns true.
    pub fn outcomes(&self, mut visit: impl FnMut(Outcome) -> bool) {
        let regions = self.untouched.iter().map(|part| &part.region).chain([&self.region]);
        let frontier: Vec<usize> = regions.flat_map(|region| region.diagram.cells.iter().copied()).collect();
        let mut odds = vec![INLAND; self.census.odds.len()];
        frontier.iter().for_each(|&cell| odds[cell] = self.census.odds[cell]);
        odds[self.cell] = 0.0;
        for (end, answer) in self.region.diagram.ends.clone().zip(&self.region.diagram.answers) {
            let own = self.region.tally(end);
            let tallies: Vec<_> = self.untouched.iter().map(|part| &part.tally).chain([&own]).collect();
            let Some(joined) = join(&tallies, self.inland, self.census.mines) else { continue };
            for (part, outside) in self.untouched.iter().zip(&joined.outsides) {
                // A region with a fixed number of mines does not feel the rest of the board.
                if outside.len() > 1 {
                    part.region.write_odds(part.region.diagram.ends.start, outside, &mut odds);
                }
            }
            self.region.write_odds(end, &joined.outsides[self.untouched.len()], &mut odds);
            let outcome = Outcome {
                number: self.known_mines + answer,
                chance: joined.layouts.over(self.census.layouts),
                frontier: &frontier,
                inland: self.inland,
                inland_odds: joined.inland_odds,
                frontier_odds: &odds,
            };
            if !visit(outcome) {
                return;
            }
        }
    }
}
