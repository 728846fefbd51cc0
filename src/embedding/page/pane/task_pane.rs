//! Keeps a game and the open workbook in step.
//!
//! Excel's events can come late or not at all, and a co-author, the macros or Excel's undo can change the sheets at any
//! time. So the workbook alone says how the game stands. What the player does waits for a snapshot, and so does a paint.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::excel_game::{ExcelGame, Known, data_event};
use super::redrawing::redraw;
use super::snapshot::{Contents, SheetTexts, Snapshot};
use crate::embedding::games::{Core, HeldGame};
use crate::embedding::page::arrival::{Arrival, Source};
use crate::embedding::page::searching::Searcher;
use crate::embedding::page::{drawing, editing, kept_game};
use crate::error::{Code, Result};
use crate::midend::{Event, Shown};
use crate::session::{self, HowToPlay, News, Save};

/// The core's half of the task pane.
pub struct TaskPane<'a> {
    core: &'a Core<'a>,
    known: Option<Known>,
    /// The workbook's game as it was last known.
    found: Option<Save>,
    /// `None` while the pane only watches. It does so after someone else has changed the game, until the player acts.
    game: Option<ExcelGame<'a>>,
    /// The events that wait for the next snapshot.
    waiting: Vec<Event>,
    /// The game is to be taken up at the next snapshot, even if no event waits.
    is_wanted: bool,
    incoming: Option<Incoming>,
    /// The last reply drew the sheet afresh. If that did not help, drawing it again would not either.
    has_just_redrawn: bool,
    /// The carried scripts that the player has answered the question about.
    settled_scripts: BTreeMap<String, String>,
}

/// The game that is to be drawn at the next snapshot.
enum Incoming {
    /// The one that the hidden sheet holds by then.
    Own,
    Other(Box<Save>),
}

/// What follows from a snapshot.
pub enum Looked {
    Effects(Vec<Json>),
    /// The workbook's game carries scripts that the player must be asked about.
    Question(Box<Arrival>),
}

impl<'a> TaskPane<'a> {
    pub fn new(core: &'a Core<'a>) -> Self {
        Self {
            core,
            known: None,
            found: None,
            game: None,
            waiting: Vec::new(),
            is_wanted: false,
            incoming: None,
            has_just_redrawn: false,
            settled_scripts: BTreeMap::new(),
        }
    }

    pub fn save(&self) -> Option<&Save> {
        self.game.as_ref().and_then(|game| game.midend.save()).or(self.found.as_ref())
    }

    /// Forgets all that was not painted. With `at_once` the workbook's game is taken up now, and otherwise when the player
    /// next acts.
    pub fn reopen(&mut self, at_once: bool) -> Vec<Json> {
        self.close_game();
        self.known = None;
        self.incoming = None;
        self.has_just_redrawn = false;
        self.is_wanted = at_once;
        if !at_once {
            self.waiting.clear();
        }
        self.finish(Vec::new())
    }

    /// Has the present game drawn afresh.
    pub fn redraw(&mut self) -> Vec<Json> {
        self.incoming = Some(Incoming::Own);
        self.finish(Vec::new())
    }

    /// Takes a game about which nothing is left to ask.
    pub fn admit(&mut self, arrival: Arrival) -> Vec<Json> {
        self.settled_scripts = arrival.game.save.origin.files.clone();
        self.is_wanted = true;
        if !matches!(arrival.source, Source::OpenWorkbook) {
            self.incoming = Some(Incoming::Other(Box::new(arrival.game.save)));
        }
        self.finish(Vec::new())
    }

    pub fn handle(&mut self, event: Event, now: Duration) -> Vec<Json> {
        let is_from_player = !matches!(event, Event::Wake | Event::Done(_) | Event::Close);
        let effects = match &mut self.game {
            Some(game) if !is_from_player && self.waiting.is_empty() && !game.is_ahead() => {
                game.handle(vec![event], None, now)
            }
            None if !is_from_player => Vec::new(),
            _ => {
                self.waiting.push(event);
                Vec::new()
            }
        };
        self.finish(effects)
    }

