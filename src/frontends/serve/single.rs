//! The requests of a client that keeps the save itself. Each request opens a midend, gives it the request's events, and
//! gathers its effects into one reply.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::client::{self, Client};
use super::protocol::{Operation, bad_request, parse};
use crate::error::Result;
use crate::frontends::driver::Errands;
use crate::frontends::wording::{self, WordedError};
use crate::game::{Address, Area, Command};
use crate::home::preferences::Preferences;
use crate::midend::{Effect, Event, Gesture, Midend, Opening, Pace};
use crate::session::{self, Context};
use crate::sheet::history::{HistoryChange, ShownSheet};
use crate::sheet::{Guide, Patch, Survey};
use crate::store::home::Home;
use crate::store::{start_sheet, writing};
use crate::text;

/// The keys of the phrases that a client needs for its own controls, apart from the commands.
const WORDS: [&str; 6] = ["time", "play_by_clicks", "thinking", "esc_stops", "read_only", "window_kept"];

#[derive(Deserialize)]
struct Request {
    #[serde(default)]
    save: Vec<String>,
    #[serde(default)]
    client: Client,
    file: Option<PathBuf>,
    cells: Option<Vec<Vec<String>>>,
    formulas: Option<Vec<Area>>,
    data: Option<DataCells>,
    gesture: Option<Gesture>,
    at: Option<Address>,
    command: Option<String>,
    key: Option<String>,
    #[serde(default)]
    two_parts: bool,
    #[serde(default)]
    edited: bool,
    /// In milliseconds.
    elapsed: Option<u64>,
    #[serde(default)]
    sheets: Vec<ShownSheet>,
    #[serde(default)]
    workbook: Survey,
}

/// What the data sheet holds. `cells` is `None` if the workbook has no data sheet.
#[derive(Deserialize)]
struct DataCells {
    cells: Option<Vec<Vec<String>>>,
    formulas: Option<Vec<Area>>,
}

/// One change to the data sheet. It has the same form as the effect of its name.
#[derive(Serialize)]
#[serde(tag = "effect", rename_all = "snake_case")]
enum DataEffect {
    AddDataSheet { name: String },
    PaintData { patch: Box<Patch> },
}

/// The answer to one request from a client that keeps the save itself.
#[derive(Default, Serialize)]
pub struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<Description>,
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<bool>,
    /// In milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pause: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<WordedError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paint: Option<Patch>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    data: Vec<DataEffect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<HistoryChange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    save: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<PathBuf>,
}

/// The facts that a client needs to tell which of its events are meant for the game.
#[derive(Default, Serialize)]
struct Description {
    name: String,
    turn: usize,
    board: Area,
    extent: Area,
    guide: String,
    data_guide: String,
    gestures: Vec<Gesture>,
    keys: Vec<String>,
    buttons: Vec<Area>,
    /// The milliseconds on the clock, while it runs.
    clock: Option<u64>,
    words: serde_json::Map<String, Json>,
}

pub fn answer(context: &Context, home: &Home, operation: Operation, line: &[u8]) -> Result<Reply> {
    let mut request: Request = parse(line)?;
    context.refresh();
    if operation == Operation::Start {
        let open = start_sheet::write(context, home, request.client == Client::Macros)?;
        return Ok(Reply { open: Some(open), ..Reply::default() });
    }
    let pace = Pace::OneStep { in_two_parts: request.two_parts, is_timed: request.elapsed.is_some() };
    let host = request.client.host(request.file.as_deref(), pace);
    let errands = request.client.errands(context, home, request.file.as_deref());
    let mut midend = Midend::open(context, home, host, Opening::Workbook(std::mem::take(&mut request.save)))?;
    match operation {
        Operation::Play => play(&mut midend, &errands, request),
        Operation::History => history(&midend, &errands, &request),
        _ => Ok(Reply { game: Some(describe(&midend, &errands, request.client)?), ..Reply::default() }),
    }
}

