//! Plays a script at random and tests what every game must keep to.

use serde::Serialize;

use super::save::Actor;
use super::{Guidance, Match, Save, SearchLimit, Setup};
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::error::{Code, Error, Result};
use crate::game::{Event, MAIN_ACTION, Move};
use crate::store::home::Home;

const LONGEST_GAME: usize = 3000;
const LONGEST_ENDLESS_GAME: usize = 150;
/// The slower tests run at one turn in this many.
const STRIDE: usize = 11;
const MOVES_TRIED: usize = 6;

#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub games: usize,
    pub moves: usize,
}

/// Plays one game for each seed. A failure gives the commands that lead to it.
pub fn check(home: &Home, setup: &Setup, seeds: impl Iterator<Item = u64>) -> Result<Tally> {
    let mut tally = Tally::default();
    for seed in seeds {
        let (setup, mut played) = (Setup { seed: Some(seed), ..setup.clone() }, Vec::new());
        // A script that does not even load fails the same way for every seed.
        let game = Match::begin(home, &setup)
            .map_err(|error| if tally.games == 0 { error } else { traced(error, &setup, &[]) })?;
        play_at_random(game, &setup, tally.games == 0, &mut played).map_err(|error| traced(error, &setup, &played))?;
        tally = Tally { games: tally.games + 1, moves: tally.moves + played.len() };
    }
    Ok(tally)
}

fn traced(error: Error, setup: &Setup, moves: &[String]) -> Error {
    let (game, seed) = (&setup.game, setup.seed.unwrap_or_default());
    let settings: String = setup.settings.iter().map(|setting| format!(" --set {setting}")).collect();
    let mut message = format!("{}\nThis happened with seed {seed}. To get there again:\n", error.message);
    message += &format!("  cellplay new {game} --seed {seed}{settings} -o failure.xlsx");
    if !moves.is_empty() {
        message += &format!("\n  cellplay move failure.xlsx {}", moves.join(" "));
    }
    Code::Script.because(message)
}

fn play_at_random(mut game: Match, setup: &Setup, ask_computer: bool, played: &mut Vec<String>) -> Result<()> {
    let mut twin = Match::begin(&game.home, setup)?;
    let mut random = Random::new(setup.seed.unwrap_or_default());
    let mut has_levels = false;
    loop {
        let is_endless = has_levels || game.script().manifest().endless;
        game.expect(twin.save.current == game.save.current, "the same seed and moves gave two different games")?;
        game.view(&Guidance::Clicks)?;
        if game.position.is_over()? || (is_endless && played.len() >= LONGEST_ENDLESS_GAME) {
            return game.check_saving().map(drop);
        }
        let too_long = format!("{LONGEST_GAME} moves did not end the game; if that is right, set endless = true");
        game.expect(played.len() < LONGEST_GAME, &too_long)?;
        let moves = game.position.moves()?;
        game.expect(!moves.is_empty(), "status says that the game goes on, but moves lists no move")?;
        game.expect(game.position.snapshot()? == game.save.current, "only apply may change the state")?;
        let is_thorough = played.len().is_multiple_of(STRIDE);
        if is_thorough {
            game.check_moves(&moves, &mut random)?;
            // The twin goes on from a fresh Lua state, which shows up anything kept outside the game's state.
            twin = game.check_saving()?;
        }
        if ask_computer && played.len() == 1 {
            let budget = Budget { effort: 0.02, ..Budget::default() };
            game.check_saving()?.hint(&SearchLimit { budget, think: None })?;
        }

        let (before, chosen) = (game.save.current.clone(), &moves[random.below(moves.len())]);
        played.push(game.position.spell(chosen));
        game.play_moves(&played[played.len() - 1..])?;
        twin.play_turn(chosen, Actor::Player)?;
        let event = game.save.played().last().and_then(|turn| turn.event);
        has_levels |= event == Some(Event::Level);
        if is_thorough && event != Some(Event::Deal) {
            let after = game.save.current.clone();
            let changes = "the moves did not replay to the same game; is something kept outside the state?";
            game.undo().map_err(|error| if error.code == Code::NoReplay { game.fault(changes) } else { error })?;
            game.expect(game.save.current == before, "undo did not restore the position")?;
            game.redo()?;
            game.expect(game.save.current == after, "redo did not restore the position")?;
        }
    }
}

impl Match {
    fn fault(&self, problem: &str) -> Error {
        Code::Script.because(format!("{}.lua: {problem}", self.save.game))
    }

    fn expect(&self, holds: bool, problem: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.fault(problem)) }
    }

    /// Listed moves are accepted and can be applied; others are refused; a mark anywhere has a meaning or none.
    fn check_moves(&self, moves: &[Move], random: &mut Random) -> Result<()> {
        let position = &self.position;
        let cells: Vec<_> = position.cells().collect();
        for _ in 0..MOVES_TRIED {
            let (listed, cell) = (&moves[random.below(moves.len())], cells[random.below(cells.len())]);
            for chosen in [listed, &Move::on(cell)] {
                let agrees = position.why_illegal(chosen)?.is_none() == moves.contains(chosen);
                self.expect(agrees, &format!("moves and why_not disagree on {}", position.spell(chosen)))?;
            }
            let _ = position.mark_to_move(cell, MAIN_ACTION)?;
        }
        Ok(())
    }

    /// Returns the game as it is loaded from its save.
    fn check_saving(&mut self) -> Result<Self> {
        self.history_sheets()?;
        let lines = self.next_frame(&Guidance::Clicks)?.save_lines;
        let loaded = Self::resume(&self.home, Save::from_lines(lines.iter().map(String::as_str))?)?;
        let is_same = loaded.save == self.save
            && loaded.report()?["board"] == self.report()?["board"]
            && loaded.position.outcome()? == self.position.outcome()?;
        self.expect(is_same, "saving and loading changed the game; is something kept outside the state?")?;
        Ok(loaded)
    }
}
