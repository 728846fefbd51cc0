//! The data sheet: a game's facts, its moves and its board side by side, each with a range name.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::cells::{Align, Format, as_number};
use super::guide::Guide;
use super::patching::patch::{Block, CellFormat, Name, Patch, Size};
use super::raw::RawSheet;
use super::rectangles::rectangles;
use crate::game::{Address, Area, GameData, Page, Style};
use crate::text;

/// What a new data sheet is called, in every language, so that a formula works in any workbook.
pub const NAME: &str = "Data";
/// Every range name begins with this, which keeps it clear of the player's own names.
const NAME_PREFIX: &str = "cellplay_";
/// The row of the headings. The first row has the guide, and the second row is empty.
const HEADING_ROW: usize = 2;
const MOVES_COLUMN: usize = 3;
const TEXT_WIDTH: u32 = 96;
const BOARD_CELL_WIDTH: u32 = 36;

/// How to bring a workbook's data sheet up to date.
pub struct DataChange {
    /// A patch for the old data sheet, if the player has written where the data must go. The patch removes the guide,
    /// so that the sheet belongs to the player from then on.
    pub handover: Option<Patch>,
    /// Whether `patch` is for a sheet that has yet to be added.
    pub is_new: bool,
    pub patch: Patch,
}

/// A game's data, laid out in the cells of the data sheet.
#[derive(Default)]
struct Layout {
    values: BTreeMap<Address, Json>,
    /// The rectangles that are ours, including their empty cells.
    areas: Vec<Area>,
    names: Vec<Name>,
    widths: Vec<Size>,
}

/// Works out how to update the data sheet. `shown` is the existing data sheet, if the workbook has one.
pub fn change(shown: Option<&RawSheet>, data: &GameData) -> DataChange {
    let layout = Layout::of(data);
    let blank = RawSheet::default();
    let kept = shown.filter(|sheet| !is_in_the_way(sheet, &layout));
    let handover = shown
        .filter(|_| kept.is_none())
        .and_then(RawSheet::identity)
        .map(|(at, _)| Patch { texts: blocks(&BTreeMap::from([(at, Json::from(""))])), ..Patch::default() });
    DataChange { handover, is_new: kept.is_none(), patch: layout.into_patch(kept.unwrap_or(&blank)) }
}

/// The rectangles that we wrote last time, as the sheet's guide lists them.
fn written_areas(sheet: &RawSheet) -> Vec<Area> {
    match sheet.identity() {
        Some((_, Guide::Data(areas))) => areas,
        _ => Vec::new(),
    }
}

/// Whether the player's cells are in the way of the new data. Our own cells count as the player's if inserted rows or
/// columns have moved them.
fn is_in_the_way(sheet: &RawSheet, layout: &Layout) -> bool {
    let written = written_areas(sheet);
    let is_within = |areas: &[Area], at| areas.iter().any(|area| area.contains(at));
    let filled = sheet.cells.iter().filter(|cell| cell.is_formula || !cell.text.is_empty());
    let mut in_new_cells = filled.filter(|cell| is_within(&layout.areas, cell.at) && !is_within(&written, cell.at));
    sheet.identity().is_none_or(|(at, _)| at != Address::default()) || in_new_cells.next().is_some()
}

impl Layout {
    fn of(data: &GameData) -> Self {
        let mut layout = Self::default();
        let first_row = HEADING_ROW + 1;
        let fact_rows = data.facts.iter().map(|(name, value)| vec![name.as_str().into(), value.clone()]);
        let facts = layout.put(Address::new(first_row, 0), fact_rows.collect());
        for ((name, _), row) in data.facts.iter().zip(facts.rows()) {
            layout.name(name, Area::sized(Address::new(row, 1), 1, 1));
        }
        layout.widths.push(Size { area: facts, pixels: TEXT_WIDTH });

        let headings = data.move_columns.iter().map(|heading| heading.as_str().into()).collect();
        let table = [headings].into_iter().chain(data.moves.iter().cloned());
        let moves = layout.put(Address::new(HEADING_ROW, MOVES_COLUMN), table.collect());
        layout.name("moves", moves);
        layout.widths.push(Size { area: moves, pixels: TEXT_WIDTH });

        let board_column = moves.last.col + 2;
        let value = |symbol: &String| as_number(symbol).map_or_else(|| symbol.as_str().into(), Json::from);
        let board_rows = data.board.iter().map(|row| row.iter().map(value).collect());
        let board = layout.put(Address::new(first_row, board_column), board_rows.collect());
        layout.put(Address::new(HEADING_ROW, board_column), vec![vec!["board".into()]]);
        layout.name("board", board);
        layout.widths.push(Size { area: board, pixels: BOARD_CELL_WIDTH });

        let guide = Guide::Data(layout.areas.clone()).to_string();
        layout.values.insert(Address::default(), guide.into());
        layout
    }

