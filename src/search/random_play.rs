//! Moves that are chosen at random.

use crate::engines::random::Random;
use crate::error::Result;
use crate::game::{Move, Position, Standing};

const OPENING_MOVES: usize = 4;

/// One random move, or no move if the position has none.
pub fn random_move(position: &dyn Position, seed: u64) -> Result<Vec<Move>> {
    let mut model = position.model(!seed)?;
    model.start(0, false)?;
    match Random::new(seed).pick(&model.moves(0)?) {
        Some(&id) => Ok(vec![model.move_of(id)?]),
        None => Ok(Vec::new()),
    }
}

/// A few random moves that do not end the game.
pub fn random_opening(position: &dyn Position, seed: u64) -> Result<Vec<Move>> {
    let mut model = position.model(!seed)?;
    let mut random = Random::new(seed);
    let mut line = Vec::new();
    model.start(0, true)?;
    while line.len() < OPENING_MOVES {
        let Some(&id) = random.pick(&model.moves(0)?) else { break };
        if !matches!(model.play(0, id, 0)?, Standing::ToMove(_)) {
            break;
        }
        line.push(model.move_of(id)?);
    }
    Ok(line)
}
