//! A sheet in full detail: what the exporter writes and an add-in paints.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::guide::{Guide, usual_corner};
use super::placement::Placement;
use crate::game::{Address, Area, Color, Page, Style};
use crate::text;

/// The height in pixels of a row that a sheet does not size.
pub const PLAIN_HEIGHT: u32 = 20;
/// The width in pixels of a column that a sheet does not size.
pub const PLAIN_WIDTH: u32 = 64;
/// The columns from A to Z.
pub const ONE_LETTER_COLUMNS: usize = 26;
/// A page's colour runs on for this many columns to the right of the drawing.
pub const TINTED_COLUMNS: usize = 40;
/// The index of the format for cells where nothing is drawn. It is the first of a sheet's formats.
pub const BARE_PAGE: usize = 0;
/// We write no more characters than this into a cell.
pub const LONGEST_TEXT: usize = 2000;
/// No drawing is larger than this, which bounds the work of reading a sheet against it.
pub const LARGEST_DRAWING: Area = Area { first: Address { row: 0, col: 0 }, last: Address { row: 999, col: 399 } };
/// The apparent colour of a cell without a fill.
pub const WHITE: Color = Color(0xFF_FFFF);
/// The longest name of a sheet or a font. Excel reports a file with a longer name as damaged.
const LONGEST_NAME: usize = 31;

/// How thick a border is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Weight {
    Thin,
    Medium,
    Thick,
}

/// The line along one edge of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Border {
    pub weight: Weight,
    pub color: Color,
}

/// Where a text stands in its cell, and whether it wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Align {
    /// The text is centred in the cell.
    Center,
    /// At the left, halfway down, on one line.
    Left,
    /// At the left, halfway down, wrapped.
    Paragraph,
    /// At the top left, wrapped.
    TopParagraph,
}

/// A cell's whole appearance, apart from its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Format {
    pub fill: Option<Color>,
    pub color: Color,
    pub font: String,
    /// The font size in points.
    pub size: u32,
    pub bold: bool,
    pub align: Align,
    /// The borders in the order top, right, bottom, left.
    pub borders: [Option<Border>; 4],
}

impl Format {
    pub(super) fn new(page: &Page, style: &Style, align: Align) -> Self {
        Self {
            fill: style.fill.or(page.fill),
            color: style.color.or(page.color).unwrap_or_default(),
            font: style.font.as_ref().or(page.font.as_ref()).map_or("Arial".into(), |font| font_name(font)),
            size: style.size.map_or(10, |points| points.clamp(6.0, 72.0) as u32),
            bold: style.bold.unwrap_or(false),
            align,
            borders: [style.outline.map(|color| Border { weight: Weight::Thin, color }); 4],
        }
    }
}

/// One cell of a drawing.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct SheetCell {
    pub text: String,
    /// An index into the sheet's formats.
    pub format: usize,
}

/// Where a button or a setting is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ControlCell {
    pub area: Area,
    pub name: String,
    pub is_button: bool,
    /// Each value of a drop-down list, and how it is shown.
    pub choices: Vec<(String, String)>,
}

impl ControlCell {
    /// The choices as the drop-down list shows them.
    pub fn list(&self) -> Vec<String> {
        self.choices.iter().map(|(_, shown)| shown.clone()).collect()
    }

    /// The value that a text in the control's cell stands for.
    pub fn value(&self, typed: &str) -> String {
        let listed = self.choices.iter().find(|(_, shown)| text::folded(shown) == text::folded(typed));
        listed.map_or_else(|| typed.into(), |(value, _)| value.clone())
    }
}

