//! The commands and their flags.

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::engines::budget::{Budget, MAX_THREADS};
use crate::error::Result;
use crate::frontends::cli::option_files;
use crate::game::{HistoryLength, Settings};
use crate::notation::Format;
use crate::session::{Context, SearchLimit};
use crate::text;

macro_rules! examples {
    ($($line:literal),+) => { concat!("Examples:", $("\n  cellplay ", $line),+) };
}

/// Blue Blocks, Minesweeper, Othello, Color Junction and Gomoku, played in a spreadsheet
#[derive(Parser)]
#[command(name = "cellplay", version, max_term_width = 100, after_help = examples!("play minesweeper", "list", "help new"))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON object in place of text
    #[arg(long, global = true)]
    pub json: bool,
}

// The commands of `cellplay`. The types here have plain comments, since clap would print doc comments as help.
#[derive(Subcommand)]
pub enum Command {
    /// Start or resume a game, and open it in your spreadsheet program
    #[command(after_help = examples!("play", "play gomoku --set opponent=computer", "play gomoku.xlsx", "play 2048 --terminal"))]
    Play {
        /// A game to start or resume, or a workbook [default: the start sheet, with all games]
        #[arg(value_name = "GAME|FILE")]
        game: Option<PathBuf>,
        /// Play in the terminal, as where there is no spreadsheet program
        #[arg(long)]
        terminal: bool,
        #[command(flatten)]
        start: Start,
        #[command(flatten)]
        output: Output,
    },
    /// List the games, or one game's options and players
    #[command(after_help = examples!("list", "list minesweeper"))]
    List { game: Option<String> },
    /// Write the workbook of a new game
    #[command(after_help = examples!("new minesweeper --set preset=expert", "new othello -o lunch.xlsx --theme office"))]
    New {
        game: String,
        #[command(flatten)]
        start: Start,
        #[command(flatten)]
        output: Output,
    },
    /// Play what is marked in a workbook
    #[command(after_help = examples!("advance minesweeper.xlsx"))]
    Advance {
        #[command(flatten)]
        turn: Turn,
        #[command(flatten)]
        search: Search,
    },
    /// Play moves without a spreadsheet, each as a turn
    #[command(after_help = examples!("move gomoku.xlsx H8 H9", "move minesweeper.xlsx flag:C5"))]
    Move {
        #[command(flatten)]
        turn: Turn,
        /// A cell's address, with an action in front unless it is the main one
        #[arg(value_name = "MOVE", required = true)]
        moves: Vec<String>,
    },
    /// Show the board in the terminal
    #[command(after_help = examples!("show gomoku.xlsx", "show gomoku.xlsx --transcript", "show gomoku.xlsx --format sgf"))]
    Show {
        file: PathBuf,
        /// Print only the moves, as other programs write them
        #[arg(long)]
        transcript: bool,
        /// Print only the game, as a file of Othello (ggf) or Gomoku (sgf, psq) has it
        #[arg(long, conflicts_with = "transcript")]
        format: Option<Format>,
    },
    /// Uncover the sheet for the side to move, in a game between people with secrets
    #[command(after_help = examples!("seat battleship.xlsx", "seat battleship.xlsx --cover"))]
    Seat {
        #[command(flatten)]
        turn: Turn,
        /// Uncover it for the side that has just moved
        #[arg(long)]
        again: bool,
        /// Cover it, so that it can go to another person
        #[arg(long, conflicts_with = "again")]
        cover: bool,
    },
    /// Take back the last turn
    #[command(after_help = examples!("undo gomoku.xlsx"))]
    Undo(Turn),
    /// Play again the turn that was taken back
    #[command(after_help = examples!("redo gomoku.xlsx"))]
    Redo(Turn),
    /// Go back to the start of the same deal or level
    #[command(after_help = examples!("restart minesweeper.xlsx"))]
    Restart(Turn),
    /// Draw the workbook afresh, perhaps in another look
    #[command(after_help = examples!("redraw gomoku.xlsx --theme dark --set look=lines", "redraw gomoku.xlsx --adopt-rules"))]
    Redraw {
        #[command(flatten)]
        turn: Turn,
        #[command(flatten)]
        look: Look,
        /// Take on the rules that the script has now
        #[arg(long)]
        adopt_rules: bool,
        /// Add a sheet that has the game as plain values, for your formulas
        #[arg(long)]
        data_sheet: bool,
    },
    /// Bring back the last turn that cellplay wrote, or an earlier version of the file
    #[command(after_help = examples!("restore gomoku.xlsx", "restore gomoku.xlsx --back 1"))]
    Restore {
        file: PathBuf,
        /// Go this many versions back, up to 5
        #[arg(long, value_name = "N")]
        back: Option<NonZeroUsize>,
        /// Drop the marks that have not been played
        #[arg(long)]
        discard_marks: bool,
        /// Open the workbook afterwards
        #[arg(long)]
        open: bool,
    },
    /// Draw advice onto the board
    #[command(after_help = examples!("hint minesweeper.xlsx", "hint gomoku.xlsx --think 500"))]
    Hint {
        #[command(flatten)]
        turn: Turn,
        #[command(flatten)]
        search: Search,
    },
    /// Print the best line from here, and change nothing
    #[command(after_help = examples!("solve minesweeper.xlsx"))]
    Solve {
        file: PathBuf,
        #[command(flatten)]
        search: Search,
    },
    /// Let the computer play on
    #[command(after_help = examples!("auto minesweeper.xlsx", "auto gomoku.xlsx --player strength-3 --moves 2"))]
    Auto {
        #[command(flatten)]
        turn: Turn,
        /// Who plays; `cellplay list GAME` names them
        #[arg(long, value_name = "NAME", default_value = "best")]
        player: String,
        /// Stop after this many moves, and not only at the end
        #[arg(long, value_name = "N")]
        moves: Option<usize>,
        #[command(flatten)]
        search: Search,
    },
    /// Compare the computer's players on the same deals
    #[command(after_help = examples!(
        "simulate color-junction --games 50 -o players.xlsx",
        "simulate othello --games 4 --player strength-3 --player strength-1"
    ))]
    Simulate(Simulation),
    /// Let the computer play itself, so that it learns a game that has no solver
    #[command(after_help = examples!("train connect-four --set cols=5 --think 500"))]
    Train(Training),
    /// Write a workbook with every turn as a sheet, and the mistakes marked
    #[command(after_help = examples!("review gomoku.xlsx -o review.xlsx", "review gomoku.xlsx --think 50"))]
    Review {
        file: PathBuf,
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        search: Search,
    },
    /// List the games under way, and those that were put away for a new one
    #[command(after_help = examples!("games"))]
    Games,
    /// List your best results and wins
    #[command(after_help = examples!("records", "records minesweeper"))]
    Records {
        game: Option<String>,
        /// Also write a workbook with every game, and charts of your progress
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Replace a file that is there
        #[arg(long, requires = "output")]
        force: bool,
    },
    /// Change a game's rules, or write a game of your own, in Lua
    #[command(subcommand, after_help = examples!("script edit othello"))]
    Script(ScriptCommand),
    /// Play by clicking, in LibreOffice and Excel
    #[command(subcommand, after_help = examples!("addin install", "addin status"))]
    Addin(AddinCommand),
    /// Answer an add-in's requests, as JSON lines on standard input and output
    #[command(after_help = examples!("serve"))]
    Serve {
        /// Take requests from the file N.request in the add-ins' folder, as macros do
        #[arg(long, value_name = "N")]
        mailbox: Option<u32>,
    },
    /// Be an engine for other programs: GTP for Othello, the Gomocup protocol for Gomoku
    #[command(after_help = examples!("engine othello --think 100"))]
    Engine {
        game: Protocol,
        #[command(flatten)]
        search: Search,
    },
    /// Print a script that completes commands in your shell
    #[command(after_help = examples!("completions bash"))]
    Completions { shell: clap_complete::Shell },
}

