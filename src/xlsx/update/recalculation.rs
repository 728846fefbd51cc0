//! Sees to it that formulas which read the board are calculated when the workbook is next opened.
//!
//! Excel does that when the workbook asks for it. LibreOffice calculates only those that have no stored result, and not
//! even the ones that depend on these. So every formula loses its result on each sheet that can depend on the board.

use crate::error::Result;
use crate::game::{Address, Area};
use crate::xlsx::formula::first_area;
use crate::xlsx::package::Package;
use crate::xlsx::workbook_part::WorkbookPart;
use crate::xlsx::xml::{Element, elements, rewrite};

/// A sheet or a defined name.
struct Source {
    /// How a formula can refer to it, in lower case.
    spellings: Vec<String>,
    /// All its formulas, in lower case.
    formulas: String,
    /// The part of a sheet that has formulas.
    part: Option<String>,
}

/// Who refers to whom, told by a search of the formulas' texts. It errs towards a reference.
pub struct References {
    sources: Vec<Source>,
}

fn spellings(sheet: &str) -> Vec<String> {
    let name = sheet.to_lowercase().replace('\'', "''");
    vec![format!("{name}!"), format!("{name}'!"), format!("{name}:")]
}

fn formulas_in(xml: &str) -> String {
    // Most large sheets have none, and then need no parsing.
    if !(xml.contains("</f>") || xml.contains(":f>")) {
        return String::new();
    }
    elements(xml, |name| name == "f").flatten().map(|(_, it)| it.text().to_lowercase() + "\n").collect()
}

impl References {
    /// `is_plain` tells the sheets that are known to hold no formula.
    pub fn find(package: &Package, workbook: &mut WorkbookPart, is_plain: impl Fn(&str) -> bool) -> Result<Self> {
        let mut sources = Vec::new();
        for name in workbook.names().iter().filter(|name| name.get("name").is_some_and(|it| !it.starts_with("_xlnm.")))
        {
            let spellings = Vec::from_iter(name.get("name").map(|name| name.to_lowercase()));
            sources.push(Source { spellings, formulas: name.text().to_lowercase(), part: None });
        }
        for sheet in &workbook.sheets {
            let (part, mut spellings) = (&sheet.link.target, spellings(&sheet.name));
            let formulas = if is_plain(&sheet.name) { String::new() } else { formulas_in(&package.text(part)?) };
            for link in package.links(part)?.iter().filter(|link| package.has(&link.target)) {
                if link.kind() == "table" {
                    spellings.extend(
                        Element::parse(&package.text(&link.target)?)?.get("displayName").map(|it| it.to_lowercase()),
                    );
                }
                let charts = if link.kind() == "drawing" { package.links(&link.target)? } else { Vec::new() };
                for chart in charts.iter().filter(|it| it.kind() == "chart" && package.has(&it.target)) {
                    sources.push(Source {
                        spellings: Vec::new(),
                        formulas: formulas_in(&package.text(&chart.target)?),
                        part: None,
                    });
                }
            }
            sources.push(Source { spellings, part: (!formulas.is_empty()).then(|| part.clone()), formulas });
        }
        Ok(Self { sources })
    }

    pub fn is_referred_to(&self, sheet: &str) -> bool {
        self.sources.iter().any(|source| spellings(sheet).iter().any(|it| source.formulas.contains(it)))
    }

    /// Drops the results that may depend on these sheets.
    pub fn drop_results<'a>(mut self, package: &mut Package, changed: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut signs: Vec<String> = changed.flat_map(spellings).chain(["indirect(".into()]).collect();
        while !signs.is_empty() {
            let depends =
                |it: &mut Source| signs.iter().any(|sign| it.spellings.contains(sign) || it.formulas.contains(sign));
            let found: Vec<Source> = self.sources.extract_if(.., depends).collect();
            for part in found.iter().filter_map(|source| source.part.as_ref()) {
                without_results(&package.text(part)?)?.inspect(|xml| package.put(part, xml));
            }
            signs = found.into_iter().flat_map(|source| source.spellings).collect();
        }
        Ok(())
    }
}

fn without_results(sheet: &str) -> Result<Option<String>> {
    let mut arrays: Vec<Area> = Vec::new();
    rewrite(sheet, &["c"], |cell| {
        let formula = if cell.source().contains('f') { cell.child("f") } else { None };
        let at = (!arrays.is_empty()).then(|| cell.value::<Address>("r")).flatten();
        arrays.retain(|array| at.is_none_or(|at| at.row <= array.last.row));
        let is_calculated = formula.is_some() || at.is_some_and(|at| arrays.iter().any(|array| array.contains(at)));
        arrays.extend(formula.filter(|it| it.has("t", "array")).and_then(|it| first_area(&it.get("ref")?)));
        let has_result = is_calculated
            && cell.child("v").is_some_and(|result| !result.source().is_empty() || cell.get("t").is_some());
        if has_result {
            cell.unset("t").children_mut().retain(|content| content.name() != "v");
        }
        has_result
    })
}
