//! The midend's entry point. It hands each event to the open page, and gathers the effects.

use std::time::Duration;

use super::effect::Effect;
use super::event::{Button, Event, Gesture};
use super::furniture::Furniture;
use super::game_page::GamePage;
use super::host::Host;
use super::pointer::{Pointer, Stroke, Target};
use super::shared::Shared;
use super::sheet_surface::SheetSurface;
use super::start_page::StartPage;
use super::surface::Surface;
use crate::error::{Error, Result};
use crate::game::{Address, Area};
use crate::home::Storage;
use crate::session::{Context, News, Save};
use crate::sheet::history::{HistoryChange, ShownSheet};
use crate::sheet::{DrawnCells, Guide, Survey, WindowTexts};
use crate::workbook::saved_game::SavedGame;
use crate::workbook::start_sheet;

/// An open game or start sheet, with all that is going on in it.
pub struct Midend<'a> {
    shared: Shared<'a>,
    page: Page,
    pointer: Pointer,
    /// The state of the window's keys, menu and status bar that the host was last told.
    furniture: Furniture,
    /// The host has been asked to find the board's sheet.
    has_asked_for_board: bool,
}

/// What a host opens.
pub enum Opening {
    /// A workbook in a spreadsheet's window, given as the lines of its hidden sheet.
    Workbook(Vec<String>),
    /// A game that the host will draw itself, with the first news for its panel.
    Game(Box<Save>, Box<News>),
}

enum Page {
    Game(Box<GamePage>),
    Start(StartPage),
}

impl<'a> Midend<'a> {
    /// Opens a game or the start sheet. All times count from this call. The first effects are returned for the first
    /// event, which may be a `Wake`.
    pub fn open(context: &'a Context<'a>, home: &'a dyn Storage, host: Host, opening: Opening) -> Result<Self> {
        let (surface, game) = match opening {
            Opening::Game(save, news) => (Surface::Screen { board: Area::default() }, Some((*save, *news))),
            Opening::Workbook(lines) => {
                let (save, drawn) = read_lines(&lines)?;
                let sheet = SheetSurface::new(lines, drawn, save.as_ref());
                (Surface::Sheet(Box::new(sheet)), save.map(|save| (save, News::default())))
            }
        };
        let effects = Vec::new();
        let now = Duration::ZERO;
        let mut shared = Shared { context, home, host, surface, now, effects, problem: None, is_read_only: false };
        let page = match game {
            Some((save, news)) => Page::Game(Box::new(GamePage::open(&mut shared, save, news)?)),
            None => Page::Start(StartPage::open(&shared)?),
        };
        Ok(Self {
            shared,
            page,
            pointer: Pointer::default(),
            furniture: Furniture::default(),
            has_asked_for_board: false,
        })
    }

    /// Handles the events that came at once, usually one, and returns their effects. The sheet is painted after the
    /// last of them. `now` is the time since the game was opened.
    pub fn handle(&mut self, events: impl IntoIterator<Item = Event>, now: Duration) -> Vec<Effect> {
        self.shared.now = now.max(self.shared.now);
        for event in events {
            if let Err(error) = self.take(event) {
                self.shared.problem = Some(error);
            }
        }
        if let Some(sheet) = self.shared.surface.sheet().filter(|sheet| !sheet.is_found()) {
            let guide = Guide::Board(sheet.stamp().into()).to_string();
            let has_asked = std::mem::replace(&mut self.has_asked_for_board, true);
            return if has_asked { Vec::new() } else { vec![Effect::FindBoard { guide }] };
        }
        if let Err(error) = self.go_on() {
            self.shared.problem = Some(error);
        }
        self.tell_host();
        std::mem::take(&mut self.shared.effects)
    }

    /// Sets whether the workbook or one of the game's sheets is protected. While it is, nothing is played or painted.
    pub fn set_read_only(&mut self, is_read_only: bool) {
        self.shared.is_read_only = is_read_only;
    }

    /// The open game's current save, or `None` on the start sheet.
    pub fn save(&self) -> Option<&Save> {
        match &self.page {
            Page::Game(game) => Some(game.save()),
            Page::Start(_) => None,
        }
    }

    /// Lets a host add what it knows of the game's past to the save. The host must not change the position.
    pub fn save_mut(&mut self) -> Option<&mut Save> {
        match &mut self.page {
            Page::Game(game) => Some(game.save_mut()),
            Page::Start(_) => None,
        }
    }

    /// What a spreadsheet's window holds once it has carried out all effects so far.
    pub fn sheet(&self) -> Option<&SheetSurface> {
        match &self.shared.surface {
            Surface::Sheet(sheet) => Some(sheet),
            Surface::Screen { .. } => None,
        }
    }

    /// What to do to a workbook's sheets of earlier turns before it is saved.
    pub fn history(&self, sheets: &[ShownSheet], survey: &Survey) -> Result<HistoryChange> {
        match &self.page {
            Page::Game(game) => game.history(&self.shared, sheets, survey),
            Page::Start(_) => Ok(HistoryChange::default()),
        }
    }

    /// Whether the last request of the player's was carried out, or why not. `None` before the first request.
    pub fn last_outcome(&self) -> Option<&Result<()>> {
        match &self.page {
            Page::Game(game) => game.last_outcome(),
            Page::Start(_) => None,
        }
    }

    /// Whether a turn is under way or frames are being shown. If not, a late wake-up does no harm.
    pub fn is_busy(&self) -> bool {
        matches!(&self.page, Page::Game(game) if game.is_busy()) && !self.shared.is_read_only
    }

