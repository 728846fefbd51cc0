//! Deals layouts that logic alone finishes.
//!
//! Dealing afresh until one works takes exponentially long on large or dense boards. So a layout is played by logic and
//! mended wherever that sticks. Mending may spoil an earlier deduction, so only a pass that needs none is accepted.

use super::links::Links;
use super::logic::{Known, Logic};
use super::rules::{FirstClick, Rules};
use crate::engines::random::Random;

/// The work after which the density is taken to be impossible, in visits to cells.
const MOST_WORK: usize = 60_000_000;
const MOST_WORK_PER_CELL: usize = 50_000;
/// Tiny boards have few layouts to try.
const MOST_DEALS: usize = 200;
const PASSES_PER_DEAL: usize = 60;
/// A pass that needs more is going round in circles.
const MENDINGS_PER_CELL: usize = 8;

/// A layout that can be finished from the click at `first` by single numbers, pairs of numbers and the total of mines.
/// That click is safe whatever the promise, and opens an area if there is room. `None` if no layout was found.
pub fn deal(rules: &Rules, count: usize, first: usize, promise: FirstClick, random: &mut Random) -> Option<Vec<bool>> {
    let links = Links::new(rules);
    if first >= links.area() {
        return None;
    }
    let mut work_left = MOST_WORK.min(MOST_WORK_PER_CELL.saturating_mul(links.area()));
    for attempt in 0..MOST_DEALS {
        // Logic rarely gets anywhere from a lone number, so that is tried only when an opening has failed.
        let opening = promise == FirstClick::Opening || attempt % 4 != 3;
        let protected = rules.protected(if opening { FirstClick::Opening } else { FirstClick::Safe }, first);
        let Some(mines) = rules.deal(count, &protected, random) else {
            if opening && promise != FirstClick::Opening { continue } else { break }
        };
        let mut dealer = Dealer { links: &links, mines, count, protected, random, work_left };
        for _ in 0..PASSES_PER_DEAL {
            match dealer.pass(first) {
                Some(0) => return Some(dealer.mines),
                Some(_) => {}
                None => break,
            }
        }
        work_left = dealer.work_left;
        if work_left == 0 {
            break;
        }
    }
    None
}

struct Dealer<'a> {
    links: &'a Links,
    mines: Vec<bool>,
    count: usize,
    protected: Vec<usize>,
    random: &'a mut Random,
    work_left: usize,
}

