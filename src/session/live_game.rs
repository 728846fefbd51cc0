//! The working copy of a game during one step. If the step is refused, the copy is simply dropped.

use std::rc::Rc;

use super::saving::replay::update_checkpoint;
use super::saving::results::GameResult;
use super::saving::save::{Actor, DataSheet, Help, MOST_MOVES, PlayedMove, Save, Scores, Turn, Unfinished};
use super::turns::seats::Seats;
use crate::engines::budget::Budget;
use crate::engines::stop::Stop;
use crate::error::{Code, Error, Result};
use crate::game::{Advice, AnimationFrame, Document, Event, Game, Move, Position, Snapshot};
use crate::search::computer;
use crate::session::turns::frames::Frames;
use crate::session::turns::scores;

const MOST_REPLIES: usize = 1000;

/// The messages and requests of one step. The panel shows them until the next step.
#[derive(Default)]
pub struct News {
    pub notices: Vec<String>,
    pub advice: Option<Advice>,
    pub problem: Option<String>,
    /// What the front end is asked to open.
    pub open: Option<Document>,
    /// The settings that were chosen on the sheet, each with its value.
    pub choices: Vec<(String, String)>,
    /// What to show before the new position, if the step was asked for frames.
    pub frames: Vec<AnimationFrame>,
    /// The side whose move has covered the sheet. Its player is still there, and may be shown what the move did.
    pub mover: Option<String>,
    /// The game is open, and its ticks are running. Only the midend sets this.
    pub is_ticking: bool,
}

/// A new save, and what happened on the way to it.
pub struct Step {
    pub save: Save,
    pub news: News,
    /// The games and levels that ended.
    pub results: Vec<GameResult>,
    /// The game that a new game replaced in this step.
    pub replaced: Option<Save>,
}

impl Step {
    /// A step that changes nothing, to draw a game again, perhaps with a problem in its panel.
    pub fn unchanged(save: &Save, problem: Option<String>) -> Self {
        Self { save: save.clone(), news: News { problem, ..News::default() }, results: Vec::new(), replaced: None }
    }
}

pub fn require_playing(position: &dyn Position) -> Result<()> {
    if position.is_over()? { Err(Code::GameOver.because(position.game().phrases().plain("game_over"))) } else { Ok(()) }
}

/// A game while a step works on it: its script, its position, and the save that the step will return.
pub struct LiveGame {
    pub game: Rc<dyn Game>,
    pub position: Box<dyn Position>,
    pub save: Save,
    /// The moves made since the last turn was logged.
    pub turn: Turn,
    pub news: News,
    pub results: Vec<GameResult>,
    /// The game that the step began with, if a new game has replaced it.
    pub replaced: Option<Save>,
    /// The turn may be left unfinished.
    pub may_pause: bool,
    /// The frames so far, or `None` unless somebody is watching the step.
    pub frames: Option<Frames>,
    /// Ends the search for a reply.
    pub stop: Stop,
}

impl LiveGame {
    pub fn open(game: Rc<dyn Game>, save: Save) -> Result<Self> {
        let position = game.clone().restore(&save.options, &save.current)?;
        let mut live = Self {
            game,
            position,
            save,
            turn: Turn::default(),
            news: News::default(),
            results: Vec::new(),
            replaced: None,
            may_pause: false,
            frames: None,
            stop: Stop::default(),
        };
        live.note_scripts();
        Ok(live)
    }

    /// Notes in the save which scripts the game is played by now. If their logic has changed, the panel says so.
    pub fn note_scripts(&mut self) {
        let save = &mut self.save;
        let origin = self.game.origin();
        // A save of format 1 has no origin to compare, so there only the script's fingerprint can show an edit.
        let may_differ = save.origin.home.is_some() || save.script != self.game.fingerprint();
        if may_differ && save.origin.logic != origin.logic && !save.turns.is_empty() {
            self.news.notices.push(self.game.phrases().plain("logic_changed"));
            save.helped.insert(Help::Rules);
        }
        save.edited_logic = origin.logic.or(save.edited_logic);
        save.origin.clone_from(origin);
    }

