//! A patch with its formats, sizes and lists given as Calc's own properties.

use std::collections::BTreeMap;
use std::mem::take;

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::game::{Address, Area, Color};
use crate::sheet::patch::{CellFormat, Lists, Recolouring, Size};
use crate::sheet::{Align, Border, Patch, Weight};

const HUNDREDTHS_OF_MM_PER_PIXEL: f64 = 2540.0 / 96.0;
const EDGES: [&str; 4] = ["TopBorder2", "RightBorder2", "BottomBorder2", "LeftBorder2"];

// The values of Calc's constants.
const NO_FILL: i64 = -1;
const NO_LINE: u16 = 0x7FFF;
const NORMAL: f64 = 100.0;
const BOLD: f64 = 150.0;
const LEFT: u8 = 1;
const CENTER: u8 = 2;
const TOP: u8 = 1;
const MIDDLE: u8 = 2;

/// The changes to one sheet.
#[derive(Serialize)]
pub struct CalcPatch {
    recolourings: Vec<PageColours>,
    properties: Vec<CellProperties>,
    sizes: Vec<LineProperty>,
    validations: Vec<Validation>,
    view: ViewProperties,
    /// The changes that need no translation.
    #[serde(flatten)]
    rest: Patch,
}

/// The properties of the window's view that change.
#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct ViewProperties {
    #[serde(skip_serializing_if = "Option::is_none")]
    zoom_value: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    has_column_row_headers: Option<bool>,
}

/// The empty cells of an area that have the fill `from` get the fill `to` and the text colour `color`.
#[derive(Serialize)]
struct PageColours {
    area: Area,
    from: i64,
    to: i64,
    color: u32,
}

/// The arguments of `setPropertyValues`, and the cells to call it on. Calc wants the names in alphabetical order.
#[derive(Serialize)]
struct CellProperties {
    areas: Vec<Area>,
    names: Vec<String>,
    values: Vec<Json>,
}

/// One property of an area's `Rows` or `Columns`.
#[derive(Serialize)]
struct LineProperty {
    area: Area,
    lines: &'static str,
    name: &'static str,
    value: Json,
}

/// A cell's drop-down list. An empty formula removes the list.
#[derive(Serialize)]
struct Validation {
    at: Address,
    formula: String,
}

impl From<Patch> for CalcPatch {
    fn from(mut patch: Patch) -> Self {
        let mut sizes = line_properties(&take(&mut patch.heights), "Rows", "Height");
        sizes.extend(line_properties(&take(&mut patch.widths), "Columns", "Width"));
        Self {
            recolourings: patch.page.take().map(page_colours).unwrap_or_default(),
            properties: take(&mut patch.formats).into_iter().map(cell_properties).collect(),
            sizes,
            validations: patch.lists.take().map(validations).unwrap_or_default(),
            view: ViewProperties { zoom_value: patch.zoom.take(), has_column_row_headers: patch.headings.take() },
            rest: patch,
        }
    }
}

fn fill(color: Option<Color>) -> i64 {
    color.map_or(NO_FILL, |color| color.0.into())
}

fn page_colours(page: Recolouring) -> Vec<PageColours> {
    let in_area = |&area| PageColours { area, from: fill(page.from), to: fill(page.to), color: page.color.0 };
    page.areas.iter().map(in_area).collect()
}

fn cell_properties(CellFormat { areas, format, .. }: CellFormat) -> CellProperties {
    let mut properties = BTreeMap::new();
    let mut set = |name: &str, value: Json| properties.insert(name.to_owned(), value);
    set("CellBackColor", json!(fill(format.fill)));
    set("CharColor", json!(format.color.0));
    set("CharFontName", json!(format.font));
    set("HoriJustify", json!(if format.align == Align::Center { CENTER } else { LEFT }));
    set("VertJustify", json!(if format.align == Align::TopParagraph { TOP } else { MIDDLE }));
    set("IsTextWrapped", json!(matches!(format.align, Align::Paragraph | Align::TopParagraph)));
    for script in ["", "Asian", "Complex"] {
        set(&format!("CharHeight{script}"), json!(f64::from(format.size)));
        set(&format!("CharWeight{script}"), json!(if format.bold { BOLD } else { NORMAL }));
    }
    for (edge, border) in EDGES.into_iter().zip(format.borders) {
        set(edge, border_line(border));
    }
    let (names, values) = properties.into_iter().unzip();
    CellProperties { areas, names, values }
}

/// The fields of a `BorderLine2`.
fn border_line(border: Option<Border>) -> Json {
    let Some(border) = border else { return json!({ "LineStyle": NO_LINE }) };
    let hundredths_of_mm = match border.weight {
        Weight::Thin => 26,
        Weight::Medium => 62,
        Weight::Thick => 88,
    };
    json!({ "Color": border.color.0, "LineWidth": hundredths_of_mm })
}

fn line_properties(sizes: &[Size], lines: &'static str, name: &'static str) -> Vec<LineProperty> {
    let mut properties = Vec::new();
    for &Size { area, pixels } in sizes {
        if pixels > 0 {
            let length = (f64::from(pixels) * HUNDREDTHS_OF_MM_PER_PIXEL).round() as u32;
            properties.push(LineProperty { area, lines, name, value: json!(length) });
        }
        properties.push(LineProperty { area, lines, name: "IsVisible", value: json!(pixels > 0) });
    }
    properties
}

fn validations(lists: Lists) -> Vec<Validation> {
    let mut validations: Vec<_> = lists.clear.into_iter().map(|at| Validation { at, formula: String::new() }).collect();
    for list in lists.add {
        let quoted: Vec<_> = list.choices.iter().map(|choice| format!("\"{}\"", choice.replace('"', "\"\""))).collect();
        validations.push(Validation { at: list.at, formula: quoted.join(";") });
    }
    validations
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::patch::List;

    #[test]
    fn a_choice_stays_text_in_a_lists_formula() {
        let list = List { at: Address::default(), choices: vec!["a;b".into(), "say \"no\"".into()] };
        let added = validations(Lists { clear: Vec::new(), add: vec![list] });
        assert_eq!(added[0].formula, r#""a;b";"say ""no""""#);
    }
}
