//! Plays a script at random and tests the rules that every script must follow.

use std::collections::BTreeSet;

use serde::Serialize;

use super::check_advice::check_advice;
use super::check_secrets::{check_guesses, check_views};
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::error::{Code, Error, Remedy, Result};
use crate::game::{
    Address, CellAction, CellInput, Command, Event, Game, Gestures, Input, MAIN_ACTION, Move, Position, Scene,
};
use crate::session::context::{Context, SearchLimit};
use crate::session::live_game::News;
use crate::session::saving::encoding::{decode, encode};
use crate::session::saving::save::Save;
use crate::session::showing::draw::{draw, draw_history};
use crate::session::showing::instructions::HowToPlay;
use crate::session::showing::report::report;
use crate::session::start::{Setup, start};
use crate::session::step::step;
use crate::session::turns::secrets;

const LONGEST_GAME: usize = 3000;
const LONGEST_ENDLESS_GAME: usize = 150;
/// A game is left unfinished once its lists of moves add up to this many, so that a check always ends in seconds.
const MOST_MOVES_LISTED: usize = 100_000;
/// The slower tests run only once in this many turns.
const STRIDE: usize = 11;
/// The computer is asked for advice after these numbers of moves, in the first games.
const ADVICE_AFTER: [usize; 6] = [0, 1, 4, 9, 20, 50];
const GAMES_WITH_ADVICE: usize = 2;
/// The share of its usual work that the computer may spend on advice during a check.
const EFFORT: f64 = 0.02;
/// How many random moves, and how many random cells, each of the slower tests tries.
const MOVES_TRIED: usize = 6;
const DIFFERENT: &str = "the same seed and moves gave two different games; is something kept outside the state?";

/// What a check that passed has covered.
#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub games: usize,
    pub moves: usize,
    pub clicks: usize,
    /// How many of the clicks played a move.
    pub clicks_played: usize,
    /// In how many positions the computer gave a hint, a solution, a verdict and its moves.
    pub advice: usize,
    /// Warnings about things in the script that look like mistakes but may be intended.
    #[serde(skip)]
    pub doubts: Vec<String>,
}

/// A check that is under way.
struct Checker<'a, 'b> {
    context: &'a Context<'b>,
    tally: Tally,
    /// The moves of the present game, as a player spells them.
    played: Vec<String>,
    /// Every field that a state has had in any game.
    fields: BTreeSet<String>,
    /// Some game had too many moves to be played to its end.
    is_cut_short: bool,
}

/// Plays one game for each seed. A failure gives the seed and the moves that lead to it.
pub fn check(context: &Context, setup: &Setup, seeds: impl Iterator<Item = u64>) -> Result<Tally> {
    let mut checker =
        Checker { context, tally: Tally::default(), played: Vec::new(), fields: BTreeSet::new(), is_cut_short: false };
    let mut game = None;
    for seed in seeds {
        let setup = Setup { seed: Some(seed), ..setup.clone() };
        let save = match start(context, &setup) {
            Ok(started) => started.save,
            // A script that does not even load fails the same way for every seed.
            Err(error) if checker.tally.games == 0 => return Err(error),
            Err(error) => return Err(reproducible(error, &setup, Vec::new())),
        };
        game = Some(context.game(&save)?);
        checker.played.clear();
        if let Err(error) = checker.play_at_random(save, &setup) {
            return Err(reproducible(error, &setup, checker.played));
        }
        checker.tally.games += 1;
        checker.tally.moves += checker.played.len();
    }
    if let Some(game) = game {
        checker.check_hidden_fields(game.as_ref())?;
        checker.tally.doubts.clone_from(&game.manifest().doubts);
    }
    Ok(checker.tally)
}

/// Adds to an error the steps that reproduce it.
fn reproducible(error: Error, setup: &Setup, moves: Vec<String>) -> Error {
    let game = setup.game.clone();
    let seed = setup.seed.unwrap_or_default();
    let settings = setup.settings.options.clone();
    Error { code: Code::Script, ..error }.remedy(Remedy::Reproduce { game, seed, settings, moves })
}

