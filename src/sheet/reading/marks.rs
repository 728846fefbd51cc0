//! Compares the board's sheet with what was written on it, and so finds what the player entered.

use std::collections::{BTreeMap, HashSet};

use super::entries::{Entries, Ink, Mark, Stray, added_text};
use super::locate::Located;
use crate::error::{Code, Error, Result};
use crate::game::{Address, Color};
use crate::sheet::cells::{ControlCell, WHITE};
use crate::sheet::drawn_cells::DrawnCells;
use crate::sheet::grid::Dimension;
use crate::sheet::guide::Guide;
use crate::sheet::raw::{RawCell, RawSheet, gist};
use crate::text;

/// A fill that passed through a palette may come back this far off in each channel.
const SAME_COLOR: u8 = 6;
/// The longest text beside the board that counts as a stray mark. A longer text is a note.
const LONGEST_STRAY: usize = 2;
/// The longest text in a setting's cell that counts as a value. A longer text is a note.
const LONGEST_VALUE: usize = 40;
/// The most stray marks around a board. A larger number of short texts or fills are treated as labels or decoration.
const MOST_STRAYS: usize = 3;

/// Reads what was entered on a board's sheet. Fails if part of the board was deleted or moved.
pub fn on_sheet(sheet: &RawSheet, drawn: &DrawnCells) -> Result<Entries> {
    let reading = Reading { sheet, drawn, located: Located::on(sheet, drawn) };
    reading.require_whole_board()?;
    let ChangedCells { mut entries, mut on_board, near_board } = reading.changed_cells();
    sort_out_strays(&near_board, &mut entries, drawn);
    if reading.is_recoloured(&on_board) {
        on_board.retain(|mark| !matches!(mark.ink, Ink::Painted(_)));
    }
    // A cell of the board may take several cells of the sheet, and the first mark among them counts.
    let mut marks = BTreeMap::new();
    for mark in on_board {
        marks.entry(mark.cell).or_insert(mark);
    }
    reading.add_erasures(&mut marks)?;
    entries.marks = marks.into_values().collect();
    reading.refuse_dragged_cells(&entries.marks)?;
    Ok(entries)
}

/// The refusal of marks on a board of which a part was deleted or moved. `how` says what was done to the board.
pub(super) fn board_moved(how: &str) -> Error {
    Code::BoardMoved.because(format!("{how}, so the marks cannot be placed; undo that in the spreadsheet program"))
}

/// The cells that differ from what we wrote, sorted by where they are.
struct ChangedCells {
    /// The entries found so far: only the command, the controls and the notes that are far from the board.
    entries: Entries,
    on_board: Vec<Mark>,
    near_board: Vec<Stray>,
}

/// A saved sheet, together with what was drawn on it. In its methods, `own` is always an address within the drawing.
struct Reading<'a> {
    sheet: &'a RawSheet,
    drawn: &'a DrawnCells,
    located: Located,
}

