//! `scrabble-game`: finds plays, plays games, and replays records.

mod cli;
mod commands;

use std::process::ExitCode;

use clap::Parser;

/// It asks for large pages, in which the word list is quicker to look things up in.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match commands::run(cli::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if commands::is_a_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", commands::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}
