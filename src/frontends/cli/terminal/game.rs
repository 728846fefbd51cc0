//! One game in the terminal, as a host of the midend. The screen also follows what other programs save into its file.

use std::path::Path;
use std::time::{Duration, Instant};

use super::events::{Events, TerminalEvent};
use super::screen::Screen;
use super::screen_buffer::ScreenBuffer;
use super::state::{Focus, Response, State};
use super::{keys, layout, mouse};
use crate::error::{Code, Error, Result};
use crate::frontends::cli::commands::listing;
use crate::frontends::cli::playing::referee::Referee;
use crate::frontends::driver::{Driver, Errands, Watch};
use crate::frontends::polling::{POLL_EVERY, Polling};
use crate::frontends::wording;
use crate::game::{Command, Document};
use crate::midend::{Clicks, Effect, Event, Host, Opening, Pace};
use crate::session::{Context, HowToPlay, News, Save, SearchLimit, Step};
use crate::store::game_file::GameFile;
use crate::store::writing::{Destination, Written};

/// Where the player goes from a game.
pub enum Exit {
    ToShell,
    ToGames,
}

/// An open game, and the terminal that shows it.
struct Terminal<'a, 'r> {
    referee: &'a mut Referee<'r>,
    context: &'a Context<'a>,
    driver: Driver<'a>,
    wake_time: Option<Instant>,
    state: State,
    /// What is on the screen.
    buffer: ScreenBuffer,
    is_buffer_stale: bool,
    // Fields are dropped in this order, so that reading stops before the terminal is restored.
    events: Events,
    screen: Screen,
}

/// Plays until the player leaves.
pub fn play(referee: &mut Referee, polling: &mut Polling, written: Written) -> Result<Exit> {
    let context = referee.app.context(SearchLimit::default());
    let mut driver = open_written(&context, referee, written)?;
    let mut effects = driver.send(Event::Wake);
    let first_view = effects.iter().position(|effect| matches!(effect, Effect::Show(_)));
    let Some(Effect::Show(shown)) = first_view.map(|index| effects.remove(index)) else {
        return Err(driver.midend.problem().cloned().unwrap_or(Code::Io.because("the game cannot be drawn")));
    };
    let screen = Screen::take()?;
    let mut terminal = Terminal {
        referee,
        context: &context,
        driver,
        wake_time: None,
        state: State::new(*shown),
        buffer: ScreenBuffer::default(),
        is_buffer_stale: true,
        events: Events::start()?,
        screen,
    };
    terminal.carry_out(effects);
    let exit = terminal.run(polling);
    // The game is stored even if the terminal has failed.
    terminal.leave().and(exit)
}

/// Opens a game that has just been written. The panel also tells what there is to say about its file.
fn open_written<'a, 'r: 'a>(
    context: &'a Context<'a>,
    referee: &Referee<'r>,
    mut written: Written,
) -> Result<Driver<'a>> {
    let remarks = wording::remarks(&written);
    written.news.notices.extend(remarks);
    open(context, referee, &written.path, written.save, written.news)
}

fn open<'a, 'r: 'a>(
    context: &'a Context<'a>,
    referee: &Referee<'r>,
    file: &Path,
    save: Save,
    news: News,
) -> Result<Driver<'a>> {
    let errands = Errands {
        context,
        home: &referee.app.home,
        file: Some(file.into()),
        with_macros: false,
        instructions: wording::run_advance,
    };
    let host = Host {
        how_to_play: HowToPlay::Terminal,
        clicks: Clicks::All,
        pace: Pace::Live,
        autosaves: true,
        word_error: describe,
    };
    Driver::open(errands, host, Opening::Game(Box::new(save), Box::new(news)), Watch::Scripts)
}

fn describe(error: &Error) -> String {
    wording::for_terminal(error).message
}

