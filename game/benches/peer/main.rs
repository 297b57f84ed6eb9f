//! Whole games beside another engine: how fast they are played, and who wins.
//!
//! ```sh
//! cargo bench -p scrabble-game --bench peer -- speed [--peer COMMAND...]
//! cargo bench -p scrabble-game --bench peer -- match --player strong --games 20000 --peer COMMAND...
//! ```
//!
//! `speed.rs` and `referee.rs` say what the peer must do.

mod referee;
mod speed;

use anyhow::Result;
use clap::{Parser, Subcommand};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    part: Option<Part>,
}

#[derive(Subcommand)]
enum Part {
    /// `strong` against itself on one core
    Speed(speed::Arguments),
    /// One of our players against the peer
    Match(referee::Arguments),
}

fn main() -> Result<()> {
    // Cargo adds this, and it is not for the peer.
    let typed = std::env::args().filter(|word| word != "--bench");
    match Arguments::parse_from(typed).part {
        Some(Part::Match(arguments)) => referee::run(&arguments),
        Some(Part::Speed(arguments)) => speed::run(&arguments),
        None => speed::run(&speed::Arguments::parse_from(["speed"])),
    }
}
