//! Checks of the handout: that it gives nothing away, and that it works under plain cargo.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::assignment::{Files, Leak};
use crate::authoring::checklist::Checklist;
use crate::authoring::handout::warnings;
use crate::common::sources::{Sources, bytes_of};
use crate::common::{files, interrupt, progress, text};
use crate::rust::cache;
use crate::set_up::SetUp;

pub fn check(set_up: &SetUp, checklist: &mut Checklist) -> Result<()> {
    let _step = progress::step("Trying the handout under cargo");
    let claims = [
        "The handout holds no solution and no hidden test.",
        "The handout would give something away.",
    ];
    let handout = match set_up.handout() {
        Err(error) if error.is::<Leak>() => {
            checklist.check(claims, &[error.to_string()]);
            return Ok(());
        }
        handout => handout?,
    };
    // An example is often a solution, and nobody misses it.
    let withheld =
        handout.withheld.iter().map(|(path, leak)| format!("{path} {leak}. It is left out."));
    let (examples, others): (Vec<_>, Vec<_>) =
        withheld.partition(|line| line.starts_with("examples/") || line.starts_with("benches/"));
    checklist.check(claims, &others);
    if !examples.is_empty() {
        checklist.advise("Students do not get these:", &examples);
    }
    let problems = try_with_cargo(set_up, &handout.files)?;
    checklist.check(
        [
            match !set_up.prepared.starter_is_broken {
                true => "Under cargo, the handout builds, and its tests pass with the model.",
                false => "Under cargo, the handout's tests pass with the model.",
            },
            "The handout does not work under cargo.",
        ],
        problems.as_slice(),
    );

    warnings(set_up)
        .iter()
        .for_each(|warning| checklist.advise(&format!("Note that {warning}"), &[]));
    let outdated: Vec<String> =
        outdated(set_up)?.iter().map(|(path, _)| path.to_string()).collect();
    if !outdated.is_empty() {
        let advice = "Students get these files as handout/ fills them in, and your own copies differ. \
                      `grader verify --refresh` brings them up to date.";
        checklist.advise(advice, &outdated);
    }
    Ok(())
}

/// Rewrites the instructor's own copies of the files that `handout/` fills in. False if none differed.
pub fn refresh(set_up: &SetUp) -> Result<bool> {
    let outdated = outdated(set_up)?;
    outdated
        .iter()
        .try_for_each(|(path, text)| files::write(&set_up.assignment.folder.join(path), text))?;
    Ok(!outdated.is_empty())
}

fn outdated(set_up: &SetUp) -> Result<Sources> {
    let (assignment, filled) = (&set_up.assignment, set_up.materials().filled_in()?);
    let differs = |(path, text): &(&str, &str)| {
        assignment.model.get(path).is_none()
            && assignment.files.text(path).is_some_and(|own| own != *text)
    };
    Ok(filled.iter().filter(differs).collect())
}

/// What went wrong, if anything did. All handouts share one build folder, for their dependencies.
fn try_with_cargo(set_up: &SetUp, handout: &Files) -> Result<Option<String>> {
    let shared = cache::entry("handouts", &[set_up.toolchain.version.as_bytes()], |_| Ok(()))?;
    let _lock = files::lock(&shared.join("in-use"), "trying a handout")?;
    // The cache may lie inside a workspace.
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    handout.iter().try_for_each(|(path, bytes)| files::write(&folder.path().join(path), bytes))?;
    let target = shared.join("target");
    // A test may start `./target/debug/NAME`.
    if cfg!(unix) && !folder.path().join("target").exists() {
        files::link(&target, &folder.path().join("target"))?;
    }
    let run = |command: &[&str]| cargo(set_up, folder.path(), &target, command);
    if !set_up.prepared.starter_is_broken
        && let Some(problem) = run(&["build"])?
    {
        return Ok(Some(format!("As students get it, `cargo build` says:\n{problem}")));
    }
    for (path, text) in set_up.assignment.model.iter() {
        let text = set_up.owners.code.texts.get(path).unwrap_or(text);
        files::write(&folder.path().join(path), bytes_of(text))?;
    }
    // Only the tests that count need pass, or even end.
    let (plan, prepared) = (&set_up.brief.plan, &set_up.prepared);
    let used = plan.tests.iter().chain(&plan.public).flat_map(|test| &test.cases);
    let used: BTreeSet<&str> = used.map(|&index| &*prepared.cases[index].name).collect();
    let unused = prepared.cases.iter().filter(|case| !used.contains(&*case.name));
    let skips = unused.flat_map(|case| ["--skip", &case.name]);
    let mut test: Vec<&str> = vec!["test", "--tests"];
    test.extend(skips.clone().next().map(|_| ["--", "--exact"]).into_iter().flatten().chain(skips));
    let mut problem = run(&["build"])?.map_or_else(|| run(&test), |problem| Ok(Some(problem)))?;
    // Cargo cannot be told to skip a doctest by its name.
    let mut doctests = prepared.cases.iter().filter(|case| case.doctest().is_some()).peekable();
    if problem.is_none()
        && doctests.peek().is_some()
        && doctests.all(|case| used.contains(&*case.name))
    {
        problem = run(&["test", "--doc"])?;
    }
    Ok(problem.map(|problem| format!("With the model in it, `cargo test` says:\n{problem}")))
}

fn cargo(
    set_up: &SetUp,
    folder: &Path,
    target: &Path,
    arguments: &[&str],
) -> Result<Option<String>> {
    let command = |arguments: &[&str]| {
        let mut command = Command::new(&set_up.toolchain.cargo);
        command.arg("--quiet").args(arguments).current_dir(folder).stdin(Stdio::null());
        command
            .env("RUSTC", &set_up.toolchain.rustc)
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_INCREMENTAL", "0");
        command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("RUST_BACKTRACE", "0");
        command.output().context("cannot run cargo, which comes with Rust: see https://rustup.rs")
    };
    // What cargo has fetched before is enough, and asking the network may take long to fail.
    let is_fetched =
        command(&["fetch", "--offline", "--target", set_up.toolchain.host()])?.status.success();
    let output = command(&[if is_fetched { &["--offline"][..] } else { &[] }, arguments].concat())?;
    interrupt::check()?;
    let (said, errors) = (text::decode_lines(&output.stdout), text::decode_lines(&output.stderr));
    let errors = errors.find("error").map_or(&*errors, |start| &errors[start..]);
    Ok((!output.status.success()).then(|| text::shorten(format!("{said}{errors}").trim(), 2500)))
}
