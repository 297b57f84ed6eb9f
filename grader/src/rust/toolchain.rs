//! The Rust that cargo would use for an assignment, and the files that it needs when it is confined.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::linker::{Linker, on_path};
use crate::common::{rustup, text};
use crate::sandbox::Job;

const INSTALL: &str = "Install Rust from https://rustup.rs, then open a new terminal.";

/// The Rust that submissions are built with.
#[derive(Clone)]
pub struct Toolchain {
    /// All that `rustc -vV` prints.
    pub version: String,
    sysroot: PathBuf,
    pub rustc: PathBuf,
    pub cargo: PathBuf,
    rustfmt: Option<PathBuf>,
    rustdoc: Option<PathBuf>,
    clippy: Option<PathBuf>,
    pub linker: Linker,
}

impl Toolchain {
    /// `folder` is the assignment's, so its `rust-toolchain` file counts. A student's never does.
    pub fn find(folder: &Path) -> Result<Self> {
        let launcher = env::var_os("RUSTC").unwrap_or("rustc".into());
        let ask = |arguments: &[&str]| -> Result<String> {
            match rustup::command(&launcher, folder).args(arguments).output() {
                Ok(output) if output.status.success() => Ok(text::decode_lines(&output.stdout)),
                Ok(output) => {
                    bail!(
                        "rustc does not work: {}\n{INSTALL}",
                        text::decode_lines(&output.stderr).trim()
                    )
                }
                Err(error) => bail!("cannot run rustc ({error}), which marking needs.\n{INSTALL}"),
            }
        };
        let sysroot = PathBuf::from(ask(&["--print", "sysroot"])?.trim());
        let own = |name: &str| {
            let path = sysroot.join("bin").join(name).with_extension(env::consts::EXE_EXTENSION);
            path.is_file().then_some(path)
        };
        let rustc = own("rustc").or_else(|| on_path("rustc"));
        let rustc =
            rustc.with_context(|| format!("{} holds no rustc.\n{INSTALL}", sysroot.display()))?;
        let cargo = own("cargo").or_else(|| on_path("cargo"));
        Ok(Self {
            cargo: cargo
                .with_context(|| format!("{} holds no cargo.\n{INSTALL}", sysroot.display()))?,
            version: ask(&["-vV"])?,
            rustfmt: own("rustfmt"),
            rustdoc: own("rustdoc"),
            clippy: own("clippy-driver"),
            linker: Linker::find(),
            rustc,
            sysroot,
        })
    }

    pub fn rustfmt(&self) -> Result<&Path> {
        self.rustfmt.as_deref().context(
            "rustfmt is not installed, and the style marks need it. Run `rustup component add rustfmt`.",
        )
    }

    pub fn rustdoc(&self) -> Result<&Path> {
        self.rustdoc.as_deref().context("rustdoc is not installed")
    }

    pub fn clippy(&self) -> Result<&Path> {
        self.clippy.as_deref().context(
            "clippy is not installed, and a test needs it. Run `rustup component add clippy`.",
        )
    }

    /// The standard library as a shared one. Linking with it is much quicker.
    pub fn shared_std(&self) -> Option<PathBuf> {
        let folder = self.sysroot.join("lib/rustlib").join(self.host()).join("lib");
        let is_it = |name: &str| name.starts_with("libstd-") && name.ends_with(".so");
        let mut files = fs::read_dir(folder).ok()?.flatten();
        let found = files.find(|file| is_it(&file.file_name().to_string_lossy()))?;
        Some(found.path()).filter(|_| self.host().ends_with("linux-gnu"))
    }

    /// "rustc 1.95.0 (...)".
    pub fn name(&self) -> &str {
        self.version.lines().next().unwrap_or_default()
    }

    /// What makes rustup install this very Rust, such as `1.95.0` or `nightly-2026-03-01`.
    pub fn name_for_rustup(&self) -> String {
        let release = self.name().split(' ').nth(1).unwrap_or("stable");
        let Some((_, channel)) = release.split_once('-') else { return release.to_string() };
        let channel = if channel.starts_with("beta") { "beta" } else { "nightly" };
        let manifest = self.sysroot.join("lib/rustlib/multirust-channel-manifest.toml");
        let manifest = fs::read_to_string(manifest).unwrap_or_default();
        let date = manifest.lines().find_map(|line| line.strip_prefix("date = "));
        date.map_or(channel.into(), |date| format!("{channel}-{}", date.trim_matches('"')))
    }

    /// The latest that the grader knows. It came with Rust 1.85.
    pub fn latest_edition(&self) -> &'static str {
        let minor = self.name().split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok());
        if minor.is_some_and(|minor| minor < 85) { "2021" } else { "2024" }
    }

    pub fn host(&self) -> &str {
        self.version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default()
    }

    /// Lets a job run Rust's tools and the linker, and puts them on its `PATH`.
    pub fn equip(&self, job: &mut Job) {
        job.readable.extend(["bin", "lib"].map(|part| self.sysroot.join(part)));
        job.readable
            .extend([&self.rustc, &self.cargo].into_iter().chain(&self.linker.files).cloned());
        let tools = [Some(self.cargo.clone()), Some(self.rustc.clone()), self.linker.program()];
        let folders = tools.iter().flatten().filter_map(|tool| tool.parent());
        let usual = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"].map(Path::new);
        match env::join_paths(folders.chain(usual)) {
            Ok(path) if cfg!(target_os = "linux") => job.set("PATH", path),
            _ => job.set("PATH", env::var_os("PATH").unwrap_or_default()),
        }
    }
}
