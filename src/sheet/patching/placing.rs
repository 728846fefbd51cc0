//! Chooses the rows and columns for a new drawing. The player's cells never move, so the drawing makes way for them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::claims::Claims;
use super::footprint::{Footprint, OldDrawing};
use super::free_place;
use crate::error::{Code, Result};
use crate::game::{Address, Area};
use crate::sheet::cells::Sheet;
use crate::sheet::formulas::range::WHOLE_SHEET;
use crate::sheet::grid::{Dimension, Grid, Lines, area_of};
use crate::sheet::guide::FARTHEST_CORNER;
use crate::sheet::raw::WINDOW;
use crate::sheet::reading::locate::Axis;
use crate::sheet::rectangles::rectangles;

/// The most columns between a board and its panel. A panel further away would be off the screen.
const WIDEST_GAP: usize = 14;
/// The rows and columns that a moved drawing wants free beyond its own, so that it need not move again as it grows.
const ROOM_TO_GROW: Address = Address { row: 30, col: 30 };

/// The part of the drawing that has moved in this turn to make way for the player's things.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moved {
    Panel,
    Drawing,
}

/// Where a new drawing goes.
#[derive(Clone, Default, PartialEq)]
pub struct Placed {
    pub grid: Grid,
    pub moved: Option<Moved>,
}

/// A new drawing, and the sheet that it needs a place on.
pub(super) struct Placing<'a> {
    pub sheet: &'a Sheet,
    pub old: &'a OldDrawing<'a>,
    pub claims: &'a Claims,
    /// The part of the sheet whose contents are known.
    pub known: Area,
}