    /// Whether the game's ticks are running, so that each wake-up has to come on time.
    pub fn is_ticking(&self) -> bool {
        matches!(&self.page, Page::Game(game) if game.is_ticking()) && !self.shared.is_read_only
    }

    /// Whether something that the player did is still being worked out, and would be lost if the game closed now.
    pub fn is_playing_input(&self) -> bool {
        matches!(&self.page, Page::Game(game) if game.is_playing_input())
    }

    /// Whether the game has changes that its file lacks.
    pub fn is_unsaved(&self) -> bool {
        matches!(&self.page, Page::Game(game) if game.is_unsaved())
    }

    /// The error that the problem bar shows.
    pub fn problem(&self) -> Option<&Error> {
        self.shared.problem.as_ref()
    }

    fn take(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Edited { cells, formulas } => {
                let Some(sheet) = self.shared.surface.sheet() else { return Ok(()) };
                self.shared.problem = None;
                sheet.read(cells.map(|cells| WindowTexts { cells, formulas }))?;
                match &mut self.page {
                    Page::Game(game) => game.note_edit(),
                    Page::Start(start) => start.take_entries(&mut self.shared)?,
                }
                Ok(())
            }
            _ if self.shared.surface.sheet().is_some_and(|sheet| !sheet.is_found()) => Ok(()),
            Event::Workbook(survey) => self.shared.surface.sheet().map_or(Ok(()), |sheet| sheet.set_survey(*survey)),
            Event::Press { button, at, count } => self.press(button, at, count),
            Event::Release { button, at } => self.release(button, at),
            Event::Click { gesture, at } => match self.shared.surface.target_at(at)? {
                Some(target) => {
                    if self.takes(gesture, &target) {
                        self.shared.effects.push(Effect::Handled);
                    }
                    self.play(Stroke::Click(gesture, target))
                }
                None => Ok(()),
            },
            other => match &mut self.page {
                Page::Game(game) => game.take(&mut self.shared, other),
                Page::Start(start) => start.take(&mut self.shared, other),
            },
        }
    }

    fn target_at(&mut self, at: Option<Address>) -> Result<Option<Target>> {
        at.map_or(Ok(None), |at| self.shared.surface.target_at(at))
    }

    fn press(&mut self, button: Button, at: Option<Address>, count: Option<u32>) -> Result<()> {
        let target = self.target_at(at)?;
        let gesture = self.pointer.press(button, target.clone(), count, self.shared.now);
        if gesture.zip(target).is_some_and(|(gesture, target)| self.takes(gesture, &target)) {
            self.pointer.note_handled(button);
            self.shared.effects.push(Effect::Handled);
        }
        Ok(())
    }

    fn release(&mut self, button: Button, at: Option<Address>) -> Result<()> {
        if self.pointer.take_handled(button) {
            self.shared.effects.push(Effect::Handled);
        }
        let target = self.target_at(at)?;
        self.pointer.release(target, self.shared.now).map_or(Ok(()), |stroke| self.play(stroke))
    }

    /// Whether the open page handles a gesture, so that the spreadsheet program must ignore it.
    fn takes(&self, gesture: Gesture, target: &Target) -> bool {
        match (target, &self.page) {
            (Target::Button(_), _) => gesture.presses_buttons(),
            (Target::Cell(_), Page::Game(game)) => game.takes(&self.shared, gesture),
            (Target::Cell(_), Page::Start(_)) => false,
        }
    }

    fn play(&mut self, stroke: Stroke) -> Result<()> {
        match &mut self.page {
            Page::Game(game) => game.play(&mut self.shared, stroke),
            Page::Start(start) => {
                start.play(&mut self.shared, stroke);
                Ok(())
            }
        }
    }

    /// Does whatever has become due, and paints the result.
    fn go_on(&mut self) -> Result<()> {
        match &mut self.page {
            Page::Game(game) => {
                // A click that ends the typing of a mark only served to leave that cell, so it plays nothing.
                if game.take_typing(&mut self.shared)? {
                    self.pointer.cancel();
                    if !self.shared.surface.sheet().is_some_and(|sheet| sheet.has_new_note()) {
                        self.shared.effects.push(Effect::Handled);
                    }
                }
                game.go_on(&mut self.shared)
            }
            Page::Start(start) => start.go_on(&mut self.shared),
        }
    }

    fn tell_host(&mut self) {
        let (furniture, next_wake) = match &self.page {
            Page::Game(game) => (game.furniture(&self.shared), game.next_wake(&self.shared)),
            Page::Start(start) => (start.furniture(), None),
        };
        let problem = self.shared.problem.as_ref().map(self.shared.host.word_error);
        self.furniture.change_to(Furniture { problem, ..furniture }, &mut self.shared.effects);
        if let Some(time) = next_wake {
            // The delay is rounded up, so that the host does not wake us a moment too soon.
            let after = time.saturating_sub(self.shared.now).as_micros().div_ceil(1000) as u64;
            self.shared.effects.push(Effect::Wake { after });
        }
    }
}

/// Decodes the hidden sheet's lines. The start sheet has drawn cells, but no save.
fn read_lines(lines: &[String]) -> Result<(Option<Save>, DrawnCells)> {
    let lines = lines.iter().map(String::as_str);
    match SavedGame::from_lines(lines.clone()) {
        Ok(SavedGame { save, drawn }) => Ok((Some(save), drawn)),
        Err(error) => Ok((None, start_sheet::from_lines(lines).ok_or(error)?)),
    }
}
