//! Moves blocks of the player's cells, with all that is attached to them and every reference to them.

use std::collections::HashMap;

use super::sheet_part::SheetPart;
use crate::error::Result;
use crate::game::{Address, Area};
use crate::sheet::Displaced;
use crate::xlsx::formula::{Reference, map_references};
use crate::xlsx::package::Package;
use crate::xlsx::workbook_part::WorkbookPart;
use crate::xlsx::xml::{Element, rewrite};

/// Elements whose text is a formula or a list of areas.
const FORMULAS: [&str; 7] =
    ["f", "formula", "formula1", "formula2", "sqref", "calculatedColumnFormula", "totalsRowFormula"];
/// Attributes that are.
const AREAS: [&str; 3] = ["ref", "sqref", "location"];
/// Their areas are no references, or are ours.
const LEFT_ALONE: [&str; 4] = ["sheetViews", "ignoredErrors", "dimension", "cols"];

pub struct Moves<'a> {
    pub board_sheet: &'a str,
    pub blocks: &'a [Displaced],
    /// A range that reaches into this area stays with it.
    pub board: Area,
}

impl Moves<'_> {
    pub fn carry_out(&self, package: &mut Package, workbook: &mut WorkbookPart) -> Result<()> {
        for name in workbook.names().iter_mut().filter(|name| !name.has("name", "_xlnm.Print_Area")) {
            self.follow_text(name, false);
        }
        for sheet in &workbook.sheets {
            let (part, is_board) = (&sheet.link.target, sheet.name == self.board_sheet);
            let text = package.text(part)?;
            if sheet.link.kind() == "worksheet" && (is_board || self.may_refer_to_board(&text)) {
                let mut xml = SheetPart::parse(&text)?;
                if self.follow_in_sheet(&mut xml, is_board) || is_board {
                    package.put(part, &xml.into_xml());
                }
            }
            self.follow_in_linked(package, part, is_board, 2)?;
        }
        for cache in workbook.links.iter().filter(|link| link.kind() == "pivotCacheDefinition") {
            let follow = |source: &mut Element| source.has("sheet", self.board_sheet) && self.follow_in(source, true);
            rewrite(&package.text(&cache.target)?, &["worksheetSource"], follow)?
                .inspect(|xml| package.put(&cache.target, xml));
        }
        Ok(())
    }

    fn may_refer_to_board(&self, xml: &str) -> bool {
        let start = self.board_sheet.split(|letter: char| !letter.is_ascii_alphanumeric()).next();
        xml.contains(start.unwrap_or_default())
    }

    /// A range follows a block if it lies within its columns, as the sum of a column with room to spare does.
    fn distance(&self, area: Area) -> usize {
        let takes = |block: &&Displaced| {
            let is_within_columns =
                block.bounds.cols().contains(&area.first.col) && block.bounds.cols().contains(&area.last.col);
            is_within_columns
                && block.areas.iter().any(|it| it.overlap(area).is_some())
                && area.overlap(self.board).is_none()
        };
        self.blocks.iter().find(takes).map_or(0, |block| block.distance)
    }

    fn cell_distance(&self, at: Address) -> usize {
        self.blocks.iter().find(|block| block.contains(at)).map_or(0, |block| block.distance)
    }

    /// `None` if nothing changes. `is_on_board` says whether a reference without a sheet is to the board's.
    fn follow(&self, formula: &str, is_on_board: bool) -> Option<String> {
        let follow = |reference: &mut Reference| {
            if reference
                .sheet
                .as_ref()
                .map_or(is_on_board, |sheet| sheet.to_lowercase() == self.board_sheet.to_lowercase())
            {
                reference.move_right(self.distance(reference.area()));
            }
        };
        Some(map_references(formula, follow)).filter(|changed| changed != formula)
    }

    fn follow_text(&self, element: &mut Element, is_on_board: bool) -> bool {
        self.follow(&element.text(), is_on_board).map(|changed| element.set_text(&changed)).is_some()
    }

    /// In an element and all within it. Returns whether anything changed.
    fn follow_in(&self, element: &mut Element, is_on_board: bool) -> bool {
        self.follow_to_depth(element, is_on_board, 20)
    }

    fn follow_to_depth(&self, element: &mut Element, is_on_board: bool, depth: usize) -> bool {
        let mut has_changed = false;
        for key in AREAS {
            if let Some(changed) = element.get(key).and_then(|areas| self.follow(&areas, is_on_board)) {
                has_changed = true;
                element.set(key, changed);
            }
        }
        if !element.source().contains('<') && FORMULAS.contains(&element.name()) {
            has_changed |= self.follow_text(element, is_on_board);
        } else if depth > 0 && element.source().contains('<') && !LEFT_ALONE.contains(&element.name()) {
            let mut edited = element.clone();
            let follow = |child| self.follow_to_depth(child, is_on_board, depth - 1);
            if edited.children_mut().iter_mut().map(follow).fold(false, |one, other| one | other) {
                (*element, has_changed) = (edited, true);
            }
        }
        has_changed
    }

    fn follow_in_sheet(&self, sheet: &mut SheetPart, is_board: bool) -> bool {
        spell_out_shared_formulas(sheet);
        let elements = sheet.root.children_mut().iter_mut().chain(sheet.cells.values_mut());
        let has_changed =
            elements.map(|element| self.follow_in(element, is_board)).fold(false, |one, other| one | other);
        for block in self.blocks.iter().filter(|_| is_board) {
            let cells: Vec<Address> = block.areas.iter().flat_map(|area| sheet.addresses_in(*area)).collect();
            let cells: Vec<_> = cells.into_iter().filter_map(|at| sheet.cells.remove_entry(&at)).collect();
            for (at, cell) in cells {
                let to = at.plus(Address::new(0, block.distance));
                sheet.cells.insert(to, cell.with("r", to));
            }
            carry_widths(sheet, block);
        }
        has_changed
    }

    /// In the comments, tables and drawings of a sheet, and in the charts of those.
    fn follow_in_linked(&self, package: &mut Package, owner: &str, is_on_board: bool, depth: usize) -> Result<()> {
        for link in package.links(owner)? {
            let names: &[&str] = match link.kind() {
                _ if !package.has(&link.target) => continue,
                "chart" | "chartEx" => &["f"],
                "table" => &["table"],
                "comments" | "threadedComment" | "pivotTable" if is_on_board => {
                    &["comment", "threadedComment", "location"]
                }
                "drawing" if is_on_board => &["twoCellAnchor", "oneCellAnchor"],
                "vmlDrawing" if is_on_board => &["ClientData"],
                _ => &[],
            };
            let follow = |element: &mut Element| match element.name() {
                "twoCellAnchor" | "oneCellAnchor" => self.move_anchor(element).is_some(),
                "ClientData" => self.move_comment_box(element).is_some(),
                _ => self.follow_in(element, is_on_board),
            };
            let changed = if names.is_empty() {
                Ok(None)
            } else {
                package.text(&link.target).and_then(|it| rewrite(&it, names, follow))
            };
            // Excel's VML is not always XML.
            let changed = if link.kind() == "vmlDrawing" { changed.unwrap_or(None) } else { changed? };
            changed.inspect(|xml| package.put(&link.target, xml));
            if link.kind() == "drawing" && depth > 0 {
                self.follow_in_linked(package, &link.target, is_on_board, depth - 1)?;
            }
        }
        Ok(())
    }

    fn move_anchor(&self, anchor: &mut Element) -> Option<()> {
        let from = anchor.child("from")?;
        let distance = Some(self.cell_distance(Address::new(number(&from, "row")?, number(&from, "col")?)))
            .filter(|&it| it > 0)?;
        for corner in anchor.children_mut().iter_mut().filter(|it| ["from", "to"].contains(&it.name())) {
            let col = number(corner, "col")? + distance;
            corner.child_mut("col")?.set_text(&col.to_string());
        }
        Some(())
    }

    fn move_comment_box(&self, data: &mut Element) -> Option<()> {
        let at = Address::new(number(data, "Row")?, number(data, "Column")?);
        let distance = Some(self.cell_distance(at)).filter(|&it| it > 0)?;
        data.child_mut("Column")?.set_text(&(at.col + distance).to_string());
        if let Some(anchor) = data.child_mut("Anchor") {
            // A column, a row, and an offset within each, for two corners.
            let shifted = |(index, field): (usize, &str)| match field.trim().parse::<usize>() {
                Ok(col) if index % 4 == 0 => (col + distance).to_string(),
                _ => field.trim().to_owned(),
            };
            let fields: Vec<String> = anchor.text().split(',').enumerate().map(shifted).collect();
            anchor.set_text(&fields.join(", "));
        }
        Some(())
    }
}

