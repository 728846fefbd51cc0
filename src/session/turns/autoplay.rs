//! The computer playing in the player's place.

use std::collections::VecDeque;

use crate::error::{Code, Error, Result};
use crate::game::{Autoplay, Event, Move, Player, Position};
use crate::search::computer::{self, Memory};
use crate::session::context::{Context, SearchLimit};
use crate::session::live_game::{LiveGame, require_playing};
use crate::session::saving::save::{Actor, Help, MOST_MOVES};
use crate::session::turns::secrets;

/// Without a limit from the user, autoplay stops after this many moves plus two moves for each cell, in case it goes in
/// circles.
const USUAL_MOST_MOVES: usize = 5000;

/// Hands out a player's moves one by one, and asks the player again when its plan has run out.
struct Planner {
    player: Player,
    /// The moves that are still to be played.
    plan: VecDeque<Move>,
    /// The position that a plan of several moves was made in.
    planned_at: Option<Box<dyn Position>>,
    memory: Memory,
}

impl Planner {
    fn new(player: Player) -> Self {
        Self { player, plan: VecDeque::new(), planned_at: None, memory: Memory::default() }
    }

    /// A legal move, or `None` if the player has none to offer or was interrupted.
    fn next(&mut self, position: &dyn Position, limit: &SearchLimit, seed: u64) -> Result<Option<Move>> {
        if let Some(chosen) = self.next_planned(position)? {
            return Ok(Some(chosen));
        }
        self.plan = match computer::plan_with(Some(&mut self.memory), position, &self.player, &limit.start(), seed) {
            Ok(plan) => plan.into(),
            // A script's player gives up by calling `cellplay.refuse`.
            Err(error) if error.code == Code::BadOption => return Err(Error { code: Code::NothingToDo, ..error }),
            Err(error) => return Err(error),
        };
        // With sides only the first move is kept, since the other side's reply would spoil the rest of the plan.
        if position.game().manifest().has_sides() {
            self.plan.truncate(1);
        }
        self.planned_at = if self.plan.len() > 1 { Some(position.duplicate()?) } else { None };
        Ok(self.plan.pop_front().filter(|_| !limit.budget.is_interrupted()))
    }

    /// The next move of the plan that is still legal and still needed.
    fn next_planned(&mut self, position: &dyn Position) -> Result<Option<Move>> {
        let Some(planned_at) = &self.planned_at else { return Ok(None) };
        while let Some(chosen) = self.plan.pop_front() {
            if !position.is_redundant(&chosen, planned_at.as_ref())? && position.why_illegal(&chosen)?.is_none() {
                return Ok(Some(chosen));
            }
        }
        Ok(None)
    }
}

/// Plays to the end of the game or level, or until interrupted.
pub fn play(context: &Context, live: &mut LiveGame, autoplay: &Autoplay) -> Result<()> {
    let mut planners = Vec::new();
    for name in &autoplay.players {
        planners.push(Planner::new(live.game.player(name)?));
    }
    if autoplay.is_simulation {
        play_random_opening(context, live)?;
    } else {
        require_playing(live.position.as_ref())?;
        secrets::require_seated(live)?;
    }
    let most_moves = autoplay.most_moves.unwrap_or(USUAL_MOST_MOVES + 2 * live.position.cells().count());
    for count in 1..=most_moves.min(MOST_MOVES) {
        if live.position.is_over()? || context.limit.budget.is_interrupted() {
            break;
        }
        // Between people with secrets, the computer stands in only for the side that is seated.
        if !autoplay.is_simulation && secrets::require_seated(live).is_err() {
            break;
        }
        let sides = &live.game.manifest().sides;
        let to_move = live.position.to_move()?;
        let seat = sides.iter().position(|side| Some(side) == to_move.as_ref()).unwrap_or(0) % planners.len();
        let chosen = match planners[seat].next(live.position.as_ref(), &context.limit, live.computer_seed()) {
            Err(error) if autoplay.is_simulation && error.code == Code::NothingToDo => None,
            other => other?,
        };
        let Some(chosen) = chosen else { break };
        live.save.helped.insert(Help::Computer);
        live.play(&chosen, Actor::Auto)?;
        live.play_replies(true)?;
        let is_level = live.turn.event == Some(Event::Level);
        if !autoplay.is_simulation {
            live.log_turn()?;
        }
        (context.on_move)(count);
        if is_level {
            break;
        }
    }
    live.log_turn()
}

/// Opens a simulated game with a few random moves. Two players without randomness would otherwise play the same game
/// every time.
fn play_random_opening(context: &Context, live: &mut LiveGame) -> Result<()> {
    if live.game.manifest().has_sides() && !live.position.is_over()? {
        let budget = &context.limit.budget;
        let seed = live.computer_seed();
        for chosen in computer::plan(live.position.as_ref(), &Player::opening(), budget, seed)? {
            if !live.position.is_over()? && live.position.why_illegal(&chosen)?.is_none() {
                live.play(&chosen, Actor::Auto)?;
            }
        }
    }
    live.play_replies(false)
}
