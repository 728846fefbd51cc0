//! Finds out from random games which parts of a game's state are worth learning from.

use std::sync::Arc;

use super::network::Network;
use crate::error::Result;
use crate::game::{Field, Form, Slot, Standing};
use crate::search::boards::{Boards, Legend, MOST_KINDS};
use crate::search::searcher::Searcher;

/// The most cells that a network can learn from.
pub const MOST_CELLS: usize = 1024;
const GAMES: usize = 20;
const MOST_MOVES: usize = 300;
/// A field with up to this many kinds in random games is taken to have no others. Good play reaches further, to a
/// larger tile for example, so any other field gets room to spare.
const FEW_KINDS: usize = 6;
const SPARE_KINDS: usize = 4;

/// A network for the searcher's game. Returns `None` if the state has no board that changes, or too large a one.
pub fn untrained_network(searcher: &mut Searcher) -> Result<Option<Network>> {
    if searcher.position.cells().count() > MOST_CELLS {
        return Ok(None);
    }
    let slots = play_random_games(searcher)?;
    let fields = searcher.model.fields(&slots)?;
    if !(1..=MOST_CELLS).contains(&fields.iter().map(Field::area).sum()) {
        return Ok(None);
    }
    // Where the moves have steady effects on the boards, the boards tell all. Numbers would only spoil those effects.
    let boards: Vec<Field> = fields.iter().filter(|field| field.form != Form::Number).cloned().collect();
    let has_boards = !boards.is_empty();
    watch_random_games(searcher, boards)?;
    if !has_boards || !searcher.boards().effects.are_steady() {
        watch_random_games(searcher, fields)?;
    }

    let seen = &searcher.boards().legend;
    let capacities: Vec<usize> = (0..seen.fields.len()).map(|field| room_for(seen.known(field).len())).collect();
    let legend = Legend::new(seen.fields.clone(), &capacities);
    Ok(Some(Network::new(legend, searcher.boards().effects.idle_cells(), searcher.sides)))
}

fn room_for(kinds: usize) -> usize {
    if kinds <= FEW_KINDS { kinds } else { (kinds + SPARE_KINDS).next_power_of_two().min(MOST_KINDS) }
}

fn watch_random_games(searcher: &mut Searcher, fields: Vec<Field>) -> Result<()> {
    let capacities = vec![MOST_KINDS; fields.len()];
    searcher.boards = Some(Boards::new(Arc::new(Legend::new(fields, &capacities))));
    play_random_games(searcher).map(drop)
}

/// Plays random games, and returns slots that hold a start and each game's last state.
fn play_random_games(searcher: &mut Searcher) -> Result<Vec<Slot>> {
    // The games of a slow script are cut short.
    searcher.allow_at_least(0, (GAMES * MOST_MOVES) as u64);
    searcher.deal(0)?;
    for slot in 1..=GAMES {
        let mut standing = Standing::ToMove(searcher.deal(slot)?);
        for _ in 0..MOST_MOVES {
            if !matches!(standing, Standing::ToMove(_)) || searcher.must_stop() {
                break;
            }
            let moves = searcher.moves(slot)?;
            let Some(&chosen) = searcher.random.pick(&moves) else { break };
            standing = searcher.play(slot, chosen, slot)?;
        }
    }
    Ok((0..=GAMES).collect())
}
