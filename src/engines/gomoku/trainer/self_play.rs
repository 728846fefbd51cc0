//! Plays the engine against itself, and records the search's result in each position.

use std::sync::Arc;

use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use crate::engines::budget::Budget;
use crate::engines::gomoku::board::{Board, Point};
use crate::engines::gomoku::engine::Engine;
use crate::engines::gomoku::moves::BIT;
use crate::engines::gomoku::opening;
use crate::engines::gomoku::root::Root;
use crate::engines::gomoku::rules::Rules;
use crate::engines::gomoku::score::{self, Score};
use crate::engines::gomoku::tactics::{self, Status};
use crate::engines::gomoku::weights::Weights;
use crate::engines::random::Random;

/// The share of moves that are made at random, since most positions in a search follow a poor move.
const EXPLORATION: f64 = 0.08;
/// The lambda of TD(lambda): the weight of later scores against a position's own score.
const LAMBDA: f32 = 0.7;
const MAX_GAME_LENGTH: usize = 90;

#[derive(Clone, Copy)]
pub struct Turn {
    pub played: Point,
    /// The search's best move and score. `None` for opening moves and forced moves.
    pub searched: Option<(Point, Score)>,
}

pub struct Game {
    pub rules: Rules,
    pub turns: Vec<Turn>,
}

pub fn play_games(weights: Weights, games: usize, nodes_per_move: u64, random: &mut Random) -> Vec<Game> {
    let weights = Arc::new(weights);
    let seeds: Vec<u64> = (0..games).map(|_| random.bits()).collect();
    seeds.into_par_iter().filter_map(|seed| Game::play(&weights, nodes_per_move, &mut Random::new(seed))).collect()
}

impl Game {
    fn play(weights: &Arc<Weights>, nodes: u64, random: &mut Random) -> Option<Self> {
        let size = *random.pick(&[11, 15, 15, 15, 15, 15, 20, 20])?;
        let rules = Rules { size, length: 5, overline: random.below(5) > 0, renju: false };
        let mut engine = Engine::new(weights.clone());
        let mut board = Board::blank(rules)?;
        let mut turns = Vec::new();
        for cell in opening::balanced_by_evaluation(rules, weights, 6, random) {
            turns.push(Turn { played: board.point(cell), searched: None });
            board.play(board.point(cell));
        }
        while turns.len() < MAX_GAME_LENGTH
            && let Some(mut root) = Root::new(&board, weights)
        {
            let turn = match tactics::status(&board) {
                Status::Win { .. } | Status::Lost => break,
                Status::Block(played) => Turn { played, searched: None },
                Status::Open => {
                    engine.table.next_generation();
                    engine.search(&board, &mut root, nodes, &Budget::default(), &|_| {});
                    let plausible: Vec<_> = root.moves.iter().filter(|next| next.cost() < 7 * BIT).collect();
                    let other = if random.unit() < EXPLORATION { random.pick(&plausible) } else { None };
                    let played = other.map_or(root.best(), |other| other.point());
                    Turn { played, searched: Some((root.best(), root.score)) }
                }
            };
            turns.push(turn);
            board.play(turn.played);
        }
        Some(Self { rules, turns })
    }

    /// The training target of each searched turn: the mover's chance of winning, blended with the chances at later
    /// turns.
    pub fn targets(&self) -> Vec<f32> {
        let mut targets = vec![0.5; self.turns.len()];
        let mut later: Option<f32> = None;
        for (turn, target) in self.turns.iter().zip(&mut targets).rev() {
            later = later.map(|chance| 1.0 - chance);
            if let Some((best, score)) = turn.searched {
                let own = score::chance(score as f32);
                *target = later.filter(|_| best == turn.played).map_or(own, |later| own + LAMBDA * (later - own));
                later = Some(*target);
            }
        }
        targets
    }
}
