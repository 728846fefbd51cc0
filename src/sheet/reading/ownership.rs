//! Sorts the cells on the board's sheet into the player's and ours.

use std::collections::{BTreeSet, HashSet};

use super::entries::Entries;
use super::locate::Located;
use super::marks::{is_same_fill, used_control};
use crate::game::{Address, Area, Color, LONGEST_MARK};
use crate::sheet::drawn_cells::DrawnCells;
use crate::sheet::guide::Guide;
use crate::sheet::raw::{RawCell, RawSheet, gist};
use crate::text;

/// If more cells than this have only a fill, they count as a background, which a drawing may cover.
const MOST_PAINTED_CELLS: usize = 2000;
/// A longer text in the command cell is a note.
const LONGEST_COMMAND: usize = 40;

/// What the player has put on the board's sheet.
#[derive(Default)]
pub struct Things {
    pub cells: BTreeSet<Address>,
    /// The merged cells, tables, pictures and comments that are clear of the drawing.
    pub objects: Vec<Area>,
}

impl Things {
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        self.cells.iter().map(|at| Area::sized(*at, 1, 1)).chain(self.objects.iter().copied())
    }
}

/// The cells of a sheet that the last drawing does not account for, sorted by owner.
#[derive(Default)]
pub struct Ownership {
    pub things: Things,
    /// Cells of ours outside the drawing: guides, stray marks, and pieces of the board that the player has moved.
    pub leftovers: Vec<Address>,
}

impl Ownership {
    /// Sorts a sheet's cells by owner. `entries` is `None` if part of the board was deleted or moved, or the sheet
    /// shows another turn than `drawn`.
    pub fn of(sheet: &RawSheet, located: &Located, drawn: &DrawnCells, entries: Option<&Entries>) -> Self {
        let judge = Judge {
            located,
            drawn,
            entries,
            extent: located.area(drawn.extent()).unwrap_or_default(),
            has_guides: sheet.guides().next().is_some(),
            our_texts: drawn.looks().iter().map(|look| gist(&look.text).collect()).collect(),
            our_fills: drawn.looks().iter().filter_map(|look| look.fill).collect(),
        };
        let mut found = Self::default();
        let mut painted = Vec::new();
        for cell in &sheet.cells {
            match judge.owner(cell) {
                Owner::Drawing | Owner::Nobody => {}
                Owner::Leftover => found.leftovers.push(cell.at),
                Owner::PlayersFill => painted.push(cell.at),
                Owner::Player => drop(found.things.cells.insert(cell.at)),
            }
        }
        if painted.len() <= MOST_PAINTED_CELLS {
            found.things.cells.extend(painted);
        }
        let objects = sheet.objects.iter().chain(&sheet.merges).copied();
        found.things.objects = objects.filter(|area| !judge.overlaps_drawing(*area)).collect();
        found
    }
}

enum Owner {
    /// The cell is as we drew it, or has a mark.
    Drawing,
    Leftover,
    Player,
    /// The cell is empty, and the player has painted it.
    PlayersFill,
    Nobody,
}

/// The facts that decide whether a cell is ours or the player's.
struct Judge<'a> {
    located: &'a Located,
    drawn: &'a DrawnCells,
    entries: Option<&'a Entries>,
    /// Where the drawing is on the sheet.
    extent: Area,
    /// Whether the sheet has any guide. A sheet without guides was never drawn on, or has been cleared since.
    has_guides: bool,
    our_texts: HashSet<String>,
    our_fills: HashSet<Color>,
}

impl Judge<'_> {
    fn owner(&self, cell: &RawCell) -> Owner {
        let is_blank = !cell.is_formula && text::trimmed(&cell.text).is_empty();
        let is_leftover = self.is_leftover(cell, is_blank);
        match self.drawn_cell(cell.at) {
            Some(_) if is_blank || is_leftover => Owner::Drawing,
            Some(own) if self.has_guides && self.is_ours_or_a_mark(cell, own) => Owner::Drawing,
            None if is_leftover => Owner::Leftover,
            None if is_blank && self.is_painted(cell) => Owner::PlayersFill,
            None if is_blank => Owner::Nobody,
            _ => Owner::Player,
        }
    }

    /// The drawing's address of a cell of the sheet, if we drew that cell.
    fn drawn_cell(&self, at: Address) -> Option<Address> {
        self.located.drawn_at(at).filter(|own| self.drawn.is_drawn(*own))
    }

    fn overlaps_drawing(&self, area: Area) -> bool {
        area.overlap(self.extent).is_some_and(|shared| shared.cells().any(|at| self.drawn_cell(at).is_some()))
    }

    fn has_our_fill(&self, cell: &RawCell) -> bool {
        cell.fill.is_some_and(|fill| self.our_fills.contains(&fill))
    }

    fn is_leftover(&self, cell: &RawCell, is_blank: bool) -> bool {
        if cell.is_formula {
            return false;
        }
        if Guide::parse(&cell.text).is_some() {
            return true;
        }
        match self.entries {
            Some(entries) => entries.beside.iter().any(|stray| stray.at == cell.at),
            // Pieces of the board that the player has moved are recognised by their texts and fills, in and just around
            // the drawing.
            None if !self.extent.widened().contains(cell.at) => false,
            None if is_blank => self.has_our_fill(cell),
            None => self.our_texts.contains(&gist(&cell.text).collect::<String>()),
        }
    }

    fn is_painted(&self, cell: &RawCell) -> bool {
        let page = self.drawn.looks().first().and_then(|look| look.fill);
        let is_level = self.extent.rows().contains(&cell.at.row) || self.extent.cols().contains(&cell.at.col);
        // An inserted row or column takes on its neighbour's fills.
        let is_inherited = is_level && self.located.drawn_at(cell.at).is_none() && self.has_our_fill(cell);
        cell.fill.is_some() && !is_same_fill(cell.fill, page) && !is_inherited
    }

    /// Whether a cell holds our own text or a mark. `own` is the cell's address in the drawing.
    fn is_ours_or_a_mark(&self, cell: &RawCell, own: Address) -> bool {
        let before = self.drawn.text(own);
        let now = text::trimmed(&cell.text);
        let is_at_most = |longest: usize| (1..=longest).contains(&now.chars().count());
        let is_mark = self.drawn.board.board_cell(own).is_some() && is_at_most(LONGEST_MARK + before.chars().count());
        let is_command = self.drawn.command == Some(own) && is_at_most(LONGEST_COMMAND);
        // On a sheet that shows another turn, any text in a cell where we wrote text counts as ours.
        let is_ours = gist(now).eq(gist(before)) || (self.entries.is_none() && !before.is_empty());
        is_mark || is_command || used_control(cell, own, self.drawn).is_some() || (is_ours && !cell.is_formula)
    }
}
