//! Rates every move of a position by a network.

use super::network::{Network, Patterns, Turn};
use crate::error::Result;
use crate::game::{MoveId, Slot, Standing};
use crate::search::math::portable::logistic;
use crate::search::searcher::Searcher;

/// What a move is expected to bring its maker.
#[derive(Clone, Copy)]
pub struct Forecast {
    /// In a game for points, the final score. In any other game, the share of a win, from 0 to 1.
    pub value: f64,
    /// How the game ends, if the move was played and ended it.
    pub ending: Option<Standing>,
}

/// Looks one move ahead. The searcher must be reading its boards by the network's legend.
pub struct Lookahead<'a> {
    pub network: &'a Network,
    /// The patterns of the position whose moves are rated.
    before: Patterns,
    /// The patterns of a position that has been played.
    after: Patterns,
}

impl<'a> Lookahead<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, before: Patterns::new(), after: Patterns::new() }
    }

    /// Rates the moves of the state in `slot`. A move whose effect cannot be foreseen is played into `scratch`.
    pub fn rate(
        &mut self,
        searcher: &mut Searcher,
        slot: Slot,
        moves: &[MoveId],
        scratch: Slot,
    ) -> Result<Vec<Forecast>> {
        let mover = searcher.boards().at(slot).side;
        let can_foresee = searcher.boards().effects.are_steady() && !searcher.is_for_points();
        if can_foresee {
            self.network.find_patterns(&searcher.boards().at(slot).cells, &mut self.before);
        }
        // The position's own sum, first where the turn passes and then where the side moves again.
        let mut sums = [None; 2];
        let mut forecasts = Vec::with_capacity(moves.len());
        for &id in moves {
            let boards = searcher.boards();
            let Some(effect) = boards.effects.trusted(mover, id).filter(|_| can_foresee) else {
                let standing = searcher.play(slot, id, scratch)?;
                forecasts.push(self.rate_played(searcher, scratch, mover, standing)?);
                continue;
            };
            let turn = Turn { mover, moves_again: effect.moves_again };
            let sum = *sums[usize::from(turn.moves_again)].get_or_insert_with(|| self.network.sum(turn, &self.before));
            let gain = self.network.gain(turn, &boards.at(slot).cells, &mut self.before, &effect.changes);
            forecasts.push(Forecast { value: logistic(f64::from(sum + gain)), ending: None });
        }
        Ok(forecasts)
    }

    /// Rates the state in `slot`, which a move of `mover` has led to.
    pub fn rate_played(
        &mut self,
        searcher: &mut Searcher,
        slot: Slot,
        mover: usize,
        standing: Standing,
    ) -> Result<Forecast> {
        let score = if searcher.is_for_points() { searcher.model.evaluate(slot, 0)? } else { None };
        let Standing::ToMove(next) = standing else {
            return Ok(Forecast { value: score.unwrap_or(standing.share_of(mover)), ending: Some(standing) });
        };
        self.network.find_patterns(&searcher.boards().at(slot).cells, &mut self.after);
        let sum = f64::from(self.network.sum(Turn { mover, moves_again: next == mover }, &self.after));
        Ok(Forecast { value: score.map_or_else(|| logistic(sum), |score| score + sum), ending: None })
    }
}
