//! Turns clicks, keys, typed marks and commands into requests.

use super::reviewing::REVIEW_KEYS;
use super::state::{GamePage, Repaint, Request, Stage};
use crate::error::{Code, Result};
use crate::game::{Address, CellAction, Command, Document, Gestures, Input, MAIN_ACTION};
use crate::midend::effect::{Effect, MenuItem};
use crate::midend::event::{Event, Gesture};
use crate::midend::furniture::Furniture;
use crate::midend::pointer::{Stroke, Target};
use crate::midend::shared::Shared;
use crate::midend::task::{Done, Task};
use crate::session::{self, ReviewButton};
use crate::sheet::{self, Entries, WindowTexts};
use crate::text;

const REVIEW: Input = Input::Command(Command::Open(Document::Review));
const ESCAPE: &str = "escape";
const CLICKS_SWITCH: &str = "play_by_clicks";
/// The commands in a host's menu. `None` is a separator.
const MENU: [Option<&str>; 12] = [
    Some("new"),
    Some("undo"),
    Some("redo"),
    Some("hint"),
    Some("restart"),
    None,
    Some("review"),
    Some("records"),
    Some("games"),
    Some("edit"),
    None,
    Some(CLICKS_SWITCH),
];
/// The most key presses that may wait, so that a held key does not keep playing long after its release.
const MOST_WAITING_KEYS: usize = 8;

