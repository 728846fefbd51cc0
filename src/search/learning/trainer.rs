//! Trains the general search for one game: the computer plays itself, and now and then its untrained self.

use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::test_games::Test;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::error::{Code, Result};
use crate::game::{Game, Position, Values};
use crate::search::boards::Boards;
use crate::search::learning::{self, Network, Progress, Training};
use crate::search::searcher::Searcher;

/// The steps of a training without a clock.
const STEPS: u64 = 2_000_000;
/// One step in this many goes into test games.
const STEPS_PER_TEST_STEP: u64 = 7;
/// The network learns for this many steps before its first test.
const STEPS_BEFORE_TESTS: u64 = 200_000;
/// From this share of the budget on, tests no longer wait.
const LATE_SHARE: f64 = 0.65;
/// A long training is stored each time it has taken this many more steps, so that a crash loses little.
const STEPS_BETWEEN_STORES: u64 = 10_000_000;

/// One run of a training, which several threads may share.
pub struct Trainer {
    network: Arc<Network>,
    options: Values,
    progress: Mutex<Progress>,
}

impl Trainer {
    /// Goes on from the latest training for the game's rules, unless asked to begin `anew`.
    pub fn new(game: &Rc<dyn Game>, options: &Values, anew: bool, budget: &Budget) -> Result<Self> {
        let position = game.clone().start(options, 0)?;
        let earlier = if anew { None } else { learning::latest_training(position.as_ref())? };
        let Training { network, progress } = match earlier {
            Some(training) => training,
            None => Training { network: untrained_network(position.as_ref(), budget)?, progress: Progress::default() },
        };
        Ok(Self { network: Arc::new(network), options: options.clone(), progress: Mutex::new(progress) })
    }

    pub fn progress(&self) -> Progress {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Trains and tests until the budget is used up, and stores the result. `report` is called after each test.
    pub fn lead(&self, game: &Rc<dyn Game>, budget: &Budget, report: &dyn Fn(&Progress)) -> Result<()> {
        let position = game.clone().start(&self.options, 0)?;
        let outcome = self.learn_and_test(game, position.as_ref(), budget, report);
        // What was learned is kept even if the script has failed in a later game.
        outcome.and(self.store(position.as_ref()))
    }

    fn learn_and_test(
        &self,
        game: &Rc<dyn Game>,
        position: &dyn Position,
        budget: &Budget,
        report: &dyn Fn(&Progress),
    ) -> Result<()> {
        let mut seeds = Random::new(self.progress().games);
        let mut searcher = self.searcher(position, budget, seeds.bits())?;
        let time = budget.time_left();
        let allowed = budget.nodes(STEPS);
        let mut test_steps = 0;
        let mut steps = 0;
        let mut next_store = STEPS_BETWEEN_STORES;
        while steps < allowed && !budget.must_stop() {
            let share = budget.share_spent(time, steps, allowed);
            budget.report(share);
            if self.is_test_due(steps, test_steps, share) {
                let spent = self.test(game, budget, seeds.bits())?;
                test_steps += spent;
                steps += spent;
                report(&self.progress());
            } else {
                steps += self.learn_from_a_game(&mut searcher, budget)?;
            }
            if steps >= next_store {
                next_store += STEPS_BETWEEN_STORES;
                self.store(position)?;
            }
        }
        Ok(())
    }

    /// Whether to test now, after `steps` of which `test_steps` went into tests, and with `share` of the budget spent.
    fn is_test_due(&self, steps: u64, test_steps: u64, share: f64) -> bool {
        let progress = self.lock();
        let has_learned = progress.games > 0 && (steps >= STEPS_BEFORE_TESTS || share >= LATE_SHARE);
        // A slow game gets more than its share of tests towards the end, or its training could never be used.
        let must_catch_up = share >= LATE_SHARE && !progress.has_enough_tests();
        has_learned && (must_catch_up || steps >= test_steps * STEPS_PER_TEST_STEP)
    }

    /// Trains beside the leading thread, until the budget's clock runs out. `number` tells the threads apart.
    pub fn assist(&self, game: &Rc<dyn Game>, budget: &Budget, number: u64) -> Result<()> {
        let position = game.clone().start(&self.options, 0)?;
        let mut searcher = self.searcher(position.as_ref(), budget, self.progress().games ^ number << 48)?;
        while !budget.must_stop() {
            self.learn_from_a_game(&mut searcher, budget)?;
        }
        Ok(())
    }

    fn searcher<'a>(&self, position: &'a dyn Position, budget: &'a Budget, seed: u64) -> Result<Searcher<'a>> {
        let mut searcher = Searcher::new(position, budget, seed)?;
        searcher.boards = Some(Boards::new(self.network.legend.clone()));
        Ok(searcher)
    }

    /// Returns the steps that the game took.
    fn learn_from_a_game(&self, searcher: &mut Searcher, budget: &Budget) -> Result<u64> {
        let before = searcher.steps();
        let experience = self.lock().moves;
        if let Some(length) = learning::learn_from_a_game(&self.network, searcher, experience, budget)? {
            let mut progress = self.lock();
            progress.games = progress.games.saturating_add(1);
            progress.moves = progress.moves.saturating_add(length);
        }
        Ok((searcher.steps() - before).max(1))
    }

    /// Returns the steps that the test took.
    fn test(&self, game: &Rc<dyn Game>, budget: &Budget, seed: u64) -> Result<u64> {
        let game_length = self.lock().game_length();
        let test = Test { game, options: &self.options, network: &self.network, game_length, budget };
        let result = test.play_pair(seed)?;
        for points in result.points {
            self.lock().add_test(points);
        }
        Ok(result.steps.max(1))
    }

    fn store(&self, position: &dyn Position) -> Result<()> {
        let file = learning::encode(&self.network, &self.progress());
        position.keep_training(&file.map_err(|cause| Code::Io.because(format!("cannot pack the training: {cause}")))?)
    }
}

fn untrained_network(position: &dyn Position, budget: &Budget) -> Result<Network> {
    let mut searcher = Searcher::new(position, budget, 0)?;
    let phrases = position.game().phrases();
    let network = learning::untrained_network(&mut searcher)?;
    if budget.is_interrupted() {
        return Err(Code::Interrupted.because("stopped before anything was learned"));
    }
    let Some(network) = network else {
        return Err(Code::NothingToDo.because(phrases.say("practice_needs_board", &[&learning::MOST_CELLS])));
    };
    if searcher.sides == 1 && searcher.model.is_certain() {
        return Err(Code::NothingToDo.because(phrases.plain("practice_for_puzzle")));
    }
    Ok(network)
}