impl Placing<'_> {
    /// The drawing stays where it is if it can. If only its panel is in the way, the panel moves to the right.
    pub fn choose(&self) -> Result<Placed> {
        let grid = self.grid_in_place();
        if self.claims.is_empty() || self.fits(&grid, self.sheet.extent().cols()) {
            return Ok(Placed { grid, moved: None });
        }
        let board_fits = self.fits(&grid, 0..=self.sheet.board.area.last.col);
        if board_fits && let Some(placed) = self.with_panel_aside(&grid) {
            return Ok(placed);
        }
        let first = self.free_place(&grid).ok_or_else(|| {
            Code::Limit.because(
                "the game has no room beside your cells on its sheet; \
                 move some of them to another sheet, or show the rows and columns that you have hidden",
            )
        })?;
        Ok(Placed { grid: Grid::starting_at(first), moved: Some(Moved::Drawing) })
    }

    /// Whether some columns of the drawing fit at `grid`. `columns` are counted within the drawing, and not on the
    /// sheet.
    fn fits(&self, grid: &Grid, columns: RangeInclusive<usize>) -> bool {
        self.claims.allow(&Footprint::of(self.sheet, grid, columns, self.old))
    }

    /// Where a drawing may go: within what a window can send, and with a row and a column to spare for the guides.
    fn bounds(&self, grid: &Grid) -> Area {
        let drawing = grid.area(self.sheet.extent()).unwrap_or_default();
        let last = WINDOW.spanning(drawing).overlap(self.known).unwrap_or_default().last;
        Area { first: Address::default(), last: last.minus(Address::new(1, 1)).unwrap_or_default() }
    }

    /// The grid that keeps the board where the player has put it, since their formulas have followed it there.
    fn grid_in_place(&self) -> Grid {
        let old = self.old.drawn.board;
        let new = self.sheet.board;
        let starts_alike = old.area.first == new.area.first && old.doubled == new.doubled && old.offset == new.offset;
        let lines = |dimension: Dimension| {
            let axis = self.old.located.axis(dimension);
            let kept = if old == new {
                axis.now.len()
            } else if starts_alike {
                dimension.line(old.area.last).min(dimension.line(new.area.last)) + 1
            } else {
                1
            };
            lines_in_place(axis, kept, dimension.line(new.area.first))
        };
        Grid { rows: lines(Dimension::Rows), cols: lines(Dimension::Columns) }
    }

    fn with_panel_aside(&self, grid: &Grid) -> Option<Placed> {
        let panel = self.sheet.board.area.last.col + 1..=self.sheet.extent().last.col;
        let beside_board = grid.cols.get(self.sheet.board.area.last.col)? + 1;
        let with_panel_at = |col: usize| {
            let grid = Grid { rows: grid.rows.clone(), cols: grid.cols.continued_at(*panel.start(), col) };
            self.fits(&grid, panel.clone()).then_some(grid)
        };
        // A panel that stepped aside in an earlier turn stays there while the board grows towards it.
        if let Some(grid) = self.old.panel_column().filter(|col| *col >= beside_board).and_then(with_panel_at) {
            return Some(Placed { grid, moved: None });
        }
        // If formulas read the board, the panel may move much further, since moving the board would break these
        // formulas.
        let gap = if self.claims.is_board_read { FARTHEST_CORNER.col } else { WIDEST_GAP };
        let farthest = (beside_board + gap).min(self.bounds(grid).last.col.saturating_sub(panel.clone().count()));
        let grid = (beside_board..=farthest).find_map(with_panel_at)?;
        Some(Placed { grid, moved: Some(Moved::Panel) })
    }

    /// The top left cell for a drawing that has to leave the place that `grid` gives it.
    fn free_place(&self, grid: &Grid) -> Option<Address> {
        let Claims { things, areas, reads, .. } = self.claims;
        let cells = rectangles(things.cells.iter().copied());
        let mut obstacles = [&cells[..], areas, reads].concat();
        for dimension in [Dimension::Rows, Dimension::Columns] {
            obstacles
                .extend(self.claims.closed_lines(dimension).into_iter().map(|lines| whole_lines(dimension, lines)));
        }
        // The drawing avoids the player's columns, since our column widths could turn their numbers into `###`. It also
        // avoids comments on the old board, which would seem to be about cells of the new board.
        let own_columns = cells.iter().chain(&things.objects).map(|area| whole_lines(Dimension::Columns, area.cols()));
        let better_avoided: Vec<Area> = own_columns.chain(self.old.board).chain(obstacles.iter().copied()).collect();

        let size = self.sheet.extent().last.plus(Address::new(1, 1));
        let roomy_size = size.plus(ROOM_TO_GROW);
        let anywhere = self.bounds(grid);
        let first = grid.area(self.sheet.extent()).unwrap_or_default().first;
        let onwards = Area { first, last: FARTHEST_CORNER }.overlap(anywhere);
        let roomy_place = |obstacles: &[Area]| free_place::nearest(roomy_size, obstacles, onwards?);
        roomy_place(&better_avoided)
            .or_else(|| roomy_place(&obstacles))
            .or_else(|| free_place::nearest(size, &obstacles, anywhere))
    }
}

fn whole_lines(dimension: Dimension, lines: RangeInclusive<usize>) -> Area {
    match dimension {
        Dimension::Rows => area_of(lines, WHOLE_SHEET.cols()),
        Dimension::Columns => area_of(WHOLE_SHEET.rows(), lines),
    }
}

/// The first `kept` lines stay where they are, and the rest follow them. Deleted lines are drawn again, unless they
/// were among the `margin` lines before the board.
fn lines_in_place(axis: &Axis, kept: usize, margin: usize) -> Lines {
    let now = &axis.now[..kept.min(axis.now.len())];
    // Lines that the player has sorted go back into their order.
    let mut places = now.iter().flatten().copied().collect::<BTreeSet<usize>>().into_iter();
    let mut lines = Vec::new();
    let mut next = 0;
    for (line, found) in now.iter().enumerate() {
        if found.is_none() && line < margin {
            lines.push(None);
            continue;
        }
        let at = found.and_then(|_| places.next()).unwrap_or(next).max(next);
        lines.push(Some(at));
        next = at + 1;
    }
    Lines::new(lines)
}
