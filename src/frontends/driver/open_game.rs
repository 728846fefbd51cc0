//! One open game: its midend, with the clock, the search thread and the watched files around it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::errands::Errands;
use super::file_watch::FileWatch;
use super::search_thread::SearchThread;
use crate::error::{Code, Result};
use crate::frontends::polling::ScriptPolling;
use crate::midend::{Done, Effect, Event, Host, Midend, Opening, Stored, Task};
use crate::session::Save;
use crate::store::location::Location;

const POLL_FILES_EVERY: Duration = Duration::from_millis(250);
const POLL_SEARCH_EVERY: Duration = Duration::from_millis(15);
/// How long to wait for a move that the player made just before leaving.
const TIME_TO_FINISH_INPUT: Duration = Duration::from_secs(2);
/// How long a spreadsheet program may keep its lock on a workbook that it has closed.
const TIME_TO_UNLOCK: Duration = Duration::from_secs(3);

/// A midend, with all that it needs of this computer.
pub struct Driver<'a> {
    pub midend: Midend<'a>,
    errands: Errands<'a>,
    opened: Instant,
    /// The thread for searches, which is started at the first search. If no thread can be started, searches run on the
    /// driver's thread.
    search_thread: Option<SearchThread>,
    watch: Watch,
    file: FileWatch,
    scripts: ScriptPolling,
    last_poll: Instant,
}

/// Which files a driver watches.
#[derive(Clone, Copy, PartialEq)]
pub enum Watch {
    /// The host cannot be woken just to poll, so the scripts are checked only when the host sends an event.
    ScriptsOnEvents,
    Scripts,
    ScriptsAndFile,
}

impl<'a> Driver<'a> {
    pub fn open(errands: Errands<'a>, host: Host, opening: Opening, watch: Watch) -> Result<Self> {
        errands.context.refresh();
        let scripts = ScriptPolling::start(errands.home);
        let mut midend = Midend::open(errands.context, errands.home, host, opening)?;
        errands.admit(&mut midend);
        let mut file = FileWatch::default();
        if let Some(path) = &errands.file {
            file.accept_from_program(path);
        }
        let opened = Instant::now();
        Ok(Self { midend, errands, opened, search_thread: None, watch, file, scripts, last_poll: opened })
    }

    pub fn file(&self) -> Option<&Path> {
        self.errands.file.as_deref()
    }

    /// Notes that the spreadsheet program has saved the workbook, perhaps under a new name.
    pub fn note_saved_as(&mut self, file: Option<PathBuf>) {
        self.show_own_writes();
        if let Some(path) = &file {
            self.file.accept_from_program(path);
        }
        self.errands.file = file;
    }

    /// Keeps the spreadsheet program, which is about to save, from taking our stored turns for another program's change.
    pub fn hide_own_writes(&mut self) {
        if let Some(path) = &self.errands.file {
            self.file.hide_own_writes(path);
        }
    }

    fn show_own_writes(&mut self) {
        if let Some(path) = &self.errands.file {
            self.file.show_own_writes(path);
        }
    }

    /// Treats the file as changed by another program, so that nothing is stored in it and the next poll reloads it.
    pub fn reload_soon(&mut self) {
        self.file = FileWatch::default();
    }

    /// Whether the game's file is still the one that this window was loaded from, or was last stored in.
    pub fn is_file_our_own(&self) -> bool {
        self.file().is_some_and(|path| !self.file.was_replaced(path))
    }

    /// Hands an event to the midend, and does its tasks. Returns the other effects, with at most one `Wake`, at the end.
    pub fn send(&mut self, event: Event) -> Vec<Effect> {
        // A host never sends `Wake` or `Close` in the middle of a save, so any save has ended.
        if matches!(event, Event::Wake | Event::Close) {
            self.show_own_writes();
        }
        let mut events = self.news_from_outside(&event);
        events.push(event);
        let mut for_host = Vec::new();
        let mut wake_after = None;
        while !events.is_empty() {
            wake_after = None;
            for effect in self.midend.handle(std::mem::take(&mut events), self.opened.elapsed()) {
                match effect {
                    Effect::Task(task) => events.extend(self.run(task).map(Event::Done)),
                    Effect::Wake { after } => wake_after = Some(after),
                    other => for_host.push(other),
                }
            }
        }
        let next_poll = self.time_to_next_poll().map(|time| time.as_millis() as u64);
        if let Some(after) = wake_after.into_iter().chain(next_poll).min() {
            for_host.push(Effect::Wake { after });
        }
        for_host
    }

