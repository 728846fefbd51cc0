//! Keeps a window's data sheet up to date.

use super::state::{DataWindow, GamePage};
use crate::error::Result;
use crate::midend::effect::Effect;
use crate::midend::shared::Shared;
use crate::session::{self, DataSheet};
use crate::sheet::{Guide, RawSheet, WindowTexts, data_sheet};

impl GamePage {
    /// Takes the host's report of the data sheet. `None` means that the workbook has no data sheet.
    pub(super) fn read_data_sheet(&mut self, texts: Option<WindowTexts>) {
        let was_deleted = texts.is_none() && matches!(self.data_window, DataWindow::Found(_));
        if was_deleted || (texts.is_none() && self.save.data_sheet == DataSheet::Added) {
            self.save.data_sheet = DataSheet::None;
        }
        // Text that the player is typing on the data sheet is left alone until the next turn.
        self.is_data_stale |= matches!(self.data_window, DataWindow::NotAskedFor | DataWindow::AskedFor);
        self.data_window = texts.map_or(DataWindow::Missing, DataWindow::Found);
    }

    /// Notes in the save that a wanted data sheet is added with this paint. A host that keeps the save itself opens a
    /// new midend for each step, so only the save can tell a deleted data sheet from one that is yet to be added.
    pub(super) fn note_data_sheet_added(&mut self, shared: &Shared) {
        let is_reported = matches!(self.data_window, DataWindow::Missing | DataWindow::Found(_));
        if !shared.is_live() && is_reported && self.save.data_sheet == DataSheet::Wanted {
            self.save.data_sheet = DataSheet::Added;
        }
    }

    pub(super) fn paint_data_sheet(&mut self, shared: &mut Shared) -> Result<()> {
        if shared.surface.sheet().is_none() {
            return Ok(());
        }
        let shown = match &self.data_window {
            DataWindow::NotAskedFor if !shared.is_live() => return Ok(()),
            DataWindow::NotAskedFor => {
                shared.effects.push(Effect::FindData { guide: Guide::Data(Vec::new()).to_string() });
                self.data_window = DataWindow::AskedFor;
                return Ok(());
            }
            DataWindow::AskedFor => return Ok(()),
            // Like a store, the data sheet waits for a pause if ticks are coming quickly.
            _ if self.ticker.is_hurried() => return Ok(()),
            _ if !std::mem::take(&mut self.is_data_stale) => return Ok(()),
            DataWindow::Missing if self.save.data_sheet == DataSheet::None => return Ok(()),
            DataWindow::Missing => None,
            DataWindow::Found(texts) => {
                Some(RawSheet::from_rows("", &texts.cells, texts.formulas.as_deref().unwrap_or_default())?)
            }
        };
        session::keep_scores(shared.context, &mut self.save)?;
        let change = data_sheet::change(shown.as_ref(), &session::game_data(shared.context, &self.save)?);
        if let Some(patch) = change.handover {
            shared.effects.push(Effect::PaintData { patch: Box::new(patch) });
        }
        if change.is_new {
            shared.effects.push(Effect::AddDataSheet { name: data_sheet::NAME.into() });
            self.data_window = DataWindow::Found(WindowTexts { cells: Vec::new(), formulas: None });
        }
        if let DataWindow::Found(texts) = &mut self.data_window
            && !change.patch.texts.is_empty()
        {
            texts.follow(&change.patch);
            shared.effects.push(Effect::PaintData { patch: Box::new(change.patch) });
        }
        Ok(())
    }
}
