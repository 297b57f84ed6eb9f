//! The three crates of `harness/`, which are built once for each version of Rust.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::common::progress;
use crate::common::{files, interrupt, parallel, terminal, text};
use crate::rust::cache;
use crate::rust::toolchain::Toolchain;
use crate::sandbox;

/// Linked into every submission.
pub const SUPPORT: &str = "grader_support";
/// Linked only into what runs tests and comparisons.
pub const RUNNER: &str = "grader_runner";
/// What cargo starts in place of rustc.
const RECORDER: &str = "grader_recorder";

/// A course may name an older Rust than the grader itself needs. The harness keeps to what this has.
const OLDEST_RUST: &str = "1.74";

/// What `rustc -W help` prints.
const LINTS: &str = "lints.txt";

macro_rules! sources {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../../../harness/", $path)))),*] };
}

const SOURCES: [(&str, &str); 16] = sources![
    "recorder/main.rs",
    "runner/case.rs",
    "runner/channel.rs",
    "runner/comparisons.rs",
    "runner/input.rs",
    "runner/lib.rs",
    "runner/libtest.rs",
    "runner/panics.rs",
    "runner/random.rs",
    "runner/seeds.rs",
    "support/data.rs",
    "support/entropy.rs",
    "support/lib.rs",
    "support/probes.rs",
    "support/programs.rs",
    "support/warm.rs",
];

pub struct Harness {
    /// It holds all three, compiled.
    pub folder: PathBuf,
}

impl Harness {
    pub fn build(toolchain: &Toolchain) -> Result<Self> {
        let mut key = SOURCES.map(|(_, text)| text.as_bytes()).to_vec();
        key.push(toolchain.version.as_bytes());
        let entry = cache::entry("harness", &key, |entry| {
            terminal::note("Building the test harness. This happens only once.");
            let _step = progress::step("building the test harness");
            let folder = &entry.join("harness");
            SOURCES.iter().try_for_each(|(path, text)| {
                files::write(&folder.join(path), in_edition_2021(text))
            })?;
            // Up to level 1, a crate can reuse the generic code that another has compiled.
            let library = ["--crate-type=rlib", "-Copt-level=1"];
            let crates = [
                (SUPPORT, "support/lib.rs", library),
                (RUNNER, "runner/lib.rs", library),
                (RECORDER, "recorder/main.rs", ["--crate-type=bin", "-Cstrip=symbols"]),
            ];
            let compile = |&(name, root, [kind, option]): &(&str, &str, [&str; 2])| {
                let usual = [
                    "--edition=2021",
                    "--cap-lints=allow",
                    "-Ccodegen-units=1",
                    "-Cembed-bitcode=no",
                ];
                rustc(
                    toolchain,
                    folder,
                    &[&usual[..], &["--crate-name", name, root, kind, option]].concat(),
                )
                .map(drop)
            };
            parallel::map(&crates, compile).into_iter().collect::<Result<()>>()?;
            files::write(&folder.join(LINTS), rustc(toolchain, folder, &["-W", "help"])?)
        })?;
        ensure!(
            sandbox::can_run_programs(&entry),
            "the cache is mounted noexec: {}",
            cache::advice()
        );
        Ok(Self { folder: entry.join("harness") })
    }

    pub fn library(&self, name: &str) -> PathBuf {
        self.folder.join(format!("lib{name}.rlib"))
    }

    pub fn recorder(&self) -> PathBuf {
        self.folder.join(format!("{RECORDER}{}", std::env::consts::EXE_SUFFIX))
    }

    pub fn list_of_lints(&self) -> Result<String> {
        files::read_text(&self.folder.join(LINTS), 4)
    }
}

/// The harness is linted as edition 2024, which insists on words that an older Rust refuses.
fn in_edition_2021(text: &str) -> String {
    let line = |line: &str| match line.trim().strip_prefix("#[unsafe(") {
        Some(attribute) => format!("#[{}]\n", attribute.trim_end_matches(")]")),
        None if line.ends_with("\" {") => line.replace("unsafe extern", "extern") + "\n",
        None => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

fn rustc(toolchain: &Toolchain, folder: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let mut command = Command::new(&toolchain.rustc);
    command
        .args(arguments)
        .args(toolchain.linker.option())
        .current_dir(folder)
        .stdin(Stdio::null());
    let output = command.output().context("cannot run rustc")?;
    interrupt::check()?;
    ensure!(
        output.status.success(),
        "{} cannot build the test harness. That takes Rust {} or later, and a C linker (`cc`, from gcc or clang).\n{}",
        toolchain.name(),
        OLDEST_RUST,
        text::shorten(text::decode_lines(&output.stderr).trim(), 3000)
    );
    Ok(output.stdout)
}