/// A drawing: a view laid out in rows, columns and formats, from A1 on.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The cells, row by row. A row may stop short of the last column.
    pub rows: Vec<Vec<SheetCell>>,
    pub formats: Vec<Format>,
    pub merges: Vec<Area>,
    /// The height of each row, in pixels.
    pub heights: Vec<u32>,
    pub widths: Vec<u32>,
    /// The zoom in percent.
    pub zoom: u16,
    pub gridlines: bool,
    /// Whether the program's row numbers and column letters are left out.
    pub hides_headings: bool,
    /// Whether the sheet shows a hint. A hint is not saved, so drawing the save again would remove it.
    pub shows_hint: bool,
    pub board: Placement,
    /// Where the cell cursor starts.
    pub focus: Address,
    /// The cell that takes a typed command.
    pub command: Option<Address>,
    /// The command cell's drop-down list.
    pub choices: Vec<String>,
    pub controls: Vec<ControlCell>,
    /// The range names, each with its area.
    pub names: Vec<(String, Area)>,
    /// The cells that link to another sheet, each with that sheet's name.
    pub links: Vec<(Address, String)>,
    /// The guides, each with its cell. They lie outside `rows`.
    pub guides: Vec<(Address, Guide)>,
    format_ids: HashMap<Format, usize>,
}

impl Sheet {
    pub(super) fn blank(page: &Page) -> Self {
        let mut sheet = Self { zoom: 100, gridlines: page.gridlines, ..Self::default() };
        sheet.format_id(Format::new(page, &Style::default(), Align::Left));
        sheet
    }

    pub(super) fn format_id(&mut self, format: Format) -> usize {
        *self.format_ids.entry(format).or_insert_with_key(|format| {
            self.formats.push(format.clone());
            self.formats.len() - 1
        })
    }

    pub(super) fn put(&mut self, at: Address, text: &str, format: usize) {
        if self.rows.len() <= at.row {
            self.rows.resize(at.row + 1, Vec::new());
        }
        let row = &mut self.rows[at.row];
        if row.len() <= at.col {
            row.resize(at.col + 1, SheetCell::default());
        }
        row[at.col] = SheetCell { text: fit_for_a_cell(text), format };
    }

    pub(super) fn put_merged(&mut self, area: Area, text: &str, format: Format) {
        let format = self.format_id(format);
        for at in area.cells() {
            self.put(at, if at == area.first { text } else { "" }, format);
        }
        if area.first != area.last {
            self.merges.push(area);
        }
    }

    /// Replaces a cell's text and keeps its format.
    pub fn retype(&mut self, at: Address, text: &str) {
        self.put(at, text, self.cell(at).map_or(BARE_PAGE, |cell| cell.format));
    }

    /// Replaces a cell's fill and keeps the rest.
    pub fn repaint(&mut self, at: Address, fill: Color) {
        let cell = self.cell(at).cloned().unwrap_or_default();
        let format = self.format_id(Format { fill: Some(fill), ..self.formats[cell.format].clone() });
        self.put(at, &cell.text, format);
    }

    /// The area of the whole drawing, from A1.
    pub fn extent(&self) -> Area {
        Area::sized(Address::default(), self.heights.len(), self.widths.len())
    }

    /// The cell where the hidden guide row and guide column cross, on a sheet that holds only the drawing.
    pub fn corner(&self) -> Address {
        usual_corner(self.extent().last)
    }

    pub fn cell(&self, at: Address) -> Option<&SheetCell> {
        self.rows.get(at.row)?.get(at.col)
    }

    /// Every cell that differs from the bare page, in row order.
    pub fn cells(&self) -> impl Iterator<Item = (Address, &SheetCell)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, cells)| cells.iter().enumerate().map(move |(col, cell)| (Address::new(row, col), cell)))
            .filter(|(_, cell)| cell.format != BARE_PAGE || !cell.text.is_empty())
    }
}

/// The number to write in place of a text. The number must read back as the same text, so `007` stays text.
pub fn as_number(text: &str) -> Option<i32> {
    text.parse::<i32>().ok().filter(|number| number.to_string() == text)
}

/// Drops the characters that a sheet's name may not hold.
pub fn legal_name(name: &str) -> String {
    let kept: String =
        name.chars().filter(|c| !c.is_control() && !"[]:*?/\\'\"".contains(*c)).take(LONGEST_NAME).collect();
    if kept.trim().is_empty() { "Sheet".into() } else { kept }
}

fn fit_for_a_cell(text: &str) -> String {
    if text.is_empty() { String::new() } else { text::printable(text).chars().take(LONGEST_TEXT).collect() }
}

fn font_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric() || " -".contains(*c)).take(LONGEST_NAME).collect()
}
