//! The rules of a forward model.

use crate::game::{MoveId, Standing};
use crate::search::boards::{Board, Change, Kind};

/// One cell that a move rewrites.
#[derive(Clone, Copy)]
pub struct Rewrite {
    pub change: Change,
    /// A bit for each kind that the cell has had while the move was legal.
    pub allowed: u64,
}

/// What one side's move needs and does.
#[derive(Clone)]
pub struct Rule {
    pub id: MoveId,
    pub rewrites: Vec<Rewrite>,
}

impl Rule {
    fn applies_to(&self, cells: &[Kind]) -> bool {
        self.rewrites.iter().all(|rewrite| rewrite.allowed >> cells[rewrite.change.cell] & 1 == 1)
    }
}

/// The rules of a game in which two sides take turns.
#[derive(Default)]
pub struct Rules {
    by_side: [Vec<Rule>; 2],
    /// For each side, the index of each move's rule by the move's number.
    indexes: [Vec<Option<usize>>; 2],
    /// How the game ends when a side is left without a move, by that side.
    pub endings: [Option<Standing>; 2],
}

impl Rules {
    pub fn add(&mut self, side: usize, rule: Rule) {
        let indexes = &mut self.indexes[side];
        indexes.resize(indexes.len().max(rule.id + 1), None);
        indexes[rule.id] = Some(self.by_side[side].len());
        self.by_side[side].push(rule);
    }

    pub fn rule_mut(&mut self, side: usize, id: MoveId) -> Option<&mut Rule> {
        let index = self.indexes[side].get(id).copied()??;
        Some(&mut self.by_side[side][index])
    }

    pub fn moves<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = MoveId> + 'a {
        self.by_side[board.side].iter().filter(|rule| rule.applies_to(&board.cells)).map(|rule| rule.id)
    }

    /// Plays a move, which must have a rule.
    pub fn play(&self, board: &mut Board, id: MoveId) -> Standing {
        if let Some(index) = self.indexes[board.side][id] {
            for Rewrite { change, .. } in &self.by_side[board.side][index].rewrites {
                board.cells[change.cell] = change.kind;
            }
        }
        board.side = 1 - board.side;
        if self.moves(board).next().is_some() {
            return Standing::ToMove(board.side);
        }
        self.endings[board.side].unwrap_or(Standing::Draw)
    }
}