    pub fn searcher(&mut self) -> Option<&mut Searcher<'a>> {
        Some(&mut self.game.as_mut()?.searcher)
    }

    pub fn take_snapshot(&mut self, snapshot: Snapshot, now: Duration) -> Result<Looked> {
        let looked = self.follow(snapshot, now);
        match looked {
            Ok(Looked::Effects(effects)) => Ok(Looked::Effects(self.finish(effects))),
            _ => {
                self.reopen(false);
                looked
            }
        }
    }

    fn follow(&mut self, snapshot: Snapshot, now: Duration) -> Result<Looked> {
        if self.needs_survey() && snapshot.survey.is_none() {
            return Ok(Looked::Effects(Vec::new()));
        }
        let has_just_redrawn = std::mem::take(&mut self.has_just_redrawn);
        if let Some(incoming) = self.incoming.take() {
            return self.draw_incoming(&snapshot, incoming).map(Looked::Effects);
        }

        let mut effects = Vec::new();
        if let Some(known) = &self.known {
            let board = snapshot.board_named(&known.board_name);
            if known.lines != snapshot.save {
                effects.push(notice("pane_changed"));
            } else if let Some(board) = board {
                let is_edited = !snapshot.is_passive && !board.has(&known.board)?;
                if self.can_go_on(&snapshot, board, is_edited)? {
                    let board = is_edited.then(|| board.clone());
                    return Ok(Looked::Effects(self.play(snapshot, board, now)));
                }
                // Any other paint that is held is the computer's, and is worked out again.
                if self.game.as_ref().is_some_and(|game| game.awaits_survey) {
                    effects.push(notice("pane_overtaken"));
                }
                self.is_wanted |= is_edited || self.game.is_some();
            } else {
                // The player may only have renamed the board's sheet.
                self.is_wanted |= !snapshot.is_passive && !snapshot.boards.is_empty();
            }
        }
        self.take_up(snapshot, effects, has_just_redrawn, now)
    }

    /// Whether the open game still fits the workbook, whose hidden sheet is unchanged.
    fn can_go_on(&self, snapshot: &Snapshot, board: &SheetTexts, is_edited: bool) -> Result<bool> {
        let Some(game) = &self.game else { return Ok(false) };
        if game.is_ahead() {
            return Ok(!is_edited && !snapshot.is_read_only(&board.name));
        }
        let stamp = game.midend.sheet().map_or("", |sheet| sheet.stamp());
        Ok(!is_edited || board.to_raw()?.has_stamp(stamp))
    }

    /// Starts over from what the workbook holds.
    fn take_up(
        &mut self,
        snapshot: Snapshot,
        mut effects: Vec<Json>,
        has_just_redrawn: bool,
        now: Duration,
    ) -> Result<Looked> {
        self.close_game();
        self.known = None;
        let is_wanted = std::mem::take(&mut self.is_wanted) || !self.waiting.is_empty();
        let contents = snapshot.contents()?;
        self.found = contents.save.clone();
        let Some(save) = &contents.save else {
            self.waiting.clear();
            return Ok(Looked::Effects(vec![json!({ "effect": "no_game" })]));
        };
        if save.origin.files != self.settled_scripts {
            let mut arrival = Arrival::of(HeldGame::of(save.clone(), News::default()));
            arrival.source = Source::OpenWorkbook;
            if arrival.question(self.core)?.is_some() {
                return Ok(Looked::Question(Box::new(arrival)));
            }
        }
        effects.extend(self.show(save)?);

        let Some(board) = current_board(&snapshot, &contents)? else {
            // A click was aimed at a picture that is not the game's.
            self.waiting.clear();
            if is_wanted && !has_just_redrawn {
                self.incoming = Some(Incoming::Own);
                effects.push(notice("pane_redrawn"));
            } else {
                effects.push(json!({ "effect": "problem", "text": self.phrase("pane_out_of_step")? }));
            }
            return Ok(Looked::Effects(effects));
        };
        let lines = snapshot.save.clone();
        self.known = Some(Known { lines: lines.clone(), board_name: board.name.clone(), board: board.to_window() });
        if is_wanted {
            self.game = Some(ExcelGame::open(self.core, lines, now)?);
            effects.extend(self.play(snapshot, Some(board), now));
        }
        Ok(Looked::Effects(effects))
    }

    /// Hands the waiting events to the game. `edited` is the board's sheet, if the midend does not know its texts.
    fn play(&mut self, mut snapshot: Snapshot, edited: Option<SheetTexts>, now: Duration) -> Vec<Json> {
        self.is_wanted = false;
        let (Some(game), Some(known)) = (&mut self.game, &mut self.known) else { return Vec::new() };
        game.midend.set_read_only(snapshot.is_read_only(&known.board_name));
        let mut events = Vec::new();
        if let Some(board) = edited {
            known.board = board.to_window();
            events.push(Event::Edited { cells: Some(board.cells), formulas: Some(board.formulas) });
        }
        // The snapshot's data sheet lacks what is still held.
        if !game.is_ahead() {
            events.push(data_event(&snapshot));
        }
        if std::mem::take(&mut game.awaits_survey) {
            events.extend(snapshot.survey.take().map(Event::Workbook));
        }
        events.append(&mut self.waiting);
        events.push(Event::Wake);
        let mut effects = game.handle(events, Some(&snapshot), now);
        effects.extend(game.release(known));
        effects
    }

    /// Draws a game in the place of the workbook's own, which is kept in the browser.
    fn draw_incoming(&mut self, snapshot: &Snapshot, incoming: Incoming) -> Result<Vec<Json>> {
        let Core { context, home } = self.core;
        let old = snapshot.contents()?;
        let save = match (incoming, &old.save) {
            (Incoming::Other(save), _) => *save,
            (Incoming::Own, Some(save)) => save.clone(),
            (Incoming::Own, None) => return Ok(self.reopen(true)),
        };
        if snapshot.is_read_only(snapshot.board(&old)?.map_or("", |board| &board.name)) {
            return Err(Code::Addin.because(self.phrase("read_only")?));
        }
        let mut effects = Vec::new();
        if let Some(old) = &old.save
            && !(save.shows_turns_of(old) && old.shows_turns_of(&save))
            && kept_game::keep(context, *home, old)?
        {
            effects.push(notice("pane_old_game_kept"));
        }
        effects.push(redraw(context, snapshot, &old, save)?);
        self.waiting.clear();
        self.reopen(true);
        self.has_just_redrawn = true;
        Ok(effects)
    }

    fn close_game(&mut self) {
        self.found = self.save().cloned();
        self.game = None;
        self.waiting.retain(|event| !matches!(event, Event::Done(_) | Event::Wake | Event::Close));
    }

    fn needs_survey(&self) -> bool {
        self.incoming.is_some() || self.game.as_ref().is_some_and(|game| game.awaits_survey)
    }

    fn phrase(&self, key: &str) -> Result<String> {
        let appearance = self.save().map(|save| save.appearance.clone()).unwrap_or_default();
        Ok(session::any_game(&self.core.context, &appearance)?.phrases().plain(key))
    }

    /// The effects that show a game in the pane before any midend has.
    fn show(&self, save: &Save) -> Result<Vec<Json>> {
        let context = &self.core.context;
        let view = session::draw(context, save, &News::default(), &HowToPlay::Clicks)?;
        let shown = Shown { game: context.game(save)?, view, is_refusal: false, takes_values: false };
        Ok(vec![
            json!({ "effect": "show", "view": drawing::view(&shown) }),
            json!({ "effect": "keys", "keys": shown.game.manifest().keys }),
            json!({ "effect": "problem", "text": null }),
        ])
    }

    /// Adds what ends every reply: the request for a snapshot if something waits for one, and the state.
    fn finish(&self, mut effects: Vec<Json>) -> Vec<Json> {
        let is_ahead = self.game.as_ref().is_some_and(ExcelGame::is_ahead);
        let must_look = is_ahead || self.is_wanted || self.incoming.is_some() || !self.waiting.is_empty();
        if must_look {
            effects.push(json!({ "effect": "look", "with_survey": self.needs_survey() }));
        }
        if let Some(save) = self.save() {
            effects.push(self.state(save, must_look));
        }
        effects
    }

    fn state(&self, save: &Save, must_look: bool) -> Json {
        let midend = self.game.as_ref().map(|game| &game.midend);
        let refusal = midend.and_then(|midend| midend.last_outcome()?.as_ref().err());
        let error = refusal.or(midend.and_then(|midend| midend.problem()));
        let script_error = error.filter(|error| error.code == Code::Script);
        json!({
            "effect": "state",
            "key": save.id,
            "game": save.game,
            "turn": save.cursor,
            "workbook": null,
            "is_busy": midend.is_some_and(|midend| midend.is_busy()),
            "is_unsaved": must_look,
            "script_error": script_error.map(|error| editing::located(error, &save.game)),
            "board_sheet": self.known.as_ref().map(|known| &known.board_name),
            "has_labels": midend.and_then(|midend| midend.sheet()).is_some_and(|sheet| sheet.drawn().board.has_labels()),
            "other_clicks": self.other_clicks(save),
        })
    }

    /// The gestures that Excel does not report and the game has a use for, each with its label.
    fn other_clicks(&self, save: &Save) -> Vec<Json> {
        let Ok(game) = self.core.context.game(save) else { return Vec::new() };
        let gestures = game.manifest().gestures_for(&save.options);
        let has_own_double_click = gestures.click.is_some() && gestures.double_click != gestures.click;
        let actions = [
            ("right_click", gestures.right_click.as_ref()),
            ("middle_click", gestures.middle_click.as_ref()),
            ("double_click", gestures.double_click.as_ref().filter(|_| has_own_double_click)),
        ];
        let used = actions.into_iter().filter(|(_, action)| action.is_some());
        used.map(|(gesture, _)| json!({ "gesture": gesture, "label": game.phrases().plain(gesture) })).collect()
    }
}

/// The board's sheet, unless it is gone or shows another turn than the hidden sheet has.
fn current_board(snapshot: &Snapshot, contents: &Contents) -> Result<Option<SheetTexts>> {
    let Some(board) = snapshot.board(contents)? else { return Ok(None) };
    Ok(board.to_raw()?.has_stamp(&contents.stamp).then(|| board.clone()))
}

/// The effect that shows one of the pane's phrases.
fn notice(phrase: &str) -> Json {
    json!({ "effect": "notice", "phrase": phrase })
}
