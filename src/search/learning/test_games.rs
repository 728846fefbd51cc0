//! Plays the trained search against the untrained one.

use std::rc::Rc;
use std::sync::Arc;

use super::Network;
use crate::engines::budget::Budget;
use crate::error::Result;
use crate::game::{Event, Game, Position, Status, Values};
use crate::search::advice::general;
use crate::search::random_play::random_opening;
use crate::search::searcher::Searcher;

/// The steps for all the moves of one test game. They are divided by the length of a usual game.
const STEPS_FOR_A_GAME: u64 = 12_000;
const FEWEST_STEPS_FOR_A_MOVE: u64 = 20;
const MOST_STEPS_FOR_A_MOVE: u64 = 2_000;
/// A game that takes this many times its usual length is judged as it stands.
const MOST_LENGTHS: u64 = 10;

/// What a pair of test games is played with.
pub struct Test<'a> {
    pub game: &'a Rc<dyn Game>,
    pub options: &'a Values,
    pub network: &'a Arc<Network>,
    /// The mean number of moves in a game.
    pub game_length: u64,
    /// Ends the test early. Each search has a fixed number of steps.
    pub budget: &'a Budget,
}

/// The trained search's points from a pair of games, and the work that they took.
pub struct TestResult {
    pub points: Vec<f64>,
    pub steps: u64,
}

/// How one game went for one side.
#[derive(PartialEq, PartialOrd)]
struct Finish {
    share: f64,
    score: Option<f64>,
}

impl Test<'_> {
    /// Plays one deal twice. With sides the trained search takes each seat in turn, and alone it has to outdo the
    /// untrained one. There are no points if the budget has run out meanwhile.
    pub fn play_pair(&self, seed: u64) -> Result<TestResult> {
        let sides = self.game.manifest().sides.len().max(1);
        let mut steps = 0;
        let points = if sides == 1 {
            let trained = self.play(seed, Some(0), &mut steps)?;
            let untrained = self.play(seed, None, &mut steps)?;
            vec![if trained == untrained { 0.5 } else { f64::from(trained > untrained) }]
        } else {
            // Among more than two sides a loss scores a little, so that an equal player averages a half.
            let for_a_loss = 0.5 - 0.5 / (sides - 1) as f64;
            let mut points = Vec::new();
            for seat in 0..sides {
                let share = self.play(seed, Some(seat), &mut steps)?.share;
                points.push(if share == 0.0 { for_a_loss } else { share });
            }
            points
        };
        Ok(TestResult { points: if self.budget.must_stop() { Vec::new() } else { points }, steps })
    }

    /// Plays one game, with the trained search in one seat or in none.
    fn play(&self, seed: u64, trained_seat: Option<usize>, steps: &mut u64) -> Result<Finish> {
        let mut position = self.game.clone().start(self.options, seed)?;
        let sides = &self.game.manifest().sides;
        let counted = Budget { effort: 1.0, progress: None, ..self.budget.thinking(None) };
        if !sides.is_empty() {
            play_opening(position.as_mut(), seed)?;
        }
        let length = self.game_length.max(1);
        let steps_for_a_move = (STEPS_FOR_A_GAME / length).clamp(FEWEST_STEPS_FOR_A_MOVE, MOST_STEPS_FOR_A_MOVE);
        let mut is_cleared = false;
        for count in 0..MOST_LENGTHS * length {
            if is_cleared || position.is_over()? || self.budget.must_stop() {
                break;
            }
            let to_move = position.to_move()?;
            let seat = sides.iter().position(|side| Some(side) == to_move.as_ref()).unwrap_or(0);
            let mut searcher = Searcher::new(position.as_ref(), &counted, seed.rotate_left(32) ^ count)?;
            searcher.network = (trained_seat == Some(seat)).then(|| self.network.clone());
            let chosen = general::best_move(&mut searcher, steps_for_a_move)?;
            *steps += searcher.steps();
            drop(searcher);
            // A guess at what is hidden may have allowed a move that the real game does not.
            if position.why_illegal(&chosen)?.is_some() {
                break;
            }
            is_cleared = position.apply(&chosen)? == Some(Event::Level) && sides.is_empty();
        }
        self.finish(position.as_ref(), trained_seat.unwrap_or(0), is_cleared)
    }

    fn finish(&self, position: &dyn Position, seat: usize, is_cleared: bool) -> Result<Finish> {
        let outcome = position.outcome()?;
        let side = self.game.manifest().sides.get(seat);
        let share = match outcome.status {
            _ if is_cleared => 1.0,
            Status::Won => f64::from(outcome.winner.as_ref() == side),
            Status::Lost => 0.0,
            Status::Draw | Status::Playing => 0.5,
        };
        let mut model = position.model(0)?;
        let is_for_points = side.is_none() && model.has_evaluation();
        if is_for_points {
            model.start(0, true)?;
        }
        Ok(Finish { share, score: if is_for_points { model.evaluate(0, 0)? } else { None } })
    }
}

/// Plays a few random moves, so that the games differ.
fn play_opening(position: &mut dyn Position, seed: u64) -> Result<()> {
    for chosen in random_opening(position, seed)? {
        if !position.is_over()? && position.why_illegal(&chosen)?.is_none() {
            position.apply(&chosen)?;
        }
    }
    Ok(())
}
