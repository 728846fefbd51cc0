//! All that the rest of the program knows of a game.

use std::any::Any;
use std::borrow::Cow;
use std::rc::Rc;
use std::time::Duration;

use super::address::{Address, Area};
use super::advice::{Advice, Player, Score, ScriptAnswer, Solution, TrainingPlace, Verdict};
use super::definition::manifest::Manifest;
use super::definition::origin::{Origin, Substitution};
use super::definition::phrases::{Appearance, Phrases};
use super::drawing::view::{Page, Picture, Preview, Scene, Style};
use super::model::Model;
use super::moves::Move;
use super::state::{AnimationFrame, Event, Outcome, Snapshot, Status, Values};
use crate::engines::budget::Budget;
use crate::error::{Error, Result};

/// Where games come from. A loaded game stays on its thread, so each thread loads its own copy.
pub trait Library: Catalog + Sync {
    /// Loads a game. `origin` is given for a saved game. Scripts that the origin carries run only once the user has
    /// accepted them.
    fn load(&self, game: &str, appearance: &Appearance, origin: Option<&Origin>) -> Result<Rc<dyn Game>>;
    /// Whether loading the game again is sure to give the same game.
    fn is_current(&self, game: &dyn Game) -> bool;
}

/// The names of the games, themes and languages that there are. Asking runs no script.
pub trait Catalog {
    fn has_game(&self, name: &str) -> bool;
    fn game_names(&self) -> Vec<String>;
    fn theme_names(&self) -> Vec<String>;
    fn language_names(&self) -> Vec<String>;
    fn require_theme(&self, name: &str) -> Result<()>;
    /// Fails if the language is unknown. A game may bring a language that no other game has.
    fn require_language(&self, game: &dyn Game, code: &str) -> Result<()>;
}

/// A game's rules, in one language and theme.
pub trait Game: Provenance + Players {
    fn name(&self) -> &str;
    fn appearance(&self) -> &Appearance;
    fn manifest(&self) -> &Manifest;
    fn phrases(&self) -> &Phrases;
    /// One of the styles that every theme has, such as `title`.
    fn style(&self, name: &str) -> Result<Style>;
    /// The settings of the theme that apply to the whole sheet.
    fn page(&self) -> Result<Page>;
    /// An error that points to a field or function of the script.
    fn mistake(&self, field: &str, problem: &str) -> Error;
    /// Divides the memory limit by `ways`, so that several copies that run side by side stay within the limit of a
    /// single copy.
    fn share_memory(&self, ways: usize) -> Result<()>;
    fn start(self: Rc<Self>, options: &Values, seed: u64) -> Result<Box<dyn Position>>;
    /// Restores a position from a snapshot. A rule that the script has gained since the snapshot takes the script's
    /// value.
    fn restore(self: Rc<Self>, options: &Values, snapshot: &Snapshot) -> Result<Box<dyn Position>>;
}

/// Which scripts a loaded game comes from.
pub trait Provenance {
    /// A checksum that changes whenever the script is edited.
    fn fingerprint(&self) -> u32;
    /// The origin to store in a save of this game.
    fn origin(&self) -> &Origin;
    /// Whether a built-in game has this name, whichever script is playing under it.
    fn has_built_in_name(&self) -> bool;
    fn substitution(&self) -> Option<Substitution>;
    /// Whether any file of the user's has run: a script, theme, language or player.
    fn has_user_code(&self) -> bool;
}

/// The computer's players for one game.
pub trait Players {
    /// The players that the script defines, with `best` first.
    fn own_players(&self) -> Vec<String>;
    fn player_names(&self) -> Vec<String>;
    fn player(&self, name: &str) -> Result<Player>;
}

/// A game at one moment, with all that can be asked of it. A function that needs less takes one of the three smaller
/// traits.
pub trait Position: PositionRules + PositionInput + PositionAdvice + Any {
    fn snapshot(&self) -> Result<Snapshot>;
    /// Takes a snapshot and goes on from it, so that a game runs the same whether or not it is saved between turns.
    fn reload(&mut self) -> Result<Snapshot>;
    fn duplicate(&self) -> Result<Box<dyn Position>>;
    /// A copy in which all that the side to move cannot see is the script's guess. `None` if it has no way to guess.
    fn guess(&self, seed: u64) -> Result<Option<Box<dyn Position>>>;
    /// After a move that cleared a level: that level as it was left, if the script shows it.
    fn cleared_level(&self) -> Result<Option<Box<dyn Position>>>;
    /// Up to `most` frames that show how `chosen` led here from `before`.
    fn frames(&self, chosen: &Move, before: &dyn Position, most: usize) -> Result<Vec<AnimationFrame>>;
    /// Adapts the state to new rules, which it was not played by.
    fn adopt_rules(&mut self) -> Result<()>;
    fn view(&self, scene: Scene) -> Result<Picture>;
}

