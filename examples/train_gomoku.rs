//! Trains Gomoku's evaluation and move ranking from nothing and writes their weights:
//!
//! ```text
//! cargo run --release --features trainer --example train_gomoku > weights.bin && mv weights.bin src/engines/gomoku/
//! ```

#[cfg(feature = "trainer")]
fn main() -> std::io::Result<()> {
    use std::io::{IsTerminal, Write};

    let mut output = std::io::stdout();
    if output.is_terminal() {
        return Err(std::io::Error::other("the weights are binary: send them to a file"));
    }
    let report = |games, values, ranks| eprintln!("{games} games: loss {values:.4} in values, {ranks:.4} in ranks");
    output.write_all(&cellplay::train_gomoku(report))?;
    output.flush()
}

#[cfg(not(feature = "trainer"))]
fn main() -> Result<(), &'static str> {
    Err("run this example with --features trainer")
}
