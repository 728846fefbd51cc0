//! Decides when an open game goes into its file.

use std::time::Duration;

use super::state::{Autosave, GamePage, Repaint};
use crate::error::Result;
use crate::midend::effect::Effect;
use crate::midend::shared::Shared;
use crate::midend::surface::Surface;
use crate::midend::task::{Stored, Task};
use crate::session::News;
use crate::sheet::Survey;
use crate::sheet::history::{self, HistoryChange, ShownSheet};
use crate::workbook::render::history_sheets;

/// How long the player must pause before the game is stored. A sheet can wait longer, since a spreadsheet program asks
/// before it closes a workbook with unsaved turns.
const PAUSE_ON_A_SHEET: Duration = Duration::from_secs(3);
const PAUSE_ON_A_SCREEN: Duration = Duration::from_millis(100);
const LONGEST_UNSAVED: Duration = Duration::from_secs(30);

impl GamePage {
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Notes that the game now differs from its file.
    pub(super) fn note_change(&mut self, shared: &Shared) {
        self.is_unsaved = true;
        if shared.host.autosaves {
            let pause = if matches!(shared.surface, Surface::Sheet(_)) { PAUSE_ON_A_SHEET } else { PAUSE_ON_A_SCREEN };
            let latest = self.autosave.map_or(shared.now + LONGEST_UNSAVED, |autosave| autosave.latest);
            self.autosave = Some(Autosave { due: latest.min(shared.now + pause), latest });
        }
    }

    /// When to store the game. Storing takes a moment, so it waits until the computer has replied and the frames are
    /// over. Between quick ticks there is no such moment, so the game is then stored once it is paused or closed.
    pub(super) fn next_autosave(&self) -> Option<Duration> {
        let is_idle = self.running.is_none() && self.animation.is_over() && !self.is_ticking();
        let autosave = self.autosave.filter(|_| !self.ticker.is_hurried())?;
        Some(if is_idle { autosave.due } else { autosave.latest })
    }

    pub(super) fn store_if_due(&mut self, shared: &mut Shared) {
        // A turn that has just been played is painted first.
        let is_due = self.repaint != Repaint::Answered && self.next_autosave().is_some_and(|due| shared.now >= due);
        if std::mem::take(&mut self.must_store) || is_due {
            self.store_now(shared);
        }
    }

    /// Stores the game now. A turn that waits for the computer is stored as it is, and finished when the game goes on.
    /// The stored game is covered, since another person may be the next to open it.
    pub(super) fn store_now(&mut self, shared: &mut Shared) {
        self.autosave = None;
        let has_unsaved_time = self.clock_reading(shared).is_some();
        if shared.host.autosaves && (self.is_unsaved || has_unsaved_time) {
            shared.ask_for(Task::Store(Box::new(self.save_as_of_now(shared).covered())));
        }
    }

    pub(super) fn note_stored(&mut self, shared: &mut Shared, stored: Stored) -> Result<()> {
        match stored {
            Stored::Written { mut remarks } => {
                self.note_saved();
                shared.effects.push(Effect::Stored);
                remarks.retain(|remark| !self.news.notices.contains(remark));
                // Remarks are not shown on a sheet, since they name paths on this computer and a sheet may be mailed.
                if !remarks.is_empty() && shared.surface.sheet().is_none() {
                    self.news.notices.extend(remarks);
                    self.redraw(shared)?;
                }
            }
            Stored::LeftToProgram => shared.effects.push(Effect::SaveDocument),
            Stored::Skipped => {}
        }
        Ok(())
    }

    pub(super) fn note_saved(&mut self) {
        self.is_unsaved = false;
        self.autosave = None;
    }

    /// Puts the position itself and the present time on the sheet, and brings the sheets of earlier turns up to date.
    pub(super) fn get_ready_to_be_saved(
        &mut self,
        shared: &mut Shared,
        sheets: &[ShownSheet],
        survey: &Survey,
    ) -> Result<()> {
        self.is_being_saved = true;
        self.skip_frames();
        self.end_review();
        let must_cover = self.save.seated.is_some() && shared.is_live();
        if must_cover {
            self.waiting_to_sit = self.save.seated.clone();
            self.save = self.save.clone().covered();
            self.news = News::default();
            self.refused_marks = None;
        }
        if must_cover || self.clock_reading(shared).is_some() {
            self.redraw(shared)?;
        }
        if !shared.is_read_only {
            let history = self.history(shared, sheets, survey)?;
            shared.effects.push(Effect::History(history));
        }
        Ok(())
    }

    /// Uncovers a sheet that was covered only to be saved.
    pub(super) fn sit_again(&mut self, shared: &Shared) -> Result<()> {
        let Some(side) = self.waiting_to_sit.take() else { return Ok(()) };
        self.save.seated = Some(side);
        self.redraw(shared)
    }

    /// The changes that bring the sheets of earlier turns up to date with the game.
    pub fn history(&self, shared: &Shared, sheets: &[ShownSheet], survey: &Survey) -> Result<HistoryChange> {
        let shown = sheets.iter().map(ShownSheet::to_raw).collect::<Result<Vec<_>>>()?;
        Ok(history::changes(&shown, history_sheets(shared.context, &self.save)?, survey))
    }

    /// Stops storing, because the file has another program's turn that must not be overwritten. The host keeps a copy
    /// of the unsaved work.
    pub(super) fn give_way_to_file(&mut self, shared: &mut Shared) {
        self.autosave = None;
        shared.host.autosaves = false;
        if self.is_searching() {
            shared.ask_for(Task::StopSearch);
        }
        self.ticker.pause();
        self.requests.clear();
        self.running = None;
        shared.effects.push(Effect::Reload { kept: self.game.phrases().say("window_kept", &[&"{1}"]) });
    }
}
