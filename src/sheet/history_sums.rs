//! Finds what was typed on an earlier turn's sheet, from checksums of its rows and columns that the sheet carries.

use std::collections::BTreeMap;

use super::cells::Sheet;
use super::guide::Guide;
use super::raw::{RawSheet, gist};
use crate::game::{Address, Area, LONGEST_MARK};
use crate::text;

/// More changed rows or columns than this are an edit of another kind, such as an inserted row.
const MOST_MARKED_LINES: usize = 4;

#[derive(Debug, PartialEq)]
pub enum Change {
    None,
    Marks(Vec<Address>),
    Other,
}

/// Gives the sheet a guide with the board's area, and a sum for each row and each column.
pub fn add_to(sheet: &mut Sheet) {
    let [rows, cols] = sums(sheet.cells().map(|(at, cell)| (at, cell.text.as_str())));
    let spelled = |sums: Sums| sums.iter().map(|(line, sum)| format!("{line:x}={sum:x},")).collect::<String>();
    sheet.add_guides(&Guide::History(format!("{} {}/{}", sheet.board.area, spelled(rows), spelled(cols))));
}

type Sums = BTreeMap<usize, u16>;

fn sums<'a>(cells: impl Iterator<Item = (Address, &'a str)>) -> [Sums; 2] {
    let [mut rows, mut cols] = [Sums::new(), Sums::new()];
    for (at, text) in cells.filter(|(_, text)| !text::trimmed(text).is_empty() && Guide::parse(text).is_none()) {
        let mut sum = crc32fast::Hasher::new_with_initial((at.row * 1000 + at.col) as u32);
        sum.update(&gist(text).collect::<String>().into_bytes());
        let sum = (sum.finalize().wrapping_mul(0x9E37_79B1) >> 16) as u16 | 1;
        for line in [rows.entry(at.row), cols.entry(at.col)] {
            let total = line.or_default();
            *total = total.wrapping_add(sum);
        }
    }
    [rows, cols]
}

pub fn compare(stored: &str, sheet: &RawSheet) -> Change {
    let Some((board, [rows, cols])) = parse(stored) else { return Change::Other };
    let [rows_now, cols_now] = sums(sheet.cells.iter().map(|cell| (cell.at, cell.text.as_str())));
    if rows == rows_now && cols == cols_now {
        return Change::None;
    }
    let changed = |now: &Sums, then: &Sums| -> Vec<usize> {
        now.iter().filter(|&(line, sum)| then.get(line) != Some(sum)).map(|(&line, _)| line).collect()
    };
    let (rows, cols) = (changed(&rows_now, &rows), changed(&cols_now, &cols));
    let is_mark = |text: &str| (1..=LONGEST_MARK).contains(&text::trimmed(text).chars().count());
    let crossings = sheet.cells.iter().filter(|cell| rows.contains(&cell.at.row) && cols.contains(&cell.at.col));
    if rows.len().max(cols.len()) > MOST_MARKED_LINES {
        return Change::Other;
    }
    let marks: Vec<Address> =
        crossings.filter(|cell| board.contains(cell.at) && is_mark(&cell.text)).map(|cell| cell.at).collect();
    if marks.is_empty() { Change::Other } else { Change::Marks(marks) }
}

fn parse(stored: &str) -> Option<(Area, [Sums; 2])> {
    let (board, lines) = stored.split_once(' ')?;
    let (rows, cols) = lines.split_once('/')?;
    let entry = |entry: &str| {
        let (line, sum) = entry.split_once('=')?;
        Some((usize::from_str_radix(line, 16).ok()?, u16::from_str_radix(sum, 16).ok()?))
    };
    let read = |sums: &str| sums.split_terminator(',').map(entry).collect::<Option<Sums>>();
    Some((Area::try_from(board.to_owned()).ok()?, [read(rows)?, read(cols)?]))
}
