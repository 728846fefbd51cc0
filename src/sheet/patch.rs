//! What to change in a window so that it shows a sheet just as the exporter would have written it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::Serialize;
use serde_json::Value as Json;

use super::cells::{Format, PLAIN_HEIGHT, PLAIN_WIDTH, Sheet, TINTED_COLUMNS, as_number};
use super::drawn_cells::DrawnCells;
use super::window::Window;
use crate::game::{Address, Area};

const ROWS_OF_A_SHEET: usize = 1 << 20;

/// To be carried out in the order of its fields.
#[derive(Default, Serialize)]
pub struct Patch {
    unmerge: Vec<Area>,
    texts: Vec<Block>,
    formats: Vec<CellFormat>,
    merge: Vec<Area>,
    heights: Vec<Size>,
    widths: Vec<Size>,
    names: Vec<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<DropDown>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zoom: Option<u16>,
}

#[derive(Serialize)]
struct Block {
    area: Area,
    rows: Vec<Vec<Json>>,
}

#[derive(Serialize)]
struct CellFormat {
    areas: Vec<Area>,
    #[serde(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Size {
    area: Area,
    pixels: u32,
}

#[derive(Serialize)]
struct Name {
    name: String,
    area: Area,
}

#[derive(Serialize)]
struct DropDown {
    clear: Area,
    at: Address,
    choices: Vec<String>,
}

impl Patch {
    /// For an empty sheet.
    pub fn whole(sheet: &Sheet) -> Self {
        let written = sheet.cells().filter(|(_, cell)| !cell.text.is_empty()).map(|(at, _)| at);
        let page = sheet.formats.first().filter(|page| page.fill.is_some()).map(|page| CellFormat {
            areas: vec![Area::sized(Address::default(), ROWS_OF_A_SHEET, sheet.widths.len() + TINTED_COLUMNS)],
            format: page.clone(),
        });
        let (heights, widths) = sizes(sheet, |_| Some(PLAIN_HEIGHT), |_| Some(PLAIN_WIDTH), Area::default());
        Self {
            texts: blocks(sheet, written.collect()),
            formats: page.into_iter().chain(formats(sheet, sheet.cells().map(|(at, _)| at))).collect(),
            merge: sheet.merges.clone(),
            heights,
            widths,
            ..Self::default()
        }
    }

    /// The window was drawn as `before`, and is to show `sheet`, which was noted as `after`.
    pub fn between(window: &Window, before: &DrawnCells, sheet: &Sheet, after: &DrawnCells) -> Self {
        let all = spanning(spanning(window.extent(), before.extent()), after.extent());
        // Of a sheet whose rows or columns have moved, only the texts are known.
        let known = Some(before).filter(|_| !window.is_shifted);
        let notes: HashSet<Address> = window.entries.notes.iter().copied().collect();
        let (mut retyped, mut restyled, mut displaced) = (BTreeSet::new(), Vec::new(), Vec::new());
        for at in all.cells() {
            let is_bare = format_at(sheet, at) == 0 && text_at(sheet, at).is_empty();
            let is_note = notes.contains(&at);
            if is_note && !is_bare {
                displaced.push(at);
            }
            if window.text(at) != text_at(sheet, at) && !(is_note && is_bare) {
                retyped.insert(at);
            }
            let sum = |drawn: &DrawnCells| drawn.look(at).map(|look| look.2);
            // Typing or pasting may have brought a format along.
            let was_typed_in = format_at(sheet, at) != 0 && window.text(at) != before.text(at);
            if was_typed_in || known.is_none_or(|before| sum(before) != sum(after)) {
                restyled.push(at);
            }
        }
        let mut texts = blocks(sheet, retyped);
        texts.extend(moved_aside(window, &displaced, all.last.col + 1));

        let size = |sizes: &[u32], line: usize, plain| sizes.get(line).copied().unwrap_or(plain);
        let (heights, widths) = sizes(
            sheet,
            |row| known.map(|before| size(&before.heights, row, PLAIN_HEIGHT)),
            |col| known.map(|before| size(&before.widths, col, PLAIN_WIDTH)),
            all,
        );
        let has_new_board = known.is_none_or(|before| before.board != after.board);
        let has_new_list =
            known.is_none_or(|before| (before.command, &before.choices) != (after.command, &after.choices));
        let names = sheet.names.iter().filter(|_| has_new_board || has_new_list);
        Self {
            unmerge: known.map_or(vec![all], |before| missing_from(&after.merges, &before.merges)),
            texts,
            formats: formats(sheet, restyled),
            merge: missing_from(known.map_or(&[], |before| &before.merges), &after.merges),
            heights,
            widths,
            names: names.map(|(name, area)| Name { name: name.clone(), area: *area }).collect(),
            list: sheet.command.filter(|_| has_new_list).map(|at| DropDown {
                clear: known.and_then(|before| before.command).map_or(all, |old| Area::sized(old, 1, 1)),
                at,
                choices: sheet.choices.clone(),
            }),
            zoom: has_new_board.then_some(sheet.zoom),
        }
    }
}

fn format_at(sheet: &Sheet, at: Address) -> usize {
    sheet.cell(at).map_or(0, |cell| cell.format)
}

fn text_at(sheet: &Sheet, at: Address) -> &str {
    sheet.cell(at).map_or("", |cell| &cell.text)
}

