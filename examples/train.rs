//! Trains one engine's weights from scratch, and writes them to a file:
//!
//! ```text
//! cargo run --release --features trainer --example train -- othello src/engines/othello/weights.bin
//! ```

use std::fs::{self, File};
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [game, path] = &arguments[..] else { return usage() };
    let train = match game.to_str() {
        Some("color-junction") => color_junction,
        Some("color-junction-linear") => || cellplay::train_color_junction_linear().into_bytes(),
        Some("gomoku") => gomoku,
        Some("minesweeper") => || cellplay::train_minesweeper().into_bytes(),
        Some("othello") => othello,
        Some("othello-probcut") => || cellplay::train_othello_probcut().into_bytes(),
        _ => return usage(),
    };
    // Opening the file first finds a wrong path before the training. Appending keeps the old weights until the end.
    match File::options().create(true).append(true).open(path).and_then(|_| fs::write(path, train())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cannot write {}: {error}", path.display());
            ExitCode::FAILURE
        }
    }
}

fn usage() -> ExitCode {
    eprintln!(
        "usage: train color-junction|color-junction-linear|gomoku|minesweeper|othello|othello-probcut WEIGHTS_FILE"
    );
    ExitCode::from(2)
}

fn color_junction() -> Vec<u8> {
    cellplay::train_color_junction(|games, score, error| {
        println!("{games} games: {score:.0} points each, predictions off by {error:.1}")
    })
}

fn gomoku() -> Vec<u8> {
    cellplay::train_gomoku(|games, values, ranks| {
        println!("{games} games: loss {values:.4} in values, {ranks:.4} in ranks")
    })
}

fn othello() -> Vec<u8> {
    cellplay::train_othello(|games, error| println!("{games} games: off by {error:.2} discs"))
}
