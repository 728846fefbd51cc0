//! Chooses the methods for a game with sides, randomness or hidden state.

use std::collections::HashSet;

use super::alphabeta::{self, Goal};
use super::boards::Boards;
use super::findings::{Findings, Rating, Worth};
use super::forward_model;
use super::material::Evidence;
use super::mcts::{self, Mcts};
use super::searcher::Searcher;
use crate::error::Result;
use crate::game::MoveId;

/// On any budget, a proof gets this many nodes for each legal move. That is enough to try every reply to one move, and
/// to find another move if a reply wins.
const FEWEST_NODES_PER_MOVE: u64 = 8;
/// Where a tree search will choose the move, alpha-beta first looks for a proof with one part in this many of the steps
/// or the time.
const PARTS_FOR_A_PROOF: u8 = 8;
/// The playouts that weigh the pieces get one part in this many.
const PARTS_FOR_WEIGHING: u8 = 6;
/// The random games from which a forward model is induced get one part in this many.
const PARTS_FOR_INDUCTION: u8 = 5;
/// In a forward model, this many moves count as one step.
const IMITATED_MOVES_IN_A_STEP: u64 = 16;
/// Alpha-beta sees much further in a forward model, so there its search for a win gets a larger part.
const PARTS_FOR_AN_IMITATED_WIN: u8 = 5;

/// Searches the position. If the game's candidates have kept moves out of the search, its choice is then checked.
pub fn search(searcher: &mut Searcher, steps: u64, goal: Goal) -> Result<Findings> {
    let found = search_candidates(searcher, steps, goal)?;
    if searcher.model.has_pruned() && can_check_replies(searcher) { check(searcher, found, steps) } else { Ok(found) }
}

/// Whether the opponent's replies can be checked. With hidden state they cannot, since they would only be guesses.
pub fn can_check_replies(searcher: &Searcher) -> bool {
    searcher.sides > 1 && !searcher.has_secrets
}

/// Searches only the moves that the game calls worth searching.
pub fn search_candidates(searcher: &mut Searcher, steps: u64, goal: Goal) -> Result<Findings> {
    searcher.model.use_all_moves(false);
    let found = choose_and_search(searcher, steps, goal);
    searcher.boards = None;
    found
}

fn choose_and_search(searcher: &mut Searcher, steps: u64, goal: Goal) -> Result<Findings> {
    if searcher.sides != 2 || !searcher.model.is_certain() {
        return monte_carlo(searcher, steps);
    }
    let is_by_evaluation = searcher.model.has_evaluation() && searcher.network.is_none();
    if is_by_evaluation {
        searcher.read_main_board()?;
    }
    searcher.allow_part(steps, if is_by_evaluation { 1 } else { PARTS_FOR_A_PROOF });
    let first_look = alphabeta_of_all_moves(searcher, goal)?;
    if !searcher.model.is_certain() {
        return monte_carlo(searcher, steps);
    }
    if is_by_evaluation || first_look.is_exact() || first_look.best().worth.is_decisive() {
        return Ok(first_look);
    }
    match &searcher.network {
        Some(network) => searcher.boards = Some(Boards::new(network.legend.clone())),
        None => searcher.read_main_board()?,
    }
    let found = match search_forward_model(searcher, steps, goal)? {
        Some(found) => found,
        None if searcher.network.is_some() => monte_carlo(searcher, steps)?,
        None => search_without_help(searcher, steps, goal)?,
    };
    Ok(found.with_losses_of(&first_look))
}

fn alphabeta_of_all_moves(searcher: &mut Searcher, goal: Goal) -> Result<Findings> {
    searcher.start(0)?;
    let mut first_moves = searcher.first_moves()?;
    searcher.random.shuffle(&mut first_moves);
    alphabeta::search(searcher, &first_moves, goal)
}

/// Searches by a forward model of the game. Returns `None` if the game's rules do not fit one.
fn search_forward_model(searcher: &mut Searcher, steps: u64, goal: Goal) -> Result<Option<Findings>> {
    if searcher.boards.is_none() {
        return Ok(None);
    }
    searcher.allow_part(steps, PARTS_FOR_INDUCTION);
    let Some(rules) = forward_model::induce(searcher)? else { return Ok(None) };
    let mut imitator = searcher.imitating(rules);
    let steps = steps * IMITATED_MOVES_IN_A_STEP;
    imitator.allow_part(steps, PARTS_FOR_AN_IMITATED_WIN);
    let mut found = alphabeta_of_all_moves(&mut imitator, goal)?;
    if found.best().worth != Worth::Win {
        found = monte_carlo(&mut imitator, steps)?.with_losses_of(&found);
    }
    // Only the first move is known to be legal, and nothing is proved.
    let ratings = found.ratings.iter().map(|&rating| Rating { is_proved: false, ..rating }).collect();
    Ok(Some(Findings::of_ratings(ratings, vec![found.best().id])))
}

