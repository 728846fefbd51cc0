//! Renders a save as sheets, and the sheets as the bytes of a workbook or as a patch for a window.

use std::borrow::Cow;

use super::opened::Workbook;
use super::saved_game::{SavedGame, stamp};
use crate::error::Result;
use crate::game::View;
use crate::session::{self, Context, DataSheet, HowToPlay, News, Save, encoding};
use crate::sheet::{
    self, BOARD_SHEET, Canvas, DrawnCells, Entries, Moved, Patch, Placed, RawBook, RawSheet, Reach, Redrawing, Sheet,
    data_sheet, findings, history, marks,
};
use crate::xlsx::{self, Inventory, Update, export};

/// The most rounds of placing a drawing. A notice that the drawing has moved makes the panel taller, which may force
/// another move. This many rounds are enough for any realistic sheet.
const MOST_ROUNDS: usize = 6;

/// The present turn, ready to be written to a file or painted in a window.
pub struct Frame {
    /// The view, which uses the game's own addresses wherever the board is on its sheet.
    pub view: View,
    sheet: Sheet,
    /// The save's next revision, with the cells of `sheet`.
    pub saved: SavedGame,
    /// A notice that the drawing or its panel has made way for the player's cells.
    pub moved: Option<String>,
}

/// A frame's place on the sheet, and its drawing with a panel that reports any move to that place.
struct Fitted<'a> {
    sheet: Cow<'a, Sheet>,
    placed: Placed,
    /// A notice that the drawing or its panel has moved.
    notice: Option<String>,
}

impl Frame {
    /// Draws a save for a sheet that holds nothing else.
    pub fn draw(context: &Context, save: Save, news: &News, how: &HowToPlay) -> Result<Self> {
        Ok(Self::of(session::draw(context, &save, news, how)?, save))
    }

    /// Lays out a view that has been drawn for this save.
    pub fn of(view: View, mut save: Save) -> Self {
        let sheet = sheet::lay_out(&view);
        save.revision += 1;
        Self { view, saved: SavedGame { save, drawn: DrawnCells::of(&sheet) }, sheet, moved: None }
    }

    /// Fits the drawing to an existing sheet, and returns the patch. `kept` are refused marks, which stay on the sheet.
    pub fn fit(&mut self, context: &Context, canvas: &Canvas, news: &News, kept: Option<&Entries>) -> Result<Patch> {
        let redrawing = canvas.redrawing(kept);
        let Fitted { sheet, placed, notice } = self.fitted(context, &redrawing, news)?;
        let redrawn = redrawing.finish(&sheet, placed, &stamp(&self.saved.save));
        self.saved.drawn = redrawn.drawn;
        self.moved = notice;
        Ok(redrawn.patch)
    }

    /// Whether `fit` should be given a canvas with a survey, which takes a window's host some time to make.
    pub fn needs_survey(&self, context: &Context, canvas: &Canvas, news: &News, kept: Option<&Entries>) -> bool {
        let redrawing = canvas.redrawing(kept);
        match self.fitted(context, &redrawing, news) {
            Ok(fitted) => redrawing.needs_survey(&fitted.sheet, &fitted.placed),
            Err(_) => true,
        }
    }