impl Reading<'_> {
    fn found(&self, own: Address) -> Option<&RawCell> {
        self.sheet.cell(self.located.cell(own)?)
    }

    fn require_whole_board(&self) -> Result<()> {
        if self.located.corner.is_none() {
            return Err(board_moved("the sheet's hidden row or column was deleted"));
        }
        if let Some(row) = self.first_broken_line(Dimension::Rows) {
            return Err(board_moved(&format!("row {} of the board was deleted or shifted", row + 1)));
        }
        if let Some(col) = self.first_broken_line(Dimension::Columns) {
            return Err(board_moved(&format!(
                "column {} of the board was deleted or shifted",
                Address::column_name(col)
            )));
        }
        Ok(())
    }

    /// The former place of the board's first broken line. A line is broken if it was deleted, or if it has lost its
    /// guide and no longer looks as we drew it.
    fn first_broken_line(&self, dimension: Dimension) -> Option<usize> {
        let board = self.drawn.board.area;
        let axis = self.located.axis(dimension);
        let is_broken = |line: &usize| {
            let mut cells = board.cells().filter(|own| dimension.line(*own) == *line);
            axis.get(*line).is_none() || (axis.doubtful.contains(line) && !cells.all(|own| self.is_intact(own)))
        };
        let line = dimension.lines(board).find(is_broken)?;
        Some(self.drawn.site.grid.lines(dimension).get(line).unwrap_or(line))
    }

    /// Whether a cell still has our fill and our text, perhaps with a mark added to the text.
    fn is_intact(&self, own: Address) -> bool {
        let found = self.found(own);
        let fill = found.and_then(|found| found.fill);
        // Some programs drop the fills of the cells that a merge covers.
        let is_fill_unknown = !self.sheet.has_fills || (self.drawn.board.has_labels() && fill.is_none());
        found.map_or("", |found| &found.text).contains(self.drawn.text(own))
            && (is_fill_unknown || is_same_fill(fill, self.drawn.fill(own)))
    }

    fn changed_cells(&self) -> ChangedCells {
        let drawn = self.drawn;
        let mut entries =
            Entries { board: self.located.area(drawn.board.area).unwrap_or_default(), ..Entries::default() };
        let mut on_board = Vec::new();
        let mut near_board = Vec::new();
        for found in self.sheet.cells.iter().filter(|cell| cell.is_formula || Guide::parse(&cell.text).is_none()) {
            let at = found.at;
            let own = self.located.drawn_at(at);
            if let Some(used) = own.and_then(|own| used_control(found, own, drawn)) {
                entries.controls.push(used);
                continue;
            }
            let board_cell = own.and_then(|own| drawn.board.board_cell(own));
            let is_command_cell = own.is_some() && own == drawn.command;
            let is_near = !found.is_formula && entries.board.widened().contains(at);
            match (board_cell, difference(found, own, drawn)) {
                (Some(cell), Some(ink)) => on_board.push(Mark { at, cell, ink }),
                (_, Some(Ink::Typed(word))) if is_command_cell => entries.command = Some((at, word)),
                (_, Some(ink)) if is_near => near_board.push(Stray { at, ink }),
                (_, Some(Ink::Typed(_))) => entries.notes.push(at),
                _ if found.is_formula => entries.notes.push(at),
                _ => {}
            }
        }
        ChangedCells { entries, on_board, near_board }
    }

    /// Adds a mark for each text of ours that is gone from the board. `marks` is keyed by cells within the board.
    fn add_erasures(&self, marks: &mut BTreeMap<Address, Mark>) -> Result<()> {
        let board = self.drawn.board;
        for own in board.area.cells().filter(|own| !self.drawn.text(*own).is_empty()) {
            let Some(at) = self.located.cell(own).filter(|at| self.sheet.text(*at).is_empty()) else { continue };
            let erased = self.drawn.text(own);
            // A stone that has left one cell and turned up in another was dragged there, not played.
            let is_stone = !erased.chars().any(char::is_alphanumeric);
            let shows_it = |mark: &&Mark| matches!(&mark.ink, Ink::Typed(text) if text == erased);
            if is_stone && let Some(twin) = marks.values().find(shows_it) {
                return Err(board_moved(&format!("the {erased} in {at} was moved to {}", twin.at)).at([at, twin.at]));
            }
            if let Some(cell) = board.board_cell(own) {
                marks.entry(cell).or_insert(Mark { at, cell, ink: Ink::Erased });
            }
        }
        Ok(())
    }

    /// Whether the player has recoloured the board, as opposed to painting moves. The board counts as recoloured if it
    /// now has one fill throughout, or if most of it changed and each of its colours changed nearly everywhere.
    fn is_recoloured(&self, marks: &[Mark]) -> bool {
        if marks.iter().filter(|mark| matches!(mark.ink, Ink::Painted(_))).count() < 2 {
            return false;
        }
        let board = self.drawn.board.cells_with_fills();
        let mut new_fills = HashSet::new();
        // The fills that we drew, split by whether the cell's fill has changed since.
        let mut changed = Vec::new();
        let mut unchanged = Vec::new();
        for &own in &board {
            let Some(now) = self.found(own).and_then(|found| found.fill) else { continue };
            new_fills.insert(now);
            let before = self.drawn.fill(own);
            if is_same_fill(Some(now), before) { unchanged.push(before) } else { changed.push(before) }
        }
        let is_most = |count: usize| 2 * count > board.len();
        let changed_colors: HashSet<&Option<Color>> = changed.iter().collect();
        let left_out = unchanged.iter().filter(|fill| changed_colors.contains(fill)).count();
        let has_one_fill = new_fills.len() == 1 && is_most(changed.len() + unchanged.len());
        has_one_fill || (is_most(changed.len()) && 10 * left_out <= changed.len())
    }

    /// Cells that were dragged or cut leave bare cells behind, and bring the game's own letters and fills to other
    /// cells.
    fn refuse_dragged_cells(&self, marks: &[Mark]) -> Result<()> {
        let board = self.drawn.board.cells_with_fills();
        let filled: Vec<Address> = board.iter().copied().filter(|own| self.drawn.fill(*own).is_some()).collect();
        let bare = filled.iter().filter(|own| self.found(**own).is_none_or(|found| found.fill.is_none())).count();
        // Nothing is refused if most cells are bare, since some formats and tools lose every fill.
        if bare == 0 || 2 * bare > filled.len() {
            return Ok(());
        }
        let texts: HashSet<&str> = board.iter().map(|own| self.drawn.text(*own)).collect();
        let fills: HashSet<Color> = board.iter().filter_map(|own| self.drawn.fill(*own)).collect();
        let is_the_games = |mark: &&Mark| match &mark.ink {
            Ink::Typed(text) => texts.contains(text.as_str()),
            Ink::Painted(fill) => fills.contains(fill),
            Ink::Erased => false,
        };
        match marks.iter().find(is_the_games) {
            Some(mark) => Err(board_moved(&format!("cells were moved onto {}", mark.at)).at([mark.at])),
            None => Ok(()),
        }
    }
}

