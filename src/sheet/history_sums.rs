//! Tells whether an earlier turn's sheet is still as we drew it, from checksums that the sheet carries.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::cells::Sheet;
use super::guide::Guide;
use super::raw::{HistoryEdit, RawCell, RawSheet, gist};
use crate::game::{Address, Area, Color};
use crate::text;

/// Gives the sheet its guide: the board's area, a sum for each row and each column, and checksums of the sheet's name,
/// of the board's fills and of the whole drawing.
pub fn add_to(sheet: &mut Sheet, name: &str) {
    let [rows, cols] = sums(sheet.cells().map(|(at, cell)| (at, cell.text.as_str())));
    let spelled = |sums: Sums| sums.iter().map(|(line, sum)| format!("{line:x}={sum:x},")).collect::<String>();
    let board = sheet.board;
    // Some programs drop the fills of the covered cells of a merge.
    let fills = if board.doubled { 0 } else { fill_sum(board.area, |at| sheet.formats[sheet.cell(at)?.format].fill) };
    let mut whole = crc32fast::Hasher::new();
    (&sheet.rows, &sheet.formats, &sheet.heights, &sheet.widths).hash(&mut whole);
    let (name, whole) = (crc32fast::hash(name.as_bytes()), whole.finalize());
    let sums = format!("{} {}/{} {name:x} {fills:x} {whole:x}", board.area, spelled(rows), spelled(cols));
    sheet.guides = vec![(sheet.corner(), Guide::History(sums.to_lowercase()))];
}

fn fill_sum(board: Area, fill: impl Fn(Address) -> Option<Color>) -> u32 {
    let channels: Vec<u8> = board.cells().flat_map(|at| fill(at).unwrap_or(Color(0xFF_FFFF)).channels()).collect();
    crc32fast::hash(&channels)
}

type Sums = BTreeMap<usize, u16>;

fn cell_sum(at: Address, text: &str) -> u16 {
    let mut sum = crc32fast::Hasher::new_with_initial((at.row * 1000 + at.col) as u32);
    sum.update(&gist(text).collect::<String>().into_bytes());
    (sum.finalize().wrapping_mul(0x9E37_79B1) >> 16) as u16 | 1
}

fn sums<'a>(cells: impl Iterator<Item = (Address, &'a str)>) -> [Sums; 2] {
    let [mut rows, mut cols] = [Sums::new(), Sums::new()];
    for (at, text) in cells.filter(|(_, text)| !text::trimmed(text).is_empty() && Guide::parse(text).is_none()) {
        let sum = cell_sum(at, text);
        for line in [rows.entry(at.row), cols.entry(at.col)] {
            let total = line.or_default();
            *total = total.wrapping_add(sum);
        }
    }
    [rows, cols]
}

struct Stored {
    board: Area,
    lines: [Sums; 2],
    /// Format 1 has neither.
    name: Option<u32>,
    fills: Option<u32>,
}

/// `None` if it is no sheet of an earlier turn.
pub fn compare(sheet: &RawSheet) -> Option<&HistoryEdit> {
    sheet.history_edit.get_or_init(|| find_edit(sheet)).as_ref()
}

fn find_edit(sheet: &RawSheet) -> Option<HistoryEdit> {
    let (_, Guide::History(sums_text)) = sheet.identity()? else { return None };
    let Some(stored) = parse(&sums_text) else { return Some(HistoryEdit::Other) };
    let now = sums(sheet.cells.iter().map(|cell| (cell.at, cell.text.as_str())));
    Some(match has_own_name(sheet, &stored) {
        true if now != stored.lines => marks(sheet, &stored, &now).map_or(HistoryEdit::Other, HistoryEdit::Marks),
        true if !has_more_than_texts(sheet, &stored) => HistoryEdit::None,
        _ => HistoryEdit::Other,
    })
}

fn has_own_name(sheet: &RawSheet, stored: &Stored) -> bool {
    // A line of the panel starts with the name that the sheet was given.
    let is_heading = |line: &str| line.split("  ").next() == Some(&sheet.name);
    let is_in_panel = || sheet.cells.iter().flat_map(|cell| cell.text.lines()).any(is_heading);
    stored.name.map_or_else(is_in_panel, |sum| sum == crc32fast::hash(sheet.name.as_bytes()))
}

fn has_more_than_texts(sheet: &RawSheet, stored: &Stored) -> bool {
    let fills = stored.fills.filter(|&sum| sum != 0 && sheet.has_fills);
    sheet.unread != 0
        || sheet.cells.iter().any(|cell| cell.is_formula)
        || fills.is_some_and(|sum| sum != fill_sum(stored.board, |at| sheet.cell(at)?.fill))
}

/// The marks, if they account for every changed sum. A cell changes the sums of its row and its column by as much.
fn marks(sheet: &RawSheet, stored: &Stored, now: &[Sums; 2]) -> Option<Vec<Address>> {
    let [mut rows, mut cols] = [0, 1].map(|axis| {
        let sum = |sums: &[Sums; 2], line| sums[axis].get(line).copied().unwrap_or(0);
        let lines = now[axis].keys().chain(stored.lines[axis].keys());
        let changes = lines.map(|line| (*line, sum(now, line).wrapping_sub(sum(&stored.lines, line))));
        changes.filter(|(_, change)| *change != 0).collect::<Sums>()
    });
    let is_short = |cell: &&RawCell| !cell.is_formula && (1..=2).contains(&text::trimmed(&cell.text).chars().count());
    let mut marks = Vec::new();
    for RawCell { at, text, .. } in sheet.cells.iter().filter(|cell| stored.board.contains(cell.at)).filter(is_short) {
        let (Some(row), Some(col)) = (rows.get_mut(&at.row), cols.get_mut(&at.col)) else { continue };
        let alone = cell_sum(*at, text);
        if let Some(change) = (row == col).then_some(*row).or([*row, *col].contains(&alone).then_some(alone)) {
            (*row, *col) = (row.wrapping_sub(change), col.wrapping_sub(change));
            marks.extend((change != 0).then_some(*at));
        }
    }
    rows.values().chain(cols.values()).all(|&change| change == 0).then_some(marks)
}

fn parse(text: &str) -> Option<Stored> {
    let mut fields = text.split(' ');
    let board = Area::try_from(fields.next()?.to_owned()).ok().filter(|it| it.last.row < 1000 && it.last.col < 400)?;
    let (rows, cols) = fields.next()?.split_once('/')?;
    let entry = |entry: &str| {
        let (line, sum) = entry.split_once('=')?;
        Some((usize::from_str_radix(line, 16).ok()?, u16::from_str_radix(sum, 16).ok()?))
    };
    let read = |sums: &str| sums.split_terminator(',').map(entry).collect::<Option<Sums>>();
    let mut checksum = || u32::from_str_radix(fields.next()?, 16).ok();
    Some(Stored { board, lines: [read(rows)?, read(cols)?], name: checksum(), fills: checksum() })
}