// The subcommands of `cellplay script`.
#[derive(Subcommand)]
pub enum ScriptCommand {
    /// Start a game of your own from a small, complete one
    #[command(after_help = examples!("script new my-game"))]
    New {
        name: String,
        /// Open the script afterwards
        #[arg(long)]
        open: bool,
    },
    /// Write a short script that changes a built-in game, and print its path
    #[command(after_help = examples!("script edit blue-blocks", "script edit othello --whole"))]
    Edit {
        game: String,
        /// Copy the whole script instead; the copy gets no later fixes
        #[arg(long)]
        whole: bool,
        /// Open the script afterwards
        #[arg(long)]
        open: bool,
    },
    /// Print a built-in game's whole script, or the scripts that a workbook carries
    #[command(after_help = examples!("script show othello"))]
    Show { game_or_file: PathBuf },
    /// Let the scripts that a workbook carries run; they replace none of yours
    #[command(after_help = examples!("script accept gomoku.xlsx"))]
    Accept { file: PathBuf },
    /// Play a script at random, click on it, ask for its advice, and report what breaks
    #[command(after_help = examples!("script check blue-blocks --set colors=3"))]
    Check {
        game: String,
        /// How many games to play
        #[arg(long, value_name = "N", default_value = "10")]
        games: NonZeroUsize,
        /// The first game's seed
        #[arg(long, value_name = "N", default_value = "1")]
        seed: u64,
        /// Choose an option
        #[arg(long = "set", value_name = "KEY=VALUE")]
        settings: Vec<String>,
    },
    /// Go back to the built-in script, and keep yours as a backup
    #[command(after_help = examples!("script reset blue-blocks"))]
    Reset { game: String },
}

