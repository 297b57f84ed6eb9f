//! The two crates of `harness/`, which are built once for each version of Rust.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::common::{files, interrupt, parallel, terminal, text};
use crate::rust::cache;
use crate::rust::toolchain::Toolchain;

/// Linked into every submission.
pub const SUPPORT: &str = "grader_support";
/// Linked only into what runs tests and comparisons.
pub const RUNNER: &str = "grader_runner";

macro_rules! sources {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../../../harness/", $path)))),*] };
}

const SOURCES: [(&str, &str); 13] = sources![
    "runner/case.rs",
    "runner/channel.rs",
    "runner/comparisons.rs",
    "runner/input.rs",
    "runner/lib.rs",
    "runner/libtest.rs",
    "runner/panics.rs",
    "runner/random.rs",
    "support/data.rs",
    "support/entropy.rs",
    "support/lib.rs",
    "support/programs.rs",
    "support/warm.rs",
];

/// The folder that holds both, compiled.
pub fn build(toolchain: &Toolchain) -> Result<PathBuf> {
    let mut key = SOURCES.map(|(_, text)| text.as_bytes()).to_vec();
    key.push(toolchain.version.as_bytes());
    cache::entry("harness", &key, |folder| {
        terminal::note("Building the test harness. This happens only once.");
        SOURCES.iter().try_for_each(|(path, text)| files::write(&folder.join(path), text))?;
        let crates = [(SUPPORT, "support/lib.rs"), (RUNNER, "runner/lib.rs")];
        parallel::map(&crates, |&(name, root)| compile(toolchain, folder, name, root))
            .into_iter()
            .collect()
    })
}

pub fn library(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("lib{name}.rlib"))
}

fn compile(toolchain: &Toolchain, folder: &Path, name: &str, root: &str) -> Result<()> {
    let output = Command::new(&toolchain.rustc)
        .args([
            "--edition=2024",
            "--crate-type=rlib",
            "--cap-lints=allow",
            "--crate-name",
            name,
            root,
        ])
        // Up to this level, a crate can reuse the generic code that another has compiled.
        .args(["-Copt-level=1", "-Ccodegen-units=1", "-Cembed-bitcode=no"])
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .context("cannot run rustc")?;
    interrupt::check()?;
    ensure!(
        output.status.success(),
        "{} cannot build the test harness. The grader needs Rust {} or later.\n{}",
        toolchain.name(),
        env!("CARGO_PKG_RUST_VERSION"),
        text::shorten(text::decode_lines(&output.stderr).trim(), 3000)
    );
    Ok(())
}
