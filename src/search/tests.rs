//! The general search and its training, on small games in Lua.

use std::rc::Rc;

use super::advice::memory::Memory;
use super::alphabeta::{self, Goal};
use super::boards::Boards;
use super::findings::{Findings, Worth};
use super::forward_model;
use super::learning::trainer::Trainer;
use super::learning::{self, best_network};
use super::material::Evidence;
use super::mcts::{self, Mcts};
use super::searcher::Searcher;
use super::tree_methods;
use crate::engines::budget::Budget;
use crate::engines::random::Random;
use crate::game::{Appearance, Game, Library, Position, TrainingPlace, Values};
use crate::home::library::{STARTER, Scripts};

const PAWNS: &str = include_str!("../../tests/data/pawns.lua");

fn load(scripts: &Scripts, name: &str) -> Rc<dyn Game> {
    scripts.load(name, &Appearance::default(), None).unwrap()
}

fn game_of(code: &str) -> Rc<dyn Game> {
    let scripts = Scripts::for_tests();
    scripts.home().write("scripts/mine.lua", code.as_bytes()).unwrap();
    load(&scripts, "mine")
}

fn options(game: &Rc<dyn Game>, settings: &str) -> Values {
    game.manifest().parse_options(&Vec::from_iter(settings.split_whitespace().map(String::from))).unwrap()
}

fn start(game: &Rc<dyn Game>, settings: &str) -> Box<dyn Position> {
    game.clone().start(&options(game, settings), 0).unwrap()
}

fn by_alphabeta(position: &dyn Position, steps: u64) -> Findings {
    let budget = Budget::default();
    let mut searcher = Searcher::new(position, &budget, 0).unwrap();
    searcher.start(0).unwrap();
    let moves = searcher.first_moves().unwrap();
    searcher.allow(steps, 1.0);
    alphabeta::search(&mut searcher, &moves, Goal::AllValues).unwrap()
}

#[test]
fn what_the_tree_search_proves_is_what_alpha_beta_finds() {
    let game = game_of(STARTER);
    let budget = Budget::default();
    let mut proofs = 0;
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let mut position = start(&game, "");
        for _ in 0..3 + seed % 2 {
            position.apply(random.pick(&position.moves().unwrap()).unwrap()).unwrap();
        }
        let truth = by_alphabeta(position.as_ref(), 100_000);
        let mut searcher = Searcher::new(position.as_ref(), &budget, seed).unwrap();
        searcher.allow(3_000, 1.0);
        let found = mcts::search(&mut searcher, None).unwrap();
        for rating in found.ratings.iter().filter(|rating| rating.is_proved) {
            let true_worth = truth.rating_of(rating.id).unwrap().worth;
            // Alpha-beta stops early once one move wins, and so may not have decided the others.
            assert!(rating.worth == true_worth || truth.best().worth == Worth::Win && !true_worth.is_decisive());
        }
        if found.is_exact() {
            assert_eq!(found.claim, truth.claim, "seed {seed}");
            proofs += 1;
        }
    }
    assert!(proofs >= 15, "{proofs}");
}

#[test]
fn a_capture_is_followed_until_the_position_is_quiet() {
    let evaluate = "function game.evaluate(state, _, side)
        local lead = 0
        for _, pawn in ipairs(state.cells) do lead = lead + (pawn == side and 1 or pawn == '.' and 0 or -1) end
        return lead
    end return game";
    let game = game_of(&PAWNS.replace("return game\n", evaluate));
    // Black's one move takes a pawn, and is taken in return.
    let position = start(&game, "position=..../..w./.w.w/b..w/b..b/....");
    let budget = Budget::default();
    let mut searcher = Searcher::new(position.as_ref(), &budget, 0).unwrap();
    searcher.read_main_board().unwrap();
    let mut value_of_capture = |steps| {
        searcher.start(0).unwrap();
        let capture = *searcher.first_moves().unwrap().last().unwrap();
        searcher.allow(steps, 1.0);
        alphabeta::search(&mut searcher, &[capture], Goal::AllValues).unwrap().best().worth
    };
    // A longer search shows it the moves. After that, even a search of one move's depth sees the recapture.
    value_of_capture(200);
    assert_eq!(value_of_capture(4), Worth::Estimate(-1.0));
}

