//! Compares the sheets that came back with what was written, and so finds what the player entered.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::drawn_cells::DrawnCells;
use super::entries::{Entries, Ink, Mark, Stray};
use super::guide::Guide;
use super::history_sums::{self, Change};
use super::raw::{RawBook, RawCell, RawSheet, gist};
use crate::error::{Code, Error, Result};
use crate::game::{Address, Area, Color, LONGEST_MARK};
use crate::text;

/// A fill that passed through a palette may come back this far off in each channel.
const SAME_COLOR: u8 = 6;

pub struct Findings {
    pub entries: Result<Entries>,
    /// The player added something that the next workbook will lack.
    pub has_extras: bool,
}

/// `stamp` names the sheet that was written with `drawn`, and `is_ours` tells the save's cells.
pub fn find(book: &RawBook, drawn: &DrawnCells, stamp: &str, is_ours: impl Fn(&str) -> bool) -> Findings {
    let (mut boards, mut on_history, mut has_extras) = (Vec::new(), Vec::new(), book.has_attachments);
    for sheet in &book.sheets {
        match sheet.identity() {
            Some((_, Guide::Board(found))) if found == stamp => boards.push(sheet),
            Some((_, Guide::History(sums))) => match history_sums::compare(&sums, sheet) {
                Change::None => {}
                Change::Marks(cells) => on_history.extend(cells.iter().map(|at| format!("{}!{at}", sheet.name))),
                Change::Other => has_extras = true,
            },
            _ => has_extras |= sheet.cells.is_empty() || sheet.cells.iter().any(|cell| !is_ours(&cell.text)),
        }
    }
    let entries = on_one_of(&boards, drawn).map(|entries| Entries { on_history, ..entries });
    has_extras |= boards.len() > 1 || !entries.as_ref().is_ok_and(|entries| entries.notes.is_empty());
    Findings { entries, has_extras }
}

/// There are several if the player copied the sheet. At most one may be marked.
fn on_one_of(boards: &[&RawSheet], drawn: &DrawnCells) -> Result<Entries> {
    let mut all = boards.iter().map(|sheet| on_sheet(sheet, drawn)).collect::<Result<Vec<_>>>()?;
    all.sort_by_key(Entries::ask_for_something);
    match (all.pop(), all.last()) {
        (None, _) => Err(moved("the Board sheet, its contents, or its hidden last row or column was deleted")),
        (Some(one), Some(other)) if other.ask_for_something() && one != *other => {
            Err(Code::TooManyMarks.because("there are marks on two copies of the Board sheet; delete one copy"))
        }
        (Some(entries), _) => Ok(entries),
    }
}

fn moved(how: &str) -> Error {
    Code::BoardMoved.because(format!("{how}, so the marks cannot be placed; undo that in the spreadsheet program"))
}

/// From the rows or columns of the sheet as it is now to those that were written.
struct Lines(HashMap<usize, usize>);

impl Lines {
    fn first_missing(&self, needed: impl Iterator<Item = usize>) -> Option<usize> {
        let mut counts = HashMap::new();
        self.0.values().for_each(|written| *counts.entry(*written).or_insert(0) += 1);
        needed.into_iter().find(|line| counts.get(line) != Some(&1))
    }

    /// Where the first and the last of these lines now lie.
    fn ends(&self, written: std::ops::RangeInclusive<usize>) -> (usize, usize) {
        let now = || self.0.iter().filter(|(_, line)| written.contains(line)).map(|(&now, _)| now);
        (now().min().unwrap_or(0), now().max().unwrap_or(0))
    }
}

fn follow_guides(sheet: &RawSheet, drawn: &DrawnCells) -> Result<(Lines, Lines)> {
    let corner = sheet.identity().ok_or_else(|| moved("the sheet's hidden last row or column was deleted"))?.0;
    let (mut rows, mut cols) = (Lines(HashMap::new()), Lines(HashMap::new()));
    for RawCell { at, text, .. } in &sheet.cells {
        match Guide::parse(text) {
            Some(Guide::Row(row)) if at.col == corner.col => rows.0.insert(at.row, row),
            Some(Guide::Col(col)) if at.row == corner.row => cols.0.insert(at.col, col),
            _ => None,
        };
    }
    let board = drawn.board.area;
    if let Some(row) = rows.first_missing(board.rows()) {
        return Err(moved(&format!("row {} of the board was deleted, copied or shifted", row + 1)));
    }
    if let Some(col) = cols.first_missing(board.cols()) {
        return Err(moved(&format!(
            "column {} of the board was deleted, copied or shifted",
            Address::column_name(col)
        )));
    }
    Ok((rows, cols))
}

