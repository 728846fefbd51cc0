//! The record of what was written to the board's sheet. Marks are found by comparing the sheet with this record, and
//! never with a fresh drawing.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::cells::{BARE_PAGE, ControlCell, LARGEST_DRAWING, Sheet};
use super::grid::{Dimension, Grid};
use super::guide::{Guide, usual_corner};
use super::placement::Placement;
use crate::game::{Address, Area, Color};

/// The name of the board's sheet, until the player renames it.
pub const BOARD_SHEET: &str = "Board";

/// The text, fill and format of a drawn cell. A save stores the three fields as a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(String, Option<Color>, u32)", into = "(String, Option<Color>, u32)")]
pub struct Look {
    pub text: String,
    pub fill: Option<Color>,
    /// A checksum of the cell's whole format.
    pub format_sum: u32,
}

impl From<(String, Option<Color>, u32)> for Look {
    fn from((text, fill, format_sum): (String, Option<Color>, u32)) -> Self {
        Self { text, fill, format_sum }
    }
}

impl From<Look> for (String, Option<Color>, u32) {
    fn from(look: Look) -> Self {
        (look.text, look.fill, look.format_sum)
    }
}

/// The last drawing, as it is stored beside the save.
///
/// Addresses are relative to the drawing, and do not count the rows and columns that the player inserted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DrawnCells {
    pub board: Placement,
    pub command: Option<Address>,
    pub choices: Vec<String>,
    #[serde(default)]
    pub controls: Vec<ControlCell>,
    /// Whether the drawing shows a hint. A hint is not saved, so drawing the save again would remove it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shows_hint: bool,
    /// The distinct looks of the cells. The first look is the bare page.
    looks: Vec<Look>,
    /// The cells row by row, each as an index into `looks`.
    rows: Vec<Vec<usize>>,
    pub merges: Vec<Area>,
    pub heights: Vec<u32>,
    pub widths: Vec<u32>,
    #[serde(default)]
    pub site: Site,
}

/// Where and how a drawing stands in its workbook. The addresses are the sheet's own. A save of format 1 lacks all
/// these fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub sheet_name: String,
    pub grid: Grid,
    /// Where the hidden row and column cross.
    pub corner: Address,
    pub print_area: Option<Area>,
    pub zoom: Option<u16>,
    pub gridlines: Option<bool>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hides_headings: bool,
    /// Notes that look like marks, as in `J4` or `Turn 3!E7`. They were there at the last turn, so they are ignored.
    pub known_notes: Vec<String>,
}

/// Numbers the different looks of a sheet's cells.
struct LookTable<'a> {
    sheet: &'a Sheet,
    /// A checksum of each of the sheet's formats.
    format_sums: Vec<u32>,
    looks: Vec<Look>,
    /// Indexes into `looks`, by a cell's text and the index of its format.
    ids: HashMap<(&'a str, usize), usize>,
}

impl<'a> LookTable<'a> {
    /// Makes a table whose first look is the bare page.
    fn of(sheet: &'a Sheet) -> Self {
        let checksum = |format| crc32fast::hash(&serde_json::to_vec(format).unwrap_or_default());
        let format_sums = sheet.formats.iter().map(checksum).collect();
        let mut table = Self { sheet, format_sums, looks: Vec::new(), ids: HashMap::new() };
        table.id("", BARE_PAGE);
        table
    }

    fn id(&mut self, text: &'a str, format: usize) -> usize {
        *self.ids.entry((text, format)).or_insert_with(|| {
            let fill = self.sheet.formats[format].fill;
            self.looks.push(Look { text: text.into(), fill, format_sum: self.format_sums[format] });
            self.looks.len() - 1
        })
    }
}

impl DrawnCells {
    /// The drawn cells of a drawing that starts in A1 of an empty sheet.
    pub fn of(sheet: &Sheet) -> Self {
        let mut looks = LookTable::of(sheet);
        let rows = sheet.rows.iter().map(|row| row.iter().map(|cell| looks.id(&cell.text, cell.format)).collect());
        Self {
            board: sheet.board,
            command: sheet.command,
            choices: sheet.choices.clone(),
            controls: sheet.controls.clone(),
            shows_hint: sheet.shows_hint,
            rows: rows.collect(),
            looks: looks.looks,
            merges: sheet.merges.clone(),
            heights: sheet.heights.clone(),
            widths: sheet.widths.clone(),
            site: Site {
                sheet_name: BOARD_SHEET.into(),
                corner: sheet.corner(),
                print_area: Some(sheet.extent()),
                zoom: Some(sheet.zoom),
                gridlines: Some(sheet.gridlines),
                hides_headings: sheet.hides_headings,
                ..Site::default()
            },
        }
    }

