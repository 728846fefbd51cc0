//! A fake host for tests. It has a hidden sheet, a clock that the test moves, and searches whose duration the test
//! sets.

use std::cell::Cell;
use std::time::Duration;

use crate::game::{Settings, Viewer};
use crate::home::MemoryStorage;
use crate::home::library::Scripts;
use crate::midend::event::Button;
use crate::midend::{Clicks, Done, Effect, Event, Gesture, Host, Midend, Opening, Pace, Search, Stored, Task};
use crate::session::{self, Context, HowToPlay, News, Save, SearchLimit, Setup};
use crate::workbook::render::Frame;
use crate::workbook::saved_game::SavedGame;

pub struct FakeHost<'a> {
    pub midend: Midend<'a>,
    pub context: &'a Context<'a>,
    /// The current time. All times here are in milliseconds.
    pub now: u64,
    pub search_time: u64,
    search: Option<(u64, Box<Search>)>,
    wake_at: Option<u64>,
    lines: Vec<String>,
    pub status: Option<String>,
    pub problem: Option<String>,
    pub paints: Vec<u64>,
    /// The board's texts after each paint, as one string.
    pub boards: Vec<String>,
    pub stores: Vec<(u64, Save)>,
    pub put_away: Vec<Save>,
    pub stops: usize,
}

/// A stand-in for random numbers. It counts up on each test's own thread, so that every test has the same seeds and no
/// two games share an id.
fn next_number() -> u64 {
    thread_local!(static LAST: Cell<u64> = const { Cell::new(0) });
    LAST.replace(LAST.get() + 1)
}

/// Runs a test on a new game. `options` are as for `--set`, with spaces between them.
pub fn with_game(game: &str, options: &str, test: impl FnOnce(&mut FakeHost)) {
    with_game_of(&Scripts::for_tests(), game, options, test);
}

/// Runs a test on a new game of a user's script.
pub fn with_script(code: &str, options: &str, test: impl FnOnce(&mut FakeHost)) {
    let scripts = Scripts::for_tests();
    scripts.home().write("scripts/mine.lua", code.as_bytes()).unwrap();
    with_game_of(&scripts, "mine", options, test);
}

fn with_game_of(scripts: &Scripts, game: &str, options: &str, test: impl FnOnce(&mut FakeHost)) {
    let context = Context::new(scripts, SearchLimit::default(), next_number);
    let home = MemoryStorage::default();
    let settings = Settings { options: options.split_whitespace().map(String::from).collect(), ..Settings::default() };
    let save = session::start(&context, &Setup { game: game.into(), seed: None, settings }).unwrap().save;
    let lines = Frame::draw(&context, save, &News::default(), &HowToPlay::Clicks).unwrap().saved.to_lines().unwrap();
    let host = Host {
        how_to_play: HowToPlay::Clicks,
        clicks: Clicks::All,
        pace: Pace::Live,
        autosaves: true,
        word_error: |error| error.message.clone(),
    };
    let mut host = FakeHost {
        midend: Midend::open(&context, &home, host, Opening::Workbook(lines.clone())).unwrap(),
        context: &context,
        now: 0,
        search_time: 0,
        search: None,
        wake_at: None,
        lines,
        status: None,
        problem: None,
        paints: Vec::new(),
        boards: Vec::new(),
        stores: Vec::new(),
        put_away: Vec::new(),
        stops: 0,
    };
    host.send(Event::Edited { cells: None, formulas: None });
    test(&mut host);
}