impl Dealer<'_> {
    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    fn number(&self, cell: usize) -> usize {
        self.links.neighbours(cell).filter(|&other| self.mines[other]).count()
    }

    /// Plays the layout to the end, and counts the mendings. `None` if it cannot be mended, or the work is used up.
    fn pass(&mut self, first: usize) -> Option<usize> {
        let cost_of_opening = 4 * self.links.degree() + 4;
        let mut logic = Logic::new(self.links, self.count, &[]);
        logic.decide(first, false);
        for mendings in 0..MENDINGS_PER_CELL * self.mines.len() {
            loop {
                while let Some(cell) = logic.safe.pop() {
                    logic.read(cell, self.number(cell));
                    self.spend(cost_of_opening);
                }
                logic.deduce(1);
                if logic.safe.is_empty() {
                    break;
                }
            }
            if logic.unknown_left() == 0 {
                return Some(mendings);
            }
            self.spend(100 + self.mines.len() / 2);
            if self.work_left == 0 {
                break;
            }
            self.mend(&mut logic)?;
        }
        None
    }

    /// Changes what a cell at the edge of the known area holds, and makes up for it elsewhere.
    fn mend(&mut self, logic: &mut Logic) -> Option<()> {
        let numbers: Vec<usize> = (0..self.mines.len()).filter(|&cell| logic.mines_wanted(cell).is_some()).collect();
        let edge: Vec<usize> = match self.random.pick(&numbers) {
            Some(&number) => logic.unknown_neighbours(number).collect(),
            // The rest is walled in by mines.
            None => {
                let walled: Vec<usize> = logic.unknown_cells().collect();
                let walls = walled.iter().flat_map(|&cell| self.links.watchers(cell));
                let walls: Vec<usize> = walls.filter(|&cell| logic.known[cell] == Known::Mine).collect();
                if walls.is_empty() { walled } else { walls }
            }
        };
        let cell = *self.random.pick(&edge)?;
        let partner = self.partner(logic, cell)?;
        for cell in [cell, partner] {
            self.mines[cell] = !self.mines[cell];
            logic.revise(cell, self.mines[cell]);
        }
        Some(())
    }

    /// A cell that holds the opposite: if possible one that no number counts yet, so that no deduction is spoiled.
    fn partner(&mut self, logic: &Logic, cell: usize) -> Option<usize> {
        let fits = |&other: &usize| self.mines[other] != self.mines[cell] && !self.protected.contains(&other);
        let unseen = |&other: &usize| logic.is_unknown(other) && logic.open_watchers(other).next().is_none();
        let area = self.mines.len();
        let mut tries = std::iter::repeat_with(|| self.random.below(area)).take(40);
        if let Some(found) = tries.find(|other| fits(other) && unseen(other)) {
            return Some(found);
        }
        self.work_left = self.work_left.saturating_sub(area);
        let mut options: Vec<usize> = logic.unknown_cells().filter(fits).filter(unseen).collect();
        if options.is_empty() {
            options = (0..area).filter(fits).collect();
        }
        self.random.pick(&options).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::budget::Budget;
    use crate::engines::minesweeper::oracle::{KNIGHT, after_click, classic, edited_rules, play};

    /// Whether a layout was dealt. If so, it must keep every promise.
    fn deals(rules: &Rules, count: usize, promise: FirstClick, random: &mut Random) -> bool {
        let first = random.below(rules.grid.area());
        let Some(mines) = deal(rules, count, first, promise, random) else { return false };
        assert_eq!(mines.iter().filter(|&&mine| mine).count(), count);
        assert!(!mines[first] && rules.protected(promise, first).iter().all(|&cell| !mines[cell]));
        assert_eq!(play(&after_click(rules, &mines, first), &mines, &Budget::default()), Some(0));
        true
    }

    #[test]
    fn ordinary_boards_need_no_guess() {
        let mut random = Random::new(1);
        for (rows, cols, count, games) in [(10, 10, 10, 50), (16, 30, 99, 50), (16, 30, 170, 3), (100, 100, 2000, 1)] {
            assert!((0..games).all(|_| deals(&classic(rows, cols), count, FirstClick::Opening, &mut random)));
        }
        let knights = Rules { neighbourhood: KNIGHT.to_vec(), ..classic(12, 12) };
        assert!(deals(&knights, 25, FirstClick::Any, &mut random));
    }

    #[test]
    fn edited_rules_are_followed() {
        let mut random = Random::new(2);
        let mut dealt = |promise| {
            let rules = edited_rules(&mut random);
            deals(&rules, rules.grid.area() / 5, promise, &mut random)
        };
        let promises = [FirstClick::Any, FirstClick::Safe, FirstClick::Opening];
        assert!(promises.into_iter().cycle().take(60).filter(|&promise| dealt(promise)).count() > 40);
    }

    #[test]
    fn the_seed_fixes_the_layout() {
        let dealt = |seed| deal(&classic(16, 30), 99, 0, FirstClick::Safe, &mut Random::new(seed));
        assert!(dealt(3) == dealt(3) && dealt(3) != dealt(4));
    }

    #[test]
    fn impossible_boards_are_refused() {
        let random = &mut Random::new(5);
        assert!(!deals(&classic(2, 2), 1, FirstClick::Safe, random));
        assert!(!deals(&classic(5, 5), 22, FirstClick::Opening, random));
        assert!(!deals(&classic(5, 5), 25, FirstClick::Any, random));
        assert!(deals(&classic(5, 5), 24, FirstClick::Safe, random));
    }
}
