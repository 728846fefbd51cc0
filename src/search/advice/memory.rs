//! Keeps a search's tree for the same player's next move.

use crate::error::Result;
use crate::game::Move;
use crate::search::mcts::Tree;
use crate::search::searcher::Searcher;

/// What a player remembers of its last search.
#[derive(Default)]
pub struct Memory {
    tree: Tree,
    /// The moves that the tree's numbers stand for, from number 1 on.
    moves: Vec<Move>,
}

impl Memory {
    /// Hands the tree to a searcher that has not yet numbered any move.
    pub(in crate::search) fn recall(&mut self, searcher: &mut Searcher) -> Result<()> {
        let Self { tree, moves } = std::mem::take(self);
        for (chosen, id) in moves.iter().zip(1..) {
            // A script may have two spellings of one move, which puts the numbers out of step.
            if searcher.model.id_of(chosen)? != id {
                return Ok(());
            }
        }
        searcher.tree = tree;
        Ok(())
    }

    pub(in crate::search) fn keep(&mut self, searcher: &mut Searcher) -> Result<()> {
        self.tree = std::mem::take(&mut searcher.tree);
        self.moves = (1..=self.tree.highest_move()).map(|id| searcher.model.move_of(id)).collect::<Result<_>>()?;
        Ok(())
    }
}
