//! Turns a patch into instructions for the macros, with every value in Excel's own units.

use std::fmt::Display;

use serde_json::Value as Json;

use super::records::Instructions;
use crate::game::{Address, Area, Color};
use crate::sheet::patch::CellFormat;
use crate::sheet::{Align, Border, Patch, Weight};

const POINTS_PER_PIXEL: f64 = 0.75;
/// A column's width counts in digits of the workbook's font, and has some padding besides.
const DIGIT_PIXELS: f64 = 7.0;
const PADDING_PIXELS: f64 = 5.0;
/// The most characters that Excel allows in a drop-down list.
const LONGEST_LIST: usize = 255;
const NO_FILL: i64 = -1;

// Values of Excel's enumerations XlHAlign and XlVAlign.
const CENTER: i32 = -4108;
const LEFT: i32 = -4131;
const TOP: i32 = -4160;
// Values of Excel's enumeration XlBordersIndex. The edges are top, right, bottom and left, as in a format.
const EDGES: [i32; 4] = [8, 10, 9, 7];
const BETWEEN_COLUMNS: i32 = 11;
const BETWEEN_ROWS: i32 = 12;
const UNO_EDGES: [&str; 4] = ["TopBorder2", "RightBorder2", "BottomBorder2", "LeftBorder2"];

/// Writes the instructions for one sheet. The macros must already have been told to select that sheet.
pub struct Painter<'a> {
    pub reply: &'a mut Instructions,
    pub sheet: &'a str,
    pub is_libreoffice: bool,
}

