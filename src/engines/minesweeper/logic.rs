//! The deductions that a person makes: from one number, from two that overlap, and from the count of mines left.

use super::links::Links;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Nothing,
    Mine,
    /// Still closed.
    Safe,
    Open,
}

/// What an open cell's number still has to say.
#[derive(Clone, Copy, Default)]
struct Number {
    mines: i32,
    unknown: i32,
    awaits_comparison: bool,
}

#[derive(Clone)]
pub struct Logic<'a> {
    pub links: &'a Links,
    pub known: Vec<Known>,
    /// Closed cells proved safe, for the caller to take.
    pub safe: Vec<usize>,
    numbers: Vec<Number>,
    /// Numbers that may decide all their unknown cells.
    decisive: Vec<usize>,
    /// Numbers that changed since they were last compared with those around.
    to_compare: Vec<usize>,
    mines_left: i64,
    unknown_left: i64,
    contradicted: bool,
}

impl<'a> Logic<'a> {
    /// Cells beyond the end of `shown` are closed.
    pub fn new(links: &'a Links, mines: usize, shown: &[Option<u8>]) -> Self {
        let area = links.area();
        let mut known = vec![Known::Nothing; area];
        let open = || shown.iter().take(area).enumerate().filter_map(|(cell, &number)| Some((cell, number?)));
        open().for_each(|(cell, _)| known[cell] = Known::Open);
        let mut logic = Self {
            links,
            known,
            safe: Vec::new(),
            numbers: vec![Number::default(); area],
            decisive: Vec::with_capacity(area),
            to_compare: Vec::with_capacity(area),
            mines_left: mines.min(area + 1) as i64,
            unknown_left: (area - open().count()) as i64,
            contradicted: false,
        };
        open().for_each(|(cell, number)| logic.read(cell, number.into()));
        logic
    }

    pub fn is_contradicted(&self) -> bool {
        self.contradicted || !(0..=self.unknown_left).contains(&self.mines_left)
    }

    /// The mines among the unknown cells.
    pub fn mines_left(&self) -> usize {
        self.mines_left.max(0) as usize
    }

    pub fn unknown_left(&self) -> usize {
        self.unknown_left as usize
    }

    pub fn is_unknown(&self, cell: usize) -> bool {
        self.known[cell] == Known::Nothing
    }

    pub fn unknown_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.known.len()).filter(|&cell| self.is_unknown(cell))
    }

    pub fn unknown_neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.links.neighbours(cell).filter(|&other| self.is_unknown(other))
    }

    pub fn open_watchers(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.links.watchers(cell).filter(|&other| self.known[other] == Known::Open)
    }

    /// The mines among this cell's unknown neighbours, if it is open and has any such neighbour.
    pub fn mines_wanted(&self, cell: usize) -> Option<usize> {
        (self.numbers[cell].unknown > 0).then(|| self.numbers[cell].mines.max(0) as usize)
    }

    /// Opens a cell that is known to be safe.
    pub fn read(&mut self, cell: usize, shown: usize) {
        self.known[cell] = Known::Open;
        let (mut mines, mut unknown) = (shown as i32, 0);
        for other in self.links.neighbours(cell) {
            mines -= i32::from(self.known[other] == Known::Mine);
            unknown += i32::from(self.is_unknown(other));
        }
        self.numbers[cell] = Number { mines, unknown, ..self.numbers[cell] };
        self.review(cell);
    }

    /// Records what an unknown cell holds.
    pub fn decide(&mut self, cell: usize, mine: bool) {
        if !self.is_unknown(cell) {
            return;
        }
        self.known[cell] = if mine { Known::Mine } else { Known::Safe };
        self.mines_left -= i64::from(mine);
        self.unknown_left -= 1;
        if !mine {
            self.safe.push(cell);
        }
        for watcher in self.links.watchers(cell) {
            if self.known[watcher] == Known::Open {
                self.numbers[watcher].mines -= i32::from(mine);
                self.numbers[watcher].unknown -= 1;
                self.review(watcher);
            }
        }
    }

    /// Follows a change to the layout itself: a mine was put into this cell, or taken from it.
    pub fn revise(&mut self, cell: usize, mine: bool) {
        let change = if mine { 1 } else { -1 };
        let hidden = self.is_unknown(cell);
        if hidden {
            self.mines_left += i64::from(change);
        } else {
            self.known[cell] = if mine { Known::Mine } else { Known::Safe };
            self.numbers[cell].unknown = 0;
            self.safe.retain(|&other| other != cell);
            self.safe.extend((!mine).then_some(cell));
        }
        for watcher in self.links.watchers(cell) {
            if hidden && self.known[watcher] == Known::Open {
                self.numbers[watcher].mines += change;
                self.review(watcher);
            }
        }
    }

    fn review(&mut self, cell: usize) {
        let number = &mut self.numbers[cell];
        if number.mines < 0 || number.mines > number.unknown {
            self.contradicted = true;
        } else if number.mines == 0 || number.mines == number.unknown {
            if number.unknown > 0 {
                self.decisive.push(cell);
            }
        } else if !std::mem::replace(&mut number.awaits_comparison, true) {
            self.to_compare.push(cell);
        }
    }

    /// Draws every conclusion that single numbers allow.
    fn settle(&mut self) {
        while let Some(cell) = self.decisive.pop() {
            let Number { mines, unknown, .. } = self.numbers[cell];
            if unknown > 0 && (mines == 0 || mines == unknown) {
                self.links.neighbours(cell).for_each(|other| self.decide(other, mines > 0));
            }
        }
    }

    /// Draws every conclusion, or stops once `enough` safe cells wait.
    pub fn deduce(&mut self, enough: usize) {
        let mut overlaps = Vec::new();
        self.settle();
        while self.safe.len() < enough
            && let Some(cell) = self.to_compare.pop()
        {
            self.numbers[cell].awaits_comparison = false;
            if self.numbers[cell].unknown > 0 {
                self.compare(cell, &mut overlaps);
                self.settle();
            }
        }
        if self.unknown_left > 0 && (self.mines_left == 0 || self.mines_left == self.unknown_left) {
            let mine = self.mines_left > 0;
            (0..self.known.len()).for_each(|cell| self.decide(cell, mine));
        }
    }

    /// If one number exceeds another by as many cells as it has to itself, those are mines, and the cells that the
    /// other has to itself are safe.
    fn compare(&mut self, cell: usize, overlaps: &mut Vec<usize>) {
        overlaps.clear();
        for shared in self.unknown_neighbours(cell) {
            overlaps.extend(self.open_watchers(shared).filter(|&other| other != cell));
        }
        overlaps.sort_unstable();
        for run in overlaps.chunk_by(|a, b| a == b) {
            let shared = run.len() as i32;
            for (high, low) in [(cell, run[0]), (run[0], cell)] {
                let (more, fewer) = (self.numbers[high], self.numbers[low]);
                if more.mines - fewer.mines >= more.unknown - shared && more.unknown.max(fewer.unknown) > shared {
                    self.decide_unshared(high, low, true);
                    self.decide_unshared(low, high, false);
                    // The other overlaps are out of date now.
                    return self.review(cell);
                }
            }
        }
    }

    fn decide_unshared(&mut self, number: usize, other: usize, mine: bool) {
        for cell in self.links.neighbours(number) {
            if self.is_unknown(cell) && self.links.neighbours(other).all(|shared| shared != cell) {
                self.decide(cell, mine);
            }
        }
    }
}