fn spanning(one: Area, other: Area) -> Area {
    Area {
        first: Address::new(one.first.row.min(other.first.row), one.first.col.min(other.first.col)),
        last: Address::new(one.last.row.max(other.last.row), one.last.col.max(other.last.col)),
    }
}

fn missing_from(present: &[Area], wanted: &[Area]) -> Vec<Area> {
    let present: HashSet<&Area> = present.iter().collect();
    wanted.iter().filter(|area| !present.contains(area)).copied().collect()
}

/// Covers just these cells, which must come in row order. Spreadsheets take far longer per call than per cell.
fn rectangles(cells: impl IntoIterator<Item = Address>) -> Vec<Area> {
    let mut runs: Vec<Area> = Vec::new();
    for at in cells {
        match runs.last_mut() {
            Some(run) if run.last.plus(Address::new(0, 1)) == at => run.last = at,
            _ => runs.push(Area::sized(at, 1, 1)),
        }
    }
    let (mut areas, mut latest) = (Vec::<Area>::new(), HashMap::new());
    for run in runs {
        let index = latest.entry(run.cols()).or_insert(areas.len());
        match areas.get_mut(*index).filter(|above| above.last.row + 1 == run.first.row) {
            Some(above) => above.last = run.last,
            None => {
                *index = areas.len();
                areas.push(run);
            }
        }
    }
    areas
}

/// The board's changes go as one block, since nothing of the player's can lie between them.
fn blocks(sheet: &Sheet, mut cells: BTreeSet<Address>) -> Vec<Block> {
    // LibreOffice shows a new text only in those rows of a merged cell that were written to.
    let merged: Vec<&Area> = sheet.merges.iter().filter(|area| cells.contains(&area.first)).collect();
    cells.extend(merged.into_iter().flat_map(|area| area.cells()));
    let (on_board, elsewhere): (Vec<_>, Vec<_>) = cells.into_iter().partition(|at| sheet.board.area.contains(*at));
    let board = on_board.into_iter().map(|at| Area::sized(at, 1, 1)).reduce(spanning);
    let value = |text: &str| as_number(text).map_or_else(|| text.into(), Json::from);
    let block = |area: Area| {
        let row = |row| area.cols().map(|col| value(text_at(sheet, Address::new(row, col)))).collect();
        Block { area, rows: area.rows().map(row).collect() }
    };
    board.into_iter().chain(rectangles(elsewhere)).map(block).collect()
}

fn formats(sheet: &Sheet, cells: impl IntoIterator<Item = Address>) -> Vec<CellFormat> {
    let mut by_format = BTreeMap::<usize, Vec<Address>>::new();
    for at in cells {
        by_format.entry(format_at(sheet, at)).or_default().push(at);
    }
    let group =
        |(format, cells): (usize, _)| CellFormat { areas: rectangles(cells), format: sheet.formats[format].clone() };
    by_format.into_iter().map(group).collect()
}

/// Notes that the drawing is about to cover go to the first free cells of their rows, from column `from` on.
fn moved_aside(window: &Window, notes: &[Address], from: usize) -> Vec<Block> {
    let mut free = Address::new(0, from);
    let move_aside = |note: &Address| {
        if free.row != note.row {
            free = Address::new(note.row, from);
        }
        while !window.text(free).is_empty() {
            free.col += 1;
        }
        let area = Area::sized(free, 1, 1);
        free.col += 1;
        Block { area, rows: vec![vec![window.text(*note).into()]] }
    };
    notes.iter().map(move_aside).collect()
}

/// The rows and columns, of the sheet and of `at_least`, whose present size is wrong or unknown.
fn sizes(
    sheet: &Sheet,
    height: impl Fn(usize) -> Option<u32>,
    width: impl Fn(usize) -> Option<u32>,
    at_least: Area,
) -> (Vec<Size>, Vec<Size>) {
    let changes =
        |wanted: &[u32], plain, last: usize, now: &dyn Fn(usize) -> Option<u32>, cell: fn(usize) -> Address| {
            let mut by_size = BTreeMap::<u32, Vec<Address>>::new();
            for line in 0..wanted.len().max(last + 1) {
                let pixels = wanted.get(line).copied().unwrap_or(plain);
                if now(line) != Some(pixels) {
                    by_size.entry(pixels).or_default().push(cell(line));
                }
            }
            let runs = |(pixels, cells)| rectangles(cells).into_iter().map(move |area| Size { area, pixels });
            by_size.into_iter().flat_map(runs).collect()
        };
    (
        changes(&sheet.heights, PLAIN_HEIGHT, at_least.last.row, &height, |row| Address::new(row, 0)),
        changes(&sheet.widths, PLAIN_WIDTH, at_least.last.col, &width, |col| Address::new(0, col)),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn rectangles_cover_each_cell_once(cells in prop::collection::btree_set((0..6usize, 0..6usize), 0..36)) {
            let cells: Vec<Address> = cells.into_iter().map(|(row, col)| Address::new(row, col)).collect();
            let mut covered: Vec<Address> = rectangles(cells.clone()).into_iter().flat_map(Area::cells).collect();
            covered.sort();
            prop_assert_eq!(covered, cells);
        }
    }

    #[test]
    fn a_full_area_is_one_rectangle() {
        let area = Area::sized(Address::new(1, 1), 16, 30);
        assert_eq!(rectangles(area.cells()), [area]);
    }
}
