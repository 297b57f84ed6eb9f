//! The assignment's dependencies, and what its build script makes. Cargo builds them once, for an
//! empty crate with the same manifest, and every submission is linked with the result.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Artifact, BuildScript, DependencyKind, Message, Metadata, PackageId};
use serde::{Deserialize, Serialize};

use super::manifest;
use crate::assignment::{Assignment, Files};
use crate::common::{files, interrupt, terminal, text};
use crate::rust::cache;
use crate::rust::toolchain::Toolchain;
use crate::sandbox;

const SUMMARY: &str = "dependencies.json";

/// The instructor's own flags for rustc, and wrappers round it such as sccache.
const EMPTIED: [&str; 3] = ["CARGO_ENCODED_RUSTFLAGS", "RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER"];

/// What rustc must be told. Paths are relative to `folder`.
#[derive(Default, Serialize, Deserialize)]
pub struct Dependencies {
    #[serde(skip)]
    pub folder: Option<PathBuf>,
    pub crates: Vec<Crate>,
    /// Folders of C libraries, which may also be the system's.
    pub native: Vec<PathBuf>,
    /// What the assignment's own build script printed.
    pub cfgs: Vec<String>,
    pub libraries: Vec<String>,
    pub environment: Vec<(String, String)>,
}

/// A crate that the assignment's code can name.
#[derive(Serialize, Deserialize)]
pub struct Crate {
    pub name: String,
    pub files: Vec<PathBuf>,
    pub is_for_tests: bool,
}

/// Where the compiled crates are, and what the assignment's build script wrote.
pub const CRATES: &str = "crates";
pub const OUT_DIR: &str = "out";

impl Dependencies {
    pub fn build(assignment: &Assignment, toolchain: &Toolchain) -> Result<Self> {
        let with_tests = assignment.settings.uses_test_cases();
        let package = &assignment.package;
        let needed = || {
            package
                .dependencies
                .iter()
                .filter(|used| with_tests || used.kind != DependencyKind::Development)
        };
        if needed().next().is_none() && package.build_script.is_none() {
            return Ok(Self::default());
        }
        let mut files = Files::default();
        if package.build_script.is_some() {
            files = assignment.files.clone();
        }
        files.0.insert("Cargo.toml".into(), manifest::of_empty_crate(assignment, needed()).into());
        files.0.insert(manifest::EMPTY_LIBRARY.into(), Vec::new());
        files.0.extend(package.lock.clone().map(|lock| ("Cargo.lock".into(), lock.into())));

        let by_path = needed().filter_map(|used| used.path.as_ref());
        let by_path: Vec<Files> =
            by_path.map(|path| Files::read(path.as_std_path(), &[], &[])).collect::<Result<_>>()?;
        let contents = by_path.iter().chain([&files]).flat_map(Files::iter).map(|(_, bytes)| bytes);
        let key: Vec<&[u8]> = contents.chain([toolchain.version.as_bytes()]).collect();
        let folder = cache::entry("dependencies", &key, |folder| {
            terminal::note("Building the assignment's dependencies. This happens only once.");
            let work = folder.join("crate");
            files.iter().try_for_each(|(path, bytes)| files::write(&work.join(path), bytes))?;
            let found = Cargo { toolchain, folder: &work, opt_level: assignment.opt_level() }
                .build(with_tests, folder)?;
            fs::remove_dir_all(work)?;
            files::write(&folder.join(SUMMARY), serde_json::to_vec(&found)?)
        })?;
        let damaged = || format!("the cache is damaged: delete {}", folder.display());
        let found: Self =
            serde_json::from_slice(&fs::read(folder.join(SUMMARY)).with_context(damaged)?)
                .with_context(damaged)?;
        let mut files = found.crates.iter().flat_map(|found| &found.files);
        files.try_for_each(|file| folder.join(file).metadata().map(drop)).with_context(damaged)?;
        Ok(Self { folder: Some(folder), ..found })
    }
}

/// Cargo, at work on the empty crate.
struct Cargo<'a> {
    toolchain: &'a Toolchain,
    folder: &'a Path,
    opt_level: u8,
}