/// A tree search by the searcher's network, or by playouts if it has none.
fn monte_carlo(searcher: &mut Searcher, steps: u64) -> Result<Findings> {
    let network = searcher.network.clone();
    searcher.boards = network.as_ref().map(|network| Boards::new(network.legend.clone()));
    searcher.allow(steps, 1.0);
    mcts::search(searcher, network.as_deref())
}

/// Searches a game of two sides that has neither an evaluation nor a network. The first playouts show whether counting
/// pieces is of use. If so, alpha-beta goes on by that count, and otherwise the playouts go on. The searcher must
/// be reading the main board, if there is one.
fn search_without_help(searcher: &mut Searcher, steps: u64, goal: Goal) -> Result<Findings> {
    searcher.allow_part(steps, PARTS_FOR_WEIGHING);
    let mut tree_search = Mcts::new(searcher, None)?;
    tree_search.evidence = searcher.boards.as_ref().map(|boards| Evidence::new(boards.at(0).clone()));
    tree_search.run(searcher)?;
    let material = tree_search.evidence.take().and_then(|evidence| evidence.weigh(searcher.boards()));
    let so_far = tree_search.findings(searcher);
    searcher.allow(steps, 1.0);
    if material.is_some() && searcher.model.is_certain() && !so_far.is_exact() {
        let found = alphabeta::search_by(material.as_ref(), searcher, &so_far.order(), goal)?;
        return if searcher.model.is_certain() { Ok(found) } else { monte_carlo(searcher, steps) };
    }
    searcher.boards = None;
    tree_search.run(searcher)?;
    Ok(tree_search.conclude(searcher))
}

/// Checks a search's choice against every legal reply. A losing choice is replaced by the best move that does not lose.
/// A move that is proved to win replaces any choice.
pub fn check(searcher: &mut Searcher, found: Findings, steps: u64) -> Result<Findings> {
    let proof = prove(searcher, &found.order(), steps)?;
    let best = proof.best();
    let losers = proof.ratings.iter().filter(|rating| rating.worth == Worth::Loss && rating.is_proved);
    let losers: HashSet<MoveId> = losers.map(|rating| rating.id).collect();

    let is_decided = best.is_proved || best.worth.is_decisive();
    let earlier = found.rating_of(best.id).filter(|_| !is_decided);
    let mut ratings = vec![earlier.unwrap_or(best)];
    for &rating in found.ratings.iter().filter(|rating| rating.id != best.id) {
        let loses = losers.contains(&rating.id);
        ratings.push(if loses { Rating { worth: Worth::Loss, is_proved: true, ..rating } } else { rating });
    }
    let keeps_line = !is_decided && best.id == found.best().id;
    Ok(Findings::of_ratings(ratings, if keeps_line { found.line } else { proof.line }))
}

/// Looks for wins and losses among all legal moves. The best move is the first of `preferred` that is not seen to
/// lose, unless another wins.
pub fn prove(searcher: &mut Searcher, preferred: &[MoveId], steps: u64) -> Result<Findings> {
    let legal = begin_proof(searcher, steps)?;
    let is_preferred: HashSet<&MoveId> = preferred.iter().collect();
    let others = legal.iter().filter(|id| !is_preferred.contains(id));
    let first_moves: Vec<MoveId> = preferred.iter().chain(others).copied().collect();
    alphabeta::search(searcher, &first_moves, Goal::Proof)
}

/// Looks for a win or a loss after one move, against every legal reply.
pub fn prove_move(searcher: &mut Searcher, id: MoveId, steps: u64) -> Result<Rating> {
    begin_proof(searcher, steps)?;
    Ok(alphabeta::search(searcher, &[id], Goal::Proof)?.best())
}

/// Sets the budget for a proof, and returns all the first moves.
fn begin_proof(searcher: &mut Searcher, steps: u64) -> Result<Vec<MoveId>> {
    searcher.model.use_all_moves(true);
    searcher.model.start(0, true)?;
    let legal = searcher.first_moves()?;
    // After the move, the other side may have many more moves than the side to move has now.
    let moves = legal.len().max(searcher.position.cells().count());
    searcher.allow_at_least(steps / 2, FEWEST_NODES_PER_MOVE * moves as u64);
    Ok(legal)
}
