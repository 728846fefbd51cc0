//! From the marks and the command on a sheet to a turn. Typing and clicking both come through here.

use super::save::{Actor, Turn};
use super::{Match, SearchLimit};
use crate::error::{Code, Error, Result};
use crate::game::Address;
use crate::game::{Event, MAIN_ACTION, Move, Position};
use crate::sheet::{Entries, Ink, LONGEST_MARK, Mark};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Hint,
    Restart,
    New,
}

impl Command {
    /// In the order of the drop-down list.
    pub const ALL: [(Self, &str); 5] = [
        (Self::Undo, "undo"),
        (Self::Redo, "redo"),
        (Self::Hint, "hint"),
        (Self::Restart, "restart"),
        (Self::New, "new"),
    ];
}

/// An action on a cell of the board.
struct Touch {
    at: Address,
    cell: Address,
    action: String,
}

impl Match {
    /// Does what a sheet asks for. If that is a new game, returns the old one.
    pub fn respond(&mut self, entries: &Entries, pace: &SearchLimit) -> Result<Option<Self>> {
        self.refuse_strays(entries)?;
        let Some((at, word)) = &entries.command else { return self.play_marks(entries).map(|()| None) };
        let marked = self.meant_cells(&entries.marks)?;
        if !marked.is_empty() {
            return Err(self.complaint(Code::PendingMarks, "marks_and_command", &marked));
        }
        let (typed, offered) = (text::folded(word), &self.save.imprint.choices);
        let is_meant = |&(index, (_, name)): &(usize, &(Command, &str))| {
            typed == *name || offered.get(index).is_some_and(|choice| text::folded(choice) == typed)
        };
        let Some((_, &(command, _))) = Command::ALL.iter().enumerate().find(is_meant) else {
            let message = self.words().say("unknown_command", &[&text::excerpt(word), at, &offered.join(", ")]);
            return Err(Code::UnclearMark.because(message).at([at]));
        };
        self.obey(command, pace)
    }

    /// If the command is for a new game, returns the old one.
    pub fn obey(&mut self, command: Command, pace: &SearchLimit) -> Result<Option<Self>> {
        match command {
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Hint => self.hint(pace)?,
            Command::Restart => self.restart()?,
            Command::New => return self.begin_again().map(Some),
        }
        Ok(None)
    }

    /// Plays a click, with the action that the script gives its gesture.
    pub fn click(&mut self, at: Address, cell: Address, action: &str) -> Result<()> {
        self.play_touches(vec![Touch { at: self.name_of(at, cell), cell, action: action.into() }], &[])
    }

    /// The cells whose entries would be lost if the sheet were written afresh.
    pub fn pending(&self, entries: &Entries) -> Result<Vec<String>> {
        let strays = entries.beside.iter().map(|stray| stray.at);
        let cells = self.meant_cells(&entries.marks)?.into_iter().chain(strays).map(|at| at.to_string());
        Ok(cells.chain(entries.on_history.iter().cloned()).collect())
    }

    /// Leaves out the erasures that mean nothing.
    fn meant_cells(&self, marks: &[Mark]) -> Result<Vec<Address>> {
        let mut cells = Vec::new();
        for mark in marks.iter().filter(|mark| self.position.has_cell(mark.cell)) {
            let erases = self.script().manifest().marks.erase;
            if mark.ink != Ink::Erased || (erases && self.position.mark_to_move(mark.cell, "erase")? != Ok(None)) {
                cells.push(self.name_of(mark.at, mark.cell));
            }
        }
        Ok(cells)
    }

    /// On a board of crossings, players go by the labels on its edges.
    fn name_of(&self, at: Address, cell: Address) -> Address {
        if self.save.imprint.board.doubled { self.position.board().first.plus(cell) } else { at }
    }

    fn complaint(&self, code: Code, phrase: &str, cells: &[impl ToString]) -> Error {
        let names = text::listed(cells.iter().map(ToString::to_string));
        code.because(self.words().say(phrase, &[&names])).at(cells.iter().map(ToString::to_string))
    }

    fn refuse_strays(&self, entries: &Entries) -> Result<()> {
        if !entries.beside.is_empty() {
            let beside = || entries.beside.iter().map(|stray| stray.at);
            let message = self.words().say("beside_board", &[&text::listed(beside()), &entries.board]);
            return Err(Code::StrayMark.because(message).at(beside()));
        }
        if !entries.on_history.is_empty() {
            return Err(self.complaint(Code::StrayMark, "on_history", &entries.on_history));
        }
        Ok(())
    }

    fn play_marks(&mut self, entries: &Entries) -> Result<()> {
        self.require_playing()?;
        let mut touches = Vec::new();
        for mark in entries.marks.iter().filter(|mark| self.position.has_cell(mark.cell)) {
            let at = self.name_of(mark.at, mark.cell);
            let unclear = |why| {
                Code::UnclearMark.because(self.words().say("unclear_mark", &[&at, &self.words().plain(why)])).at([at])
            };
            let action = self.action_of(&mark.ink).map_err(unclear)?;
            touches.extend(action.map(|action| Touch { at, cell: mark.cell, action }));
        }
        self.play_touches(touches, &entries.notes)
    }