    /// Fails if the game has more moves than a save may hold.
    pub fn require_room(&self) -> Result<()> {
        if self.save.turns.move_count() > MOST_MOVES {
            return Err(Code::Limit.because(format!("a game may have up to {MOST_MOVES} moves; start a new one")));
        }
        Ok(())
    }

    pub fn close(mut self) -> Result<Step> {
        self.require_room()?;
        update_checkpoint(&self.game, &mut self.save, self.position.as_ref())?;
        if let (Some(frames), Some(_)) = (&mut self.frames, &self.news.mover) {
            frames.add_last_look(self.save.current.clone());
        }
        self.news.frames = self.frames.map(Frames::into_vec).unwrap_or_default();
        Ok(Step { save: self.save, news: self.news, results: self.results, replaced: self.replaced })
    }

    pub fn seats(&self) -> Seats {
        Seats::of(self.game.manifest(), &self.save.options)
    }

    pub fn refusal(&self, name: &str, reason: &str) -> Error {
        Code::IllegalMove.because(self.game.phrases().say("cannot_play", &[&name, &reason]))
    }

    /// A seed for the computer's next choice, which reveals nothing about the game's own random numbers.
    pub fn computer_seed(&self) -> u64 {
        let seed: u64 = self.save.seed.parse().unwrap_or_default();
        let progress = (self.save.cursor as u64) << 16 | self.turn.moves.len() as u64;
        !seed.rotate_left(29) ^ progress ^ (self.save.last_run() as u64) << 40
    }

    pub fn set_position(&mut self, snapshot: Snapshot) -> Result<()> {
        self.position = self.game.clone().restore(&self.save.options, &snapshot)?;
        self.save.current = snapshot;
        self.cover_if_turn_passed()?;
        Ok(())
    }

    /// Covers the sheet if the side that is seated is not to move. Returns the side that has left its seat, unless the
    /// game is over.
    fn cover_if_turn_passed(&mut self) -> Result<Option<String>> {
        if self.save.seated.is_none() {
            return Ok(None);
        }
        if self.position.is_over()? {
            self.save.seated = None;
        }
        let to_move = self.position.to_move()?;
        Ok(self.save.seated.take_if(|side| Some(&*side) != to_move.as_ref()))
    }

    /// Adds a legal move to the turn.
    pub fn play(&mut self, chosen: &Move, by: Actor) -> Result<()> {
        let side = self.position.to_move()?;
        let public = if by == Actor::Forced { None } else { self.position.public_move(chosen)? };
        // The frames of the computer's secret move would show it.
        let may_be_shown = by == Actor::Player || (by != Actor::Forced && public.is_none());
        let wants_frames = self.frames.as_ref().is_some_and(|frames| !frames.is_full()) && may_be_shown;
        let before = wants_frames.then(|| self.position.duplicate()).transpose()?;
        self.turn.event = self.position.apply(chosen)?.or(self.turn.event);
        if let (Some(frames), Some(before)) = (&mut self.frames, before)
            && let Err(error) = frames.add(before.as_ref(), chosen, self.position.as_ref(), by == Actor::Computer)
        {
            // Frames are only for show, so a mistake in them does not stop the move.
            self.news.notices.push(error.on_sheet());
            self.frames = None;
        }
        let has_data_sheet = self.save.data_sheet != DataSheet::None;
        let scores = if has_data_sheet { scores::of(self.position.as_ref())? } else { Scores::new() };
        let ticks = usize::from(self.game.manifest().has_ticks && *chosen == Move::tick());
        self.turn.moves.push(PlayedMove { chosen: chosen.clone(), by, side, scores, public, ticks });
        Ok(())
    }

