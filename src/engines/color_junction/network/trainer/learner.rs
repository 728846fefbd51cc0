//! One round of training: playing new games, while the network is fitted to the earlier ones.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::fit::Model;
use super::self_play::{Game, Player, Sample};
use crate::engines::color_junction::mask::CompactMask;
use crate::engines::color_junction::network::layers::Network;
use crate::engines::random::Random;

pub const GAMES_PER_ROUND: usize = 50;

/// How much is learned from each game. The dearer the games are, the more often they are worth going over.
#[derive(Clone, Copy)]
pub struct Replay {
    pub steps_per_round: usize,
    pub kept_samples: usize,
}

/// A model, with the latest positions that it has played.
pub struct Learner<M> {
    pub model: Model,
    replay: Replay,
    samples: VecDeque<Sample<M>>,
    random: Random,
}

/// A round's mean score, and the error of its predictions. Both are in points.
pub struct RoundResult {
    pub score: f64,
    pub error: f64,
}

impl<M: CompactMask> Learner<M> {
    pub fn new(model: Model, replay: Replay, random: Random) -> Self {
        Self { model, replay, samples: VecDeque::new(), random }
    }

    pub fn round(&mut self, player: Player, learning_rate: f32) -> RoundResult {
        let Self { model, replay, samples, random } = self;
        let network = Network::new(&model.stored());
        let seeds = [(); GAMES_PER_ROUND].map(|()| random.bits());
        let play = |seed| Game::<M>::play(&network, player, &mut Random::new(seed));
        let (errors, games) = rayon::join(
            || (0..replay.steps_per_round).map(|_| model.step(samples, learning_rate, random)).sum::<f64>(),
            || seeds.into_par_iter().map(play).collect::<Vec<_>>(),
        );
        let mut score = 0.0;
        for game in games {
            score += f64::from(game.score) / GAMES_PER_ROUND as f64;
            samples.extend(game.samples);
        }
        samples.drain(..samples.len().saturating_sub(replay.kept_samples));
        RoundResult { score, error: errors / replay.steps_per_round as f64 }
    }
}
