//! The game that is open in the page: the midend, and the tasks that it hands out.

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::arrival::{Arrival, Source};
use super::kept_game::{self, KeptGame, KeptWorkbook};
use super::searching::Searcher;
use super::{drawing, editing};
use crate::embedding::games::{Core, HeldGame};
use crate::error::{Code, Error, Result};
use crate::midend::{Clicks, Done, Effect, Event, Host, Midend, Opening, Pace, Stored, Task};
use crate::session::{DataSheet, HowToPlay, News, Save};

/// An open game, which is stored as it is played.
pub struct Playing<'a> {
    core: &'a Core<'a>,
    midend: Midend<'a>,
    opened: Duration,
    key: String,
    workbook: Option<KeptWorkbook>,
    /// The game's file as this tab last read or wrote it.
    known_file: Option<Vec<u8>>,
    pub searcher: Searcher<'a>,
}

impl<'a> Playing<'a> {
    pub fn open(core: &'a Core<'a>, arrival: Arrival, now: Duration) -> Result<Self> {
        let Core { context, home } = core;
        let HeldGame { mut save, news, source, .. } = arrival.game;
        let key = match &arrival.source {
            Source::Kept { key } => key.clone(),
            _ => kept_game::key_for(context, *home, &save),
        };
        let earlier = KeptGame::read(*home, &key)?;
        if let Some(earlier) = &earlier {
            let earlier = earlier.save()?;
            save.revision = save.revision.max(earlier.revision);
        }
        let host = Host {
            how_to_play: HowToPlay::Clicks,
            clicks: Clicks::SingleForDouble,
            pace: Pace::Live,
            autosaves: true,
            word_error: Error::on_sheet,
        };
        let midend = Midend::open(context, *home, host, Opening::Game(Box::new(save.clone()), Box::new(news)))?;
        let earlier_workbook = earlier.and_then(|earlier| earlier.workbook);
        let workbook = match (&arrival.source, source) {
            (Source::Workbook { name }, Some(source)) => {
                Some(KeptWorkbook::keep(context, *home, name.clone(), &source.bytes)?)
            }
            _ => earlier_workbook.clone(),
        };
        let known_file = home.read(&kept_game::file_name(&key))?;
        let searcher = Searcher::new(context);
        let mut playing = Self { core, midend, opened: now, key, workbook, known_file, searcher };
        if !matches!(arrival.source, Source::Kept { .. }) {
            playing.store(&save)?;
            earlier_workbook.map_or(Ok(()), |workbook| workbook.release(*home))?;
        }
        Ok(playing)
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn save(&self) -> &Save {
        self.midend.save().expect("the midend was opened with a game")
    }

    pub fn is_unsaved(&self) -> bool {
        self.midend.is_unsaved()
    }

    /// Returns the effects for the page.
    pub fn handle(&mut self, event: Event, now: Duration) -> Vec<Json> {
        let mut events = vec![event];
        let mut for_page = Vec::new();
        let mut wake = None;
        while !events.is_empty() {
            wake = None;
            for effect in self.midend.handle(std::mem::take(&mut events), now.saturating_sub(self.opened)) {
                match effect {
                    Effect::Task(task) => events.extend(self.run(task, &mut for_page)),
                    Effect::Show(shown) => for_page.push(json!({ "effect": "show", "view": drawing::view(&shown) })),
                    Effect::Wake { .. } => wake = Some(json!(effect)),
                    Effect::Keys { .. } | Effect::Problem { .. } => for_page.push(json!(effect)),
                    _ => {}
                }
            }
        }
        for_page.extend(wake);
        for_page.push(self.state());
        for_page
    }

    /// The game as it was last stored. After `Event::Close`, that is with the time that its clock shows.
    pub fn stored_save(&self) -> Result<Save> {
        self.known_file.as_deref().map_or_else(|| Ok(self.save().clone()), |file| KeptGame::parse(file)?.save())
    }

    /// The name for the workbook of the stored game, and its bytes.
    pub fn write_workbook(&mut self) -> Result<(String, Vec<u8>)> {
        let core = self.core;
        let mut save = self.stored_save()?;
        let mut game = HeldGame::of(save.clone(), News::default());
        let mut name = format!("{}.xlsx", save.game);
        if let Some(workbook) = &self.workbook {
            name.clone_from(&workbook.name);
            game = core.read(workbook.bytes(core.home)?)?;
        } else if save.data_sheet != DataSheet::None {
            // A data sheet is only ever added to a workbook that is there.
            game = core.read(core.write(&game)?)?;
        }
        let mut written = save.clone();
        if self.workbook.is_none() && save.data_sheet != DataSheet::None {
            written.data_sheet = DataSheet::Wanted;
        }
        game.go_on_to(written, News::default());
        let bytes = core.write(&game)?;

        // The next workbook of this game must have a higher revision than this one.
        save.revision = game.save.revision + 1;
        if let Some(open) = self.midend.save_mut() {
            open.revision = save.revision;
        }
        self.store(&save)?;
        Ok((name, bytes))
    }

    /// What the page needs to know of the game besides its view.
    fn state(&self) -> Json {
        let save = self.save();
        let refusal = self.midend.last_outcome().and_then(|outcome| outcome.as_ref().err());
        let script_error = refusal.or(self.midend.problem()).filter(|error| error.code == Code::Script);
        json!({
            "effect": "state",
            "key": self.key,
            "game": save.game,
            "turn": save.cursor,
            "workbook": self.workbook.as_ref().map(|workbook| &workbook.copy),
            "is_busy": self.midend.is_busy(),
            "is_unsaved": self.midend.is_unsaved(),
            "script_error": script_error.map(|error| editing::located(error, &save.game)),
        })
    }

    /// Returns the event that follows from the task at once, if one does.
    fn run(&mut self, task: Task, for_page: &mut Vec<Json>) -> Option<Event> {
        let done = match task {
            Task::Search(search) => {
                for_page.push(self.searcher.announce(search));
                // The player's move is stored first, so that a crash during a long search does not lose it.
                // Closing would pause a game whose ticks are running.
                return (self.midend.is_unsaved() && !self.midend.is_ticking()).then_some(Event::Close);
            }
            Task::StopSearch => {
                self.searcher.stop();
                return None;
            }
            Task::Store(save) => Done::Store(self.store(&save).map(|()| Stored::Written { remarks: Vec::new() })),
            Task::PutAway(save) => Done::PutAway(self.put_away(&save).map(|()| None)),
            // The page has the start page, the records and the editor itself.
            Task::Prepare(_) => Done::Prepare(Ok(None)),
            Task::ListGames => Done::ListGames(Vec::new()),
        };
        Some(Event::Done(done))
    }

    fn store(&mut self, save: &Save) -> Result<()> {
        let Core { context, home } = self.core;
        let file = home.read(&kept_game::file_name(&self.key))?;
        // Another tab's turns are never written over.
        let has_other_turns = file != self.known_file
            && file.is_some_and(|file| !KeptGame::parse(&file).is_ok_and(|kept| kept.is_continued_by(save)));
        if has_other_turns || !self.key.starts_with(&save.id) {
            self.key = kept_game::key_for(context, *home, save);
        }
        let bytes = KeptGame::of(context, save, self.workbook.clone())?.to_bytes()?;
        home.write(&kept_game::file_name(&self.key), &bytes)?;
        self.known_file = Some(bytes);
        Ok(())
    }

    /// The new game takes over the workbook, as it does the file of a game on a disk.
    fn put_away(&mut self, save: &Save) -> Result<()> {
        self.store(save)?;
        if save.is_untouched() {
            self.core.home.remove(&kept_game::file_name(&self.key))?;
        }
        Ok(())
    }
}
