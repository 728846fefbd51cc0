//! Trains Othello's evaluation from nothing and writes its weights:
//!
//! ```text
//! cargo run --release --features trainer --example train_othello -- src/engines/othello/weights.bin
//! ```

use std::process::ExitCode;

#[cfg(feature = "trainer")]
fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1).map(std::path::PathBuf::from) else {
        eprintln!("usage: train_othello WEIGHTS_FILE");
        return ExitCode::from(2);
    };
    // Opened first, so that a wrong path does not waste the training; not emptied, so that Ctrl+C loses nothing.
    let written = std::fs::File::options().create(true).append(true).open(&path).and_then(|_| {
        let weights = cellplay::train_othello(|games, error| println!("{games} games: off by {error:.2} discs"));
        std::fs::write(&path, weights)
    });
    if let Err(error) = written {
        eprintln!("cannot write {}: {error}", path.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

#[cfg(not(feature = "trainer"))]
fn main() -> ExitCode {
    eprintln!("run this example with --features trainer");
    ExitCode::FAILURE
}
