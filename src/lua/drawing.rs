//! Reads what a script's `view` function draws.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use mlua::{Lua, Table, Value};
use serde::Deserialize;

use super::loading::theme::Theme;
use super::runtime::data;
use super::runtime::failure::{mistake, read};
use super::runtime::tables::{is_one_of, without};
use super::state::State;
use crate::error::Result;
use crate::game::{Address, Board, Offset, Picture, Scene, Style};
use crate::text;

const USUAL_CELL_SIZE: u32 = 40;
/// The most lines that a script's facts may have, and also its help. The panel's own lines come after them.
const MOST_LINES: usize = 100;
/// The most styles that a palette remembers. Each holds a Lua reference, and Lua can lend only so many at once.
const MOST_REMEMBERED: usize = 500;
/// The most bytes of text in all the cells of one view. Text counts once for each cell that shows it.
const MOST_TEXT: usize = 2 << 20;

/// The fields of a view other than its cells.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Captions {
    status: Option<String>,
    #[serde(default)]
    facts: Vec<String>,
    #[serde(default)]
    help: Vec<String>,
    #[serde(default)]
    crossings: bool,
    offset: Option<Offset>,
    // These three fields are read separately. They are named here so that a misspelling of one gets a suggestion.
    #[serde(rename = "cells")]
    _cells: Option<()>,
    #[serde(rename = "side")]
    _side: Option<()>,
    #[serde(rename = "report")]
    _report: Option<()>,
}

/// Turns a script's `"open three"` or `{ "open", text = 3 }` into a style.
pub struct Palette<'a> {
    theme: &'a Theme,
    function: &'a str,
    /// The styles made so far, by the address of their value in Lua's memory. The value is kept too, so that Lua does
    /// not give its address to another value.
    known: HashMap<usize, (Value, Rc<Style>)>,
    /// The bytes of text in the styles that have been handed out.
    text_size: usize,
}

impl<'a> Palette<'a> {
    pub fn new(theme: &'a Theme, function: &'a str) -> Self {
        Self { theme, function, known: HashMap::new(), text_size: 0 }
    }

    /// The style of one cell.
    pub fn style(&mut self, lua: &Lua, value: Value) -> mlua::Result<Rc<Style>> {
        let style = self.look_up(lua, value)?;
        let texts = [&style.text, &style.symbol, &style.note, &style.font];
        self.text_size += texts.into_iter().flatten().map(String::len).sum::<usize>();
        if self.text_size > MOST_TEXT {
            return Err(mistake(
                self.function,
                "the text in the cells is too large; the limit is 2 MB for all of them",
            ));
        }
        Ok(style)
    }

    fn look_up(&mut self, lua: &Lua, value: Value) -> mlua::Result<Rc<Style>> {
        let address = value.to_pointer().addr();
        if let Some((_, style)) = self.known.get(&address) {
            return Ok(style.clone());
        }
        let (names, own) = match &value {
            Value::String(names) => (names.to_string_lossy(), Style::default()),
            Value::Table(table) => {
                let own = without(lua, table, |key| key.as_integer() == Some(1))?;
                (table.raw_get::<Option<String>>(1)?.unwrap_or_default(), read(self.function, own)?)
            }
            other => {
                let problem = format!("a cell must be a style's name or a table, not {}", other.type_name());
                return Err(mistake(self.function, problem));
            }
        };
        let names: Vec<&str> = names.split_whitespace().collect();
        if let Some(name) = names.iter().find(|name| !self.theme.has_style(name)) {
            return Err(mistake(self.function, text::unknown("style", name, self.theme.style_names())));
        }
        let mut style = self.theme.stacked(&names);
        style.overlay(&own);
        let style = Rc::new(style);
        if self.known.len() < MOST_REMEMBERED {
            self.known.insert(address, (value, style.clone()));
        }
        Ok(style)
    }
}

/// Draws a state. In a game with secrets the script gets only what the viewer sees, and so cannot show any more.
pub fn view(state: &State, scene: &Scene) -> Result<Picture> {
    let manifest = &state.script.manifest;
    if scene.viewer.sees_all || !manifest.has_secrets() {
        return picture(state, scene);
    }
    let side = scene.viewer.side.as_deref();
    let mut seen = state.clone();
    seen.set_table(state.guard(|lua| state.seen_by(lua, side))?, "view")?;
    picture(&seen, scene).map_err(|mut error| {
        let unseen = manifest.unseen_by(side);
        if error.message.contains("nil") && !unseen.is_empty() {
            let viewer = side.unwrap_or("no side");
            error.message += &format!(" (while {viewer} is looking, view does not get {})", text::listed(unseen));
        }
        error
    })
}

