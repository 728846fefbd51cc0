//! Puts a turn into a workbook: the board's patch, the earlier turns, the save and the macros.

use super::apply::apply;
use super::moves::Moves;
use super::recalculation::References;
use super::sheet_part::SheetPart;
use super::styles::{BARE_STYLES, Styles};
use crate::error::Result;
use crate::game::{Address, Area};
use crate::sheet::history::HistoryChange;
use crate::sheet::{Patch, RawBook, RawSheet, patch};
use crate::xlsx::errors::damaged;
use crate::xlsx::export::{self, SAVE_SHEET};
use crate::xlsx::formula::{absolute, first_area};
use crate::xlsx::macros;
use crate::xlsx::package::Package;
use crate::xlsx::workbook_part::WorkbookPart;
use crate::xlsx::xml::Element;

pub struct Update<'a> {
    /// The cells that were read from the workbook.
    pub book: &'a RawBook,
    /// It is added if there is no sheet of this name.
    pub board_sheet: &'a str,
    pub patch: &'a Patch,
    /// Where the board was.
    pub old_board: Area,
    pub history: &'a HistoryChange,
    pub save_lines: &'a [String],
    pub is_save_text: fn(&str) -> bool,
    /// Whether it is to be an .xlsm. `None` leaves that, and its macros, as they are.
    pub with_macros: Option<bool>,
}

pub fn update(old: &[u8], change: &Update) -> Result<Vec<u8>> {
    let mut package = Package::open(old)?;
    let mut workbook = WorkbookPart::read(&package)?;
    add_missing_parts(&mut package, &mut workbook)?;
    let styles_part = workbook.linked("styles").map(|link| link.target.clone()).unwrap_or_default();
    let styles_xml = package.text(&styles_part)?;
    let active = workbook.active_sheet().map(|sheet| sheet.name.clone());
    let mut editor = Editor { package, workbook, styles: Styles::parse(&styles_xml)? };

    editor.draw_board(change)?;
    let is_plain = |name: &str| {
        let is_plain = |sheet: &RawSheet| sheet.unread == 0 && !sheet.cells.iter().any(|cell| cell.is_formula);
        change.book.sheets.iter().find(|sheet| sheet.name == name).is_none_or(is_plain)
    };
    let references = References::find(&editor.package, &mut editor.workbook, is_plain)?;
    editor.replace_history(change, &references)?;
    let save_sheet = editor.write_save(change)?;
    let redrawn = change.history.add.iter().map(|sheet| sheet.name.as_str());
    references.drop_results(&mut editor.package, redrawn.chain([change.board_sheet]))?;
    editor.activate(active.filter(|name| *name != save_sheet), change.board_sheet)?;

    let Editor { mut package, mut workbook, styles } = editor;
    workbook.section("calcPr").set("fullCalcOnLoad", 1);
    match change.with_macros {
        Some(true) => macros::install(&mut package, &mut workbook, change.board_sheet)?,
        Some(false) => macros::uninstall(&mut package, &mut workbook)?,
        None => {}
    }
    styles.into_xml().inspect(|xml| package.put(&styles_part, xml));
    workbook.write(&mut package);
    package.finish()
}

/// LibreOffice leaves out the theme, which the validators of the format ask for.
fn add_missing_parts(package: &mut Package, workbook: &mut WorkbookPart) -> Result<()> {
    if workbook.linked("styles").is_none() {
        let link = workbook.link(package, "styles", "styles.xml", "spreadsheetml.styles")?;
        package.put(&link.target, &workbook.empty_part("styleSheet", BARE_STYLES));
    }
    if workbook.linked("theme").is_none() && !workbook.is_strict() {
        let link = workbook.link(package, "theme", "theme/theme1.xml", "theme")?;
        package.put(&link.target, &export::usual_theme()?);
    }
    Ok(())
}

struct Editor<'a> {
    package: Package<'a>,
    workbook: WorkbookPart,
    styles: Styles<'a>,
}

