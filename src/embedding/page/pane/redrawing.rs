//! Draws a game over whatever the board's sheet shows now, or on a new sheet.

use serde_json::{Value as Json, json};

use super::snapshot::{Contents, SheetTexts, Snapshot};
use crate::error::Result;
use crate::game::{Address, Area};
use crate::session::{Context, HowToPlay, News, Save};
use crate::sheet::patch::CellFormat;
use crate::sheet::{Canvas, DrawnCells, Patch, Reach, marks};
use crate::workbook::render::Frame;

/// The part of a sheet that the pane reads.
const READ_ROWS: usize = 2000;
const READ_COLUMNS: usize = 800;

/// The effect that changes the board's sheet, and gives the hidden sheet these lines.
pub fn paint_effect(board: &str, patch: &Patch, lines: &[String], bring_to_front: bool) -> Json {
    json!({
        "effect": "paint",
        "sheet": board,
        "patch": patch,
        "gridlines": patch.for_file.gridlines,
        "save": lines,
        "bring_to_front": bring_to_front,
    })
}

/// The `paint` effect that makes `save` the workbook's game. Marks on the old board are dropped.
pub fn redraw(context: &Context, snapshot: &Snapshot, old: &Contents, mut save: Save) -> Result<Json> {
    let blank = SheetTexts { name: snapshot.free_name.clone(), ..SheetTexts::default() };
    let nothing = DrawnCells::default();
    let board = snapshot.board(old)?;
    let sheet = board.unwrap_or(&blank).to_raw()?;
    let drawn = if board.is_some() { &old.drawn } else { &nothing };
    let entries = if sheet.has_stamp(&old.stamp) { marks::on_sheet(&sheet, drawn).ok() } else { None };
    let canvas = Canvas {
        sheet: &sheet,
        drawn,
        entries: entries.as_ref(),
        reach: Reach::Window { area: Area::sized(Address::default(), READ_ROWS, READ_COLUMNS) },
        survey: snapshot.survey.as_deref(),
    };

    // An earlier copy of the same game must not get a stamp that the sheet has had before.
    if let Some(old) = old.save.as_ref().filter(|old| old.id == save.id) {
        save.revision = save.revision.max(old.revision);
    }
    let news = News::default();
    let mut frame = Frame::draw(context, save, &news, &HowToPlay::Clicks)?;
    let mut patch = frame.fit(context, &canvas, &news, None)?;
    if board.is_none() {
        tint_page(&mut patch, frame.saved.drawn.site.corner.row);
    }
    let mut effect = paint_effect(&sheet.name, &patch, &frame.saved.to_lines()?, true);
    if board.is_none() {
        effect["new_sheet"] = json!(true);
        effect["gridlines"] = json!(frame.view.page.gridlines);
    }
    Ok(effect)
}

/// Gives a new sheet the colour of the theme's page, if that has one.
fn tint_page(patch: &mut Patch, rows: usize) {
    if let Some(page) = patch.for_file.page.take().filter(|page| page.format.fill.is_some()) {
        let areas = vec![Area::sized(Address::default(), rows, page.columns)];
        patch.formats.insert(0, CellFormat { areas, format: page.format, is_bare: true });
    }
}
