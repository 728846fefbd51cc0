//! Plays one game on a random board, and turns its positions into training samples.

use crate::engines::color_junction::board::{Board, group_at};
use crate::engines::color_junction::mask::CompactMask;
use crate::engines::color_junction::move_cache::{MoveCache, MoveKey};
use crate::engines::color_junction::network::layers::Network;
use crate::engines::color_junction::network::position::{Position, points};
use crate::engines::color_junction::rules::{Block, Rules, Scoring, blocks_by_color};
use crate::engines::random::Random;

/// The share of moves that are chosen at random from the next best few.
const EXPLORATION: f64 = 0.05;
/// How many of the moves with a cached effect the network evaluates again, starting with the best.
const REEVALUATED: usize = 3;
/// How many of the best moves are looked into more deeply. A random move is one of these too.
const DEEPENED: usize = 5;

/// How the games are played and labelled.
#[derive(Clone, Copy)]
pub struct Player {
    /// The moves that it looks ahead.
    pub depth: u32,
    /// The lambda of TD(lambda), which weighs the later result against the lookahead's prediction.
    pub lambda: f32,
}

pub struct Sample<M> {
    pub position: Position<M>,
    pub future_points: f32,
}

pub struct Game<M> {
    pub samples: Vec<Sample<M>>,
    pub score: f32,
}

#[derive(Clone, Copy)]
struct Choice<M> {
    next: Position<M>,
    points: f32,
    move_key: MoveKey,
    /// The network's prediction for `next`.
    prediction: f32,
    /// The move's points plus those that are expected after it.
    worth: f32,
}

impl<M: CompactMask> Game<M> {
    pub fn play(network: &Network, Player { depth, lambda }: Player, random: &mut Random) -> Self {
        let mut position = deal::<M>(random);
        let mut cache = MoveCache::new(2048);
        let dealt = position.counts;
        let mut prediction = position.future_points(network, 0.0);
        let mut samples = Vec::new();
        let mut played = Vec::new();
        loop {
            let choices = look_ahead(depth, &position, prediction, network, &mut cache);
            let Some(best) = choices.first() else { break };
            let rank =
                if random.unit() < EXPLORATION { (1 + random.below(DEEPENED - 1)).min(choices.len() - 1) } else { 0 };
            let chosen = choices[rank];
            samples.push(Sample { position, future_points: best.worth });
            played.push((chosen.points, rank == 0));
            (position, prediction) = (chosen.next, chosen.prediction);
            if position.saved.is_some_and(|color| 2 * position.counts[color] < dealt[color]) {
                position.saved = None;
                prediction = position.future_points(network, 0.0);
            }
        }
        let mut followed = position.final_points();
        for (sample, &(points, was_best)) in samples.iter_mut().zip(&played).rev() {
            if was_best {
                sample.future_points += lambda * (points + followed - sample.future_points);
            }
            followed = sample.future_points;
        }
        let bonus = Scoring::SAME_GAME.final_points(&position.counts) as f32;
        Self { samples, score: played.iter().map(|(points, _)| points).sum::<f32>() + bonus }
    }
}

/// Deals mostly the standard SameGame board, and sometimes the original Color Junction board or a random size.
fn deal<M: CompactMask>(random: &mut Random) -> Position<M> {
    let (rows, cols, colors) = match random.below(10) {
        0 => (10, 10, 4),
        1 | 2 => (6 + random.below(11), 6 + random.below(11), 4 + random.below(4)),
        _ => (15, 15, 5),
    };
    let cells: Vec<Block> = (0..rows * cols).map(|_| Some(random.below(colors) as u8)).collect();
    let board = Board::new(&Rules::original(rows, cols), &cells);
    let counts = blocks_by_color(&cells);
    let position = Position { board, counts, saved: None, clear_weight: 0.2 + 0.8 * random.unit() as f32 };
    let saved = if random.below(2) == 0 { position.saved_color() } else { random.below(colors) };
    Position { saved: Some(saved), ..position }
}

/// The most promising moves, best first, each rated by the best line of `depth` moves that begins with it.
fn look_ahead<M: CompactMask>(
    depth: u32,
    position: &Position<M>,
    prediction: f32,
    network: &Network,
    cache: &mut MoveCache,
) -> Vec<Choice<M>> {
    let mut choices = choices(position, prediction, network, cache);
    if depth > 1 {
        choices.truncate(DEEPENED);
        for choice in &mut choices {
            if let Some(best) = look_ahead(depth - 1, &choice.next, choice.prediction, network, cache).first() {
                choice.worth = choice.points + best.worth;
            }
        }
        choices.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    }
    choices
}

/// The moves that the network evaluated, best first.
fn choices<M: CompactMask>(
    position: &Position<M>,
    prediction: f32,
    network: &Network,
    cache: &mut MoveCache,
) -> Vec<Choice<M>> {
    let board = &position.board;
    let saved_color = position.saved_color();
    let mut fresh = Vec::new();
    let mut cached = Vec::new();
    M::accelerated(
        #[inline(always)]
        || {
            let mut untried = board.joins(false).any;
            while let Some(place) = untried.first() {
                let color = board.color_at(place);
                let group = group_at(place, board.of_color(color), false);
                let size = group.count() as usize;
                let mut next = Position { board: board.without(group), ..*position };
                untried = untried & !group;
                next.counts[color] -= size;
                next.saved = next.saved.filter(|&saved| saved != color || 2 * size <= position.counts[color]);
                let move_key = MoveKey::of(board, group, saved_color, position.saved.is_some());
                let choice = Choice { next, points: points(size), move_key, prediction: 0.0, worth: 0.0 };
                match cache.change(move_key).filter(|_| !position.takes_much_of_saved_color(color, size)) {
                    Some(change) => cached.push(Choice { worth: prediction + change, ..choice }),
                    None => fresh.push(choice),
                }
            }
        },
    );
    let mut ranks: Vec<usize> = (0..cached.len()).collect();
    ranks.sort_by(|&a, &b| cached[b].worth.total_cmp(&cached[a].worth));
    fresh.extend(ranks.iter().take(REEVALUATED).map(|&index| cached[index]));
    for choice in &mut fresh {
        choice.worth = choice.points + choice.next.future_points(network, 0.0);
        choice.prediction = choice.worth - choice.points;
        cache.learn(choice.move_key, choice.worth - prediction);
    }
    fresh.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    fresh
}
