//! All that the midend keeps of an open game between events.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use crate::error::Result;
use crate::game::{CellAction, Game, Input, View};
use crate::midend::animation::Animation;
use crate::midend::shared::Shared;
use crate::midend::surface::Surface;
use crate::midend::task::Found;
use crate::midend::ticker::Ticker;
use crate::session::{self, BoardReview, News, Save, Step};
use crate::sheet::{Entries, WindowTexts};

/// What the midend knows of a window's data sheet.
#[derive(Default)]
pub(super) enum DataWindow {
    #[default]
    NotAskedFor,
    /// The host has been asked for the data sheet. If it never answers, it gets no data sheet.
    AskedFor,
    Missing,
    Found(WindowTexts),
}

/// An open game, with the requests that wait and the frames that are being shown.
pub struct GamePage {
    /// The script that drew `view`. It stays in use if the edited script fails to load.
    pub(super) game: Rc<dyn Game>,
    pub(super) save: Save,
    pub(super) news: News,
    pub(super) view: View,
    pub(super) animation: Animation,
    /// The open review, which the board shows in place of `view`.
    pub(super) review: Option<Box<BoardReview>>,
    pub(super) repaint: Repaint,
    /// Marks that were refused, and stay on the sheet to be corrected.
    pub(super) refused_marks: Option<Entries>,
    pub(super) data_window: DataWindow,
    /// The game has changed since the data sheet was painted.
    pub(super) is_data_stale: bool,
    pub(super) clock: Clock,
    pub(super) ticker: Ticker,
    pub(super) requests: VecDeque<Request>,
    pub(super) running: Option<Running>,
    pub(super) last_outcome: Option<Result<()>>,
    /// The player has changed the sheet, and nobody has looked for marks on it yet.
    pub(super) has_edit: bool,
    pub(super) have_scripts_changed: bool,
    /// Whether the game has just been opened, so that nothing has yet tried to finish an unfinished turn of its save.
    pub(super) is_just_opened: bool,
    /// Whether clicks and keys go to the game. If not, the spreadsheet program gets them, but buttons still work.
    pub(super) takes_clicks: bool,
    /// The game has changes that its file lacks.
    pub(super) is_unsaved: bool,
    /// The game is to be stored as soon as the present event has been handled.
    pub(super) must_store: bool,
    /// The spreadsheet program is about to save the workbook, so no frame may be painted on it.
    pub(super) is_being_saved: bool,
    /// The side that has left its seat only until the spreadsheet program has saved the workbook.
    pub(super) waiting_to_sit: Option<String>,
    pub(super) autosave: Option<Autosave>,
    /// Whether the workbook that is being prepared will replace this window.
    pub(super) is_leaving: bool,
}

/// Why the board is to be painted. Each variant includes the earlier variants.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Repaint {
    No,
    IfDamaged,
    Changed,
    /// The player is waiting to see what their request did.
    Answered,
}

/// The clock of a timed game. The save has its reading as of `since`.
#[derive(Default)]
pub(super) struct Clock {
    pub is_running: bool,
    pub since: Duration,
    /// The whole seconds that the panel shows.
    pub drawn_seconds: u64,
}

/// The inputs of one step.
pub(super) struct Request {
    /// The inputs, or the error of an unknown typed command. The error is reported when the request's turn comes.
    pub inputs: Result<Vec<Input>>,
    /// What was typed into the sheet, if that is where the inputs came from.
    pub entries: Option<Entries>,
}

/// The request that is being carried out.
pub(super) struct Running {
    pub request: Request,
    /// When the request's step begins, or began.
    pub since: Duration,
    pub stage: Stage,
}

/// How far the running request has got.
pub(super) enum Stage {
    /// The request's step is yet to begin.
    Due,
    Searching,
    /// The search was told to stop, and its result will be dropped.
    Abandoned,
    /// The request's step is done, and waits until the earlier frames have been shown.
    Finished(Result<Found>),
    /// The request's step began a new game, and waits until the old game has been stored.
    PuttingAway(Box<Step>),
}

/// The times at which an unsaved game is to be stored.
#[derive(Clone, Copy)]
pub(super) struct Autosave {
    /// The time to store the game if the player pauses. Each turn postpones it.
    pub due: Duration,
    /// The latest time to store the game, even if the player never pauses.
    pub latest: Duration,
}

impl Request {
    pub fn of(inputs: Vec<Input>) -> Self {
        Self { inputs: Ok(inputs), entries: None }
    }

    pub fn inputs(&self) -> &[Input] {
        self.inputs.as_deref().unwrap_or_default()
    }

    /// Whether this is a tick, a key or a click, and not something that was typed or a command.
    pub fn is_live_move(&self) -> bool {
        match self.inputs() {
            [Input::Tick | Input::Key(_)] => true,
            [Input::Cell(input)] => matches!(input.action, CellAction::Click(_)),
            _ => false,
        }
    }
}

impl GamePage {
    pub fn open(shared: &mut Shared, save: Save, news: News) -> Result<Self> {
        let context = shared.context;
        let position = context.position(&save)?;
        let is_running = session::is_clock_running(&save, position.as_ref())?;
        let mut ticker = Ticker::default();
        ticker.set_interval(position.tick_interval()?, shared.now);
        let drawn_seconds = save.milliseconds.unwrap_or_default() / 1000;
        Ok(Self {
            game: context.game(&save)?,
            view: session::draw(context, &save, &news, &shared.host.how_to_play)?,
            save,
            news,
            animation: Animation::default(),
            review: None,
            repaint: if matches!(shared.surface, Surface::Sheet(_)) { Repaint::No } else { Repaint::Changed },
            refused_marks: None,
            data_window: DataWindow::default(),
            is_data_stale: false,
            clock: Clock { is_running, since: shared.now, drawn_seconds },
            ticker,
            requests: VecDeque::new(),
            running: None,
            last_outcome: None,
            has_edit: false,
            have_scripts_changed: false,
            is_just_opened: true,
            takes_clicks: true,
            is_unsaved: false,
            must_store: false,
            is_being_saved: false,
            waiting_to_sit: None,
            autosave: None,
            is_leaving: false,
        })
    }

    pub fn save(&self) -> &Save {
        &self.save
    }

    pub fn save_mut(&mut self) -> &mut Save {
        &mut self.save
    }

    pub fn last_outcome(&self) -> Option<&Result<()>> {
        self.last_outcome.as_ref()
    }

    pub(super) fn ask_for_paint(&mut self, reason: Repaint) {
        self.repaint = self.repaint.max(reason);
    }

    /// The milliseconds on the clock at this moment, while it runs.
    pub(super) fn clock_reading(&self, shared: &Shared) -> Option<u64> {
        self.clock_reading_at(shared, shared.now)
    }

    pub(super) fn clock_reading_at(&self, shared: &Shared, time: Duration) -> Option<u64> {
        let is_playable = shared.is_live() && !shared.is_read_only && !self.is_paused(shared);
        let runs = self.clock.is_running && self.save.unfinished.is_none() && is_playable;
        let unsaved_time = time.saturating_sub(self.clock.since).as_millis() as u64;
        self.save.milliseconds.filter(|_| runs).map(|saved_time| saved_time.saturating_add(unsaved_time))
    }

    /// The save, with the time that has passed since its last step.
    pub(super) fn save_as_of_now(&self, shared: &Shared) -> Save {
        Save { milliseconds: self.clock_reading(shared).or(self.save.milliseconds), ..self.save.clone() }
    }
}
