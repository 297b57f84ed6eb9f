//! The `grader` program: it reads the flags, and makes one call of the library.

mod flags;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use scrabble_grader::task::{self, Task};
use scrabble_grader::{audit, authoring, grade, gradescope, interrupt, reading, review, terminal};

use flags::{Appeal, Cli, Command, New, Pair, Recheck, Sample};

fn main() -> ExitCode {
    let command = Cli::parse().command;
    terminal::set_up();
    let outcome = run(command);
    terminal::finish();
    match outcome {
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

fn run(command: Command) -> Result<()> {
    match command {
        Command::Demo { out, running } => grade::demo(out, running.into()),
        Command::Doctor(venue) => task::run(Task::Doctor, venue.container),
        Command::New(New { folder, from, variant, venue }) => {
            task::run(Task::New { folder, from, variant }, venue.container)
        }
        Command::Verify(flags) => task::run(flags.into(), false),
        Command::Init { folder, assignment } => authoring::init(&folder, assignment.as_deref()),
        Command::Handout { folder, course, assignment, venue } => task::run(
            Task::Handout { folder, course, assignment: assignment.folder },
            venue.container,
        ),
        Command::Grade(flags) => grade::run((*flags).into()),
        Command::Review(flags) => review::run(flags.into()),
        Command::Merge { folder, others } => review::merge(&folder, &others),
        Command::Sent { folder, number, undo } => grade::sent(&folder, number, undo),
        Command::History { folder, student } => audit::history(&folder, student.as_deref()),
        Command::Appeal(Appeal { folder, student, out }) => audit::appeal(&folder, &student, out),
        Command::Recheck(Recheck { folder, file, course, running }) => {
            audit::recheck(&folder, &file, course, running.into())
        }
        Command::Pair(Pair { folder, first, second, out }) => {
            audit::pair(&folder, &first, &second, out)
        }
        Command::Sample(Sample { folder, count, names, out }) => {
            audit::sample(&folder, count.into(), names, out)
        }
        Command::Gradescope { zip, course, assignment, venue } => task::run(
            Task::Gradescope { zip, course, assignment: assignment.folder },
            venue.container,
        ),
        Command::Completions { shell } => flags::print_completions(shell),
        Command::InContainer { role } => task::serve(&role),
        Command::Autograde { root, prepare } => gradescope::autograde(&root, prepare),
        Command::ReadSource => reading::serve(),
    }
}
