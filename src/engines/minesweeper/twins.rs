//! Fifty-fifties, present and to come.
//!
//! Two layouts are twins if they differ in a few cells that no number outside those can tell apart, because every cell
//! that could is a mine. Only one of two twins can be won. A guess inside such a pattern takes a risk that must
//! be taken anyway, and a safe guess at one of the surrounding mines rules the pattern out.

use super::census::Census;
use super::logic::{Known, Logic};
use super::meter::Meter;
use super::weight::Weight;

/// The most cells in which twins differ.
const MOST_SWAPPED: usize = 8;
/// The most unknown cells that must be mines to hide the difference.
const MOST_HIDING: usize = 3;
/// The most partial patterns tried from one cell.
const MOST_TRIES: usize = 60;
/// Patterns are sought from the frontier, and from inland cells with no more unknown neighbours than this.
const MOST_AROUND_SEED: usize = 5;
/// How much of a pattern's chance counts as safety for a cell in it, and for a cell that hides it.
const SWAPPED_RELIEF: f64 = 0.75;
const HIDING_RELIEF: f64 = 0.55;

pub struct Twins {
    /// For each cell, the credit for the risk of twins that opening it takes off the rest of the game.
    pub relief: Vec<f64>,
    /// Cells that hold a mine only in layouts with a twin. Opening one at once is nearly always best.
    pub unavoidable: Vec<usize>,
}

/// Cells with what one twin holds in them. The other holds the opposite.
type Swap = Vec<(usize, bool)>;

/// Looks for as long as the meter allows.
pub fn find<W: Weight>(logic: &Logic, census: &Census<W>, meter: &mut Meter) -> Twins {
    let area = logic.known.len();
    let mut twins = Twins { relief: vec![0.0; area], unavoidable: Vec::new() };
    let mut finder = Finder {
        logic,
        odds: &census.odds,
        excess: vec![0; area],
        swap: Vec::new(),
        found: Vec::new(),
        done: vec![false; area],
        tries: 0,
    };
    let is_hemmed_in = |cell: usize| logic.unknown_neighbours(cell).count() <= MOST_AROUND_SEED;
    for seed in logic.unknown_cells().filter(|&cell| census.part_of[cell].is_some() || is_hemmed_in(cell)) {
        finder.tries = 0;
        finder.try_cell(seed, true);
        finder.done[seed] = true;
        let mut work = 20 * finder.tries;
        for (swap, hiding) in finder.found.drain(..) {
            let mut fixed = swap.clone();
            fixed.extend(hiding.iter().map(|&cell| (cell, true)));
            let chance = census.chance_of(&fixed);
            work += census.part_of[seed].map_or(0, |part| census.parts[part].region.size());
            for &(cell, _) in &swap {
                twins.relief[cell] += SWAPPED_RELIEF * chance;
                if chance >= census.odds[cell] * (1.0 - 1e-9) {
                    twins.unavoidable.push(cell);
                }
            }
            hiding.iter().for_each(|&cell| twins.relief[cell] += HIDING_RELIEF * chance);
        }
        if meter.spend(work).is_none() {
            break;
        }
    }
    // Patterns overlap, so their sum can exceed the risk that there is.
    for (relief, &odds) in twins.relief.iter_mut().zip(&census.odds) {
        *relief = relief.min(SWAPPED_RELIEF * odds.min(1.0 - odds));
    }
    twins
}

struct Finder<'a> {
    logic: &'a Logic<'a>,
    odds: &'a [f64],
    /// For each cell, how much higher its number is in one twin than in the other.
    excess: Vec<i32>,
    swap: Swap,
    /// Each with the cells that must be mines to hide it.
    found: Vec<(Swap, Vec<usize>)>,
    /// Cells whose patterns have all been found.
    done: Vec<bool>,
    tries: usize,
}

impl Finder<'_> {
    fn try_cell(&mut self, cell: usize, mine: bool) {
        let (links, change) = (self.logic.links, if mine { 1 } else { -1 });
        self.tries += 1;
        self.swap.push((cell, mine));
        links.watchers(cell).for_each(|watcher| self.excess[watcher] += change);
        self.extend();
        links.watchers(cell).for_each(|watcher| self.excess[watcher] -= change);
        self.swap.pop();
    }

    fn is_swapped(&self, cell: usize) -> bool {
        self.swap.iter().any(|&(other, _)| other == cell)
    }

    /// Adds cells until every open number, and the total of mines, is the same in both twins.
    fn extend(&mut self) {
        let logic = self.logic;
        let watchers = || self.swap.iter().flat_map(|&(cell, _)| logic.links.watchers(cell));
        let uneven = || watchers().filter(|&watcher| self.excess[watcher] != 0);
        let surplus: i32 = self.swap.iter().map(|&(_, mine)| if mine { 1 } else { -1 }).sum();
        let (mut options, mine): (Vec<usize>, bool);
        if let Some(number) = uneven().find(|&watcher| logic.known[watcher] == Known::Open) {
            (options, mine) = (logic.unknown_neighbours(number).collect(), self.excess[number] < 0);
        } else {
            let mut hiding: Vec<usize> = uneven().filter(|&it| logic.is_unknown(it) && !self.is_swapped(it)).collect();
            hiding.sort_unstable();
            hiding.dedup();
            if surplus == 0 {
                if hiding.len() <= MOST_HIDING {
                    let mut swap = self.swap.clone();
                    swap.sort_unstable();
                    if self.found.iter().all(|(other, _)| *other != swap) {
                        self.found.push((swap, hiding));
                    }
                }
                return;
            }
            if surplus.abs() > 1 {
                return;
            }
            options = logic.unknown_neighbours(self.swap[self.swap.len() - 1].0).collect();
            options.retain(|&cell| logic.open_watchers(cell).next().is_none());
            mine = surplus < 0;
        }
        // A long pattern is likely only where numbers leave no choice.
        options.retain(|&cell| !self.is_swapped(cell) && !self.done[cell]);
        if self.swap.len() >= 4 {
            options.retain(|&cell| self.odds[cell] > 0.3);
        }
        for cell in options {
            if self.swap.len() < MOST_SWAPPED && self.tries < MOST_TRIES {
                self.try_cell(cell, mine);
            }
        }
    }
}
