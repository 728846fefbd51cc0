//! Trains one engine's weights from scratch, goes on from trained weights, or compares them with the built-in ones:
//!
//! ```text
//! cargo run --release --features trainer --example train -- othello src/engines/othello/weights.bin
//! cargo run --release --features trainer --example train -- improve othello new.bin
//! cargo run --release --features trainer --example train -- compare othello new.bin
//! ```
//!
//! `docs/solvers/training.md` explains each.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use cellplay::training::{self, Checkpoint, Estimate, TrainedWeights};

const USAGE: &str = "usage: train color-junction|color-junction-linear|gomoku|minesweeper|othello|othello-probcut FILE
       train improve color-junction|gomoku|othello FILE
       train compare color-junction|gomoku|othello FILE [GAMES]";
const USUAL_GAMES: usize = 400;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match run(&words) {
        Some(Ok(())) => ExitCode::SUCCESS,
        Some(Err(error)) => {
            eprintln!("cannot use the weights file: {error}");
            ExitCode::FAILURE
        }
        None => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}

/// Returns `None` if the words are not a command.
fn run(words: &[&str]) -> Option<io::Result<()>> {
    Some(match *words {
        ["improve", game, path] => improve(weights_named(game)?, path.as_ref()),
        ["compare", game, path] => compare(weights_named(game)?, path.as_ref(), USUAL_GAMES),
        ["compare", game, path, games] => {
            compare(weights_named(game)?, path.as_ref(), games.parse().ok().filter(|&games| games > 0)?)
        }
        [name, path] => from_scratch(trainer_named(name)?, path.as_ref()),
        _ => return None,
    })
}

fn weights_named(game: &str) -> Option<TrainedWeights> {
    match game {
        "color-junction" => Some(TrainedWeights::ColorJunction),
        "gomoku" => Some(TrainedWeights::Gomoku),
        "othello" => Some(TrainedWeights::Othello),
        _ => None,
    }
}

fn trainer_named(name: &str) -> Option<fn() -> Vec<u8>> {
    Some(match name {
        "color-junction" => color_junction,
        "color-junction-linear" => || training::train_color_junction_linear().into_bytes(),
        "gomoku" => gomoku,
        "minesweeper" => || training::train_minesweeper().into_bytes(),
        "othello" => othello,
        "othello-probcut" => || training::train_othello_probcut().into_bytes(),
        _ => return None,
    })
}

fn from_scratch(train: fn() -> Vec<u8>, path: &Path) -> io::Result<()> {
    // Opening the file first finds a wrong path before the training. Appending keeps the old weights until the end.
    File::options().create(true).append(true).open(path)?;
    fs::write(path, train())
}

fn color_junction() -> Vec<u8> {
    training::train_color_junction(|games, score, error| {
        println!("{games} games: {score:.0} points each, predictions off by {error:.1}")
    })
}

fn gomoku() -> Vec<u8> {
    training::train_gomoku(|games, values, ranks| {
        println!("{games} games: loss {values:.4} in values, {ranks:.4} in ranks")
    })
}

fn othello() -> Vec<u8> {
    training::train_othello(|games, error| println!("{games} games: off by {error:.2} discs"))
}

/// Runs until the process is ended, or until the file cannot be written.
fn improve(game: TrainedWeights, path: &Path) -> io::Result<()> {
    let weights = match read(game, path) {
        Err(error) if error.kind() == ErrorKind::NotFound => game.bytes().to_vec(),
        other => other?,
    };
    replace(path, &weights)?;
    let start = Instant::now();
    let mut written = Ok(());
    let save = |Checkpoint { weights, games, error }| {
        written = replace(path, &weights);
        if written.is_err() {
            return ControlFlow::Break(());
        }
        println!("{games} games in {} s: error {error:.4}", start.elapsed().as_secs());
        ControlFlow::Continue(())
    };
    match game {
        TrainedWeights::ColorJunction => training::improve_color_junction(&weights, save),
        TrainedWeights::Gomoku => training::improve_gomoku(&weights, save),
        TrainedWeights::Othello => training::improve_othello(&weights, save),
    }
    written
}

fn compare(game: TrainedWeights, path: &Path, games: usize) -> io::Result<()> {
    let weights = read(game, path)?;
    let show_share = |Estimate { mean, error }| {
        println!("The new weights take {:.1}% ± {:.1} of the points", 100.0 * mean, 200.0 * error)
    };
    match game {
        TrainedWeights::ColorJunction => {
            let Estimate { mean, error } = training::compare_color_junction(&weights, games);
            println!("The new weights gain {mean:.0} ± {:.0} points a board", 2.0 * error);
        }
        TrainedWeights::Gomoku => show_share(training::compare_gomoku(&weights, games)),
        TrainedWeights::Othello => show_share(training::compare_othello(&weights, games)),
    }
    Ok(())
}

fn read(game: TrainedWeights, path: &Path) -> io::Result<Vec<u8>> {
    let weights = fs::read(path)?;
    let expected = game.bytes().len();
    if weights.len() != expected {
        return Err(io::Error::other(format!("it has {} bytes, and this game's has {expected}", weights.len())));
    }
    Ok(weights)
}

/// Writes the file by a rename, so that it is whole whenever the process ends.
fn replace(path: &Path, weights: &[u8]) -> io::Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    fs::write(&partial, weights)?;
    fs::rename(&partial, path)
}