impl Cargo<'_> {
    /// Copies what is needed to `kept`.
    fn build(&self, with_tests: bool, kept: &Path) -> Result<Dependencies> {
        let host = self.toolchain.host();
        let build = [
            "build",
            "--message-format=json-render-diagnostics",
            "--target-dir=target",
            "--target",
            host,
        ];
        let messages =
            self.run(&[&build[..], if with_tests { &["--lib", "--tests"] } else { &[] }].concat())?;
        let metadata = self.run(&["metadata", "--format-version=1", "--filter-platform", host])?;
        let metadata: Metadata =
            serde_json::from_slice(&metadata).context("cannot read cargo's metadata")?;
        let resolved = metadata.resolve.context("cargo resolved no dependencies")?;
        let root = resolved.nodes.iter().find(|node| Some(&node.id) == resolved.root.as_ref());
        let root = root.context("cargo does not list the crate itself")?;

        let (mut found, mut artifacts) = (Dependencies::default(), Vec::new());
        files::create_folder(&kept.join(CRATES))?;
        for message in Message::parse_stream(&messages[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) if artifact.package_id != root.id => {
                    artifacts.push(artifact)
                }
                Message::BuildScriptExecuted(script) => {
                    found.add_script(script, &root.id, self.folder, kept)?
                }
                _ => {}
            }
        }
        artifacts.retain(|artifact| !artifact.target.is_custom_build());
        for file in artifacts.iter().flat_map(|artifact| &artifact.filenames) {
            let copy = kept.join(CRATES).join(file.file_name().unwrap_or_default());
            fs::copy(file, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
        }
        for used in &root.deps {
            let is = |kind| used.dep_kinds.iter().any(|info| info.kind == kind);
            let artifact = for_the_target(&artifacts, &used.pkg, host);
            if let Some(artifact) =
                artifact.filter(|_| is(DependencyKind::Normal) || is(DependencyKind::Development))
            {
                let is_linked = |name: &&str| {
                    name.ends_with(".rlib")
                        || name.ends_with(".rmeta")
                        || artifact.target.is_proc_macro()
                };
                let names =
                    artifact.filenames.iter().filter_map(|file| file.file_name()).filter(is_linked);
                found.crates.push(Crate {
                    name: used.name.clone(),
                    files: names
                        .take(if artifact.target.is_proc_macro() { 1 } else { 2 })
                        .map(|name| Path::new(CRATES).join(name))
                        .collect(),
                    is_for_tests: !is(DependencyKind::Normal),
                });
            }
        }
        Ok(found)
    }

    /// These variables beat whatever the instructor's own configuration of cargo says. What is built
    /// is kept for later runs, and must link with submissions and behave alike on every machine.
    fn command(&self) -> Command {
        let mut command = Command::new("cargo");
        let inherited = std::env::vars_os().map(|(name, _)| name);
        for name in inherited.filter(|name| name.to_string_lossy().starts_with("CARGO_PROFILE_")) {
            command.env_remove(name);
        }
        let profile = [
            ("LTO", "false"),
            ("PANIC", "unwind"),
            ("OPT_LEVEL", &self.opt_level.to_string()),
            ("OVERFLOW_CHECKS", "true"),
            ("DEBUG_ASSERTIONS", "true"),
        ];
        let host = self.toolchain.host().to_uppercase().replace(['-', '.'], "_");
        let linker = self.toolchain.linker.program();
        command
            .envs(profile.map(|(key, value)| (format!("CARGO_PROFILE_DEV_{key}"), value)))
            .envs(linker.map(|linker| (format!("CARGO_TARGET_{host}_LINKER"), linker)))
            .envs(EMPTIED.map(|name| (name, "")))
            .env("RUSTC", &self.toolchain.rustc)
            .env("CARGO_BUILD_BUILD_DIR", "target")
            .env("CARGO_TERM_COLOR", "never")
            .current_dir(self.folder)
            .stdin(Stdio::null());
        command
    }

    /// What cargo has fetched before is enough, and asking the network may take long to fail.
    fn run(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        let mut problem = Vec::new();
        for is_offline in [true, false] {
            let output = self
                .command()
                .args(arguments)
                .args(is_offline.then_some("--offline"))
                .output()
                .context("cannot run cargo, which comes with Rust: see https://rustup.rs")?;
            interrupt::check()?;
            if output.status.success() {
                return Ok(output.stdout);
            }
            problem = output.stderr;
        }
        let problem = text::decode_lines(&problem);
        let cause = if !sandbox::can_run_programs(self.folder) {
            format!(
                "The cache is mounted noexec, so build scripts cannot run: {}.",
                cache::advice()
            )
        } else if problem.contains("linking with") || problem.contains("error: linker") {
            "It needs a C linker that works: `cc`, from gcc or clang.".to_string()
        } else {
            "The first run needs the network, to reach crates.io or your mirror of it; later runs \
             do not."
                .to_string()
        };
        let lines = problem
            .lines()
            .skip_while(|line| !line.starts_with("error") && !line.starts_with("warning"));
        bail!(
            "cargo could not fetch and build the assignment's dependencies. {cause} Cargo said:\n{}",
            text::shorten(&lines.collect::<Vec<_>>().join("\n"), 3000)
        )
    }
}

/// A crate may be built twice: for the target, and for build scripts and macros.
fn for_the_target<'a>(
    artifacts: &'a [Artifact],
    package: &PackageId,
    host: &str,
) -> Option<&'a Artifact> {
    let is_for_it = |artifact: &Artifact| {
        artifact.filenames.iter().any(|file| file.iter().any(|part| part == host))
    };
    let own = artifacts.iter().filter(|artifact| artifact.package_id == *package);
    own.max_by_key(|artifact| is_for_it(artifact))
}

impl Dependencies {
    fn add_script(
        &mut self,
        script: BuildScript,
        root: &PackageId,
        work: &Path,
        kept: &Path,
    ) -> Result<()> {
        for searched in &script.linked_paths {
            let folder = Path::new(searched.as_str().rsplit('=').next().unwrap_or_default());
            let copy = PathBuf::from(format!("native-{}", self.native.len()));
            let is_built_here = folder.starts_with(work) && folder.is_dir();
            if is_built_here {
                mirror(folder, &kept.join(&copy), false)?;
            }
            self.native.push(if is_built_here { copy } else { folder.to_path_buf() });
        }
        if script.package_id == *root {
            mirror(script.out_dir.as_std_path(), &kept.join(OUT_DIR), true)?;
            self.libraries = script.linked_libs.iter().map(ToString::to_string).collect();
            (self.cfgs, self.environment) = (script.cfgs, script.env);
        }
        Ok(())
    }
}

fn mirror(from: &Path, to: &Path, with_folders: bool) -> Result<()> {
    files::create_folder(to)?;
    for entry in std::fs::read_dir(from)? {
        let source = entry?.path();
        let target = to.join(source.file_name().unwrap_or_default());
        if !source.is_dir() {
            std::fs::copy(&source, &target)?;
        } else if with_folders {
            mirror(&source, &target, true)?;
        }
    }
    Ok(())
}
