//! The instructor's own rustc, and the files that it needs when it is confined.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::linker::{Linker, on_path};
use crate::common::text;
use crate::sandbox::Job;

const INSTALL: &str = "Install Rust from https://rustup.rs, then open a new terminal.";

/// The Rust that submissions are built with.
#[derive(Clone)]
pub struct Toolchain {
    /// All that `rustc -vV` prints.
    pub version: String,
    sysroot: PathBuf,
    pub rustc: PathBuf,
    rustfmt: Option<PathBuf>,
    pub linker: Linker,
}

impl Toolchain {
    /// `neutral` is a folder of ours. In a student's, rustup would obey a `rust-toolchain.toml`.
    pub fn find(neutral: &Path) -> Result<Self> {
        let launcher = env::var_os("RUSTC").unwrap_or("rustc".into());
        let ask = |arguments: &[&str]| -> Result<String> {
            let mut command = Command::new(&launcher);
            let output = command.args(arguments).current_dir(neutral).stdin(Stdio::null()).output();
            match output {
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
        Ok(Self {
            version: ask(&["-vV"])?,
            rustfmt: own("rustfmt"),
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

    pub fn host(&self) -> &str {
        self.version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default()
    }

    /// Lets a job run these tools and the linker, and nothing else on the `PATH`.
    pub fn equip(&self, job: &mut Job) {
        job.readable.push(self.sysroot.join("lib"));
        job.readable.extend([self.rustc.clone()].into_iter().chain(self.rustfmt.clone()));
        job.readable.extend(self.linker.files.iter().cloned());
        if let Some(linker) =
            self.linker.instead_of_cc.as_ref().filter(|_| job.program == self.rustc)
        {
            job.arguments.extend([
                "-C".into(),
                [OsStr::new("linker="), linker.as_os_str()].into_iter().collect(),
            ]);
        }
        job.set("PATH", env::var_os("PATH").unwrap_or_default());
    }
}