fn number(element: &Element, child: &str) -> Option<usize> {
    element.child(child)?.text().trim().parse::<u32>().ok().map(|number| number as usize)
}

/// A shared formula stands in one cell and is copied to the others, which cannot then be moved apart.
fn spell_out_shared_formulas(sheet: &mut SheetPart) {
    let mut shared = HashMap::<String, (Address, String)>::new();
    for (at, cell) in sheet.cells.iter_mut().filter(|(_, cell)| cell.source().contains("shared")) {
        if let Some(formula) = cell.child_mut("f").filter(|formula| formula.has("t", "shared")) {
            let entry = shared.entry(formula.value("si").unwrap_or_default());
            let (origin, text) = entry.or_insert_with(|| (*at, formula.text().into()));
            formula.unset("t").unset("si").unset("ref").set_text(&map_references(text, |it| it.copy(*origin, *at)));
        }
        let mut source = String::new();
        cell.children_mut().iter().for_each(|child| child.write(&mut source));
        cell.set_source(source);
    }
}

/// A block gets at least the room that it had, so that no number turns into `###`.
fn carry_widths(sheet: &mut SheetPart, block: &Displaced) {
    let own_width = |sheet: &SheetPart, col| {
        sheet.existing_column(col).filter(|it| it.flag("customWidth") == Some(true))?.value::<f64>("width")
    };
    for col in block.bounds.cols() {
        let now = own_width(sheet, col + block.distance).unwrap_or(sheet.usual_width());
        if let Some(width) = own_width(sheet, col).filter(|&width| width > now) {
            sheet.column(col + block.distance).set("width", width).set("customWidth", 1);
        }
    }
}
