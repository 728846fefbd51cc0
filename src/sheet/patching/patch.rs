//! What to change on a sheet, in a file or in a window.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;

use crate::game::{Address, Area, Color};
use crate::sheet::cells::{BARE_PAGE, Format, PLAIN_HEIGHT, PLAIN_WIDTH, Sheet, TINTED_COLUMNS, as_number};
use crate::sheet::formulas::range::ROWS_OF_A_SHEET;
use crate::sheet::grid::Dimension;
use crate::sheet::rectangles::rectangles;

/// The changes to one sheet, to be carried out in the order of the fields.
#[derive(Default, Serialize)]
pub struct Patch {
    pub unmerge: Vec<Area>,
    /// This list is always empty, but the macros in existing workbooks fail without the field.
    pub moves: [Area; 0],
    pub texts: Vec<Block>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Recolouring>,
    pub formats: Vec<CellFormat>,
    pub merge: Vec<Area>,
    pub heights: Vec<Size>,
    pub widths: Vec<Size>,
    pub names: Vec<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lists: Option<Lists>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub print_area: Option<Setting<Area>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zoom: Option<u16>,
    /// Whether the program's row numbers and column letters are shown from now on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headings: Option<bool>,
    /// The cell to show at the top left of the window, when the drawing has moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scroll_to: Option<Address>,
    #[serde(skip)]
    pub for_file: FileDetails,
}

/// The part of a patch that only an edit of the file carries out.
#[derive(Default)]
pub struct FileDetails {
    pub page: Option<TintedPage>,
    /// The bare page looks different than in the last turn.
    pub has_new_page: bool,
    pub gridlines: Option<bool>,
    /// The zoom that we set last. Any other zoom was set by the player.
    pub old_zoom: Option<u16>,
    /// The choices of the command cell's last list, by which copies of that list are recognised.
    pub old_commands: Vec<String>,
    /// Where the cell cursor goes when the sheet is scrolled.
    pub focus: Address,
}

/// The format of the bare page, which a file gives to whole columns.
pub struct TintedPage {
    pub format: Format,
    /// How many columns get the page's format, if that format has a fill.
    pub columns: usize,
}

/// New values for a rectangle of cells. Each is a string or an integer.
#[derive(Serialize)]
pub struct Block {
    pub area: Area,
    pub rows: Vec<Vec<Json>>,
}

/// One format, and the cells that get it.
#[derive(Serialize)]
pub struct CellFormat {
    pub areas: Vec<Area>,
    #[serde(flatten)]
    pub format: Format,
    /// Whether this is the format of the bare page.
    #[serde(skip)]
    pub is_bare: bool,
}

/// For a window: the empty cells around the drawing that have the old page's fill get the new page's colours.
#[derive(Serialize)]
pub struct Recolouring {
    pub areas: Vec<Area>,
    pub from: Option<Color>,
    pub to: Option<Color>,
    pub color: Color,
}

/// A height for the rows of an area, or a width for its columns. A size of 0 hides the rows or columns.
#[derive(Serialize)]
pub struct Size {
    pub area: Area,
    pub pixels: u32,
}

/// A range name to set.
#[derive(Serialize)]
pub struct Name {
    pub name: String,
    pub area: Area,
}

/// The drop-down lists to remove, and the lists to add afterwards.
#[derive(Serialize)]
pub struct Lists {
    pub clear: Vec<Address>,
    pub add: Vec<List>,
}

/// The drop-down list of one cell.
#[derive(Serialize)]
pub struct List {
    pub at: Address,
    pub choices: Vec<String>,
}

/// A setting that becomes `to`, unless the player has set it to something other than `from`.
#[derive(Serialize)]
pub struct Setting<T> {
    pub from: Option<T>,
    pub to: T,
}

impl Patch {
    /// The patch that draws `sheet` on an empty sheet.
    pub fn whole(sheet: &Sheet) -> Self {
        let texts = sheet.cells().filter(|(_, cell)| !cell.text.is_empty()).map(|(at, cell)| (at, cell.text.clone()));
        let guides = sheet.guides.iter().map(|(at, guide)| (*at, guide.to_string()));
        let page =
            TintedPage { format: sheet.formats[BARE_PAGE].clone(), columns: sheet.widths.len() + TINTED_COLUMNS };
        let mut cell_formats = formats(sheet, sheet.cells().map(|(at, cell)| (at, cell.format)));
        if page.format.fill.is_some() {
            let areas = vec![Area::sized(Address::default(), ROWS_OF_A_SHEET, page.columns)];
            cell_formats.insert(0, CellFormat { areas, format: page.format.clone(), is_bare: true });
        }
        Self {
            texts: blocks(texts.chain(guides).collect()),
            formats: cell_formats,
            merge: sheet.merges.clone(),
            heights: sizes(Dimension::Rows, unusual_sizes(&sheet.heights, PLAIN_HEIGHT, sheet.corner().row)),
            widths: sizes(Dimension::Columns, unusual_sizes(&sheet.widths, PLAIN_WIDTH, sheet.corner().col)),
            print_area: Some(Setting { from: None, to: sheet.extent() }),
            headings: sheet.hides_headings.then_some(false),
            for_file: FileDetails { page: Some(page), gridlines: Some(sheet.gridlines), ..FileDetails::default() },
            ..Self::default()
        }
    }
}

/// The pixels of each line whose size is not `plain`, and 0 for the `hidden` line.
fn unusual_sizes(sizes: &[u32], plain: u32, hidden: usize) -> BTreeMap<usize, u32> {
    sizes.iter().copied().enumerate().filter(|(_, pixels)| *pixels != plain).chain([(hidden, 0)]).collect()
}

/// Gathers single cells into as few blocks as it can.
pub fn blocks(texts: BTreeMap<Address, String>) -> Vec<Block> {
    let mut blocks = Vec::new();
    for area in rectangles(texts.keys().copied()) {
        let values_in = |row| area.cols().map(|col| cell_value(&texts[&Address::new(row, col)])).collect();
        blocks.push(Block { area, rows: area.rows().map(values_in).collect() });
    }
    blocks
}

fn cell_value(text: &str) -> Json {
    as_number(text).map_or_else(|| text.into(), Json::from)
}

/// Gathers cells by their formats. The cells come in row order, each with an index into the sheet's formats.
pub(super) fn formats(sheet: &Sheet, cells: impl IntoIterator<Item = (Address, usize)>) -> Vec<CellFormat> {
    let mut by_format = BTreeMap::<usize, Vec<Address>>::new();
    for (at, format) in cells {
        by_format.entry(format).or_default().push(at);
    }
    let group = |(format, cells): (usize, Vec<Address>)| CellFormat {
        areas: rectangles(cells),
        format: sheet.formats[format].clone(),
        is_bare: format == BARE_PAGE,
    };
    by_format.into_iter().map(group).collect()
}

/// Gathers lines, each with its pixels, into runs of one size.
pub(super) fn sizes(dimension: Dimension, lines: BTreeMap<usize, u32>) -> Vec<Size> {
    let mut by_size = BTreeMap::<u32, Vec<Address>>::new();
    for (line, pixels) in lines {
        let first_cell = match dimension {
            Dimension::Rows => Address::new(line, 0),
            Dimension::Columns => Address::new(0, line),
        };
        by_size.entry(pixels).or_default().push(first_cell);
    }
    let runs = |(pixels, cells)| rectangles(cells).into_iter().map(move |area| Size { area, pixels });
    by_size.into_iter().flat_map(runs).collect()
}
