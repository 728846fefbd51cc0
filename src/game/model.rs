//! A game as the general search sees it.

use serde::{Deserialize, Serialize};

use super::moves::Move;
use crate::error::Result;

/// The number of a move. Moves are numbered from 1 as they are met, and the same move has the same number in every state.
pub type MoveId = usize;
/// The number of a place where the model keeps a state.
pub type Slot = usize;

/// How a game stands after a move. Sides are counted from 0, and a one-player game has only side 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    ToMove(usize),
    Won(usize),
    Lost,
    Draw,
}

impl Standing {
    /// A side's share of the result: 1 for a win, 0 for a loss, and else a half.
    pub fn share_of(self, side: usize) -> f64 {
        match self {
            Self::Won(winner) => f64::from(winner == side),
            Self::Lost => 0.0,
            Self::Draw | Self::ToMove(_) => 0.5,
        }
    }
}

/// Who has declared a game's counters, which are the numbers in its state that its rules never depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counters {
    None,
    /// A built-in game declares the counters, and its rules are unchanged.
    BuiltIn,
    /// The user's script declares the counters for its own rules.
    Declared,
    /// The counters were declared for rules that another script has changed since.
    Inherited,
}

/// A field of the state that holds a board, or a single number. The computer learns from the cells of such fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// The keys that lead from the state to the field.
    pub path: Vec<String>,
    pub form: Form,
    pub rows: usize,
    pub cols: usize,
}

impl Field {
    /// How many keys may lead to a field, as two do in `state.pits.south`.
    pub const DEEPEST: usize = 2;

    pub fn area(&self) -> usize {
        self.rows * self.cols
    }
}

/// How a field holds its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Number,
    /// One list or one string has all the cells, row by row.
    Flat,
    /// A list has one list or string for each row.
    Rows,
}

/// A game's rules in the form that a search needs.
///
/// States stay inside the model and only numbers come out, because converting a state costs more than a move does.
pub trait Model {
    /// Puts what the player sees into `slot`, with a fresh guess at what is hidden, and returns the side to move. If
    /// the game has no way to guess, this fails if `must_guess` is set, and otherwise leaves the hidden part out.
    fn start(&mut self, slot: Slot, must_guess: bool) -> Result<usize>;
    /// Puts the first state of a new game into `slot`, with nothing hidden, and returns the side to move.
    fn deal(&mut self, slot: Slot) -> Result<usize>;
    /// The moves worth searching. An empty list is a dead end.
    fn moves(&mut self, slot: Slot) -> Result<Vec<MoveId>>;
    /// Puts the state after the move into `to`. The state in `from` is kept, unless the two are one slot.
    fn play(&mut self, from: Slot, chosen: MoveId, to: Slot) -> Result<Standing>;
    /// Evaluates the state in `slot`. Higher is better for `side`. Returns `None` if the game has no evaluation.
    fn evaluate(&mut self, slot: Slot, side: usize) -> Result<Option<f64>>;
    /// A hash of the state, the same on every machine.
    fn key(&mut self, slot: Slot) -> Result<u64>;
    /// The fields that keep their shape in the states of all these slots, and that differ between some of them.
    fn fields(&mut self, slots: &[Slot]) -> Result<Vec<Field>>;
    /// Adds a hash of each cell of the fields to `hashes`.
    fn read(&mut self, slot: Slot, fields: &[Field], hashes: &mut Vec<u64>) -> Result<()>;
    fn move_of(&self, id: MoveId) -> Result<Move>;
    fn id_of(&mut self, chosen: &Move) -> Result<MoveId>;
    fn has_evaluation(&self) -> bool;
    /// Whether nothing is hidden, and no move so far has used a random number.
    fn is_certain(&self) -> bool;
    /// How many random numbers the rules have drawn.
    fn draws(&self) -> u64;
    /// Whether `moves` may have left out a legal move since the last call of `use_all_moves`.
    fn has_pruned(&self) -> bool;
    /// Chooses whether `moves` lists every move that it can, or keeps to the game's candidates.
    fn use_all_moves(&mut self, all: bool);
    fn counters(&self) -> Counters;
    /// Chooses whether `key` leaves the counters out.
    fn ignore_counters(&mut self, ignore: bool);
    /// Adds `amount` to every counter of a state.
    fn shift_counters(&mut self, slot: Slot, amount: i64) -> Result<()>;
    /// Whether the rules have changed a value outside the state since the model was made. The same state may then
    /// stand for different positions, so nothing can be proved.
    fn has_side_effects(&self) -> Result<bool>;
    /// How many instructions of the user's code have run since the model was made.
    fn instructions(&self) -> u64;
}