/// The control that the player has used in this cell, and the text that they entered. A button takes a short mark, and
/// a setting takes a value. `own` is the cell's address in the drawing.
pub(super) fn used_control(found: &RawCell, own: Address, drawn: &DrawnCells) -> Option<(ControlCell, String)> {
    let control = drawn.control_at(own).filter(|_| !found.is_formula)?;
    let Ink::Typed(added) = difference(found, Some(own), drawn)? else { return None };
    let typed = if control.is_button { &added } else { text::trimmed(&found.text) };
    let longest = if control.is_button { LONGEST_STRAY } else { LONGEST_VALUE };
    // Case is ignored, since a tool that tidies a sheet may change the case of its texts.
    let is_new = text::folded(&found.text) != text::folded(drawn.text(own));
    (is_new && typed.chars().count() <= longest).then(|| (control.clone(), typed.into()))
}

/// Sorts the entries next to the board. An entry is a stray mark if it is new, short and stands alone, and otherwise it
/// is a note.
fn sort_out_strays(near_board: &[Stray], entries: &mut Entries, drawn: &DrawnCells) {
    let is_stray = |entry: &&Stray| {
        let is_long = matches!(&entry.ink, Ink::Typed(text) if text.chars().count() > LONGEST_STRAY);
        let is_new = !drawn.site.known_notes.contains(&entry.at.to_string());
        !is_long && is_new && stands_alone(entry, near_board, &entries.notes)
    };
    let strays: Vec<Stray> = near_board.iter().filter(is_stray).take(MOST_STRAYS + 1).cloned().collect();
    if strays.len() <= MOST_STRAYS {
        entries.beside = strays;
    }
    let notes = near_board.iter().filter(|entry| matches!(entry.ink, Ink::Typed(_)) && !entries.beside.contains(entry));
    entries.notes.extend(notes.map(|note| note.at));
    entries.notes.sort();
}

/// Whether an entry touches no note, and no entry that differs from it.
fn stands_alone(entry: &Stray, near_board: &[Stray], notes: &[Address]) -> bool {
    let touches = |at: &Address| at.row.abs_diff(entry.at.row) + at.col.abs_diff(entry.at.col) == 1;
    !notes.iter().any(touches) && !near_board.iter().any(|other| touches(&other.at) && other.ink != entry.ink)
}

/// What the player has typed or painted in a cell. `own` is its address in the drawing, and `None` if it lies outside
/// the drawing or has been inserted since.
fn difference(found: &RawCell, own: Option<Address>, drawn: &DrawnCells) -> Option<Ink> {
    let before = own.map_or("", |own| drawn.text(own));
    let typed = text::trimmed(&found.text);
    if !typed.is_empty() && typed != before && !gist(typed).eq(gist(before)) {
        let is_on_board = own.is_some_and(|own| drawn.board.board_cell(own).is_some());
        return Some(Ink::Typed(if is_on_board { typed } else { added_text(typed, before) }.to_owned()));
    }
    // Removing a cell's fill is not a move. Nor is a fill in an inserted line, which takes on its neighbour's fills.
    let painted = found.fill?;
    (!is_same_fill(Some(painted), drawn.fill(own?))).then_some(Ink::Painted(painted))
}

/// Whether two fills look the same. A cell without a fill counts as white.
pub fn is_same_fill(one: Option<Color>, other: Option<Color>) -> bool {
    let channels = |fill: Option<Color>| fill.unwrap_or(WHITE).channels();
    channels(one).into_iter().zip(channels(other)).all(|(one, other)| one.abs_diff(other) <= SAME_COLOR)
}
