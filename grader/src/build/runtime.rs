//! What every submission is linked with: `rand` and the harness. Cargo builds them once.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::toolchain::Toolchain;
use crate::assignment::kit;
use crate::{digest, files, interrupt, terminal, text};

const MANIFEST: &str = r#"
[package]
name = "scrabble"
version = "0.1.0"
edition = "2024"

[lib]
name = "harness"
path = "lib.rs"

[dependencies]
rand = "0.10"
getrandom = "0.4"

# At this level, submissions can reuse the generic code that the harness has compiled.
[profile.release]
opt-level = 1
codegen-units = 1

[workspace]
"#;

const SOURCES: [(&str, &str); 6] = [
    ("Cargo.toml", MANIFEST),
    // The handout's lock file, so that students and the grader have the very same `rand`.
    ("Cargo.lock", kit::LOCK),
    ("lib.rs", include_str!("../../harness/lib.rs")),
    ("answer.rs", include_str!("../../harness/answer.rs")),
    ("entropy.rs", include_str!("../../harness/entropy.rs")),
    ("warm.rs", include_str!("../../harness/warm.rs")),
];

/// The crates that a submission's code and the glue can name.
pub const CRATES: [&str; 2] = ["rand", "harness"];

pub fn cache_folder() -> Result<PathBuf> {
    let chosen =
        env::var_os("SCRABBLE_GRADER_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("scrabble-grader")));
    const ADVICE: &str =
        "set SCRABBLE_GRADER_CACHE to a folder that the grader may use as its cache";
    let folder = std::path::absolute(folder.context(ADVICE)?)?;
    files::create_folder(&folder).context(ADVICE)?;
    Ok(folder)
}

/// The folder of compiled libraries, which is built first if the cache does not have it.
pub fn libraries(toolchain: &Toolchain, cache: &Path) -> Result<PathBuf> {
    let mut parts = SOURCES.map(|(_, text)| text.as_bytes()).to_vec();
    parts.push(toolchain.version.as_bytes());
    let folder = cache.join(format!("runtime-{}", digest::name(&parts)));
    let is_built = || CRATES.iter().all(|name| folder.join(format!("lib{name}.rlib")).is_file());
    if is_built() {
        return Ok(folder);
    }
    let _lock = files::lock(&cache.join("building.lock"), "building rand")?;
    if !is_built() {
        terminal::note("Building rand and the test harness. This happens only once.");
        let work = cache.join("building");
        let _ = fs::remove_dir_all(&work);
        let built = build(toolchain, &work).and_then(|finished| {
            let _ = fs::remove_dir_all(&folder);
            fs::rename(finished, &folder)
                .with_context(|| format!("cannot create {}", folder.display()))
        });
        let _ = fs::remove_dir_all(&work);
        built?;
    }
    Ok(folder)
}

#[derive(Deserialize)]
struct Artifact {
    target: Target,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

fn build(toolchain: &Toolchain, work: &Path) -> Result<PathBuf> {
    for (name, text) in SOURCES {
        files::write(&work.join(name), text)?;
    }
    // What cargo has fetched before is enough, and asking the network may take long to fail.
    let mut output = cargo(toolchain, work, true)?;
    if !output.status.success() {
        output = cargo(toolchain, work, false)?;
    }
    if !output.status.success() {
        bail!(
            "cargo could not fetch and build `rand`. The first run needs the network, to reach \
             crates.io or your mirror of it; later runs do not. Connect, and run this again. \
             Cargo said:\n{}",
            text::shorten(text::decode_lines(&output.stderr).trim(), 3000)
        );
    }

    let finished = work.join("finished");
    files::create_folder(&finished)?;
    let messages = text::decode_lines(&output.stdout);
    for artifact in messages.lines().flat_map(serde_json::from_str::<Artifact>) {
        for file in artifact
            .filenames
            .iter()
            .filter(|file| file.extension().is_some_and(|end| end == "rlib"))
        {
            let plain = format!("lib{}.rlib", artifact.target.name);
            let copy = finished.join(plain);
            fs::copy(file, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
        }
    }
    Ok(finished)
}

fn cargo(toolchain: &Toolchain, work: &Path, offline: bool) -> Result<Output> {
    let output = Command::new("cargo")
        .args(["build", "--release", "--message-format=json-render-diagnostics"])
        .args(["--target-dir", "target", "--target", toolchain.host()])
        .args(offline.then_some("--offline"))
        .env("RUSTC", &toolchain.rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", r#"--cfg=getrandom_backend="custom""#)
        .current_dir(work)
        .stdin(Stdio::null())
        .output()
        .context("cannot run cargo, which comes with Rust: see https://rustup.rs")?;
    interrupt::check()?;
    Ok(output)
}
