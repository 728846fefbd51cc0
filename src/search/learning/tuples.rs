//! Chooses the groups of neighbouring cells, called n-tuples, whose patterns a network gives weights to.

use crate::game::Field;
use crate::search::boards::Legend;

/// The blocks to choose from, in rows and columns. The first that is small enough is taken, both ways round.
const BLOCKS: [(usize, usize); 5] = [(3, 4), (3, 3), (2, 3), (2, 2), (1, 2)];
/// A smaller block, which is taken as well. It learns sooner, since its patterns come up more often.
const SMALL_BLOCK: (usize, usize) = (2, 2);
const LINE_LENGTHS: [usize; 2] = [4, 3];
const MOST_CELLS: usize = 6;
const MOST_PATTERNS: usize = 1 << 16;

/// A group of cells, with a weight for each pattern of kinds that they can show.
pub struct Tuple {
    pub cells: Vec<usize>,
    /// How many kinds each of the cells can have.
    pub kinds: usize,
    /// The index of the tuple's first weight. Tuples that share their weights have the same index.
    pub first_weight: usize,
}

/// The n-tuples of all fields.
#[derive(Default)]
pub struct Tuples {
    pub all: Vec<Tuple>,
    pub weight_count: usize,
}

/// Cells by their rows down and columns right from the first cell.
type Shape = Vec<(usize, isize)>;
/// The cells that a shape covers, for each place where it fits.
type Placements = Vec<Vec<usize>>;

/// One field, as its n-tuples see it.
struct Grid<'a> {
    field: &'a Field,
    first_cell: usize,
    kinds: usize,
    /// The cells of all fields that never change, in rising order.
    idle_cells: &'a [usize],
    /// The most weights for one choice of shapes.
    most_weights: usize,
}

impl Tuples {
    /// Chooses tuples with up to about `most_weights` weights. `idle_cells` are left out of every tuple.
    pub fn new(legend: &Legend, idle_cells: &[usize], most_weights: usize) -> Self {
        let all_cells: usize = legend.fields.iter().map(Field::area).sum();
        let mut tuples = Self::default();
        let mut first_cell = 0;
        for (index, field) in legend.fields.iter().enumerate() {
            // Half of a field's share is for its blocks, and half for its lines.
            let most_weights = most_weights / all_cells * field.area() / 2;
            tuples.add_field(&Grid { field, first_cell, kinds: legend.capacity(index), idle_cells, most_weights });
            first_cell += field.area();
        }
        tuples
    }

    fn add_field(&mut self, grid: &Grid) {
        self.add(grid, &grid.placements(&block(1, 1)));
        if let Some(lines) = LINE_LENGTHS.iter().find_map(|&length| grid.affordable(&lines(length))) {
            self.add(grid, &lines.concat());
        }
        let affordable = |size: (usize, usize)| grid.affordable(&both_ways(size)).map(|blocks| (size, blocks));
        let Some((size, blocks)) = BLOCKS.into_iter().find_map(affordable) else { return };
        for placements in &blocks {
            self.add(grid, placements);
            self.add_shared(grid, placements);
        }
        if size > SMALL_BLOCK {
            self.add(grid, &grid.placements(&block(SMALL_BLOCK.0, SMALL_BLOCK.1)));
        }
    }

    fn add(&mut self, grid: &Grid, placements: &[Vec<usize>]) {
        for cells in placements {
            self.all.push(Tuple { cells: cells.clone(), kinds: grid.kinds, first_weight: self.weight_count });
            self.weight_count += grid.patterns(cells);
        }
    }

    /// Adds tuples that have one set of weights for all places, so that what is learned in one place holds in all.
    fn add_shared(&mut self, grid: &Grid, placements: &[Vec<usize>]) {
        let Some(first) = placements.first() else { return };
        let has_same_shape = |cells: &&Vec<usize>| {
            cells.len() == first.len() && cells.iter().zip(first).all(|(cell, own)| cell - cells[0] == own - first[0])
        };
        for cells in placements.iter().filter(has_same_shape) {
            self.all.push(Tuple { cells: cells.clone(), kinds: grid.kinds, first_weight: self.weight_count });
        }
        self.weight_count += grid.patterns(first);
    }
}

impl Grid<'_> {
    fn patterns(&self, cells: &[usize]) -> usize {
        self.kinds.saturating_pow(cells.len() as u32)
    }

    /// The placements of each shape, unless there are none or they would take too many weights.
    fn affordable(&self, shapes: &[Shape]) -> Option<Vec<Placements>> {
        let by_shape: Vec<Placements> = shapes.iter().map(|shape| self.placements(shape)).collect();
        let mut weights = 0;
        for cells in by_shape.iter().flatten() {
            if cells.len() > MOST_CELLS || self.patterns(cells) > MOST_PATTERNS {
                return None;
            }
            weights += self.patterns(cells);
        }
        (1..=self.most_weights).contains(&weights).then_some(by_shape)
    }

    fn placements(&self, shape: &Shape) -> Placements {
        let mut placements = Placements::new();
        for corner in 0..self.field.area() {
            let cells: Option<Vec<usize>> = shape.iter().map(|&offset| self.cell_at(corner, offset)).collect();
            let mut cells = cells.unwrap_or_default();
            cells.retain(|cell| self.idle_cells.binary_search(cell).is_err());
            if !cells.is_empty() {
                placements.push(cells);
            }
        }
        placements
    }

    fn cell_at(&self, corner: usize, (down, right): (usize, isize)) -> Option<usize> {
        let Field { rows, cols, .. } = *self.field;
        let row = corner / cols + down;
        let col = (corner % cols).checked_add_signed(right)?;
        (row < rows && col < cols).then_some(self.first_cell + row * cols + col)
    }
}

fn block(rows: usize, cols: usize) -> Shape {
    (0..rows).flat_map(|down| (0..cols as isize).map(move |right| (down, right))).collect()
}

fn both_ways((rows, cols): (usize, usize)) -> Vec<Shape> {
    if rows == cols { vec![block(rows, cols)] } else { vec![block(rows, cols), block(cols, rows)] }
}

/// Straight lines across, down, and along the two diagonals.
fn lines(length: usize) -> Vec<Shape> {
    let line = |(down, right): (usize, isize)| (0..length).map(|at| (down * at, right * at as isize)).collect();
    [(0, 1), (1, 0), (1, 1), (1, -1)].map(line).into()
}