fn expect(save: &Save, holds: bool, problem: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Code::Script.because(format!("{}.lua: {problem}", save.game))) }
}

fn during(error: Error, occasion: &str) -> Error {
    Error { message: format!("{} ({occasion})", error.message), ..error }
}

/// A context that loads the script anew. If a game goes differently there, the script keeps something outside its state.
fn fresh<'a>(context: &Context<'a>) -> Context<'a> {
    let limit = SearchLimit { budget: Budget { effort: EFFORT, ..Budget::default() }, think: None };
    let mut fresh = Context::new(context.library, limit, context.random);
    // A seat that was taken must hold in both contexts.
    let home_id = (context.home_id)();
    fresh.home_id = Box::new(move || home_id.clone());
    fresh
}

impl Checker<'_, '_> {
    fn play_at_random(&mut self, mut save: Save, setup: &Setup) -> Result<()> {
        let context = self.context;
        expect(&save, start(&fresh(context), setup)?.save.current == save.current, DIFFERENT)?;
        let mut random = Random::new(setup.seed.unwrap_or_default());
        let mut is_endless = context.game(&save)?.manifest().endless;
        let mut moves_listed = 0;
        loop {
            self.fields.extend(save.current.state.as_object().into_iter().flat_map(|state| state.keys().cloned()));
            let position = context.position(&save)?;
            let position = position.as_ref();
            if secrets::require_seat(context, &save, position).is_err() {
                save = step(context, &save, &[Input::Command(Command::Sit)])?.save;
            }
            let is_over = leaving_state_alone(&save, position, "status", || position.is_over())?;
            let scene = Scene { earlier: false, viewer: secrets::viewer(context, &save, position)? };
            leaving_state_alone(&save, position, "view", || position.view(scene))?;
            leaving_state_alone(&save, position, "view", || check_views(position))?;
            leaving_state_alone(&save, position, "tick_interval", || position.tick_interval())?;
            draw(context, &save, &News::default(), &HowToPlay::Clicks)?;
            let turn = self.played.len();
            let has_too_many_moves = moves_listed >= MOST_MOVES_LISTED;
            self.is_cut_short |= has_too_many_moves;
            if is_over || has_too_many_moves || (is_endless && turn >= LONGEST_ENDLESS_GAME) {
                return check_saving(context, &save);
            }
            let too_long = format!("{LONGEST_GAME} moves did not end the game; if that is right, set endless = true");
            expect(&save, turn < LONGEST_GAME, &too_long)?;
            let moves = leaving_state_alone(&save, position, "moves", || position.moves())?;
            expect(&save, !moves.is_empty(), "status says that the game goes on, but moves lists no move")?;
            moves_listed += moves.len();

            let is_thorough = turn.is_multiple_of(STRIDE);
            if is_thorough {
                check_moves(&save, position, &moves, &mut random)?;
                check_guesses(position, &moves)?;
                self.check_clicks(&save, position, &moves)?;
                check_saving(context, &save)?;
            }
            if self.tally.games < GAMES_WITH_ADVICE && ADVICE_AFTER.contains(&turn) {
                let checked = check_advice(&fresh(context), &save, &moves[0]);
                checked.map_err(|error| during(error, "while the computer was thinking"))?;
                self.tally.advice += 1;
            }

            let chosen = position.spell(&moves[random.below(moves.len())]);
            self.played.push(chosen.clone());
            let inputs = [Input::Move(chosen)];
            let next = step(context, &save, &inputs)?.save;
            let event = next.last_turn().and_then(|turn| turn.event);
            is_endless |= event == Some(Event::Level);
            if is_thorough {
                expect(&save, step(&fresh(context), &save, &inputs)?.save.current == next.current, DIFFERENT)?;
            }
            if is_thorough && event != Some(Event::Deal) {
                check_undo(context, &save, &next)?;
            }
            save = next;
        }
    }

