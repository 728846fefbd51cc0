//! A game that is being played on Excel's sheets: its midend, and the tasks that it hands out.

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::redrawing::paint_effect;
use super::snapshot::Snapshot;
use crate::embedding::games::Core;
use crate::embedding::page::searching::Searcher;
use crate::embedding::page::{drawing, kept_game};
use crate::error::{Error, Result};
use crate::game::Document;
use crate::midend::{Clicks, Destination, Done, Effect, Event, Gesture, Host, Midend, Opening, Pace, Task};
use crate::session::HowToPlay;
use crate::sheet::WindowTexts;

/// What the pane takes the workbook to hold.
pub struct Known {
    pub lines: Vec<String>,
    pub board_name: String,
    pub board: WindowTexts,
}

/// An open game. Its changes to the sheets are held until a snapshot has shown that they still fit.
pub struct ExcelGame<'a> {
    core: &'a Core<'a>,
    pub midend: Midend<'a>,
    opened: Duration,
    held: Vec<Effect>,
    /// The midend has asked for a survey, and must get no other event before it.
    pub awaits_survey: bool,
    pub searcher: Searcher<'a>,
}

impl<'a> ExcelGame<'a> {
    pub fn open(core: &'a Core<'a>, lines: Vec<String>, now: Duration) -> Result<Self> {
        let host = Host {
            how_to_play: HowToPlay::Clicks,
            clicks: Clicks::SingleForDouble,
            pace: Pace::Sparing,
            // The save is on the hidden sheet after every paint, and Excel stores the file.
            autosaves: false,
            word_error: Error::on_sheet,
        };
        let midend = Midend::open(&core.context, core.home, host, Opening::Workbook(lines))?;
        let searcher = Searcher::new(&core.context);
        Ok(Self { core, midend, opened: now, held: Vec::new(), awaits_survey: false, searcher })
    }

    /// Whether the midend has got further than the sheets.
    pub fn is_ahead(&self) -> bool {
        self.awaits_survey || !self.held.is_empty()
    }

    /// Returns the effects that leave the sheets alone. The others are held.
    pub fn handle(&mut self, events: Vec<Event>, snapshot: Option<&Snapshot>, now: Duration) -> Vec<Json> {
        let mut events: Vec<Event> = events.into_iter().map(|event| self.aimed(event)).collect();
        let mut for_pane = Vec::new();
        let mut wake = None;
        while !events.is_empty() {
            wake = None;
            for effect in self.midend.handle(std::mem::take(&mut events), now.saturating_sub(self.opened)) {
                match effect {
                    Effect::Task(task) => events.extend(self.run(task, &mut for_pane).map(Event::Done)),
                    Effect::Show(shown) => for_pane.push(json!({ "effect": "show", "view": drawing::view(&shown) })),
                    Effect::Wake { .. } => wake = Some(json!(effect)),
                    Effect::Keys { .. } | Effect::Problem { .. } => for_pane.push(json!(effect)),
                    Effect::FindData { .. } => events.extend(snapshot.map(data_event)),
                    Effect::ReadWorkbook => self.awaits_survey = true,
                    Effect::Paint(_) | Effect::PaintData { .. } | Effect::AddDataSheet { .. } => self.held.push(effect),
                    _ => {}
                }
            }
            // Any further event would have the midend paint without the survey.
            if self.awaits_survey {
                events.retain(|event| matches!(event, Event::Done(_)));
            }
        }
        for_pane.extend(wake);
        for_pane
    }

    /// Gives out the held effects, and notes in `known` what the workbook holds after them.
    pub fn release(&mut self, known: &mut Known) -> Vec<Json> {
        let mut released = Vec::new();
        for effect in std::mem::take(&mut self.held) {
            let Effect::Paint(paint) = effect else {
                released.push(json!(effect));
                continue;
            };
            known.board.follow(&paint.patch);
            known.lines.resize(paint.save.count, String::new());
            for line in paint.save.lines {
                known.lines[line.row - 1] = line.text;
            }
            released.push(paint_effect(&known.board_name, &paint.patch, &known.lines, paint.bring_to_front));
        }
        released
    }

    /// The pane's switch turns every click into another gesture. On a button of the sheet it stays a plain click.
    fn aimed(&self, event: Event) -> Event {
        let Event::Click { at, .. } = event else { return event };
        let buttons = self.midend.sheet().map(|sheet| sheet.drawn().buttons_on_sheet()).unwrap_or_default();
        if buttons.iter().any(|button| button.contains(at)) {
            Event::Click { gesture: Gesture::Click, at }
        } else {
            event
        }
    }

    /// Returns the task's answer, if it has one by now.
    fn run(&mut self, task: Task, for_pane: &mut Vec<Json>) -> Option<Done> {
        let Core { context, home } = self.core;
        match task {
            Task::Search(search) => {
                for_pane.push(self.searcher.announce(search));
                None
            }
            Task::StopSearch => {
                self.searcher.stop();
                None
            }
            Task::PutAway(save) => Some(Done::PutAway(kept_game::keep(context, *home, &save).map(|_| None))),
            Task::Prepare(destination) => {
                let screen = match destination {
                    Destination::Document(Document::Records, _) => "records",
                    Destination::Document(Document::Script, _) => "editor",
                    _ => "start",
                };
                for_pane.push(json!({ "effect": "go_to", "screen": screen }));
                Some(Done::Prepare(Ok(None)))
            }
            Task::Store(_) | Task::ListGames => None,
        }
    }
}

pub fn data_event(snapshot: &Snapshot) -> Event {
    let data = snapshot.data.as_ref();
    Event::DataEdited { cells: data.map(|data| data.cells.clone()), formulas: data.map(|data| data.formulas.clone()) }
}