pub fn on_sheet(sheet: &RawSheet, drawn: &DrawnCells) -> Result<Entries> {
    let (rows, cols) = follow_guides(sheet, drawn)?;
    let board = drawn.board;
    let ((top, bottom), (left, right)) = (rows.ends(board.area.rows()), cols.ends(board.area.cols()));
    let board_now = Area { first: Address::new(top, left), last: Address::new(bottom, right) };
    let (mut entries, mut marks, mut with_text) = (Entries::default(), BTreeMap::new(), HashSet::new());
    let mut with_fill = HashSet::new();
    for found in sheet.cells.iter().filter(|cell| Guide::parse(&cell.text).is_none()) {
        let at = found.at;
        let written = rows.0.get(&at.row).zip(cols.0.get(&at.col)).map(|(&row, &col)| Address::new(row, col));
        with_text.extend(written.filter(|_| !found.text.is_empty()));
        with_fill.extend(written.filter(|_| found.fill.is_some()));
        let Some(ink) = difference(found, written, drawn) else { continue };
        let is_near = board_now.widened().contains(at);
        match (written.and_then(|written| board.board_cell(written)), ink) {
            (Some(cell), ink) => drop(marks.entry(cell).or_insert(Mark { at, cell, ink })),
            (_, Ink::Typed(word)) if written.is_some() && written == drawn.command => {
                entries.command = Some((at, word))
            }
            (_, Ink::Typed(word)) if !is_near || word.chars().count() > LONGEST_MARK => entries.notes.push(at),
            (_, ink) => entries.beside.extend(is_near.then_some(Stray { at, written, ink })),
        }
    }
    let now = |lines: &Lines| lines.0.iter().map(|(&now, &written)| (written, now)).collect::<HashMap<_, _>>();
    let (row_now, col_now) = (now(&rows), now(&cols));
    for written in board.area.cells().filter(|at| !drawn.text(*at).is_empty() && !with_text.contains(at)) {
        let (at, erased) = (Address::new(row_now[&written.row], col_now[&written.col]), drawn.text(written));
        // A stone that has left one cell and turned up in another was dragged there, not played.
        let is_there = |mark: &&Mark| matches!(&mark.ink, Ink::Typed(text) if text == erased);
        if let Some(twin) =
            (!erased.chars().any(char::is_alphanumeric)).then(|| marks.values().find(is_there)).flatten()
        {
            return Err(moved(&format!("the {erased} in {at} was moved to {}", twin.at)).at([at, twin.at]));
        }
        if let Some(cell) = board.board_cell(written) {
            marks.entry(cell).or_insert(Mark { at, cell, ink: Ink::Erased });
        }
    }
    let marks: Vec<Mark> = marks.into_values().collect();
    refuse_dragged_cells(&marks, &with_fill, drawn)?;
    Ok(Entries { marks, board: board_now, ..entries })
}

/// Cells that were dragged or cut leave bare ones behind, and bring the game's own letters and fills to other cells.
fn refuse_dragged_cells(marks: &[Mark], with_fill: &HashSet<Address>, drawn: &DrawnCells) -> Result<()> {
    let area = drawn.board.area;
    let filled: Vec<Address> = area.cells().filter(|at| drawn.fill(*at).is_some()).collect();
    let bare = filled.iter().filter(|at| !with_fill.contains(at)).count();
    // Some formats and tools lose every fill.
    if bare == 0 || 2 * bare > filled.len() {
        return Ok(());
    }
    let texts: HashSet<&str> = area.cells().map(|at| drawn.text(at)).collect();
    let fills: HashSet<Color> = area.cells().filter_map(|at| drawn.fill(at)).collect();
    let is_the_games = |mark: &&Mark| match &mark.ink {
        Ink::Typed(text) => texts.contains(text.as_str()),
        Ink::Painted(fill) => fills.contains(fill),
        Ink::Erased => false,
    };
    marks
        .iter()
        .find(is_the_games)
        .map_or(Ok(()), |mark| Err(moved(&format!("cells were moved onto {}", mark.at)).at([mark.at])))
}

/// `written` is where the cell was written, unless it has been inserted since.
fn difference(found: &RawCell, written: Option<Address>, drawn: &DrawnCells) -> Option<Ink> {
    let (before, typed) = (written.map_or("", |at| drawn.text(at)), text::trimmed(&found.text));
    if !typed.is_empty() && !gist(typed).eq(gist(before)) {
        // Typing in edit mode leaves the cell's own text beside the mark.
        let added = typed.strip_prefix(before).or_else(|| typed.strip_suffix(before)).unwrap_or(typed);
        return Some(Ink::Typed(text::trimmed(added).to_owned()));
    }
    // An inserted line takes on its neighbour's fills. A fill that is gone was not painted, but lost or cleared.
    let (painted, was) = (found.fill?, drawn.fill(written?).unwrap_or(Color(0xFF_FFFF)));
    let differs =
        painted.channels().into_iter().zip(was.channels()).any(|(one, other)| one.abs_diff(other) > SAME_COLOR);
    differs.then_some(Ink::Painted(painted))
}
