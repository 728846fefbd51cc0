//! What a sheet shows. A `View` says it in a game's terms, and a `Sheet` is that view laid out in rows and columns.

use serde::{Deserialize, Serialize};

use super::offset::Offset;
use crate::game::address::Address;
use crate::game::viewer::Viewer;
use crate::text;

/// The most rows or columns of a board.
pub const MAX_BOARD_SIDE: usize = 100;

/// The most lines in a cell or a paragraph. They stay well within the 32,767 characters that a cell can hold.
const MOST_LINES: usize = 200;
/// The most lines in a symbol or a note.
const MOST_SHORT_LINES: usize = 5;
/// The most bytes in the name of a font, which is copied into every cell that uses it.
const LONGEST_FONT: usize = 200;

/// A colour, which is written as `RRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub u32);

impl Color {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(&text);
        match u32::from_str_radix(digits, 16) {
            Ok(rgb) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self(rgb)),
            _ => Err(format!("'{text}' is not a colour: write six hex digits, such as \"FF8800\"")),
        }
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        format!("{:06X}", color.0)
    }
}

/// How a cell looks. A field that is not set takes its value from the style beneath.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    #[serde(default, deserialize_with = "text_or_number::<MOST_LINES, _>")]
    pub text: Option<String>,
    /// The text that stands for the cell in JSON and in a terminal without colour.
    #[serde(default, deserialize_with = "text_or_number::<MOST_SHORT_LINES, _>")]
    pub symbol: Option<String>,
    pub fill: Option<Color>,
    pub color: Option<Color>,
    pub outline: Option<Color>,
    /// A line along one edge of a cell of the board.
    pub top: Option<Color>,
    pub right: Option<Color>,
    pub bottom: Option<Color>,
    pub left: Option<Color>,
    /// Small text in the corner of a board cell. It is shown only if the cell has no other text.
    #[serde(default, deserialize_with = "text_or_number::<MOST_SHORT_LINES, _>")]
    pub note: Option<String>,
    pub bold: Option<bool>,
    #[serde(default, deserialize_with = "font_name")]
    pub font: Option<String>,
    /// The text's size: a share of the cell's height on the board, and a number of points elsewhere.
    pub size: Option<f64>,
}

/// Reads a number as its digits, and cuts text off after `LINES` lines.
fn text_or_number<'de, const LINES: usize, D: serde::Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    match serde_json::Value::deserialize(from)? {
        serde_json::Value::String(text) => Ok(Some(text::clipped(&text, LINES))),
        serde_json::Value::Number(number) => Ok(Some(number.to_string())),
        _ => Err(serde::de::Error::custom("expected text or a number")),
    }
}

fn font_name<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(from)?;
    if name.len() > LONGEST_FONT {
        return Err(serde::de::Error::custom("this text is too large to be the name of a font"));
    }
    Ok(Some(name))
}

impl Style {
    pub fn saying(self, text: impl Into<String>) -> Self {
        Self { text: Some(text::clipped(&text.into(), MOST_LINES)), ..self }
    }

    pub fn overlay(&mut self, top: &Self) {
        fn cover<T: Clone>(beneath: &mut Option<T>, top: &Option<T>) {
            if top.is_some() {
                beneath.clone_from(top);
            }
        }
        cover(&mut self.text, &top.text);
        cover(&mut self.symbol, &top.symbol);
        cover(&mut self.fill, &top.fill);
        cover(&mut self.color, &top.color);
        cover(&mut self.outline, &top.outline);
        cover(&mut self.top, &top.top);
        cover(&mut self.right, &top.right);
        cover(&mut self.bottom, &top.bottom);
        cover(&mut self.left, &top.left);
        cover(&mut self.note, &top.note);
        cover(&mut self.bold, &top.bold);
        cover(&mut self.font, &top.font);
        cover(&mut self.size, &top.size);
    }

    /// A style with only the fields of this style that differ from `other`.
    pub fn differences(&self, other: &Self) -> Self {
        fn unless_same<T: Clone + PartialEq>(own: &Option<T>, other: &Option<T>) -> Option<T> {
            if own == other { None } else { own.clone() }
        }
        Self {
            text: unless_same(&self.text, &other.text),
            symbol: unless_same(&self.symbol, &other.symbol),
            fill: unless_same(&self.fill, &other.fill),
            color: unless_same(&self.color, &other.color),
            outline: unless_same(&self.outline, &other.outline),
            top: unless_same(&self.top, &other.top),
            right: unless_same(&self.right, &other.right),
            bottom: unless_same(&self.bottom, &other.bottom),
            left: unless_same(&self.left, &other.left),
            note: unless_same(&self.note, &other.note),
            bold: unless_same(&self.bold, &other.bold),
            font: unless_same(&self.font, &other.font),
            size: unless_same(&self.size, &other.size),
        }
    }

    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// The colours of the edges: top, right, bottom and left.
    pub fn edges(&self) -> [Option<Color>; 4] {
        [self.top, self.right, self.bottom, self.left]
    }

    /// The note, unless text covers it.
    pub fn shown_note(&self) -> Option<&str> {
        self.note.as_deref().filter(|note| !note.is_empty() && self.text().is_empty())
    }

    pub fn symbol(&self) -> &str {
        self.symbol.as_deref().or(self.text.as_deref()).filter(|symbol| !symbol.is_empty()).unwrap_or(".")
    }
}

