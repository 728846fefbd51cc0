//! Brute-force reference answers and seeded positions, for the tests.

use std::collections::{BTreeMap, HashMap};

use super::rules::{Cell, FirstClick, Rules};
use super::solver::{Clicks, Position, next_clicks};
use crate::engines::budget::Budget;
use crate::engines::grid::{ALL_AROUND, Grid, ORTHOGONAL, Offset};
use crate::engines::random::Random;

pub const KNIGHT: [Offset; 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

pub fn classic(rows: usize, cols: usize) -> Rules {
    Rules { grid: Grid { rows, cols, wrap: false }, neighbourhood: ALL_AROUND.to_vec() }
}

/// Rules for at most 20 cells, often wrapped and often with an asymmetric neighbourhood.
pub fn random_rules(random: &mut Random) -> Rules {
    let grid = Grid { rows: 1 + random.below(4), cols: 2 + random.below(4), wrap: random.below(3) == 0 };
    let neighbourhood = match random.below(5) {
        0 => ALL_AROUND.to_vec(),
        1 => ORTHOGONAL.to_vec(),
        2 => KNIGHT.to_vec(),
        _ => (0..random.below(12)).map(|_| (random.below(5) as i32 - 2, random.below(5) as i32 - 2)).collect(),
    };
    Rules { grid, neighbourhood }
}

fn number(rules: &Rules, mines: &[bool], cell: usize) -> u8 {
    rules.neighbours(cell).into_iter().filter(|&other| mines[other]).count() as u8
}

/// A random layout, and its position with about `share_open` of the safe cells open.
pub fn scattered<'a>(
    rules: &'a Rules,
    mines: usize,
    share_open: f64,
    random: &mut Random,
) -> (Position<'a>, Vec<bool>) {
    let layout = rules.deal(mines, &[], random).unwrap();
    let show = |cell: usize| (!layout[cell] && random.unit() < share_open).then(|| number(rules, &layout, cell));
    let numbers = (0..layout.len()).map(show).collect();
    (Position { rules, mines, numbers, first_click: FirstClick::Any }, layout)
}

/// Every layout that fits, by trying them all.
pub fn layouts(position: &Position) -> Vec<Vec<bool>> {
    let cells = 0..position.numbers.len();
    let closed: Vec<usize> = cells.clone().filter(|&cell| position.numbers[cell].is_none()).collect();
    let lay = |choice: u32| {
        let mut mines = vec![false; cells.len()];
        closed.iter().enumerate().for_each(|(index, &cell)| mines[cell] = choice >> index & 1 == 1);
        mines
    };
    let fits = |mines: &Vec<bool>| {
        cells
            .clone()
            .all(|cell| position.numbers[cell].is_none_or(|shown| shown == number(position.rules, mines, cell)))
    };
    (0..1u32 << closed.len())
        .filter(|choice| choice.count_ones() as usize == position.mines)
        .map(lay)
        .filter(fits)
        .collect()
}

/// The layouts in which `cell` is safe, split by the number that it shows.
pub fn outcomes(rules: &Rules, layouts: &[Vec<bool>], cell: usize) -> Vec<Vec<Vec<bool>>> {
    let mut outcomes: BTreeMap<u8, Vec<Vec<bool>>> = BTreeMap::new();
    for mines in layouts.iter().filter(|mines| !mines[cell]) {
        outcomes.entry(number(rules, mines, cell)).or_default().push(mines.clone());
    }
    outcomes.into_values().collect()
}

/// How many of the layouts perfect play wins, by trying every click that splits them.
pub fn most_wins(rules: &Rules, layouts: &[Vec<bool>], known: &mut HashMap<Vec<Vec<bool>>, usize>) -> usize {
    if let Some(&wins) = known.get(layouts) {
        return wins;
    }
    let mut most = 1;
    for cell in 0..rules.grid.area() {
        let outcomes = outcomes(rules, layouts, cell);
        if outcomes.iter().all(|outcome| outcome.len() < layouts.len()) {
            most = most.max(outcomes.iter().map(|outcome| most_wins(rules, outcome, known)).sum());
        }
    }
    known.insert(layouts.to_vec(), most);
    most
}

/// Plays by the solver's advice and checks every claim of safety. Returns the number of guesses, or `None` for a loss.
pub fn play(start: &Position, mines: &[bool], budget: &Budget) -> Option<usize> {
    let mut position = Position { numbers: start.numbers.clone(), ..*start };
    let mut cells: Vec<Cell> = position.numbers.iter().map(|number| number.map_or(Cell::Closed, Cell::Open)).collect();
    let mut guesses = 0;
    loop {
        let clicks = match next_clicks(&position, budget) {
            Clicks::Safe(safe) => safe,
            Clicks::Guess(cell) if mines[cell] => return None,
            Clicks::Guess(cell) => {
                guesses += 1;
                vec![cell]
            }
            Clicks::None => break,
        };
        assert!(!clicks.is_empty() && clicks.iter().all(|&cell| !mines[cell] && cells[cell] == Cell::Closed));
        clicks.into_iter().for_each(|cell| position.rules.open(mines, &mut cells, cell));
        position.numbers =
            cells.iter().map(|&cell| if let Cell::Open(shown) = cell { Some(shown) } else { None }).collect();
    }
    assert!(super::rules::all_safe_cells_open(mines, &cells));
    Some(guesses)
}

/// The position with only the cell `first` open.
pub fn after_click<'a>(rules: &'a Rules, mines: &[bool], first: usize) -> Position<'a> {
    let numbers = (0..mines.len()).map(|cell| (cell == first).then(|| number(rules, mines, cell))).collect();
    Position { rules, mines: mines.iter().filter(|&&mine| mine).count(), numbers, first_click: FirstClick::Safe }
}
