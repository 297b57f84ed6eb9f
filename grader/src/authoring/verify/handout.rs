//! Checks of the handout: that it gives nothing away, and that it works under plain cargo.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::checklist::Checklist;
use crate::assignment::{self, Assignment, Files};
use crate::authoring::handout::warnings;
use crate::common::sources::Sources;
use crate::common::{files, interrupt, text};
use crate::rust::cache;
use crate::set_up::SetUp;
use crate::source;

/// A shorter body, such as `self.length`, may stand in the handout by chance.
const SHORTEST_TELLING: usize = 40;

pub fn check(set_up: &SetUp, checklist: &mut Checklist) -> Result<()> {
    let (assignment, handout) = (&set_up.assignment, set_up.handout()?);
    checklist.check(
        ["The handout holds no solution and no hidden test.", "The handout gives something away."],
        &leaks(assignment, &handout),
    );
    let problems = try_with_cargo(set_up, &handout)?;
    checklist.check(
        [
            "Under cargo, the handout builds, and its tests pass with the model.",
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
    let SetUp { assignment, plan, course, facts, .. } = set_up;
    let filled = assignment::filled_in(assignment, plan, course, facts)?;
    let differs = |(path, text): &(&str, &str)| {
        assignment.model.get(path).is_none()
            && assignment.files.text(path).is_some_and(|own| own != *text)
    };
    Ok(filled.iter().filter(differs).collect())
}

/// Text is compared without its white space, and without its comments if it is Rust.
fn leaks(assignment: &Assignment, handout: &Files) -> Vec<String> {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let code = |text: &str| squeezed(&source::one_line(text));
    let given: Vec<(&str, [String; 2])> = handout
        .iter()
        .map(|(path, bytes)| {
            let text = text::decode_lines(bytes);
            (
                path,
                [squeezed(&text), if path.ends_with(".rs") { code(&text) } else { String::new() }],
            )
        })
        .collect();
    let holder = |forms: [String; 2]| {
        let holds = |texts: &[String; 2]| {
            forms.iter().any(|form| {
                form.len() >= SHORTEST_TELLING && texts.iter().any(|text| text.contains(form))
            })
        };
        // The checker's rules repeat the starter, which is the file to mend.
        let holders = given.iter().filter(|(_, texts)| holds(texts)).map(|(path, _)| *path);
        holders.min_by_key(|path| path.starts_with(".cargo/"))
    };
    let forms = |text: &str| [squeezed(text), code(text)];

    let mut leaks = Vec::new();
    for (_, text) in assignment.model.rust() {
        let text = source::without_tests(text);
        for placed in source::Outline::of(&text).functions() {
            let is_provided =
                assignment.settings.provided.iter().any(|name| *name.get_ref() == placed.path());
            // The derived starter keeps a helper only if what is provided needs it.
            let is_needed = assignment.interface.is_provided(placed.owner(), &placed.item.name)
                && assignment.files.texts_in("starter").is_empty();
            let body =
                placed.item.body.clone().map_or("", |body| &text[body.start + 1..body.end - 1]);
            if let Some(path) = holder(forms(body)).filter(|_| !is_provided && !is_needed) {
                leaks.push(format!(
                    "{path} has the body of `{}`. If that is meant, list it under `provided`.",
                    placed.path()
                ));
            }
        }
    }
    for (hidden, _) in assignment.files.iter().filter(|(path, _)| assignment.is_hidden(path)) {
        let text = assignment.files.text(hidden).unwrap_or_default();
        // Hidden tests may share a few functions with the public ones, but not most of them.
        let functions =
            if hidden.ends_with(".rs") { source::written_functions(&text) } else { Vec::new() };
        let holders: Vec<&str> = functions
            .iter()
            .filter_map(|function| holder(forms(&text[function.body.clone()])))
            .collect();
        let most = holders.first().copied().filter(|_| 2 * holders.len() > functions.len() + 1);
        leaks.extend(
            holder([squeezed(&text), String::new()])
                .or(most)
                .map(|path| format!("{path} has what is in the hidden {hidden}.")),
        );
    }
    leaks
}

/// What went wrong, if anything did. All handouts share one build folder, for their dependencies.
fn try_with_cargo(set_up: &SetUp, handout: &Files) -> Result<Option<String>> {
    let shared = cache::entry("handouts", &[set_up.toolchain.version.as_bytes()], |_| Ok(()))?;
    let _lock = files::lock(&shared.join("in-use"), "trying a handout")?;
    let folder = tempfile::tempdir_in(&shared)
        .with_context(|| format!("cannot write in {}", shared.display()))?;
    handout.iter().try_for_each(|(path, bytes)| files::write(&folder.path().join(path), bytes))?;
    let features = set_up.assignment.settings.features.join(",");
    let run = |command: &[&str]| {
        cargo(
            set_up,
            folder.path(),
            &shared.join("target"),
            &[command, &["--features", &features]].concat(),
        )
    };
    if !set_up.assignment.package.outside_dependencies().is_empty() {
        return Ok(Some("It depends on a crate outside its own folder.".to_string()));
    } else if let Some(problem) = run(&["build"])? {
        return Ok(Some(format!("As students get it, `cargo build` says:\n{problem}")));
    }
    for (path, text) in set_up.assignment.model.iter() {
        let text =
            if path.ends_with(".rs") { source::without_tests(text) } else { text.to_string() };
        files::write(&folder.path().join(path), text)?;
    }
    Ok(run(&["test", "--tests"])?
        .map(|problem| format!("With the model in it, `cargo test` says:\n{problem}")))
}

fn cargo(
    set_up: &SetUp,
    folder: &Path,
    target: &Path,
    arguments: &[&str],
) -> Result<Option<String>> {
    let command = |arguments: &[&str]| {
        let mut command = Command::new("cargo");
        command.args(arguments).arg("--quiet").current_dir(folder).stdin(Stdio::null());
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
    let output = command(&[arguments, if is_fetched { &["--offline"] } else { &[] }].concat())?;
    interrupt::check()?;
    let (said, errors) = (text::decode_lines(&output.stdout), text::decode_lines(&output.stderr));
    let errors = errors.find("error").map_or(&*errors, |start| &errors[start..]);
    Ok((!output.status.success()).then(|| text::shorten(format!("{said}{errors}").trim(), 2500)))
}
