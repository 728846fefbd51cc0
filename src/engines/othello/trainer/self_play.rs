//! Plays the engine against itself, and labels the games' positions for training.

use std::collections::VecDeque;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use crate::engines::budget::Budget;
use crate::engines::othello::evaluation::{DISC, Evaluator};
use crate::engines::othello::movegen::MoveGenerator;
use crate::engines::othello::position::{Position, START, Squares};
use crate::engines::othello::search::{Goal, Search, Stage};
use crate::engines::random::Random;
use crate::engines::simd::with_best_cpu;

pub const BATCHES_PER_ROUND: usize = 4;
const MAX_RANDOM_OPENING_MOVES: usize = 14;
/// The share of moves that are random. A search spends most of its time after bad moves, so the weights must know such
/// positions too.
const RANDOM_MOVE_SHARE: f64 = 0.08;
/// The lambda of TD(lambda): how much of a position's target comes from the rest of the game, and not from its own
/// search.
const LAMBDA: f32 = 0.85;

#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Position,
    /// The mover's expected final lead, in discs.
    pub lead: f32,
}

#[derive(Clone, Copy)]
pub struct Player {
    pub depth: u32,
    pub exact_empties: u32,
}

/// Plays a round's batches of games side by side, and returns their samples in a random order.
pub fn play_round(evaluator: &Evaluator, player: Player, games_per_batch: usize, random: &mut Random) -> Vec<Sample> {
    let streams: Vec<Random> = (0..BATCHES_PER_ROUND).map(|_| Random::new(random.bits())).collect();
    let batch = |mut stream| with_best_cpu!(cpu => play(cpu, evaluator, player, games_per_batch, &mut stream));
    let mut samples: Vec<Sample> = streams.into_par_iter().flat_map_iter(batch).collect();
    random.shuffle(&mut samples);
    samples
}

/// Draws one round's worth of samples from all the kept rounds.
pub fn resample(rounds: &VecDeque<Vec<Sample>>, random: &mut Random) -> Vec<Sample> {
    let count = rounds.back().map_or(0, Vec::len);
    let draw = |_| {
        let round = &rounds[random.below(rounds.len())];
        random.pick(round).copied()
    };
    (0..count).filter_map(draw).collect()
}

/// Plays all the games in step, one move at a time, so that each stage's weights stay in the cache.
pub fn play(
    cpu: impl MoveGenerator,
    evaluator: &Evaluator,
    player: Player,
    games: usize,
    random: &mut Random,
) -> Vec<Sample> {
    let budget = Budget::default();
    let mut games: Vec<Game> = (0..games).map(|_| Game::new(random)).collect();
    for _ in 0..START.empties() {
        let mut search = Search::new(cpu, evaluator, &budget, u64::MAX);
        for game in games.iter_mut().filter(|game| game.position.moves() != 0) {
            game.advance(&mut search, player, random);
        }
    }
    games.into_iter().flat_map(Game::samples).collect()
}

struct Game {
    position: Position,
    random_opening_moves: usize,
    /// Each position with its search result, and the sign that turns the next position's lead into this mover's. The
    /// sign is `None` if later play must not change the result, because that is exact or the move was not the best.
    turns: Vec<(Sample, Option<f32>)>,
}

impl Game {
    fn new(random: &mut Random) -> Self {
        Self { position: START, random_opening_moves: 2 + random.below(MAX_RANDOM_OPENING_MOVES - 1), turns: vec![] }
    }

    /// Plays one move. It uses only full-width scores and a fixed move order, so that tuning the search changes no
    /// game.
    fn advance(&mut self, search: &mut Search<impl MoveGenerator>, player: Player, random: &mut Random) {
        let position = self.position;
        let exact = position.empties() <= player.exact_empties;
        let mut moves = search.quick_eval(position, Squares(position.moves()));
        search.rate(
            position,
            &mut moves,
            if exact { Stage::Exact } else { Stage::Full(player.depth - 1) },
            Goal::BestMove,
        );
        let (best, score) = moves[0];
        let explores = self.turns.len() < self.random_opening_moves || random.unit() < RANDOM_MOVE_SHARE;
        let square = Squares(position.moves()).nth(random.below(moves.len())).filter(|_| explores).unwrap_or(best);
        let next = position.play(square);
        let sign;
        (self.position, sign) = if next.moves() == 0 { (next.passed(), 1.0) } else { (next, -1.0) };
        let sample = Sample { position, lead: score as f32 / DISC as f32 };
        self.turns.push((sample, (square == best && !exact).then_some(sign)));
    }

    fn samples(self) -> impl Iterator<Item = Sample> {
        let mut later = self.position.final_lead() as f32;
        self.turns.into_iter().rev().map(move |(mut sample, sign)| {
            if let Some(sign) = sign {
                sample.lead += LAMBDA * (sign * later - sample.lead);
            }
            later = sample.lead;
            sample
        })
    }
}