    /// Places the drawing and words its panel. The panel reports the drawing's place, and the panel's length affects
    /// that place, so the two are worked out alternately.
    fn fitted(&self, context: &Context, redrawing: &Redrawing, news: &News) -> Result<Fitted<'_>> {
        let mut fitted =
            Fitted { sheet: Cow::Borrowed(&self.sheet), placed: redrawing.place(&self.sheet)?, notice: None };
        let mut told = Placed::default();
        for _ in 0..MOST_ROUNDS {
            if fitted.placed == told {
                break;
            }
            told = fitted.placed;
            let notice = self.notice_of_move(context, &told)?;
            let sheet = sheet::lay_out(&self.view_as_placed(&told, news, notice.as_deref()));
            fitted = Fitted { placed: redrawing.place(&sheet)?, sheet: Cow::Owned(sheet), notice };
        }
        Ok(fitted)
    }

    fn notice_of_move(&self, context: &Context, placed: &Placed) -> Result<Option<String>> {
        let Some(moved) = placed.moved else { return Ok(None) };
        let game = context.game(&self.saved.save)?;
        let board = placed.grid.area(self.sheet.board.area).unwrap_or_default();
        Ok(Some(match moved {
            Moved::Panel => game.phrases().say("panel_moved", &[]),
            Moved::Drawing => game.phrases().say("moved", &[&board]),
        }))
    }

    /// The view with a panel that names cells as the player sees them, and ends its notices with `notice`.
    fn view_as_placed(&self, placed: &Placed, news: &News, notice: Option<&str>) -> View {
        let mut view = self.view.clone();
        let board = self.sheet.board;
        // The news lines are not renamed, since they already use the sheet's addresses. A board's own labels move with
        // it, so they need no renaming either.
        let news_lines: Vec<&str> = news.notices.iter().chain(&news.problem).flat_map(|text| text.lines()).collect();
        let as_seen = |line: &str| match board.has_labels() || news_lines.contains(&line) {
            true => line.to_owned(),
            false => placed.grid.rename_cells(line, board.area),
        };
        for style in [&mut view.panel.status, &mut view.panel.facts, &mut view.panel.notice] {
            style.text = Some(style.text().split('\n').map(as_seen).collect::<Vec<_>>().join("\n"));
        }
        if let Some(notice) = notice {
            view.panel.notice.text = Some(format!("{}\n{notice}", view.panel.notice.text()).trim().into());
        }
        view
    }

    pub fn to_new_workbook(&self, context: &Context, kept: Option<&Entries>, with_macros: bool) -> Result<Vec<u8>> {
        let mut sheet = self.sheet.clone();
        let save = &self.saved.save;
        sheet.guides = self.saved.drawn.guides(&stamp(save));
        if let Some(marks) = kept {
            marks.copy_to(&mut sheet);
        }
        export::game(&sheet, history_sheets(context, save)?, &self.saved.to_lines()?, with_macros)
    }

    /// The workbook `base` with this turn drawn into it. If `with_macros` is `None`, any macros in it are kept.
    pub fn update(
        &mut self,
        context: &Context,
        base: &Workbook,
        news: &News,
        kept: Option<&Entries>,
        with_macros: Option<bool>,
    ) -> Result<Vec<u8>> {
        let Workbook { bytes, book, drawn, stamp, .. } = base;
        let blank = RawSheet { name: book.free_name(BOARD_SHEET), ..RawSheet::default() };
        let nothing = DrawnCells::default();
        let (sheet, drawn) = match book.board_sheet(&drawn.site.sheet_name, stamp) {
            Some(sheet) => (sheet, drawn),
            None => (&blank, &nothing),
        };
        let entries = sheet.has_stamp(stamp).then(|| marks::on_sheet(sheet, drawn).ok()).flatten();
        let entries = entries.map(|entries| Entries { on_history: findings::on_history(book), ..entries });
        let inventory = Inventory::of(bytes, &sheet.name, drawn)?;
        let survey = &inventory.survey;
        let canvas = Canvas { sheet, drawn, entries: entries.as_ref(), reach: Reach::File, survey: Some(survey) };
        let patch = self.fit(context, &canvas, news, kept)?;
        let data_patches = self.data_patches(context, book)?;
        let update = Update {
            book,
            inventory: &inventory,
            board_sheet: &sheet.name,
            patch: &patch,
            history: &history::changes(&book.sheets, history_sheets(context, &self.saved.save)?, survey),
            other_patches: &data_patches,
            save_lines: &self.saved.to_lines()?,
            is_save_text: encoding::is_save_text,
            with_macros,
        };
        xlsx::update(bytes, &update)
    }

    /// Brings the workbook's data sheet up to date, or adds it if it is wanted. Each patch has its sheet's name.
    fn data_patches(&mut self, context: &Context, book: &RawBook) -> Result<Vec<(String, Patch)>> {
        let save = &mut self.saved.save;
        let shown = book.data_sheet();
        if shown.is_none() && save.data_sheet != DataSheet::Wanted {
            save.data_sheet = DataSheet::None;
            return Ok(Vec::new());
        }
        session::keep_scores(context, save)?;
        save.data_sheet = DataSheet::Added;
        let change = data_sheet::change(shown, &session::game_data(context, save)?);
        let old_name = shown.map(|sheet| sheet.name.clone());
        let name = old_name.clone().filter(|_| !change.is_new).unwrap_or_else(|| book.free_name(data_sheet::NAME));
        Ok(old_name.zip(change.handover).into_iter().chain([(name, change.patch)]).collect())
    }
}

pub fn history_sheets(context: &Context, save: &Save) -> Result<Vec<(String, Sheet)>> {
    session::draw_history(context, save).map(lay_out_all)
}

pub fn lay_out_all(views: Vec<(String, View)>) -> Vec<(String, Sheet)> {
    views.into_iter().map(|(name, view)| (name, sheet::lay_out(&view))).collect()
}
