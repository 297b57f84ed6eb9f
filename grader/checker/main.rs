//! `cargo check-work`: shows a student the style, rule and file findings that their work would get,
//! and makes the zip to hand in. It runs none of their code, and holds no assignment.

mod command;
mod findings;
mod own_folder;
mod programs;
mod rules;
mod shared;
mod zipping;

use std::io::Write;
use std::process::ExitCode;

// The grader's files name each other from the top of the crate.
use shared::{assignment, common, course, evidence, marking, platforms, rust, source};

#[allow(dead_code, reason = "the grader's package lints this as a library, which takes no linking")]
fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    command::run(&arguments).unwrap_or_else(|error| {
        let error = common::text::printable_lines(&format!("{error:#}"));
        let _ = writeln!(std::io::stderr(), "error: {error}");
        ExitCode::FAILURE
    })
}