    /// Adds the moves that one input stands for, as far as the game goes on and the turn stays with one side.
    pub fn play_line(&mut self, line: &[Move], refuse: impl Fn(&Self, &str) -> Error) -> Result<()> {
        let side = self.position.to_move()?;
        for (index, chosen) in line.iter().enumerate() {
            if index > 0 && (self.turn.event.is_some() || self.position.is_over()? || self.position.to_move()? != side)
            {
                break;
            }
            if let Some(reason) = self.position.why_illegal(chosen)? {
                return Err(refuse(self, &reason));
            }
            self.play(chosen, Actor::Player)?;
        }
        Ok(())
    }

    /// Plays forced passes and, if asked to, the computer's replies, until a person has a choice.
    pub fn play_replies(&mut self, with_computer: bool) -> Result<()> {
        let seats = self.seats();
        let file = format!("{}.lua", self.save.game);
        for _ in 0..MOST_REPLIES {
            let position = self.position.as_ref();
            if let Some(pass) = position.forced_pass()? {
                self.play(&pass, Actor::Forced)?;
            } else if with_computer && seats.is_computer(position.to_move()?.as_deref()) && !position.is_over()? {
                let player = self.game.player(&format!("strength-{}", seats.strength))?;
                let budget = Budget { interrupted: self.stop.clone(), ..Budget::default() };
                let plan = computer::plan(position, &player, &budget, self.computer_seed())?;
                // An interrupted search counts as help, since a win would then not be against the computer's real
                // strength.
                if budget.is_interrupted() {
                    self.save.helped.insert(Help::Computer);
                }
                let none = || Code::Script.because(format!("{file}: the computer found no move"));
                self.play(plan.first().ok_or_else(none)?, Actor::Computer)?;
            } else {
                return Ok(());
            }
        }
        Err(Code::Script.because(format!("{file}: {MOST_REPLIES} moves went by without the player's turn or an end")))
    }

    /// Plays the replies and logs the turn. If the turn has no move yet, the computer moves if it is its turn.
    pub fn end_turn(&mut self) -> Result<()> {
        if self.may_pause && !self.turn.moves.is_empty() && self.has_second_part()? {
            let turn = std::mem::take(&mut self.turn);
            let notices = self.news.notices.clone();
            self.save.unfinished = Some(Unfinished { turn, notices });
            return Ok(());
        }
        self.play_replies(true)?;
        self.log_turn()
    }

    fn has_second_part(&self) -> Result<bool> {
        let position = self.position.as_ref();
        if self.turn.event == Some(Event::Level) {
            return Ok(position.cleared_level()?.is_some());
        }
        Ok(self.seats().is_computer(position.to_move()?.as_deref()) && !position.is_over()?)
    }

    /// Adds the moves that have been played to the save, as one turn. A tick joins the run of ticks before it.
    pub fn log_turn(&mut self) -> Result<()> {
        let mut turn = std::mem::take(&mut self.turn);
        let save = &mut self.save;
        if turn.moves.is_empty() {
            return Ok(());
        }
        save.forget_later_turns();
        // Earlier turns may not replay under an edited script. A snapshot lets later turns replay on their own.
        if save.script != self.game.fingerprint() {
            save.script = self.game.fingerprint();
            save.snapshots.insert(save.cursor, save.current.clone());
        }
        save.join_or_end_run(&mut turn);
        save.current = self.position.reload()?;
        save.cursor += 1;
        if turn.event.is_some() {
            save.snapshots.insert(save.cursor, save.current.clone());
        }
        let is_level = turn.event == Some(Event::Level);
        save.turns.push(Turn { check: save.current.checksum(), ..turn });
        if is_level || self.position.is_over()? {
            self.results.push(GameResult::of(save, self.position.as_ref())?);
        }
        if is_level {
            save.milliseconds = self.game.manifest().clock.then_some(0);
            save.helped.retain(|help| matches!(help, Help::Deal | Help::Rules));
        }
        if let Some(mover) = self.cover_if_turn_passed()? {
            self.news.mover = Some(mover);
        }
        Ok(())
    }
}
