//! Marks a class's submissions for the scrabble-kit exercise. `docs/design.md` is the map.

mod assignment;
mod batch;
mod build;
mod cli;
mod commands;
mod course;
mod digest;
mod embedded;
mod evidence;
mod examine;
mod files;
mod gradescope;
mod inspect;
mod intake;
mod interrupt;
mod mark;
mod moment;
mod parallel;
mod publish;
mod records;
mod results;
mod sandbox;
mod similarity;
mod source;
mod store;
mod terminal;
mod text;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let command = cli::Cli::parse().command;
    terminal::set_up();
    match commands::run(command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) if interrupt::happened() => {
            terminal::note("Interrupted. The same command will go on from here.");
            ExitCode::from(interrupt::EXIT_STATUS)
        }
        Err(error) => {
            terminal::error(&error);
            ExitCode::FAILURE
        }
    }
}
