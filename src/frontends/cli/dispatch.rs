//! Passes the process's arguments to the function of a command, and turns its result into an exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use super::app::App;
use super::args::{Cli, Command, Output, Protocol, Search};
use super::commands::{addin, listing, scripts, studies, turn};
use super::playing::play;
use super::report::{Report, print_error};
use super::terminal;
use crate::error::{Result, unless_pipe_closed};
use crate::frontends::protocols::{gomocup, gtp};
use crate::frontends::serve;
use crate::game::{self, Input};
use crate::session::SearchLimit;
use crate::store::watchdog;

/// Runs the command in the process's arguments.
///
/// The exit status is 0 when done, 1 when refused or failed, and 2 for wrong usage.
pub fn run() -> ExitCode {
    let cli = match Cli::from_process() {
        Ok(cli) => cli,
        Err(status) => return status,
    };
    let json = cli.json;
    // `serve` reports a hung script in a reply of its own.
    if !matches!(cli.command, Some(Command::Serve { .. })) {
        watchdog::on_hang(move |error| {
            terminal::restore();
            print_error(error, json);
        });
    }
    let only_prints = cli.command.as_ref().is_none_or(Command::only_prints);
    let report = match dispatch(cli.command, &App::new(json)) {
        Ok(report) => report,
        Err(error) => {
            print_error(&error, json);
            return ExitCode::FAILURE;
        }
    };
    let Err(error) = report.print(json) else { return ExitCode::SUCCESS };
    print_error(&error, json);
    // Status 1 promises that nothing has changed. A command that changed a file has succeeded, even with no report.
    if only_prints { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn dispatch(command: Option<Command>, app: &App) -> Result<Report> {
    let Some(command) = command else { return Ok(listing::welcome()) };
    let run = |turn, command, search: &Search| turn::run(app, &turn, &[Input::Command(command)], search);
    let usual = Search::default();
    match command {
        Command::Play { game, start, output, terminal } => play::run(app, game, &start, &output, terminal),
        Command::List { game } => listing::list(app, game.as_deref()),
        Command::New { game, start, output } => turn::new(app, &game, &start, &output),
        Command::Advance { turn, search } => turn::advance(app, &turn, &search),
        Command::Move { turn, moves } => turn::run(app, &turn, &[Input::Move(moves.join(" "))], &usual),
        Command::Show { file, transcript, format } => turn::show(app, &file, transcript, format),
        Command::Seat { turn, cover: true, .. } => run(turn, game::Command::Cover, &usual),
        Command::Seat { turn, again: true, .. } => run(turn, game::Command::LookAgain, &usual),
        Command::Seat { turn, .. } => run(turn, game::Command::Sit, &usual),
        Command::Undo(turn) => run(turn, game::Command::Undo, &usual),
        Command::Redo(turn) => run(turn, game::Command::Redo, &usual),
        Command::Restart(turn) => run(turn, game::Command::Restart, &usual),
        Command::Hint { turn, search } => run(turn, game::Command::Hint, &search),
        Command::Redraw { turn, look, adopt_rules, data_sheet } => {
            turn::redraw(app, &turn, &look, adopt_rules, data_sheet)
        }
        Command::Restore { file, back, discard_marks, open } => turn::restore(app, &file, back, discard_marks, open),
        Command::Auto { turn, player, moves, search } => turn::auto(app, &turn, &player, moves, &search),
        Command::Solve { file, search } => studies::solve(app, &file, &search),
        Command::Simulate(trial) => studies::simulate(app, trial),
        Command::Train(training) => studies::train(app, &training),
        Command::Review { file, output, search } => studies::review(app, &file, &output, &search),
        Command::Games => listing::games(app),
        Command::Records { game, output, force } => {
            studies::records(app, game.as_deref(), &Output { output, force, open: false })
        }
        Command::Script(command) => scripts::run(app, command),
        Command::Addin(command) => addin::run(&app.home, command),
        Command::Serve { mailbox } => {
            let mut context = app.context(usual.limit());
            match mailbox {
                Some(number) => serve::from_mailbox(&mut context, &app.home, number)?,
                None => serve::on_standard_streams(&mut context, &app.home)?,
            }
            Ok(Report::none())
        }
        Command::Engine { game, search } => speak(game, &search),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cellplay", &mut script);
            let script = String::from_utf8_lossy(&script);
            Ok(Report::default().with("script", &script).line(script.trim_end()))
        }
    }
}

/// Runs an engine protocol on standard input and output.
fn speak(protocol: Protocol, search: &Search) -> Result<Report> {
    let input = io::stdin().lock();
    let mut output = io::stdout().lock();
    let SearchLimit { budget, think } = search.limit();
    let spoken = match protocol {
        Protocol::Othello => gtp::run(input, &mut output, think, &budget),
        Protocol::Gomoku => gomocup::run(input, &mut output, think, &budget),
    };
    unless_pipe_closed(spoken.and_then(|()| output.flush())).map(|()| Report::none())
}
