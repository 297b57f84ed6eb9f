//! Podman or Docker. They take the same commands, but for a few options.

use std::env;
use std::io::ErrorKind;
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

use crate::common::{interrupt, text};

/// It names the program to use, where the first that works is not the one that is wanted.
const VARIABLE: &str = "SCRABBLE_GRADER_ENGINE";

const INSTALL: &str = "Install Podman (https://podman.io) or Docker (https://docs.docker.com/get-docker/), \
    start it, and run the same command again.";

#[derive(Clone)]
pub struct Engine {
    pub program: String,
    is_podman: bool,
}

impl Engine {
    /// The first that is installed and running.
    pub fn find() -> Result<Self> {
        let chosen = env::var(VARIABLE).ok().filter(|name| !name.is_empty());
        let mut stopped = String::new();
        for program in chosen.map_or(vec!["podman".into(), "docker".into()], |name| vec![name]) {
            // Both fail at this unless they reach their server. `docker` may be Podman by that name.
            match Command::new(&program).arg("version").stdin(Stdio::null()).output() {
                Ok(output) if output.status.success() => {
                    let said = String::from_utf8_lossy(&output.stdout).to_lowercase();
                    return Ok(Self { program, is_podman: said.contains("podman") });
                }
                Ok(output) => stopped += &format!("\n  {program}: {}", last_words(&output.stderr)),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => stopped += &format!("\n  {program}: {error}"),
            }
            interrupt::check()?;
        }
        if stopped.is_empty() {
            bail!(
                "this needs a Linux container, and neither Podman nor Docker was found. {INSTALL}"
            );
        }
        bail!(
            "this needs a Linux container, and none can be started. Start Docker, or run `podman \
             machine init` once and then `podman machine start`.{stopped}"
        )
    }

    pub(super) fn command(&self, verb: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(verb).stdin(Stdio::null());
        command
    }

    /// What lets the grader make its own sandbox in the container. Students' code has none of it.
    pub(super) fn rights(&self) -> Vec<String> {
        let whole_proc = if self.is_podman { "unmask=ALL" } else { "systempaths=unconfined" };
        let options = ["apparmor=unconfined", "label=disable", whole_proc];
        let options = options.map(|option| format!("--security-opt={option}"));
        let others = ["--cap-add=SYS_ADMIN", "--cap-add=NET_ADMIN", "--pids-limit=-1"];
        others.map(String::from).into_iter().chain(options).chain(self.limits()).collect()
    }

    /// Podman asks for a million files and processes, and does not start where that is too many.
    #[cfg(target_os = "linux")]
    pub(super) fn limits(&self) -> Vec<String> {
        use rustix::process::{Resource, getrlimit};
        if !self.is_podman {
            return Vec::new();
        }
        // It lowers its own limit on processes to the kernel's count of their ids.
        let ids = std::fs::read_to_string("/proc/sys/kernel/pid_max").unwrap_or_default();
        let limits = [
            ("nofile", Resource::Nofile, None),
            ("nproc", Resource::Nproc, ids.trim().parse().ok()),
        ];
        let option = |(name, resource, ceiling): (&str, Resource, Option<u64>)| {
            let most = [getrlimit(resource).maximum, ceiling]
                .into_iter()
                .flatten()
                .fold(1 << 20, u64::min);
            format!("--ulimit={name}={most}:{most}")
        };
        limits.map(option).into()
    }

    /// Here Podman runs in a virtual machine, which has limits of its own.
    #[cfg(not(target_os = "linux"))]
    pub(super) fn limits(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The end of what a program printed, which is where it says why it failed.
pub fn last_words(printed: &[u8]) -> String {
    let printed = String::from_utf8_lossy(printed);
    let lines: Vec<&str> = printed.lines().filter(|line| !line.trim().is_empty()).collect();
    text::shorten(&lines[lines.len().saturating_sub(12)..].join("\n  "), 3000)
}
