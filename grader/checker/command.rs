//! The command line, and all that is printed.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use crate::assignment::{CheckerRules, dependencies};
use crate::common::hand_in::{COMMAND, FINGERPRINT, ZIP};
use crate::common::text;
use crate::own_folder::{self, Work};
use crate::platforms::intake::expected::Expected;
use crate::platforms::intake::submission::Submission;
use crate::rust::inspect::reading;
use crate::{clippy, findings, rules, zipping};

const NOT_TESTED: &str = "Your code was read, but not compiled or tested: `cargo test` does that.";
const ONLY_LINTED: &str = "Your code was not tested: `cargo test` does that.";

/// The status for a wrong call, as with the grader.
const WRONG_CALL: u8 = 2;

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let path = match arguments {
        [] => None,
        [word] if word == reading::COMMAND => return reading::serve().map(|()| ExitCode::SUCCESS),
        [word] if word == FINGERPRINT => {
            print(option_env!("CHECKER_FINGERPRINT").unwrap_or_default());
            return Ok(ExitCode::SUCCESS);
        }
        [flag] if flag == "--help" || flag == "-h" => {
            usage().lines().for_each(print);
            return Ok(ExitCode::SUCCESS);
        }
        [path] if !path.to_string_lossy().starts_with('-') => Some(Path::new(path)),
        _ => {
            let _ =
                writeln!(io::stderr(), "error: give one zip or folder, or nothing\n\n{}", usage());
            return Ok(ExitCode::from(WRONG_CALL));
        }
    };
    let rules = rules::load()?;
    print(&rules.title);
    rules::with_expected_files(&rules, |expected| match path {
        None => check_and_zip(&rules, expected),
        Some(path) => check_upload(path, &rules, expected),
    })
}

fn usage() -> String {
    format!(
        "cargo {COMMAND}         shows the style, rule and file findings for your work, and writes {ZIP}\n\
         cargo {COMMAND} PATH    shows them for a zip or a folder that you mean to hand in as it is"
    )
}

/// Fails only if there is no zip, or no check: work that would lose marks may still be handed in.
fn check_and_zip(rules: &CheckerRules, expected: &Expected) -> Result<ExitCode> {
    let Work { submission, obstacles, mut warnings } =
        own_folder::gather(&rules.interface, expected)?;
    show_dependencies(rules, &submission);
    if !obstacles.is_empty() {
        section("About your files", &warnings);
        let shown = show_findings(rules, &submission);
        section(&format!("{ZIP} was not written"), &obstacles);
        if Path::new(ZIP).exists() {
            print(&format!("  The {ZIP} that is here is from an earlier run."));
        }
        return shown.map(|()| ExitCode::FAILURE);
    }

    let zipped = zipping::write(&submission.sources, expected)?;
    warnings.extend(notes(&submission));
    section("About your files", &warnings);
    // Whatever keeps the style from being judged must not keep anyone from handing in.
    let shown = show_findings(rules, &zipped).and(show_clippy(rules, &zipped));
    let paths: Vec<&str> = zipped.sources.iter().map(|(path, _)| path).collect();
    print("");
    print(if rules.interface.clippy.is_some() { ONLY_LINTED } else { NOT_TESTED });
    print(&format!("Wrote {ZIP}, which holds {}.", text::list(&paths)));
    print("Hand in that zip. If you change your code, run this command again first.");
    shown.map(|()| ExitCode::SUCCESS)
}

fn check_upload(path: &Path, rules: &CheckerRules, expected: &Expected) -> Result<ExitCode> {
    let submission = zipping::read(path, expected)?;
    show_dependencies(rules, &submission);
    section("About your files", &notes(&submission));
    show_findings(rules, &submission)?;
    print("");
    if submission.sources.is_empty() {
        print(&format!("The grader would find nothing to mark in {}.", path.display()));
        return Ok(ExitCode::FAILURE);
    }
    print(NOT_TESTED);
    if rules.interface.clippy.is_some() {
        print(&format!("Nor was clippy run: `cargo {COMMAND}` with no path does that."));
    }
    Ok(ExitCode::SUCCESS)
}

fn notes(submission: &Submission) -> Vec<String> {
    submission.notes.iter().map(|note| note.text.clone()).collect()
}

/// These come first, since they can cost every test although `cargo test` passes.
fn show_dependencies(rules: &CheckerRules, submission: &Submission) {
    let [mut refused, mut ignored] =
        dependencies::warnings(&rules.manifests, &submission.sources, &rules.dependencies);
    let advice = "Do without it, or ask your instructor. Until then your work gets no final mark.";
    refused.extend((!refused.is_empty()).then(|| advice.to_string()));
    section("Crates that will not be there in marking", &refused);
    let advice =
        "Marking goes by the course's Cargo.toml in this, so your code must not need yours.";
    ignored.extend((!ignored.is_empty()).then(|| advice.to_string()));
    section("Changes that will not be there in marking", &ignored);
}

fn show_findings(rules: &CheckerRules, submission: &Submission) -> Result<()> {
    findings::of(rules, submission)?.iter().for_each(|(heading, lines)| section(heading, lines));
    Ok(())
}

fn show_clippy(rules: &CheckerRules, submission: &Submission) -> Result<()> {
    if let Some(own) = &rules.interface.clippy {
        section("Clippy", &clippy::messages(&rules.interface, own, &submission.sources)?);
    }
    Ok(())
}

fn section(heading: &str, lines: &[String]) {
    if !lines.is_empty() {
        print("");
        print(heading);
        lines.iter().for_each(|line| print(&format!("  {line}")));
    }
}

/// A file's name stays text, whatever is in it. A reader that has gone away is no error.
fn print(line: &str) {
    let _ = writeln!(io::stdout(), "{}", text::printable(line));
}
