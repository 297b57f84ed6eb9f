//! Cargo chooses and downloads a crate's dependencies. That needs the network and runs nobody's
//! code, so it is the one step that is taken outside the sandbox.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use cargo_metadata::Metadata;
use serde::{Deserialize, Serialize};

use crate::assignment::{Assignment, Files};
use crate::common::{files, interrupt, rustup, text};
use crate::rust::cache;
use crate::rust::toolchain::Toolchain;

/// The instructor's own flags for rustc, and wrappers round it such as sccache.
const EMPTIED: [&str; 3] = ["CARGO_ENCODED_RUSTFLAGS", "RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER"];

/// What cargo says when a crate, a version or a feature does not exist.
const NO_SUCH_CRATE: [&str; 4] = [
    "no matching package",
    "failed to select a version",
    "failed to parse manifest",
    "failed to load manifest",
];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fetched {
    pub lock: String,
    /// Cargo's home in the sandbox.
    pub home: PathBuf,
    /// The parts of the instructor's cargo home that hold these crates. Other parts may hold a
    /// password or a solution.
    pub sources: Vec<PathBuf>,
}

/// The inner error is cargo's word that the manifests ask for what cannot be had. With `is_new`,
/// the registry is asked first, since a student will have used the latest version of a crate.
pub fn fetch(
    assignment: &Assignment,
    toolchain: &Toolchain,
    tree: &Files,
    is_new: bool,
) -> Result<Result<Fetched, String>> {
    let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
    tree.iter().try_for_each(|(path, bytes)| files::write(&folder.path().join(path), bytes))?;
    let mut said = String::new();
    for is_offline in [!is_new, is_new] {
        let mut command = Command::new(&toolchain.cargo);
        command
            .args(["metadata", "--format-version=1", "--filter-platform", toolchain.host()])
            .args(assignment.settings.features.iter().map(|name| format!("--features={name}")))
            .args(is_offline.then_some("--offline"))
            .envs(EMPTIED.map(|name| (name, "")))
            .envs(is_new.then_some(("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback")))
            .env("RUSTC", &toolchain.rustc)
            .env("CARGO_TERM_COLOR", "never")
            .current_dir(folder.path().join(&assignment.tree.place))
            .stdin(Stdio::null());
        let output = command
            .output()
            .context("cannot run cargo, which comes with Rust: see https://rustup.rs")?;
        interrupt::check()?;
        if output.status.success() {
            let metadata: Metadata =
                serde_json::from_slice(&output.stdout).context("cannot read cargo's metadata")?;
            let lock = fs::read_to_string(metadata.workspace_root.join("Cargo.lock"))
                .context("cargo wrote no lock file")?;
            return Ok(Ok(Fetched { lock, home: home()?, sources: sources(&metadata) }));
        } else if !is_offline {
            said = errors(&text::decode_lines(&output.stderr), folder.path());
            if NO_SUCH_CRATE.iter().any(|words| said.contains(words)) && !said.contains("offline") {
                return Ok(Err(said));
            }
        }
    }
    bail!(
        "cargo could not fetch the crates that are needed. The first run needs the network, to reach \
         crates.io or your mirror of it; later runs do not. Cargo said:\n{said}"
    )
}

/// What cargo printed from its first error on, while the tree lay in `top`.
pub fn errors(stderr: &str, top: &Path) -> String {
    let start = stderr.find("error").unwrap_or(0);
    text::shorten(stderr[start..].replace(&*top.to_string_lossy(), ".").trim(), 3000)
}

fn sources(metadata: &Metadata) -> Vec<PathBuf> {
    let home = rustup::cargo_home().unwrap_or_default();
    let mut found = Vec::new();
    for package in metadata.packages.iter().filter(|package| package.source.is_some()) {
        let folder = files::folder_of(package.manifest_path.as_std_path());
        let parts: Vec<String> = folder
            .strip_prefix(&home)
            .into_iter()
            .flatten()
            .map(|part| part.display().to_string())
            .collect();
        // The Cargo Book describes these folders under "Cargo Home".
        found.extend(match &parts.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["registry", "src", registry, name] => {
                vec![
                    folder.into(),
                    home.join(format!("registry/cache/{registry}/{name}.crate")),
                    home.join("registry/index"),
                ]
            }
            ["git", "checkouts", repository, commit, ..] => {
                vec![
                    home.join(format!("git/checkouts/{repository}/{commit}")),
                    home.join(format!("git/db/{repository}")),
                ]
            }
            _ => vec![files::folder_of(folder).to_path_buf()],
        });
    }
    found.sort();
    found.dedup();
    found
}

/// A cargo home for the sandbox. It leads to what has been fetched, and knows the instructor's
/// mirrors, but none of their other settings.
pub fn home() -> Result<PathBuf> {
    let real = rustup::cargo_home().context("cannot find cargo's home: set CARGO_HOME")?;
    let settings = rustup::mirrors().to_string();
    let entry = cache::entry(
        "cargo-home",
        &[real.as_os_str().as_encoded_bytes(), settings.as_bytes()],
        |entry| {
            files::write(&entry.join("home/config.toml"), &settings)?;
            ["registry", "git"].iter().try_for_each(|name| {
                // A new computer has neither yet, and a link to nothing stops tools that copy the cache.
                let _ = files::create_folder(&real.join(name));
                files::link(&real.join(name), &entry.join("home").join(name))
            })
        },
    )?;
    Ok(entry.join("home"))
}
