//! Runs one command within limits and, where the system allows, in confinement.
//! It knows nothing of Rust, or of marks.

mod cell;
mod job;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;
mod supervise;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod workspace;

use std::path::Path;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::common::{interrupt, text};

pub use cell::Cell;
pub use job::{Breach, Caps, Ending, Finished, Job, Lack, Peak, Role, Usage};
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use portable as system;
pub use system::{SYSTEM_FOLDERS, can_run_programs};
pub use workspace::Workspace;

/// Which guards are in force. It is recorded in the results.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sandbox {
    /// Whether a job has a file tree, processes and a loopback network of its own.
    pub namespaces: bool,
    /// Whether it has a file tree of its own without them. Only root can arrange that.
    pub chroot: bool,
    /// The version of Landlock that keeps files out of reach.
    pub landlock: Option<u32>,
    /// Whether system calls are filtered.
    pub seccomp: bool,
    /// Whether the filter can hand a call to the grader, to be judged or carried out.
    pub broker: bool,
    /// Whether submissions run as a user who owns nothing. Only root can arrange that.
    pub unprivileged_user: bool,
}

impl Sandbox {
    /// Limits alone: what `--no-sandbox` asks for.
    pub fn off() -> Self {
        Self::default()
    }

    /// The strongest sandbox in which a program runs here, and from which a probe cannot get out.
    pub fn strongest() -> Result<Self> {
        let mut failures = String::new();
        for (name, sandbox) in system::candidates() {
            match system::try_out(&sandbox) {
                Ok(()) => return Ok(sandbox),
                Err(error) => failures += &format!("\n  {name}: {error:#}"),
            }
            interrupt::check()?;
        }
        bail!(
            "this system cannot keep a submission away from your files. That takes Linux, with \
             user namespaces, with Landlock (5.19 or later), or as root.{failures}\n\
             Pass --container, which needs Podman or Docker. \
             If you trust every submission, pass --no-sandbox."
        )
    }

    /// Whether a student's program can listen on the loopback address, and connect to itself.
    pub fn has_network(&self) -> bool {
        self.namespaces || *self == Self::off()
    }

    /// Such as "namespaces, Landlock and seccomp".
    pub fn guards(&self) -> String {
        let guards = [
            (self.namespaces, "namespaces"),
            (self.chroot, "chroot"),
            (self.landlock.is_some(), "Landlock"),
            (self.seccomp, "seccomp"),
        ];
        text::list(&Vec::from_iter(guards.iter().filter(|(is_on, _)| *is_on).map(|(_, name)| name)))
    }

    /// What an instructor should know where a guard is missing.
    pub fn shortfall(&self) -> Option<&'static str> {
        let has_private_files = self.namespaces || self.chroot || self.landlock.is_some();
        if *self == Self::off() {
            Some("The sandbox is off: submissions can do whatever you can, within the limits.")
        } else if !has_private_files || !self.seccomp {
            // Only results that an earlier release stored can say so.
            Some("Submissions ran in a partial sandbox, without Landlock or without seccomp.")
        } else {
            None
        }
    }

    /// Every job can read the system's folders, and so whatever is kept there.
    pub fn check_out_of_reach(&self, path: &Path) -> Result<()> {
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        let shown = path.display();
        let mut folders = SYSTEM_FOLDERS.iter().flat_map(|root| Path::new(root).canonicalize());
        if *self != Self::off() && folders.any(|root| real.starts_with(root)) {
            bail!("{shown} is among the system's own files, which submissions can read. Move it.");
        }
        Ok(())
    }

    /// Runs `job` to its end. Many times a second, `watch` is told how much
    /// time the job has used, and may stop it.
    pub fn run(&self, job: Job, watch: impl FnMut(Usage) -> Option<Breach>) -> Result<Finished> {
        supervise::run(self, job, watch)
    }
}