impl Editor<'_> {
    fn index_of(&self, sheet: &str) -> Result<usize> {
        self.workbook.index_of(sheet).ok_or_else(|| damaged(format!("it lacks the sheet {sheet}")))
    }

    fn draw_board(&mut self, change: &Update) -> Result<()> {
        if self.workbook.index_of(change.board_sheet).is_none() {
            self.workbook.add_sheet(&mut self.package, 0, change.board_sheet)?;
        }
        let blocks = &change.patch.for_file.displaced;
        if !blocks.is_empty() {
            let moves = Moves { board_sheet: change.board_sheet, blocks, board: change.old_board };
            moves.carry_out(&mut self.package, &mut self.workbook)?;
            self.workbook.unlink(&mut self.package, "calcChain")?;
        }
        self.paint(change.board_sheet, change.patch)
    }

    fn paint(&mut self, name: &str, patch: &Patch) -> Result<()> {
        let index = self.index_of(name)?;
        let part = self.workbook.sheets[index].link.target.clone();
        let xml = self.package.text(&part)?;
        let mut sheet = SheetPart::parse(&xml)?;
        if apply(&mut sheet, patch, &mut self.styles) {
            // Excel takes it for damage if this list names a cell without a formula, and makes a new one if it is gone.
            self.workbook.unlink(&mut self.package, "calcChain")?;
        }
        self.package.put(&part, &sheet.into_xml());

        for defined in &patch.names {
            self.defined_name(&defined.name, None).set_text(&absolute(name, defined.area));
        }
        if let Some(area) = &patch.print_area {
            let defined = self.defined_name("_xlnm.Print_Area", Some(index));
            let now = defined.text();
            if now.is_empty() || now.contains("#REF!") || (first_area(&now) == area.from && !now.contains(',')) {
                defined.set_text(&absolute(name, area.to));
            }
        }
        Ok(())
    }

    /// Adds it if it is missing. `sheet` is the index of the one that it is local to.
    fn defined_name(&mut self, name: &str, sheet: Option<usize>) -> &mut Element<'static> {
        let names = self.workbook.names();
        let is_it = |it: &Element| {
            it.get("name").is_some_and(|it| it.eq_ignore_ascii_case(name)) && it.value("localSheetId") == sheet
        };
        let index = names.iter().position(is_it).unwrap_or_else(|| {
            let added = Element::new("definedName").with("name", name);
            names.push(sheet.into_iter().fold(added, |added, sheet| added.with("localSheetId", sheet)));
            names.len() - 1
        });
        &mut names[index]
    }

    /// An earlier turn that a formula or a chart of the player's refers to stays.
    fn replace_history(&mut self, change: &Update, references: &References) -> Result<()> {
        let HistoryChange { remove, add } = change.history;
        for name in remove {
            if add.iter().any(|sheet| sheet.name == *name) || !references.is_referred_to(name) {
                let index = self.index_of(name)?;
                self.workbook.remove_sheet(&mut self.package, index)?;
            }
        }
        for sheet in add {
            if self.workbook.index_of(&sheet.name).is_none() {
                let leader = self.index_of(sheet.after.as_deref().unwrap_or(change.board_sheet))?;
                self.workbook.add_sheet(&mut self.package, leader + 1, &sheet.name)?;
                self.paint(&sheet.name, &sheet.paint)?;
            }
        }
        Ok(())
    }

    /// Returns the name of the sheet that holds it. Pieces of a save anywhere else are erased, as they would be mixed in.
    fn write_save(&mut self, change: &Update) -> Result<String> {
        let pieces = |sheet: &RawSheet| {
            Vec::from_iter(sheet.cells.iter().filter(|cell| (change.is_save_text)(&cell.text)).map(|cell| cell.at))
        };
        let is_free = |sheet: &&RawSheet| {
            let mut in_the_way = sheet.cells.iter().filter(|it| it.at.col == 0 && it.at.row < change.save_lines.len());
            in_the_way.all(|it| (change.is_save_text)(&it.text) || (it.at.row == 0 && !pieces(sheet).is_empty()))
        };
        let is_saves = |sheet: &&RawSheet| {
            sheet.identity().is_none() && sheet.unread == 0 && (sheet.name == SAVE_SHEET || !pieces(sheet).is_empty())
        };
        let holder =
            change.book.sheets.iter().filter(is_saves).filter(is_free).min_by_key(|sheet| sheet.name != SAVE_SHEET);
        let name = holder.map_or_else(|| change.book.free_name(SAVE_SHEET), |sheet| sheet.name.clone());
        if holder.is_none() {
            let last = self.workbook.sheets.len();
            self.workbook.add_sheet(&mut self.package, last, &name)?;
        }
        let erased = |sheet: &RawSheet| pieces(sheet).into_iter().map(|at| (at, String::new())).collect::<Vec<_>>();
        for other in change.book.sheets.iter().filter(|sheet| sheet.name != name && sheet.identity().is_none()) {
            let texts = patch::blocks(erased(other).into_iter().collect());
            if !texts.is_empty() {
                self.paint(&other.name, &Patch { texts, ..Patch::default() })?;
            }
        }
        let lines = change.save_lines.iter().enumerate().map(|(row, line)| (Address::new(row, 0), line.clone()));
        let texts = patch::blocks(holder.into_iter().flat_map(erased).chain(lines).collect());
        self.paint(&name, &Patch { texts, ..Patch::default() })?;
        if holder.is_none_or(|sheet| sheet.cells.iter().all(|cell| cell.at.col == 0)) {
            let index = self.index_of(&name)?;
            self.workbook.sheet_element(index).set("state", "veryHidden");
        }
        Ok(name)
    }

    /// The sheet that was in front stays there if it can.
    fn activate(&mut self, active: Option<String>, board_sheet: &str) -> Result<()> {
        let kept = active.and_then(|name| self.workbook.index_of(&name));
        let index = kept.map_or_else(|| self.index_of(board_sheet), Ok)?;
        if self.workbook.view().value("activeTab").unwrap_or(0) != index {
            self.workbook.view().set("activeTab", index);
        }
        if kept.is_none() {
            self.workbook.view().unset("firstSheet");
            self.workbook.sheet_element(index).unset("state");
        }
        Ok(())
    }
}