// The subcommands of `cellplay addin`.
#[derive(Clone, Copy, Subcommand)]
pub enum AddinCommand {
    /// Add the extension to LibreOffice, and let the macros of an .xlsm game find cellplay
    #[command(after_help = examples!("addin install"))]
    Install,
    /// Say what is installed
    #[command(after_help = examples!("addin status"))]
    Status,
    /// Remove both again
    #[command(after_help = examples!("addin uninstall"))]
    Uninstall,
}

// The games whose engines can be driven through an engine protocol.
#[derive(Clone, Copy, ValueEnum)]
pub enum Protocol {
    Othello,
    Gomoku,
}

// The arguments that choose a game's options and appearance.
#[derive(Args, Default)]
pub struct Look {
    /// Choose an option; `cellplay list GAME` names them
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    /// The sheet's language: en, zh, ja, ru or one of your own [default: your locale's]
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,
    /// original, modern, dark, colorblind, office or one of your own
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
    /// How many earlier turns get a sheet [default: 5]
    #[arg(long, value_name = "N|all")]
    pub history: Option<HistoryLength>,
}

// The arguments that say how a new game starts.
#[derive(Args, Default)]
pub struct Start {
    /// The same seed gives the same deal
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play today's deal, which is the same for everybody
    #[arg(long, conflicts_with = "seed")]
    pub daily: bool,
    /// Which game, puzzle or level to take from a file that --set names
    #[arg(long, value_name = "N")]
    pub pick: Option<NonZeroUsize>,
    #[command(flatten)]
    pub look: Look,
}

// The arguments that say which workbook to write.
#[derive(Args, Default)]
pub struct Output {
    /// The workbook to write
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace a file that is there
    #[arg(long)]
    pub force: bool,
    /// Open the workbook afterwards
    #[arg(long)]
    pub open: bool,
}