fn play(midend: &mut Midend, errands: &Errands, request: Request) -> Result<Reply> {
    client::require_fresh(errands.file.as_deref(), midend.save())?;
    errands.admit(midend);
    let now = Duration::from_millis(request.elapsed.unwrap_or_default());
    let client = request.client;
    let mut events = request.into_events()?;
    let mut reply = Reply::default();
    while !events.is_empty() {
        for effect in midend.handle(std::mem::take(&mut events), now) {
            match effect {
                Effect::Task(task) => events.extend(errands.run(task).map(Event::Done)),
                Effect::Paint(paint) => reply.paint = Some(paint.patch),
                Effect::AddDataSheet { name } => reply.data.push(DataEffect::AddDataSheet { name }),
                Effect::PaintData { patch } => reply.data.push(DataEffect::PaintData { patch }),
                Effect::Open { file, .. } => reply.open = Some(file),
                _ => {}
            }
        }
    }
    if let Some(problem) = midend.problem().filter(|_| reply.paint.is_none()) {
        return Err(problem.clone());
    }
    let outcome = midend.last_outcome();
    // On the start sheet no moves are played, so a new drawing counts as "played".
    let played = midend.save().map_or(reply.paint.is_some(), |_| matches!(outcome, Some(Ok(()))));
    let pause = midend.save().and_then(|save| save.pause()).filter(|_| played);
    let refusal = outcome.and_then(|outcome| outcome.as_ref().err()).or(midend.problem());
    Ok(Reply {
        game: Some(describe(midend, errands, client)?),
        played: Some(played),
        pause: pause.map(|pause| pause.as_millis() as u64),
        refusal: refusal.map(wording::for_window),
        save: reply.paint.is_some().then(|| save_lines(midend)),
        ..reply
    })
}

fn history(midend: &Midend, errands: &Errands, request: &Request) -> Result<Reply> {
    let history = midend.history(&request.sheets, &request.workbook)?;
    if let (Some(file), Some(save)) = (&errands.file, midend.save()) {
        // A failure is ignored, since the window must be saved even if no copy can be kept beside its file.
        let _ = writing::expect_save(errands.context, errands.home, save, file, &wording::run_advance);
    }
    Ok(Reply { history: Some(history), save: Some(save_lines(midend)), ..Reply::default() })
}

fn save_lines(midend: &Midend) -> Vec<String> {
    midend.sheet().map(|sheet| sheet.lines().to_vec()).unwrap_or_default()
}

fn describe(midend: &Midend, errands: &Errands, client: Client) -> Result<Description> {
    let Errands { context, home, .. } = *errands;
    let game = match midend.save() {
        Some(save) => context.game(save)?,
        None => session::any_game(context, &Preferences::read(home).appearance(home))?,
    };
    let words = Command::MENU.map(|(name, _)| name).into_iter().chain(WORDS);
    let words = words.map(|key| (key.into(), game.phrases().plain(key).into())).collect();
    let data_guide = Guide::Data(Vec::new()).to_string();
    let mut description = Description { words, data_guide, ..Description::default() };
    if let Some(sheet) = midend.sheet() {
        description.board = sheet.drawn().board_on_sheet();
        description.extent = sheet.drawn().window_extent();
        description.buttons = sheet.drawn().buttons_on_sheet();
        description.guide = Guide::Board(sheet.stamp().into()).to_string();
    }
    if let Some(save) = midend.save() {
        let gestures = game.manifest().gestures_for(&save.options);
        let all = [Gesture::Click, Gesture::DoubleClick, Gesture::RightClick];
        let is_clock_running = session::is_clock_running(save, context.position(save)?.as_ref())?;
        description.name = save.game.clone();
        description.turn = save.cursor;
        description.gestures = all.into_iter().filter(|it| client.clicks().action(gestures, *it).is_some()).collect();
        description.keys = game.manifest().keys.clone();
        description.clock = save.milliseconds.filter(|_| is_clock_running);
    }
    Ok(description)
}

impl Request {
    fn into_events(self) -> Result<Vec<Event>> {
        let mut events = vec![Event::Edited { cells: self.cells, formulas: self.formulas }];
        if let Some(DataCells { cells, formulas }) = self.data {
            events.push(Event::DataEdited { cells, formulas });
        }
        if self.edited {
            events.push(Event::ScriptsChanged);
        }
        let commands = Command::MENU.map(|(name, _)| name);
        match (self.gesture, self.command, self.key) {
            (None, None, None) => {}
            (Some(gesture), None, None) => {
                let at = self.at.ok_or_else(|| bad_request("a gesture needs the cell that it is at"))?;
                events.push(Event::Click { gesture, at });
            }
            (None, Some(name), None) if commands.contains(&name.as_str()) => events.push(Event::Command { name }),
            (None, Some(name), None) => return Err(bad_request(text::unknown("command", &name, commands))),
            (None, None, Some(key)) => events.push(Event::Key { key, at: None }),
            _ => return Err(bad_request("give only one of a gesture, a command and a key")),
        }
        Ok(events)
    }
}
