//! Tells whether an earlier turn's sheet is still as we drew it, from checksums that the sheet carries.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::cells::{LARGEST_DRAWING, Sheet, WHITE};
use super::guide::Guide;
use super::raw::{HistoryEdit, RawCell, RawSheet, gist};
use crate::game::{Address, Area, Color};
use crate::text;

/// A longer text on an earlier turn's board is a note, and not a mark that was meant for the present turn.
const LONGEST_MARK: usize = 2;
/// The checksum that is stored for fills that cannot be compared.
const NO_FILL_SUM: u32 = 0;

/// Gives the sheet its guide. The guide holds the board's area, a sum for each row and each column, and checksums of
/// the sheet's name, of the board's fills and of the whole drawing.
pub fn add_to(sheet: &mut Sheet, name: &str) {
    let sums = TextSums::of(sheet.cells().map(|(at, cell)| (at, cell.text.as_str())));
    let board = sheet.board.area;
    let fill_at = |at| sheet.formats[sheet.cell(at)?.format].fill;
    // The fills of a board with labels are not checked, since it has merged cells and some programs drop the fills
    // that a merge covers.
    let fills = if sheet.board.has_labels() { NO_FILL_SUM } else { fill_sum(board, fill_at) };
    let mut whole = crc32fast::Hasher::new();
    (&sheet.rows, &sheet.formats, &sheet.heights, &sheet.widths).hash(&mut whole);
    let text = format!("{board} {} {:x} {fills:x} {:x}", sums.spelled(), name_sum(name), whole.finalize());
    sheet.guides = vec![(sheet.corner(), Guide::History(text.to_lowercase()))];
}

/// How a sheet differs from what we drew. `None` if it is not the sheet of an earlier turn.
pub fn compare(sheet: &RawSheet) -> Option<&HistoryEdit> {
    sheet.history_edit.get_or_init(|| find_edit(sheet)).as_ref()
}

fn find_edit(sheet: &RawSheet) -> Option<HistoryEdit> {
    let (_, Guide::History(guide)) = sheet.identity()? else { return None };
    let Some(stored) = Stored::parse(&guide).filter(|stored| stored.has_name_of(sheet)) else {
        return Some(HistoryEdit::Other);
    };
    let now = TextSums::of(sheet.cells.iter().map(|cell| (cell.at, cell.text.as_str())));
    if now != stored.texts {
        return Some(marks(sheet, &stored, &now).map_or(HistoryEdit::Other, HistoryEdit::Marks));
    }
    let has_more = sheet.unread != 0 || sheet.cells.iter().any(|cell| cell.is_formula) || stored.has_other_fills(sheet);
    Some(if has_more { HistoryEdit::Other } else { HistoryEdit::None })
}

/// The marks on the board, if they account for every sum that has changed.
fn marks(sheet: &RawSheet, stored: &Stored, now: &TextSums) -> Option<Vec<Address>> {
    let mut rows = differences(&now.rows, &stored.texts.rows);
    let mut cols = differences(&now.cols, &stored.texts.cols);
    let could_be_mark = |cell: &&RawCell| {
        let length = text::trimmed(&cell.text).chars().count();
        stored.board.contains(cell.at) && !cell.is_formula && (1..=LONGEST_MARK).contains(&length)
    };
    let mut marks = Vec::new();
    for cell in sheet.cells.iter().filter(could_be_mark) {
        let (Some(row), Some(col)) = (rows.get_mut(&cell.at.row), cols.get_mut(&cell.at.col)) else { continue };
        // A changed cell changes the sums of its row and its column by the same amount. If the row or the column has
        // further marks, the other of the two still shows the amount of a mark on an empty cell.
        let on_empty_cell = cell_sum(cell.at, &cell.text);
        let change = if row == col {
            *row
        } else if *row == on_empty_cell || *col == on_empty_cell {
            on_empty_cell
        } else {
            continue;
        };
        *row = row.wrapping_sub(change);
        *col = col.wrapping_sub(change);
        if change != 0 {
            marks.push(cell.at);
        }
    }
    rows.values().chain(cols.values()).all(|&change| change == 0).then_some(marks)
}

/// A sum of the texts in each row, or in each column, by the line's index. Empty lines are left out.
type LineSums = BTreeMap<usize, u16>;