impl GamePage {
    /// Handles any event other than a mouse event or an edit.
    pub fn take(&mut self, shared: &mut Shared, event: Event) -> Result<()> {
        match event {
            Event::Key { key, at } => self.press_key(shared, key, at),
            Event::Typed { at, text } => self.act_at(shared, at, CellAction::Type(text)),
            Event::Move { text } => self.ask(shared, Input::Move(text)),
            Event::Command { name } => self.run_command(shared, &name),
            Event::Choose { name, value } => self.ask(shared, Input::Command(Command::Choose { name, value })),
            Event::DataEdited { cells, formulas } => {
                self.read_data_sheet(cells.map(|cells| WindowTexts { cells, formulas }));
                Ok(())
            }
            Event::ScriptsChanged => {
                self.have_scripts_changed = true;
                Ok(())
            }
            Event::Saving { sheets, workbook } => self.get_ready_to_be_saved(shared, &sheets, &workbook),
            Event::Saved => {
                self.note_saved();
                self.sit_again(shared)
            }
            Event::Close => {
                self.must_store = true;
                self.pause(shared)
            }
            Event::FileChanged => {
                self.give_way_to_file(shared);
                Ok(())
            }
            Event::Done(Done::Store(stored)) => self.note_stored(shared, stored?),
            Event::Done(Done::Prepare(Ok(file))) => {
                shared.effects.extend(file.map(|file| Effect::Open { file, replace: self.is_leaving }));
                Ok(())
            }
            Event::Done(Done::Prepare(Err(error))) => self.refuse(shared, error),
            Event::Done(done) => {
                self.note_done(done);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub fn note_edit(&mut self) {
        self.has_edit = true;
    }

    /// Turns what has just been typed into the sheet into a request. Returns whether the typing asked for anything.
    pub fn take_typing(&mut self, shared: &mut Shared) -> Result<bool> {
        if !self.has_edit || shared.is_read_only {
            return Ok(false);
        }
        self.ask_for_paint(Repaint::IfDamaged);
        let Some(request) = self.typed_request(shared)? else { return Ok(false) };
        self.add_request(shared, request)?;
        Ok(true)
    }

    /// Whether the game handles this gesture on the board.
    pub fn takes(&self, shared: &Shared, gesture: Gesture) -> bool {
        // The second half of an accidental double-click must not open the cell for editing.
        let follows_a_click = gesture == Gesture::DoubleClick && self.action(shared, Gesture::Click).is_some();
        follows_a_click || self.action(shared, gesture).is_some()
    }

    pub fn play(&mut self, shared: &mut Shared, stroke: Stroke) -> Result<()> {
        match stroke {
            Stroke::Click(gesture, Target::Button(button)) if gesture.presses_buttons() => {
                self.press_button(shared, &button.name).unwrap_or(Ok(()))
            }
            Stroke::Click(gesture, Target::Cell(cell)) => match self.action(shared, gesture) {
                Some(action) => self.act(shared, cell, CellAction::Click(action)),
                None => Ok(()),
            },
            Stroke::Drag { from: Target::Cell(from), to: Target::Cell(to) } => self.drag(shared, from, to),
            _ => Ok(()),
        }
    }

    pub fn furniture(&self, shared: &Shared) -> Furniture {
        let phrases = self.game.phrases();
        let mut keys = if self.takes_clicks { self.game.manifest().keys.clone() } else { Vec::new() };
        keys.extend(self.pause_key(shared).filter(|_| self.takes_clicks).map(String::from));
        if self.review.is_some() {
            keys = REVIEW_KEYS.map(|(key, _)| key.into()).into();
        } else if self.is_searching() || self.is_ticking() {
            keys.push(ESCAPE.into());
        }
        let item = |name: &str| MenuItem {
            name: name.into(),
            label: phrases.plain(name),
            checked: (name == CLICKS_SWITCH).then_some(self.takes_clicks),
        };
        let thinking = || format!("{} {}", phrases.plain("thinking"), phrases.plain("esc_stops"));
        let status = self.is_thinking_long(shared).then(thinking);
        Furniture { keys, menu: MENU.map(|name| name.map(item)).into(), status, problem: None }
    }

    fn gestures(&self) -> &Gestures {
        self.game.manifest().gestures_for(&self.save.options)
    }

    fn action(&self, shared: &Shared, gesture: Gesture) -> Option<String> {
        shared.host.clicks.action(self.gestures(), gesture).filter(|_| self.takes_clicks).map(String::from)
    }

    fn run_command(&mut self, shared: &mut Shared, name: &str) -> Result<()> {
        if name == CLICKS_SWITCH {
            self.takes_clicks = !self.takes_clicks;
            return Ok(());
        }
        // A dimmed button that does nothing has no name.
        if name.is_empty() {
            return Ok(());
        }
        let names = Command::MENU.map(|(name, _)| name);
        self.press_button(shared, name)
            .ok_or_else(|| Code::BadRequest.because(text::unknown("command", name, names)))?
    }

    /// Presses the button with this name. Returns `None` if there is no such button.
    fn press_button(&mut self, shared: &mut Shared, name: &str) -> Option<Result<()>> {
        let input = match ReviewButton::named(name) {
            Some(button) => self.press_review_button(button),
            None => Some(Input::Command(Command::named(name)?)),
        };
        Some(input.map_or(Ok(()), |input| self.ask(shared, input)))
    }

    /// Plays a drag as a click on the piece and then a click on its new cell. In a game without movable pieces, a drag
    /// plays nothing.
    fn drag(&mut self, shared: &mut Shared, from: Address, to: Address) -> Result<()> {
        let Some(action) = self.action(shared, Gesture::Click) else { return Ok(()) };
        let is_selected = self.save.selection.contains(&from);
        if self.running.is_some() || !(is_selected || session::starts_a_path(shared.context, &self.save, from)?) {
            return Ok(());
        }
        if !is_selected {
            self.act(shared, from, CellAction::Click(action.clone()))?;
        }
        self.act(shared, to, CellAction::Click(action))
    }

    fn press_key(&mut self, shared: &mut Shared, key: String, cursor: Option<Address>) -> Result<()> {
        if let Some((_, button)) = REVIEW_KEYS.iter().find(|(known, _)| *known == key && self.review.is_some()) {
            self.press_review_button(*button);
            return Ok(());
        }
        if key == ESCAPE {
            if self.is_searching() {
                shared.ask_for(Task::StopSearch);
            }
            return self.pause(shared);
        }
        if self.pause_key(shared) == Some(&key) {
            let command = if self.is_ticking() { Command::Pause } else { Command::Resume };
            return self.ask(shared, Input::Command(command));
        }
        if self.requests.len() >= MOST_WAITING_KEYS {
            return Ok(());
        }
        match cursor.filter(|_| !self.game.manifest().keys.contains(&key)) {
            Some(at) => self.action_of_key(key).map_or(Ok(()), |action| self.act_at(shared, at, action)),
            None => self.ask(shared, Input::Key(key)),
        }
    }

    /// What a key does to the cell under a host's cursor.
    fn action_of_key(&self, key: String) -> Option<CellAction> {
        let gestures = self.gestures();
        let main = gestures.click.as_deref().or(gestures.double_click.as_deref()).unwrap_or(MAIN_ACTION);
        let marks = &self.game.manifest().marks;
        let is_a_marks_letter = marks.letters.values().flatten().any(|it| text::folded(it) == text::folded(&key));
        let is_value = marks.typed && key.chars().count() == 1;
        match key.as_str() {
            "enter" => Some(CellAction::Click(main.into())),
            "space" => Some(CellAction::Click(gestures.right_click.as_deref().unwrap_or(main).into())),
            "delete" | "backspace" => Some(CellAction::Erase),
            "x" if marks.letters.is_empty() => Some(CellAction::Type(key)),
            _ => (is_a_marks_letter || is_value).then_some(CellAction::Type(key)),
        }
    }

    fn act_at(&mut self, shared: &mut Shared, at: Address, action: CellAction) -> Result<()> {
        match shared.surface.target_at(at)? {
            Some(Target::Cell(cell)) => self.act(shared, cell, action),
            _ => Ok(()),
        }
    }

    fn act(&mut self, shared: &mut Shared, cell: Address, action: CellAction) -> Result<()> {
        let input = shared.surface.cell_input(self.game.as_ref(), cell, action);
        self.ask(shared, Input::Cell(input))
    }

    /// Asks for one input. Marks that are waiting on the sheet come first, and take the place of a move.
    fn ask(&mut self, shared: &mut Shared, input: Input) -> Result<()> {
        if shared.is_read_only {
            return Err(Code::Addin.because(self.game.phrases().plain("read_only")));
        }
        let is_move = !matches!(input, Input::Command(_));
        if (is_move && !self.takes_moves(shared)) || (input == REVIEW && self.is_reviewing()) {
            self.skip_frames();
            return Ok(());
        }
        let request = match self.typed_request(shared)? {
            Some(typed) if is_move => typed,
            Some(typed) => Request { inputs: typed.inputs.map(|marks| [marks, vec![input]].concat()), ..typed },
            None => Request::of(vec![input]),
        };
        self.add_request(shared, request)
    }

    /// Whether a move is accepted now. A move that comes just before the computer's reply waits for the reply, so that
    /// quick play loses nothing. A move is dropped if it was aimed at a cleared level, or if the status bar has said
    /// that the computer is thinking. A review takes no moves, since its board shows another position.
    fn takes_moves(&self, shared: &Shared) -> bool {
        let is_level_cleared = shared.is_live() && self.running.is_some() && self.save.is_between_levels();
        !is_level_cleared && !self.is_thinking_long(shared) && !self.is_reviewing()
    }

    /// Whether a review is open, or has been asked for.
    pub(super) fn is_reviewing(&self) -> bool {
        let mut waiting = self.requests.iter().chain(self.running.iter().map(|running| &running.request));
        self.review.is_some() || waiting.any(|request| request.inputs() == [REVIEW])
    }

    /// The request that the typed entries make, or `None` if nothing on the sheet asks for anything.
    fn typed_request(&mut self, shared: &mut Shared) -> Result<Option<Request>> {
        self.has_edit = false;
        let Some(surface) = shared.surface.sheet() else { return Ok(None) };
        let entries = surface.take_entries()?;
        self.refused_marks = None;
        let drawn = surface.drawn();
        let has_marks = entries.ask_for_something()
            && !sheet::pending_cells(shared.context, &self.save, drawn, &entries)?.is_empty();
        if !has_marks && !entries.has_command() {
            return Ok(None);
        }
        // The marks come off the sheet at once. If they are refused, they are put back.
        self.ask_for_paint(Repaint::Changed);
        if has_marks && self.review.is_some() {
            return Ok(None);
        }
        let inputs = sheet::entry_inputs(self.game.as_ref(), drawn, &entries);
        Ok(Some(Request { inputs, entries: Some(Entries { command: None, ..entries }) }))
    }

    fn add_request(&mut self, shared: &mut Shared, request: Request) -> Result<()> {
        shared.problem = None;
        let Some(request) = self.pace_by(shared, request)? else { return Ok(()) };
        self.skip_frames();
        if matches!(request.inputs(), [Input::Command(Command::Undo | Command::Restart)]) && self.requests.is_empty() {
            self.abandon_thinking(shared);
        }
        self.requests.push_back(request);
        Ok(())
    }

    /// Stops the search for a reply or a hint, which is useless for a position that the player is about to leave.
    fn abandon_thinking(&mut self, shared: &mut Shared) {
        let Some(running) = &mut self.running else { return };
        let is_reply_or_hint = matches!(running.request.inputs.as_deref(), Ok([] | [Input::Command(Command::Hint)]));
        match running.stage {
            Stage::Searching if is_reply_or_hint => {
                running.stage = Stage::Abandoned;
                shared.ask_for(Task::StopSearch);
            }
            Stage::Due | Stage::Finished(_) if is_reply_or_hint => self.running = None,
            _ => {}
        }
    }
}
