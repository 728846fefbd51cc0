//! The best choice of generators in about the square root of the time that weighing them all takes.
//!
//! Split the cells by whether their row and their column are even. With the usual pattern each quarter sees only
//! half of a choice's bits, so its merits fit in a table, and two opposite quarters together see them all. Each pair of
//! quarters offers its choices from the best down, until what the two pairs have left cannot add up to a better total.

use super::meter::Meter;
use super::walsh::{self, Term};

const MAX_TABLE_BITS: usize = 22;
/// Bits that both quarters of a pair see. Each doubles the number of lists.
const MAX_SHARED_BITS: usize = 6;
/// The work of one look into a table.
const ENTRY_WORK: u64 = 32;

/// A linear map from a choice to the bits of it that a quarter sees.
struct View {
    /// The terms, with masks in the bits seen.
    terms: Vec<Term>,
    bits: usize,
    by_byte: Vec<[u32; 256]>,
}

impl View {
    fn new(terms: impl Iterator<Item = Term>, generators: usize) -> Option<Self> {
        let mut basis = Vec::new();
        let terms = terms.map(|term| Term { mask: express(term.mask, &mut basis), ..term }).collect();
        if basis.len() > MAX_TABLE_BITS {
            return None;
        }
        let seen = |choice: u64| basis.iter().rev().fold(0, |bits, mask| bits << 1 | (mask & choice).count_ones() & 1);
        let by_byte = (0..generators).step_by(8).map(|shift| std::array::from_fn(|byte| seen((byte as u64) << shift)));
        Some(Self { terms, bits: basis.len(), by_byte: by_byte.collect() })
    }

    fn of(&self, choice: u64) -> usize {
        self.by_byte.iter().zip(choice.to_le_bytes()).fold(0, |bits, (map, byte)| bits ^ map[usize::from(byte)])
            as usize
    }

    /// A basis of the choices that change nothing here.
    fn unseen(&self, generators: usize) -> Vec<u64> {
        let mut pivots: Vec<(usize, u64)> = Vec::new();
        let mut unseen = Vec::new();
        for choice in (0..generators).map(|bit| 1 << bit) {
            let start = (self.of(choice), choice);
            match pivots.iter().fold(start, |row, pivot| row.min((row.0 ^ pivot.0, row.1 ^ pivot.1))) {
                (0, choice) => unseen.push(choice),
                pivot => pivots.push(pivot),
            }
        }
        unseen
    }
}

/// The members of the basis that add up to `vector`, as bits. The basis grows if it must.
fn express(mut vector: u64, basis: &mut Vec<u64>) -> u64 {
    let mut members = 0;
    for (bit, &other) in basis.iter().enumerate() {
        if vector ^ other < vector {
            vector ^= other;
            members |= 1 << bit;
        }
    }
    if vector != 0 {
        members |= 1 << basis.len();
        basis.push(vector);
    }
    members
}

/// Every sum of some of the vectors.
fn span(vectors: &[u64]) -> impl Iterator<Item = u64> {
    (0..1usize << vectors.len()).scan(0, |sum, index| {
        *sum ^= vectors.get(index.trailing_zeros() as usize).unwrap_or(&0);
        Some(*sum)
    })
}

struct Quarter {
    view: View,
    merits: Vec<i16>,
    top: i16,
}

impl Quarter {
    fn new(view: View) -> Self {
        let merits = walsh::merits(&view.terms, view.bits, 0);
        Self { top: merits.iter().copied().fold(0, i16::max), view, merits }
    }

    fn merit(&self, choice: u64) -> i32 {
        self.merits[self.view.of(choice)].into()
    }

    /// The span of `own`, listed by how far it falls short of the top once `shared` is added.
    fn ranking(&self, own: &[u64], shared: u64) -> Vec<Vec<u64>> {
        let mut lists = vec![Vec::new(); 2 * self.view.terms.len() + 1];
        for choice in span(own) {
            lists[(i32::from(self.top) - self.merit(choice ^ shared)) as usize].push(choice);
        }
        lists
    }
}

/// Splits a choice into bits that only the first of two quarters sees, only the second, and both.
struct Split {
    own: [Vec<u64>; 2],
    shared: Vec<u64>,
}

