//! What the page can ask for. `web/src/core/protocol.ts` has the same requests, with their replies.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::arrival::{Answer, Arrival};
use super::kept_game::{self, KeptGame};
use super::pane::{Looked, Snapshot, TaskPane};
use super::playing::Playing;
use super::searching::Searcher;
use super::{backup, editing, link, lists};
use crate::embedding::games::{Core, HeldGame};
use crate::error::{Code, Error, Result};
use crate::game::Settings;
use crate::home::preferences::{self, Preferences};
use crate::midend::Event;
use crate::session::{self, News, Save, Setup, Step};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request {
    Phrases { language: Option<String> },
    StartPage,
    Sample { game: String },
    ChooseLook { name: String, value: String },
    Records,
    Statistics,
    Forget { key: String },
    Export,
    Import,

    Start { game: String },
    Resume { key: String },
    OpenWorkbook { name: String },
    OpenLink { link: String },
    OpenRecord { game: String, option: String, pick: Option<NonZeroUsize> },
    Answer { answer: Answer },

    Event { event: Json },
    Search,
    Found,
    FilesChanged { names: Vec<String> },
    Leave,
    Workbook,
    Link { from_start: bool },

    Reopen { at_once: bool },
    Snapshot { snapshot: Snapshot },
    Redraw,

    Script { game: String },
    KeepDraft { game: String, text: String },
    EditScript { game: String, text: String },
    RemoveScript { game: String },
    AddScript { name: String, text: Option<String> },
    Check { game: String, text: String },
    Simulate { game: String, text: String },
}

/// The answer to one request: JSON, and perhaps the bytes of a file.
pub struct Reply {
    pub fields: Json,
    pub bytes: Vec<u8>,
}

impl From<Json> for Reply {
    fn from(fields: Json) -> Self {
        Self { fields, bytes: Vec::new() }
    }
}

impl From<Vec<u8>> for Reply {
    fn from(bytes: Vec<u8>) -> Self {
        Self { fields: json!({}), bytes }
    }
}

/// One tab of the web page. It has one game open at a time, and keeps all its games in the core's home.
pub struct WebPage<'a> {
    core: &'a Core<'a>,
    playing: Option<Playing<'a>>,
    /// In Excel's task pane, this takes the place of `playing`.
    pane: Option<TaskPane<'a>>,
    /// A game that opens once the player has answered a question about it.
    arrival: Option<Arrival>,
    /// The time of the request that is being answered.
    now: Duration,
}

impl<'a> WebPage<'a> {
    pub fn new(core: &'a Core<'a>) -> Self {
        Self { core, playing: None, pane: None, arrival: None, now: Duration::ZERO }
    }

    /// The page beside a workbook in Excel. Its games are played on that workbook's sheets.
    pub fn in_task_pane(core: &'a Core<'a>) -> Self {
        Self { pane: Some(TaskPane::new(core)), ..Self::new(core) }
    }

    /// `bytes` are those of the file that the request is about. `now` counts from any fixed moment.
    pub fn answer(&mut self, request: Json, bytes: Vec<u8>, now: Duration) -> Result<Reply> {
        self.now = now;
        let core = self.core;
        Ok(match serde_json::from_value(request).map_err(bad_request)? {
            Request::Phrases { language } => lists::phrases(core, language)?.into(),
            Request::StartPage => lists::start_page(core)?.into(),
            Request::Sample { game } => lists::sample(core, &game)?.into(),
            Request::ChooseLook { name, value } => {
                preferences::remember(core.home, "", &[(name, value)]);
                done()
            }
            Request::Records => lists::records(core)?.into(),
            Request::Statistics => lists::records_table(core)?.to_workbook()?.into(),
            Request::Forget { key } => kept_game::forget(core.home, &key).map(|()| done())?,
            Request::Export => backup::export(core.home)?.into(),
            Request::Import => json!({ "added": backup::import(core.home, &bytes)? }).into(),

            Request::Start { game } => self.start(&game)?,
            Request::Resume { key } => self.admit(Arrival::of_kept_game(core, key)?)?,
            Request::OpenWorkbook { name } => {
                let arrival = Arrival::of_workbook(core, &name, bytes);
                self.admit(arrival.map_err(|error| error.in_file(name.as_ref()))?)?
            }
            Request::OpenLink { link } => {
                self.admit(Arrival::of(HeldGame::of(link::decode(&link)?, News::default())))?
            }
            Request::OpenRecord { game, option, pick } => {
                self.admit(Arrival::of_record(core, game, &option, bytes, pick)?)?
            }
            Request::Answer { answer } => {
                let mut arrival = self.arrival.take().ok_or_else(|| bad_request("nothing was asked"))?;
                arrival.take_answer(core, answer)?;
                self.admit(arrival)?
            }

            Request::Event { event } => self.handle(serde_json::from_value(event).map_err(bad_request)?),
            Request::Search => {
                if let Some(searcher) = self.searcher() {
                    searcher.run();
                }
                done()
            }
            Request::Found => match self.searcher().and_then(Searcher::take_found) {
                Some(found) => self.handle(found),
                None => done(),
            },
            Request::FilesChanged { names } => self.follow_files(&names)?,
            Request::Leave => {
                self.leave();
                done()
            }
            Request::Workbook => {
                let effects = self.playing()?.handle(Event::Close, now);
                let (name, bytes) = self.playing()?.write_workbook()?;
                Reply { fields: json!({ "name": name, "effects": effects }), bytes }
            }
            Request::Link { from_start } => {
                let effects = self.playing()?.handle(Event::Close, now);
                let save = self.playing()?.stored_save()?;
                let save = if from_start { link::same_deal(&core.context, &save)? } else { save };
                json!({ "link": link::encode(save)?, "effects": effects }).into()
            }

            Request::Reopen { at_once } => effects(self.pane()?.reopen(at_once)),
            Request::Snapshot { snapshot } => match self.pane()?.take_snapshot(snapshot, now)? {
                Looked::Effects(list) => effects(list),
                Looked::Question(arrival) => self.admit(*arrival)?,
            },
            Request::Redraw => effects(self.pane()?.redraw()),

            Request::Script { game } => editing::open(core, &game, self.open_save())?.into(),
            Request::KeepDraft { game, text } => editing::keep_draft(core, &game, &text).map(|()| done())?,
            Request::EditScript { game, text } => match editing::try_script(core, &game, &text) {
                Ok(()) => self.follow_script(&game)?,
                Err(error) => json!({ "script_error": editing::located(&error, &game) }).into(),
            },
            Request::RemoveScript { game } => editing::remove(core, &game).map(|()| done())?,
            Request::AddScript { name, text } => self.start(&editing::add(core, &name, text)?)?,
            Request::Check { game, text } => editing::check(core, &game, &text)?.into(),
            Request::Simulate { game, text } => editing::simulate(core, &game, &text)?.into(),
        })
    }