    /// Fails with the key of the text that says what is wrong.
    fn action_of(&self, ink: &Ink) -> Result<Option<String>, &'static str> {
        let marking = &self.script().manifest().marks;
        match ink {
            Ink::Erased => Ok(marking.erase.then(|| "erase".into())),
            Ink::Typed(typed) if !marking.letters.is_empty() => {
                let typed = text::folded(typed);
                let found =
                    marking.letters.iter().find(|(_, letters)| letters.iter().any(|it| text::folded(it) == typed));
                found.map(|(action, _)| Some(action.clone())).ok_or("unclear")
            }
            Ink::Typed(typed) if typed.chars().count() > LONGEST_MARK => Err("long_mark"),
            Ink::Painted(_) if !marking.letters.is_empty() => Err("unclear"),
            Ink::Typed(_) | Ink::Painted(_) => Ok(Some(MAIN_ACTION.into())),
        }
    }

    fn play_touches(&mut self, touches: Vec<Touch>, notes: &[Address]) -> Result<()> {
        self.require_playing()?;
        let played =
            if self.script().manifest().marks.many { self.play_all(touches)? } else { self.play_one(&touches)? };
        if played {
            return Ok(());
        }
        let mut refusal = Code::NoMark.because(self.words().plain("no_mark"));
        if !notes.is_empty() {
            let elsewhere = self.complaint(Code::NoMark, "text_elsewhere", notes);
            refusal = Error { message: format!("{} {}", refusal.message, elsewhere.message), ..elsewhere };
        }
        Err(refusal)
    }

    /// The legal move that a touch stands for, if it stands for any.
    fn checked(&self, touch: &Touch) -> Result<Option<Move>> {
        let refusal = |reason: String| self.refusal(&touch.at.to_string(), &reason).at([touch.at]);
        let Some(chosen) = self.position.mark_to_move(touch.cell, &touch.action)?.map_err(refusal)? else {
            return Ok(None);
        };
        self.position.why_illegal(&chosen)?.map_or(Ok(Some(chosen)), |reason| Err(refusal(reason)))
    }

    fn play_one(&mut self, touches: &[Touch]) -> Result<bool> {
        let mut meant = Vec::new();
        for touch in touches {
            match self.position.mark_to_move(touch.cell, &touch.action)? {
                Ok(None) => {}
                chosen => meant.push((touch, chosen.ok().flatten())),
            }
        }
        let Some((first, first_move)) = meant.first() else { return Ok(false) };
        for (_, other) in &meant[1..] {
            if !first_move
                .as_ref()
                .zip(other.as_ref())
                .map_or(Ok(false), |(one, other)| self.position.is_same_move(one, other))?
            {
                let cells: Vec<Address> = meant.iter().map(|(touch, _)| touch.at).collect();
                return Err(self.complaint(Code::TooManyMarks, "too_many", &cells));
            }
        }
        self.checked(first)?.map_or(Ok(false), |chosen| self.play_turn(&chosen, Actor::Player).map(|()| true))
    }

    /// The marks that go first, such as flags, may be what makes the others legal.
    fn play_all(&mut self, touches: Vec<Touch>) -> Result<bool> {
        let goes_first = |touch: &Touch| self.script().manifest().marks.first.contains(&touch.action);
        let (early, late): (Vec<_>, Vec<_>) = touches.into_iter().partition(goes_first);
        let (mut turn, mut left_over, mut any) = (Turn::default(), Vec::new(), false);
        for group in [early, late] {
            let mut moves = Vec::new();
            for touch in &group {
                moves.extend(self.checked(touch)?.map(|chosen| (touch.at, chosen)));
            }
            let before = self.position.duplicate()?;
            for (at, chosen) in moves {
                if turn.event == Some(Event::Level) || self.position.is_over()? {
                    left_over.extend((!self.is_done_already(&chosen, &*before)?).then_some(at));
                } else if !self.is_done_already(&chosen, &*before)? {
                    if let Some(reason) = self.position.why_illegal(&chosen)? {
                        return Err(self.refusal(&at.to_string(), &reason).at([at]));
                    }
                    // Undo stops just after a deal, so what follows one is a turn of its own.
                    if turn.event == Some(Event::Deal) {
                        self.log(std::mem::take(&mut turn))?;
                    }
                    self.step(&mut turn, &chosen, Actor::Player)?;
                    any = true;
                }
            }
        }
        if !left_over.is_empty() {
            self.notices.push(self.words().say("left_over", &[&text::listed(left_over)]));
        }
        self.finish_turn(turn).map(|()| any)
    }

    fn is_done_already(&self, chosen: &Move, before: &dyn Position) -> Result<bool> {
        Ok(before.board() == self.position.board() && self.position.is_redundant(chosen, before)?)
    }
}
