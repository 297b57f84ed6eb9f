//! `cargo check-work`: shows a student the style, rule and file findings that their work would get,
//! and makes the zip to hand in. It runs none of their code, and holds no assignment.
//! If you are a student, this is no part of your work, and you need not read it.

mod clippy;
mod command;
mod findings;
mod own_folder;
mod programs;
mod rules;
mod zipping;

// The folders hold the grader's own files, of which the checker uses only a part.
#[allow(dead_code, unused_imports)]
mod assignment;
#[allow(dead_code, unused_imports)]
mod common;
#[allow(dead_code, unused_imports)]
mod course;
#[allow(dead_code, unused_imports)]
mod evidence;
#[allow(dead_code, unused_imports)]
mod marking;
#[allow(dead_code, unused_imports)]
mod platforms;
#[allow(dead_code, unused_imports)]
mod rust;
#[allow(dead_code, unused_imports)]
mod source;

use std::io::Write;
use std::process::ExitCode;

#[allow(dead_code, reason = "the grader's package lints this as a library, which takes no linking")]
fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    command::run(&arguments).unwrap_or_else(|error| {
        let error = common::text::printable_lines(&format!("{error:#}"));
        let _ = writeln!(std::io::stderr(), "error: {error}");
        ExitCode::FAILURE
    })
}
