//! Finds our formats among a workbook's styles, and adds those that it lacks. Equal ones are told by what they mean,
//! since each program spells them in its own way, so the list does not grow from turn to turn.

use std::collections::HashMap;

use quick_xml::escape::escape;

use crate::error::Result;
use crate::game::Color;
use crate::sheet::{Align, Format, Weight};
use crate::xlsx::colors::Colors;
use crate::xlsx::xml::Element;

const ORDER: [&str; 6] = ["numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs"];
pub const BARE_STYLES: &str = r#"<fonts><font><sz val="9.5"/><name val="Arial"/></font></fonts><fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/></cellXfs>"#;

/// Fonts, fills, borders or cell formats, each with what it means.
#[derive(Default)]
struct List {
    meanings: Vec<String>,
    added: Vec<Element<'static>>,
}

impl List {
    fn find_or_add(&mut self, meaning: String, entry: Element) -> usize {
        self.meanings.iter().position(|known| *known == meaning).unwrap_or_else(|| {
            self.meanings.push(meaning);
            self.added.push(entry.into_owned());
            self.meanings.len() - 1
        })
    }
}

pub struct Styles<'a> {
    root: Element<'a>,
    colors: Colors,
    /// Fonts, fills and borders.
    parts: [List; 3],
    formats: List,
    /// The numbers of the number format `General`.
    general: Vec<usize>,
    known: HashMap<(Format, bool), usize>,
}

const PARTS: [(&str, &str); 3] = [("fonts", "fontId"), ("fills", "fillId"), ("borders", "borderId")];
const UNLOCKED: &str = " unlocked";

impl<'a> Styles<'a> {
    pub fn parse(xml: &'a str) -> Result<Self> {
        let mut root = Element::parse(xml)?;
        root.children_mut();
        let (colors, lists) = (Colors::new(&root, ""), root.children());
        let list = |name| lists.iter().find(|list| list.name() == name).map(Element::children).unwrap_or_default();
        let number_formats = list("numFmts");
        let general =
            number_formats.iter().filter(|it| it.has("formatCode", "General")).filter_map(|it| it.value("numFmtId"));
        let general: Vec<usize> = general.chain([0]).collect();
        let meanings = |name| list(name).iter().map(|entry| meaning(entry, &colors)).collect();
        let parts = PARTS.map(|(name, _)| List { meanings: meanings(name), added: Vec::new() });
        let meanings = list("cellXfs").iter().map(|format| format_meaning(format, &parts, &general)).collect();
        Ok(Self { root, colors, parts, formats: List { meanings, added: Vec::new() }, general, known: HashMap::new() })
    }

    /// A cell that the player has unlocked stays so, for the sheet may be protected.
    pub fn id(&mut self, format: &Format, replaces: usize) -> usize {
        let is_unlocked = self.formats.meanings.get(replaces).is_some_and(|meaning| meaning.ends_with(UNLOCKED));
        let key = (format.clone(), is_unlocked);
        if let Some(id) = self.known.get(&key) {
            return *id;
        }
        let mut entry = Element::new("xf").with("numFmtId", 0).with_source(alignment(format.align, is_unlocked));
        for ((list, (_, key)), part) in
            self.parts.iter_mut().zip(PARTS).zip([font(format), fill(format), border(format)])
        {
            entry.set(key, list.find_or_add(meaning(&part, &self.colors), part));
        }
        entry.set("xfId", 0).set("applyFont", 1).set("applyFill", 1).set("applyBorder", 1).set("applyAlignment", 1);
        if is_unlocked {
            entry.set("applyProtection", 1);
        }
        let id = self.formats.find_or_add(format_meaning(&entry, &self.parts, &self.general), entry);
        *self.known.entry(key).or_insert(id)
    }

    pub fn is_same(&self, one: usize, other: usize) -> bool {
        self.formats.meanings.get(one) == self.formats.meanings.get(other)
    }

    /// `None` if nothing was added.
    pub fn into_xml(mut self) -> Option<String> {
        self.formats.added.first()?;
        for (name, list) in PARTS.iter().map(|(name, _)| *name).zip(self.parts).chain([("cellXfs", self.formats)]) {
            self.root.ensure(name, &ORDER).set("count", list.meanings.len()).children_mut().extend(list.added);
        }
        Some(self.root.to_document())
    }
}

