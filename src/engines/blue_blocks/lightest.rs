//! Picks the solution with the fewest clicks out of all of them.

use super::coset::{Coset, Pivot, add, pass_work, weight};
use super::meter::Meter;
use super::quarters::Quarters;
use super::walsh;
use crate::engines::random::Random;

/// The work of searching around one sample. Below this, weighing a whole coset needs no cleverness either.
const SAMPLE_WORK: f64 = 2e6;

pub struct Lightest {
    pub counts: Vec<u8>,
    pub exact: bool,
}

impl Lightest {
    fn consider(&mut self, counts: &[u8]) {
        if weight(counts) < weight(&self.counts) {
            self.counts.copy_from_slice(counts);
        }
    }
}

/// `quarter_of` holds each place's row parity and column parity, as two bits.
pub fn lightest(coset: &Coset, quarter_of: &[u8], meter: &mut Meter) -> Lightest {
    let mut best = Lightest { counts: coset.origin.clone(), exact: false };
    best.exact = coset.generators.is_empty()
        || weight(&best.counts) == 0
        || weigh_whole(coset, quarter_of, &mut best, meter).or_else(|| sample(coset, &mut best, meter)).is_some();
    best
}

/// `None` if that is too much work.
fn weigh_whole(coset: &Coset, quarter_of: &[u8], best: &mut Lightest, meter: &mut Meter) -> Option<()> {
    let pivots = coset.clone().echelon(0..coset.origin.len(), meter)?;
    let whole = Subspace { modulus: coset.modulus, origin: &coset.origin, pivots: &pivots };
    if whole.is_binary() && whole.work() > SAMPLE_WORK {
        let generators = whole.generators();
        let quarters = Quarters::new(&walsh::terms(whole.origin, &generators), quarter_of, generators.len());
        if let Some(quarters) =
            quarters.filter(|quarters| quarters.work() < whole.work() && meter.affords(quarters.work()))
        {
            let mut choice = 0;
            let finished = quarters.best_choice(&mut choice, meter);
            best.consider(&walsh::member(whole.origin, &generators, choice));
            return finished;
        }
    }
    meter.affords(whole.work()).then(|| whole.weigh(best, meter))?
}

/// Information-set decoding: a light solution is likely to click none of a few random places, and just one solution
/// does that. Goes on until the budget ends, unless the best is so light that this proves it.
fn sample(coset: &Coset, best: &mut Lightest, meter: &mut Meter) -> Option<()> {
    let mut random = Random::new(0);
    let mut places: Vec<usize> = (0..coset.origin.len()).collect();
    // A solution not yet seen has a click in each of these disjoint sets of places.
    let (mut disjoint_sets, mut used) = (0, vec![false; places.len()]);
    let mut fresh_places_left = true;
    while weight(&best.counts) > disjoint_sets {
        random.shuffle(&mut places);
        if fresh_places_left {
            places.sort_by_key(|&place| used[place]);
        }
        meter.spend(16 * places.len() as u64)?;
        let mut reduced = coset.clone();
        let pivots = reduced.echelon(places.iter().copied(), meter)?;
        best.consider(&reduced.origin);
        fresh_places_left &= pivots.iter().all(|pivot| !std::mem::replace(&mut used[pivot.place], true));
        disjoint_sets += u32::from(fresh_places_left);

        // The last pivots leave the most places alone, so they make the smallest changes.
        for origin in [reduced.origin, best.counts.clone()] {
            let around = |first: usize| Subspace { modulus: coset.modulus, origin: &origin, pivots: &pivots[first..] };
            let first = (0..pivots.len()).rev().take_while(|&first| around(first).work() <= SAMPLE_WORK).last();
            around(first.unwrap_or(pivots.len())).weigh(best, meter)?;
        }
    }
    Some(())
}

struct Subspace<'a> {
    modulus: u8,
    origin: &'a [u8],
    pivots: &'a [Pivot],
}

impl Subspace<'_> {
    fn is_binary(&self) -> bool {
        self.modulus == 2 && self.origin.len() <= walsh::MAX_CELLS && self.pivots.len() <= walsh::MAX_GENERATORS
    }

    fn generators(&self) -> Vec<&[u8]> {
        self.pivots.iter().map(|pivot| &pivot.vector[..]).collect()
    }

    fn work(&self) -> f64 {
        if self.is_binary() {
            walsh::work(self.origin.len(), self.pivots.len())
        } else {
            self.pivots.iter().fold(self.member_work() as f64, |work, pivot| work * f64::from(pivot.order))
        }
    }

    fn member_work(&self) -> u64 {
        3 * pass_work(self.origin)
    }

    /// Considers every member; `None` if the budget ends first.
    fn weigh(&self, best: &mut Lightest, meter: &mut Meter) -> Option<()> {
        if self.is_binary() {
            let (generators, mut choice) = (self.generators(), 0);
            let terms = walsh::terms(self.origin, &generators);
            let finished = walsh::best_choice(&terms, generators.len(), &mut choice, meter);
            best.consider(&walsh::member(self.origin, &generators, choice));
            return finished;
        }
        // An odometer that need not turn its wheels back: from wherever it stands, a wheel's turns reach every value.
        let (mut member, mut turns) = (self.origin.to_vec(), vec![1; self.pivots.len()]);
        let mut least = weight(&best.counts);
        loop {
            meter.spend(self.member_work())?;
            if weight(&member) < least {
                least = weight(&member);
                best.consider(&member);
            }
            let Some(wheel) = (0..turns.len()).rfind(|&wheel| turns[wheel] < self.pivots[wheel].order) else {
                return Some(());
            };
            turns[wheel] += 1;
            turns[wheel + 1..].fill(1);
            add(&mut member, &self.pivots[wheel].vector, self.modulus);
        }
    }
}
