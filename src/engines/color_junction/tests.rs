//! Checks the solver against brute force and against the plain rules.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::dispatch::{run_beam, run_linear};
use super::mask::{CompactJob, Mask32, Mask64, Mask128};
use super::mask16::Mask16;
use super::network::layers::Network;
use super::plan::Plan;
use super::prefix::Prefix;
use super::problem::Problem;
use super::rules::{Block, Gravity, Rules, Scoring, blocks_by_color};
use super::run::{Outcome, Run};
use super::search::{UNIT, search};
use super::solver::{Goal, Line, solve};
use super::weights::{FINISHING, SAVING};
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::engines::work_budget::WorkBudget;

pub fn random_rules(rows: usize, cols: usize, random: &mut Random) -> Rules {
    Rules {
        smallest_group: [1, 2, 2, 2, 3, 4][random.below(6)],
        diagonal_joins: random.below(3) == 0,
        gravity: [Gravity::Down, Gravity::Up, Gravity::Left, Gravity::Right][random.below(4)],
        scoring: Scoring {
            offset: random.below(4) as u32,
            power: random.below(4) as u32,
            clear_bonus: [0, 5, 1000, -50][random.below(4)],
            leftover_penalty: random.below(2) == 0,
        },
        ..Rules::original(rows, cols)
    }
}

fn dealt(rules: &Rules, colors: usize, random: &mut Random) -> Vec<Block> {
    (0..rules.grid.area()).map(|_| Some(random.below(colors) as u8)).collect()
}

/// Checks that the moves are legal and end the game. Returns the blocks left and the points.
pub fn played(rules: &Rules, cells: &[Block], moves: &[usize]) -> (usize, i64) {
    let mut cells = cells.to_vec();
    let mut points = 0;
    for &cell in moves {
        let group = rules.group(&cells, cell);
        assert!(group.len() >= rules.smallest_group, "{rules:?}");
        points += rules.scoring.points(group.len());
        rules.remove(&mut cells, &group);
    }
    assert!(rules.groups(&cells).is_empty(), "{rules:?}");
    let counts = blocks_by_color(&cells);
    (counts.iter().sum(), points + rules.scoring.final_points(&counts))
}

fn solve_and_check(rules: &Rules, cells: &[Block], goal: Goal, budget: &Budget) -> Line {
    let line = solve(rules, cells, goal, budget);
    assert_eq!(played(rules, cells, &line.moves), (line.left, line.points), "{rules:?}");
    line
}

fn effort(effort: f64) -> Budget {
    Budget { effort, ..Budget::default() }
}

/// The fewest blocks left and the most points that any game reaches.
fn brute_force(rules: &Rules, cells: &[Block], known: &mut HashMap<Vec<Block>, (usize, i64)>) -> (usize, i64) {
    if let Some(&best) = known.get(cells) {
        return best;
    }
    let results = rules.groups(cells).into_iter().map(|group| {
        let mut next = cells.to_vec();
        rules.remove(&mut next, &group);
        let (left, points) = brute_force(rules, &next, known);
        (left, points + rules.scoring.points(group.len()))
    });
    let best = results.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_else(|| played(rules, cells, &[]));
    known.insert(cells.to_vec(), best);
    best
}

#[test]
fn small_boards_agree_with_brute_force() {
    let mut random = Random::new(1);
    for case in 0..600 {
        let rows = 1 + random.below(5);
        let cols = 1 + random.below(6);
        let mut rules = if case % 3 == 0 { Rules::original(rows, cols) } else { random_rules(rows, cols, &mut random) };
        if rows * cols > 12 {
            rules.smallest_group = rules.smallest_group.max(2);
        }
        let colors = 1 + random.below(5);
        let first = random.below(6) as u8;
        let mut cells = dealt(&rules, colors, &mut random);
        for block in &mut cells {
            // Some boards have floating blocks, which only a starting position can have.
            *block = block.map(|color| first + color).filter(|_| case % 4 != 0 || random.below(4) != 0);
        }
        let (left, points) = brute_force(&rules, &cells, &mut HashMap::new());
        let [clear, score] =
            [Goal::Clear, Goal::Score].map(|goal| solve_and_check(&rules, &cells, goal, &Budget::default()));
        assert_eq!(
            (clear.left, clear.exact, score.points, score.exact),
            (left, true, points, true),
            "{rules:?} {cells:?}"
        );
    }
}