/// The same text for a font, a fill or a border that looks the same.
fn meaning(entry: &Element, colors: &Colors) -> String {
    // A colour of the theme would change with it.
    let color = |it: &Element| if it.get("theme").is_some() { None } else { colors.resolve(it) };
    let feature = |it: &Element| match (it.name(), it.get("val").as_deref()) {
        ("family" | "charset", _)
        | ("b" | "i" | "strike" | "outline" | "shadow" | "condense" | "extend", Some("0" | "false")) => None,
        ("u" | "scheme", Some("none")) | ("vertAlign", Some("baseline")) => None,
        ("b", _) => Some("b".into()),
        ("sz", _) => Some(format!("sz {:?}", it.value::<f64>("val"))),
        ("color", _) => Some(format!("color {:?}", color(it))),
        ("patternFill", _) => it
            .get("patternType")
            .filter(|kind| kind != "none")
            .map(|kind| format!("{kind} {:?}", it.child("fgColor").and_then(|it| color(&it)))),
        (edge, _) if entry.name() == "border" => it
            .get("style")
            .filter(|line| line != "none")
            .map(|line| format!("{edge} {line} {:?}", it.child("color").and_then(|it| color(&it)))),
        (name, value) => Some(format!("{name} {value:?}")),
    };
    let mut features: Vec<String> = entry.children().iter().filter_map(feature).collect();
    features.sort();
    features.join(",")
}

fn format_meaning(format: &Element, parts: &[List; 3], general: &[usize]) -> String {
    let id = |key| format.value::<usize>(key).unwrap_or(0);
    let part = |index: usize| parts[index].meanings.get(id(PARTS[index].1)).map_or("?", String::as_str);
    let number = Some(id("numFmtId")).filter(|id| !general.contains(id));
    let align = format.child("alignment").unwrap_or(Element::new("alignment"));
    let flags = ["wrapText", "shrinkToFit"].map(|key| align.flag(key).unwrap_or(false));
    let steps = ["indent", "textRotation"].map(|key| align.value::<u32>(key).unwrap_or(0));
    let places = ["horizontal", "vertical"].map(|key| align.get(key));
    let is_unlocked = format.child("protection").is_some_and(|it| it.flag("locked") == Some(false));
    let lock = if is_unlocked { UNLOCKED } else { "" };
    format!("{}|{}|{}|{number:?}{places:?}{flags:?}{steps:?}{lock}", part(0), part(1), part(2))
}

fn rgb(color: Color) -> String {
    format!(r#"rgb="FF{:06X}""#, color.0)
}

fn font(Format { bold, size, color, font, .. }: &Format) -> Element<'static> {
    let (bold, color, name) = (if *bold { "<b/>" } else { "" }, rgb(*color), escape(font));
    Element::new("font")
        .with_source(format!(r#"{bold}<sz val="{size}"/><color {color}/><name val="{name}"/><family val="2"/>"#))
}

fn fill(format: &Format) -> Element<'static> {
    let solid = |color| {
        format!(r#"<patternFill patternType="solid"><fgColor {}/><bgColor indexed="64"/></patternFill>"#, rgb(color))
    };
    Element::new("fill").with_source(format.fill.map_or(r#"<patternFill patternType="none"/>"#.into(), solid))
}

fn border(format: &Format) -> Element<'static> {
    let [top, right, bottom, left] = format.borders;
    let mut xml = String::new();
    for (edge, border) in [("left", left), ("right", right), ("top", top), ("bottom", bottom), ("diagonal", None)] {
        xml += &border.map_or(format!("<{edge}/>"), |border| {
            let line = match border.weight {
                Weight::Thin => "thin",
                Weight::Medium => "medium",
                Weight::Thick => "thick",
            };
            format!(r#"<{edge} style="{line}"><color {}/></{edge}>"#, rgb(border.color))
        });
    }
    Element::new("border").with_source(xml)
}

fn alignment(align: Align, is_unlocked: bool) -> String {
    let attributes = match align {
        Align::Center => r#"horizontal="center" vertical="center""#,
        Align::Left => r#"horizontal="left" vertical="center""#,
        Align::Paragraph => r#"horizontal="left" vertical="center" wrapText="1""#,
        Align::TopParagraph => r#"horizontal="left" vertical="top" wrapText="1""#,
    };
    format!("<alignment {attributes}/>{}", if is_unlocked { r#"<protection locked="0"/>"# } else { "" })
}