impl Split {
    fn new(first: &View, second: &View, generators: usize) -> Option<Self> {
        let own = [second.unseen(generators), first.unseen(generators)];
        let mut basis = Vec::new();
        for &choice in own.iter().flatten() {
            express(choice, &mut basis);
        }
        let independent = basis.len() == own[0].len() + own[1].len();
        let known = basis.len();
        for bit in 0..generators {
            express(1 << bit, &mut basis);
        }
        let shared = basis.split_off(known);
        (independent && shared.len() <= MAX_SHARED_BITS).then_some(Self { own, shared })
    }
}

/// Two opposite quarters, whose choices are offered in order of their joint merit.
struct Pair {
    quarters: [Quarter; 2],
    rankings: Vec<(u64, [Vec<Vec<u64>>; 2])>,
    /// Every choice that falls less short of the two tops than this has been offered.
    shortfall: usize,
    offered: u64,
}

impl Pair {
    fn new(views: [View; 2], split: &Split, meter: &mut Meter) -> Option<Self> {
        let quarters = views.map(Quarter::new);
        let mut rankings = Vec::new();
        for shared in span(&split.shared) {
            meter.spend(split.own.iter().map(|own| ENTRY_WORK << own.len()).sum())?;
            rankings.push((shared, [0, 1].map(|side| quarters[side].ranking(&split.own[side], shared))));
        }
        Some(Self { quarters, rankings, shortfall: 0, offered: 0 })
    }

    /// The most merit that a choice not yet offered has here.
    fn bound(&self) -> i32 {
        i32::from(self.quarters[0].top) + i32::from(self.quarters[1].top) - self.shortfall as i32
    }

    /// Offers the choices at the present bound, and lowers it.
    fn offer(&mut self, other: &Self, best: &mut (i32, u64), meter: &mut Meter) -> Option<()> {
        let merit = self.bound();
        for (shared, [firsts, seconds]) in &self.rankings {
            for (short, firsts) in firsts.iter().enumerate().take(self.shortfall + 1) {
                let Some(seconds) = seconds.get(self.shortfall - short).filter(|list| !list.is_empty()) else {
                    continue;
                };
                for first in firsts {
                    meter.spend(2 * ENTRY_WORK * seconds.len() as u64)?;
                    self.offered += seconds.len() as u64;
                    for choice in seconds.iter().map(|second| shared ^ first ^ second) {
                        *best = (merit + other.quarters[0].merit(choice) + other.quarters[1].merit(choice), choice)
                            .max(*best);
                    }
                }
            }
        }
        self.shortfall += 1;
        Some(())
    }
}

pub struct Quarters {
    pairs: [([View; 2], Split); 2],
}

impl Quarters {
    /// `quarter_of` numbers each term's quarter so that 0 is opposite 3. `None` if the terms do not split this way.
    pub fn new(terms: &[Term], quarter_of: &[u8], generators: usize) -> Option<Self> {
        let view = |quarter: u8| {
            View::new(terms.iter().zip(quarter_of).filter(|(_, of)| **of == quarter).map(|(term, _)| *term), generators)
        };
        let pair = |quarter: u8| {
            let views = [view(quarter)?, view(3 - quarter)?];
            Split::new(&views[0], &views[1], generators).map(|split| (views, split))
        };
        Some(Self { pairs: [pair(0)?, pair(1)?] })
    }

    /// The work of building the tables, which is most of the whole.
    pub fn work(&self) -> f64 {
        self.pairs.iter().flat_map(|(views, _)| views).map(|view| ((2 * ENTRY_WORK) << view.bits) as f64).sum()
    }

    /// Leaves the best choice found in `choice`; `None` if the budget ended before it was proved.
    pub fn best_choice(self, choice: &mut u64, meter: &mut Meter) -> Option<()> {
        let [first, second] = self.pairs.map(|(views, split)| Pair::new(views, &split, meter));
        let (mut behind, mut ahead) = (&mut first?, &mut second?);
        let mut best = (i32::MIN, 0);
        while behind.bound() + ahead.bound() > best.0 {
            let finished = behind.offer(ahead, &mut best, meter);
            *choice = best.1;
            finished?;
            if behind.offered > ahead.offered {
                std::mem::swap(&mut behind, &mut ahead);
            }
        }
        Some(())
    }
}
