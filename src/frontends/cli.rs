//! The command line.

mod addin;
mod args;
mod gomocup;
mod gtp;
mod launch;
mod listing;
mod process;
mod report;
mod scripts;
mod studies;
mod terminal;
mod turn;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use crate::error::{Result, unless_pipe_closed};
use crate::session::{Command as GameCommand, SearchLimit};
use crate::store::home::Home;
use args::{Cli, Command, Protocol, Search};
use report::Report;

/// Runs the command in the process's arguments.
///
/// The exit status is 0 when done, 1 when refused or failed, and 2 for wrong usage.
pub fn run() -> ExitCode {
    process::fit_address_space();
    let cli = match Cli::from_process() {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    let json = cli.json;
    // The protocol has its own way to report a hang.
    if !matches!(cli.command, Some(Command::Serve { .. })) {
        crate::store::watchdog::on_hang(move |error| report::print_error(error, json));
    }
    match dispatch(cli.command, &Home::find(), json).and_then(|report| report.print(json)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::print_error(&error, json);
            ExitCode::FAILURE
        }
    }
}

fn dispatch(command: Option<Command>, home: &Home, json: bool) -> Result<Report> {
    let Some(command) = command else { return Ok(listing::welcome()) };
    match command {
        Command::Play { game, start, output } => watch::play(home, &game, &start, &output, json),
        Command::List { game } => listing::list(home, game.as_deref()),
        Command::New { game, start, output } => turn::new(home, &game, &start, &output),
        Command::Advance { turn, search } => turn::advance(home, &turn, &search),
        Command::Move { turn, moves } => turn::change(home, &turn, |game| game.play_moves(&moves)),
        Command::Show { file, transcript } => turn::show(home, &file, transcript),
        Command::Undo(turn) => turn::obey(home, &turn, GameCommand::Undo, &Search::default()),
        Command::Redo(turn) => turn::obey(home, &turn, GameCommand::Redo, &Search::default()),
        Command::Restart(turn) => turn::obey(home, &turn, GameCommand::Restart, &Search::default()),
        Command::Hint { turn, search } => turn::obey(home, &turn, GameCommand::Hint, &search),
        Command::Redraw { turn, look, adopt_rules } => turn::redraw(home, &turn, &look, adopt_rules),
        Command::Restore { file, back, discard_marks, open } => turn::restore(home, &file, back, discard_marks, open),
        Command::Auto { turn, player, moves, search } => turn::auto(home, &turn, &player, moves, &search),
        Command::Solve { file, search } => studies::solve(home, &file, &search),
        Command::Simulate(trial) => studies::simulate(home, trial),
        Command::Review { file, output, search } => studies::review(home, &file, &output, &search),
        Command::Records { game } => listing::records(home, game.as_deref()),
        Command::Script(command) => scripts::run(home, command),
        Command::Addin(command) => addin::run(home, command),
        Command::Serve { mailbox } => addin::serve(home, mailbox),
        Command::Engine { game, search } => speak(game, &search),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cellplay", &mut script);
            let script = String::from_utf8_lossy(&script);
            Ok(Report::default().with("script", &script).line(script.trim_end()))
        }
    }
}

fn speak(protocol: Protocol, search: &Search) -> Result<Report> {
    let (input, mut output, SearchLimit { budget, think }) = (io::stdin().lock(), io::stdout().lock(), search.pace());
    let spoken = match protocol {
        Protocol::Othello => gtp::run(input, &mut output, think, &budget),
        Protocol::Gomoku => gomocup::run(input, &mut output, think, &budget),
    };
    unless_pipe_closed(spoken.and_then(|()| output.flush())).map(|()| Report::none())
}