#[test]
fn a_starved_search_claims_no_false_proof() {
    let mut random = Random::new(2);
    let mut unproved = 0;
    for case in 0..80 {
        let rules = Rules { smallest_group: 2, ..random_rules(5, 5, &mut random) };
        let cells = dealt(&rules, 4, &mut random);
        let budget = effort(1e-4 * f64::from(case % 20));
        let (left, points) = brute_force(&rules, &cells, &mut HashMap::new());
        let [clear, score] = [Goal::Clear, Goal::Score].map(|goal| solve_and_check(&rules, &cells, goal, &budget));
        assert!(
            (!clear.exact || clear.left == left) && (!score.exact || score.points == points),
            "{rules:?} {cells:?}"
        );
        unproved += usize::from(score.points < points);
    }
    assert!(unproved > 0);
}

#[test]
fn every_kind_of_mask_plays_the_same_game() {
    let mut random = Random::new(3);
    for (rules, colors) in
        [(Rules::original(16, 16), 10), (Rules { diagonal_joins: true, ..Rules::original(9, 16) }, 4)]
    {
        let cells = dealt(&rules, colors, &mut random);
        let budget = Budget::default();
        let problem = Problem::new(&rules, &cells, Goal::Score);
        let plan = Plan { saved: Some(1), saving: &SAVING, finishing: &FINISHING, network: None, variant: 0 };
        let run = Run { problem: &problem, plan, to_beat: i64::MIN, work: 1e15, width: 10.0, bytes: 1 << 30 };
        let places = |outcome: Outcome| outcome.best.unwrap().moves.iter().map(|step| step.place).collect::<Vec<_>>();
        let budget = &mut WorkBudget::new(&budget, 1, UNIT);
        for network in [None, (!rules.diagonal_joins).then(Network::built_in)] {
            let run = Run { plan: Plan { network, ..plan }, ..run };
            assert_eq!(places(run_beam(&run, budget)), places((&run, &mut *budget).on::<Mask16>()));
        }

        // Larger masks have wider strips, which matter only to a beam that keeps several positions.
        let narrow = Run { width: 0.25, ..run };
        for larger in [run_linear::<Mask32>, run_linear::<Mask64>, run_linear::<Mask128>] {
            assert_eq!(places(larger(&narrow, budget)), places(run_beam(&narrow, budget)));
        }
    }
}

#[test]
fn original_boards_are_cleared() {
    let rules = Rules::original(10, 10);
    let mut random = Random::new(4);
    for _ in 0..100 {
        let line = solve_and_check(&rules, &dealt(&rules, 4, &mut random), Goal::Clear, &Budget::default());
        assert_eq!((line.left, line.exact), (0, true));
    }
}

#[test]
fn a_lone_block_of_a_colour_is_proof_enough() {
    let rules = Rules::original(10, 10);
    let mut cells = dealt(&rules, 3, &mut Random::new(5));
    cells[5] = Some(9);
    let line = solve_and_check(&rules, &cells, Goal::Clear, &Budget::default());
    assert_eq!((line.left, line.exact), (1, true));
}

#[test]
fn playing_for_points_beats_playing_to_clear() {
    let rules = Rules::original(15, 15);
    let mut random = Random::new(6);
    let boards = [(); 4].map(|()| dealt(&rules, 5, &mut random));
    let total =
        |goal| boards.iter().map(|cells| solve_and_check(&rules, cells, goal, &effort(0.03)).points).sum::<i64>();
    assert!(total(Goal::Score) > total(Goal::Clear) + 4 * 500);
}