/// Calls the script's `view`, and checks what it returns.
fn picture(state: &State, scene: &Scene) -> Result<Picture> {
    let theme = state.script.theme()?;
    let setup = &state.script.manifest.board;
    state.guard(|lua| {
        let told = lua.create_table_from([("earlier", scene.earlier)])?;
        told.raw_set("side", scene.viewer.side.as_deref())?;
        let view: Table = state.call(lua, "view", told)?.ok_or_else(|| mistake("view", "expected a function"))?;
        if view.raw_len() > 0 {
            return Err(mistake("view", "it must return { cells = ... }, and not the list of cells itself"));
        }
        let captions: Captions =
            read("view", without(lua, &view, |key| is_one_of(key, &["cells", "side", "report"]))?)?;
        if captions.crossings && captions.offset.is_some() {
            return Err(mistake("view", "a board has either crossings or an offset, but not both"));
        }
        let rows = state.board.rows().count();
        let cols = state.board.cols().count();
        let mut palette = Palette::new(theme, "view");
        let wanted = || mistake("view", format!("cells must be a list of {} styles, one for each cell", rows * cols));
        let list: Table = view.raw_get("cells").map_err(|_| wanted())?;
        if has_rows(&list, rows, cols) {
            let problem = format!(
                "cells must be one list of all {} cells, and not a list of {rows} rows; cellplay.cell(state, row, col) gives a cell's place in it",
                rows * cols
            );
            return Err(mistake("view", problem));
        }
        let cells = list.sequence_values().take(rows * cols + 1).map(|value| palette.style(lua, value?));
        let cells = cells.collect::<mlua::Result<Vec<_>>>()?;
        if cells.len() != rows * cols {
            return Err(wanted());
        }
        let label_style = |name| captions.offset.map_or_else(Style::default, |_| theme.stacked(&["label", name]));
        let board = Board {
            origin: setup.origin,
            rows,
            cols,
            cells,
            cell_size: setup.cell_size.unwrap_or(USUAL_CELL_SIZE),
            crossings: captions.crossings,
            offset: captions.offset,
            lines: theme.board.lines,
            frame: theme.board.frame,
            edge: theme.style("edge"),
            row_labels: label_style("row_labels"),
            column_labels: label_style("column_labels"),
            range_name: setup.range_name.clone(),
            has_levels: state.script.manifest.has_levels(),
            changes: None,
        };
        let report = view.raw_get::<Option<Table>>("report")?.map(|it| data::to_json("report", &it)).transpose()?;
        Ok(Picture {
            scene: scene.clone(),
            page: theme.page.clone(),
            board,
            side: side_cells(lua, &view, &mut palette)?,
            status: captions.status,
            facts: clipped(&captions.facts),
            help: clipped(&captions.help),
            report: report.and_then(|json| json.as_object().cloned()).unwrap_or_default(),
        })
    })
}

/// Whether a view's `cells` is a list of rows, and not of cells.
fn has_rows(list: &Table, rows: usize, cols: usize) -> bool {
    cols > 1 && list.raw_len() == rows
}

fn clipped(lines: &[String]) -> Vec<String> {
    text::clipped(&lines.join("\n"), MOST_LINES).lines().map(String::from).collect()
}

fn side_cells(lua: &Lua, view: &Table, palette: &mut Palette) -> mlua::Result<Vec<(Address, Style)>> {
    let mut cells = BTreeMap::new();
    for pair in view.raw_get::<Option<Table>>("side")?.iter().flat_map(Table::pairs::<String, Value>) {
        let (address, value) = pair?;
        let at: Address = address.parse().map_err(|problem| mistake("view.side", problem))?;
        if at.row >= 200 || at.col >= 150 {
            return Err(mistake("view.side", format!("{at} is too far away; stay within A1:ET200")));
        }
        cells.insert(at, (*palette.style(lua, value)?).clone());
    }
    Ok(cells.into_iter().collect())
}