/// The change in the sum of each line whose sum has changed.
fn differences(now: &LineSums, stored: &LineSums) -> LineSums {
    let sum = |sums: &LineSums, line| sums.get(line).copied().unwrap_or(0);
    let changes = now.keys().chain(stored.keys()).map(|line| (*line, sum(now, line).wrapping_sub(sum(stored, line))));
    changes.filter(|(_, change)| *change != 0).collect()
}

/// The sums of a sheet's texts. A single changed cell can be found where a changed row and a changed column cross.
#[derive(Default, PartialEq)]
struct TextSums {
    rows: LineSums,
    cols: LineSums,
}

impl TextSums {
    fn of<'a>(cells: impl Iterator<Item = (Address, &'a str)>) -> Self {
        let mut sums = Self::default();
        for (at, text) in cells.filter(|(_, text)| !text::trimmed(text).is_empty() && Guide::parse(text).is_none()) {
            let sum = cell_sum(at, text);
            for line in [sums.rows.entry(at.row), sums.cols.entry(at.col)] {
                let total = line.or_default();
                *total = total.wrapping_add(sum);
            }
        }
        sums
    }

    /// The sums as text, such as `0=1f,2=a3,/4=c2,`: the rows and then the columns, in hexadecimal.
    fn spelled(&self) -> String {
        let spelled = |sums: &LineSums| sums.iter().map(|(line, sum)| format!("{line:x}={sum:x},")).collect::<String>();
        format!("{}/{}", spelled(&self.rows), spelled(&self.cols))
    }

    fn parse(text: &str) -> Option<Self> {
        let (rows, cols) = text.split_once('/')?;
        Some(Self { rows: parse_line_sums(rows)?, cols: parse_line_sums(cols)? })
    }
}

fn parse_line_sums(text: &str) -> Option<LineSums> {
    let mut sums = LineSums::new();
    for entry in text.split_terminator(',') {
        let (line, sum) = entry.split_once('=')?;
        sums.insert(usize::from_str_radix(line, 16).ok()?, u16::from_str_radix(sum, 16).ok()?);
    }
    Some(sums)
}

/// What the guide of an earlier turn's sheet says.
struct Stored {
    board: Area,
    texts: TextSums,
    /// The checksum of the sheet's name, which format 1 lacks.
    name: Option<u32>,
    /// The checksum of the board's fills, which format 1 lacks.
    fills: Option<u32>,
}

impl Stored {
    fn parse(text: &str) -> Option<Self> {
        let mut fields = text.split(' ');
        let board =
            Area::try_from(fields.next()?.to_owned()).ok().filter(|board| LARGEST_DRAWING.contains(board.last))?;
        let texts = TextSums::parse(fields.next()?)?;
        let mut next_checksum = || u32::from_str_radix(fields.next()?, 16).ok();
        Some(Self { board, texts, name: next_checksum(), fills: next_checksum() })
    }

    /// Whether the sheet still has the name that we gave it. A renamed or copied sheet does not.
    fn has_name_of(&self, sheet: &RawSheet) -> bool {
        if let Some(sum) = self.name {
            return sum == name_sum(&sheet.name);
        }
        // In format 1, a line of the panel starts with the name that the sheet was given.
        let mut lines = sheet.cells.iter().flat_map(|cell| cell.text.lines());
        lines.any(|line| line.split("  ").next() == Some(&sheet.name))
    }

    fn has_other_fills(&self, sheet: &RawSheet) -> bool {
        let stored = self.fills.filter(|&sum| sum != NO_FILL_SUM && sheet.has_fills);
        stored.is_some_and(|sum| sum != fill_sum(self.board, |at| sheet.cell(at)?.fill))
    }
}

fn name_sum(name: &str) -> u32 {
    crc32fast::hash(name.as_bytes())
}

/// A checksum of the board's fills. A cell without a fill counts as white.
fn fill_sum(board: Area, fill: impl Fn(Address) -> Option<Color>) -> u32 {
    let channels: Vec<u8> = board.cells().flat_map(|at| fill(at).unwrap_or(WHITE).channels()).collect();
    crc32fast::hash(&channels)
}

/// A checksum of a cell's place and text. It is never 0, so every text changes the sums of its row and its column.
fn cell_sum(at: Address, text: &str) -> u16 {
    let mut sum = crc32fast::Hasher::new_with_initial((at.row * 1000 + at.col) as u32);
    sum.update(gist(text).collect::<String>().as_bytes());
    (sum.finalize().wrapping_mul(0x9E37_79B1) >> 16) as u16 | 1
}
