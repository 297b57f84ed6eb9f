//! Marks a class's submissions for a Rust assignment. `docs/design.md` is the map.

mod assignment;
mod commands;
mod common;
mod course;
mod evidence;
mod marking;
mod overrides;
mod platforms;
mod reports;
mod rust;
mod sandbox;
mod source;

use std::process::ExitCode;

use clap::Parser;

use common::{interrupt, terminal};

fn main() -> ExitCode {
    let command = commands::Cli::parse().command;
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
