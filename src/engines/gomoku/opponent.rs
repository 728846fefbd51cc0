//! The opponent's entry points: choosing a move, rating moves and solving.

use std::time::Duration;

use super::board::Board;
use super::engine::{Engine, MAX_TABLE_BYTES};
use super::opening;
use super::root::Root;
use super::rules::Rules;
use super::score::{self, Score, WIN};
use super::weak_player::WeakPlayer;
use super::weights::Weights;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::engines::side::{FULL_STRENGTH, Side, Stone};

const RATING_NODES: u64 = 800_000;
const SOLVING_NODES: u64 = 5_000_000;
/// The fewest nodes for a search. A smaller search would not get through its first moves.
const MIN_NODES: u64 = 100;

#[derive(Clone, Copy)]
enum Level {
    WeakPlayer(WeakPlayer),
    Nodes(u64),
}

const LEVELS: [Level; FULL_STRENGTH as usize] = [
    Level::WeakPlayer(WeakPlayer { miss_chance: 0.35, fork_chance: 0.0, sharpness: 0.6 }),
    Level::WeakPlayer(WeakPlayer { miss_chance: 0.2, fork_chance: 0.25, sharpness: 0.8 }),
    Level::WeakPlayer(WeakPlayer { miss_chance: 0.1, fork_chance: 0.5, sharpness: 1.0 }),
    Level::WeakPlayer(WeakPlayer { miss_chance: 0.04, fork_chance: 0.8, sharpness: 1.5 }),
    Level::WeakPlayer(WeakPlayer { miss_chance: 0.01, fork_chance: 1.0, sharpness: 3.0 }),
    Level::Nodes(150),
    Level::Nodes(1_300),
    Level::Nodes(10_000),
    Level::Nodes(80_000),
    Level::Nodes(600_000),
];

#[derive(Clone)]
pub struct Position(Board);

impl Position {
    /// Returns `None` for rules that this search does not support. It plays five in a row on boards of 5 to 100.
    pub fn new(rules: Rules, cells: &[Stone], to_move: Side) -> Option<Self> {
        Board::new(rules, cells, to_move).map(Self)
    }

    /// The node limit for a budget. It is lower on a large board, where each node takes longer.
    fn nodes(&self, usual: u64, budget: &Budget) -> u64 {
        let slowness = 1 + self.0.rules().size.pow(2) as u64 / 2_500;
        budget.nodes(usual / slowness).max(MIN_NODES)
    }

    /// Whether neither side has room left for a five.
    fn is_dead(&self) -> bool {
        let is_open = |point| [Side::Black, Side::White].iter().any(|&side| self.0.pattern(point, side).index > 0);
        !self.0.empty_points().any(is_open)
    }

    fn value(&self, score: Score) -> Value {
        match score {
            _ if score::is_win(score) => Value::Win((WIN - score) as u32),
            _ if score::is_loss(score) => Value::Loss((WIN + score) as u32),
            _ if self.0.empty_count() <= 1 || self.is_dead() => Value::Draw,
            _ => Value::Estimate(((200.0 * score::chance(score as f32) - 100.0).round() as i32).clamp(-99, 99)),
        }
    }
}

/// What a move or a position is worth to the side to move. All but `Estimate` are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// The side wins with a five within this many moves. The count includes both sides' moves and the rated move.
    Win(u32),
    Loss(u32),
    Draw,
    /// The chance of winning minus the chance of losing, from -99 to 99 percent.
    Estimate(i32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The line's moves. The list is empty only if the board is full.
    pub moves: Vec<usize>,
    pub value: Value,
}

/// An opponent that keeps its transposition table from one move of a game to the next.
#[derive(Default)]
pub struct Player {
    engine: Engine,
    rules: Option<Rules>,
    /// How long a search may go on past its deadline while the best move is in doubt.
    pub extension: Duration,
}

impl Player {
    /// Keeps the process within about this many bytes.
    pub fn limit_memory(&mut self, bytes: usize) {
        self.engine.max_table_bytes = MAX_TABLE_BYTES.min(bytes / 2);
        if self.engine.table.bytes() > self.engine.max_table_bytes {
            self.engine.clear_table();
        }
    }