    /// Closes the game. On Windows an open workbook cannot be replaced, so its turns went into a sibling file. The game
    /// moves back to its main file as soon as the spreadsheet program has released that file.
    pub fn close(mut self) {
        self.send(Event::Close);
        let Some((path, save)) = self.file().zip(self.midend.save()) else { return };
        let deadline = Instant::now() + TIME_TO_UNLOCK;
        while self.watch == Watch::ScriptsAndFile
            && self.is_file_our_own()
            && Location::for_file(path).sibling().is_some()
            && Instant::now() < deadline
        {
            std::thread::sleep(POLL_FILES_EVERY);
            self.errands.run(Task::Store(Box::new(save.clone().covered())));
        }
    }

    /// Stores the game, for a host that is about to end. Fails if the file then lacks any of its turns.
    pub fn leave(&mut self) -> Result<()> {
        let deadline = Instant::now() + TIME_TO_FINISH_INPUT;
        while self.midend.is_playing_input() && Instant::now() < deadline {
            std::thread::sleep(POLL_SEARCH_EVERY);
            self.send(Event::Wake);
        }
        self.send(Event::Close);
        if !self.midend.is_unsaved() {
            return Ok(());
        }
        let unexplained = || Code::Io.because("the last turns could not be saved");
        Err(self.midend.problem().cloned().unwrap_or_else(unexplained))
    }

    /// The events that have happened outside the host since its last event, such as a finished search.
    fn news_from_outside(&mut self, event: &Event) -> Vec<Event> {
        let answer = self.search_thread.as_mut().and_then(SearchThread::take_answer);
        let mut events = Vec::from_iter(answer.map(Event::Done));
        if self.watch == Watch::ScriptsOnEvents {
            if !matches!(event, Event::Wake) && self.scripts.differs() {
                events.push(Event::ScriptsChanged);
            }
        } else if matches!(event, Event::Wake) && self.last_poll.elapsed() >= POLL_FILES_EVERY {
            self.last_poll = Instant::now();
            if self.scripts.has_changed() {
                events.push(Event::ScriptsChanged);
            }
            let watched = self.errands.file.as_deref().filter(|_| self.watch == Watch::ScriptsAndFile);
            if watched.is_some_and(|path| self.file.has_changed(path)) {
                events.push(Event::FileChanged);
            }
        }
        events
    }

    fn time_to_next_poll(&self) -> Option<Duration> {
        if self.search_thread.as_ref().is_some_and(SearchThread::is_searching) {
            return Some(POLL_SEARCH_EVERY);
        }
        let time_left = POLL_FILES_EVERY.saturating_sub(self.last_poll.elapsed()) + Duration::from_millis(1);
        (self.watch != Watch::ScriptsOnEvents).then_some(time_left)
    }

    /// Starts a task, and returns its answer if the task finishes at once.
    fn run(&mut self, task: Task) -> Option<Done> {
        if matches!(task, Task::Search(_)) && self.search_thread.is_none() {
            self.search_thread = SearchThread::start(self.errands.home, self.errands.context.limit.budget.threads);
        }
        match (task, &mut self.search_thread) {
            (Task::Search(search), Some(thread)) => thread.begin(search),
            (Task::StopSearch, Some(thread)) => thread.stop(),
            (Task::Store(save), _) => return Some(Done::Store(self.store(&save))),
            (task, _) => return self.errands.run(task),
        }
        None
    }

    fn store(&mut self, save: &Save) -> Result<Stored> {
        let is_seen = self.is_file_our_own();
        // The next poll will make the host load the changed file, and keep a copy of this window's game.
        if self.watch == Watch::ScriptsAndFile && !is_seen {
            return Ok(Stored::Skipped);
        }
        let stored = self.errands.store(save, is_seen)?;
        if let (Stored::Written { .. }, Some(path)) = (&stored, &self.errands.file) {
            self.file.accept(path);
        }
        Ok(stored)
    }
}
