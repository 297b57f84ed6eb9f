//! Runs clippy on the student's own folder, and keeps the messages that the grader would count.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::assignment::{ClippyRules, Interface};
use crate::common::hand_in::BUILD_FOLDER;
use crate::common::sources::Sources;
use crate::rust::build::{diagnostics, remarks};

/// Lines to print. `own` are the student's files.
pub fn messages(interface: &Interface, rules: &ClippyRules, own: &Sources) -> Result<Vec<String>> {
    if let Some(label) = remarks::left_out(interface, own) {
        return Ok(vec![format!(
            "Clippy's test needs all of your code, and `{label}` is missing."
        )]);
    }
    let version = Command::new("cargo").args(["clippy", "--version"]).output();
    ensure!(
        version.is_ok_and(|output| output.status.success()),
        "clippy is not installed, and a test needs it. Run `rustup component add clippy`."
    );
    // The course's settings, whatever has become of those in the handout.
    let (here, folder) = (env::current_dir()?, Path::new(BUILD_FOLDER).join("clippy"));
    let settings = folder.join("clippy.toml");
    if fs::read_to_string(&settings).ok().as_ref() != Some(&rules.settings) {
        let written =
            fs::create_dir_all(&folder).and_then(|()| fs::write(&settings, &rules.settings));
        written.with_context(|| format!("cannot write {}", settings.display()))?;
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["clippy", "--quiet", "--message-format=json", "--target-dir"]).arg(&folder);
    cargo.arg("--").args(remarks::options(rules)).env("CLIPPY_CONF_DIR", here.join(&folder));
    let output = cargo.stderr(Stdio::null()).output().context("cannot run cargo")?;
    if !output.status.success() {
        return Ok(vec![
            "Clippy cannot check code that does not compile. Run `cargo build`.".into(),
        ]);
    }

    let mut found = BTreeSet::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        let said: Value = serde_json::from_str(line).unwrap_or_default();
        let root = said["target"]["src_path"].as_str().unwrap_or_default().replace('\\', "/");
        let files = rules.levels.iter().map(|level| &*level.file);
        let root = files.filter(|file| root.ends_with(file)).max_by_key(|file| file.len());
        let warnings = diagnostics::warnings(&said["message"].to_string());
        found.extend(remarks::among(rules, root.unwrap_or_default(), &warnings, own));
    }
    let all = found.iter().flat_map(|remark| remark.rendered.lines().chain([""]));
    Ok(match found.is_empty() {
        true => vec!["Nothing to mend.".into()],
        false => all.map(String::from).collect(),
    })
}