    fn playing(&mut self) -> Result<&mut Playing<'a>> {
        self.playing.as_mut().ok_or_else(|| bad_request("no game is open"))
    }

    fn pane(&mut self) -> Result<&mut TaskPane<'a>> {
        self.pane.as_mut().ok_or_else(|| bad_request("this is not a task pane"))
    }

    fn open_save(&self) -> Option<&Save> {
        match &self.pane {
            Some(pane) => pane.save(),
            None => self.playing.as_ref().map(Playing::save),
        }
    }

    fn searcher(&mut self) -> Option<&mut Searcher<'a>> {
        match &mut self.pane {
            Some(pane) => pane.searcher(),
            None => Some(&mut self.playing.as_mut()?.searcher),
        }
    }

    /// An event that was under way when its game was left does nothing.
    fn handle(&mut self, event: Event) -> Reply {
        if let Some(pane) = &mut self.pane {
            return effects(pane.handle(event, self.now));
        }
        match &mut self.playing {
            Some(playing) => effects(playing.handle(event, self.now)),
            None => done(),
        }
    }

    fn start(&mut self, game: &str) -> Result<Reply> {
        let Core { context, home } = self.core;
        context.refresh();
        let settings = Preferences::read(*home).beneath(context, *home, game, Settings::default())?;
        let Step { save, news, .. } = session::start(context, &Setup { game: game.into(), seed: None, settings })?;
        self.leave();
        kept_game::forget_untouched(*home, game)?;
        self.admit(Arrival::of(HeldGame::of(save, news)))
    }

    /// Opens the game, or asks the player what must be settled first.
    fn admit(&mut self, arrival: Arrival) -> Result<Reply> {
        if let Some(question) = arrival.question(self.core)? {
            self.arrival = Some(arrival);
            return Ok(json!({ "question": question }).into());
        }
        if let Some(pane) = &mut self.pane {
            return Ok(effects(pane.admit(arrival)));
        }
        // The game that is open may be an earlier copy of this one, so it is stored before the two are compared.
        self.handle(Event::Close);
        self.playing = Some(Playing::open(self.core, arrival, self.now)?);
        Ok(self.handle(Event::Wake))
    }

    fn leave(&mut self) {
        self.handle(Event::Close);
        self.playing = None;
    }

    /// Another tab has changed these files of the home.
    fn follow_files(&mut self, names: &[String]) -> Result<Reply> {
        let Some(playing) = &self.playing else { return Ok(done()) };
        let key = playing.key().to_owned();
        if names.contains(&kept_game::file_name(&key)) && !playing.is_unsaved() {
            // The other tab is still working out the reply to an unfinished turn.
            let is_settled = KeptGame::read(self.core.home, &key)?.is_some_and(|kept| !kept.is_unfinished);
            if is_settled {
                let arrival = Arrival::of_kept_game(self.core, key)?;
                self.playing = None;
                return self.admit(arrival);
            }
        }
        let has_script = names.iter().any(|name| name.starts_with("scripts/"));
        Ok(if has_script { self.handle(Event::ScriptsChanged) } else { done() })
    }

    /// Shows an edited script. A game that it does not apply to, or cannot draw, stays stored and gives way to a new one.
    fn follow_script(&mut self, game: &str) -> Result<Reply> {
        match self.open_save() {
            Some(save) if editing::can_follow(self.core, game, save) => Ok(self.handle(Event::ScriptsChanged)),
            _ => self.start(game),
        }
    }
}

fn effects(effects: Vec<Json>) -> Reply {
    json!({ "effects": effects }).into()
}

fn done() -> Reply {
    json!({}).into()
}

fn bad_request(cause: impl ToString) -> Error {
    Code::BadRequest.because(cause.to_string())
}