impl FakeHost<'_> {
    /// Sends an event, and returns whether the midend handled it.
    pub fn send(&mut self, event: Event) -> bool {
        self.send_together(vec![event])
    }

    /// Ends the search, and sends its answer along with another event.
    pub fn send_with_answer(&mut self, event: Event) {
        let (_, search) = self.search.take().unwrap();
        self.send_together(vec![Event::Done(search.run(self.context)), event]);
    }

    fn send_together(&mut self, events: Vec<Event>) -> bool {
        let mut is_handled = false;
        let mut answers = Vec::new();
        self.wake_at = None;
        for effect in self.midend.handle(events, Duration::from_millis(self.now)) {
            match effect {
                Effect::Handled => is_handled = true,
                Effect::Paint(paint) => {
                    self.paints.push(self.now);
                    let drawn = self.midend.sheet().unwrap().drawn();
                    let text = |at| if drawn.text(at).is_empty() { "." } else { drawn.text(at) };
                    self.boards.push(drawn.board.area.cells().map(text).collect());
                    self.lines.resize(paint.save.count, String::new());
                    for line in paint.save.lines {
                        self.lines[line.row - 1] = line.text;
                    }
                }
                Effect::Status { text } => self.status = text,
                Effect::Problem { text } => self.problem = text,
                Effect::Wake { after } => self.wake_at = Some(self.now + after),
                Effect::Task(task) => answers.extend(self.run(task).map(Event::Done)),
                Effect::ReadWorkbook => answers.push(Event::Workbook(Box::default())),
                _ => {}
            }
        }
        for answer in answers {
            self.send(answer);
        }
        is_handled
    }

    fn run(&mut self, task: Task) -> Option<Done> {
        match task {
            Task::Search(search) => {
                assert!(self.search.is_none(), "two searches at once");
                self.search = Some((self.now + self.search_time, search));
                None
            }
            Task::StopSearch => {
                self.stops += 1;
                self.search = self.search.take().map(|(_, search)| (self.now, search));
                None
            }
            Task::Store(save) => {
                self.stores.push((self.now, *save));
                Some(Done::Store(Ok(Stored::Written { remarks: Vec::new() })))
            }
            Task::PutAway(save) => {
                self.put_away.push(*save);
                Some(Done::PutAway(Ok(None)))
            }
            Task::Prepare(_) => Some(Done::Prepare(Ok(None))),
            Task::ListGames => Some(Done::ListGames(Vec::new())),
        }
    }

    /// Lets time pass, and delivers every wake-up and search result that is due meanwhile.
    pub fn wait(&mut self, milliseconds: u64) {
        let end = self.now + milliseconds;
        loop {
            let answer_at = self.search.as_ref().map(|(time, _)| *time);
            let Some(next) = answer_at.into_iter().chain(self.wake_at).min().filter(|next| *next <= end) else { break };
            self.now = next;
            match self.search.take_if(|(time, _)| *time == next) {
                Some((_, search)) => self.send(Event::Done(search.run(self.context))),
                None => self.send(Event::Wake),
            };
        }
        self.now = end;
    }

    /// Delivers the next wake-up this many milliseconds after its time.
    pub fn wake_late(&mut self, milliseconds: u64) {
        self.now = self.wake_at.unwrap() + milliseconds;
        self.send(Event::Wake);
    }

    pub fn click(&mut self, gesture: Gesture, at: &str) {
        self.send(Event::Click { gesture, at: at.parse().unwrap() });
    }

    pub fn press(&mut self, button: Button, at: &str) -> bool {
        self.send(Event::Press { button, at: at.parse().ok(), count: None })
    }

    pub fn release(&mut self, button: Button, at: &str) -> bool {
        self.send(Event::Release { button, at: at.parse().ok() })
    }

    pub fn command(&mut self, name: &str) {
        self.send(Event::Command { name: name.into() });
    }

    /// The game that the hidden sheet holds.
    pub fn saved(&self) -> Save {
        SavedGame::from_lines(self.lines.iter().map(String::as_str)).unwrap().save
    }

    /// All the texts on the board's sheet.
    pub fn words(&self) -> String {
        let drawn = self.midend.sheet().unwrap().drawn();
        drawn.extent().cells().map(|at| drawn.text(at)).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" | ")
    }

    /// The moves that the hidden sheet has played, as they are spelled.
    pub fn moves(&self) -> Vec<String> {
        spelled_moves(self.context, &self.saved())
    }
}

pub fn spelled_moves(context: &Context, save: &Save) -> Vec<String> {
    let position = context.position(save).unwrap();
    save.moves().map(|played| played.spelled(&Viewer::default(), position.board().first)).collect()
}