    /// Makes each kind of click on a few cells. A click may be refused, but the script must not fail.
    fn check_clicks(&mut self, save: &Save, position: &dyn Position, moves: &[Move]) -> Result<()> {
        let Gestures { click, double_click, right_click, middle_click } = &position.game().manifest().gestures;
        let all: Vec<Address> = position.cells().collect();
        let mut random = Random::new(self.tally.clicks as u64);
        let mut cells = vec![all[0], all[all.len() - 1]];
        cells.extend(moves[random.below(moves.len())].cell);
        cells.extend((0..MOVES_TRIED).map(|_| all[random.below(all.len())]));
        for action in [click, double_click, right_click, middle_click].into_iter().flatten() {
            for &cell in &cells {
                let name = position.board().first.plus(cell);
                let input = Input::Cell(CellInput { cell, name, action: CellAction::Click(action.clone()) });
                let clicked = step(self.context, save, &[input]);
                self.tally.clicks += 1;
                match clicked.and_then(|clicked| draw(self.context, &clicked.save, &clicked.news, &HowToPlay::Clicks)) {
                    Ok(_) => self.tally.clicks_played += 1,
                    Err(error) if error.code == Code::Script => {
                        return Err(during(error, &format!("after the click '{action}' on {name}")));
                    }
                    Err(_) => {}
                }
            }
        }
        Ok(())
    }

    /// Fails if a field in `hidden` has never appeared in a state, since the secret must then be kept in another field.
    fn check_hidden_fields(&self, game: &dyn Game) -> Result<()> {
        match game.manifest().hidden.iter().find(|name| !self.fields.contains(*name)) {
            Some(name) if !self.is_cut_short => {
                let problem = format!("no game had a field '{name}'. If it is seldom dealt, let start set it to false");
                Err(game.mistake("hidden", &problem))
            }
            _ => Ok(()),
        }
    }
}

/// Runs `call`, which calls the script's `function`, and fails if that has changed the state.
fn leaving_state_alone<T>(
    save: &Save,
    position: &dyn Position,
    function: &str,
    call: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let answer = call()?;
    if position.snapshot()?.state != save.current.state {
        return Err(position.game().mistake(function, "it changed the state, and only apply may change the state"));
    }
    Ok(answer)
}

/// Checks that listed moves are accepted and other moves refused, and that the script handles a mark on any cell.
fn check_moves(save: &Save, position: &dyn Position, moves: &[Move], random: &mut Random) -> Result<()> {
    let cells: Vec<Address> = position.cells().collect();
    for _ in 0..MOVES_TRIED {
        let listed = &moves[random.below(moves.len())];
        let cell = cells[random.below(cells.len())];
        for chosen in [listed, &Move::on(cell)] {
            let is_legal = position.why_illegal(chosen)?.is_none();
            let agrees = is_legal == moves.contains(chosen) || (is_legal && !position.lists_all_moves());
            expect(save, agrees, &format!("moves and why_not disagree on {}", position.spell(chosen)))?;
        }
        let _ = position.mark_to_move(cell, MAIN_ACTION)?;
    }
    Ok(())
}

/// Undoes and redoes the turn that led from `before` to `after`.
fn check_undo(context: &Context, before: &Save, after: &Save) -> Result<()> {
    let undone = step(context, after, &[Input::Command(Command::Undo)]);
    expect(before, !undone.as_ref().is_err_and(|error| error.code == Code::NoReplay), DIFFERENT)?;
    let undone = undone?.save;
    // Undo takes back a tick together with the player's move before it.
    let is_tick = after.last_turn().is_some_and(|turn| turn.moves[0].ticks > 0);
    expect(before, is_tick || undone.current == before.current, "undo did not restore the position")?;
    let redone = step(context, &undone, &[Input::Command(Command::Redo)])?.save;
    expect(before, redone.current == after.current, "redo did not restore the position")
}

fn check_saving(context: &Context, save: &Save) -> Result<()> {
    draw_history(context, save)?;
    let (loaded, ()) = decode(encode(save, &())?.iter().map(String::as_str))?;
    let shown = |context, save| report(context, save, &News::default());
    let is_same = loaded.as_ref() == Some(save) && shown(&fresh(context), save)? == shown(context, save)?;
    expect(save, is_same, "saving and loading changed the game; is something kept outside the state?")
}
