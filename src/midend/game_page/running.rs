//! Runs the requests one at a time, each as one step of the session.

use std::time::Duration;

use super::state::{GamePage, Repaint, Request, Running, Stage};
use crate::error::{Code, Error, Result};
use crate::game::{Command, Document, Input};
use crate::home::{preferences, records};
use crate::midend::animation::Animation;
use crate::midend::host::Pace;
use crate::midend::shared::Shared;
use crate::midend::task::{Destination, Done, Found, Search, Task};
use crate::session::{self, News, PAUSE_BEFORE_REPLY, Step, Timing};

/// The delay before a search begins, so that it does not compete with the host, which is painting the player's move.
const TIME_TO_PAINT: Duration = Duration::from_millis(40);
/// After this long, the status bar says that the computer is thinking.
const LONG_THOUGHT: Duration = Duration::from_millis(500);

impl GamePage {
    /// Does whatever has become due, and paints the result.
    pub fn go_on(&mut self, shared: &mut Shared) -> Result<()> {
        let is_being_saved = std::mem::take(&mut self.is_being_saved);
        if shared.is_read_only {
            self.store_if_due(shared);
            return Ok(());
        }
        if self.animation.advance(shared.now) {
            self.ask_for_paint(Repaint::Changed);
        }
        let mut outcome = self.tick_if_due(shared);
        while self.can_go_on(shared) {
            // A request that fails must not hold up the requests behind it.
            outcome = self.take_next_stage(shared).and(outcome);
        }
        if is_being_saved {
            self.skip_frames();
        }
        // Storing comes after the steps, so that no turn is played between a store and its answer.
        self.store_if_due(shared);
        self.note_data_sheet_added(shared);
        self.paint(shared)?;
        self.paint_data_sheet(shared).and(outcome)
    }

    /// The time at which something will next be due even if no event comes.
    pub fn next_wake(&self, shared: &Shared) -> Option<Duration> {
        if shared.is_read_only {
            return None;
        }
        let for_request = self.running.as_ref().and_then(|running| match running.stage {
            Stage::Due => Some(running.since),
            Stage::Searching if !self.is_thinking_long(shared) => Some(running.since + LONG_THOUGHT),
            _ => None,
        });
        let for_picture = [self.animation.next_change(), self.next_second(shared)];
        let for_game = [for_request, self.next_tick(), self.next_autosave()];
        for_picture.into_iter().chain(for_game).flatten().min()
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || !self.animation.is_over()
    }

    /// Whether an input of the player's is still being worked out. Advice and practice do not count, and
    /// neither does the computer's reply, which is computed again when the game continues.
    pub fn is_playing_input(&self) -> bool {
        let inputs = self.running.as_ref().map_or(&[][..], |running| running.request.inputs());
        !matches!(inputs, [] | [Input::Command(Command::Hint | Command::Practise | Command::Open(_))])
    }

    pub(super) fn is_searching(&self) -> bool {
        self.running.as_ref().is_some_and(|running| matches!(running.stage, Stage::Searching))
    }

    pub(super) fn is_thinking_long(&self, shared: &Shared) -> bool {
        self.is_searching() && self.running.as_ref().is_some_and(|running| shared.now >= running.since + LONG_THOUGHT)
    }

    pub(super) fn skip_frames(&mut self) {
        if self.animation.cut_short() {
            self.ask_for_paint(Repaint::Changed);
        }
    }

    /// Takes the answer to a task that the running request was waiting for.
    pub(super) fn note_done(&mut self, done: Done) {
        let Some(running) = self.running.take() else { return };
        let stage = match (running.stage, done) {
            (Stage::Abandoned, Done::Search(_)) => return,
            (Stage::Searching, Done::Search(outcome)) => Stage::Finished(outcome),
            (Stage::PuttingAway(mut step), Done::PutAway(kept)) => Stage::Finished(kept.map(|file| {
                step.news.notices.extend(file.map(|file| self.game.phrases().say("old_game_kept", &[&file])));
                Found::Step(step)
            })),
            (stage, _) => stage,
        };
        self.running = Some(Running { stage, ..running });
    }

    fn can_go_on(&self, shared: &Shared) -> bool {
        match &self.running {
            Some(Running { stage: Stage::Due, since, .. }) => shared.now >= *since,
            Some(Running { stage: Stage::Finished(_), .. }) => self.animation.is_over(),
            Some(_) => false,
            None => !self.requests.is_empty() || self.is_just_opened || self.have_scripts_changed,
        }
    }

