use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::*;
use crate::engines::gomoku::reference::ReferenceBoard;
use crate::engines::gomoku::shape::Threat;

fn effort(effort: f64) -> Budget {
    Budget { effort, ..Budget::default() }
}

fn opened(size: usize, overline: bool, random: &mut Random) -> ReferenceBoard {
    let mut reference = ReferenceBoard::blank(size, overline);
    for cell in opening(reference.rules, random) {
        assert!(!reference.play(cell));
    }
    reference
}

/// Plays a game to its end, and returns the winner and the number of moves. Black's strength comes first in
/// `strengths`.
fn play_out(mut reference: ReferenceBoard, strengths: [u8; 2], random: &mut Random) -> Option<(Side, u32)> {
    for moves in 1.. {
        let side = reference.to_move;
        if reference.play(choose(&reference.position(), strengths[side as usize], random, &Budget::default())?) {
            return Some((side, moves));
        }
    }
    None
}

/// Positions from games in which the side to move has a proved win of nine plies or more.
fn long_wins(count: usize, random: &mut Random) -> Vec<(ReferenceBoard, Line)> {
    let find = || {
        let mut reference = opened(15, random.below(2) == 0, random);
        loop {
            let line = solve(&reference.position(), &effort(0.000_3));
            if matches!(line.value, Value::Win(9..)) {
                return Some((reference, line));
            } else if reference.play(choose(&reference.position(), 4, random, &Budget::default())?) {
                return None;
            }
        }
    };
    std::iter::repeat_with(find).flatten().take(count).collect()
}

#[test]
fn proofs_agree_with_playing_out_every_move() {
    let mut random = Random::new(6);
    let mut long_proofs = 0;
    // Most crowded boards are draws, so keep only the boards where both sides can make a four.
    let is_sharp = |reference: &ReferenceBoard| {
        [Side::Black, Side::White].iter().all(|&side| reference.board().can_make(side, Threat::Four))
    };
    let boards = std::iter::repeat_with(|| ReferenceBoard::random_stones(7, 44, &mut random));
    for reference in boards.filter(|reference| reference.empties().len() <= 9).filter(is_sharp).take(40) {
        let outcomes = reference.outcomes();
        let rated = rate_moves(&reference.position(), &effort(0.1));
        for &(cell, value) in &rated {
            let plies = outcomes[&cell];
            match value {
                Value::Win(most) => assert!((1..=most as i32).contains(&plies), "{reference:?}"),
                Value::Loss(most) => assert!((1..=most as i32).contains(&-plies), "{reference:?}"),
                Value::Draw => assert_eq!(plies, 0),
                Value::Estimate(_) => continue,
            }
            long_proofs += usize::from(plies.abs() >= 4);
        }
        assert_eq!(outcomes[&rated[0].0].signum(), outcomes.values().max().unwrap().signum(), "{reference:?}");
    }
    assert!(long_proofs > 5, "{long_proofs}");
}

#[test]
fn a_winning_line_ends_in_five_and_no_reply_escapes() {
    let mut random = Random::new(7);
    for (reference, line) in long_wins(5, &mut random) {
        let mut end = reference.clone();
        let wins: Vec<bool> = line.moves.iter().map(|&cell| end.play(cell)).collect();
        assert_eq!(wins.iter().position(|&won| won), Some(wins.len() - 1));
        assert_eq!(end.to_move, reference.to_move.other());
        assert!(matches!(line.value, Value::Win(most) if wins.len() <= most as usize));
        let next = reference.with(line.moves[0], reference.to_move);
        assert_eq!(play_out(next, [8, 8], &mut random).map(|(winner, _)| winner), Some(reference.to_move));
    }
}

#[test]
fn ratings_tell_the_defences_that_hold_from_those_that_lose() {
    // Blocking on the left lets White make a four on the right, with an open three below it.
    let reference = ReferenceBoard::drawn(&["X.OOO..", "....XO", ".....OX", "", "", "X"]);
    let rated = rate_moves(&reference.position(), &effort(0.05));
    assert!(matches!(rated[0], (cell, Value::Estimate(_)) if cell == ReferenceBoard::at(0, 5)), "{rated:?}");
    assert!(
        rated.iter().any(|&(cell, value)| cell == ReferenceBoard::at(0, 1) && matches!(value, Value::Loss(_))),
        "{rated:?}"
    );
}

#[test]
fn stronger_levels_win() {
    let mut random = Random::new(8);
    for weaker in [1, 4] {
        let mut wins = 0;
        for game in 0..8 {
            let (side, strengths) =
                if game % 2 == 0 { (Side::Black, [weaker + 3, weaker]) } else { (Side::White, [weaker, weaker + 3]) };
            let end = play_out(opened(15, true, &mut random), strengths, &mut random);
            wins += usize::from(end.is_some_and(|(winner, _)| winner == side));
        }
        assert!(wins >= 6, "{wins} against {weaker}");
    }
}

#[test]
fn without_a_clock_threads_change_nothing() {
    let position = opened(15, true, &mut Random::new(9)).position();
    let shares = Arc::new(Mutex::new(Vec::new()));
    let told = shares.clone();
    let progress = Arc::new(move |share| told.lock().unwrap().push(share));
    let rated = rate_moves(&position, &Budget { threads: 4, progress: Some(progress), ..effort(0.04) });
    assert_eq!((rated.len(), &rated), (8, &rate_moves(&position, &effort(0.04))));
    let shares = shares.lock().unwrap();
    assert!(shares.is_sorted() && shares.last().is_some_and(|last| (0.9..=1.0).contains(last)));
}