#[test]
fn playouts_tell_whether_pieces_are_good_to_have() {
    let budget = Budget::default();
    let worth_of_a_pawn_more = |game: &Rc<dyn Game>, settings: &str| {
        let position = start(game, settings);
        let mut searcher = Searcher::new(position.as_ref(), &budget, 0).unwrap();
        searcher.read_main_board().unwrap();
        searcher.allow(6_000, 1.0);
        let mut search = Mcts::new(&mut searcher, None).unwrap();
        let mut board = searcher.boards().at(0).clone();
        search.evidence = Some(Evidence::new(board.clone()));
        search.run(&mut searcher).unwrap();
        let material = search.evidence.take().unwrap().weigh(searcher.boards())?;
        board.cells[0] = board.cells[board.cells.len() / 2];
        Some(material.evaluate(&board, 0))
    };
    let pawns = game_of(PAWNS);
    assert!(worth_of_a_pawn_more(&pawns, "").unwrap() > 0.0);
    assert!(worth_of_a_pawn_more(&pawns, "giveaway=true").unwrap() < 0.0);
    assert_eq!(worth_of_a_pawn_more(&game_of(STARTER), "size=5 length=4"), None);
}

/// Domineering: one side lays upright dominoes and the other flat ones, and whoever cannot has lost.
const DOMINOES: &str =
    "local game = { api = 1, rules = { size = 4 }, sides = { 'up', 'flat' }, styles = { cell = {} } }
    local function partner(state, cell)
        local down = state.to_move == 'up' and 1 or 0
        return cellplay.step(state, cell, down, 1 - down)
    end
    function game.start(rules)
        return { rows = rules.size, cols = rules.size, taken = cellplay.filled(rules.size ^ 2, 0), to_move = 'up' }
    end
    function game.moves(state)
        local moves = {}
        for cell, taken in ipairs(state.taken) do
            if taken == 0 and state.taken[partner(state, cell)] == 0 then moves[#moves + 1] = cell end
        end
        return moves
    end
    function game.apply(state, _, cell)
        state.taken[cell], state.taken[partner(state, cell)] = 1, 1
        state.to_move = state.to_move == 'up' and 'flat' or 'up'
    end
    function game.status(state)
        if game.moves(state)[1] then return 'playing' end
        return 'won', state.to_move == 'up' and 'flat' or 'up'
    end
    function game.view(state) return { cells = cellplay.filled(#state.taken, 'cell') } end
    return game";

#[test]
fn a_forward_model_is_made_only_of_rules_that_fit_one() {
    let budget = Budget::default();
    let has_forward_model = |code: &str| {
        let position = start(&game_of(code), "");
        let mut searcher = Searcher::new(position.as_ref(), &budget, 0).unwrap();
        searcher.read_main_board().unwrap();
        searcher.allow(2_000, 1.0);
        forward_model::induce(&mut searcher).unwrap().is_some()
    };
    assert!(has_forward_model(DOMINOES));
    assert!(!has_forward_model(STARTER) && !has_forward_model(PAWNS));
    // Here a move also depends on a cell that it does not change.
    assert!(!has_forward_model(&DOMINOES.replace("if taken == 0", "if state.taken[cell - 1] ~= 1 and taken == 0")));
}

#[test]
fn a_win_in_a_forward_model_is_played_but_is_no_proof() {
    let position = start(&game_of(DOMINOES), "");
    let budget = Budget::default();
    let mut searcher = Searcher::new(position.as_ref(), &budget, 0).unwrap();
    let found = tree_methods::search(&mut searcher, 2_000, Goal::BestMove).unwrap();
    assert!(found.best().worth == Worth::Win && !found.is_exact());

    searcher.allow(1_000_000, 1.0);
    let proof = alphabeta::search(&mut searcher, &[found.best().id], Goal::BestMove).unwrap();
    assert!(proof.best().worth == Worth::Win && proof.is_exact());
}

#[test]
fn the_tree_is_kept_for_the_next_move() {
    let mut position = start(&game_of(STARTER), "");
    let budget = Budget::default();
    let mut memory = Memory::default();
    let nodes_to_prove = |position: &dyn Position, memory: &mut Memory| {
        let mut searcher = Searcher::new(position, &budget, 0).unwrap();
        memory.recall(&mut searcher).unwrap();
        searcher.allow(100_000, 1.0);
        let found = mcts::search(&mut searcher, None).unwrap();
        memory.keep(&mut searcher).unwrap();
        assert!(found.is_exact());
        (searcher.nodes, searcher.model.move_of(found.best().id).unwrap())
    };
    for cell in [0, 0] {
        position.apply(&position.moves().unwrap()[cell]).unwrap();
    }
    let (_, chosen) = nodes_to_prove(position.as_ref(), &mut memory);
    position.apply(&chosen).unwrap();
    assert_eq!(nodes_to_prove(position.as_ref(), &mut memory).0, 0);
    assert!(nodes_to_prove(position.as_ref(), &mut Memory::default()).0 > 0);
}

fn train(game: &Rc<dyn Game>, settings: &str, effort: f64) -> (learning::Progress, Vec<u8>) {
    let trainer = Trainer::new(game, &options(game, settings), false, &Budget::default()).unwrap();
    trainer.lead(game, &Budget { effort, ..Budget::default() }, &|_| {}).unwrap();
    (trainer.progress(), start(game, settings).training(TrainingPlace::Home).unwrap().unwrap().into_owned())
}

#[test]
fn a_training_repeats_and_goes_on_and_belongs_to_its_rules() {
    let game = game_of(STARTER);
    let (progress, file) = train(&game, "", 0.005);
    assert_eq!(train(&game_of(STARTER), "", 0.005).1, file);
    assert!(progress.games > 50 && train(&game, "", 0.005).0.games > progress.games + 50);
    assert!(start(&game, "size=4").training(TrainingPlace::Home).unwrap().is_none());
    // Both searches play this game perfectly, so the training is no better, and is not used.
    assert!(best_network(start(&game, "").as_ref()).is_none());
}

#[test]
fn a_network_learns_which_moves_win() {
    let game = game_of(STARTER);
    let position = start(&game, "");
    let budget = Budget::default();
    let mut searcher = Searcher::new(position.as_ref(), &budget, 0).unwrap();
    let network = learning::untrained_network(&mut searcher).unwrap().unwrap();
    searcher.boards = Some(Boards::new(network.legend.clone()));
    for _ in 0..3_000 {
        learning::learn_from_a_game(&network, &mut searcher, 2_000_000, &budget).unwrap();
    }
    // After a corner, only the centre holds the draw.
    searcher.start(0).unwrap();
    let corner = searcher.moves(0).unwrap()[0];
    searcher.play(0, corner, 0).unwrap();
    let replies = searcher.moves(0).unwrap();
    let forecasts = learning::Lookahead::new(&network).rate(&mut searcher, 0, &replies, 1).unwrap();
    assert!(forecasts.iter().all(|forecast| forecast.value <= forecasts[3].value));
    assert!(forecasts[3].value > forecasts[0].value + 0.15);
}

#[test]
fn the_built_in_games_come_trained_for_their_usual_rules() {
    let scripts = Scripts::for_tests();
    let is_trained = |name, settings| best_network(start(&load(&scripts, name), settings).as_ref()).is_some();
    for name in ["2048", "checkers", "connect-four", "hex"] {
        assert!(is_trained(name, ""), "{name}");
    }
    assert!(is_trained("2048", "target=8192"));
    assert!(!is_trained("connect-four", "length=5"));

    let tweak = |code: &str| {
        let script = format!("local game = {{ api = 1, extends = 'connect-four' }} {code} return game");
        scripts.home().write("scripts/connect-four.lua", script.as_bytes()).unwrap();
        is_trained("connect-four", "")
    };
    assert!(tweak("game.styles = { red = { color = '000000' } }"));
    assert!(!tweak("game.rules = { length = 5 }"));
    assert!(!tweak("function game.ban(_, _, move) return move == 1 end"));
}
