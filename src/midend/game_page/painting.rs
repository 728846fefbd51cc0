//! Shows the open game: its position, a frame of a move, or the next second on its clock.

use std::time::Duration;

use super::state::{GamePage, Repaint};
use crate::error::Result;
use crate::game::{Area, View};
use crate::midend::effect::{Effect, Paint, Shown};
use crate::midend::host::Pace;
use crate::midend::shared::Shared;
use crate::midend::sheet_surface::{Changes, Painted, Painting};
use crate::midend::surface::Surface;
use crate::session;

impl GamePage {
    /// Draws the game again as it stands, for the next paint.
    pub(super) fn redraw(&mut self, shared: &Shared) -> Result<()> {
        let save = self.save_as_of_now(shared);
        self.clock.drawn_seconds = save.milliseconds.unwrap_or_default() / 1000;
        self.news.is_ticking = self.is_ticking();
        self.view = session::draw(shared.context, &save, &self.news, &shared.host.how_to_play)?;
        self.game = shared.context.game(&save)?;
        self.ask_for_paint(Repaint::Changed);
        Ok(())
    }

    /// When the clock will show its next second.
    pub(super) fn next_second(&self, shared: &Shared) -> Option<Duration> {
        let reading = self.clock_reading(shared)?;
        Some(shared.now + Duration::from_millis(1000 - reading % 1000))
    }

    /// Brings the host's picture up to date, if anything has changed.
    pub(super) fn paint(&mut self, shared: &mut Shared) -> Result<()> {
        let tick = self.repaint == Repaint::No;
        if self.clock_reading(shared).is_some_and(|reading| reading / 1000 != self.clock.drawn_seconds) {
            self.redraw(shared)?;
        }
        if self.repaint == Repaint::No || shared.is_read_only || shared.awaits_answer() {
            return Ok(());
        }
        let view = self.view_to_show(shared);
        let save = self.save_as_of_now(shared);
        if shared.host.pace == Pace::Sparing {
            let is_refusal = self.news.problem.is_some();
            let shown = Shown { game: self.game.clone(), view: view.clone(), is_refusal, takes_values: false };
            shared.effects.push(Effect::Show(Box::new(shown)));
            if tick {
                self.repaint = Repaint::No;
                return Ok(());
            }
        }
        let can_ask = shared.is_live();
        match &mut shared.surface {
            Surface::Screen { board } => {
                *board = Area::sized(view.board.origin, view.board.rows, view.board.cols);
                let manifest = self.game.manifest();
                let gestures = manifest.gestures_for(&save.options);
                let takes_values = manifest.marks.typed && gestures.click.is_none() && gestures.double_click.is_none();
                let shown =
                    Shown { game: self.game.clone(), view, is_refusal: self.news.problem.is_some(), takes_values };
                shared.effects.push(Effect::Show(Box::new(shown)));
            }
            Surface::Sheet(sheet) => {
                let is_only_mending = self.repaint == Repaint::IfDamaged;
                let marks = self.refused_marks.as_ref();
                let painting = Painting { view, save, news: &self.news, marks, is_only_mending, can_ask };
                match sheet.paint(shared.context, painting)? {
                    Painted::Changes(changes) => {
                        let Changes { patch, save } = *changes;
                        let bring_to_front = self.repaint == Repaint::Answered;
                        let paint = Paint { patch, save, unsaved: self.is_unsaved, bring_to_front, tick };
                        shared.effects.push(Effect::Paint(Box::new(paint)));
                    }
                    Painted::Nothing => {}
                    Painted::NeedsSurvey => {
                        shared.effects.push(Effect::ReadWorkbook);
                        return Ok(());
                    }
                }
            }
        }
        self.repaint = Repaint::No;
        Ok(())
    }

    /// The view of the open review or the current frame, or else of the position. The position is also shown if a
    /// review or frame fails to draw.
    fn view_to_show(&mut self, shared: &mut Shared) -> View {
        let view = match (&self.review, self.animation.frame()) {
            (Some(review), _) => review.draw(shared.context, &self.save, &self.view),
            (None, Some(frame)) => session::draw_frame(shared.context, &self.save, &self.news, frame, &self.view),
            (None, None) => Ok(self.view.clone()),
        };
        view.unwrap_or_else(|error| {
            shared.problem = Some(error);
            self.review = None;
            self.animation.cut_short();
            self.view.clone()
        })
    }
}