/// What every command takes that writes the next turn of a workbook.
#[derive(Args)]
pub struct Turn {
    pub file: PathBuf,
    #[command(flatten)]
    pub output: Output,
    /// Drop the marks that have not been played
    #[arg(long)]
    pub discard_marks: bool,
    /// Go on from this file, though a newer turn was written
    #[arg(long)]
    pub keep_older: bool,
    /// Play for the side to move, though it was last played from another computer
    #[arg(long)]
    pub take_seat: bool,
}

// The arguments that limit the computer's searches.
#[derive(Args, Default)]
pub struct Search {
    /// Milliseconds for each search [default: a fixed amount of work, the same on any machine]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=86_400_000))]
    pub think: Option<u64>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

// The arguments of a simulation, in which the computer plays many games.
#[derive(Args)]
pub struct Simulation {
    pub game: String,
    /// Games for each player, or with two sides for each pair of players
    #[arg(long, value_name = "N", default_value = "100", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub games: u32,
    /// Who takes part; `cellplay list GAME` names them
    #[arg(long = "player", value_name = "NAME")]
    pub players: Vec<String>,
    /// The same seed gives the same deals
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// Choose an option
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub search: Search,
}

// The arguments of a training.
#[derive(Args)]
#[command(mut_arg("think", |think| think.help(THINK_IN_TRAINING)))]
pub struct Training {
    pub game: String,
    /// Choose an option; each set of rules is learned apart
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    /// Forget what was learned for these rules, and start from nothing
    #[arg(long)]
    pub anew: bool,
    #[command(flatten)]
    pub search: Search,
}

const THINK_IN_TRAINING: &str =
    "Milliseconds for the whole training [default: a fixed amount of work on one thread, the same on any machine]";

impl Cli {
    /// Fails with the exit status, after printing the help or what is wrong.
    pub fn from_process() -> Result<Self, ExitCode> {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        // Gomocup's managers start a program of such a name, with no arguments.
        let name = words.first().and_then(|program| Path::new(program).file_name()?.to_str());
        if name.is_some_and(|name| name.to_ascii_lowercase().starts_with("pbrain-")) {
            words.splice(1..1, ["engine".into(), "gomoku".into()]);
        }
        Self::try_parse_from(words).map_err(|error| {
            // An error repeats what was typed, so it goes without styles and control codes.
            let _ = if error.use_stderr() {
                write!(std::io::stderr(), "{}", text::printable(&error.to_string()))
            } else {
                error.print()
            };
            ExitCode::from(if error.use_stderr() { 2 } else { 0 })
        })
    }
}

impl Command {
    /// Whether the command changes no file.
    pub fn only_prints(&self) -> bool {
        match self {
            Self::List { .. } | Self::Show { .. } | Self::Solve { .. } | Self::Games => true,
            Self::Records { output, .. } => output.is_none(),
            Self::Completions { .. }
            | Self::Script(ScriptCommand::Check { .. })
            | Self::Addin(AddinCommand::Status) => true,
            Self::Simulate(simulation) => simulation.output.output.is_none(),
            _ => false,
        }
    }
}

impl Look {
    pub fn settings(&self) -> Settings {
        let Self { settings, lang, theme, history } = self;
        Settings { options: settings.clone(), language: lang.clone(), theme: theme.clone(), history: *history }
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Ggf, Self::Sgf, Self::Psq]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Ggf => "ggf",
            Self::Sgf => "sgf",
            Self::Psq => "psq",
        }))
    }
}

impl Start {
    /// The options have the game or puzzle of a file in place of the file's name.
    pub fn settings(&self, context: &Context, game: &str) -> Result<Settings> {
        let settings = self.look.settings();
        Ok(Settings { options: option_files::expand(context, game, &settings.options, self.pick)?, ..settings })
    }
}

impl Search {
    pub fn limit(&self) -> SearchLimit {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let budget = Budget { threads: threads.min(MAX_THREADS), ..Budget::default() };
        SearchLimit { budget, think: self.think.map(Duration::from_millis) }
    }
}