#[test]
fn the_network_beats_the_linear_evaluator_at_the_same_width() {
    let rules = Rules::original(15, 15);
    let mut random = Random::new(10);
    let budget = Budget::default();
    let mut totals = [0, 0];
    for _ in 0..20 {
        let cells = dealt(&rules, 5, &mut random);
        let problem = Problem::new(&rules, &cells, Goal::Score);
        let saved = (0..5).max_by_key(|&color| problem.counts[color]);
        for (total, network) in totals.iter_mut().zip([None, Some(Network::built_in())]) {
            let plan = Plan { saved, saving: &SAVING, finishing: &FINISHING, network, variant: 0 };
            let run = Run { problem: &problem, plan, to_beat: i64::MIN, work: 1e15, width: 6.0, bytes: 1 << 30 };
            *total += run_beam(&run, &mut WorkBudget::new(&budget, 1, UNIT)).best.unwrap().value;
        }
    }
    assert!(totals[1] > totals[0], "{totals:?}");
}

#[test]
fn a_random_prefix_is_legal_and_may_skip_moves() {
    let mut random = Random::new(11);
    let mut with_skips = 0;
    for _ in 0..40 {
        let rules = random_rules(9, 14, &mut random);
        let cells = dealt(&rules, 4, &mut random);
        let budget = effort(0.002);
        let problem = Problem::new(&rules, &cells, Goal::Score);
        let game = search(&problem, &budget).best;
        let prefix = Prefix::random(&problem, &game, &mut random);
        let mut replayed = cells.clone();
        let mut points = 0;
        for step in &prefix.played.moves {
            let group = rules.group(&replayed, rules.cell_at(step.place.0.into(), step.place.1.into()));
            assert_eq!((group.len(), replayed[group[0]]), (step.size, Some(step.color as u8)));
            points += rules.scoring.points(group.len());
            rules.remove(&mut replayed, &group);
        }
        assert_eq!((replayed, points), (prefix.cells, prefix.played.value));
        with_skips += usize::from(prefix.played.moves.iter().zip(&game.moves).any(|(a, b)| a.size != b.size));
    }
    assert!(with_skips > 0);
}

#[test]
fn large_and_narrow_boards_are_played_to_the_end() {
    let mut random = Random::new(7);
    for (rows, cols, colors) in [(17, 3, 3), (2, 33, 4), (65, 4, 10), (100, 100, 10), (1, 128, 3), (1, 129, 3)] {
        let rules = random_rules(rows, cols, &mut random);
        for goal in [Goal::Clear, Goal::Score] {
            solve_and_check(&rules, &dealt(&rules, colors, &mut random), goal, &effort(0.01));
        }
    }
}

#[test]
fn only_the_clock_lets_threads_change_the_line() {
    let rules = Rules::original(12, 12);
    let cells = dealt(&rules, 5, &mut Random::new(8));
    // The larger budgets use the network.
    for (one, time) in [(effort(0.001), 0), (effort(0.01), 30), (effort(0.08), 100)] {
        let many = Budget { threads: 3, ..one.clone() };
        assert_eq!(
            solve_and_check(&rules, &cells, Goal::Score, &many),
            solve_and_check(&rules, &cells, Goal::Score, &one)
        );
        solve_and_check(&rules, &cells, Goal::Score, &many.thinking(Some(Duration::from_millis(time))));
    }
}

#[test]
fn an_interrupted_search_still_ends_the_game() {
    let rules = Rules::original(15, 15);
    let mut budget = Budget::default();
    let interrupted = budget.interrupted.clone();
    let reports = Arc::new(Mutex::new(Vec::new()));
    let seen = reports.clone();
    budget.progress = Some(Arc::new(move |share| {
        seen.lock().unwrap().push(share);
        if share > 0.01 {
            interrupted.request();
        }
    }));
    assert!(!solve_and_check(&rules, &dealt(&rules, 5, &mut Random::new(9)), Goal::Score, &budget).exact);
    let reports = reports.lock().unwrap();
    assert!(reports.is_sorted() && (0.01..0.02).contains(reports.last().unwrap()));
}
