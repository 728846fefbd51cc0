//! The computer's play on the 8 x 8 board, where most discs win.

use super::evaluation::{DISC, TRAINED};
use super::movegen::MoveGenerator;
pub use super::position::Position;
use super::position::Squares;
use super::search::{Analysis, Goal, Search, Table};
use super::weak_player::WeakPlayer;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::engines::side::FULL_STRENGTH;
use crate::engines::simd::with_best_cpu;

const RATING_NODES: u64 = 12_000_000;
const SOLVING_NODES: u64 = 100_000_000;
/// While at least this many squares are empty, any move within `OPENING_SLACK` of the best may be played. That keeps a
/// player from winning with the same line every time.
const OPENING_EMPTIES: u32 = 52;
const OPENING_SLACK: i32 = DISC;

#[derive(Clone, Copy)]
enum Level {
    WeakPlayer(WeakPlayer),
    Nodes(u64),
}

const LEVELS: [Level; FULL_STRENGTH as usize] = [
    Level::WeakPlayer(WeakPlayer { greed_percent: 100, miss_percent: 30, depth: 1 }),
    Level::WeakPlayer(WeakPlayer { greed_percent: 85, miss_percent: 25, depth: 1 }),
    Level::WeakPlayer(WeakPlayer { greed_percent: 70, miss_percent: 20, depth: 2 }),
    Level::WeakPlayer(WeakPlayer { greed_percent: 50, miss_percent: 13, depth: 2 }),
    Level::WeakPlayer(WeakPlayer { greed_percent: 25, miss_percent: 6, depth: 2 }),
    Level::Nodes(400),
    Level::Nodes(4_000),
    Level::Nodes(50_000),
    Level::Nodes(700_000),
    Level::Nodes(8_000_000),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Ratings {
    /// Every legal move with the mover's expected final disc lead, best first.
    pub moves: Vec<(usize, f64)>,
    pub exact: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The moves, where `None` is a pass. An exact line runs to the end of the game.
    pub moves: Vec<Option<usize>>,
    /// The final disc lead of the side to move, with empty squares going to the winner.
    pub value: f64,
    pub exact: bool,
    pub nodes: u64,
}

/// An opponent that keeps its transposition table from one move to the next when it plays by the clock. At a fixed
/// strength it keeps nothing, so that its move depends on the position alone.
#[derive(Default)]
pub struct Player {
    table: Option<Table>,
}

impl Player {
    /// A move at a strength from 1 to 10, or at full strength if the budget has a deadline. None if there is no legal move.
    pub fn choose(&mut self, position: Position, strength: u8, random: &mut Random, budget: &Budget) -> Option<usize> {
        let mut squares = Vec::from_iter(Squares(position.moves()));
        let is_timed = budget.deadline.is_some();
        if squares.len() < 2 {
            return squares.pop();
        }
        let nodes = match LEVELS[usize::from(strength).clamp(1, LEVELS.len()) - 1] {
            _ if is_timed => u64::MAX,
            Level::WeakPlayer(weak_player) => return weak_player.choose(position, random),
            Level::Nodes(nodes) => budget.nodes(nodes),
        };
        random.shuffle(&mut squares);
        let varies = !is_timed && position.empties() >= OPENING_EMPTIES;
        let goal = if varies { Goal::EveryMove } else { Goal::BestMove };
        let Analysis { moves, exact } = with_best_cpu!(cpu => {
            let mut search = Search::new(cpu, &TRAINED, budget, nodes);
            if let Some(table) = self.table.take().filter(|_| is_timed) {
                search.table = table;
                search.table.next_generation();
            }
            let analysis = search.analyse(position, squares.into_iter(), goal);
            self.table = is_timed.then_some(search.table);
            analysis
        });
        let good =
            if varies && !exact { moves.partition_point(|rated| rated.1 >= moves[0].1 - OPENING_SLACK) } else { 1 };
        random.pick(&moves[..good]).map(|&(square, _)| square)
    }
}

/// The value of every legal move. Exact values count empty squares for the winner.
pub fn rate_moves(position: Position, budget: &Budget) -> Ratings {
    if position.moves() == 0 {
        return Ratings { moves: Vec::new(), exact: position.is_over() };
    }
    let analysis = with_best_cpu!(cpu => {
        let mut search = Search::new(cpu, &TRAINED, budget, budget.nodes(RATING_NODES));
        search.analyse(position, Squares(position.moves()), Goal::EveryMove)
    });
    let moves = analysis.moves.into_iter().map(|(square, score)| (square, discs(score))).collect();
    Ratings { moves, exact: analysis.exact }
}

/// The best line found. The search ends as soon as the line is exact.
pub fn solve(position: Position, budget: &Budget) -> Line {
    if position.is_over() {
        return Line { moves: Vec::new(), value: position.final_lead().into(), exact: true, nodes: 0 };
    }
    with_best_cpu!(cpu => best_line(Search::new(cpu, &TRAINED, budget, budget.nodes(SOLVING_NODES)), position))
}

fn best_line(mut search: Search<impl MoveGenerator>, position: Position) -> Line {
    let passes = position.moves() == 0;
    let position = if passes { position.passed() } else { position };
    let analysis = search.analyse(position, Squares(position.moves()), Goal::BestMove);
    let (square, score) = analysis.moves[0];
    let next = position.play(square);
    // The line gets extra nodes. Extracting it costs little compared with the proof, and the proof is useless without
    // it.
    search.node_limit = search.node_limit.saturating_mul(2);
    let proven = analysis.exact.then(|| search.exact_line(next, -score)).flatten();
    let exact = proven.is_some();
    let rest = proven.unwrap_or_else(|| search.expected_line(next));
    let moves = passes.then_some(None).into_iter().chain([Some(square)]).chain(rest).collect();
    Line { moves, value: discs(if passes { -score } else { score }), exact, nodes: search.nodes }
}

fn discs(score: i32) -> f64 {
    f64::from(score) / f64::from(DISC)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use super::*;
    use crate::engines::othello::position::START;
    use crate::engines::othello::reference::{self, arbitrary_positions, random_positions};

    fn choose(position: Position, strength: u8, random: &mut Random, budget: &Budget) -> Option<usize> {
        Player::default().choose(position, strength, random, budget)
    }

    fn effort(effort: f64) -> Budget {
        Budget { effort, ..Budget::default() }
    }

    /// Plays a line, checking that every move is legal and every pass forced. Returns the end as the first mover sees
    /// it.
    fn follow(mut position: Position, line: &Line) -> Position {
        for &square in &line.moves {
            assert!(square.map_or(position.moves() == 0, |square| position.moves() >> square & 1 == 1));
            position = position.play_or_pass(square);
        }
        if line.moves.len().is_multiple_of(2) { position } else { position.passed() }
    }

    #[test]
    fn an_exact_line_ends_the_game_with_its_value() {
        let small = (0..=9).flat_map(|empties| arbitrary_positions(1, empties).take(25));
        for position in small.chain(random_positions(2, 15).take(4)) {
            let line = solve(position, &Budget::default());
            let end = follow(position, &line);
            assert!(line.exact && end.is_over());
            assert_eq!(line.value, f64::from(end.final_lead()));
            if position.empties() < 10 {
                assert_eq!(end.final_lead(), reference::solve(position));
            }
        }
    }

    #[test]
    fn a_kept_table_plays_an_endgame_perfectly() {
        let mut player = Player::default();
        let mut random = Random::new(8);
        let budget = Budget::default().thinking(Some(Duration::from_secs(600)));
        for mut position in random_positions(9, 15).take(6) {
            let mut value = solve(position, &Budget::default()).value;
            while !position.is_over() {
                position = position.play_or_pass(player.choose(position, 1, &mut random, &budget));
                value = -value;
            }
            assert_eq!(f64::from(position.final_lead()), value);
            assert!(player.table.is_some());
        }
    }

    #[test]
    fn every_move_of_an_endgame_is_rated_exactly() {
        for position in random_positions(3, 10).take(10) {
            let Ratings { moves, exact } = rate_moves(position, &Budget::default());
            assert!(exact && moves.is_sorted_by(|a, b| a.1 >= b.1));
            assert_eq!(moves.iter().map(|rated| 1 << rated.0).sum::<u64>(), position.moves());
            for (square, value) in moves {
                assert_eq!(value, f64::from(-reference::solve(position.play(square))));
            }
        }
    }

    #[test]
    fn the_opening_is_rated_about_even() {
        let Ratings { moves, exact } = rate_moves(START, &effort(0.002));
        assert!(!exact && moves.len() == 4 && moves.iter().all(|rated| rated.1.abs() < 4.0), "{moves:?}");
    }

    #[test]
    fn the_seed_varies_the_opening() {
        let position = START.play(37);
        let reply = |seed| choose(position, 7, &mut Random::new(seed), &Budget::default()).unwrap();
        let replies: std::collections::BTreeSet<usize> = (0..20).map(reply).collect();
        assert_eq!(Vec::from_iter(replies), [43, 45], "d6 and f6 answer f5, and f4 is too weak");
    }

    #[test]
    fn a_node_budget_is_kept_and_gives_one_result_for_any_threads() {
        for position in random_positions(4, 36).take(2) {
            let line = solve(position, &effort(0.003));
            assert!(!line.exact && line.moves.len() > 3 && (300_000..310_000).contains(&line.nodes), "{line:?}");
            follow(position, &line);
            assert_eq!(line, solve(position, &Budget { threads: 3, ..effort(0.003) }));
        }
    }

    #[test]
    fn any_position_gets_a_legal_answer_from_any_budget() {
        let interrupted = Budget { interrupted: Arc::new(AtomicBool::new(true)).into(), ..Budget::default() };
        let budgets = [effort(0.0), effort(0.0001), interrupted, Budget::default().thinking(Some(Duration::ZERO))];
        for position in (0..=64).step_by(4).flat_map(|empties| arbitrary_positions(5, empties).take(4)) {
            for (budget, strength) in budgets.iter().flat_map(|budget| [0, 4, 255].map(|level| (budget, level))) {
                let chosen = choose(position, strength, &mut Random::new(1), budget);
                assert!(chosen.map_or(position.moves() == 0, |square| position.moves() >> square & 1 == 1));
            }
            for budget in &budgets {
                assert_eq!(rate_moves(position, budget).moves.len(), position.moves().count_ones() as usize);
                follow(position, &solve(position, budget));
            }
        }
    }

    #[test]
    fn progress_is_reported_and_an_interrupt_ends_the_search() {
        let interrupted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&interrupted);
        let progress = move |share: f64| {
            assert!((0.0..=1.0).contains(&share));
            flag.store(true, Ordering::Relaxed);
        };
        let line = solve(
            START,
            &Budget { interrupted: interrupted.into(), progress: Some(Arc::new(progress)), ..Budget::default() },
        );
        assert!(!line.moves.is_empty() && line.nodes < 1_000_000);
    }

    #[test]
    fn each_cheap_level_beats_the_one_two_below() {
        let mut random = Random::new(6);
        for strength in 3..=7 {
            let wins = (0..20).zip(random_positions(7, 56)).filter(|&(game, mut position)| {
                let mut stronger_moves = game % 2 == 0;
                while !position.is_over() {
                    let level = if stronger_moves { strength } else { strength - 2 };
                    position = position.play_or_pass(choose(position, level, &mut random, &Budget::default()));
                    stronger_moves = !stronger_moves;
                }
                position.final_lead() * if stronger_moves { 1 } else { -1 } > 0
            });
            assert!(wins.count() >= 14, "strength {strength}");
        }
    }
}