    /// Converts drawn cells of format 1. Format 1 counted the guides, and the two rows and one column before them, as a
    /// part of the drawing.
    pub fn upgraded(mut self) -> Self {
        if self.site.corner == Address::default() {
            self.site.sheet_name = BOARD_SHEET.into();
            self.site.corner = self.extent().last;
            self.heights.truncate(self.heights.len().saturating_sub(3));
            self.widths.truncate(self.widths.len().saturating_sub(2));
        }
        self
    }

    /// Whether both drawings have the same cells and sizes, wherever they stand on their sheets.
    pub fn is_same_drawing(&self, other: &Self) -> bool {
        self.looks == other.looks
            && self.rows == other.rows
            && self.heights == other.heights
            && self.widths == other.widths
    }

    fn look_id(&self, at: Address) -> usize {
        self.rows.get(at.row).and_then(|row| row.get(at.col)).copied().unwrap_or(0)
    }

    pub fn look(&self, at: Address) -> Option<&Look> {
        self.looks.get(self.look_id(at))
    }

    /// The distinct looks of the cells. The first look is the bare page.
    pub fn looks(&self) -> &[Look] {
        &self.looks
    }

    /// Whether we drew this cell. The cells that we left bare are the player's to use.
    pub fn is_drawn(&self, at: Address) -> bool {
        self.look_id(at) != 0
    }

    pub fn text(&self, at: Address) -> &str {
        self.look(at).map_or("", |look| &look.text)
    }

    pub fn fill(&self, at: Address) -> Option<Color> {
        self.look(at)?.fill
    }

    /// The area of the whole drawing.
    pub fn extent(&self) -> Area {
        Area::sized(Address::default(), self.heights.len(), self.widths.len())
    }

    /// The heights of the rows, or the widths of the columns.
    pub fn sizes(&self, dimension: Dimension) -> &[u32] {
        match dimension {
            Dimension::Rows => &self.heights,
            Dimension::Columns => &self.widths,
        }
    }

    /// The choices of each drop-down list, by its cell.
    pub fn lists(&self) -> BTreeMap<Address, Vec<String>> {
        let settings = self.controls.iter().filter(|control| !control.choices.is_empty());
        let command = self.command.map(|at| (at, self.choices.clone()));
        settings.map(|setting| (setting.area.first, setting.list())).chain(command).collect()
    }

    pub fn control_at(&self, at: Address) -> Option<&ControlCell> {
        self.controls.iter().find(|control| control.area.contains(at))
    }

    pub fn buttons_on_sheet(&self) -> Vec<Area> {
        self.controls.iter().filter(|it| it.is_button).filter_map(|button| self.site.grid.area(button.area)).collect()
    }

    pub fn board_on_sheet(&self) -> Area {
        self.site.grid.area(self.board.area).unwrap_or(self.board.area)
    }

    /// The area that a window must send: everything up to the guides, and some room for them to move to.
    pub fn window_extent(&self) -> Area {
        let last = self.site.grid.cell(self.extent().last).unwrap_or_default();
        let spare = Area::sized(self.site.corner, 20, 10).spanning(Area::sized(usual_corner(last), 1, 1));
        spare.spanning(Area::default())
    }

    /// The guides, each with its cell on the sheet.
    pub fn guides(&self, stamp: &str) -> Vec<(Address, Guide)> {
        let Site { grid, corner, .. } = &self.site;
        let row = |line| Some((Address::new(grid.rows.get(line)?, corner.col), Guide::Row(line)));
        let col = |line| Some((Address::new(corner.row, grid.cols.get(line)?), Guide::Col(line)));
        let lines = (0..self.heights.len()).filter_map(row).chain((0..self.widths.len()).filter_map(col));
        lines.chain([(*corner, Guide::Board(stamp.into()))]).collect()
    }

    /// Whether a drawing that was read from a save is within the size limits, and has all its parts inside its extent.
    pub fn is_sound(&self) -> bool {
        let extent = self.extent();
        let is_inside = |area: &Area| extent.contains(area.last);
        LARGEST_DRAWING.contains(extent.last)
            && self.site.grid.is_sound()
            && is_inside(&self.board.area)
            && self.merges.iter().all(is_inside)
            && self.controls.iter().all(|control| is_inside(&control.area))
    }
}