impl<'a, 'r: 'a> Terminal<'a, 'r> {
    fn run(&mut self, polling: &mut Polling) -> Result<Exit> {
        let mut next_poll = Instant::now();
        loop {
            // The player cannot steer while a button, a prompt or a page has the focus.
            if !matches!(self.state.focus, Focus::Board) && self.driver.midend.is_ticking() {
                self.send(Event::Command { name: "pause".into() });
            }
            if self.is_buffer_stale {
                self.draw()?;
            }
            let next_task = self.wake_time.map_or(next_poll, |time| time.min(next_poll));
            if let Some(event) = self.events.next(next_task.saturating_duration_since(Instant::now()))
                && let Some(exit) = self.handle(event)
            {
                return Ok(exit);
            }
            if Instant::now() >= next_poll {
                self.follow_files(polling);
                next_poll = Instant::now() + POLL_EVERY;
            }
            if self.wake_time.is_some_and(|time| Instant::now() >= time) {
                self.send(Event::Wake);
            }
        }
    }

    /// Stores the game. If its file was deleted or moved meanwhile, it is written anew.
    fn leave(&mut self) -> Result<()> {
        let outcome = self.driver.leave();
        match (self.driver.file(), self.driver.midend.save()) {
            (Some(path), Some(save)) if outcome.is_err() && !path.exists() => {
                let destination = Destination { path: Some(path), ..Destination::default() };
                self.referee.write(Step::unchanged(save, None), destination).map(drop)
            }
            _ => outcome,
        }
    }

    fn draw(&mut self) -> Result<()> {
        self.buffer = layout::draw(self.screen.size(), &mut self.state);
        self.is_buffer_stale = false;
        self.screen.show(&self.buffer)
    }

    fn handle(&mut self, event: TerminalEvent) -> Option<Exit> {
        self.is_buffer_stale = true;
        let response = match event {
            TerminalEvent::Key(key) => keys::press(&mut self.state, key),
            TerminalEvent::Mouse(mouse) => mouse::handle(&mut self.state, mouse, &self.buffer),
            TerminalEvent::Resize => None,
            TerminalEvent::Leave => Some(Response::Leave),
        };
        let event = match response {
            Some(Response::Send(event)) => event,
            Some(Response::Leave) => return Some(Exit::ToShell),
            None => return None,
        };
        // A spreadsheet would open the start sheet and the records as workbooks. The terminal shows them itself.
        match document_asked_for(&event) {
            Some(Document::StartSheet) => return Some(Exit::ToGames),
            Some(Document::Records) => self.show_records(),
            _ => self.send(event),
        }
        None
    }

    fn send(&mut self, event: Event) {
        let effects = self.driver.send(event);
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        self.wake_time = None;
        for effect in effects {
            self.is_buffer_stale |= !matches!(effect, Effect::Wake { .. });
            match effect {
                Effect::Show(shown) => self.state.show(*shown),
                Effect::Keys { keys } => self.state.game_keys = keys,
                Effect::Status { text } => self.state.status = text,
                Effect::Problem { text } => self.state.problem = text,
                Effect::Wake { after } => self.wake_time = Some(Instant::now() + Duration::from_millis(after)),
                _ => {}
            }
        }
    }

    fn show_records(&mut self) {
        let game = self.driver.midend.save().map(|save| save.game.as_str());
        match listing::records(self.referee.app, game) {
            Ok(report) => self.state.focus = Focus::Page { report: Some(report.into_text()), scroll: 0 },
            Err(error) => self.state.problem = Some(describe(&error)),
        }
    }

    fn follow_files(&mut self, polling: &mut Polling) {
        for path in polling.saved_files() {
            let failure = self.follow(&path).err();
            if let Some(error) = polling.settle(path, failure) {
                self.state.problem = Some(describe(&error));
                self.is_buffer_stale = true;
            }
        }
    }

    /// Plays the marks that another program has saved, and goes on from the game as that file then has it.
    fn follow(&mut self, path: &Path) -> Result<()> {
        if self.driver.file() == Some(path) && self.driver.is_file_our_own() {
            return Ok(());
        }
        let file = GameFile::open(path)?;
        if self.referee.has_written(&file) {
            return Ok(());
        }
        self.driver = match self.referee.answer(&file)? {
            Some(written) => open_written(self.context, self.referee, written)?,
            None => open(self.context, self.referee, path, file.save, News::default())?,
        };
        self.state.game_keys.clear();
        self.state.status = None;
        self.state.problem = None;
        self.send(Event::Wake);
        Ok(())
    }
}

fn document_asked_for(event: &Event) -> Option<Document> {
    let Event::Command { name } = event else { return None };
    match Command::named(name)? {
        Command::Open(document) => Some(document),
        _ => None,
    }
}