    /// Puts rows of values at `corner`, and returns the area that they take.
    fn put(&mut self, corner: Address, rows: Vec<Vec<Json>>) -> Area {
        let area = Area::sized(corner, rows.len(), rows.first().map_or(1, Vec::len));
        for (at, value) in area.cells().zip(rows.into_iter().flatten()) {
            let value = match value {
                Json::Null => "".into(),
                Json::String(text) => text::printable(&text).into(),
                number => number,
            };
            self.values.insert(at, value);
        }
        self.areas.push(area);
        area
    }

    fn name(&mut self, name: &str, area: Area) {
        self.names.push(Name { name: format!("{NAME_PREFIX}{name}"), area });
    }

    /// Only the cells that differ from `sheet` are written. A new sheet gets its guide's row hidden.
    fn into_patch(mut self, sheet: &RawSheet) -> Patch {
        let written = written_areas(sheet);
        let left_behind = sheet.cells.iter().filter(|cell| written.iter().any(|area| area.contains(cell.at)));
        for cell in left_behind {
            self.values.entry(cell.at).or_insert_with(|| "".into());
        }
        self.values.retain(|at, value| !holds(sheet, *at, value));

        let columns = |areas: &[Area]| areas.iter().map(|area| area.last.col).collect::<BTreeSet<_>>();
        let has_new_columns = columns(&written) != columns(&self.areas);
        let guide_row = Size { area: Area::default(), pixels: 0 };
        Patch {
            texts: blocks(&self.values),
            formats: formats_of_new_cells(&self.areas, &written),
            names: self.names,
            widths: if has_new_columns { self.widths } else { Vec::new() },
            heights: if written.is_empty() { vec![guide_row] } else { Vec::new() },
            ..Patch::default()
        }
    }
}

/// Centres the cells that we write for the first time, so that a number and the text beside it do not touch. The cells
/// that we have written before keep whatever format the player has given them.
fn formats_of_new_cells(areas: &[Area], written: &[Area]) -> Vec<CellFormat> {
    let is_new = |at: &Address| !written.iter().any(|area| area.contains(*at));
    let new_cells: BTreeSet<Address> = areas.iter().flat_map(|area| area.cells()).filter(is_new).collect();
    let mut formats = Vec::new();
    for is_heading in [true, false] {
        let areas = rectangles(new_cells.iter().copied().filter(|at| (at.row == HEADING_ROW) == is_heading));
        if !areas.is_empty() {
            let style = Style { bold: Some(is_heading), ..Style::default() };
            let format = Format::new(&Page::default(), &style, Align::Center);
            formats.push(CellFormat { areas, format, is_bare: false });
        }
    }
    formats
}

fn holds(sheet: &RawSheet, at: Address, value: &Json) -> bool {
    let is_formula = sheet.cell(at).is_some_and(|cell| cell.is_formula);
    let has_value = match value {
        Json::String(text) => sheet.text(at) == text,
        number => sheet.text(at).parse().ok() == number.as_f64(),
    };
    has_value && !is_formula
}

fn blocks(values: &BTreeMap<Address, Json>) -> Vec<Block> {
    let block = |area: Area| {
        let row = |row| area.cols().map(|col| values[&Address::new(row, col)].clone()).collect();
        Block { area, rows: area.rows().map(row).collect() }
    };
    rectangles(values.keys().copied()).into_iter().map(block).collect()
}