    fn take_next_stage(&mut self, shared: &mut Shared) -> Result<()> {
        let Some(Running { request, since, stage }) = self.running.take() else { return self.choose_request(shared) };
        let stage = match stage {
            Stage::Due => {
                let stage = self.begin_step(shared, &request);
                self.running = Some(Running { request, since: shared.now, stage });
                return Ok(());
            }
            Stage::Finished(Ok(Found::Review(review))) => {
                self.begin_review(shared, review);
                return Ok(());
            }
            Stage::Finished(Ok(Found::Step(mut step))) => match step.replaced.take() {
                Some(old_game) => {
                    shared.ask_for(Task::PutAway(Box::new(old_game)));
                    Stage::PuttingAway(step)
                }
                None => {
                    // Nobody has asked for a tick, so it must not pull the player away from another sheet.
                    let repaint = if request.inputs() == [Input::Tick] { Repaint::Changed } else { Repaint::Answered };
                    return self.accept(shared, *step, since, repaint).or_else(|error| self.refuse(shared, error));
                }
            },
            Stage::Finished(Err(error)) => return self.refuse_request(shared, request, error),
            waiting => waiting,
        };
        self.running = Some(Running { request, since, stage });
        Ok(())
    }

    /// The player's requests come first. Then a turn that was left unfinished is finished, and edited scripts are shown.
    fn choose_request(&mut self, shared: &mut Shared) -> Result<()> {
        let is_just_opened = std::mem::take(&mut self.is_just_opened);
        let request = if let Some(request) = self.requests.pop_front() {
            self.skip_frames();
            Some(request)
        } else if is_just_opened && self.save.unfinished.is_some() {
            Some(Request::of(Vec::new()))
        } else if std::mem::take(&mut self.have_scripts_changed) {
            self.follow_scripts(shared)?
        } else {
            None
        };
        self.running = request.map(|request| Running { request, since: shared.now, stage: Stage::Due });
        Ok(())
    }

    /// Draws the game by the scripts as they are now. A game that has not begun also adopts their rules.
    fn follow_scripts(&mut self, shared: &mut Shared) -> Result<Option<Request>> {
        shared.context.refresh();
        self.end_review();
        if self.last_outcome.is_none() || shared.is_live() {
            self.news = News::default();
        }
        self.redraw(shared)?;
        self.ticker.set_interval(shared.context.position(&self.save)?.tick_interval()?, shared.now);
        shared.problem = None;
        let input = session::after_edit(shared.context, &self.save)?.filter(|_| self.save.unfinished.is_none());
        Ok(input.map(|input| Request::of(vec![input])))
    }

    /// Begins a request's step. A move is played at once, and anything that may need a search is handed to the host.
    fn begin_step(&mut self, shared: &mut Shared, request: &Request) -> Stage {
        let inputs = match &request.inputs {
            Ok(inputs) => inputs,
            Err(error) => return Stage::Finished(Err(error.clone())),
        };
        let timing = self.timing(shared, request);
        if shared.is_live() && self.may_need_thought(inputs) {
            let search = Search { save: self.save.clone(), inputs: inputs.clone(), timing };
            shared.ask_for(Task::Search(Box::new(search)));
            return Stage::Searching;
        }
        // A user's script may keep values outside its state. Loading it again makes a click play just as a turn by file
        // would.
        if self.game.has_user_code() {
            shared.context.refresh();
        }
        Stage::Finished(session::timed_step(shared.context, &self.save, inputs, timing).map(Found::from))
    }

    fn may_need_thought(&self, inputs: &[Input]) -> bool {
        let is_quick = |input: &Input| match input {
            Input::Cell(_) | Input::Key(_) | Input::Tick => true,
            Input::Command(Command::Open(document)) => *document != Document::Review,
            Input::Command(_) | Input::Move(_) => false,
        };
        let is_undo = inputs == [Input::Command(Command::Undo)];
        !is_undo && (self.save.unfinished.is_some() || !inputs.iter().all(is_quick))
    }