/// The cells of a game as they are to be drawn, with the lines around them.
#[derive(Clone, Debug)]
pub struct Board {
    /// The sheet address of the top left cell, from which the addresses of all cells follow.
    pub origin: Address,
    pub rows: usize,
    pub cols: usize,
    /// The style of each cell, row by row.
    pub cells: Vec<std::rc::Rc<Style>>,
    /// The size of a cell, in pixels. A large board gets smaller cells.
    pub cell_size: u32,
    /// Stones stand on the crossings of the lines.
    pub crossings: bool,
    pub offset: Option<Offset>,
    pub lines: Option<Color>,
    pub frame: Option<Color>,
    /// The labels along the edges of a board of crossings.
    pub edge: Style,
    /// The numbers at both ends of offset rows.
    pub row_labels: Style,
    /// The letters above and below offset rows.
    pub column_labels: Style,
    pub range_name: Option<String>,
    /// Whether the next level may bring a board of another size.
    pub has_levels: bool,
    pub changes: Option<Changes>,
}

/// What the last turn changed on a board. A sheet draws a line round those cells.
#[derive(Clone, Debug)]
pub struct Changes {
    /// For each cell of the board, row by row: whether it changed.
    pub cells: Vec<bool>,
    pub color: Color,
}

impl Board {
    /// How many half cells a row is moved to the right.
    pub fn shift(&self, row: usize) -> usize {
        self.offset.map_or(0, |offset| offset.shift(row))
    }

    /// The greatest shift of any row.
    pub fn widest_shift(&self) -> usize {
        self.offset.map_or(0, |offset| offset.widest_shift(self.rows))
    }

    /// One string per row. Symbols wider than a character are set apart by spaces.
    pub fn symbols(&self) -> Vec<String> {
        let gap = if self.cells.iter().all(|cell| cell.symbol().chars().count() == 1) { "" } else { " " };
        let row = |cells: &[std::rc::Rc<Style>]| cells.iter().map(|cell| cell.symbol()).collect::<Vec<_>>().join(gap);
        self.cells.chunks(self.cols).map(row).collect()
    }
}

/// The context that a script's `view` gets in addition to the state.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Whether the view is of an earlier turn, which nobody will mark.
    pub earlier: bool,
    pub viewer: Viewer,
}

impl Scene {
    pub fn earlier(viewer: &Viewer) -> Self {
        Self { earlier: true, viewer: viewer.clone() }
    }
}

/// What a script draws of a position.
pub struct Picture {
    pub scene: Scene,
    pub page: Page,
    pub board: Board,
    pub side: Vec<(Address, Style)>,
    pub status: Option<String>,
    pub facts: Vec<String>,
    pub help: Vec<String>,
    /// Further fields for `--json`.
    pub report: serde_json::Map<String, serde_json::Value>,
}

/// A move that a first click shows, and a second click plays.
#[derive(PartialEq)]
pub struct Preview {
    /// The cells that the move affects, including the move's own cell.
    pub cells: Vec<Address>,
    pub text: String,
}

/// The text beside the board, from the top down.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub title: Style,
    /// The time of a timed game, beside the title.
    pub clock: Option<Style>,
    /// Up to two links, which stand side by side. Each has its text and the name of the sheet that it leads to.
    pub links: Vec<(Style, String)>,
    pub status: Style,
    pub facts: Style,
    pub command: Option<CommandCell>,
    pub notice: Style,
    /// Whether the notice and the board show a hint, which the save does not keep.
    pub shows_hint: bool,
    pub help: Style,
    /// The buttons, and then the settings.
    pub controls: Vec<Control>,
}

impl Panel {
    /// The facts and the time, for a front end that has no cell for the clock.
    pub fn fact_lines(&self) -> impl Iterator<Item = &str> {
        self.facts.text().lines().chain(self.clock.iter().flat_map(|clock| clock.text().lines()))
    }
}

/// A cell that is read back as an input.
#[derive(Clone, Debug)]
pub struct Control {
    /// A command's name, or a setting's.
    pub name: String,
    /// What the cell shows: a button's caption, or a setting's value.
    pub face: Style,
    /// The label beside a setting. A button has no label.
    pub label: Option<Style>,
    /// A setting's drop-down list: each value, and how it is shown. A setting without a list takes any text.
    pub choices: Vec<(String, String)>,
    /// A setting's buttons for the previous and the next value, if it has values in an order.
    pub steps: Vec<Control>,
    pub place: ControlPlace,
}

/// The part of the panel that a button is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlPlace {
    /// The button stands in the title's line, which has room for three buttons.
    Header,
    /// The control stands in the rows of buttons above the settings.
    Grid,
    /// The button stands below the notice.
    Notice,
}

impl Control {
    pub fn button(name: impl Into<String>, face: Style) -> Self {
        Self { name: name.into(), face, label: None, choices: Vec::new(), steps: Vec::new(), place: ControlPlace::Grid }
    }
}

/// An empty cell that takes the name of a command, typed or picked from its list.
#[derive(Clone, Debug)]
pub struct CommandCell {
    pub style: Style,
    pub choices: Vec<String>,
}

/// The settings of a theme that apply to the whole sheet.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Page {
    pub fill: Option<Color>,
    pub color: Option<Color>,
    #[serde(deserialize_with = "font_name")]
    pub font: Option<String>,
    pub gridlines: bool,
    /// The cells' width and height in pixels, if they are not square.
    pub cell_shape: Option<(u32, u32)>,
}

/// All that one sheet shows of a game.
#[derive(Clone, Debug)]
pub struct View {
    pub page: Page,
    pub board: Board,
    /// Cells outside the board that the script places itself.
    pub side: Vec<(Address, Style)>,
    pub panel: Panel,
    /// The cell of the board that is selected on opening.
    pub focus: Address,
}
