//! .xlsx and .xlsm, cell by cell. Large sheets of the player's own are passed over.

use super::collector::Collector;
use super::objects;
use crate::error::Result;
use crate::game::{Address, Area, Color};
use crate::sheet::{RawBook, RawCell};
use crate::xlsx::colors::Colors;
use crate::xlsx::formula::first_area;
use crate::xlsx::package::Package;
use crate::xlsx::strings;
use crate::xlsx::workbook_part::WorkbookPart;
use crate::xlsx::xml::{Element, elements, elements_and_tags};

/// In bytes of XML. A sheet up to this size is always read.
const SMALL_SHEET: u64 = 100_000;
/// A larger one is not even unpacked, if the board and the save are found without it.
const LARGE_SHEET: u64 = 3_000_000;
/// How the texts start that tell a sheet of ours.
const SIGNS: [&str; 4] = ["§", "&#167;", "&#xA7;", "cellplay-"];

pub fn read(package: &Package) -> Result<RawBook> {
    let workbook = WorkbookPart::read(package)?;
    let text_of = |kind| {
        let link = workbook.linked(kind).filter(|link| package.has(&link.target));
        link.map_or(Ok(String::new()), |link| package.text(&link.target))
    };
    let (shared, styles) = (text_of("sharedStrings")?, text_of("styles")?);
    let uses_theme = styles.split("fills").nth(1).is_some_and(|fills| fills.contains("theme"));
    let theme = if uses_theme { text_of("theme")? } else { String::new() };
    let strings = elements(&shared, |name| name == "si").map(|found| Ok(found?.1)).collect::<Result<_>>()?;
    let reader = Reader { package, strings, fills: fills(&styles, &theme)? };

    let book = reader.read_book(&workbook, LARGE_SHEET)?;
    let has_large_sheets = workbook.sheets.iter().any(|sheet| package.stated(&sheet.link.target).0 > LARGE_SHEET);
    let is_whole = || {
        book.texts().any(|text| text.starts_with("cellplay-save ")) && book.sheets.iter().any(|sheet| sheet.is_board())
    };
    if has_large_sheets && !is_whole() { reader.read_book(&workbook, u64::MAX) } else { Ok(book) }
}

/// The fill of each cell format.
fn fills(styles: &str, theme: &str) -> Result<Vec<Option<Color>>> {
    if styles.is_empty() {
        return Ok(Vec::new());
    }
    let root = Element::parse(styles)?;
    let (colors, lists) = (Colors::new(&root, theme), root.children());
    let list = |name| lists.iter().find(|list| list.name() == name).map(Element::children).unwrap_or_default();
    let fills: Vec<Option<Color>> = list("fills").iter().map(|fill| colors.of_fill(fill)).collect();
    Ok(list("cellXfs").iter().map(|format| *fills.get(format.value::<usize>("fillId")?)?).collect())
}

struct Reader<'a> {
    package: &'a Package<'a>,
    strings: Vec<Element<'a>>,
    fills: Vec<Option<Color>>,
}

impl Reader<'_> {
    fn read_book(&self, workbook: &WorkbookPart, largest: u64) -> Result<RawBook> {
        let mut found = Collector::default();
        for sheet in &workbook.sheets {
            let part = &sheet.link.target;
            let (size, checksum) = self.package.stated(part);
            let is_readable = sheet.link.kind() == "worksheet" && size <= largest;
            let text = is_readable.then(|| self.package.text(part)).transpose()?;
            if let Some(text) = text.filter(|text| size <= SMALL_SHEET || self.may_be_ours(text)) {
                self.read_cells(&text, &mut found)?;
                objects::note_linked(&mut found.sheet, self.package, part)?;
            } else {
                found.sheet.unread = checksum | 1;
            }
            found.close_sheet(&sheet.name, true);
        }
        Ok(found.book)
    }

    /// A search of the bare text, which is far quicker than parsing it.
    fn may_be_ours(&self, sheet: &str) -> bool {
        let has_sign = |text: &str| SIGNS.iter().any(|sign| text.contains(sign));
        let is_ours = |after_type: &str| {
            let digits = after_type.split('<').nth(1).and_then(|value| value.split_once('>')).map(|(_, it)| it.trim());
            digits.and_then(|it| self.strings.get(it.parse::<usize>().ok()?)).is_some_and(|it| has_sign(it.source()))
        };
        has_sign(sheet)
            || ["t=\"s\"", "t='s'"].iter().any(|kind| sheet.match_indices(kind).any(|(at, _)| is_ours(&sheet[at..])))
    }

    fn read_cells(&self, sheet: &str, found: &mut Collector) -> Result<()> {
        let (mut next_row, mut next, mut arrays) = (0, Address::default(), Vec::<Area>::new());
        for element in
            elements_and_tags(sheet, |name| name == "c" || name == "row" || objects::ELEMENTS.contains(&name), "row")
        {
            let (_, element) = element?;
            match element.name() {
                "row" => {
                    next =
                        Address::new(element.value::<u32>("r").map_or(next_row, |it| it.saturating_sub(1) as usize), 0);
                    next_row = next.row + 1;
                    found.sheet.objects.extend(arrays.extract_if(.., |array| array.last.row < next.row));
                }
                "c" => {
                    let cell = self.read_cell(&element, next, &mut arrays);
                    next.col = cell.at.col + 1;
                    found.add(cell)?;
                }
                _ => objects::note(&mut found.sheet, &element),
            }
        }
        found.sheet.objects.extend(arrays);
        Ok(())
    }

    /// It is at `next` unless it says otherwise. `arrays` are the array formulas that reach into its row.
    fn read_cell(&self, cell: &Element, next: Address, arrays: &mut Vec<Area>) -> RawCell {
        let [at, style, kind] = cell.raw_values(["r", "s", "t"]);
        let fill = self.fills.get(style.and_then(|it| it.parse().ok()).unwrap_or(0)).copied().flatten();
        let mut raw = RawCell { at: at.and_then(|it| it.parse().ok()).unwrap_or(next), fill, ..RawCell::default() };
        for content in cell.children() {
            match content.name() {
                "v" => raw.text = self.value(&content.text(), kind.as_deref()),
                "is" => raw.text = strings::read(&content),
                "f" => {
                    raw.is_formula = true;
                    arrays.extend(
                        content.get("ref").filter(|_| content.has("t", "array")).and_then(|it| first_area(&it)),
                    );
                }
                _ => {}
            }
        }
        raw.is_formula |= arrays.iter().any(|array| array.contains(raw.at));
        raw
    }

    fn value(&self, value: &str, kind: Option<&str>) -> String {
        match kind {
            Some("s") => value
                .trim()
                .parse()
                .ok()
                .and_then(|index: usize| self.strings.get(index))
                .map(strings::read)
                .unwrap_or_default(),
            Some("b") => (value.trim() == "1").to_string(),
            None | Some("n") => value.trim().parse::<f64>().map_or(value.into(), |number| number.to_string()),
            _ => strings::unescaped(value.into()),
        }
    }
}