impl Painter<'_> {
    pub fn write_all(&mut self, patch: &Patch) {
        self.write_texts(patch);
        self.write_formats(patch);
    }

    /// Writes the texts of a patch, which must change together with the save.
    pub fn write_texts(&mut self, patch: &Patch) {
        for area in &patch.unmerge {
            self.change(area, "unmerge", &[]);
        }
        // Each cell is written by itself, since Excel refuses an array over a part of a merged cell.
        for block in &patch.texts {
            for (at, value) in block.area.cells().zip(block.rows.iter().flatten()) {
                match value {
                    Json::String(text) => self.change(&at, "text", &[text]),
                    number => self.change(&at, "number", &[number]),
                }
            }
        }
    }

    /// Writes everything in a patch except its texts.
    pub fn write_formats(&mut self, patch: &Patch) {
        self.recolor_page(patch);
        for format in &patch.formats {
            self.format(format);
        }
        if !self.is_libreoffice {
            // The heaviest lines are drawn last, since in Excel two cells share their edge and the line that is set
            // last wins.
            for weight in [Weight::Thin, Weight::Medium, Weight::Thick] {
                for format in &patch.formats {
                    self.lines(format, weight);
                }
            }
        }
        for area in &patch.merge {
            self.change(area, "merge", &[]);
        }
        for size in &patch.heights {
            self.change(&size.area, "height", &[&(f64::from(size.pixels) * POINTS_PER_PIXEL)]);
        }
        for size in &patch.widths {
            self.change(&size.area, "width", &[&column_width(size.pixels)]);
        }
        for name in &patch.names {
            let formula = format!("='{}'!{}", self.sheet.replace('\'', "''"), absolute(name.area));
            self.change(&name.area, "name", &[&name.name, &formula]);
        }
        self.lists(patch);
        if let Some(print_area) = &patch.print_area {
            let ours = print_area.from.map(String::from).unwrap_or_default();
            self.change(&print_area.to, "print_area", &[&ours]);
        }
        if let Some(zoom) = patch.zoom {
            self.change(&Address::default(), "zoom", &[&zoom]);
        }
        if let Some(headings) = patch.headings {
            self.change(&Address::default(), "headings", &[&u8::from(headings)]);
        }
        if let Some(corner) = patch.scroll_to {
            self.change(&corner, "scroll", &[]);
        }
    }

    pub fn change(&mut self, area: &dyn Display, what: &str, values: &[&dyn Display]) {
        self.reply.add("area", &[&[area, &what], values].concat());
    }

    /// Recolours the page. The macros get one column at a time, and skip any column that holds something of the
    /// player's.
    fn recolor_page(&mut self, patch: &Patch) {
        let Some(page) = &patch.page else { return };
        for area in &page.areas {
            for col in area.cols() {
                let column = Area { first: Address { col, ..area.first }, last: Address { col, ..area.last } };
                self.change(&column, "page_colors", &[&fill(page.to), &excel_color(page.color), &fill(page.from)]);
            }
        }
    }

    fn format(&mut self, cells: &CellFormat) {
        let format = &cells.format;
        let horizontal = if format.align == Align::Center { CENTER } else { LEFT };
        let vertical = if format.align == Align::TopParagraph { TOP } else { CENTER };
        let wraps = matches!(format.align, Align::Paragraph | Align::TopParagraph);
        for area in &cells.areas {
            self.change(area, "colors", &[&fill(format.fill), &excel_color(format.color)]);
            self.change(area, "font", &[&format.font, &format.size, &u8::from(format.bold)]);
            self.change(area, "align", &[&horizontal, &vertical, &u8::from(wraps)]);
            if self.is_libreoffice {
                self.uno_lines(area, format.borders);
            } else {
                self.change(area, "no_lines", &[]);
            }
        }
    }

    /// Draws the format's borders that have this weight, on every cell of the format's areas.
    fn lines(&mut self, cells: &CellFormat, weight: Weight) {
        // The numbers are values of Excel's enumeration XlBorderWeight.
        let excel_weight = match weight {
            Weight::Thin => 2,
            Weight::Medium => -4138,
            Weight::Thick => 4,
        };
        for (side, border) in cells.format.borders.iter().enumerate() {
            let Some(border) = border.filter(|border| border.weight == weight) else { continue };
            let color = excel_color(border.color);
            let is_horizontal = side.is_multiple_of(2);
            for area in &cells.areas {
                self.change(area, "line", &[&EDGES[side], &excel_weight, &color]);
                if is_horizontal && area.first.row < area.last.row {
                    self.change(area, "line", &[&BETWEEN_ROWS, &excel_weight, &color]);
                }
                if !is_horizontal && area.first.col < area.last.col {
                    self.change(area, "line", &[&BETWEEN_COLUMNS, &excel_weight, &color]);
                }
            }
        }
    }

    fn uno_lines(&mut self, area: &Area, borders: [Option<Border>; 4]) {
        for (edge, border) in UNO_EDGES.iter().zip(borders) {
            let hundredths_of_a_millimetre = match border.map(|border| border.weight) {
                None => 0,
                Some(Weight::Thin) => 26,
                Some(Weight::Medium) => 62,
                Some(Weight::Thick) => 88,
            };
            let color = border.map_or(0, |border| border.color.0);
            self.change(area, "uno_line", &[edge, &hundredths_of_a_millimetre, &color]);
        }
    }

    fn lists(&mut self, patch: &Patch) {
        let Some(lists) = &patch.lists else { return };
        for at in &lists.clear {
            self.change(at, "no_list", &[]);
        }
        for list in &lists.add {
            let formula = if self.is_libreoffice {
                let quoted: Vec<String> =
                    list.choices.iter().map(|it| format!("\"{}\"", it.replace('"', "\"\""))).collect();
                quoted.join(";")
            } else {
                list.choices.join(",")
            };
            self.change(&list.at, "no_list", &[]);
            // The list is left out if it is too long, or starts with =, which Excel reads as a formula. Its values can
            // still be typed.
            if formula.encode_utf16().count() <= LONGEST_LIST && !formula.starts_with('=') {
                self.change(&list.at, "list", &[&formula]);
            }
        }
    }
}

/// A colour as Excel's number, which has blue in the highest byte.
fn excel_color(color: Color) -> i64 {
    let [red, green, blue] = color.channels();
    u32::from_be_bytes([0, blue, green, red]).into()
}

fn fill(color: Option<Color>) -> i64 {
    color.map_or(NO_FILL, excel_color)
}

/// Converts pixels to Excel's unit of column width, which is the width of a digit. A column that is narrower than one
/// digit has less padding.
fn column_width(pixels: u32) -> f64 {
    let pixels = f64::from(pixels);
    let one_digit = DIGIT_PIXELS + PADDING_PIXELS;
    if pixels >= one_digit { (pixels - PADDING_PIXELS) / DIGIT_PIXELS } else { pixels / one_digit }
}

/// An area as an absolute reference, such as `$B$2:$I$9`.
fn absolute(area: Area) -> String {
    let cell = |at: Address| format!("${}${}", Address::column_name(at.col), at.row + 1);
    if area.first == area.last { cell(area.first) } else { format!("{}:{}", cell(area.first), cell(area.last)) }
}