/// The rules at one moment: whose turn it is, which moves are legal, and what they do.
pub trait PositionRules {
    fn game(&self) -> &dyn Game;
    /// Where the board stands in the default look.
    fn board(&self) -> Area;
    fn outcome(&self) -> Result<Outcome>;
    /// The side to move, or `None` in a one-player game.
    fn to_move(&self) -> Result<Option<String>>;
    fn moves(&self) -> Result<Vec<Move>>;
    /// The only move, if that is a pass.
    fn forced_pass(&self) -> Result<Option<Move>>;
    /// The reason why a move is illegal, or `None` for a legal move.
    fn why_illegal(&self, chosen: &Move) -> Result<Option<String>>;
    /// Plays a move, which must be legal.
    fn apply(&mut self, chosen: &Move) -> Result<Option<Event>>;
    /// What the other sides are told in place of a legal move, if the move is secret.
    fn public_move(&self, chosen: &Move) -> Result<Option<Move>>;
    /// Whether `moves` has every legal move. If not, it lists some moves for the computer to try.
    fn lists_all_moves(&self) -> bool;
    /// The score of a side, or `None` if the game has no measure of its own.
    fn score(&self, side: Option<&str>) -> Result<Option<Score>>;
    /// How many moves the deal needs at the least, if the game has such a measure.
    fn par(&self) -> Result<Option<f64>>;
    /// The time from the last tick to the next, or `None` if the game asks for no tick now.
    fn tick_interval(&self) -> Result<Option<Duration>>;
    /// The moves with which a daily deal begins.
    fn daily_opening(&self) -> Result<Vec<Move>>;

    fn is_over(&self) -> Result<bool> {
        Ok(self.outcome()?.status != Status::Playing)
    }

    /// All cells of the board, counted from the board's corner as in a move.
    fn cells(&self) -> Box<dyn Iterator<Item = Address>> {
        let board = self.board();
        Box::new(board.cells().filter_map(move |at| at.minus(board.first)))
    }

    fn has_cell(&self, cell: Address) -> bool {
        self.board().contains(self.board().first.plus(cell))
    }

    fn spell(&self, chosen: &Move) -> String {
        chosen.spelled(self.board().first)
    }
}

/// What a player's marks, clicks and keys mean at one moment.
pub trait PositionInput: PositionRules {
    /// The moves that an action on a cell stands for, or the reason to refuse the action. The list is empty if the
    /// action means nothing.
    fn mark_to_moves(&self, cell: Address, action: &str, typed: Option<&str>) -> Result<Result<Vec<Move>, String>>;
    /// The moves that one of the game's keys stands for, or the reason to refuse the key.
    fn key_to_moves(&self, key: &str) -> Result<Result<Vec<Move>, String>>;
    /// The moves that a word in the game's own notation stands for, such as `11-15`.
    fn word_to_moves(&self, word: &str) -> Result<Result<Vec<Move>, String>>;
    /// What to show of a move before it is played. Returns `None` if the move is illegal or needs no preview.
    fn preview(&self, chosen: &Move) -> Result<Option<Preview>>;
    fn is_same_move(&self, one: &Move, other: &Move) -> Result<bool>;
    /// Whether the moves since `before` have already had the effect of `chosen`.
    fn is_redundant(&self, chosen: &Move, before: &dyn Position) -> Result<bool>;

    /// The first of the moves that an action stands for.
    fn mark_to_move(&self, cell: Address, action: &str) -> Result<Result<Option<Move>, String>> {
        Ok(self.mark_to_moves(cell, action, None)?.map(|moves| moves.into_iter().next()))
    }
}

/// The script's own advice at one moment. Each answer is `None` where the script has none, so callers use
/// `search::computer`, which then falls back on the general search.
pub trait PositionAdvice: PositionRules {
    fn has_own_advice(&self) -> bool;
    fn own_advice(&self, budget: &Budget) -> Result<Option<ScriptAnswer<Advice>>>;
    fn own_solution(&self, budget: &Budget) -> Result<Option<ScriptAnswer<Solution>>>;
    fn own_verdict(
        &self,
        played: &Move,
        budget: &Budget,
        think: Option<Duration>,
    ) -> Result<Option<ScriptAnswer<Verdict>>>;
    fn own_plan(&self, player: &Player, budget: &Budget, seed: u64) -> Result<Option<ScriptAnswer<Vec<Move>>>>;
    /// A model of the game from this position, for the general search. The model holds nothing that is hidden, and
    /// takes its random numbers from `seed`.
    fn model(&self, seed: u64) -> Result<Box<dyn Model + '_>>;
    /// The file of what the general search has learned under these rules, if there is one in that place.
    fn training(&self, place: TrainingPlace) -> Result<Option<Cow<'static, [u8]>>>;
    /// Replaces the home's file of what the general search has learned under these rules.
    fn keep_training(&self, file: &[u8]) -> Result<()>;
}
