//! What a search has found, and what may be claimed for it.

use crate::game::MoveId;

/// What a move is worth to the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    Win,
    Loss,
    Estimate(f64),
    /// An estimate from too few trials to be shown or relied on.
    Guess(f64),
}

impl Worth {
    pub fn is_decisive(self) -> bool {
        matches!(self, Self::Win | Self::Loss)
    }
}

/// A search's opinion of one first move.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub id: MoveId,
    pub worth: Worth,
    /// Whether the worth holds against every legal reply. An `Estimate` that is proved stands for a draw.
    pub is_proved: bool,
}

/// What a search can say of its line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    ForcedWin,
    ForcedLoss,
    Draw,
    ShortestWin,
    /// The line wins a puzzle, but a shorter line may exist.
    SomeWin,
    /// A puzzle has no win. There may still be a line, which goes for the best score.
    NoWin,
    BestTried,
    /// No win was found in a puzzle. There may still be a line, which leads to the best position that was seen.
    Unsolved,
    /// The script keeps values outside its state, so the search may have been misled.
    Unreliable,
}

/// The result of one search method.
pub struct Findings {
    pub claim: Claim,
    /// The first moves, best first. The list is empty for a puzzle.
    pub ratings: Vec<Rating>,
    pub line: Vec<MoveId>,
    /// The evaluation at the end of the line, if the line ends a one-player game.
    pub final_value: Option<f64>,
}

impl Findings {
    /// Findings whose claim is what the best rating proves. `ratings` must not be empty.
    pub fn of_ratings(ratings: Vec<Rating>, line: Vec<MoveId>) -> Self {
        let claim = match ratings[0].worth {
            _ if !ratings[0].is_proved => Claim::BestTried,
            Worth::Win => Claim::ForcedWin,
            Worth::Loss => Claim::ForcedLoss,
            Worth::Estimate(_) => Claim::Draw,
            Worth::Guess(_) => Claim::BestTried,
        };
        Self { claim, ratings, line, final_value: None }
    }

    pub fn of_line(claim: Claim, line: Vec<MoveId>) -> Self {
        Self { claim, ratings: Vec::new(), line, final_value: None }
    }

    /// The rating of the best first move. Call this only for a search that rates moves.
    pub fn best(&self) -> Rating {
        self.ratings[0]
    }

    pub fn rating_of(&self, id: MoveId) -> Option<Rating> {
        self.ratings.iter().copied().find(|rating| rating.id == id)
    }

    /// The first moves, best first.
    pub fn order(&self) -> Vec<MoveId> {
        self.ratings.iter().map(|rating| rating.id).collect()
    }

    /// These findings, corrected by the losses that another search has found. The moves that lose come last.
    pub fn with_losses_of(self, other: &Self) -> Self {
        let corrected =
            |rating: &Rating| other.rating_of(rating.id).filter(|it| it.worth == Worth::Loss).unwrap_or(*rating);
        let mut ratings: Vec<Rating> = self.ratings.iter().map(corrected).collect();
        // A proved loss may come first only if every move is one, since that claims a forced loss.
        ratings.sort_by_key(|rating| match rating.worth {
            Worth::Loss if rating.is_proved => 2,
            Worth::Loss => 1,
            _ => 0,
        });
        let line = if ratings[0].id == self.best().id { self.line } else { vec![ratings[0].id] };
        Self::of_ratings(ratings, line)
    }

    pub fn is_exact(&self) -> bool {
        match self.claim {
            Claim::ForcedWin | Claim::ForcedLoss | Claim::Draw | Claim::ShortestWin => true,
            Claim::NoWin => self.line.is_empty(),
            Claim::SomeWin | Claim::BestTried | Claim::Unsolved | Claim::Unreliable => false,
        }
    }

    pub fn withdraw_proofs(&mut self) {
        self.claim = Claim::Unreliable;
        self.final_value = None;
        for rating in &mut self.ratings {
            rating.is_proved = false;
        }
    }
}
