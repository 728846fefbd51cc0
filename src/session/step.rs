//! The one way in which a game changes.

use super::commands;
use super::context::{Context, Timing};
use super::inputs::{cell_inputs, keys, typed_moves};
use super::live_game::{LiveGame, Step};
use super::saving::save::Save;
use super::start;
use super::turns::frames::Frames;
use super::turns::{clock, correspondence, secrets, ticks, unfinished};
use crate::error::{Code, Result};
use crate::game::{CellAction, CellInput, Command, Input, TICK};
use crate::text;

/// Carries out all the inputs, or refuses them all.
pub fn step(context: &Context, save: &Save, inputs: &[Input]) -> Result<Step> {
    timed_step(context, save, inputs, Timing::default())
}

/// Like [`step`], for a game that is open in front of its player.
pub fn timed_step(context: &Context, save: &Save, inputs: &[Input], timing: Timing) -> Result<Step> {
    if save.unfinished.is_none() {
        return carry_out(context, save, inputs, timing);
    }
    let (mut settled, rest) = unfinished::settle(context, save, inputs, timing)?;
    if rest.is_empty() {
        return Ok(settled);
    }
    let mut next = carry_out(context, &settled.save, rest, timing)?;
    settled.results.append(&mut next.results);
    Ok(Step { results: settled.results, ..next })
}

/// The input to carry out after the script has been edited, if any. A game with no move yet takes on the new rules.
pub fn after_edit(context: &Context, save: &Save) -> Result<Option<Input>> {
    let has_new_rules = !save.changed_rules(context.game(save)?.manifest()).is_empty();
    Ok((has_new_rules && save.turns.is_empty()).then_some(Input::Command(Command::AdoptRules)))
}

/// A step's inputs, sorted by their kind.
#[derive(Default)]
struct Inputs<'a> {
    cells: Vec<&'a CellInput>,
    moves: Vec<&'a str>,
    keys: Vec<&'a str>,
    commands: Vec<&'a Command>,
}

impl<'a> Inputs<'a> {
    fn sort(inputs: &'a [Input]) -> Self {
        let mut sorted = Self::default();
        for input in inputs {
            match input {
                Input::Cell(cell) => sorted.cells.push(cell),
                Input::Move(spelled) => sorted.moves.extend(spelled.split_whitespace()),
                Input::Key(key) => sorted.keys.push(key),
                Input::Tick => sorted.moves.push(TICK),
                Input::Command(command) => sorted.commands.push(command),
            }
        }
        sorted
    }

    fn is_one_turn(&self) -> bool {
        self.commands.is_empty() && self.moves.len() + self.keys.len() <= 1
    }

    /// Whether the step is for its commands, and not for marks. Taking a seat is the one command that goes with marks.
    fn is_for_commands(&self) -> bool {
        let takes_seat = |command: &Command| matches!(command, Command::TakeSeat | Command::Sit);
        self.commands.iter().any(|command| !takes_seat(command) || self.cells.is_empty())
    }
}

fn carry_out(context: &Context, save: &Save, inputs: &[Input], timing: Timing) -> Result<Step> {
    let sorted = Inputs::sort(inputs);
    let mut live = LiveGame::open(context.game(save)?, save.clone())?;
    live.may_pause = timing.in_two_parts && sorted.is_one_turn();
    live.frames = timing.with_frames.then(Frames::default);
    live.stop = context.reply_stop(timing);
    clock::run(&mut live, inputs, timing.elapsed)?;
    ticks::note_pace(&mut live, inputs, timing)?;
    take_seat(context, &mut live, &sorted.commands)?;
    play_cells(context, &mut live, &sorted)?;
    typed_moves::play(&mut live, &sorted.moves)?;
    for key in &sorted.keys {
        keys::press(&mut live, key)?;
    }
    for command in &sorted.commands {
        commands::carry_out(context, &mut live, command)?;
    }
    correspondence::note_step(context, &mut live, save, &sorted.commands)?;
    live.close()
}

/// Settles who is seated, before the step's moves are played.
fn take_seat(context: &Context, live: &mut LiveGame, commands: &[&Command]) -> Result<()> {
    live.save.seated = secrets::seated_here(context, &live.save);
    if commands.contains(&&Command::TakeSeat) {
        if secrets::are_between_people(live.game.manifest(), &live.save) {
            secrets::take_seat(context, live)?;
        } else {
            correspondence::take_seat(context, live)?;
        }
    }
    if commands.contains(&&Command::Sit) {
        secrets::sit(context, live)?;
    }
    Ok(())
}

fn play_cells(context: &Context, live: &mut LiveGame, inputs: &Inputs) -> Result<()> {
    // Every step clears the selection, unless the step's cell inputs extend it.
    let selection = std::mem::take(&mut live.save.selection);
    if inputs.is_for_commands() {
        return refuse_marks(live, &inputs.cells);
    }
    let has_mark = inputs.cells.iter().any(|cell| cell.action != CellAction::Erase);
    if has_mark && start::leads_on(&live.save, live.position.as_ref())? {
        return commands::carry_out(context, live, &Command::New);
    }
    if inputs.moves.is_empty() && inputs.keys.is_empty() {
        return cell_inputs::play(live, &inputs.cells, &selection);
    }
    Ok(())
}

/// Refuses a command while there are marks, since the command would draw the board again and lose them.
fn refuse_marks(live: &LiveGame, cells: &[&CellInput]) -> Result<()> {
    let marked = cell_inputs::meaningful_cells(live.position.as_ref(), cells.iter().copied())?;
    if marked.is_empty() {
        return Ok(());
    }
    let message = live.game.phrases().say("marks_and_command", &[&text::listed(&marked)]);
    Err(Code::PendingMarks.because(message).at(marked))
}
