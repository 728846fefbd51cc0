//! How much of the manager's time a move gets.

use std::time::Duration;

use crate::frontends::protocols::shorter_limit;

/// A search always stops this long before a time limit. That leaves time for the pipe.
const RESERVE: Duration = Duration::from_millis(10);

/// The manager's time limits: for one move, for the whole game, and what is left of the latter.
#[derive(Default)]
pub struct Clocks {
    pub turn: Option<Duration>,
    pub game: Option<Duration>,
    pub left: Option<Duration>,
}

/// How closely a move goes up to the limits.
struct Allowance {
    /// Each limit is divided by this, and that part is kept back in case the machine is busy.
    margin_divisor: u32,
    /// The time that is left for the game is shared out as if this many moves were to come.
    moves_to_come: u32,
}

impl Clocks {
    pub fn usual_time(&self) -> Option<Duration> {
        self.time(Allowance { margin_divisor: 20, moves_to_come: 24 })
    }

    /// The time for a move that is still in doubt after the usual time.
    pub fn longest_time(&self) -> Option<Duration> {
        self.time(Allowance { margin_divisor: 100, moves_to_come: 8 })
    }

    fn time(&self, allowance: Allowance) -> Option<Duration> {
        let safe = |limit: Duration| (limit - limit / allowance.margin_divisor).saturating_sub(RESERVE);
        // In this protocol, a game time of zero means that there is no limit.
        let left = self.left.filter(|_| self.game != Some(Duration::ZERO));
        let by_turn = self.turn.map(safe);
        let by_game = left.map(|left| safe(left) / allowance.moves_to_come);
        shorter_limit(by_turn, by_game)
    }
}