    fn timing(&self, shared: &Shared, request: &Request) -> Timing {
        let elapsed =
            Some(if self.is_paused(shared) { Duration::ZERO } else { shared.now.saturating_sub(self.clock.since) });
        let in_real_time = shared.is_live() && request.is_live_move();
        match shared.host.pace {
            Pace::Live => Timing { elapsed, in_two_parts: true, with_frames: true, in_real_time },
            Pace::Sparing => Timing { elapsed, in_two_parts: true, with_frames: false, in_real_time },
            Pace::OneStep { in_two_parts, is_timed } => {
                Timing { elapsed: elapsed.filter(|_| is_timed), in_two_parts, with_frames: false, in_real_time }
            }
        }
    }

    /// Makes a step's game the open game, unless it cannot be drawn. `began` is when the step began.
    fn accept(&mut self, shared: &mut Shared, mut step: Step, began: Duration, repaint: Repaint) -> Result<()> {
        let context = shared.context;
        records::announce(context, shared.home, &mut step)?;
        let Step { save, mut news, results, .. } = step;
        news.is_ticking = self.is_ticking();
        let view = session::draw(context, &save, &news, &shared.host.how_to_play)?;
        let game = context.game(&save)?;
        self.follow_with_ticks(shared, game.as_ref(), &save)?;
        self.clock.is_running =
            save.milliseconds.is_some() && session::is_clock_running(&save, context.position(&save)?.as_ref())?;
        // The time that the computer took over its reply does not count on the player's clock.
        self.clock.since = if self.save.unfinished.is_some() { shared.now } else { began };
        self.clock.drawn_seconds = save.milliseconds.unwrap_or_default() / 1000;

        if save != self.save {
            self.note_change(shared);
        }
        preferences::remember(shared.home, &save.game, &news.choices);
        if let Err(error) = records::add(shared.home, &save, &results) {
            shared.problem = Some(error);
        }
        let pause = save.pause().filter(|_| shared.is_live());
        let rest = pause.map_or(Duration::ZERO, |pause| pause.max(PAUSE_BEFORE_REPLY));
        self.animation = Animation::start(std::mem::take(&mut news.frames), rest, shared.now);
        if pause.is_some() {
            let second_part = Request::of(Vec::new());
            self.running = Some(Running { request: second_part, since: shared.now + TIME_TO_PAINT, stage: Stage::Due });
            if save.is_between_levels() {
                self.requests.retain(|request| request.inputs().iter().all(|it| matches!(it, Input::Command(_))));
            } else if !self.requests.is_empty() {
                self.skip_frames();
            }
        }
        let document = news.open;
        self.game = game;
        self.save = save;
        self.waiting_to_sit = None;
        self.news = news;
        self.view = view;
        self.review = None;
        self.is_data_stale = true;
        self.last_outcome = Some(Ok(()));
        self.ask_for_paint(repaint);
        if let Some(document) = document {
            self.open_document(shared, document);
        }
        Ok(())
    }

    fn open_document(&mut self, shared: &mut Shared, document: Document) {
        self.is_leaving = document == Document::StartSheet;
        // The game is stored first, since the start sheet lists the games as they are in their files.
        if self.is_leaving {
            self.store_now(shared);
            self.requests.clear();
        }
        shared.ask_for(Task::Prepare(Destination::Document(document, Box::new(self.save.clone()))));
    }

    fn refuse_request(&mut self, shared: &mut Shared, request: Request, error: Error) -> Result<()> {
        match request.entries {
            // A click or a key that means nothing is easily made by accident, so it is ignored without a message.
            None if error.code == Code::NoMark => return Ok(()),
            // The player has called off a review.
            _ if error.code == Code::Interrupted => return Ok(()),
            // A single refused mark is removed, so that play goes on. Several marks stay, since the player will want to
            // correct them.
            Some(entries) if entries.marks.len() > 1 || !entries.beside.is_empty() => {
                self.refused_marks = Some(entries)
            }
            _ => {}
        }
        self.refuse(shared, error)
    }

    /// Leaves the game as it is, and says why in the panel.
    pub(super) fn refuse(&mut self, shared: &mut Shared, error: Error) -> Result<()> {
        // After any worse error than a wrong move, the next tick would only fail again or wipe the message away.
        if error.code != Code::IllegalMove {
            self.pause(shared)?;
        }
        self.news = News { problem: Some(error.on_sheet()), ..News::default() };
        self.last_outcome = Some(Err(error));
        self.review = None;
        self.redraw(shared)?;
        self.ask_for_paint(Repaint::Answered);
        Ok(())
    }
}