    /// A move at a strength from 1 to 10, or at full strength if the budget has a deadline. Returns `None` if the board
    /// is full.
    pub fn choose(&mut self, position: &Position, strength: u8, random: &mut Random, budget: &Budget) -> Option<usize> {
        let Position(board) = position;
        let nodes = match LEVELS[usize::from(strength.clamp(1, FULL_STRENGTH)) - 1] {
            _ if board.stones() == 0 => return Some(board.cell(board.centre())),
            Level::WeakPlayer(weak_player) if budget.deadline.is_none() => {
                return weak_player.choose(board, &self.engine.weights, random).map(|point| board.cell(point));
            }
            Level::WeakPlayer(_) => u64::MAX,
            Level::Nodes(nodes) => position.nodes(nodes, budget),
        };
        if self.rules.replace(board.rules()) != Some(board.rules()) {
            self.engine.clear_table();
        }
        let mut root = Root::new(board, &self.engine.weights)?;
        if root.moves.len() > 1 && !position.is_dead() {
            root.vary(random);
            self.engine.table.next_generation();
            let remembers = self.engine.nodes > 0;
            let time = budget.time_left();
            let extended = budget.thinking(time.map(|time| time.saturating_add(self.extension)));
            let unsearched = root.clone();
            self.engine.search_for_quickest(board, &mut root, nodes, budget, &|share| budget.report(share));
            if extended.deadline.is_some() {
                self.engine.settle(board, &mut root, &extended);
            }
            let has_most_time_left = budget.time_left() > time.map(|time| time / 2) && !budget.is_interrupted();
            if score::is_loss(root.score) && remembers && has_most_time_left {
                root = self.hardest_defence(board, unsearched, budget);
            }
        }
        Some(board.cell(root.best()))
    }

    /// Spends the rest of the time on a lost position. The proofs in the kept table refute every move at once, and so
    /// hide which defence the opponent might fail to beat. A search with an empty table keeps that one first.
    fn hardest_defence(&self, board: &Board, mut root: Root, budget: &Budget) -> Root {
        let mut engine = Engine::new(self.engine.weights.clone());
        engine.max_table_bytes = self.engine.max_table_bytes.saturating_sub(self.engine.table.bytes());
        engine.search(board, &mut root, u64::MAX, budget, &|_| {});
        root
    }
}

/// [`Player::choose`] with an empty table.
pub fn choose(position: &Position, strength: u8, random: &mut Random, budget: &Budget) -> Option<usize> {
    Player::default().choose(position, strength, random, budget)
}

/// A few first moves, starting with Black's, that leave the game about balanced.
pub fn opening(rules: Rules, random: &mut Random) -> Vec<usize> {
    opening::balanced(rules, &Weights::built_in(), random)
}

/// Up to eight moves with their values, best first. If a move is forced or wins immediately, only that move is
/// returned.
pub fn rate_moves(position: &Position, budget: &Budget) -> Vec<(usize, Value)> {
    let nodes = if position.is_dead() { 0 } else { position.nodes(RATING_NODES, budget) };
    let rated = Engine::default().rate(&position.0, nodes, budget);
    rated.into_iter().map(|(point, score)| (position.0.cell(point), position.value(score))).collect()
}

/// The best line found. It returns as soon as a win or a loss is proved.
pub fn solve(position: &Position, budget: &Budget) -> Line {
    let Position(board) = position;
    let mut engine = Engine::default();
    let Some(mut root) = Root::new(board, &engine.weights) else {
        return Line { moves: Vec::new(), value: Value::Draw };
    };
    let nodes = if position.is_dead() { 0 } else { position.nodes(SOLVING_NODES, budget) };
    // Keep a little time back for extracting the line.
    let most = budget.thinking(budget.time_left().map(|time| time - time / 20));
    engine.search_for_quickest(board, &mut root, nodes, &most, &|share| budget.report(share));
    let moves = engine.line(board, &root, budget).into_iter().map(|point| board.cell(point)).collect();
    Line { moves, value: position.value(root.score) }
}

#[cfg(test)]
mod tests;