#[test]
fn threads_with_a_clock_give_a_legal_line() {
    let mut reference = opened(15, true, &mut Random::new(10));
    let budget = Budget { threads: 3, ..Budget::default() }.thinking(Some(Duration::from_millis(400)));
    let line = solve(&reference.position(), &budget);
    assert!(!line.moves.is_empty());
    line.moves.iter().for_each(|&cell| _ = reference.play(cell));
}

#[test]
fn any_board_gets_a_legal_move_on_any_budget() {
    let mut random = Random::new(11);
    let interrupted = Budget { interrupted: Arc::new(AtomicBool::new(true)).into(), ..Budget::default() };
    let budgets = [effort(0.0), effort(0.002), interrupted, Budget::default().thinking(Some(Duration::ZERO))];
    for (size, percent) in [(5, 0), (5, 60), (6, 95), (15, 0), (15, 30), (20, 70), (100, 2), (100, 40), (7, 100)] {
        let mut reference = ReferenceBoard::blank(size, random.below(2) == 0);
        reference
            .cells
            .fill_with(|| random.pick(&[Side::Black, Side::White]).copied().filter(|_| random.below(100) < percent));
        let position = reference.position();
        let empties = reference.empties();
        for (budget, strength) in budgets.iter().zip([0, 200, 10, 3]) {
            let rated = rate_moves(&position, budget).first().map(|&(cell, _)| cell);
            for cell in [
                choose(&position, strength, &mut random, budget),
                rated,
                solve(&position, budget).moves.first().copied(),
            ] {
                assert!(cell.map_or(empties.is_empty(), |cell| empties.contains(&cell)));
            }
        }
    }
}

#[test]
fn a_board_with_no_room_for_a_five_is_drawn() {
    let mut reference = ReferenceBoard::blank(5, true);
    for (black, white) in [(0, 1), (7, 8), (14, 12), (16, 15), (23, 24), (4, 10)] {
        (reference.cells[black], reference.cells[white]) = (Some(Side::Black), Some(Side::White));
    }
    assert_eq!(solve(&reference.position(), &Budget::default()).value, Value::Draw);
}

#[test]
fn other_rules_have_openings_but_no_position() {
    let mut random = Random::new(12);
    for (size, length) in [(0, 5), (1, 1), (3, 3), (4, 5), (15, 4), (15, usize::MAX), (101, 5)] {
        let rules = Rules { size, length, overline: true, renju: false };
        let mut reference = ReferenceBoard { rules, ..ReferenceBoard::blank(size, true) };
        assert!(Position::new(rules, &reference.cells, Side::Black).is_none());
        assert!(opening(rules, &mut random).into_iter().all(|cell| !reference.play(cell)));
    }
}

#[test]
fn renju_proofs_and_moves_follow_the_rule() {
    let mut random = Random::new(17);
    let budget = Budget { effort: 0.003, ..Budget::default() };
    let mut with_fouls = 0;
    while with_fouls < 150 {
        let reference = ReferenceBoard::crowded_renju(7, 48, &mut random);
        let as_black = ReferenceBoard { to_move: Side::Black, ..reference.clone() };
        let empties = reference.empties().len();
        let fouls = reference.empties().len() - as_black.legal_moves().len();
        if empties > 9 || fouls == 0 {
            continue;
        }
        with_fouls += 1;
        let outcomes = reference.outcomes();
        let position = reference.position();
        for (cell, value) in rate_moves(&position, &budget) {
            let holds = match value {
                Value::Win(plies) => (1..=plies as i32).contains(&outcomes[&cell]),
                Value::Loss(plies) => (-(plies as i32)..0).contains(&outcomes[&cell]),
                Value::Draw => outcomes[&cell] == 0,
                Value::Estimate(_) => outcomes.contains_key(&cell),
            };
            assert!(holds, "{cell} is no {value:?} in {reference:?}");
        }
        let can_win = outcomes.values().any(|&plies| plies > 0);
        assert_eq!(matches!(solve(&position, &budget).value, Value::Win(_)), can_win, "{reference:?}");
        for strength in [1, 5, 8] {
            let chosen = choose(&position, strength, &mut random, &budget);
            assert!(chosen.map_or(outcomes.is_empty(), |cell| outcomes.contains_key(&cell)), "{reference:?}");
        }
    }
}

#[test]
fn with_time_to_spare_a_remembered_loss_is_defended_as_hard_as_a_new_one() {
    let timed = Budget::default().thinking(Some(Duration::from_secs(600)));
    let mut changed_by_memory = 0;
    for (mut reference, line) in long_wins(24, &mut Random::new(12)) {
        reference.play(line.moves[0]);
        let mut player = Player::default();
        let mut defend = |budget| player.choose(&reference.position(), FULL_STRENGTH, &mut Random::new(1), budget);
        let untimed = Budget::default();
        let hardest = defend(&timed);
        changed_by_memory += usize::from(defend(&untimed) != hardest);
        assert_eq!(defend(&timed), hardest);
    }
    assert!(changed_by_memory > 0);
}

#[test]
fn settling_goes_on_until_the_best_move_is_no_longer_in_doubt() {
    let mut random = Random::new(13);
    let mut doubts = 0;
    for _ in 0..12 {
        let board = opened(15, true, &mut random).board();
        let mut engine = Engine::default();
        let mut root = Root::new(&board, &engine.weights).unwrap();
        engine.search(&board, &mut root, 500, &Budget::default(), &|_| {});
        let was_in_doubt = root.is_in_doubt();
        let depth = root.depth;
        engine.settle(&board, &mut root, &Budget::default());
        assert!(!root.is_in_doubt());
        assert_eq!(root.depth > depth, was_in_doubt);
        doubts += usize::from(was_in_doubt);
    }
    assert!((1..12).contains(&doubts), "{doubts}");
}
